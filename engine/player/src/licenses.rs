//! `--licenses`, and the compressed files that the build script embeds.

use clap::Args;

use crate::failure::CommandError;
use crate::terminal;

/// A file's contents, deflated.
#[derive(Clone, Copy)]
pub struct Packed(pub &'static [u8]);

impl Packed {
    pub fn unpack(self) -> Vec<u8> {
        miniz_oxide::inflate::decompress_to_vec(self.0).expect("the build script has deflated it")
    }
}

#[derive(Args)]
pub struct LicensesFlag {
    /// Print the licences of the libraries and fonts in this program
    #[arg(long, exclusive = true)]
    pub licenses: bool,
}

pub fn print(notices: Packed) -> Result<(), CommandError> {
    terminal::print(String::from_utf8_lossy(&notices.unpack()).trim_end());
    Ok(())
}
