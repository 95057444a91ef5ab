//! Decodes GIF, BMP and TGA.

use std::io::Cursor;

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, tga::TgaDecoder};
use image::{ColorType, ImageDecoder, ImageResult};

use super::pixels::{check_size, expand_to_rgba};
use super::{Image, ImageError};

pub(super) fn gif(file: &[u8]) -> Result<Image, ImageError> {
    decode("GIF", GifDecoder::new(Cursor::new(file)))
}

pub(super) fn bmp(file: &[u8]) -> Result<Image, ImageError> {
    decode("BMP", BmpDecoder::new(Cursor::new(file)))
}

pub(super) fn tga(file: &[u8]) -> Result<Image, ImageError> {
    decode("TGA", TgaDecoder::new(file))
}

/// TGA has no signature, but few values are valid for its kinds of palette and image, and for its depth.
pub(super) fn is_tga(file: &[u8]) -> bool {
    matches!(file.get(1..3), Some([0 | 1, 1..=3 | 9..=11]))
        && matches!(file.get(16), Some(8 | 15 | 16 | 24 | 32))
}

fn decode(format: &'static str, decoder: ImageResult<impl ImageDecoder>) -> Result<Image, ImageError> {
    let damaged = |error| match error {
        image::ImageError::IoError(_) => ImageError::Truncated,
        other => ImageError::corrupt(format, other),
    };
    let decoder = decoder.map_err(damaged)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    check_size(format, width, height)?;
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(damaged)?;
    let rgba = match color {
        ColorType::Rgba8 => samples,
        ColorType::Rgb8 => expand_to_rgba(&samples, |[r, g, b]| [r, g, b, 255]),
        ColorType::La8 => expand_to_rgba(&samples, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::L8 => expand_to_rgba(&samples, |[grey]| [grey, grey, grey, 255]),
        other => return Err(ImageError::Unsupported(format!("pixels of the type {other:?}"))),
    };
    Ok(Image::new(width, height, rgba))
}

#[test]
fn each_format_is_known_by_its_contents_and_a_cut_one_is_refused() {
    use image::codecs::{bmp::BmpEncoder, gif::GifEncoder, tga::TgaEncoder};
    let image = Image::from_fn(3, 2, |x, y| [255 * (x % 2) as u8, 255 * y as u8, 0, 255]);
    let (mut files, color) = (<[Vec<u8>; 3]>::default(), image::ExtendedColorType::Rgba8);
    GifEncoder::new(&mut files[0]).encode(image.rgba(), 3, 2, color).unwrap();
    BmpEncoder::new(&mut files[1]).encode(image.rgba(), 3, 2, color).unwrap();
    TgaEncoder::new(&mut files[2]).encode(image.rgba(), 3, 2, color).unwrap();
    for file in files {
        assert_eq!(Image::decode(&file).as_ref(), Ok(&image));
        assert!((0..file.len() - 8).all(|length| Image::decode(&file[..length]).is_err()));
    }
}
