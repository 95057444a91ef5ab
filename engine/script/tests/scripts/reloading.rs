//! What was edited takes its new value, and everything else keeps its live one.

use std::rc::Rc;

use hotfoot_script::{Hook, Value};

use crate::rig::{BACK_ENDS, Rig};
use crate::world::{FOE, HERO};

/// Runs `play` of the first version, saves the others in turn, and gives these fields.
#[track_caller]
fn fields_after(versions: &[&str], fields: &[&str]) -> String {
    let [interpreted, compiled, precompiled] = BACK_ENDS.map(|execution| {
        let mut rig = Rig::playing(execution, versions[0]);
        rig.call("play");
        for version in &versions[1..] {
            assert_eq!(rig.reload("hero", version).unwrap(), []);
        }
        fields.iter().map(|field| rig.member(field)).collect::<Vec<_>>().join(" ")
    });
    assert_eq!([&interpreted; 2], [&compiled, &precompiled]);
    compiled
}

#[test]
fn only_new_and_edited_fields_are_initialized() {
    let before =
        "let a = 1; let b = 2; let c = [this.name]; fn play() { this.a = 10; this.b = 20; this.c += 1; }";
    let after = "let d = 4;\n// Moved.\nlet c = [ this.name ]; let b = 3; let a = 1;";
    assert_eq!(fields_after(&[before, after], &["a", "b", "c", "d"]), "10 3 [\"Hero\", 1] 4");
}

#[test]
fn every_kind_of_edit_to_an_initializer_counts() {
    let edits = [
        ("#{a: 1}", "#{a: 2}"),
        ("#{a: 1, b: this.name}", "#{a: 2, b: this.name}"),
        ("0.0", "0"),
        ("1 + 2", "1 - 2"),
        ("{ let i = 0; do { i += 1; } while i > 2; i }", "{ let i = 0; do { i += 1; } until i > 2; i }"),
        ("switch 1 { 1 => 5, _ => 6 }", "switch 1 { 2 => 5, _ => 6 }"),
    ];
    for (old, new) in edits {
        let before = format!("let a = {old}; fn play() {{ this.a = \"live\"; }}");
        let after = format!("let a = {new}; let fresh = {new};");
        assert_eq!(fields_after(&[&before, &after], &["a"]), fields_after(&[&before, &after], &["fresh"]));
    }
}

#[test]
fn a_computed_field_follows_its_source_while_it_holds_its_first_value() {
    let version = |number: i64| {
        format!(
            "const K = {number}; export let most = {number};
             let a = most * 2; let b = a + 1; let c = most; let d = K; let e = K; let f = helper();
             fn helper() {{ K }}
             fn play() {{ this.c = -1; this.e = -1; }}"
        )
    };
    let fields = ["most", "a", "b", "c", "d", "e", "f"];
    assert_eq!(fields_after(&[&version(1), &version(2), &version(5)], &fields), "5 10 11 -1 5 -1 5");
}

#[test]
fn a_tunable_keeps_its_live_value_until_its_default_is_edited() {
    let before = "export let a = 1.0; export let b = 1; fn play() { this.a = 7; this.b = 7; }";
    let after = "export let a = tunable(1.0, 0, 9); export let b = 1.0;";
    assert_eq!(fields_after(&[before, after], &["a", "b"]), "7.0 1.0");
}

#[test]
fn an_edited_default_does_not_reach_a_node_that_overrides_it() {
    let mut rig = Rig::new(BACK_ENDS[1]);
    let unit = rig.load("hero", "export let speed = 1;").unwrap();
    rig.vm.attach(HERO, 0, &unit, vec![("speed".into(), Value::Int(5))]);
    let unit =
        rig.reload("hero", "export let speed = 2;").map(|_| rig.vm.instance(HERO).unwrap().unit().clone());
    assert_eq!(rig.member("speed"), "5");
    rig.vm.refresh(HERO, 0, &unit.unwrap(), Vec::new());
    assert_eq!(rig.member("speed"), "2");
}

#[test]
fn a_removed_field_gets_its_value_back() {
    let whole = "let a = 1; let b = [this.name]; fn play() { this.a = 9; this.b = 8; }";
    assert_eq!(fields_after(&[whole, "", "let c = 1;", whole], &["a", "b"]), "9 8");
}

/// Keeps what `play` of `before` gives, saves `after`, and calls it. Gives the result and the count of notices.
#[track_caller]
fn closure_after(before: &str, after: &str) -> (String, usize) {
    let version =
        |text| format!("let kept; fn keep() {{ this.kept = play(); }} fn f() {{ this.kept.call() }} {text}");
    let [interpreted, compiled, precompiled] = BACK_ENDS.map(|execution| {
        let mut rig = Rig::playing(execution, &version(before));
        rig.call("keep");
        rig.call("f");
        let notices = rig.reload("hero", &version(after)).unwrap().len();
        assert_eq!(rig.reload("hero", &version(after)).unwrap(), []);
        (rig.call("f"), notices)
    });
    assert_eq!([&interpreted; 2], [&compiled, &precompiled]);
    compiled
}

