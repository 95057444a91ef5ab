//! In these tests `‸` marks the cursor.

mod files;
mod fuzz;
mod problems;
mod scripts;

use std::sync::Arc;

use hotfoot_assets::MemoryFiles;

use super::{AnalysisHost, SymbolInfo};

const HERO: &str = "scripts/hero.rhai";
const MAIN: &str = "assets/main.toml";
const SETTINGS: &str = "project.toml";

const FILES: [(&str, &str); 14] = [
    (
        SETTINGS,
        "[game]\nmain_scene = \"assets/main.toml\"\n[physics]\nlayers = [\"enemies\"]\n[input]\njump = [\"space\"]\n\
         [autoload]\nGame = \"scripts/game.rhai\"\n[links]\nstore = \"https://example.com\"\n",
    ),
    (
        MAIN,
        "[Hero]\nscene = \"assets/hero.toml\"\n[Hud]\n[Hud.Score]\ntype = \"Label\"\n[\"Old Door\"]\ntype = \"Area\"\n\
         groups = [\"doors\"]\n[2nd]\n",
    ),
    (
        "assets/hero.toml",
        "type = \"CharacterMover\"\nscript = \"scripts/hero.rhai\"\n[Sprite]\ntype = \"AnimatedSprite\"\n\
         animations = { walk = { frames = [0] } }\n[Feet]\ntype = \"CollisionShape\"\n",
    ),
    ("assets/slime.toml", "script = \"scripts/slime.rhai\"\n[Eye]\n"),
    ("assets/cave.toml", "[Bat]\n"),
    (HERO, "// Top speed.\nexport let speed = 2.0;\n"),
    (
        "scripts/slime.rhai",
        "// Hits that it takes.\nexport let health = 3;\nexport let mood = tunable(\"calm\", [\"calm\", \"angry\"]);\n\
         export let bounces = true;\nlet age = 0;\n// Takes health.\nfn hurt(amount) { this.emit(\"squashed\"); }\n",
    ),
    ("scripts/game.rhai", "let score = 0;\nfn add_points(points) { this.score += points; }\n"),
    ("scripts/util.rhai", "const UP = vec2(0, -1);\n// Swings.\nfn wave(rate) { rate }\n"),
    ("assets/hé ro.png", ""),
    ("assets/jump.wav", ""),
    ("assets/guns.json", "{ \"pistol\": { \"ammo\": 6 } }"),
    ("assets/level.txt", ""),
    ("Cargo.toml", "[package]\n"),
];

fn assistant() -> AnalysisHost {
    AnalysisHost::new(Arc::new(MemoryFiles::new(FILES)))
}

/// The small game with that file open, and the cursor's offset.
fn editing(path: &str, text: &str) -> (AnalysisHost, usize) {
    let mut assistant = assistant();
    assistant.edit(path, &text.replace('‸', ""));
    (assistant, text.find('‸').expect("the text has a cursor"))
}

/// The text that each completion would insert.
fn offered(path: &str, text: &str) -> Vec<String> {
    let (mut assistant, offset) = editing(path, text);
    assistant
        .completions(path, offset)
        .into_iter()
        .flat_map(|all| all.choices)
        .map(|(_, text)| text)
        .collect()
}

/// Each case has a text, what is offered and what is not. The last two are lists with spaces between.
#[track_caller]
fn expect_offers(path: &str, cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (text, wanted, unwanted) in cases {
        let offered = offered(path, text);
        let is_offered = |name: &&str| offered.iter().any(|offer| offer == name);
        let missing: Vec<_> = wanted.split_whitespace().filter(|name| !is_offered(name)).collect();
        let extra: Vec<_> = unwanted.split_whitespace().filter(is_offered).collect();
        if !missing.is_empty() || !extra.is_empty() || offered.is_empty() != wanted.is_empty() {
            faults.push(format!("{text}\n  lacks {missing:?}, has {extra:?}, of {}", offered.len()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each case has a text, a part of the first entry's signature and help, and where that is declared.
#[track_caller]
fn expect_meanings(path: &str, cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (text, described, declared) in cases {
        let (mut assistant, offset) = editing(path, text);
        let entries = assistant.hover(path, offset).map(|meaning| meaning.entries).unwrap_or_default();
        let is_right = |SymbolInfo { signature, help, place, .. }: &SymbolInfo| {
            format!("{signature} {help}").contains(described)
                && place.as_ref().map(ToString::to_string).unwrap_or_default() == *declared
        };
        if !entries.first().is_some_and(is_right) {
            faults.push(format!("{text}\n  means {entries:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
