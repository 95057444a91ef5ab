//! `await`, `extends`, references and data files.

use hotfoot_problem::Severity::{Error, Warning};

use super::types::expect;
use super::{HERO, MAIN, check, project, shown};

#[test]
fn await_where_nothing_can_wait_or_on_what_cannot_be_waited_for() {
    expect(
        Error,
        &[],
        &[
            ("fn update(dt) { ^await 1; }", "`update` cannot `await`"),
            ("fn draw(canvas) { if true { ^await 1; } }", "`draw` cannot"),
            ("fn freed() { ^await 1; }", "`freed` cannot"),
            ("let x = ^await 1;", "initializer of `x`"),
            ("const X = ^await 1;", "initializer of `X`"),
            ("fn f() { ^await \"soon\"; }", "not string"),
            ("fn f() { ^await this.on(\"crushed\", || 1); }", "node.signal("),
            ("fn g() { await 1; 3 } fn f() { g() ^+ 1 }", "(await call())"),
            ("fn f() { this.watch(^\"speeed\", || 1); }", "speeed"),
        ],
    );
    expect(Warning, &[], &[("fn f() { await this.signal(^\"crushd\"); }", "nothing emits")]);
}

#[test]
fn an_heir_is_checked_with_its_base() {
    let base = [("scripts/foe.rhai", "const A = 1; export let hp = 3; fn hurt(n) { this.hp -= n; }")];
    expect(
        Error,
        &base,
        &[
            ("extends ^\"scripts/fooe\";", "scripts/foe.rhai"),
            ("extends ^\"scripts/hero\";", "scripts/hero.rhai -> scripts/hero.rhai"),
            ("let a = 1; ^extends \"scripts/foe\";", "before any `let`"),
            ("extends \"scripts/foe\"; const ^A = 2;", "declared already"),
            ("extends \"scripts/foe\"; export let ^hp = \"many\";", "type int"),
            ("extends \"scripts/foe\"; fn f() { base::^hrut(1); }", "`hurt`?"),
            ("extends \"scripts/foe\"; fn f() { this.^hpp = A; }", "`hp`?"),
            ("fn f() { ^base::f(); }", "extends"),
            ("fn f() { this.runs(^\"scripts/fo.rhai\") }", "scripts/foe.rhai"),
        ],
    );
}

#[test]
fn a_base_may_use_what_only_its_heirs_have() {
    let problems = check(&project(&[
        ("scripts/foe.rhai", "fn update(dt) { this.velocity.x = this.pace(); this.Sprite.flip_x = true; }"),
        (HERO, "extends \"scripts/foe\"; fn pace() { 2.0 }"),
    ]));
    assert_eq!(shown(&problems), "");
}

#[test]
fn the_keys_of_data_files_are_known() {
    let files = [("assets/guns.toml", "[pistol]\nammo = 6"), ("assets/foes.csv", "name,hp\nrat,1")];
    let guns = "const GUNS = data(\"assets/guns.toml\");";
    expect(
        Error,
        &files,
        &[
            (&format!("{guns} fn f() {{ GUNS.^pistl.ammo }}"), "`pistol`?"),
            (
                &format!("{guns} fn f() {{ for foe in data(\"assets/foes.csv\") {{ print(foe.^hpp); }} }}"),
                "`hp`?",
            ),
            (&format!("{guns} fn f() {{ data(^\"assets/foe.csv\") }}"), "assets/foes.csv"),
        ],
    );
}

#[test]
fn what_a_scene_sets_a_reference_to_must_be_there() {
    let lever = "export let door = node_path(\"../Door\"); export let loot = file(\"\");";
    let problems = |keys: &str| {
        let scene = format!("[Door]\n[Lever]\nscript = \"scripts/lever.rhai\"\n{keys}");
        let problems = check(&project(&[("scripts/lever.rhai", lever), (MAIN, &scene)]));
        problems.iter().map(|problem| format!("{} {}", problem.place, problem.cause)).collect::<Vec<_>>()
    };
    assert_eq!(problems("loot = \"assets/slime.toml\""), [""; 0]);
    assert_eq!(
        problems("door = \"../Dor\""),
        ["assets/main.toml:4:8 `door` leads to no node, as `Main` has no child `Dor`"]
    );
    assert_eq!(
        problems("loot = \"assets/slim.toml\""),
        ["assets/main.toml:4:8 there is no file `assets/slim.toml`; did you mean `assets/slime.toml`?"]
    );
}
