//! Decodes WebP.

use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};

use super::pixels::{check_size, expand_to_rgba};
use super::{Image, ImageError};

const FORMAT: &str = "WebP";

pub(super) fn decode(file: &[u8]) -> Result<Image, ImageError> {
    // Check the length first, because the decoder accepts a truncated lossy image and invents the missing pixels.
    let length = file.get(4..).and_then(<[u8]>::first_chunk).map(|&bytes| u32::from_le_bytes(bytes));
    if length.is_none_or(|length| length as usize > file.len() - 8) {
        return Err(ImageError::Truncated);
    }
    let damaged = |error: DecodingError| ImageError::corrupt(FORMAT, error);
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(FORMAT, width, height)?;
    let mut samples = vec![0; decoder.output_buffer_size().ok_or(ImageError::TooLarge { width, height })?];
    decoder.read_image(&mut samples).map_err(damaged)?;
    let rgba =
        if decoder.has_alpha() { samples } else { expand_to_rgba(&samples, |[r, g, b]| [r, g, b, 255]) };
    Ok(Image::new(width, height, rgba))
}
