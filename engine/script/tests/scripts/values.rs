//! Arrays, maps and closures: their keys, when they are copied, and when they are freed.

use std::rc::Rc;

use hotfoot_script::Value;

use crate::rig::{BACK_ENDS, Rig};
use crate::world::HERO;

/// What the body gives on its third call, which must be the same on every back end.
#[track_caller]
fn outcome(body: &str) -> Result<String, String> {
    let script = format!("let kept = []; fn healed(unit) {{ unit.hp += 1; unit }} fn f() {{ {body} }}");
    let [interpreted, others @ ..] = BACK_ENDS.map(|execution| {
        let rig = Rig::playing(execution, &script);
        let [.., third] = [(); 3].map(|()| rig.call_on(HERO, "f", &[]).map_err(|problem| problem.cause));
        third
    });
    assert!(others.iter().all(|other| *other == interpreted), "{interpreted:?} or {others:?}");
    interpreted
}

#[test]
fn a_map_takes_integers_and_vectors_as_keys() {
    let filled =
        r#"let m = #{}; m["1"] = 0; m[vec2(1, 2)] = 1; m[vec2(1, -2)] = 2; m[10] = 3; m[1] = 4; m[1] += 1;"#;
    let after = |rest: &str| outcome(&format!("{filled} {rest}"));
    assert_eq!(after("m").unwrap(), r#"#{1: 5, 10: 3, (1.0, -2.0): 2, (1.0, 2.0): 1, "1": 0}"#);
    assert_eq!(
        after("[vec2(1, 2) in m, 2 in m, m.remove(10), m[10], m.len()]").unwrap(),
        "[true, false, 3, (), 4]"
    );
    assert_eq!(after("m[vec2(0, 0)] = 7; m[-vec2(0, 0)]").unwrap(), "7");
    assert_eq!(after("m[1.0]").unwrap_err(), "a map's key is a string, an int or a vec2, not float");
    assert!(after("m[vec2(0.0 / 0.0, 0)] = 1;").unwrap_err().starts_with("a map's key is"));
}

#[test]
fn a_value_that_has_one_holder_is_changed_in_place() {
    for change in [
        "army[i].hp += 1;",
        "let unit = army[i]; if i >= 0 { unit.hp += 1; } army[i] = unit;",
        "army[i] = healed(army[i]);",
        "let unit = army[i]; if i < 0 { print(unit); } army[i].hp += 1;",
        "this.kept = army.take(); this.kept[i].hp += 1; army = this.kept.take();",
    ] {
        let body = format!(
            "let army = []; for i in 0..6 {{ army.push(#{{ hp: i }}); }} let copies = 0;
             for i in 0..6 {{
                 let before = [address(army), address(army[i])];
                 {change}
                 if before != [address(army), address(army[i])] {{ copies += 1; }}
             }}
             [copies, army[5].hp]"
        );
        assert_eq!(outcome(&body).unwrap(), "[0, 6]", "{change}");
    }
}

#[test]
fn an_item_that_is_to_be_stored_back_is_whole_for_whoever_can_see_it() {
    let army = "let army = []; for i in 0..4 { army.push(#{ hp: 1 }); }";
    for body in [
        "let twin = army; for i in 0..4 { let unit = army[i]; unit.hp = 0; army[i] = unit; } twin[3].hp",
        "try { for i in 0..4 { let unit = army[i]; unit.hp = 0; 1 / (3 - i); army[i] = unit; } } catch {} army[3].hp",
        "for i in 0..4 { let unit = army[i]; unit.hp = 0; if i == 3 { break; } army[i] = unit; } army[3].hp",
        "let seen = 0; for i in 0..4 { let unit = army[i]; unit.hp = 0; seen = army[i].hp; army[i] = unit; } seen",
        "for i in 0..4 { let unit = army[i]; unit.hp = 0; i = 0; army[i] = unit; } army[3].hp",
    ] {
        assert_eq!(outcome(&format!("{army} {body}")).unwrap(), "1", "{body}");
    }
}

#[test]
fn a_change_that_a_method_would_lose_is_an_error() {
    let body = "this.kept = [1, 2]; let me = this; this.kept.retain(|item| { me.kept.push(3); item > 1 });";
    assert!(outcome(body).unwrap_err().contains("one change would be lost"));
    let body = "this.kept = [1, 2]; let me = this; this.kept.retain(|item| item == me.kept.len()); this.kept";
    assert_eq!(outcome(body).unwrap(), "[2]");
}

#[test]
fn a_closure_that_captures_itself_is_freed_once_nothing_else_holds_it() {
    let script = "
        let kept;
        fn make(held) { let again; again = |n| if n > 0 { again.call(n - 1) } else { held }; again }
        fn keep() { this.kept = make(7); }
        fn churn() { for i in 0..500 { make(i); } this.kept.call(3) }";
    for execution in BACK_ENDS {
        let (rig, witness) = (Rig::playing(execution, script), Rc::new(()));
        rig.call("keep");
        rig.call_on(HERO, "make", &[Value::opaque(witness.clone())]).unwrap();
        let snapshot = rig.vm.snapshot();
        assert_eq!(rig.call("churn"), "7");
        let later = rig.vm.snapshot();
        drop(snapshot);
        assert_eq!((rig.call("churn"), Rc::strong_count(&witness)), ("7".to_owned(), 1));
        rig.vm.restore(&later);
        assert_eq!(rig.call("churn"), "7");
    }
}

#[test]
fn a_read_that_may_not_be_stored_back_copies_nothing() {
    let body = "this.kept = [[1]]; for i in 0..4 { let cache = this.kept; let hit = cache[0];
        if i == 3 { return address(hit) == address(this.kept[0]); } cache[0] = [i]; }";
    assert_eq!(outcome(body).unwrap(), "true");
}

#[test]
fn a_value_that_shares_its_items_without_end_is_refused_or_cut_short() {
    let both = "let a = [1]; let b = [1]; for i in 0..40 { a = [a, a]; b = [b, b]; }";
    let rig = Rig::playing(
        BACK_ENDS[0],
        &format!("let kept; fn f() {{ {both} this.kept = a; #{{ b: b }}.to_json() }}"),
    );
    assert!(rig.call_on(HERO, "f", &[]).unwrap_err().cause.contains("this makes more than"));
    assert!(rig.vm.snapshot().bytes(None, [&[], &[]]) < 1 << 16);
    assert_eq!(rig.vm.closures_in_use(std::iter::empty()), []);
}

#[test]
fn a_string_that_is_built_piece_by_piece_is_seldom_moved() {
    for (text, step) in [
        ("text", "text += i"),
        ("text", "text = text + i"),
        ("text", "text = `${text}${i}`"),
        ("this.kept", "this.kept += i"),
        ("this.kept", "this.kept = this.kept + \"\" + i"),
        ("this.kept", "this.kept = `${this.kept}${i}`"),
    ] {
        let body = format!(
            "let text = \"\"; this.kept = \"\"; let moves = 0;
             for i in 0..1000 {{ let before = address({text}); {step}; if address({text}) != before {{ moves += 1; }} }}
             [{text}.len(), moves < 12]"
        );
        assert_eq!(outcome(&body).unwrap(), "[2890, true]", "{step}");
    }
}
