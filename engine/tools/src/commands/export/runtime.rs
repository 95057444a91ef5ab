//! The runtime executable that a game is appended to, which Godot calls an export template.

use std::io::Cursor;
use std::path::Path;

use hotfoot_assets::Bundle;
use hotfoot_player::stamp;

use super::platform::Platform;
use super::windows::drop_signature;

pub(super) struct Runtime {
    pub bytes: Vec<u8>,
    pub platform: Platform,
}

impl Runtime {
    /// Reads a runtime executable. If it is an exported game, the appended game is stripped.
    fn read_any_version(path: &Path) -> Result<Self, String> {
        let name = path.display();
        // Reading a pipe or a device might never end.
        if path.exists() && !path.is_file() {
            return Err(format!("`{name}` is not a file, but a runtime is a `hotfoot-player` executable"));
        }
        let mut bytes = std::fs::read(path).map_err(|why| format!("cannot read `{name}`: {why}"))?;
        let length = Bundle::runtime_length(&mut Cursor::new(&bytes));
        length.inspect(|&length| bytes.truncate(length as usize));
        let platform = match bytes[..] {
            [0x7f, b'E', b'L', b'F', ..] => Some(Platform::Linux),
            [b'M', b'Z', ..] => drop_signature(&mut bytes).map(|()| Platform::Windows),
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Platform::MacOs),
            [0, b'a', b's', b'm', ..] => Some(Platform::Web),
            _ => None,
        };
        let platform =
            platform.ok_or(format!("`{name}` is not an executable for Linux, Windows, macOS or the web"))?;
        Ok(Self { bytes, platform })
    }

    /// Reads a runtime, and requires it to have this version, which is the one the project was checked against.
    pub fn read(path: &Path) -> Result<Self, String> {
        let (runtime, name) = (Self::read_any_version(path)?, path.display());
        let version = stamp::version();
        match stamp::version_of(&runtime.bytes) {
            Some(found) if found == version => Ok(runtime),
            Some(other) => Err(format!("`{name}` is Hotfoot {other}, but this is {version}: use the same")),
            None => Err(format!("`{name}` is not a `hotfoot-player` executable")),
        }
    }
}
