//! Error helpers for the Aseprite decoder.

use crate::ImageError;

pub(super) type AsepriteResult<T> = std::result::Result<T, ImageError>;

pub(super) const FORMAT: &str = "Aseprite";

pub(super) fn corrupt(detail: impl std::fmt::Display) -> ImageError {
    ImageError::corrupt(FORMAT, detail)
}
