use crate::rig::{Rig, SCENE, SCRIPT};

const PATROL: &str = r#"fn ready() {
    let laps = 0;
    for name in ["a", "b", "c"] {
        await 1;
        print(`${name} out ${laps}`);
        await this.after(1, || 0);
        laps += 1;
        print(`${name} back`);
    }
}"#;

#[test]
fn a_waiting_function_goes_on_in_the_new_code_with_its_variables() {
    let mut rig = Rig::script(PATROL);
    rig.expect(150, "a out 0, a back");
    rig.edit(SCRIPT, "} out", "} away");
    rig.expect_no_problems();
    rig.edit(SCRIPT, "let laps = 0;", "await 5; let step = 10; let laps = 0;");
    rig.edit(SCRIPT, "laps += 1", "laps += step");
    rig.expect(29, "");
    rig.expect(1, "b away 1");
    rig.expect(180, "b back, c away 11, c back");
}

#[test]
fn an_edited_wait_counts_from_the_next_time() {
    let mut rig = Rig::script("fn ready() { beat(); } fn beat() { loop { await 1; print(time.tick); } }");
    rig.expect(30, "");
    rig.edit(SCRIPT, "await 1", "await 0.25");
    rig.expect(60, "60, 75, 90");
    rig.expect_no_problems();
}

#[test]
fn with_no_sure_match_it_finishes_on_its_old_code_and_says_so() {
    let mut rig = Rig::script(r#"fn ready() { go(); } fn go() { await 1; print("old"); }"#);
    rig.edit(SCRIPT, r#"await 1; print("old");"#, r#"await 2; print("a"); await 3; print("b");"#);
    rig.expect_problem("finishes on its old code");
    rig.expect(400, "old");
}

#[test]
fn a_variable_that_the_old_code_never_set_keeps_it_on_the_old_code() {
    let mut rig = Rig::script(r#"fn ready() { go(); } fn go() { await 1; print("old"); }"#);
    rig.edit(SCRIPT, r#"await 1; print("old");"#, "let start = time.tick; await 1; print(start);");
    rig.expect_problem("needs `start`");
    rig.expect(60, "old");
}

#[test]
fn closures_and_the_functions_that_wait_for_one_another_all_move() {
    let mut rig = Rig::script(
        r#"fn ready() { let n = 2; this.after(0, || print(`got ${await inner(n)}`)); }
        fn inner(n) { await || time.tick > 9; n * 3 }"#,
    );
    rig.expect(5, "");
    for (old, new) in [("got", "has"), ("n * 3", "n * 4"), ("> 9", "> 19")] {
        rig.edit(SCRIPT, old, new);
    }
    rig.expect(14, "");
    rig.expect(1, "has 8");
}

#[test]
fn a_rewind_to_before_an_edit_goes_on_in_the_new_code() {
    let mut rig = Rig::script(PATROL);
    rig.expect(200, "a out 0, a back, b out 1");
    rig.edit(SCRIPT, "} back", "} home");
    rig.play_from(100);
    rig.expect(140, "a home, b out 1, b home");
}

#[test]
fn an_error_after_an_await_pauses_and_the_fix_goes_on_from_that_await() {
    let mut rig = Rig::script("fn ready() { go(4); } fn go(n) { await 0.1; print(n / (n - 4)); }");
    rig.run(10);
    rig.expect_pause("zero");
    rig.edit(SCRIPT, "n - 4", "n - 2");
    rig.expect(1, "2");
    rig.expect_no_problems();
}

#[test]
fn it_waits_while_an_edit_has_removed_its_node() {
    let scene = "[Guard]\nscript = \"scripts/main.rhai\"\n";
    let mut rig = Rig::new(&[(SCENE, scene), (SCRIPT, PATROL)]);
    rig.expect(30, "");
    rig.save(SCENE, "[Other]\n");
    rig.expect(200, "");
    rig.save(SCENE, scene);
    rig.expect(30, "a out 0");
}

#[test]
fn a_watch_sees_what_a_reload_changes() {
    let mut rig =
        Rig::script(r#"export let hp = 3; fn ready() { this.watch("hp", |hp| print(`hp ${hp}`)); }"#);
    rig.expect(2, "hp 3");
    rig.edit(SCRIPT, "= 3", "= 4");
    rig.edit(SCRIPT, "`hp", "`now");
    rig.expect(2, "now 4");
}
