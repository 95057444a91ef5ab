use hotfoot_assets::Image;

use crate::rig::{Rig, SCENE, SCRIPT, SETTINGS, files};

const COUNTER: &str = r#"let n = 0;
    fn ready() { this.every(1.0 / 60.0, || print("old")); }
    fn update(dt) { this.n += 1; print(this.n); }"#;

fn png(width: u32, height: u32) -> Vec<u8> {
    Image::from_fn(width, height, |_, _| [255; 4]).encode_png()
}

#[test]
fn the_halves_of_an_edit_may_be_saved_in_either_order() {
    let before = [
        (SCRIPT, r#"import "scripts/a" as a; export let hp = 1; fn update(dt) { print(a::f() + this.hp); }"#),
        ("scripts/a.rhai", "fn f() { 10 }"),
        (SCENE, "script = \"scripts/main.rhai\"\nhp = 2"),
        (SETTINGS, "[game]\nmain_scene = \"assets/main.toml\"\n"),
    ];
    let edits = [
        [(SCRIPT, "a::f()", "a::g(20)"), ("scripts/a.rhai", "f() { 10 }", "g(n) { n }")],
        [(SCRIPT, "hp", "life"), (SCENE, "hp = 2", "life = 12")],
        [
            (SCRIPT, "a::f()", "ACTION_JUMP.len() * 5"),
            (SETTINGS, "[game]", "[input]\njump = [\"j\"]\n[game]"),
        ],
    ];
    for halves in edits {
        for order in [[0, 1], [1, 0]] {
            let mut rig = Rig::new(&before);
            for (path, old, new) in order.map(|half| halves[half]) {
                rig.expect(1, "12");
                rig.save(path, rig.read(path).replace(old, new));
            }
            rig.expect(1, "22");
            rig.expect_no_problems();
        }
    }
}

#[test]
fn a_broken_file_does_not_hold_back_another() {
    let mut rig = Rig::new(&[
        (SCENE, "script = \"scripts/main.rhai\"\n[A]\nscript = \"scripts/a.rhai\""),
        (SCRIPT, "fn update(dt) { print(1); }"),
        ("scripts/a.rhai", "fn update(dt) { print(2); }"),
    ]);
    rig.files.write(SCRIPT, "fn update(");
    rig.files.write("scripts/a.rhai", "fn update(dt) { print(3); }");
    assert_eq!(rig.notice(&[SCRIPT, "scripts/a.rhai"]), ["scripts/a.rhai"]);
    rig.expect(1, "1, 3");
    assert_eq!(rig.game.take_new_problems().len(), 1);
    rig.edit("scripts/a.rhai", "3", "4");
    assert_eq!(rig.game.take_new_problems(), [], "it has been shown");
    rig.expect_problem("scripts/main.rhai:1:");
}

#[test]
fn a_file_that_is_still_broken_is_not_called_reloaded() {
    let mut rig = Rig::script("fn update(");
    assert!(rig.save(SCRIPT, "\nfn update((").is_empty());
    rig.expect_pause("scripts/main.rhai:2:");
    assert_eq!(rig.game.problems().len(), 1);
}

#[test]
fn a_deletion_can_be_undone() {
    for path in [SCRIPT, SCENE, SETTINGS] {
        let mut rig = Rig::script(COUNTER);
        let text = rig.read(path);
        rig.remove(path);
        rig.expect_problem(path);
        rig.expect(1, "old, 1");
        rig.save(path, text);
        rig.expect_no_problems();
        rig.expect(1, "old, 2");
    }
}

#[test]
fn a_renamed_script_keeps_its_state_and_follows_its_new_file() {
    const NEW: &str = "scripts/new name é.rhai";
    for file_first in [true, false] {
        let mut rig = Rig::script(COUNTER);
        for is_file in [file_first, !file_first] {
            if is_file {
                rig.rename(SCRIPT, NEW)
            } else {
                drop(rig.edit(SCENE, SCRIPT, NEW))
            }
            rig.run(1);
        }
        rig.expect_no_problems();
        rig.expect(1, "old, 3");
        rig.edit(NEW, "old", "new");
        rig.expect(1, "new, 4");
    }
}

#[test]
fn a_renamed_module_or_inner_scene_loses_nothing() {
    let mut rig = Rig::new(&[
        (SCENE, "[A]\nscene = \"assets/a.toml\""),
        ("assets/a.toml", "script = \"scripts/main.rhai\""),
        (
            SCRIPT,
            r#"import "scripts/a" as a; let n = 0; fn update(dt) { this.n += a::STEP; print(this.n); }"#,
        ),
        ("scripts/a.rhai", "const STEP = 1;"),
    ]);
    rig.rename("assets/a.toml", "assets/b.toml");
    rig.rename("scripts/a.rhai", "scripts/b.rhai");
    rig.expect(1, "1");
    rig.edit(SCENE, "a.toml", "b.toml");
    rig.edit(SCRIPT, "scripts/a", "scripts/b");
    rig.expect_no_problems();
    rig.edit("scripts/b.rhai", "1", "10");
    rig.expect(1, "11");
}

#[test]
fn an_image_is_replaced_at_any_size_and_a_broken_one_is_not() {
    let scene = "type = \"Sprite\"\ntexture = \"assets/a.png\"\nscript = \"scripts/main.rhai\"";
    let mut rig =
        Rig::new(&[(SCENE, scene), (SCRIPT, "fn update(dt) { print(this.size.x * this.size.y); }")]);
    rig.expect_pause("assets/a.png");
    rig.save("assets/a.png", png(2, 3));
    rig.expect(1, "6.0");
    rig.save("assets/a.png", png(40, 1));
    rig.expect(1, "40.0");
    assert_eq!(rig.game.images().size_of("assets/a.png"), Some([40, 1]));
    rig.save("assets/a.png", &png(5, 5)[..30]);
    rig.expect(1, "40.0");
    rig.expect_problem("assets/a.png");
    rig.save("assets/a.png", png(5, 5));
    rig.expect(1, "25.0");
    rig.expect_no_problems();
}

#[test]
fn a_node_that_a_script_added_follows_its_renamed_image() {
    let script = r#"fn ready() { start(); }
        fn start() { this.add("Sprite", #{ texture: "assets/a.png" }); }
        fn update(dt) { print(`${this.Sprite.texture} ${this.Sprite.size.x}`); }"#;
    for file_first in [true, false] {
        let files = files(&[(SCRIPT, script)]);
        files.write("assets/a.png", png(2, 2));
        let mut rig = Rig::start(files);
        for is_file in [file_first, !file_first] {
            rig.expect(1, "assets/a.png 2.0");
            if is_file {
                rig.rename("assets/a.png", "assets/b.png")
            } else {
                drop(rig.edit(SCRIPT, "a.png", "b.png"))
            }
        }
        rig.expect_no_problems();
        rig.save("assets/b.png", png(5, 5));
        rig.expect(1, "assets/b.png 5.0");
        rig.play_from(1);
        rig.expect(1, "assets/b.png 5.0");
        rig.expect_no_problems();
    }
}

#[test]
fn a_game_that_waits_for_a_file_goes_on_when_it_comes() {
    for is_named in [true, false] {
        let mut rig = Rig::script(
            r#"fn update(dt) { print(this.add("Sprite", #{ texture: `assets/${time.tick}.png` }).size.x); }"#,
        );
        rig.run(1);
        rig.expect_pause("assets/1.png");
        rig.files.write("assets/1.png", png(7, 1));
        rig.game.reload(is_named.then(|| ["assets/1.png".to_owned()].into()));
        rig.expect(1, "7.0");
    }
}

#[test]
fn a_change_of_line_endings_or_mark_changes_nothing() {
    let mut rig = Rig::script(&format!("let text = `a\nb`;\n{COUNTER}"));
    rig.expect(1, "old, 1");
    for path in [SCRIPT, SCENE, SETTINGS] {
        rig.save(path, format!("\u{feff}{}", rig.read(path).replace('\n', "\r\n")));
    }
    rig.expect(1, "old, 2");
    rig.expect_no_problems();
}
