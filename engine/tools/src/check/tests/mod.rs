mod animations;
mod asset_names;
mod faulty;
mod file_changes;
mod file_paths;
mod godot;
mod hints;
mod overrides;
mod shadowing;
mod sharing;
mod types;
mod typos;
mod valid;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hotfoot_assets::{Folder, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_problem::Problem;

use crate::{LiveGame, check_project};

/// Files as paths and texts.
type Texts<'a> = &'a [(&'a str, &'a str)];

const HERO: &str = "scripts/hero.rhai";
const MAIN: &str = "assets/main.toml";

const SETTINGS: &str = r#"
[game]
main_scene = "assets/main.toml"
[physics]
layers = ["enemies"]
[input]
jump = ["space"]
[autoload]
Game = "scripts/game.rhai"
"#;

const MAIN_SCENE: &str = r#"
[Hero]
scene = "assets/hero.toml"
[Hud]
script = "scripts/hud.rhai"
[Hud.Score]
"#;

const HERO_SCENE: &str = r#"
type = "CharacterMover"
script = "scripts/hero.rhai"
[Sprite]
type = "Sprite"
[Feet]
type = "CollisionShape"
"#;

/// A small game with `texts` laid over it.
fn project(texts: Texts) -> MemoryFiles {
    let base = [
        ("project.toml", SETTINGS),
        (MAIN, MAIN_SCENE),
        ("assets/hero.toml", HERO_SCENE),
        ("assets/slime.toml", "script = \"scripts/slime.rhai\""),
        (HERO, ""),
        ("scripts/hud.rhai", "let shown = 0; fn refresh() {}"),
        ("scripts/slime.rhai", "export let health = 3; fn hurt(amount) { this.health -= amount; }"),
        ("scripts/game.rhai", "let score = 0; fn add_points(points) { this.score += points; }"),
    ];
    MemoryFiles::new(base.iter().chain(texts).copied())
}

/// The hero's script, with `body` on its second line as what `ready` does.
fn hero(body: &str) -> String {
    let head =
        "export let speed = 2.0; export let lives = 3; let items = []; fn leap(height) {} fn land() {}";
    format!("{head} fn ready() {{\n{body}\n}}")
}

fn check(files: &MemoryFiles) -> Vec<Problem> {
    check_project(Arc::new(files.clone()))
}

fn launch(files: &MemoryFiles) -> LiveGame {
    LiveGame::new(Arc::new(files.clone()), Launch { live: true, ..Launch::default() }, |_| {})
}

fn shown(problems: &[Problem]) -> String {
    problems.iter().map(|problem| format!("{problem}\n")).collect()
}

/// Checks that the project has just one problem: a warning at the text `place`, whose report has `message`.
#[track_caller]
fn assert_warning(texts: Texts, place: &str, message: &str) {
    let problems = check(&project(texts));
    let is_it = |it: &Problem| {
        !it.is_error()
            && it.place.source().text()[it.place.span()] == *place
            && it.to_string().contains(message)
    };
    assert!(matches!(&problems[..], [only] if is_it(only)), "{texts:?}\n{}", shown(&problems));
}

#[track_caller]
fn assert_clean(texts: Texts) {
    assert_eq!(shown(&check(&project(texts))), "", "{texts:?}");
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn every_game_in_the_repository_is_clean() {
    let inside =
        |folder| std::fs::read_dir(repository().join(folder)).unwrap().map(|game| game.unwrap().path());
    let games = [repository()].into_iter().chain(inside("bench/games")).chain(inside("tests/games"));
    let report = |game: PathBuf| {
        let problems = check_project(Arc::new(Folder::open(&game).unwrap()));
        (!problems.is_empty()).then(|| format!("in {}:\n{}", game.display(), shown(&problems)))
    };
    let reports: String = games.filter(|game| game.is_dir()).filter_map(report).collect();
    assert!(reports.is_empty(), "{reports}");
}
