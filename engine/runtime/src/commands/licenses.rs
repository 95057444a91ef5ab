//! `--licenses`.

use clap::Args;

use super::embedded;
use super::failure::Failure;
use crate::terminal;

#[derive(Args)]
pub(super) struct Flag {
    /// Print the licences of the libraries and fonts in this program
    #[arg(long, exclusive = true)]
    pub licenses: bool,
}

pub(super) fn print() -> Result<(), Failure> {
    terminal::print(String::from_utf8_lossy(&embedded::NOTICES.unpack()).trim_end());
    Ok(())
}
