//! The version stamp in every player's executable, by which `hotfoot export` knows it.

use std::hint::black_box;

/// Only the length, so that the stamp is the one place in the executable with these words.
const PREFIX_LENGTH: usize = "Hotfoot runtime ".len();
static STAMP: &str = concat!("\0Hotfoot runtime ", env!("CARGO_PKG_VERSION"), "\0");

/// This program's version. Reading it through `black_box` keeps the whole stamp in the executable.
pub fn version() -> &'static str {
    black_box(STAMP)[1 + PREFIX_LENGTH..].trim_end_matches('\0')
}

/// The version that another executable is stamped with.
pub fn version_of(executable: &[u8]) -> Option<&str> {
    let prefix = &black_box(STAMP).as_bytes()[1..=PREFIX_LENGTH];
    executable.split(|&byte| byte == 0).find_map(|text| str::from_utf8(text.strip_prefix(prefix)?).ok())
}
