//! The runtime executable that a game is appended to, which Godot calls an export template.

use std::fmt;
use std::io::Cursor;
use std::path::Path;

use hotfoot_assets::Bundle;
use hotfoot_player::stamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Platform {
    Linux,
    Windows,
    MacOs,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Linux", "Windows", "macOS"][*self as usize])
    }
}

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
            [b'M', b'Z', ..] => set_gui_subsystem(&mut bytes).map(|()| Platform::Windows),
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Platform::MacOs),
            _ => None,
        };
        let platform =
            platform.ok_or(format!("`{name}` is not an executable for Linux, Windows or macOS"))?;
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

/// Switches a 64-bit Windows program to the GUI subsystem, so it opens no console. This invalidates its checksum and
/// signature, so both are cleared. Returns `None` for any other file.
fn set_gui_subsystem(program: &mut [u8]) -> Option<()> {
    /// The position of the field that holds the PE header's offset.
    const POINTER: usize = 0x3c;
    /// The optional header follows the signature and the file header. The ranges below are relative to it.
    const OPTIONAL_HEADER: usize = 24;
    const CHECKSUM: std::ops::Range<usize> = 64..68;
    const SUBSYSTEM: std::ops::Range<usize> = 68..70;
    const CERTIFICATES: std::ops::Range<usize> = 144..152;
    const PE32_PLUS: u16 = 0x20b;
    const WINDOWS_GUI: u16 = 2;

    let start = u32::from_le_bytes(*program.get(POINTER..)?.first_chunk()?) as usize;
    let header = program.get_mut(start..).filter(|header| header.starts_with(b"PE\0\0"))?;
    let optional = header.get_mut(OPTIONAL_HEADER..OPTIONAL_HEADER + CERTIFICATES.end)?;
    optional.starts_with(&PE32_PLUS.to_le_bytes()).then(|| {
        optional[CHECKSUM].fill(0);
        optional[SUBSYSTEM].copy_from_slice(&WINDOWS_GUI.to_le_bytes());
        optional[CERTIFICATES].fill(0);
    })
}
