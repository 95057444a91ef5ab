//! A project's files and images, as plain data.

mod aseprite;
mod image;

pub use image::{Image, ImageError, ImageVersion, Images, MAX_IMAGE_SIDE};
mod files;
mod map;

pub use files::{Bundle, FILE_LIMIT, Files, Folder, MemoryFiles, TEXT_LIMIT, decode_text, is_ignored};
pub use map::{MapFiles, read_map};
mod sound;

pub use sound::{Sound, SoundFrame, SoundReader};
