use hotfoot_tools::inspect::MemberLimits;

use crate::rig::{Rig, SCENE, SCRIPT};

const MOTION: &str = "assets/motion.toml";
const SLIDE: &str = "slide = { 'Box.position.x' = [[0, 0], [1, 60]] }";

fn rig(animations: &str) -> Rig {
    let scene = format!(
        "script = '{SCRIPT}'\n[Box]\n[Motion]\ntype = 'AnimationPlayer'\nanimation = 'slide'\nanimations = {animations}"
    );
    let script = "fn update(dt) { print(to_int(round(this.Box.position.x))); }";
    Rig::new(&[(SCENE, &scene), (MOTION, SLIDE), (SCRIPT, script)])
}

/// A player with a file and one with a table, each with the file to edit.
fn both_ways() -> [(Rig, &'static str); 2] {
    [(rig(&format!("'{MOTION}'")), MOTION), (rig(&format!("{{ {SLIDE} }}")), SCENE)]
}

fn box_x(rig: &Rig) -> f64 {
    let tree = rig.game.inspect().tree();
    tree.position(tree.find(tree.top(), "Main/Box").unwrap()).x.round()
}

#[test]
fn an_edit_reaches_an_animation_in_mid_play_and_in_the_past() {
    for (mut rig, file) in both_ways() {
        rig.expect(3, "1, 2, 3");
        rig.edit(file, "60", "600");
        assert_eq!(box_x(&rig), 30.0);
        rig.expect(2, "40, 50");
        rig.play_from(1);
        rig.expect(2, "20, 30");
        rig.expect_no_problems();
    }
}

#[test]
fn a_finished_animation_takes_its_new_end() {
    for (mut rig, file) in both_ways() {
        rig.run(70);
        rig.edit(file, "[1, 60]", "[2, 80]");
        rig.expect(2, "80, 80");
    }
}

#[test]
fn a_broken_edit_leaves_the_last_good_animation_playing() {
    for (mut rig, file) in both_ways() {
        rig.edit(file, "60]", "600, 'cubik']");
        rig.expect_problem("no easing `cubik`");
        rig.expect(2, "1, 2");
        rig.edit(file, "600, 'cubik']", "'far']");
        rig.expect_problem("expected a number, found a string");
        rig.expect(1, "3");
        rig.edit(file, "'far'", "120");
        rig.expect(1, "8");
        rig.expect_no_problems();
    }
}

#[test]
fn an_animation_that_has_gone_waits_with_a_warning() {
    let mut rig = rig(&format!("'{MOTION}'"));
    rig.expect(2, "1, 2");
    rig.edit(MOTION, "slide", "glide");
    rig.expect(2, "2, 2");
    rig.expect_problem("no animation `slide`");
    rig.edit(MOTION, "glide", "slide");
    rig.expect(1, "3");
    rig.expect_no_problems();
}

#[test]
fn a_file_that_began_empty_and_was_named_last_is_no_scene() {
    let mut rig = rig("{ slide = {} }");
    rig.save("assets/new.toml", "");
    rig.save("assets/new.toml", SLIDE);
    rig.edit(SCENE, "{ slide = {} }", "'assets/new.toml'");
    rig.expect(2, "1, 2");
    rig.expect_no_problems();
}

#[test]
fn a_track_that_loses_its_node_is_skipped_with_a_warning() {
    let mut rig = rig(&format!("'{MOTION}'"));
    rig.save(SCRIPT, "fn update(dt) { this.find(`Box`)?.free(); }");
    rig.expect(3, "");
    rig.expect_problem("`slide` skips its track `Box.position.x`");
}

#[test]
fn the_inspector_scrubs_a_paused_game() {
    let mut rig = rig(&format!("'{MOTION}'"));
    rig.run(3);
    rig.game.pause();
    let motion = {
        let tree = rig.game.inspect().tree();
        tree.find(tree.top(), "Main/Motion").unwrap()
    };
    let members = rig.game.inspect().members(motion);
    let limits = |name: &str| members.iter().find(|member| *member.name == *name).unwrap().limits.clone();
    assert_eq!(limits("seconds"), MemberLimits::Range(0.0, 1.0));
    assert_eq!(limits("animation"), MemberLimits::Choices(vec!["slide".into()]));
    for (seconds, x) in [(0.75, 45.0), (0.5, 30.0)] {
        rig.game.edit(motion, "seconds", seconds.into()).unwrap();
        assert_eq!(box_x(&rig), x);
    }
    rig.game.play();
    rig.expect(1, "31");
}
