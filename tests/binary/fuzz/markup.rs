//! Text markup: parsed, escaped, laid out and drawn.

use std::sync::Arc;

use hotfoot_game::Launch;
use hotfoot_problem::Source;
use hotfoot_tools::{LiveGame, check_project};
use hotfoot_world::Value;
use hotfoot_world::draw::DrawList;
use hotfoot_world::text::{Markup, escape_markup};

use super::show;
use crate::support::{every_kind, expect_readable, fuzz, project_in_memory};

const SCENE: &str =
    "type = 'Label'\nmarkup = true\nsize = [120, 0]\nalign = 'center'\nscript = 'scripts/typing.rhai'";
const SCRIPT: &str = "fn update(dt) { this.visible_characters = time.tick % (this.character_count + 1); }";
const TEXTS: [&str; 3] = [
    "A [b]bold [i]and[/b] slanted[/i] [color=#f80]word[/color], [size=24]big [img=assets/icon.png][/size] [lb]1]",
    "[wave]e\u{301} fi[shake]ne[/wave]\n\tשלום [size=9]12 مرحبا[/size] [color=#11223344]สวัสดี 字。[/shake] 👩‍👧",
    "[size=12] [b] 1 [/b] [img=assets/icon.png] [img=assets/tiles.png]\n\n2",
];
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "[", "]", "[/", "=", "[b]", "[/b]", "[i]", "[lb]", "[/size]", "[/color]", "[size=1]", "[color=#éé]", "[color=#12345é7]",
    "[img=]", "[img=../a]", "[img=assets/main.toml]", "[img=assets/icon.png]", "img", "size", "\n", "\r\n", "\t", "\u{ad}",
    "\u{301}", "\u{200d}", "\u{2028}", "\u{202e}", "\u{2060}", "\u{2067}", "\u{fe0f}", "\u{fffc}", "\u{1c}", "\u{85}", "ש", "🇫",
];

#[test]
fn any_text_is_shown_and_can_be_escaped() {
    fuzz(|fuzzer| {
        let (files, mut list) = (project_in_memory(&every_kind()), DrawList::default());
        files.write("assets/main.toml", SCENE);
        files.write("scripts/typing.rhai", SCRIPT);
        let mut game = LiveGame::new(Arc::new(files), Launch { live: true, ..Launch::default() }, |_| {});
        let label = game.inspect().tree().walk(game.inspect().tree().top()).nth(1).unwrap();
        let place = Source::new("assets/main.toml", SCENE).start();
        fuzzer.run("markup", 500, |case| {
            let text = case.rng.pick(&TEXTS);
            let text = case.rng.damage_data(text, TOKENS);
            case.show(&text);
            let problems = Markup::problems_in(&text, &place);
            problems.iter().take(3).for_each(expect_readable);
            let escaped = escape_markup(&text, true);
            assert!(
                Markup::problems_in(&escaped, &place).is_empty() && Markup::images_in(&escaped).is_empty()
            );

            let is_set = game.edit(label, "text", Value::from(&*text)).is_ok();
            game.tick();
            show(&game, &mut list);
            assert!(!game.is_stopped_by_error(), "{:?}", game.problems());
            is_set && problems.is_empty()
        });
    });
}

#[test]
fn only_the_first_mistakes_in_a_text_are_reported() {
    let (files, tags) = (project_in_memory(&every_kind()), (0..500).map(|number| format!("[b={number}]")));
    files.write(
        "assets/sign.toml",
        format!("type = 'Label'\nmarkup = true\ntext = '{}'", tags.collect::<String>()),
    );
    let problems = check_project(Arc::new(files));
    assert_eq!(problems.iter().filter(|problem| problem.cause.ends_with("is shown as text")).count(), 20);
}
