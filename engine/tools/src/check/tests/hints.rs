//! The help that comes with a problem.

use super::{HERO, MAIN, MAIN_SCENE, assert_clean, check, hero, launch, project, shown};

#[test]
fn a_range_of_floats_is_an_error_that_names_to_int() {
    for body in
        ["for y in 0..2.0 {}", "let r = vec2(2, 2); for y in -r.y..=r.y {}", "print(1 in 0..this.speed);"]
    {
        let problems = check(&project(&[(HERO, &hero(body))]));
        assert!(matches!(&problems[..], [only] if only.is_error()), "{body}\n{}", shown(&problems));
        let game = launch(&project(&[(HERO, &hero(&format!("try {{ {body} }} catch {{ throw; }}")))]));
        for report in [shown(&problems), shown(game.problems())] {
            assert!(report.contains("`to_int(x)`"), "{body}\n{report}");
        }
    }
    let valid = "let n = 2.5; n = to_int(n); for y in 0..n {} for y in 0..=to_int(this.speed) {} for y in 0..this.lives {}";
    assert_clean(&[(HERO, &hero(valid))]);
}

#[test]
fn a_function_of_the_script_is_suggested_before_a_hook() {
    let script = "fn freed() {} fn freeze(seconds) {} fn ready() { this.freez(1); }";
    assert!(shown(&check(&project(&[(HERO, script)]))).contains("did you mean `freeze`?"));
}

#[test]
fn godots_names_for_controls_and_particles_get_hints() {
    for (node_type, theirs, ours) in [
        ("Panel", "mouse_filter", "blocks_pointer"),
        ("Panel", "custom_minimum_size", "size"),
        ("Button", "tooltip_text", "tooltip"),
        ("Label", "horizontal_alignment", "align"),
        ("Particles", "local_coords", "local_space"),
        ("Particles", "amount", "rate"),
    ] {
        let scene = format!("{MAIN_SCENE}[Probe]\ntype = \"{node_type}\"\n{theirs} = 1");
        let script = hero(&format!("let it = this.add(\"{node_type}\"); it.{theirs} = 1;"));
        for file in [(MAIN, &*scene), (HERO, &*script)] {
            let report = shown(&check(&project(&[file])));
            assert!(report.contains(&format!("`{ours}`")), "{report}");
        }
    }
}
