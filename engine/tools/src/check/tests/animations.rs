//! Animations, in a file and in a scene.

use std::sync::Arc;

use super::{HERO, HERO_SCENE, Texts, project};
use crate::check_project;
use crate::export::plan_export;

const MOTION: &str = "assets/motion.toml";

fn hero_with(rest: &str) -> String {
    format!("{HERO_SCENE}[Motion]\ntype = 'AnimationPlayer'\n{rest}")
}

/// Each problem as the text at its place, and its message.
fn found(texts: Texts) -> Vec<(String, String)> {
    let problems = check_project(Arc::new(project(texts))).into_iter();
    problems.map(|it| (it.place.source().text()[it.place.span()].to_owned(), it.to_string())).collect()
}

#[test]
fn a_mistake_is_found_at_its_place_in_a_file_or_a_scene() {
    for (line, place, message) in [
        ("'Sprit.z' = [[0, 1]]", "'Sprit.z'", "did you mean `Sprite`"),
        ("'Sprite.position.z' = [[0, 1]]", "'Sprite.position.z'", "has no `z`"),
        ("Sprite = [[0, 1]]", "Sprite", "is a node"),
        ("on_floor = [[0, true]]", "on_floor", "cannot be animated"),
        ("'Sprite/Arm.z' = [[0, 1]]", "'Sprite/Arm.z'", "with dots"),
        ("Sprite.scale = [[0, [1, 1]], [1, 22]]", "22", "expected a vector"),
        ("Feet.radius = [[0, -3]]", "-3", "above 0"),
        ("speed = [[0, 'fast']]", "'fast'", "expected a number"),
        ("Sprite.texture = [[0, 'assets/no.png']]", "'assets/no.png'", "no file"),
        ("z = [[0, 0], [1, 1, 'bak_out']]", "'bak_out'", "did you mean `back_out`"),
        ("z = [[1, 0], [0.5, 1]]", "0.5", "in order of time"),
        ("z = [0, 1]", "z", "a list of lists"),
        ("z = []", "z", "needs a key"),
        ("loop = true", "loop", "did you mean `looping`"),
        ("signals = [[0, 5]]", "5", "expected a name"),
    ] {
        let (in_file, in_scene) = (
            hero_with(&format!("animations = '{MOTION}'")),
            hero_with(&format!("[Motion.animations.a]\n{line}")),
        );
        for (scene, file) in [(in_file, format!("[a]\n{line}")), (in_scene, String::new())] {
            let all =
                found(&[("assets/hero.toml", &scene), (MOTION, &file), (HERO, "export let speed = 1.0;")]);
            assert!(
                matches!(&all[..], [(at, text)] if at == place && text.contains(message)),
                "{line}: {all:#?}"
            );
        }
    }
}

#[test]
fn scripts_are_checked_against_the_names_of_animations_and_their_signals() {
    let scene = hero_with(&format!("animations = '{MOTION}'"));
    let script = r#"fn ready() {
        this.Motion.play("open"); this.Motion.on("clank", || 1); this.Motion.on("finished", || 1);
        this.Motion.play("opne", 1); this.Motion.on("clonk", || 1);
    }"#;
    let all = found(&[
        ("assets/hero.toml", &scene),
        (MOTION, "[open]\nsignals = [\n[0, 'clank']]"),
        (HERO, script),
    ]);
    assert!(
        matches!(&all[..], [(_, a), (_, b)] if a.contains("mean `open`") && b.contains("mean `clank`")),
        "{all:#?}"
    );
}

#[test]
fn a_file_of_keyframes_is_no_scene_whoever_names_it() {
    let keys = "[a]\n'Sprite.z' = [\n  [0, 1],\n]";
    assert_eq!(found(&[(MOTION, keys)]), []);
    let script = format!("fn ready() {{ this.add(`AnimationPlayer`, #{{ animations: \"{MOTION}\" }}); }}");
    assert_eq!(found(&[(MOTION, "[a]\nlength = 1"), (HERO, &script)]), []);
}

#[test]
fn an_export_follows_the_file_and_what_its_keys_name() {
    let scene = hero_with("animations = 'motion/walk.toml'");
    let keys = "[a]\nnext = [[0, 'rooms/cave.toml']]";
    let files = [
        ("assets/hero.toml", &*scene),
        ("motion/walk.toml", keys),
        ("rooms/cave.toml", ""),
        (HERO, "let next = ``;"),
    ];
    let plan = plan_export(Arc::new(project(&files)), None);
    assert_eq!(plan.problems, []);
    assert!(files.iter().all(|(path, _)| plan.paths.iter().any(|it| it == path)), "{:?}", plan.paths);
}