#[test]
fn a_stored_closure_runs_the_new_code_with_what_it_captured() {
    let before = "fn play() { let a = 1; let b = 10; || { a += 1; a + b } }";
    assert_eq!(
        closure_after(before, "fn play() { let a = 0; let b = 0; || { b += 5; b * a } }"),
        ("30".into(), 0)
    );
    let named = |number| format!("fn play() {{ other }} fn other() {{ {number} }}");
    assert_eq!(closure_after(&named(1), &named(2)), ("2".into(), 0));
}

#[test]
fn a_closure_without_a_sure_match_keeps_its_code_with_a_notice() {
    let before = "fn play() { let a = 1; || a + other() } fn other() { 1 }";
    for after in
        ["fn play() {}", "fn play() { let a = 1; [|| a + 2, || a + 3] }", "fn play() { let b = 1; || b }"]
    {
        assert_eq!(closure_after(before, after), ("2".into(), 1), "{after}");
    }
}

/// Keeps the closures that `before` makes, saves `after`, and gives what they return and the count of notices.
#[track_caller]
fn listeners_after(before: &str, after: &str) -> (String, usize) {
    let version = |body| {
        format!(
            "let kept = []; fn on(name, callback) {{ Hero.kept.push(callback); }}
             fn f() {{ this.kept.map(|callback| callback.call()) }} fn play() {{ {body} }}"
        )
    };
    let mut rig = Rig::playing(BACK_ENDS[0], &version(before));
    rig.play(FOE, "foe", &version(""));
    rig.call("play");
    let notices = rig.reload("hero", &version(after)).unwrap().len();
    (rig.call("f"), notices)
}

#[test]
fn closures_never_take_each_others_code() {
    // Each pair of places is told apart by something else.
    let places = [
        r#"Hero.on("hit", || ONE); Foe.on("hit", || TWO);"#,
        r#"on("hit", || ONE); on("miss", || TWO);"#,
        r#"let all = [Hero, Foe]; all[0].on("", || ONE); all[1].on("", || TWO);"#,
        r#"this.kept = #{ a: || ONE, b: || TWO }.values();"#,
        r#"let a = || ONE; let b = || TWO; this.kept = [a, b];"#,
        r#"let all = #{}; all.a = || ONE; all.b = || TWO; this.kept = all.values();"#,
        r#"let a = || on("", || ONE); let b = || on("", || TWO); a.call(); b.call();"#,
    ];
    for (place, [one, two]) in
        places.iter().flat_map(|place| [[2, 3], [2, 1], [0, 1], [7, 8]].map(|it| (place, it)))
    {
        let with =
            |one: i64, two: i64| place.replace("ONE", &one.to_string()).replace("TWO", &two.to_string());
        assert_eq!(listeners_after(&with(1, 2), &with(one, two)), (format!("[{one}, {two}]"), 0), "{place}");
    }
}

#[test]
fn closures_in_one_list_take_new_code_only_where_their_order_leaves_no_doubt() {
    let list =
        |numbers: &[i64]| -> String { numbers.iter().map(|it| format!("on(\"hit\", || {it});")).collect() };
    for (after, results, notices) in [
        (&[1, 7, 3][..], "[1, 7, 3]", 0),
        (&[1, 1, 3], "[1, 1, 3]", 0),
        (&[0, 1, 2, 3], "[1, 2, 3]", 0),
        (&[1, 3], "[1, 2, 3]", 1),
        (&[2, 1, 3], "[1, 2, 3]", 2),
        (&[2, 3, 4], "[1, 2, 3]", 3),
        (&[1, 7, 8, 3], "[1, 2, 3]", 1),
    ] {
        assert_eq!(listeners_after(&list(&[1, 2, 3]), &list(after)), (results.into(), notices), "{after:?}");
    }
}

