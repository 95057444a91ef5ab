//! Decodes JPEG, and applies its EXIF orientation.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::pixels::{check_size, expand_to_rgba};
use super::{Image, ImageError};

const FORMAT: &str = "JPEG";

impl From<DecodeErrors> for ImageError {
    fn from(error: DecodeErrors) -> Self {
        match error {
            DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => Self::Truncated,
            DecodeErrors::Unsupported(_) => {
                Self::Unsupported("JPEG coding other than baseline or progressive".into())
            }
            error => Self::corrupt(FORMAT, error),
        }
    }
}

pub(super) fn decode(file: &[u8]) -> Result<Image, ImageError> {
    // Without strict mode, the decoder fills the rest of a truncated file with grey.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    check_size(FORMAT, width, height)?;
    let samples = decoder.decode()?;
    let rgba = match samples.len() as u32 {
        length if length == width * height * 3 => expand_to_rgba(&samples, |[r, g, b]| [r, g, b, 255]),
        length if length == width * height => expand_to_rgba(&samples, |[gray]| [gray, gray, gray, 255]),
        _ => return Err(ImageError::corrupt(FORMAT, "its pixels do not fit its size")),
    };
    let orientation = decoder.exif().and_then(|exif| exif_orientation(exif));
    Ok(apply_orientation(Image::new(width, height, rgba), orientation.unwrap_or(1)))
}

/// The EXIF orientation, from 1 to 8. Image viewers apply it, so the user expects it to be applied here too.
fn exif_orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x0112;
    let number = |at: usize, length: usize| {
        let (bytes, append) =
            (exif.get(at..)?.get(..length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if exif.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    };
    let table = number(4, 4)?;
    let mut entries = (0..number(table, 2)?).map(|index| table + 2 + index * 12);
    number(entries.find(|&entry| number(entry, 2) == Some(TAG))? + 8, 2)
}

fn apply_orientation(image: Image, orientation: usize) -> Image {
    if !(2..=8).contains(&orientation) {
        return image;
    }
    let ([width, height], is_sideways) = (image.size(), orientation >= 5);
    let stored = |x, y| {
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        image.pixel(x, if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y })
    };
    if is_sideways {
        Image::from_fn(height, width, |x, y| stored(y, x))
    } else {
        Image::from_fn(width, height, stored)
    }
}
