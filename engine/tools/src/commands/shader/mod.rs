//! `hotfoot shader`: adding a ready-made shader to a project.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};

use clap::ValueEnum;
use hotfoot_assets::Folder;
use hotfoot_player::failure::CommandError;
use hotfoot_player::terminal;

const FOLDER: &str = "assets/shaders";

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ShaderName {
    /// A line round a sprite
    Outline,
    /// Burns a sprite away
    Dissolve,
    /// A glow round bright things, for a Panel that fills the screen
    Bloom,
    /// An old television, for a Panel that fills the screen
    Crt,
}

pub(super) fn add(folder: &Folder, name: ShaderName) -> Result<(), CommandError> {
    let (file, text) = match name {
        ShaderName::Outline => ("outline", include_str!("outline.wgsl")),
        ShaderName::Dissolve => ("dissolve", include_str!("dissolve.wgsl")),
        ShaderName::Bloom => ("bloom", include_str!("bloom.wgsl")),
        ShaderName::Crt => ("crt", include_str!("crt.wgsl")),
    };
    let path = format!("{FOLDER}/{file}.wgsl");
    fs::create_dir_all(folder.root().join(FOLDER)).map_err(|why| format!("cannot make `{FOLDER}`: {why}"))?;
    let written =
        File::create_new(folder.root().join(&path)).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => format!("`{path}` exists already, and is left as it is"),
        _ => format!("cannot write `{path}`: {why}"),
    })?;
    terminal::print(format_args!("Wrote {path}. Give it to a node with:\n\n  shader = \"{path}\""));
    Ok(())
}
