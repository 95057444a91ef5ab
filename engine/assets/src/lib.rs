//! Asset loading: a project's virtual file system, and decoders for its images, tilemaps, sounds, shaders and data files.

mod data;
mod evictable;
mod files;
mod image;
mod map;
mod shader;
mod sound;

pub use data::{MAX_DATA_BYTES, read_data, read_translations, set_cell};
pub use files::{
    Bundle, Files, Folder, MAX_FILE_BYTES, MAX_TEXT_BYTES, MemoryFiles, decode_text, is_ignored,
};
pub use image::{Image, ImageError, ImageVersion, Images, MAX_IMAGE_SIDE};
pub use map::{MapFiles, TiledProjects, is_tiled_project, read_map};
pub use shader::{compile_shader, plain_shader};
pub use sound::{Sound, SoundFrame, SoundReader};
