//! Project settings, as read from `project.toml`.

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

/// A project's settings. The default is the fallback for a project that is broken at launch.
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
    pub icon: Option<FileSetting>,
    /// Always `Some` in settings that parsed without errors.
    pub main_scene: Option<FileSetting>,
    /// The rate of the fixed timestep, in ticks a second.
    pub tick_rate: u32,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self { name: "Hotfoot".into(), id: None, icon: None, main_scene: None, tick_rate: 60 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowSettings {
    /// The design size (the virtual resolution), which scripts and cameras see.
    pub size: UVec2,
    pub scaling: Scaling,
    pub filter: TextureFilter,
    pub background: Color,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            size: UVec2::new(960, 540),
            scaling: Scaling::Fit,
            filter: TextureFilter::Nearest,
            background: Color::from_bytes([0x20, 0x20, 0x28, 0xff]),
        }
    }
}

/// The stretch mode: how the design size is scaled to a window of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scaling {
    /// As large as fits, with letterboxing.
    Fit,
    /// The largest whole multiple that fits, for pixel-perfect scaling.
    Integer,
    /// As large as fits, showing more of the world instead of letterboxing.
    Expand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureFilter {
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

/// A glob pattern, with its source location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glob {
    pub pattern: String,
    pub place: Place,
}

/// A project path, with its source location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileSetting {
    pub path: String,
    pub place: Place,
}

/// A singleton node that outlives scene changes, and is a global to scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Autoload {
    pub name: String,
    /// A script (`.rhai`) or a scene (`.toml`).
    pub file: FileSetting,
}
