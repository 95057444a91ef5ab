//! Scenes and settings.

use super::{MAIN, SETTINGS, expect_meanings, expect_offers, offered};

#[test]
fn a_table_is_offered_the_keys_of_its_type_and_script() {
    expect_offers(
        MAIN,
        &[
            ("‸", "type scene script position", "texture"),
            ("[A]\n‸\ntype = \"Sprite\"\n[B]\ntype = \"Label\"", "texture position", "type text size"),
            ("[A]\nscript = \"scripts/slime.rhai\"\nhea‸", "health mood", "age"),
            ("[Hero]\nscene = \"assets/hero.toml\"\n‸", "speed mode", "on_floor scene"),
            ("[Hero]\nscene = \"assets/hero.toml\"\n[Hero.Feet]\n‸", "radius", "speed"),
            ("[Hero]\nscene = \"assets/hero.toml\"\nFeet.‸", "radius", "speed"),
            ("[A\ntype = \"Label\"\ngroups = [\"a\",\ntext = \"open\n‸", "font", "text"),
            ("[A]\ngroups = [\n[B]\ntype = \"Label\"\n‸", "font", ""),
            ("[Hero]\nscene = \"assets/hero.toml\"\n[Hero.‸", "Sprite Feet", "Hero"),
            ("[\"Old Door\"]\n[Hud]\n[‸]", "Hud", "x"),
            ("# ‸", "", ""),
            ("z = 1.‸", "", ""),
            ("name = \"a\"‸", "", ""),
        ],
    );
    assert_eq!(offered(MAIN, "[\"Old Door\"]\n[‸"), ["\"Old Door\""]);
    expect_offers("Cargo.toml", &[("[package]\n‸", "", "")]);
}

#[test]
fn a_value_is_offered_its_choices() {
    expect_offers(
        MAIN,
        &[
            ("type = \"‸", "Sprite Node", ""),
            ("type = ‸", "\"Sprite\"", "Sprite"),
            ("[A]\nscene = '‸'", "assets/slime.toml", "assets/main.toml project.toml"),
            ("script = \"scripts/‸\"", "scripts/game.rhai", "assets/slime.toml"),
            ("visible = ‸", "true false", ""),
            ("type = \"CollisionShape\"\nshape = \"‸\"", "circle polygon", ""),
            ("type = \"Area\"\nmask = [\n  \"default\",\n  \"‸\"\n]", "enemies", ""),
            ("script = \"scripts/slime.rhai\"\nmood = \"‸\"", "angry", ""),
            ("script = \"scripts/slime.rhai\"\nbounces = ‸", "false", ""),
            ("type = \"TileMap\"\ncollision = { Walls = \"solid\", Ledge = \"‸\" }", "one_way", ""),
            ("type = \"TileMap\"\nobjects = { Slime = \"‸", "assets/slime.toml", ""),
            ("[Hero]\nscene = \"assets/hero.toml\"\n[Hero.Sprite]\nanimation = \"‸\"", "walk", ""),
        ],
    );
    assert_eq!(offered(MAIN, "type = \"Sprite\"\ntexture = \"‸\""), ["assets/hé ro.png"]);
}

#[test]
fn a_theme_is_offered_types_states_and_looks() {
    for (path, text, wanted, unwanted) in [
        ("look.toml", "[‸", "Scroll", "Sprite"),
        ("look.toml", "[Button.‸", "hovered", "Button"),
        ("look.toml", "[Button.danger]\n‸", "texture", "text"),
        ("look.toml", "[Label]\nalign = \"‸", "center", "fill"),
        (MAIN, "type = \"Button\"\nstyle = \"‸", "danger", "title"),
    ] {
        let mut assistant = super::assistant();
        assistant.edit(SETTINGS, "[game]\nmain_scene = \"assets/main.toml\"\ntheme = \"look.toml\"\n");
        assistant.edit("look.toml", "[Button.danger]\n[Label.title]\n");
        assistant.edit(path, &text.replace('‸', ""));
        let choices = assistant.completions(path, text.find('‸').unwrap()).unwrap().choices;
        let is_offered = |name| choices.iter().any(|(_, text)| text == name);
        assert!(is_offered(wanted) && !is_offered(unwanted), "{text}");
    }
}

#[test]
fn settings_are_offered_their_sections_keys_and_values() {
    expect_offers(
        SETTINGS,
        &[
            ("[‸", "game window input", "name"),
            ("[game]\nname = \"A\"\n‸", "main_scene tick_rate", "name size"),
            ("window.‸", "scaling", "name"),
            ("[game]\nmain_scene = \"‸", "assets/cave.toml", "scripts/game.rhai"),
            ("[window]\nscaling = ‸", "\"integer\"", ""),
            ("[input]\n‸", "ui_left", ""),
            ("[input]\ndash = [\"a\", \"‸", "pad:east", ""),
            ("[input]\ndash = { ‸ }", "bindings deadzone", ""),
            ("[input.dash]\nbindings = [‸]", "\"space\"", ""),
            ("[players.‸", "1 2", ""),
            ("[players.2]\n‸", "jump", ""),
            ("[autoload]\nMusic = \"‸\"", "scripts/game.rhai assets/cave.toml", "assets/jump.wav"),
        ],
    );
}

#[test]
fn keys_and_values_have_their_help_and_declarations() {
    expect_meanings(
        MAIN,
        &[
            ("type = \"CharacterMover\"\nfloor_‸snap = 1", "floor_snap: float = 8.0", ""),
            ("type = \"Ar‸ea\"", "signals what enters", ""),
            (
                "script = \"scripts/slime.rhai\"\nhea‸lth = 1",
                "Hits that it takes.",
                "scripts/slime.rhai:2:12",
            ),
            ("script = \"scripts/sl‸ime.rhai\"", "", "scripts/slime.rhai:1:1"),
            ("[A]\nscene = \"assets/he‸ro.toml\"", "", "assets/hero.toml:1:1"),
            ("[A]\nscene = \"assets/hero.toml\"\n[A.Fe‸et]", "Feet: CollisionShape", "assets/hero.toml:6:2"),
        ],
    );
    expect_meanings(
        SETTINGS,
        &[
            ("[game]\ntick_‸rate = 30", "Ticks a second.", ""),
            ("[game]\nmain_scene = \"assets/ca‸ve.toml\"", "", "assets/cave.toml:1:1"),
        ],
    );
}
