use std::sync::Arc;
use std::time::Duration;

use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;

use crate::rig::{Rig, SCENE, SCRIPT, files};

const FAIL: &str = "fn fail() { throw \"boom\"; }";
const FIXED: &str = "fn fail() { }";

fn failing(script: &str) -> Rig {
    Rig::script(&format!("{script}\n{FAIL}"))
}

#[test]
fn a_fixed_game_is_the_game_that_never_failed() {
    let script = "let log = [];
        fn ready() { this.every(0.1, || this.log.push(random())); this.tween(\"position.y\", 50, 2); }
        fn update(dt) {
            this.position.x += input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT) + random();
            this.add(\"Node\");
            if this.children.len() > 5 { this.children[0].free(); }
            if time.tick == 100 { fail(); }
        }";
    let mut rigs = [failing(script), Rig::script(&format!("{script}\n{FIXED}"))];
    for tick in 1..=150 {
        for rig in &mut rigs {
            rig.key("d", tick % 7 < 3);
            rig.run(1);
        }
        if tick == 100 {
            rigs[0].expect_pause("boom");
            rigs[0].edit(SCRIPT, FAIL, FIXED);
            rigs[0].run(1);
        }
        assert_eq!(rigs[0].game.state_hash(), rigs[1].game.state_hash(), "tick {tick}");
    }
}

#[test]
fn the_failed_tick_gets_its_input_again_and_the_next_gets_what_came_meanwhile() {
    let mut rig = failing(
        "fn update(dt) {
            if input.just_pressed(ACTION_UI_ACCEPT) { fail(); print(`accept ${time.tick}`); }
            if input.just_pressed(ACTION_UI_CANCEL) { print(`cancel ${time.tick}`); }
        }",
    );
    rig.expect(4, "");
    rig.key("space", true);
    rig.key("space", false);
    assert_eq!(rig.run(9), "");
    rig.key("escape", true);
    // A file change that does not fix it, and one that does not load.
    rig.edit(SCRIPT, "boom", "bang");
    assert_eq!(rig.run(9), "");
    rig.expect_pause("bang");
    rig.edit(SCRIPT, "throw \"bang\";", "(");
    rig.expect_pause("bang");
    rig.edit(SCRIPT, "{ ( }", "{ }");
    rig.expect(9, "accept 5, cancel 6");
    rig.expect_no_problems();
}

#[test]
fn timers_signals_draw_and_freed_are_run_again_whole() {
    for (ready, more) in [
        ("this.after(0.05, || work());", ""),
        (r#"this.on("ping", || work()); this.after(0.05, || this.emit("ping"));"#, ""),
        (r#"this.tween("position.x", 1, 0.05).on("finished", || work());"#, ""),
        ("", "fn draw(canvas) { if time.tick == 3 { work(); } }"),
        ("if time.tick == 0 { this.after(0.05, || restart_scene()); }", "fn freed() { work(); }"),
    ] {
        let mut rig = failing(&format!(
            "let count = 0; fn ready() {{ {ready} }} {more}
             fn work() {{ this.count += 1; fail(); print([time.tick, this.count]); }}"
        ));
        assert_eq!(rig.run(9), "");
        rig.expect_pause("in `work`");
        rig.edit(SCRIPT, FAIL, FIXED);
        rig.expect(9, "[3, 1]");
    }
}

#[test]
fn an_error_at_the_start_leaves_nothing_behind() {
    for broken in
        ["let n = fail(); fn ready() { this.add(\"Node\"); }", "fn ready() { this.add(\"Node\"); fail(); }"]
    {
        let mut rig =
            failing(&format!("{broken} fn update(dt) {{ print([time.tick, this.children.len()]); }}"));
        assert_eq!(rig.run(3), "");
        rig.expect_pause("boom");
        rig.edit(SCRIPT, FAIL, FIXED);
        rig.expect(1, "[1, 1]");
        rig.expect_no_problems();
    }
}

#[test]
fn an_error_while_taking_up_a_save_undoes_all_of_that() {
    for added in
        ["fn reloaded() { this.n += 10; fail(); }", "let more = grow(); fn grow() { this.n += 10; fail(); }"]
    {
        let mut rig = failing("let n = 0; fn update(dt) { this.n += 1; print(this.n); }");
        rig.expect(2, "1, 2");
        rig.save(SCRIPT, rig.read(SCRIPT) + added);
        assert_eq!(rig.run(3), "");
        rig.expect_pause("boom");
        rig.edit(SCRIPT, FAIL, FIXED);
        rig.expect(1, "13");
        rig.expect_no_problems();
    }
}

#[test]
fn a_node_that_a_save_adds_is_added_once_although_its_ready_has_failed() {
    let child = format!("fn ready() {{ fail(); print(\"child\"); }} {FAIL}");
    let mut rig =
        Rig::new(&[(SCRIPT, "fn update(dt) { print(this.children.len()); }"), ("scripts/a.rhai", &child)]);
    rig.save(SCENE, rig.read(SCENE) + "[A]\nscript = \"scripts/a.rhai\"");
    rig.expect_pause("boom");
    rig.edit("scripts/a.rhai", FAIL, FIXED);
    rig.expect(1, "child, 1");
}

#[test]
fn a_restart_that_fails_happens_when_it_is_fixed() {
    for hook in ["ready", "freed"] {
        let mut rig = failing(&format!(
            "let n = 0; fn {hook}() {{ if time.tick > 0 {{ fail(); }} }} fn update(dt) {{ this.n += 1; print(this.n); }}"
        ));
        rig.expect(2, "1, 2");
        rig.game.restart_scene();
        rig.expect_pause("boom");
        rig.edit(SCRIPT, FAIL, FIXED);
        rig.expect(1, "1");
        rig.save(SCRIPT, rig.read(SCRIPT) + " ");
        rig.expect(1, "2");
    }
}

#[test]
fn a_restart_gets_past_an_error_that_the_state_is_to_blame_for() {
    let mut rig =
        failing("let n = 0; fn update(dt) { this.n += 1; if this.n == 3 { fail(); } print(this.n); }");
    assert_eq!(rig.run(5), "1, 2");
    rig.game.restart_scene();
    rig.expect(2, "1, 2");
    rig.expect_no_problems();
}

#[test]
fn runaway_recursion_is_an_error_that_a_file_change_fixes() {
    let mut rig =
        Rig::script("fn down(n) { if n == 0 { 0 } else { down(n + 1) } } fn update(dt) { print(down(3)); }");
    rig.run(1);
    rig.expect_pause("calls nest more than");
    rig.edit(SCRIPT, "n + 1", "n - 1");
    rig.expect(1, "0");
}

#[test]
fn two_seconds_of_work_are_not_an_endless_loop() {
    let script = "fn ready() { for row in 0..20 { print(row); } }";
    // The sleep is the level generator's work, which so takes as long on any machine.
    let work = |_: &str| std::thread::sleep(Duration::from_millis(100));
    let game = LiveGame::new(Arc::new(files(&[(SCRIPT, script)])), Launch::default(), work);
    assert_eq!(game.problems(), []);
}

#[test]
fn a_warning_about_a_body_outlasts_file_changes_until_one_fixes_it() {
    let mut rig = Rig::script(
        "fn ready() { this.add(\"CharacterMover\", #{ name: \"Ghost\" }); }
        fn update(dt) { this.Ghost.move_and_slide(); }",
    );
    rig.run(2);
    rig.expect_problem("passes through everything");
    rig.edit(SCENE, "\n", "\nz = 1\n");
    rig.expect_problem("passes through everything");
    rig.run(2);
    rig.expect_problem("passes through everything");
    rig.edit(SCRIPT, "fn update", "fn reloaded() { this.Ghost.add(\"CollisionShape\"); } fn update");
    rig.run(2);
    rig.expect_no_problems();
}

#[test]
fn a_save_of_one_of_many_scenes_is_checked_against_the_scripts_that_go_by_it() {
    let count = 120;
    let tables: String = (0..count).map(|n| format!("[Part{n}]\nscene = 'assets/part{n}.toml'\n")).collect();
    let files = files(&[(SCENE, tables.as_str())]);
    for n in 0..count {
        let next = (n + 1) % count;
        files.write(&format!("assets/part{n}.toml"), format!("script = 'scripts/part{n}.rhai'\n[Knob{n}]\n"));
        let script = format!("fn update(dt) {{ this.parent.Part{next}.Knob{next}.z = 1; }}");
        files.write(&format!("scripts/part{n}.rhai"), script);
    }
    let mut rig = Rig::start(files);
    rig.expect(1, "");
    assert!(rig.edit("assets/part119.toml", "Knob119", "Lever").is_empty());
    rig.expect_problem("scripts/part118.rhai");
    rig.edit("assets/part119.toml", "Lever", "Knob119");
    rig.expect_no_problems();
}

#[test]
fn a_restart_ends_a_pause_and_a_slow_motion() {
    let mut rig = Rig::script(
        "fn ready() { print(`${time.paused} ${time.scale}`); }
        fn update(dt) { print(\"update\"); time.paused = true; time.scale = 0.1; }",
    );
    rig.expect(3, "false 1.0, update");
    rig.game.restart_scene();
    rig.expect(3, "false 1.0, update");
}
