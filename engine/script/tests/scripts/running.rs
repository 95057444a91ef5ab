//! Scripts as games write them, with results known beforehand.

use hotfoot_script::{Execution, Hook, Value};

use crate::rig::{BACK_ENDS, Rig};
use crate::world::{FOE, HERO};

const EVERY_MODE: [Execution; 4] =
    [Execution::Interpreted, Execution::Compiled, Execution::Precompiled, Execution::Mixed];

#[test]
fn a_script_moves_its_node_in_every_mode() {
    let script = r#"
        const STEP = vec2(1, 2);
        export let speed = tunable(2.0, 0, 10);
        let ticks = 0;
        let double = speed * 2;
        fn update(dt) {
            this.ticks += 1;
            this.position += STEP * this.double * dt;
            this.Sprite.position.x = this.ticks;
            if this.ticks % 100 == 0 { print(`tick ${this.ticks} at ${this.Sprite.position}`); }
        }
        fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
    "#;
    let states = EVERY_MODE.map(|execution| {
        let rig = Rig::playing(execution, script);
        (0..200).for_each(|_| {
            rig.run(|| rig.vm.call_hook(HERO, Hook::Update, &mut [Value::Float(0.25)])).unwrap()
        });
        assert_eq!(rig.member("position"), "(200.0, 400.0)");
        assert_eq!(rig.take_printed(), ["tick 100 at (100.0, 0.0)", "tick 200 at (200.0, 0.0)"]);
        assert_eq!(rig.call_on(HERO, "fib", &[Value::Int(15)]).unwrap(), "610");
        (rig.state_hash(), rig.world().describe())
    });
    assert!(states.iter().all(|state| *state == states[0]));
}

/// Each is the body of a function, and what it gives.
const BODIES: &[(&str, &str)] = &[
    ("let n = 0; for i in 0..10 { if i % 2 == 0 { continue; } n += i; } n", "25"),
    ("let i = 0; loop { i += 1; if i == 4 { break i * 2; } }", "8"),
    ("let s = \"\"; for (c, i) in \"abc\" { s += `${i}${c}`; } s", "\"0a1b2c\""),
    ("let a = [[1, 2], [3, 4]]; let b = a; b[1][0] += 5; [a[1][0], b[-1][0]]", "[3, 8]"),
    (
        "let m = #{a: #{hp: 3}}; m.a.hp -= 1; m.b = [1]; m.b.push(2); m",
        "#{\"a\": #{\"hp\": 2}, \"b\": [1, 2]}",
    ),
    ("let n = 0; let add = |x| n += x; add.call(2); add.call(3); n", "5"),
    ("[3, 1, 2].map(|x| x * 2).filter(|x| x > 2).reduce(|sum, x| sum + x, 0)", "10"),
    ("let a = [3, 1, 2]; a.sort(|x, y| y - x); a.for_each(|| this += 1); a", "[4, 3, 2]"),
    ("let m = #{n: 0, items: [1, 2]}; m.call(|| { m.items.pop(); this.set(\"n\", 0); }); m.items", "[1]"),
    (
        "let big = #{hp: 5}; for i in 0..40 { big[`k${i}`] = 0; } let found = []; \
         for m in [#{hp: 1}, #{a: 0, hp: 2}, #{a: 0, hpx: 3}, #{}, #{h: 4}, big, #{hp: 6}] { found.push(m.hp); } found",
        "[1, 2, (), (), (), 5, 6]",
    ),
    (
        "let found = []; for m in [#{a_name_of_three_words: 1}, #{a_name_of_three_wordz: 2}] { \
         found.push(m.a_name_of_three_words); } found",
        "[1, ()]",
    ),
    ("let a = [1, 2, 3]; [a.remove(0) !in a, a.remove(0) in a, a]", "[false, false, [3]]"),
    ("let m = #{n: 1, add: |x| this.n += x}; m.add(4); m.n", "5"),
    ("switch 7 { 1 | 2 => \"low\", 3..9 if false => \"no\", 3..9 => \"mid\", _ => \"high\" }", "\"mid\""),
    ("let seen; try { throw 4; } catch (error) { seen = error; } seen", "4"),
    ("let m = #{}; m.a?.b ?? 3", "3"),
    ("let x = 1; x = \"one\"; x += 2; x", "\"one2\""),
    ("let v = [vec2(3, 4)]; v[0].x *= 2; v[0].y = 8; v[0].length()", "10.0"),
    ("Foe.hurt(2); Foe.send(\"hurt\", 3); Foe.hp", "5"),
    ("apply(|x| x + util::twice(util::ONE), 1)", "3"),
    ("this.items.push(4); this.items[0] = this.items.len(); this.items", "[2, 4]"),
    ("let a = [shade(1)]; let b = a[0]; a[0].grey += 1; b *= 0.5; [a[0].grey, b.grey]", "[2.0, 0.5]"),
    ("let s = shade(1); for i in 0..2 { let t = shade(2); t.grey *= 2; s.grey += t.grey; } s.grey", "9.0"),
    ("let a = [1]; a.filter(|| { this += 1; true }).map(|x| x); a", "[2]"),
    ("'a'.to_int() + 1", "98"),
    ("let a = [[1], \"take\"]; let b = a; [a.index_of(\"take\"), b]", "[1, [[1], \"take\"]]"),
    ("[[-1, 2].map(\"abs\"), [1, 3, 2].reduce(Fn(\"max\"), 0)]", "[[1, 2], 3]"),
    ("let m = #{n: 1, get: |x| this.n += x}; m.get(2); m.n", "3"),
    ("let m = #{n: 1}; m.len = || this.n += 1; m.len(); m.n", "2"),
    ("let m = #{n: 1, bump: || { this.n += 1; throw 1; }}; try { m.bump(); } catch {} m.n", "2"),
    ("let n = 1; let bump = || this += 1; n.call(bump); n", "2"),
    ("let n = 0; for i in 0..3 { while ({ n += 1; if n == 2 { break; } false }) {} } n", "2"),
    (
        "let n = 0; for i in 0..3 { do {} while ({ n += 1; if n == 2 { continue; } false }); n += 10; } n",
        "33",
    ),
];

