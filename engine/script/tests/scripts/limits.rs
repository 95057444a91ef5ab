//! No script hangs, aborts or panics the runtime, and the next call works as before.

use std::process::Command;
use std::time::Duration;

use hotfoot_problem::Problem;
use hotfoot_script::{Execution, limits};

use crate::rig::{BACK_ENDS, Rig};
use crate::world::HERO;

const HELPERS: &str = r#"
    let kept;
    fn healthy() { let sum = 0; for i in 0..4 { sum += same(i); } sum }
    fn same(x) { x }
    fn wide(n) { if n > 0 { wide(n - 1); wide(n - 1); } }
    fn deep(n) { if n == 0 { 0 } else { 1 + deep(n - 1) } }
    fn endless(n) { endless(n) }
    fn through_host(n) { this.send("through_host", n) }
    fn through_map(n) { [n].map(through_map) }
    fn through_library(n) { [n].for_each(|| through_library(n)) }
    fn through_sort(a, b) { [a, b].sort(through_sort) }
    fn through_try(n) { try { through_try(n) } catch { through_try(n) } }
"#;

fn outcome_on(mut rig: Rig, body: &str) -> Result<String, Problem> {
    let unit = rig.load("hero", &format!("fn f() {{ {body} }}{HELPERS}"))?;
    rig.attach(HERO, &unit)?;
    let result = rig.call_on(HERO, "f", &[]);
    // These run on the caller's own small stack.
    rig.state_hash();
    rig.reload("hero", &format!("fn f() {{ {body} }}{HELPERS}"))?;
    assert_eq!(rig.call("healthy"), "6");
    result
}

/// It must be the same on every back end.
#[track_caller]
fn outcome(body: &str) -> Result<String, Problem> {
    let [interpreted, others @ ..] = BACK_ENDS.map(|execution| outcome_on(Rig::new(execution), body));
    assert!(others.iter().all(|other| *other == interpreted), "{body:.200}: {interpreted:?} or {others:?}");
    interpreted
}

#[track_caller]
fn assert_refused(body: &str, cause: &str) {
    let problem = outcome(body).expect_err(body);
    assert!(problem.cause.contains(cause), "{body:.200}: {}", problem.cause);
}

#[test]
fn the_watchdog_ends_whatever_runs_too_long() {
    let bodies = [
        "loop {}",
        "do { continue; } while false;",
        "loop { try { while true {} } catch {} }",
        "for i in 0..9223372036854775807 {}",
        "for x in range(0.0, 1.0 / 0.0, 1.0) {}",
        "[1, 2].sort(|a, b| { loop {} })",
        "[1].for_each(|| { loop {} })",
        "let s = \"a\"; for i in 0..22 { s += s; } let all = []; all.pad(1000000, s + 1); all.contains(s + 2)",
        "[1, 2].dedup(|a, b| { loop {} })",
        "apply(|x| { loop {} }, 1)",
        "wide(100)",
    ];
    for (execution, body) in BACK_ENDS.into_iter().flat_map(|execution| bodies.map(|body| (execution, body)))
    {
        let mut rig = Rig::with_time_limit(execution, Duration::from_millis(30));
        rig.play(HERO, "hero", &format!("fn f() {{ {body} }} fn g() {{ 6 }} {HELPERS}"));
        let problem = rig.call_on(HERO, "f", &[]).expect_err(body);
        assert!(problem.cause.contains("without finishing the tick"), "{body}: {problem}");
        assert_eq!(rig.call("g"), "6");
    }
}

#[test]
fn compiling_a_large_script_is_not_taken_for_an_endless_loop() {
    // Longer than the watchdog counts for any one stall of a busy machine.
    let mut rig = Rig::with_time_limit(Execution::Precompiled, Duration::from_millis(400));
    let steps = "this.items[0] += this.items[1];".repeat(20);
    let functions: String = (0..150).map(|index| format!("fn step{index}() {{ {steps} }}\n")).collect();
    let calls: String = (0..150).map(|index| format!("step{index}();")).collect();
    rig.play(HERO, "hero", &format!("let items = [0, 1]; fn f() {{ {calls} this.items[0] }} {functions}"));
    assert_eq!(rig.call("f"), "3000");
}

#[test]
fn an_endless_constant_is_a_load_error() {
    let mut rig = Rig::with_time_limit(Execution::Mixed, Duration::from_millis(30));
    let problem = rig.load("hero", "const A = loop {};").err().unwrap();
    assert!(problem.cause.contains("without finishing"), "{problem}");
}

