//! The version stamp in every player's executable, by which `hotfoot export` knows it.

use std::hint::black_box;

const PREFIX: &str = "Hotfoot runtime ";
static STAMP: &str = concat!("\0Hotfoot runtime ", env!("CARGO_PKG_VERSION"), "\0");

/// This program's version. Reading it through `black_box` keeps the whole stamp in the executable.
pub fn version() -> &'static str {
    black_box(STAMP)[1 + PREFIX.len()..].trim_end_matches('\0')
}

/// The version that another executable is stamped with.
pub fn version_of(executable: &[u8]) -> Option<&str> {
    // Taken from the stamp, so that no second copy of the words is found in its place.
    let prefix = &black_box(STAMP).as_bytes()[1..=PREFIX.len()];
    executable.split(|&byte| byte == 0).find_map(|text| str::from_utf8(text.strip_prefix(prefix)?).ok())
}
