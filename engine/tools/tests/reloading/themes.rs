use crate::rig::{BARE_SETTINGS, Rig, SCENE, SCRIPT, SETTINGS};

const THEME: &str = "assets/theme.toml";

fn themed(theme: &str) -> Rig {
    Rig::new(&[
        (SETTINGS, &format!("{BARE_SETTINGS}theme = \"{THEME}\"\n")),
        (THEME, theme),
        (SCENE, "script = \"scripts/main.rhai\"\n[Go]\ntype = \"Button\"\ncorner_radius = 2\n"),
        (SCRIPT, "fn update(dt) { print([this.Go.border, this.Go.corner_radius, this.Go.font_size]); }"),
    ])
}

#[test]
fn an_edit_reaches_live_controls_and_spares_their_own_values() {
    let mut rig = themed("[Button]\nborder = 3\ncorner_radius = 9\nfont_size = 30\n");
    rig.expect(1, "[3.0, 2.0, 30.0]");
    rig.save(THEME, "\u{feff}[Button]\r\nborder = 4\r\ncorner_radius = 8\r\n");
    rig.expect(1, "[4.0, 2.0, 20.0]");
    rig.edit(SCENE, "corner_radius = 2", "");
    rig.expect(1, "[4.0, 8.0, 20.0]");
    rig.play_from(1);
    rig.expect(1, "[4.0, 8.0, 20.0]");
    rig.save("assets/dark.toml", "# Another.\n[Button]\nborder = 7");
    rig.expect_no_problems();
    rig.edit(SETTINGS, THEME, "assets/dark.toml");
    rig.expect(1, "[7.0, 6.0, 20.0]");
    rig.save(SETTINGS, BARE_SETTINGS);
    rig.expect(1, "[1.0, 6.0, 20.0]");
}

#[test]
fn a_mistake_is_placed_and_leaves_the_last_good_theme() {
    let mut rig = themed("[Button]\nborder = 3\n");
    for (theme, expected) in [
        ("[Buton]\n", "did you mean `Button`?"),
        ("[danger]\n", "as in `[Button.danger]`"),
        ("font_size = 3", "`font_size` is not under a type of control"),
        ("[Button]\ncolour = \"#fff\"", "did you mean `color`?"),
        ("[Button]\ntext = \"Go\"", "a theme cannot set `text` on a Button"),
        ("[Button]\nborder = -1", "assets/theme.toml:2:10"),
        ("[Button]\ntexture = \"assets/gone.png\"", "assets/theme.toml:2:11"),
        ("[Label.disabled]", "a Label is never `disabled`"),
        ("[Button.hovered.big]", "a state comes last"),
        ("[Button.big.hover]", "there is no state `hover`"),
    ] {
        rig.save(THEME, theme);
        rig.expect_problem(expected);
        rig.expect(1, "[3.0, 2.0, 20.0]");
    }
    rig.save(THEME, "[Button.hover]");
    rig.expect_problem("`hover` is no state, so it names a style");
    rig.save(THEME, "");
    rig.expect(1, "[1.0, 2.0, 20.0]");
    rig.expect_no_problems();
}

#[test]
fn a_game_starts_once_its_theme_is_put_right() {
    let mut rig = themed("[Button]\nborder = \"wide\"\n");
    rig.expect_pause("assets/theme.toml:2");
    rig.save(THEME, "[Button]\nborder = 3\n");
    rig.expect(1, "[3.0, 2.0, 20.0]");
}

#[test]
fn a_style_waits_for_the_theme_to_have_it() {
    let mut rig = themed("[Button.large]\nfont_size = 30\n");
    rig.edit(SCENE, "corner_radius = 2", "style = \"larger\"");
    rig.expect_problem("the theme has no `[Button.larger]`; did you mean `large`?");
    rig.edit(THEME, "large", "larger");
    rig.expect(1, "[1.0, 6.0, 30.0]");
    rig.expect_no_problems();
}
