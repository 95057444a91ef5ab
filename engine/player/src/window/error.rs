//! Errors in opening a game's window.

use std::fmt;

use hotfoot_render::GpuError;

/// It displays as one sentence.
#[derive(Debug)]
pub enum WindowError {
    NoDisplay,
    #[cfg(target_os = "linux")]
    MissingLibrary {
        name: &'static str,
        package: &'static str,
    },
    /// The window system's own error message.
    System(String),
    Gpu(GpuError),
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay => {
                write!(f, "no display could be opened for a window, but `--headless` needs none")
            }
            #[cfg(target_os = "linux")]
            Self::MissingLibrary { name, package } => {
                write!(
                    f,
                    "a window needs the library {name}, so install it (on Debian, the package `{package}`)"
                )
            }
            Self::System(cause) => write!(f, "the window failed: {cause}"),
            Self::Gpu(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for WindowError {}

impl From<GpuError> for WindowError {
    fn from(error: GpuError) -> Self {
        Self::Gpu(error)
    }
}
