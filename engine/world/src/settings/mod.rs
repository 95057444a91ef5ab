//! Project settings, as read from `project.toml`.

mod actions;
mod read;
mod sections;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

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
    /// The only addresses that the game can open, by name.
    pub links: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameSettings {
    pub name: String,
    /// Names the save folder.
    pub id: Option<String>,
    /// One to three numbers with dots between them, and perhaps a label after a `-`.
    pub version: String,
    /// An image, for the window and the task bar.
    pub icon: Option<FileSetting>,
    /// Defaults for controls.
    pub theme: Option<FileSetting>,
    /// A CSV file of texts by key and language.
    pub translations: Option<FileSetting>,
    /// Always `Some` in settings that parsed without errors.
    pub main_scene: Option<FileSetting>,
    /// The rate of the fixed timestep, in ticks a second.
    pub tick_rate: u32,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self {
            name: "Hotfoot".into(),
            id: None,
            version: "1.0.0".into(),
            icon: None,
            theme: None,
            translations: None,
            main_scene: None,
            tick_rate: 60,
        }
    }
}

/// The major, minor and patch number of a version such as `1.4` or `2.0.1-beta`. Windows has 16 bits for each.
pub fn version_numbers(version: &str) -> Option<[u16; 3]> {
    const MAX_LENGTH: usize = 64;
    let (numbers, label) = version.split_once('-').unwrap_or((version, ""));
    let mut numbers = numbers.split('.').map(|number| number.parse().ok());
    let parsed = [numbers.next()??, numbers.next().unwrap_or(Some(0))?, numbers.next().unwrap_or(Some(0))?];
    let is_plain = label.chars().all(|c| c.is_ascii_alphanumeric() || "-.+".contains(c));
    (numbers.next().is_none() && is_plain && version.len() <= MAX_LENGTH).then_some(parsed)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowSettings {
    /// The design size (the virtual resolution), which scripts and cameras see.
    pub size: UVec2,
    pub scaling: Scaling,
    pub filter: TextureFilter,
    /// The world is drawn at the design size, and then enlarged.
    pub pixel_grid: bool,
    pub background: Color,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            size: UVec2::new(960, 540),
            scaling: Scaling::Fit,
            filter: TextureFilter::Nearest,
            pixel_grid: false,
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
