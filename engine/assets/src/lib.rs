//! A project's files and images, as plain data.

mod image;

pub use image::{Image, ImageError, ImageVersion, Images, MAX_IMAGE_SIDE};
mod files;

pub use files::{FILE_LIMIT, Files, Folder, MemoryFiles, TEXT_LIMIT, is_ignored};
mod sound;

pub use sound::{Sound, SoundFrame, SoundReader};
