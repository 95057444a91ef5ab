//! Error helpers for the Aseprite decoder.

use crate::ImageError;

pub(super) type Result<T> = std::result::Result<T, ImageError>;

pub(super) const FORMAT: &str = "Aseprite";

pub(super) fn damaged(detail: impl std::fmt::Display) -> ImageError {
    ImageError::damaged(FORMAT, detail)
}
