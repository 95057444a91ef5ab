//! Helpers that the decoders share: the size limit, and conversion to RGBA.

use super::{ImageError, MAX_IMAGE_SIDE};

/// Call this before allocating memory for the pixels.
pub(super) fn check_size(format: &'static str, width: u32, height: u32) -> Result<(), ImageError> {
    match (width.min(height), width.max(height)) {
        (0, _) => Err(ImageError::corrupt(format, "it has no pixels")),
        (_, ..=MAX_IMAGE_SIDE) => Ok(()),
        _ => Err(ImageError::TooLarge { width, height }),
    }
}

pub(super) fn expand_to_rgba<const CHANNELS: usize>(
    samples: &[u8],
    to_rgba: impl Fn([u8; CHANNELS]) -> [u8; 4],
) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|&pixel| to_rgba(pixel)).collect::<Vec<_>>().into_flattened()
}