#[test]
fn calls_nest_to_the_limit_and_no_further() {
    let most = limits::CALL_DEPTH - 2;
    assert_eq!(outcome(&format!("deep({most})")).unwrap(), most.to_string());
    assert_refused(&format!("deep({most} + 1)"), "calls nest more than");
    for body in [
        "endless(1)",
        "through_host(1)",
        "through_map(1)",
        "through_library(1)",
        "through_sort(1, 2)",
        "through_try(1)",
        "let f; f = || f.call(); f.call()",
        "let m = #{again: || this.again()}; m.again()",
    ] {
        assert_refused(body, "calls nest more than");
    }
}

#[test]
fn nothing_outgrows_its_limit() {
    for body in [
        "[].pad(9223372036854775807, 0)",
        "let row = []; row.pad(5000, 0); let grid = []; grid.pad(5000, row);",
        "blob(9223372036854775807)",
        "let n = 1 << 40; blob(n, 1)",
        "blob().pad(1 << 40, 0)",
        "[1 << 40].map(\"blob\")",
        "let b = blob(1 << 20); loop { b += b; }",
        "let s = \"\"; s.pad(1 << 40, 'a');",
        "let s = \"\"; s.pad(100000, \"abcdefghij\"); s.replace(\"\", s);",
        "let s = \"\"; s.pad(100000, 'a'); s.replace('a', s);",
        "let s = \"a\"; loop { s += s; }",
        "let s = \"a\"; loop { s = s + s; }",
        "let s = \"a\"; loop { s = `${s}${s}`; }",
        "let m = #{s: \"a\"}; loop { try { m.s += m.s; } catch {} }",
    ] {
        assert_refused(body, "this makes more than");
    }
}

#[test]
fn a_text_too_long_to_hold_is_refused_before_it_is_made() {
    let many = "let s = \"a\"; for i in 0..23 { s += s; } let a = []; a.pad(100000, s);";
    for text in ["print(a)", "debug(a)", "`${a}`", "a.to_string()", "\"\" + a", "s += a", "#{a: a}.to_json()"]
    {
        assert_refused(&format!("{many} {text}"), "this makes more than");
    }
    assert!(outcome(&format!("{many} throw a")).unwrap_err().cause.contains("nothing caught"));
}

#[test]
fn values_nest_to_the_limit_and_no_further() {
    let nest =
        |times: usize, step: &str| format!("let a = []; for i in 0..{times} {{ {step} }} this.kept = a;");
    outcome(&nest(limits::NESTING, "a = [a];")).unwrap();
    for step in [
        "a = [a];",
        "a = #{inner: a};",
        "let b = []; b.push(a); a = b;",
        "let b = [0]; b[0] = a; a = b;",
        "let b = []; b += #{a: a}; a = b;",
        "let b = []; b.pad(1, a); a = b;",
        "a = [0].map(|x| a);",
        "a = [0].zip([0], |x, y| a);",
        "let b = [0]; b.for_each(|| this = a); a = b;",
    ] {
        assert_refused(&nest(limits::NESTING + 5, step), "nest more than");
    }
    let brackets = format!("{}{}", "[".repeat(300), "]".repeat(300));
    assert_refused(&format!("parse_json(`{{\"a\": {brackets}}}`)"), "nest more than");
}

#[test]
fn long_chains_of_closures_are_hashed_and_dropped() {
    for step in ["let g = f; f = || g;", "let g = [f]; f = || g.pop();", "f = Fn(\"same\").curry(f);"] {
        outcome(&format!("let f = || 1; for i in 0..20000 {{ {step} }} this.kept = f;")).unwrap();
    }
}

#[test]
fn expressions_nest_to_the_limit_and_no_further() {
    let shapes: [fn(usize) -> String; 7] = [
        |n| format!("{}1{}", "(1 + ".repeat(n), ")".repeat(n)),
        |n| format!("1{}", " + 1".repeat(n)),
        |n| format!("{}1{}", "same(".repeat(n), ")".repeat(n)),
        |n| format!("{}1{}", "{ ".repeat(n), " }".repeat(n)),
        |n| format!("{}{{ 1 }}", "if false {} else\n".repeat(n)),
        |n| format!("1{}", ".abs()".repeat(n)),
        |n| format!("let f = {}1; 1", "|| ".repeat(n)),
    ];
    for shape in shapes {
        outcome(&shape(limits::EXPRESSION_DEPTH / 10)).unwrap();
        assert_refused(&shape(limits::EXPRESSION_DEPTH * 5), "nests more than");
    }
}

