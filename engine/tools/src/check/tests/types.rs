//! Problems found by inferring types through fields, constants and functions.

use hotfoot_problem::Severity::{self, Error, Warning};

use super::{HERO, Texts, check, launch, project, shown};

const OTHERS: Texts = &[
    ("scripts/data.rhai", "const GUNS = #{ pistol: #{ dealy: 0.2, ammo: 6 } }; const MAX_HP = 80;"),
    ("scripts/maths.rhai", "fn ratio(a, b) { a / b } fn same(x) { x }"),
    (
        "scripts/game.rhai",
        "export let max_xp = 50; let xp = 0; let loot = [];
        fn progress() { this.xp / this.max_xp } fn fade(alpha) { this.tint.a = alpha; }",
    ),
];

/// Each row is the hero's script with a `^` at its one problem, and words of that problem.
pub(super) fn expect(severity: Severity, others: Texts, rows: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (marked, words) in rows {
        let problems = check(&project(&[OTHERS, others, &[(HERO, &marked.replace('^', ""))]].concat()));
        let is_right = matches!(&*problems, [problem] if problem.severity == severity
            && Some(problem.place.span().start) == marked.find('^')
            && format!("{} {:?}", problem.cause, problem.help).contains(words));
        if !is_right {
            wrong += &format!("wanted {words:?} in {marked}, got:\n{}\n", shown(&problems));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_key_that_a_map_lacks() {
    expect(
        Error,
        &[],
        &[
            ("const GUN = #{ dealy: 0.2 }; let wait = 0.0; fn f() { this.wait = GUN.^delay; }", "`dealy`?"),
            ("const A = #{ b: #{ speed: 1 } }; fn f() { A.b.^sped }", "`speed`?"),
            ("const A = #{ speed: 1 }; fn f() { A[^\"sped\"] }", "`speed`?"),
            ("import \"scripts/data\" as data; fn f() { data::GUNS.pistol.^delay }", "`dealy`?"),
            ("import \"scripts/data\" as data; fn f(k) { let gun = data::GUNS[k]; gun.^delay }", "`dealy`?"),
            (
                "const ALL = [#{ speed: 1 }, #{ speed: 2 }]; fn f() { for it in ALL { print(it.^sped); } }",
                "`speed`?",
            ),
            ("const ALL = [#{ speed: 1 }]; fn f() { ALL.map(|it| it.^sped) }", "`speed`?"),
            ("const ALL = [#{ speed: 1 }]; fn f() { random_item(ALL).^sped }", "`speed`?"),
        ],
    );
    expect(
        Warning,
        &[],
        &[
            ("const A = #{ speed: 1 }; fn f() { A.^range }", "?? 0"),
            ("const A = #{ item: 1 }; fn f() { A?.^itme }", "`item`?"),
            ("const A = #{ item: #{ b: 1 } }; fn f() { A?.^itme.b }", "`item`?"),
            ("const A = #{ item: 1 }; fn f() { A?[^\"itme\"] }", "`item`?"),
            (
                "const A = #{ a: #{ delay: 1 }, b: #{ dealy: 2 } }; fn f(k) { A[k].^delay }",
                "`dealy` in place",
            ),
            ("const A = #{ speed: 1 }; let gun = A; fn f() { this.gun.^sped }", "`speed`?"),
            ("let stats = #{ armour: 1 }; fn f() { this.stats.armour += 1; this.stats.^armor }", "`armour`?"),
            ("let all = []; fn f() { this.all.push(#{ life: 1 }); this.all[0].^lifee }", "`life`?"),
            ("fn make() { #{ life: 1 } } fn f() { make().^lfie }", "`life`?"),
        ],
    );
}

#[test]
fn a_field_has_the_type_of_what_it_is_given() {
    expect(
        Warning,
        &[],
        &[
            ("let aim = vec2(1, 0); fn f() { this.aim.^z }", "vec2 has no property"),
            (
                "let art = (); fn ready() { this.art = this.Sprite; } fn f() { this.art.^scal = 1; }",
                "`scale`?",
            ),
            ("let best = (); fn f(score) { score ^> this.best }", "is `()`"),
            ("fn f(all) { let least = (); for x in all { if x ^< least { least = x; } } }", "is `()`"),
        ],
    );
    expect(
        Error,
        &[],
        &[
            ("fn f() { () ^< 2 }", "is `()`"),
            ("let a = this.^b + 1; let b = random();", "move `let b` above `let a`"),
            ("let a = twice(); let b = random(); fn twice() { this.^b * 2 }", "no value yet"),
        ],
    );
}

#[test]
fn an_integer_ratio_as_a_float() {
    let rows = [
        "export let max_hp = 120; let hp = 60; fn f() { let bar = this.add(\"Bar\"); bar.value = this.hp ^/ this.max_hp; }",
        "const MAX = 9; let hp = MAX; fn hurt(n) { this.hp -= n; this.tint.a = this.hp ^/ MAX; }",
        "let hp = 9; fn f() { this.tint.a = this.hp ^/ 100; }",
        "let done = 0; let goal = 7; fn f() { let share = this.done ^/ this.goal; this.scale.x = share; }",
        "let hp = 1; let max_hp = 3; fn share() { this.hp ^/ this.max_hp } fn f() { lerp(1, 2, share()) }",
        "let hp = 1; let max_hp = 3; fn f() { this.hp ^/ this.max_hp < 0.25 }",
        "let hp = 1; let max_hp = 3; fn f() { this.add(\"Bar\", #{ value: this.hp ^/ this.max_hp * 100 }); }",
        "fn f() { this.scale.x = Game.xp ^/ Game.max_xp; }",
        "fn f() { this.scale.x = clamp(Game.xp ^/ Game.max_xp, 0, 1); }",
        "fn f(game) { this.scale.x = game.xp ^/ game.max_xp; }",
        "const COUNT = 8; fn f() { for i in 0..COUNT { from_angle(i ^/ COUNT * TAU); } }",
        "fn show(part, all) { this.scale.x = part ^/ all; } fn f() { show(Game.xp, 5); }",
        "fn show(share) { this.scale.x = share; } fn f() { show(Game.xp ^/ Game.max_xp); }",
        "fn show(share) { fade(share); } fn fade(a) { this.tint.a = a; } fn f() { this.show(Game.xp ^/ 100); }",
        "fn share(a, b) { if b == 0 { return 0; } a ^/ b } fn f() { this.scale.x = share(Game.xp, 5); }",
        "fn f() { this.scale.x = Game.^progress(); }",
        "fn f() { Game.fade(Game.xp ^/ Game.max_xp); }",
        "import \"scripts/maths\" as m; fn f() { this.scale.x = m::^ratio(Game.xp, Game.max_xp); }",
        "import \"scripts/maths\" as m; fn f() { this.scale.x = m::same(Game.xp ^/ Game.max_xp); }",
    ];
    expect(Warning, &[], &rows.map(|row| (row, "divides integers")));

    let meant = "import \"scripts/maths\" as m; fn layer(z) { this.z = z; }
        fn f() { this.scale.x = m::ratio(1.0, Game.xp); this.z = Game.progress(); layer(Game.xp / Game.max_xp); }";
    assert_eq!(shown(&check(&project(&[OTHERS, &[(HERO, meant)]].concat()))), "");
}

#[test]
fn a_write_to_a_copy() {
    let rows = [
        "let gems = [#{ y: 0.0 }]; fn update(dt) { for o in this.gems { o.^y += 9 * dt; if o.y > 5 { print(o); } } }",
        "let all = []; fn update(dt) { for o in this.all { o.^pos.x += dt; land(o); } } fn land(o) {}",
        "fn f() { for o in Game.loot { o.^worth -= 1; if o.worth < 0 { quit(); } } }",
        "let waits = [1.0]; fn update(dt) { for t in this.waits { ^t -= dt; if t < 0 { quit(); } } }",
        "let rows = [[0]]; fn f() { for row in this.rows { ^row[0] = 1; } }",
        "let rows = [[0]]; fn f() { for row in this.rows { ^row.push(1); } }",
        "let all = [#{ life: 1 }]; fn f() { this.all.retain(|o| { o.^life -= 1; o.life > 0 }); }",
        "let all = [#{ z: 1 }]; fn f() { for o in this.all { o.^z += 1; } }",
        "let bag = []; fn f() { let bag = this.bag; ^bag.push(1); }",
        "let all = [#{ z: 1 }]; fn f() { this.all.for_each(|| this.z = 0); for o in this.all { o.^z += 1; } }",
        "let all = [#{ life: 1 }]; fn f() { let o = this.all.find(|o| o.life > 0); if o != () { o.^life -= 1; } }",
        "let all = [#{ life: 1 }]; fn f() { let o = this.all.get(0); o.^life = 0; }",
        "let all = [#{ life: 1 }]; fn f() { let o = random_item(this.all); o.^life = 0; }",
        "fn heal(stats) { stats.^mana += 1; }",
        "fn f() { let angle = 0; this.sequence([|| ^angle = 5, || print(angle)]); }",
        "fn f() { let n = 0; this.every(1, || { ^n += 1; print(n); }); this.after(5, || print(n)); }",
        "fn f() { let seen = []; let note = || ^seen.push(1); this.after(1, note); }",
    ];
    expect(Warning, &[], &rows.map(|row| (row, "this write is lost")));
    expect(Warning, &[], &[("fn f() { let t = (); ^t = this.every(1, || t.cancel()); }", "will not see")]);
}

#[test]
fn a_signal_that_never_comes() {
    expect(
        Warning,
        &[],
        &[
            ("fn f() { this.on(^\"entered\", || 1); }", "type Area or TileMap"),
            ("fn f() { this.Sprite.on(^\"finished\", || 1); }", "type AnimatedSprite"),
            ("fn f() { this.add(\"Button\").on(^\"toggled\", || 1); }", "it emits `pressed`"),
            ("fn f() { this.add(\"Button\").on(^\"mouse_entered\", || 1); }", "`pointer_entered`"),
            ("let art = this.Sprite; fn f() { this.art.on(^\"pressed\", || 1); }", "type Button"),
            ("fn f() { this.find(\"Sprite\").on(^\"entered\", || 1); }", "on this Sprite"),
            ("fn f() { scene.find(\"Hud/Score\")?.on(^\"pressed\", || 1); }", "type Button"),
            ("fn f() { this.emit(\"changed\"); this.Sprite.on(^\"changed\", || 1); }", "type Slider"),
        ],
    );
    let waits = "fn f() { this.sequence([this^.on(\"crushed\", || 1), || 2]); }";
    expect(Error, &[], &[(waits, "never finishes")]);
}

#[test]
fn a_module_gives_no_fields_and_no_methods() {
    let base = ("scripts/base.rhai", "fn wound(n) { this.z -= n; }");
    let own = "import \"scripts/base\" as base; fn f() { this.^wound(1); }";
    expect(Error, &[base], &[(own, "base::wound(")]);
    let asked = "fn f(foe) { if foe.has(\"wound\") { foe.^wound(1); } }";
    expect(
        Warning,
        &[base, ("scripts/rat.rhai", "import \"scripts/base\" as base;")],
        &[(asked, "base::wound(")],
    );
    let shared = "import \"scripts/slime\" as slime; fn f() { slime::^hurt(1); }";
    expect(Warning, &[], &[(shared, "`let health")]);

    let module = ("scripts/base.rhai", "let hp = 3;\nfn wound(n) { this.hp -= n; }");
    let report = shown(&check(&project(&[module, (HERO, "import \"scripts/base\" as base;")])));
    assert!(report.contains("no node gets the field `hp`") && report.contains("makes no field"), "{report}");
}

#[test]
fn an_error_in_a_module_hides_none_in_its_importer() {
    let importer = "import \"scripts/base\" as base; fn f() { base::wound(1); base::heal(); this.sped = 1; }";
    for module in ["fn wound(n) { nothing }", "fn wound(n) {} fn other() { 1 + }"] {
        let problems = check(&project(&[("scripts/base.rhai", module), (HERO, importer)]));
        let files: Vec<_> = problems.iter().map(|problem| problem.place.source().path()).collect();
        let report = shown(&problems);
        assert_eq!(files, ["scripts/base.rhai", HERO, HERO], "{report}");
        assert!(report.contains("`heal`") && report.contains("`sped`"), "{report}");
    }
}

#[test]
fn another_error_does_not_hide_a_field_that_is_read_too_early() {
    let script = "let a = this.b + this.c; let b = random(); let c = 1; fn f() { nothing }";
    let problems = check(&project(&[(HERO, script)]));
    assert!(
        problems.len() == 2 && problems[0].cause.contains("`b` has no value yet"),
        "{}",
        shown(&problems)
    );
}

#[test]
fn correct_games_get_no_warning() {
    let scripts = [
        // Optional keys.
        "const A = #{ speed: 1 }; fn ready() { print(A.range ?? 0); if \"sound\" in A { print(A.sound); } print(A.art?.size); }",
        "const A = #{ speed: 1 }; fn ready() { let glow = A.glow; if glow != () { print(glow + 1); } say(A.line); } fn say(line) { if line != () { print(line); } }",
        "const ALL = [#{ kind: 1, ammo: 2 }, #{ kind: \"a\" }]; fn ready() { for it in ALL { if it.kind == 1 { print(it.ammo + it.kind); } } }",
        "let seen = #{}; fn ready() { for k in [\"a\"] { this.seen[k] = 1; } print(this.seen.a); this.seen.b = 2; this.seen.b += 1; }",
        "let stats = #{ a: 1 }; fn ready() { this.stats = save.get(\"stats\", #{ b: 1 }); print(this.stats.b); }",
        "let stats = #{ a: 1 }; fn ready() { this.stats += #{ b: 1 }; let m = #{}; m.c = 1; print(this.stats.b + m.c); }",
        // Fields that change their type.
        "let target = 0; fn aim(at) { this.target = at; } fn ready() { aim(this); print(this.target.position); }",
        "let state = \"\"; let art = (); fn ready() { this.state = 1; this.art = this.Sprite; this.art.flip_x = this.state > 0; }",
        "let best = (); fn ready() { if this.best == () || 3 < this.best { this.best = 3; } print(\"a\" + ()); }",
        "let early = this.late + 1; let late = 2; let mine = set_up(); let other = random(); fn set_up() { if this.z > 0 { this.other } else { 0 } }",
        // Whole numbers on purpose.
        "const COLUMNS = 4; let width = 9; fn ready() { for i in 0..8 { print(vec2(i % COLUMNS, i / COLUMNS) * 16.0); } this.position.x = this.width / 2; }",
        "let score = 0; let step = 16; fn ready() { this.rotation = this.score / 100 * 0.5; this.position.x = this.score / this.step * this.step; }",
        "let hp = 9; let max_hp = 9; fn update(dt) { this.hp -= dt; this.tint.a = this.hp / this.max_hp; }",
        "let hp = 9; let max_hp = 9; fn ready() { this.tint.a = this.hp.to_float() / this.max_hp; this.rotation = this.hp * 100 / this.max_hp; }",
        "fn mean(all) { let sum = 0; for x in all { sum += x; } sum / all.len() } fn ready() { this.rotation = mean([0.5]); }",
        // Copies that are used.
        "let all = [#{ y: 0.0 }]; fn update(dt) { let left = []; for o in this.all { o.y += dt; if o.y < 9 { left.push(o); } } this.all = left; }",
        "let all = [#{ y: 0.0 }]; fn update(dt) { for (o, i) in this.all { o.y += dt; this.all[i] = o; } this.all = this.all.map(|o| { o.y += dt; o }); }",
        "let all = [#{ y: 0.0 }]; fn update(dt) { for i in 0..this.all.len() { let o = this.all[i]; o.y += dt; this.all[i] = o; } }",
        "let muzzles = [vec2(1, 0)]; fn fire(at) {} fn ready() { for at in this.muzzles { at.x *= -1; fire(at); } }",
        "let dots = [vec2(1, 0)]; fn draw(canvas) { for p in this.dots { p.x += 1; canvas.circle(vec2(p.x, 0), 1, color(1, 1, 1)); } }",
        "fn moved(p) { p.x += 1; p } fn count(n) { while n > 0 { n -= 1; } } fn ready() { moved(vec2(0, 0)); count(2); let v = this.velocity; v.x = 1; this.velocity = v; }",
        "fn ready() { let n = 0; this.every(0.01, || { n += 1; if n > 1 { print(n); } }); let sum = 0; [1].for_each(|| sum += this); print(sum); }",
        "fn ready() { let i = 0; while i < 2 { this.after(0, || print(i)); i += 1; } let art = this.Sprite; this.after(0, || art.position.x = 1); }",
        "fn ready() { let n = 0; let add = || n += 1; add.call(); print(n); for x in [1, 2] { x *= 2; print(x); } }",
        "fn ready() { let art = this.find(\"Sprite\"); art.z = 1; let feet = this.children.find(|it| it.z == 0); feet.z = 2; }",
        "let all = [#{ y: 0 }]; fn ready() { let o = this.all.find(|o| o.y == 0); o.y = 1; this.all.push(o); }",
        // A script may emit a built-in signal's name.
        "fn ready() { this.Sprite.on(\"changed\", || 1); this.Sprite.emit(\"changed\"); }",
        "fn ready() { this.on(\"changed\", || 1); this.emit(\"changed\"); this.sequence([this.after(0, || 1)]); }",
    ];
    let mut wrong = String::new();
    for script in scripts {
        let files = project(&[(HERO, script)]);
        let mut game = launch(&files);
        (0..3).for_each(|_| game.tick());
        let report = shown(&[&check(&files), game.problems()].concat());
        if !report.is_empty() {
            wrong += &format!("in {script}:\n{report}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_type_that_doubles_on_each_line_is_cut_short() {
    let doubled: String = (0..60).map(|_| "let a = [a, #{ one: a, other: a }, a];").collect();
    let script = format!("fn f(i) {{ let a = [1]; {doubled} for it in a {{ print(it[i]); }} }}");
    assert_eq!(shown(&check(&project(&[(HERO, &script)]))), "");
}
