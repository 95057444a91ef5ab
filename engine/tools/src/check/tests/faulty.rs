//! Each mistake is reported once, at its place and with its help.

use hotfoot_problem::Severity;

use super::{HERO, HERO_SCENE, MAIN, SETTINGS, Texts, check, hero, launch, project, shown};

/// Describes any mismatch in the report on a project with one mistake. The mistake is at the first `at` in `path` after
/// `skipped` lines.
fn mismatch(
    texts: Texts,
    (path, skipped, at): (&str, usize, &str),
    severity: Severity,
    words: &str,
) -> String {
    let problems = check(&project(texts));
    let is_right = matches!(&*problems, [problem] if {
        let text = problem.place.source().text();
        let start: usize = text.split_inclusive('\n').take(skipped).map(str::len).sum();
        let said = format!("{} / {}", problem.cause, problem.help.as_deref().unwrap_or_default());
        problem.severity == severity
            && problem.place.source().path() == path
            && text[start..].find(at).map(|at| start + at) == Some(problem.place.span().start)
            && words.split(" … ").all(|words| said.contains(words))
    });
    if is_right {
        String::new()
    } else {
        format!("wanted {words:?} at {at:?} in {texts:?}, got:\n{}\n", shown(&problems))
    }
}

/// Each row has the body of the hero's `ready`, the text at the problem's place, and part of the message.
fn expect(severity: Severity, rows: &[(&str, &str, &str)]) {
    let judge = |&(body, at, words)| mismatch(&[(HERO, &hero(body))], (HERO, 1, at), severity, words);
    let wrong: String = rows.iter().map(judge).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn unknown_members() {
    expect(
        Severity::Error,
        &[
            (
                "this.sped = 1;",
                "sped",
                "CharacterMover `Hero` has no property, field or child `sped` … `speed`?",
            ),
            ("print(this.velocty);", "velocty", "`velocity`?"),
            ("print(this.flip_x);", "flip_x", "type Sprite"),
            ("this.Sprit.visible = false;", "Sprit", "`Sprite`?"),
            ("this.Sprite.scal.x = 1;", "scal", "Sprite `Sprite` has no … `scale`?"),
            ("this.Sprite.scale.w = 1;", "w", "vec2 has no property `w` … `x`, `y`"),
            ("this.Sprite.parent.livs = 1;", "livs", "`lives`?"),
            ("print(this.parent.nonsense);", "nonsense", "no node has"),
            ("print(scene.Hud.Scor);", "Scor", "`Score`?"),
            ("print(scene.Hd);", "Hd", "`Hud`?"),
            ("scene.Hud.shwn = 1;", "shwn", "`shown`?"),
            ("Game.scor += 1;", "scor", "`score`?"),
            ("let art = this.Sprite; art.flipx = true;", "flipx", "`flip_x`?"),
            ("let art = this.Sprite; let f = || art.flipx;", "flipx", "`flip_x`?"),
            ("this.after(1, || this.sped);", "sped", "`speed`?"),
            ("print(this.land);", "land", "write `land()`"),
            ("print(time.secnds);", "secnds", "time has no property … `seconds`?"),
            ("print(input.player(2).conected);", "conected", "`connected`?"),
            ("print(this.velocity.length);", "length", "write `length()`"),
            ("print(\"abc\".size);", "size", "string has no property … `len`"),
            ("for foe in group(\"foes\") { foe.helth = 1; }", "helth", "`health`?"),
            ("let art = this.add(\"Sprite\"); art.flipx = true;", "flipx", "`flip_x`?"),
            ("let foe = this.instantiate(\"assets/slime.toml\"); foe.lives = 1;", "lives", "`Slime` has no"),
            ("this.get(\"sped\");", "\"sped", "`speed`?"),
        ],
    );
}

#[test]
fn unknown_functions_and_wrong_arguments() {
    expect(
        Severity::Error,
        &[
            ("this.move_and_slid();", "move", "has no function … `move_and_slide`?"),
            ("this.laep(1);", "laep", "`leap`?"),
            ("this.leap();", "leap", "`leap` takes 1 argument, not 0"),
            ("this.hide();", "hide", "has no function `hide` … `visible = false`"),
            ("[1].shuffle();", "shuffle", "array has no function … `a = shuffled(a)`"),
            ("this.mask = [\"gems\"];", "[", "no layer `gems` … `layers = [\"gems\"]`"),
            ("this.hurt(1);", "hurt", "`Hero` has no function `hurt`"),
            ("this.Sprite.move_and_slide();", "move", "type CharacterMover"),
            ("this.velocity();", "velocity", "it is a property"),
            ("Game.add_point(1);", "add_point", "`add_points`?"),
            ("scene.Hud.refresh(1);", "refresh", "takes 0 arguments, not 1"),
            ("this.items[0].hurtt(1);", "hurtt", "nothing has a function `hurtt` … `hurt`?"),
            ("this.items[0].hurt(1, 2);", "hurt", "takes 1 argument, not 2"),
            ("input.presed(\"jump\");", "presed", "input has no function … `pressed`?"),
            ("physics.ray(vec2(0, 0));", "ray", "takes 2 or 3 arguments, not 1"),
            ("this.velocity.normalised();", "normalised", "vec2 has no function … `normalized`?"),
            ("this.velocity.len();", "len", "vec2 has no function `len`"),
            ("[1].length();", "length", "array has no function"),
            ("let list = []; list.psh(1);", "psh", "`push`?"),
            ("\"a\".push(1);", "push", "string has no function"),
            ("[1].push();", "push", "takes 1 argument, not 0"),
            ("let n = 1; n.leap();", "leap", "write `leap(value)`"),
            ("this.teleport(3);", "teleport", "does not take (int) … position: vec2"),
            ("vec2(\"1\", 2);", "vec2", "does not take (string, int)"),
            ("sqrt(\"4\");", "sqrt", "does not take (string)"),
            ("this.after(1, \"lnd\");", "\"lnd", "has no function `lnd` … `land`?"),
            ("this.after(1, \"leap\");", "\"leap", "takes arguments"),
            ("this.sequence([1, \"lnd\"]);", "[", "`land`?"),
            ("Fn(\"lnd\");", "\"lnd", "`land`?"),
        ],
    );
}

#[test]
fn wrong_assignments() {
    expect(
        Severity::Error,
        &[
            ("this.on_floor = true;", "on_floor", "read-only"),
            ("this.Sprite.size.x = 3;", "size", "read-only"),
            ("time.tick += 1;", "tick", "read-only"),
            ("this.script = \"scripts/hud.rhai\";", "script", "read-only … `add`"),
            ("this.Feet = 1;", "Feet", "is a child"),
            ("this.visible = 1;", "1", "has the type bool, not int"),
            ("this.position = 3.5;", "3.5", "has the type vec2, not float"),
            ("this.position.x = \"3\";", "\"3", "has the type float, not string"),
            ("this.mode = \"platformr\";", "\"plat", "`platformer`?"),
            ("this.tint = vec2(1, 1);", "vec2", "expected a colour"),
            ("this.speed = \"fast\";", "\"fast", "the tunable `speed` has the type float, not string"),
            ("this.lives = 2.5;", "2.5", "`3.0`"),
            ("this.set(\"lives\", true);", "true", "not bool"),
            ("this.add(\"Sprite\", #{ z: 1, flipx: true });", "flipx", "no property or field … `flip_x`?"),
            ("this.add(\"Sprite\", #{ flip_x: 1 });", "flip_x", "expected true or false"),
            ("this.add(\"Node\", #{ script: \"scripts/hud.rhai\", shwn: this.z });", "shwn", "`shown`?"),
            ("this.instantiate(\"assets/slime.toml\", #{ helth: 1 });", "helth", "`health`?"),
            ("this.instantiate(\"assets/slime.toml\", #{ health: \"a\" });", "health", "not string"),
        ],
    );
}

#[test]
fn literals_that_name_nothing() {
    expect(
        Severity::Error,
        &[
            ("input.pressed(\"jmup\");", "\"jmup", "no action `jmup` … `jump`?"),
            ("let action = \"jmup\"; input.player(1).axis(\"jump\", action);", "\"jmup", "`jump`?"),
            ("this.add(\"Sprit\");", "\"Sprit", "`Sprite`?"),
            ("this.instantiate(\"assets/slim.toml\");", "\"assets", "`assets/slime.toml`?"),
            ("change_scene(\"scripts/hud.rhai\");", "\"scripts", "is not a scene"),
            ("this.Sprite.texture = \"assets/none.png\";", "\"assets", "no file `assets/none.png`"),
            ("this.add(\"Node\", #{ script: \"scripts/hd.rhai\" });", "script", "`scripts/hud.rhai`?"),
            ("this.mask = [\"enemys\"];", "[", "`enemies`?"),
            ("physics.point(vec2(0, 0), [\"enemys\"]);", "[", "`enemies`?"),
            ("this.tween(\"z\", 1, 1, \"linar\");", "\"linar", "`linear`?"),
            ("this.tween(\"Sprite.tnt.a\", 0, 1);", "\"Sprite", "`tint`?"),
            ("this.tween(\"position\", 0, 1);", "\"position", "cannot be tweened to int"),
            ("this.tint = \"#12\";", "\"#12", "#rrggbb"),
            ("print(color(\"#ggg\"));", "\"#ggg", "#rrggbb"),
        ],
    );
}

#[test]
fn traps() {
    expect(
        Severity::Error,
        &[
            ("this.items.filter(|item| item > this.speed);", "this.speed", "not bound … let me = this"),
            ("this.items.map(|n| this.z).map(|n| n + random());", "this.z", "given to `map`"),
            ("this.find(\"Sprite\").visible = true;", "find", "through a call … variable first"),
        ],
    );
    expect(
        Severity::Warning,
        &[
            ("print(1 / 2 * this.speed);", "/", "divides integers … 1.0 / 2"),
            ("print(1 / 2 * this.items[0]);", "/", "divides integers"),
            ("this.speed = 7 / 2;", "/", "divides integers"),
            ("this.position.x += 3 / 2 * 5;", "/", "divides integers"),
            ("print(sin(1 / 3));", "/", "divides integers"),
            (
                "this.items.push(#{ hp: 1 }); for it in this.items { if it.hp > 0 { it.hp-=1; } }",
                "hp-=",
                "is lost … items[i].hp",
            ),
            ("let all = [vec2(0, 0)]; for point in all { point.x = 1; }", "x =", "`point` is a copy"),
        ],
    );
}

#[test]
fn faults_across_files() {
    let keyword = format!("{SETTINGS}loop = \"scripts/hud.rhai\"");
    let flat = format!("{HERO_SCENE}shape = \"polygon\"\npoints = [[0, 0], [1, 1]]");
    let rows: &[(Texts, (&str, &str), &str)] = &[
        (
            &[("project.toml", &keyword)],
            ("project.toml", "\"scripts/hud"),
            "`loop` is one of Rhai's own words",
        ),
        (&[("assets/hero.toml", &flat)], ("assets/hero.toml", "Feet"), "cannot be used"),
        (&[(MAIN, "[Lone]\ntype = \"CollisionShape\"")], (MAIN, "Lone"), "does nothing here"),
        (&[("tests/a.rhai", "fn test_a() { press(\"spcae\"); }")], ("tests/a.rhai", "\"spcae"), "`space`?"),
        (&[(HERO, "fn draw(canvas) { canvas.circel(); }")], (HERO, "circel"), "`circle`?"),
        (
            &[
                (HERO, "import \"lib/util\" as util;"),
                ("lib/util.rhai", "fn stop() { this.velocty = vec2(0, 0); }"),
            ],
            ("lib/util.rhai", "velocty"),
            "`Hero` has no … `velocity`?",
        ),
        (
            &[
                (HERO, "fn next() { change_scene(\"levels/two.toml\"); }"),
                ("levels/two.toml", "script = \"levels/two.rhai\""),
                ("levels/two.rhai", "fn again() { change_scene(\"levels/two.toml\"); this.fre(); }"),
            ],
            ("levels/two.rhai", "fre"),
            "`free`?",
        ),
        (
            &[(HERO, "fn f(n) { this.add(\"Node\", #{ name: `Slot${n}` }); this.Sprit.z = 1; }")],
            (HERO, "Sprit"),
            "`Sprite`?",
        ),
    ];
    let judge = |&(texts, (path, at), words)| mismatch(texts, (path, 0, at), Severity::Error, words);
    let wrong: String = rows.iter().map(judge).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn one_run_reports_everything_and_a_launch_reports_the_same() {
    let script = hero(
        "this.find(\"Feet\").z += 1; this.sped = nothing; input.pressed(\"jmup\"); Game.scor(); this.on_floor = true;",
    );
    let files = project(&[(HERO, &script), ("scripts/hud.rhai", "fn ready() { this.Scor.z = 1; }")]);
    let (checked, game) = (check(&files), launch(&files));
    assert_eq!(checked.len(), 7, "{}", shown(&checked));
    assert!(game.is_stopped_by_error());
    assert!(checked.iter().all(|problem| game.problems().contains(problem)), "{}", shown(game.problems()));
}

#[test]
fn one_error_in_a_script_hides_no_other() {
    let script = "const GUN = #{ speed: 1 };
const HALF = 1 / 0;
const BROKEN = [1, 2;
let pace = HALF + BROKEN[0] + nothing;
fn open(door) {
    if door.locked { return;
}
fn shut() { let x = ; }
fn ready() { open(1); shut(); this.pace = GUN.sped; this.postion.x = 1; }
";
    let problems = check(&project(&[(HERO, script)]));
    let lines: Vec<_> = problems.iter().map(|problem| problem.place.line()).collect();
    assert_eq!(lines, [2, 3, 4, 8, 8, 9, 9], "{}", shown(&problems));
}
