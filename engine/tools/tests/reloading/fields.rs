use crate::rig::{Rig, SCENE, SCRIPT};

#[test]
fn reloaded_runs_and_ready_does_not() {
    let mut rig = Rig::script(r#"fn ready() { print("ready"); } fn reloaded() { print("again"); }"#);
    rig.expect(1, "ready");
    rig.edit(SCRIPT, "fn ready() {", "fn ready() { // A comment.\n");
    rig.expect(1, "again");
    rig.expect_no_problems();

    rig.edit(SCRIPT, "\"ready\"", "\"set\"");
    rig.expect(1, "again");
    rig.expect_problem("F5 restarts the scene");
    rig.game.restart_scene();
    rig.expect(1, "set");
    rig.expect_no_problems();
}

#[test]
fn a_save_that_changes_nothing_does_nothing() {
    let mut rig = Rig::script("fn reloaded() { print(1); }");
    assert!(rig.save(SCRIPT, rig.read(SCRIPT)).is_empty());
    assert!(rig.game.reload(None).is_empty());
    rig.expect(1, "");
}

#[test]
fn only_a_field_whose_initializer_is_edited_starts_again() {
    let mut rig = Rig::script(
        "let a = 0; let b = [0]; let start = time.tick;
         fn update(dt) { this.a += 1; this.b[0] += 1; print(`${this.a} ${this.b} ${this.start}`); }",
    );
    rig.expect(2, "1 [1] 0, 2 [2] 0");
    rig.edit(SCRIPT, "let a = 0; let b = [0];", "let b = [ 0 ];\nlet a = 10;");
    rig.expect(1, "11 [3] 0");
    rig.edit(SCRIPT, "= time.tick", "= time.tick + 100");
    rig.expect(1, "12 [4] 103");
}

#[test]
fn a_computed_field_follows_its_inputs_while_it_holds_its_first_value() {
    let mut rig = Rig::script(
        "const K = 2; export let hp = 10;
         let full = hp * 2; let fuller = full + 1; let left = hp; let scaled = K * 3;
         let helped = area(); let asked = this.area();
         fn area() { this.hp * K }
         fn ready() { this.left -= 1; }
         fn update(dt) { print([this.full, this.fuller, this.left, this.scaled, this.helped, this.asked]); }",
    );
    rig.expect(1, "[20, 21, 9, 6, 20, 20]");
    rig.edit(SCRIPT, "hp = 10", "hp = 50");
    rig.expect(1, "[100, 101, 9, 6, 100, 100]");
    rig.edit(SCRIPT, "K = 2", "K = 3");
    rig.expect(1, "[100, 101, 9, 9, 150, 150]");
    rig.save(SCENE, rig.read(SCENE) + "hp = 1");
    rig.expect(1, "[2, 3, 9, 9, 3, 3]");
}

#[test]
fn a_modules_constant_reaches_the_fields_of_its_importers() {
    let script = r#"import "scripts/a" as a; let n = a::N + 1; fn update(dt) { print(this.n); }"#;
    let mut rig = Rig::new(&[
        (SCRIPT, script),
        ("scripts/a.rhai", r#"import "scripts/b" as b; const N = b::M * 2;"#),
        ("scripts/b.rhai", "const M = 1;"),
    ]);
    rig.expect(1, "3");
    rig.edit("scripts/b.rhai", "1", "5");
    rig.expect(1, "11");
}

#[test]
fn a_tunable_may_change_its_type() {
    let mut rig = Rig::script("export let n = 1; fn update(dt) { this.n += 1; print(this.n); }");
    rig.expect(200, &(2..202).map(|n| n.to_string()).collect::<Vec<_>>().join(", "));
    rig.edit(SCRIPT, "n = 1", "n = 1.0");
    rig.expect(1, "2.0");
}

#[test]
fn what_was_given_when_a_node_was_added_stays() {
    let mut rig = Rig::new(&[
        (SCRIPT, r#"fn ready() { this.add("Node", #{ script: "scripts/a.rhai", hp: 5, speed: 2 }); }"#),
        (
            "scripts/a.rhai",
            "export let speed = 1.0; let hp = 1; fn update(dt) { this.hp -= 1; print([this.hp, this.speed]); }",
        ),
    ]);
    rig.expect(1, "[4, 2.0]");
    rig.edit("scripts/a.rhai", "1.0; let hp = 1", "9.0; let hp = 9");
    rig.expect(1, "[3, 2.0]");
}

#[test]
fn a_half_written_file_loses_no_state() {
    let script = "export let speed = 1.5;\nlet count = 0;\nlet log = [];\n\
        fn ready() { this.speed = 9; this.count = 7; this.log.push(1); this.every(1, || this.show()); }\n\
        fn show() { print([this.speed, this.count, this.log]); }\n";
    let mut rig = Rig::script(script);
    for end in [0].into_iter().chain(script.match_indices('\n').map(|(at, _)| at)).chain([10, 90]) {
        rig.save(SCRIPT, &script[..end]);
        rig.expect(30, "");
        rig.save(SCRIPT, script);
        rig.expect(30, "[9.0, 7, [1]]");
    }
}
