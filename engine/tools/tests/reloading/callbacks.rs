use crate::rig::{Rig, SCENE, SCRIPT};

#[test]
fn registered_callbacks_run_the_new_code_with_what_they_captured() {
    let mut rig = Rig::script(
        r#"let kept = ();
        fn ready() {
            let n = 5;
            this.every(1, || print(`timer ${n}`));
            this.every(1, "named");
            this.on("ping", |x| print(`signal ${x}`));
            this.kept = || print("field");
        }
        fn named() { print("function"); this.emit("ping", 1); let kept = this.kept; kept.call(); }"#,
    );
    rig.expect(60, "timer 5, function, signal 1, field");
    for round in ["a", "b"] {
        for word in ["`timer", "`signal", "\"function", "\"field"] {
            rig.edit(SCRIPT, word, &format!("{word}{round}"));
        }
    }
    rig.expect(60, "timerba 5, functionba, signalba 1, fieldba");
}

#[test]
fn a_closure_with_no_sure_match_keeps_its_code_and_says_so() {
    let mut rig = Rig::script(r#"fn start() { this.every(1, || print("old")); } fn ready() { start(); }"#);
    rig.edit(SCRIPT, r#"print("old"));"#, r#"print("a")); this.every(1, || print("b"));"#);
    rig.expect(60, "old");
    rig.expect_problem("keeps its old code");
}

#[test]
fn a_closure_that_would_need_another_variable_keeps_its_code() {
    let mut rig = Rig::script("fn ready() { let a = 1; let b = 2; this.every(1, || print(a)); }");
    rig.edit(SCRIPT, "print(a)", "print(b)");
    rig.expect(60, "1");
    rig.expect_problem("keeps its old code");
}

#[test]
fn closures_follow_a_file_that_was_deleted_and_has_returned() {
    let ticker = r#"fn ready() { this.every(1, || print("old")); }"#;
    let mut rig = Rig::new(&[
        (
            SCRIPT,
            r#"let file = "scripts/a"; fn ready() { this.add("Node", #{ script: this.file + ".rhai" }); }"#,
        ),
        ("scripts/a.rhai", ticker),
    ]);
    rig.remove("scripts/a.rhai");
    rig.expect(60, "old");
    rig.save("scripts/a.rhai", ticker.replace("old", "new"));
    rig.expect(60, "new");
}

const COUNTER: &str = r#"let count = 0;
    fn ready() {
        this.after(1, || { this.count += 1; print(this.count); });
        scene.Clock.on("ping", || { this.count += 10; print(this.count); });
    }"#;

fn counter_beside_a_clock() -> Rig {
    Rig::new(&[
        (SCENE, "[Clock]\nscript = \"scripts/clock.rhai\"\n[Counter]\nscript = \"scripts/main.rhai\"\n"),
        ("scripts/clock.rhai", r#"fn ready() { this.every(1.5, || this.emit("ping")); }"#),
        ("scripts/other.rhai", r#"fn ready() { print("other"); }"#),
        (SCRIPT, COUNTER),
    ])
}

#[test]
fn callbacks_wait_while_their_script_or_node_is_away() {
    for gone in ["script = \"scripts/main.rhai\"\n", "[Counter]\nscript = \"scripts/main.rhai\"\n"] {
        let mut rig = counter_beside_a_clock();
        let scene = rig.read(SCENE);
        rig.edit(SCENE, gone, "");
        rig.expect(100, "");
        rig.save(SCENE, scene);
        rig.expect(80, "1, 11");
    }
}

#[test]
fn callbacks_end_when_another_script_takes_the_node() {
    let mut rig = counter_beside_a_clock();
    rig.edit(SCENE, "main.rhai", "other.rhai");
    rig.expect(200, "other");
}

#[test]
fn callbacks_follow_a_function_that_is_renamed() {
    let script = r#"fn ready() { start(); }
        fn start() { this.every(1, blink); later(); }
        fn later() { this.every(1, || print("closure 1")); }
        fn blink() { print("function 1"); }"#;
    let mut rig = Rig::script(script);
    let script = script.replace("blink", "flash").replace("later", "soon");
    rig.save(SCRIPT, &script);
    rig.save(SCRIPT, script.replace(" 1\"", " 2\""));
    rig.expect(60, "function 2, closure 2");
    rig.expect_no_problems();
}

#[test]
fn a_callback_whose_function_has_gone_keeps_its_last_code_and_says_so() {
    let mut rig = Rig::script(
        r#"fn ready() { start(); } fn start() { this.every(1, "blink"); } fn blink() { print(1); } fn unused() {}"#,
    );
    rig.edit(SCRIPT, "print(1)", "print(2)");
    rig.save(SCRIPT, "fn ready() { start(); } fn start() {}");
    rig.expect(60, "2");
    rig.expect_problem("the callback `blink` is still in use, and keeps its old code");
    assert_eq!(rig.game.problems().len(), 1, "{}", rig.problems());
}
