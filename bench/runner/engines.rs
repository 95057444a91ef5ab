//! The engines that are compared, and where each is installed.

use std::env;
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Hotfoot,
    /// Hotfoot with `--interpret`.
    Interpreter,
    /// Hotfoot's export for the web.
    Chromium,
    Godot,
    LuaJit,
    Love,
}

impl Engine {
    pub const PEERS: [Self; 5] = [Self::Interpreter, Self::Chromium, Self::Godot, Self::LuaJit, Self::Love];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hotfoot => "Hotfoot",
            Self::Interpreter => "--interpret",
            Self::Chromium => "in Chromium",
            Self::Godot => "Godot",
            Self::LuaJit => "LuaJIT",
            Self::Love => "LÖVE",
        }
    }

    /// `None` if it is not installed.
    pub fn version(self) -> Option<String> {
        if self == Self::Chromium && !web_player().exists() {
            return None;
        }
        let flag = if self == Self::LuaJit { "-v" } else { "--version" };
        let output = Command::new(self.program()).arg(flag).output().ok()?;
        let text = String::from_utf8(output.stdout).ok()?;
        text.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(String::from)
    }

    pub fn program(self) -> PathBuf {
        match self {
            Self::Hotfoot | Self::Interpreter => env!("CARGO_BIN_EXE_hotfoot").into(),
            Self::Godot => peers_folder().join("godot-release"),
            Self::Chromium => "chromium".into(),
            Self::LuaJit => "luajit".into(),
            Self::Love => "love".into(),
        }
    }
}

/// Where `install-peers` puts Godot.
pub fn peers_folder() -> PathBuf {
    let in_home = || env::home_dir().unwrap_or_default().join(".cache/game-peers");
    env::var_os("PEERS").map_or_else(in_home, PathBuf::from)
}

/// Where `./dev test-web` leaves it.
pub fn web_player() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "target/web/hotfoot-player.wasm"].iter().collect()
}
