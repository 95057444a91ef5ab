//! A project's files and images, as plain data.

mod image;

pub use image::{Image, ImageError, ImageVersion, Images, MAX_IMAGE_SIDE};
