//! `project.toml`.

mod actions;
mod read;
mod sections;
#[cfg(test)]
mod tests;

use glam::{DVec2, UVec2};
use hotfoot_problem::Place;

pub use sections::{ACTION_KEYS, SECTIONS, Section};

use crate::Color;
use crate::input::ActionMap;

/// The settings' path in every project.
pub const SETTINGS_FILE: &str = "project.toml";

/// A project's settings. The default stands in for a project that is broken at launch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub game: GameSettings,
    pub window: WindowSettings,
    pub physics: PhysicsSettings,
    pub actions: ActionMap,
    /// In file order.
    pub autoloads: Vec<Autoload>,
    pub export: ExportSettings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameSettings {
    pub name: String,
    /// Names the save folder.
    pub id: Option<String>,
    /// An image, for the window and the task bar.
    pub icon: Option<NamedFile>,
    /// Present in all parsed settings.
    pub main_scene: Option<NamedFile>,
    /// Ticks a second.
    pub tick_rate: u32,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self { name: "Hotfoot".into(), id: None, icon: None, main_scene: None, tick_rate: 60 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowSettings {
    /// The design size: what scripts and cameras see.
    pub size: UVec2,
    pub scaling: Scaling,
    pub filter: Filter,
    pub background: Color,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            size: UVec2::new(960, 540),
            scaling: Scaling::Fit,
            filter: Filter::Nearest,
            background: Color::from_bytes([0x20, 0x20, 0x28, 0xff]),
        }
    }
}

/// How the design size meets a window of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scaling {
    /// As large as fits, between bars.
    Fit,
    /// The largest whole multiple that fits.
    Integer,
    /// As large as fits, showing more of the world in place of bars.
    Expand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    Linear,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsSettings {
    /// In pixels per second squared.
    pub gravity: DVec2,
    /// "default" first, then the rest in file order.
    pub layers: Vec<String>,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self { gravity: DVec2::ZERO, layers: vec!["default".into()] }
    }
}

/// Globs that add files to an export, or leave them out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportSettings {
    pub include: Vec<Glob>,
    pub exclude: Vec<Glob>,
}

/// A pattern of paths as it was written, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glob {
    pub pattern: String,
    pub place: Place,
}

/// A project path, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    pub path: String,
    pub place: Place,
}

/// A node that outlives scene changes, and is a global to scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Autoload {
    pub name: String,
    /// A script (`.rhai`) or a scene (`.toml`).
    pub file: NamedFile,
}
