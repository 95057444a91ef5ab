//! The kinds of file that a game reloads, and which of them a test has exercised.

use std::collections::BTreeSet;

use hotfoot_game::project::{DATA, Project};
use hotfoot_world::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Settings,
    Script,
    Scene,
    Map,
    Image,
    Shader,
    TomlData,
    JsonData,
    CsvData,
    Theme,
    Translations,
    Animations,
}

impl Kind {
    pub const ALL: [Self; 12] = [
        Self::Settings,
        Self::Script,
        Self::Scene,
        Self::Map,
        Self::Image,
        Self::Shader,
        Self::TomlData,
        Self::JsonData,
        Self::CsvData,
        Self::Theme,
        Self::Translations,
        Self::Animations,
    ];

    pub fn of(path: &str, project: &mut Project) -> Option<Self> {
        let translations = project.settings.game.translations.as_ref();
        Some(match path.rsplit_once('.')?.1 {
            _ if path == "project.toml" => Self::Settings,
            _ if translations.is_some_and(|file| *file.path == *path) => Self::Translations,
            "rhai" => Self::Script,
            "toml" => match project.toml_asset_kind(path) {
                None => Self::Scene,
                Some(kind) if kind == DATA => Self::TomlData,
                Some(kind) if kind == Theme::KIND => Self::Theme,
                Some(_) => Self::Animations,
            },
            "tmx" | "tmj" | "tsx" | "ldtk" => Self::Map,
            "png" => Self::Image,
            "wgsl" => Self::Shader,
            "json" => Self::JsonData,
            "csv" => Self::CsvData,
            _ => return None,
        })
    }

    /// What can become of a change to such a file.
    pub fn outcomes(self) -> &'static [Outcome] {
        match self {
            Self::Settings => &[Outcome::Taken, Outcome::Refused],
            _ => &[Outcome::Taken, Outcome::Refused, Outcome::Renamed],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Taken,
    Refused,
    /// The game has taken a change to the file under its new name.
    Renamed,
}

pub type Coverage = BTreeSet<(Kind, Outcome)>;

#[track_caller]
pub fn expect_exercised(coverage: &Coverage, kinds: &[Kind]) {
    let all = kinds.iter().flat_map(|&kind| kind.outcomes().iter().map(move |&outcome| (kind, outcome)));
    let missing: Vec<_> = all.filter(|case| !coverage.contains(case)).collect();
    assert!(missing.is_empty(), "these never happened: {missing:?}");
}
