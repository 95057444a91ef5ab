//! What the build script has put into the binary.

/// A file's contents, deflated.
pub(super) struct Packed(&'static [u8]);

impl Packed {
    pub fn unpack(&self) -> Vec<u8> {
        miniz_oxide::inflate::decompress_to_vec(self.0).expect("the build script has deflated it")
    }
}

pub(super) struct Template {
    pub name: &'static str,
    pub about: &'static str,
    pub main_scene: &'static str,
    /// Those of the project that it is taken from.
    pub settings: Packed,
    pub files: &'static [(&'static str, Packed)],
}

// It defines `NOTICES` and `TEMPLATES`, the default first.
include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