#[test]
fn everyday_code_gives_the_right_values() {
    for execution in BACK_ENDS {
        for (body, wanted) in BODIES {
            let mut rig = Rig::new(execution);
            rig.load("util", "const ONE = 1; fn twice(x) { x * 2 }").unwrap();
            rig.play(FOE, "foe", "let hp = 10; fn hurt(damage) { this.hp -= damage; }");
            rig.play(HERO, "hero", &format!("import \"util\" as util; let items = [1]; fn f() {{ {body} }}"));
            assert_eq!(rig.call("f"), *wanted, "{execution:?}: {body}");
        }
    }
}

#[test]
fn an_integer_serves_wherever_a_float_does() {
    let properties = "int fraction is_nan is_finite is_infinite is_zero floor ceiling round";
    let functions = "sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh sqrt exp ln log \
                     to_radians to_degrees sign to_int to_float";
    let mut uses: Vec<_> = properties.split(' ').map(|name| format!("a.{name}")).collect();
    for name in properties.split(' ').chain(functions.split(' ')) {
        uses.extend([format!("{name}(a)"), format!("a.{name}()"), format!("[a].map(\"{name}\")")]);
    }
    uses.extend(["atan(a, b)", "hypot(a, b)", "log(a, b)"].map(String::from));
    for bounds in ["a, b, 0.5", "a, 2.5, b", "0.5, b, a", "a, 2.5, 0.5", "0.5, b, 0.5", "0.5, 2.5, a"] {
        uses.push(format!("let all = []; for x in range({bounds}) {{ all.push(x); }} all"));
    }
    for (execution, body) in uses.iter().flat_map(|body| BACK_ENDS.map(|execution| (execution, body))) {
        let rig = Rig::playing(execution, &format!("fn f(a, b) {{ {body} }}"));
        let call = |arguments: [Value; 2]| {
            rig.call_on(HERO, "f", &arguments).unwrap_or_else(|problem| panic!("{body}: {problem}"))
        };
        let wanted = call([1.0, 3.0].map(Value::Float));
        // The second call goes straight to the function that the first has found.
        (0..2).for_each(|_| assert_eq!(call([1, 3].map(Value::Int)), wanted, "{execution:?}: {body}"));
    }
}

