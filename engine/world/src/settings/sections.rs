//! The schema of `project.toml`: its sections and keys, for error messages and the language server.

use crate::{FileKey, SpriteSheet, StringKind, ValueType};

pub struct Section {
    pub name: &'static str,
    pub help: &'static str,
    /// Empty for a section whose keys the project chooses.
    pub keys: &'static [FileKey],
}

pub(super) const SCALINGS: [&str; 3] = ["fit", "integer", "expand"];
pub(super) const FILTERS: [&str; 2] = ["nearest", "linear"];
const TEXTS: ValueType = ValueType::List(&ValueType::Text);

pub const SECTIONS: [Section; 8] = [
    Section {
        name: "game",
        help: "What the game is called, and how it starts.",
        keys: &[
            FileKey::new("name", ValueType::Text, "The window's title."),
            FileKey::new("id", ValueType::Text, "Names the save folder. Saves and rebindings need it."),
            FileKey::new(
                "version",
                ValueType::Text,
                "Such as \"1.4.0\". Windows and macOS show it for an export.",
            ),
            FileKey::new("icon", ValueType::Path, "An image for the window, the task bar and an export.")
                .naming(StringKind::Asset(SpriteSheet::KIND)),
            FileKey::new("theme", ValueType::Path, "A TOML file of defaults for controls."),
            FileKey::new(
                "translations",
                ValueType::Path,
                "A CSV file with a `key` column and one for each language.",
            )
            .naming(StringKind::Data),
            FileKey::new("main_scene", ValueType::Path, "The scene that the game starts in.")
                .naming(StringKind::Scene),
            FileKey::new("tick_rate", ValueType::Int, "Ticks a second."),
        ],
    },
    Section {
        name: "window",
        help: "How the game is shown.",
        keys: &[
            FileKey::new("size", ValueType::Vector, "The design size, which scripts and cameras see."),
            FileKey::new(
                "scaling",
                ValueType::Choice(&SCALINGS),
                "How the design size meets a window of another size.",
            ),
            FileKey::new("filter", ValueType::Choice(&FILTERS), "How images are sampled when scaled."),
            FileKey::new(
                "pixel_grid",
                ValueType::Bool,
                "Whether the world is drawn at the design size, and then enlarged.",
            ),
            FileKey::new("background", ValueType::Color, "The colour behind everything."),
        ],
    },
    Section {
        name: "physics",
        help: "Gravity and collision layers.",
        keys: &[
            FileKey::new(
                "gravity",
                ValueType::Vector,
                "In pixels per second squared. It pulls dynamic bodies only.",
            ),
            FileKey::new("layers", TEXTS, "The names of collision layers. \"default\" always exists."),
        ],
    },
    Section { name: "input", help: "Each key is an action, with its bindings.", keys: &[] },
    Section { name: "players", help: "`[players.2]` gives player 2 keys of their own.", keys: &[] },
    Section {
        name: "autoload",
        help: "Each key names a script or scene whose node outlives scene changes, and is a global.",
        keys: &[],
    },
    Section { name: "links", help: "Each key names an https address that `open_link` can open.", keys: &[] },
    Section {
        name: "export",
        help: "Which files an exported game holds.",
        keys: &[
            FileKey::new("include", TEXTS, "Globs of files to add."),
            FileKey::new("exclude", TEXTS, "Globs of files to leave out."),
        ],
    },
];

/// The keys of an action that is written as a table.
pub const ACTION_KEYS: [FileKey; 2] = [
    FileKey::new("bindings", TEXTS, "The keys, buttons and sticks that work it."),
    FileKey::new("deadzone", ValueType::Float, "How far a stick moves before it counts, from 0 to below 1."),
];