#[test]
fn a_closure_is_followed_when_its_line_moves_or_its_call_is_edited() {
    let before = r#"on("a", || 1); on("b", || 2);"#;
    for (after, results, notices) in [
        (r#"on("b", || 3); on("new", || 4); on("a", || 5);"#, "[5, 3]", 0),
        (r#"on("renamed", || 1); on("b", || 2);"#, "[1, 2]", 0),
        (r#"on("b", || 1);"#, "[1, 1]", 0),
        (r#"on("moved", || 1); on("a", || 7); on("b", || 2);"#, "[1, 2]", 1),
    ] {
        assert_eq!(listeners_after(before, after), (results.into(), notices), "{after}");
    }
}

#[test]
fn a_modules_new_code_reaches_callers_and_closures_on_other_nodes() {
    for execution in BACK_ENDS {
        let hero = "import \"util\" as util; fn f() { Foe.kept = util::make(); util::value() }";
        let util = |number| format!("fn value() {{ {number} }} fn make() {{ || {number} }}");
        let mut rig = Rig::new(execution);
        let old = Rc::downgrade(&rig.load("util", &util(1)).unwrap());
        rig.play(HERO, "hero", hero);
        rig.play(FOE, "foe", "let kept; fn f() { this.kept.call() }");
        assert_eq!([rig.call("f"), rig.call_on(FOE, "f", &[]).unwrap()], ["1", "1"]);
        rig.reload("util", &util(2)).unwrap();
        rig.reload("hero", hero).unwrap();
        assert_eq!([rig.call_on(FOE, "f", &[]).unwrap(), rig.call("f")], ["2", "2"]);
        assert!(old.upgrade().is_none());
    }
}

/// Machine code keeps its unit alive, so a unit that is gone has none left.
#[test]
fn old_units_and_their_machine_code_are_freed() {
    let script = r#"
        const TABLE = [1, 2];
        let items = TABLE;
        fn update(dt) { this.items[0] += fib(5); try { [1].map(|x| x / 0); } catch {} Foe.visit(|| 1); }
        fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
        fn fail() { [1].map(|x| x / 0) }
    "#;
    for execution in BACK_ENDS {
        let mut rig = Rig::playing(execution, script);
        rig.play(FOE, "foe", "fn visit(callback) { callback.call() }");
        for _ in 0..3 {
            rig.run(|| rig.vm.call_hook(HERO, Hook::Update, &mut [Value::Float(0.5)])).unwrap();
            rig.call_on(HERO, "fail", &[]).unwrap_err();
            let old = Rc::downgrade(rig.vm.instance(HERO).unwrap().unit());
            assert_eq!(rig.reload("hero", script).unwrap(), []);
            assert!(old.upgrade().is_none());
        }
        assert_eq!(rig.member("items"), "[16, 2]");
    }
}

#[test]
fn a_unit_whose_constants_hold_closures_is_freed_once_they_are_out_of_use() {
    let script = r#"
        const BASE = 10;
        const RULES = [#{ apply: |x| x + BASE }];
        let kept = ();
        fn keep() { this.kept = RULES; }
        fn forget() { this.kept = (); }
        fn apply() { this.kept[0].apply.call(1) }
    "#;
    for execution in BACK_ENDS {
        let mut rig = Rig::playing(execution, script);
        let first = Rc::downgrade(rig.vm.instance(HERO).unwrap().unit());
        rig.call_on(HERO, "keep", &[]).unwrap();
        (0..3).for_each(|_| drop(rig.reload("hero", script).unwrap()));
        assert_eq!(rig.call_on(HERO, "apply", &[]).unwrap(), "11");
        assert!(first.upgrade().is_some());

        rig.call_on(HERO, "forget", &[]).unwrap();
        (0..2).for_each(|_| drop(rig.reload("hero", script).unwrap()));
        assert!(first.upgrade().is_none());
    }
}

#[test]
fn a_unit_is_freed_whatever_its_constants_closures_have_captured() {
    // Calling any of these makes a closure that gives 7.
    let constants = [
        "let items = [7]; || || items[0]",
        "let rules = #{ all: [|| 7] }; || rules.all[0]",
        "let inner = || 7; || inner",
        "let inner = || 7; let twice = [inner, inner]; || if twice.len() == 2 { inner }",
        "let again; again = |n| if n < 7 { again.call(n + 1) } else { n }; || again.curry(0)",
        "let made = []; || { made.push(|| 7); made[-1] }",
        "let pick = |all| all[0]; pick.curry([seven])",
    ];
    for (execution, constant) in constants.into_iter().flat_map(|text| BACK_ENDS.map(|it| (it, text))) {
        let script = format!(
            "const MAKE = {{ {constant} }}; let kept; fn seven() {{ 7 }}
             fn keep() {{ this.kept = MAKE.call(); }} fn forget() {{ this.kept = (); }}
             fn apply() {{ this.kept.call() }}"
        );
        let mut rig = Rig::playing(execution, &script);
        let first = Rc::downgrade(rig.vm.instance(HERO).unwrap().unit());
        rig.call("keep");
        (0..3).for_each(|_| drop(rig.reload("hero", &script).unwrap()));
        assert_eq!(rig.call("apply"), "7", "{constant}");

        rig.call("forget");
        (0..2).for_each(|_| drop(rig.reload("hero", &script).unwrap()));
        assert!(first.upgrade().is_none(), "{constant}");
    }
}

#[test]
fn a_closure_that_only_a_constants_closure_had_captured_still_reads_its_old_constants() {
    let before = "const BASE = 7; const MAKE = { let all = [|| BASE]; || all }; let kept;";
    for execution in BACK_ENDS {
        let mut rig = Rig::playing(execution, &format!("{before} fn f() {{ this.kept = MAKE.call(); }}"));
        rig.call("f");
        let after = "let kept; fn f() { this.kept[0].call() }";
        (0..3).for_each(|_| drop(rig.reload("hero", after).unwrap()));
        assert_eq!(rig.call("f"), "7");
    }
}