#[test]
fn an_error_has_its_place_and_its_callers() {
    for execution in EVERY_MODE {
        let rig = Rig::playing(execution, "fn inner(a) {\n  a[3]\n}\nfn outer() {\n  inner([1])\n}");
        let problem = rig.call_on(HERO, "outer", &[]).unwrap_err();
        let stack: Vec<_> =
            problem.stack.iter().map(|caller| format!("{} {}", caller.function, caller.place)).collect();
        assert_eq!(problem.place.to_string(), "hero:2:5");
        assert_eq!(stack, ["`inner` hero:2:5", "`outer` hero:5:3"]);
    }
}

#[test]
fn a_change_to_this_is_never_lost_in_silence() {
    for execution in BACK_ENDS {
        let mut rig = Rig::new(execution);
        rig.play(FOE, "util", "fn make() { #{n: 1, get: |x| this.n += x} }");
        rig.play(HERO, "hero", "import \"util\" as util; fn f() { let m = util::make(); m.get(1); m.n }");
        assert_eq!(rig.call("f"), "2");
        rig.play(HERO, "hero", "fn f() { let m = Foe.make(); m.get(1); }");
        assert!(rig.call_on(HERO, "f", &[]).unwrap_err().cause.contains("would be lost"));
    }
}

#[test]
fn an_error_in_a_comparison_has_its_place_and_its_caller() {
    for (execution, name) in
        BACK_ENDS.into_iter().flat_map(|it| ["dedup", "order_by", "sort"].map(|name| (it, name)))
    {
        let rig =
            Rig::playing(execution, &format!("fn f() {{ let all = [1, 2, 3]; all.{name}(|a, b|\na / 0); }}"));
        let problem = rig.call_on(HERO, "f", &[]).unwrap_err();
        assert_eq!((problem.place.line(), problem.stack.len()), (2, 2), "{name}");
    }
}

#[test]
fn a_loops_head_cannot_leave_that_loop() {
    let heads = [
        "while ({ break; true }) {}",
        "do {} while ({ break; true })",
        "for x in ({ continue; [] }) {}",
        "loop { || { break; }; }",
    ];
    for body in heads {
        let problem = Rig::new(Execution::Compiled).load("hero", &format!("fn f() {{ {body} }}")).err();
        assert!(problem.is_some_and(|problem| problem.cause.contains("inside a loop")), "{body}");
    }
}

#[test]
fn an_error_that_is_thrown_again_keeps_its_origin() {
    for execution in BACK_ENDS {
        let rig =
            Rig::playing(execution, "fn inner() { 1 / 0 }\nfn f() { try { inner() } catch {\nthrow; } }");
        let problem = rig.call_on(HERO, "f", &[]).unwrap_err();
        assert_eq!(problem.stack.iter().map(|caller| caller.place.line()).collect::<Vec<_>>(), [1, 3]);
    }
}

#[test]
fn a_freed_node_is_an_error_that_names_it() {
    for execution in BACK_ENDS {
        for body in ["Foe.hp", "Foe.hp = 1", "Foe.position.x += 1", "Foe.make()", "this.kept.call()"] {
            let mut rig = Rig::new(execution);
            rig.play(FOE, "foe", "let hp = 1; fn make() { || this.hp }");
            rig.play(HERO, "hero", &format!("let kept = Foe.make(); fn f() {{ Foe.free(); {body} }}"));
            assert_eq!(rig.call_on(HERO, "f", &[]).unwrap_err().cause, "Foe has been freed", "{body}");
        }
    }
}

#[test]
fn a_field_is_an_error_to_its_own_functions_until_its_initializer_has_run() {
    for execution in BACK_ENDS {
        for early in
            ["this.late", "this.late.len()", "this.late.push(1)", "this.late = 1", "(|| this.late).call()"]
        {
            let mut rig = Rig::new(execution);
            let script = format!("let early = touch(); let late = [this.name]; fn touch() {{ {early} }}");
            let unit = rig.load("hero", &script).unwrap();
            assert_eq!(
                rig.attach(HERO, &unit).unwrap_err().cause,
                "`late` of Hero has no value yet",
                "{early}"
            );
        }
        let script = "let a = [this.name]; let b = touch(); let c = 5; fn touch() { this.a.len() + this.c }";
        assert_eq!(Rig::playing(execution, script).member("b"), "6");
    }
}