#[test]
fn very_long_functions_run() {
    let arms: String = (0..20_000).map(|arm| format!("{arm} => {},\n", arm * 2)).collect();
    assert_eq!(outcome(&format!("switch 19999 {{ {arms} }}")).unwrap(), "39998");
    let arms: String = (0..99).map(|arm| format!("{arm} if x != 7 => {arm},\n")).collect();
    let sum = format!(
        "let sum = 0; for x in -1..102 {{ sum += switch x {{ {arms} 0..100 => 1000, _ => 0 }}; }} sum"
    );
    assert_eq!(outcome(&sum).unwrap(), (98 * 99 / 2 - 7 + 2000).to_string());
    assert_eq!(outcome(&format!("let x = 1; [{}].len()", "x,\n".repeat(1100))).unwrap(), "1100");
}

#[test]
fn files_and_calls_past_their_limits_do_not_load() {
    let list = |count| (0..count).map(|index| format!("p{index}")).collect::<Vec<_>>().join(", ");
    assert_refused(&format!("|{}| 1", list(limits::PARAMETERS + 1)), "at most");
    assert_refused(&format!("Fn(\"same\").call({})", "1, ".repeat(limits::PARAMETERS + 1)), "at most");
    assert_refused("let f = Fn(\"same\"); loop { f = f.curry(1); }", "fixes more than");
    assert_refused(&"\n".repeat(limits::LINES), "at most");
    assert_refused(&" ".repeat(limits::LINES), "at most");
}

#[test]
fn the_library_takes_extreme_arguments() {
    let (least, most) = ("(-9223372036854775807 - 1)", "9223372036854775807");
    let ranges = [format!("{least}..{most}"), format!("{least}..={most}"), format!("{most}..={least}")];
    let pairs = [least, most, "0"].into_iter().flat_map(|a| [least, most].map(|b| format!("{a}, {b}")));
    let lists: Vec<_> = [least, "\"\"", "5, \"\"", "\"\", \"\""]
        .map(str::to_owned)
        .into_iter()
        .chain(ranges)
        .chain(pairs)
        .collect();
    let api = crate::world::api();
    let is_method = |name: &&str| !api.library_arities(name).is_empty() && !["print", "debug"].contains(name);
    for name in api.function_names().filter(is_method) {
        // These refuse for good, where the others give errors that can be caught.
        let lists = lists.iter().filter(|list| !(["pad", "blob"].contains(&name) && list.contains(most)));
        let calls: String =
            lists.map(|list| format!("try {{ let x = x; x.{name}({list}); }} catch {{}}\n")).collect();
        let body = format!("for x in [\"aé\", [1, 2], blob(2), #{{a: 1}}, -1, 0.5, 0..2] {{ {calls} }}");
        outcome_on(Rig::new(Execution::Interpreted), &body).unwrap_or_else(|problem| panic!("{problem}"));
    }
}

#[test]
fn what_is_withheld_cannot_be_reached_by_name() {
    for body in [
        "Fn(\"sleep\").call(99)",
        "[99].map(\"sleep\")",
        "[1].all(\"exit\")",
        "Fn(\"eval\").call(\"1\")",
        "Fn(\"+=\").call([1], 2)",
    ] {
        assert_refused(body, "has no function");
    }
    for body in ["sleep(1)", "exit()", "timestamp()", "eval(\"1\")", "is_def_var(\"a\")", "is_shared(1)"] {
        assert_refused(body, "unknown function");
    }
}

/// Memory is measured for the whole process, so this would stop the other tests' scripts too.
#[test]
fn the_watchdog_ends_what_eats_the_memory() {
    const ALONE: &str = "HOTFOOT_TEST_IS_ALONE";
    if std::env::var_os(ALONE).is_some() {
        let body =
            "let s = \"a\"; for i in 0..22 { s += s; } let a = []; for i in 0..2000 { a.push(s + i); }";
        let problem = outcome_on(Rig::new(Execution::Mixed), body).unwrap_err();
        return assert!(problem.cause.contains("MiB in one tick"), "{problem}");
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.arg("the_watchdog_ends_what_eats_the_memory").env(ALONE, "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}
