//! Asset loading: a project's virtual file system, and decoders for its images, tilemaps and sounds.

mod evictable;
mod files;
mod image;
mod map;
mod sound;

pub use files::{Bundle, FILE_LIMIT, Files, Folder, MemoryFiles, TEXT_LIMIT, decode_text, is_ignored};
pub use image::{Image, ImageError, ImageVersion, Images, MAX_IMAGE_SIDE};
pub use map::{MapFiles, TiledProjects, is_tiled_project, read_map};
pub use sound::{Sound, SoundFrame, SoundReader};
