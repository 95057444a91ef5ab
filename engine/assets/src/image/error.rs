//! Errors in decoding an image.

use std::fmt;

use super::MAX_IMAGE_SIDE;

/// Why a file is not an image. It displays as a clause to follow the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageError {
    Empty,
    /// An unsupported format, with its name if it is a well-known one.
    OtherFormat(Option<&'static str>),
    TooLarge {
        width: u32,
        height: u32,
    },
    Truncated,
    Corrupt {
        format: &'static str,
        detail: String,
    },
    /// The file may be valid, but it uses this unsupported feature or exceeds this limit.
    Unsupported(String),
}

impl ImageError {
    pub(crate) fn corrupt(format: &'static str, detail: impl fmt::Display) -> Self {
        Self::Corrupt { format, detail: detail.to_string().trim().trim_matches(['.', '"']).to_owned() }
    }
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the file is empty"),
            Self::OtherFormat(None) => {
                write!(f, "the file is not a PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite image")
            }
            Self::OtherFormat(Some(format)) => write!(f, "the file is a {format} image; save it as PNG"),
            Self::TooLarge { width, height } => {
                write!(f, "the image is {width} x {height} pixels, and the limit is {MAX_IMAGE_SIDE} a side")
            }
            Self::Truncated => write!(f, "the file ends before the image does"),
            Self::Corrupt { format, detail } => write!(f, "the {format} data is damaged ({detail})"),
            Self::Unsupported(feature) => write!(f, "the file has {feature}, which is not supported"),
        }
    }
}

impl std::error::Error for ImageError {}
