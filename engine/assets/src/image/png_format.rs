//! Decodes and encodes PNG.

use std::io::{Cursor, ErrorKind};

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::pixels::{check_size, expand_to_rgba};
use super::{Image, ImageError};

const FORMAT: &str = "PNG";
pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

impl From<DecodingError> for ImageError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            error => Self::corrupt(FORMAT, error),
        }
    }
}

/// Decodes any colour type and bit depth. An animated PNG gives its default image.
pub(super) fn decode(file: &[u8]) -> Result<Image, ImageError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let (width, height) = decoder.read_header_info()?.size();
    check_size(FORMAT, width, height)?;
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(ImageError::TooLarge { width, height })?];
    let frame = reader.next_frame(&mut samples)?;
    samples.truncate(frame.buffer_size());

    let rgba = match frame.color_type {
        ColorType::Rgba => samples,
        ColorType::Rgb => expand_to_rgba(&samples, |[r, g, b]| [r, g, b, 255]),
        ColorType::GrayscaleAlpha => expand_to_rgba(&samples, |[gray, alpha]| [gray, gray, gray, alpha]),
        ColorType::Grayscale => expand_to_rgba(&samples, |[gray]| [gray, gray, gray, 255]),
        ColorType::Indexed => return Err(ImageError::corrupt(FORMAT, "it has no palette")),
    };
    Ok(Image::new(frame.width, frame.height, rgba))
}

impl Image {
    /// The image as a PNG file.
    pub fn encode_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba).and_then(|()| writer.finish()))
            .expect("an image's size fits its data, and writing to memory cannot fail");
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_IMAGE_SIDE;

    /// A file of one pixel. An indexed one has the palette black, orange, with orange half transparent.
    fn one_pixel(color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 255, 128, 0]);
            encoder.set_trns(vec![255, 127]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    fn gradient() -> Image {
        Image::from_fn(9, 7, |x, y| [x as u8 * 20, y as u8 * 30, 5, 250 - x as u8])
    }

    #[test]
    fn every_color_type_and_depth_becomes_rgba() {
        use {BitDepth::*, ColorType::*};
        let cases: [(ColorType, BitDepth, &[u8], [u8; 4]); 15] = [
            (Grayscale, One, &[0x80], [255; 4]),
            (Grayscale, Two, &[0x40], [85, 85, 85, 255]),
            (Grayscale, Four, &[0x30], [51, 51, 51, 255]),
            (Grayscale, Eight, &[7], [7, 7, 7, 255]),
            (Grayscale, Sixteen, &[7, 7], [7, 7, 7, 255]),
            (GrayscaleAlpha, Eight, &[7, 9], [7, 7, 7, 9]),
            (GrayscaleAlpha, Sixteen, &[7, 7, 9, 9], [7, 7, 7, 9]),
            (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (Rgb, Sixteen, &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
            (Rgba, Eight, &[1, 2, 3, 4], [1, 2, 3, 4]),
            (Rgba, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 3, 4]),
            (Indexed, One, &[0x80], [255, 128, 0, 127]),
            (Indexed, Two, &[0x40], [255, 128, 0, 127]),
            (Indexed, Four, &[0x10], [255, 128, 0, 127]),
            (Indexed, Eight, &[0], [0, 0, 0, 255]),
        ];
        for (color, depth, data, expected) in cases {
            let image = Image::decode(&one_pixel(color, depth, data)).unwrap();
            assert_eq!(image.pixel(0, 0), expected, "{color:?} {depth:?}");
        }
    }

    #[test]
    fn encoding_loses_nothing() {
        assert_eq!(Image::decode(&gradient().encode_png()), Ok(gradient()));
    }

    #[test]
    fn a_truncated_file_is_reported_unless_its_pixels_are_all_there() {
        let file = gradient().encode_png();
        let end_marker = file.len() - 12;
        for length in 1..file.len() {
            match Image::decode(&file[..length]) {
                Ok(image) => assert!(length >= end_marker && image == gradient(), "{length}"),
                Err(error) => assert_eq!(error, ImageError::Truncated, "{length}"),
            }
        }
    }

    #[test]
    fn no_changed_byte_gives_a_wrong_picture() {
        let file = gradient().encode_png();
        for at in 0..file.len() {
            for flip in [0x01, 0x80, 0xff] {
                let mut damaged = file.clone();
                damaged[at] ^= flip;
                assert!(Image::decode(&damaged).ok().is_none_or(|image| image == gradient()), "{at}");
            }
        }
    }

    #[test]
    fn the_size_limit_is_checked_before_any_pixel_is_read() {
        let header_only = |width, height| {
            let mut file = Vec::new();
            drop(Encoder::new(&mut file, width, height).write_header().unwrap());
            Image::decode(&file)
        };
        for (width, height) in [(8193, 1), (1, 8193), (2_000_000_000, 2_000_000_000)] {
            assert_eq!(header_only(width, height), Err(ImageError::TooLarge { width, height }));
        }
        let widest = Image::from_fn(MAX_IMAGE_SIDE, 1, |_, _| [9; 4]);
        assert_eq!(Image::decode(&widest.encode_png()), Ok(widest));
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        assert_eq!(Image::decode(b""), Err(ImageError::Empty));
        assert_eq!(Image::decode(b"8BPS"), Err(ImageError::OtherFormat(Some("Photoshop"))));
        assert_eq!(Image::decode(b"hello"), Err(ImageError::OtherFormat(None)));
    }
}
