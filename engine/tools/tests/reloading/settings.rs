use crate::rig::{BARE_SETTINGS, Rig, SCENE, SCRIPT, SETTINGS};

#[test]
fn a_binding_applies_at_once() {
    let mut rig = Rig::new(&[
        (SETTINGS, &format!("{BARE_SETTINGS}[input]\njump = [\"j\"]")),
        (SCRIPT, "fn update(dt) { print([input.pressed(ACTION_JUMP), input.pressed(ACTION_UI_RIGHT)]); }"),
    ]);
    rig.key("j", true);
    rig.key("d", true);
    rig.expect(1, "[true, true]");
    rig.edit(SETTINGS, "\"j\"", "\"k\"");
    rig.expect(1, "[false, true]");
    rig.key("k", true);
    rig.expect(1, "[true, true]");

    rig.edit(SETTINGS, "jump", "leap");
    rig.expect_problem("ACTION_JUMP");
    rig.expect(1, "[true, true]");
}

#[test]
fn a_new_tick_rate_keeps_the_time_and_the_timers() {
    let mut rig = Rig::script("fn ready() { this.after(2, || print([time.tick, time.seconds])); }");
    rig.expect(60, "");
    rig.save(SETTINGS, format!("{BARE_SETTINGS}tick_rate = 20\n[window]\nsize = [320, 180]"));
    rig.expect(20, "[80, 2.0]");
    assert_eq!(rig.game.settings().game.tick_rate, 20);
}

#[test]
fn an_autoload_comes_goes_and_comes_back_as_it_was() {
    let score = r#"let n = 0; fn ready() { print("ready"); } fn update(dt) { this.n += 1; print(this.n); }"#;
    let with_autoload = format!("{BARE_SETTINGS}[autoload]\nScore = \"scripts/score.rhai\"");
    let mut rig = Rig::new(&[(SCRIPT, ""), ("scripts/score.rhai", score)]);
    rig.save(SETTINGS, &with_autoload);
    rig.expect(2, "ready, 1, 2");
    rig.save(SETTINGS, BARE_SETTINGS);
    rig.expect(2, "");
    rig.save(SCRIPT, "fn update(dt) { print(-Score.n); }");
    rig.expect_problem("Score");
    rig.save(SETTINGS, &with_autoload);
    rig.expect(1, "3, -3");
    rig.game.restart_scene();
    rig.expect(1, "4, -4");
    rig.expect_no_problems();
}

#[test]
fn bodies_keep_their_layers_by_name() {
    let mut rig = Rig::new(&[
        (SETTINGS, &format!("{BARE_SETTINGS}[physics]\nlayers = [\"a\", \"b\"]")),
        (
            SCENE,
            "type = \"StaticBody\"\nscript = \"scripts/main.rhai\"\nlayers = [\"b\"]\n[Shape]\ntype = \"CollisionShape\"\nshape = \"circle\"\nradius = 5",
        ),
        (
            SCRIPT,
            r#"fn update(dt) { print(this.layers); print(physics.overlap_circle(vec2(0, 0), 1, ["b"]).len()); }"#,
        ),
    ]);
    rig.expect(1, "[\"b\"], 1");
    rig.edit(SETTINGS, "\"a\", \"b\"", "\"b\", \"c\", \"a\"");
    rig.expect(1, "[\"b\"], 1");
    rig.expect_no_problems();
    rig.edit(SETTINGS, "\"b\", ", "");
    rig.expect_problem("`b`");
    rig.expect(1, "[\"b\"], 1");
}

#[test]
fn gravity_applies_at_once() {
    let scene = "type = \"DynamicBody\"\nscript = \"scripts/main.rhai\"\n[Shape]\ntype = \"CollisionShape\"\nshape = \"circle\"\nradius = 5";
    let mut rig = Rig::new(&[(SCENE, scene), (SCRIPT, "fn update(dt) { print(this.velocity.y > 0.0); }")]);
    rig.expect(2, "false, false");
    rig.save(SETTINGS, format!("{BARE_SETTINGS}[physics]\ngravity = [0, 600]"));
    rig.expect(2, "false, true");
}
