//! Translations, animations, themes, tables and shaders, saved into a game that uses them.

use std::sync::Arc;

use hotfoot_assets::{Files, read_translations};
use hotfoot_game::Launch;
use hotfoot_problem::Source;
use hotfoot_tools::LiveGame;
use hotfoot_world::draw::DrawList;

use super::show;
use crate::support::{every_kind, fuzz, project_in_memory};

/// Enough for the game to go through its languages and animations.
const TICKS: usize = 8;

fn fuzz_file(path: &'static str, cases: u64, tokens: &'static [&str]) {
    fuzz(move |fuzzer| {
        let (files, mut list) = (project_in_memory(&every_kind()), DrawList::default());
        let launch = Launch { live: true, ..Launch::default() };
        let start = || LiveGame::new(Arc::new(files.clone()), launch.clone(), |_| {});
        let (whole, mut game) = (files.source(path).unwrap(), start());
        fuzzer.run(path, cases, |case| {
            let text = case.rng.damage_data(whole.text(), tokens);
            case.show(&text);
            files.write(path, text);
            let is_taken = !game.reload(Some([path.to_owned()].into())).is_empty();
            for _ in 0..if is_taken { TICKS } else { 1 } {
                game.tick();
                show(&game, &mut list);
            }
            if game.is_stopped_by_error() {
                files.write(path, whole.text());
                game = start();
            }
            is_taken
        });
    });
}

#[test]
fn translations() {
    #[rustfmt::skip]
    const TOKENS: &[&str] = &[
        ",", ";", "\t", "\"", "\n", "\r\n", "\\n", "{", "{count}", "{é}", "[b]", "[/", "[size=90]", "[img=assets/icon.png]",
        "key", "_", "ar", "zh-Hant-TW", "pt_BR.UTF-8", "th", "other", "two", "e\u{301}", "\u{202e}", "שלום", "สวัสดี",
    ];
    fuzz_file("assets/texts.csv", 100, TOKENS);
}

#[test]
fn translations_have_a_limit_on_their_columns() {
    let read = |columns: usize| {
        let languages: String = (1..columns).map(|number| format!(",en-x{number}")).collect();
        read_translations(&Source::new("texts.csv", &format!("key{languages}")), &mut Vec::new())
    };
    assert_eq!(read(256).unwrap().languages.len(), 255);
    assert_eq!(read(257).err().unwrap().cause, "translations have at most 256 columns, not 257");
}

#[test]
fn animations() {
    #[rustfmt::skip]
    const TOKENS: &[&str] = &[
        "[], ", "[0], ", "[0, 0], ", "[1e-300, 1e300], ", "[1e300, nan], ", "-", "inf", "{}", "length = 0\n", "length = 1e-300\n",
        "looping = true\n", "signals", "parent", "Motion", "Level", "seconds", "speed_scale", "animation", "animations",
        "texture", "name", "frame", "step", "bounce_in", "finished", "\"Motion.seconds\" = [[0, 0.01]]\n",
        "\"Motion.animation\" = [[0, \"glow\"], [0.01, \"open\"]]\n", "\"Motion.animations\" = [[0, {}]]\n",
    ];
    fuzz_file("assets/motion.toml", 150, TOKENS);
}

#[test]
fn themes() {
    #[rustfmt::skip]
    const TOKENS: &[&str] = &[
        "Slider", "TextInput", "Sprite", "hovered", "pressed", "style", "font", "size", "text", "line_spacing", "corner_radius",
        "visible", "theme.toml", "[Label.title.focused]\n", "style = \"title\"\n", "-", "[]", "{}",
    ];
    fuzz_file("assets/theme.toml", 100, TOKENS);
}

#[test]
fn tables() {
    fuzz_file(
        "assets/foes.csv",
        100,
        &[",", ";", "\t", "\"", "\n", "\r", "sep=;\n", "name", "TRUE", "1,5", "-", "é"],
    );
}

#[test]
fn shaders() {
    #[rustfmt::skip]
    const TOKENS: &[&str] = &[
        "var<private> ", "var<private> more: vec4f;\n", "// From 5 to -5.\n", "/*", "*/", "vec2f", "vec4<f32>", "i32", "u32",
        "bool", "array<f32, 99999>", "fragment", "amount", "é",
    ];
    fuzz_file("assets/fade.wgsl", 100, TOKENS);
}
