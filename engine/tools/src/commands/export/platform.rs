//! The platforms that a game can be exported for, and where each one's player is.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

/// Beside `hotfoot`, with a folder for each platform.
const PLAYERS: &str = "players";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Platform {
    Linux,
    Windows,
    #[value(name = "macos")]
    MacOs,
    Web,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Linux", "Windows", "macOS", "the web"][*self as usize])
    }
}

impl Platform {
    pub const HOST: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// `home` is the folder that `hotfoot` is in. This platform's own player may be there too.
    pub fn player(self, home: &Path) -> PathBuf {
        let name = match self {
            Self::Windows => "hotfoot-player.exe",
            Self::Web => "hotfoot-player.wasm",
            _ => "hotfoot-player",
        };
        let folder = ["linux", "windows", "macos", "web"][self as usize];
        let (own, listed) = (home.join(name), home.join(PLAYERS).join(folder).join(name));
        if self == Self::HOST && (own.exists() || !listed.exists()) { own } else { listed }
    }

    pub fn missing_player(self, home: &Path) -> String {
        let folder = home.join(PLAYERS).display().to_string().replace('\'', r"'\''");
        let cure = match (Self::HOST, self) {
            _ if self == Self::HOST => {
                "keep the two programs in one folder, or name it with `--runtime`".to_owned()
            }
            (Self::Linux, Self::Windows) | (_, Self::Web) => {
                format!("in Hotfoot's source, run `./dev players '{folder}'`")
            }
            _ => format!(
                "copy it from a release archive's `{PLAYERS}`, or run `./dev players` in Hotfoot's source on {self}"
            ),
        };
        format!(
            "an export for {self} is made from `{}`, which is missing: {cure}",
            self.player(home).display()
        )
    }
}
