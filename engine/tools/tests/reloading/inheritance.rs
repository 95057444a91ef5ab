use crate::rig::{Rig, SCENE, SCRIPT};

const BASE: &str = "scripts/enemy.rhai";
const MIDDLE: &str = "scripts/flier.rhai";

fn family() -> Rig {
    Rig::new(&[
        (SCENE, "[Rat]\nscript = \"scripts/enemy.rhai\"\n[Queen]\nscript = \"scripts/main.rhai\"\n"),
        (
            BASE,
            r#"export let speed = 1; let age = 0;
            fn update(dt) { this.age += this.speed; print(`${kind()} ${this.age}`); }
            fn kind() { "enemy" }"#,
        ),
        (MIDDLE, "extends \"scripts/enemy\";\n"),
        (SCRIPT, "extends \"scripts/flier\";\nfn kind() { `queen ${base::kind()}` }"),
    ])
}

#[test]
fn a_save_of_the_base_reaches_all_heirs_and_keeps_their_fields() {
    let mut rig = family();
    rig.expect(1, "enemy 1, queen enemy 1");
    rig.edit(BASE, "speed = 1;", "first = 0; export let speed = 10;");
    rig.edit(BASE, "\"enemy\"", "\"foe\"");
    rig.expect(1, "foe 11, queen foe 11");
    rig.expect_no_problems();
}

#[test]
fn a_replacement_can_come_and_go() {
    let mut rig = family();
    rig.edit(MIDDLE, ";\n", ";\nexport let speed = 5; fn kind() { \"flier\" }");
    rig.expect(1, "enemy 1, queen flier 5");
    rig.save(MIDDLE, "extends \"scripts/enemy\";\n");
    rig.expect(1, "enemy 2, queen enemy 6");
}

#[test]
fn a_field_keeps_its_value_when_it_moves_into_a_base() {
    let mut rig = Rig::script("let age = 0; fn update(dt) { this.age += 1; print(this.age); }");
    rig.expect(2, "1, 2");
    rig.save(BASE, rig.read(SCRIPT));
    rig.save(SCRIPT, "extends \"scripts/enemy\";");
    rig.expect(1, "3");
}

#[test]
fn an_edit_of_the_base_that_breaks_an_heir_is_refused() {
    let mut rig = family();
    rig.save(BASE, "let age = 0; fn update(dt) { print(\"bare\"); }");
    rig.expect_problem("kind");
    rig.expect(1, "enemy 1, queen enemy 1");
    rig.save(SCRIPT, "extends \"scripts/flier\";");
    rig.expect(1, "bare, bare");
    rig.expect_no_problems();
}

#[test]
fn a_function_of_the_base_waits_on_through_an_edit() {
    let mut rig = Rig::new(&[
        (
            BASE,
            "fn ready() { go(); } fn go() { let n = 1; await 1; print(`${kind()} ${n}`); } fn kind() { 0 }",
        ),
        (SCRIPT, "extends \"scripts/enemy\"; fn kind() { \"bat\" }"),
    ]);
    rig.edit(BASE, "} ${n}", "} is ${n}");
    rig.edit(SCRIPT, "bat", "owl");
    rig.expect(60, "owl is 1");
    rig.expect_no_problems();
}

#[test]
fn a_node_path_follows_edits_of_the_scene() {
    let mut rig = Rig::new(&[
        (SCENE, "[A]\n[B]\n[Lever]\nscript = \"scripts/main.rhai\"\n"),
        (SCRIPT, "export let door = node_path(\"../A\"); fn update(dt) { print(this.door?.name); }"),
    ]);
    rig.expect(1, "A");
    rig.edit(SCENE, "main.rhai\"", "main.rhai\"\ndoor = \"../B\"");
    rig.expect(1, "B");
    rig.edit(SCENE, "[B]\n", "");
    rig.expect(1, "");
}
