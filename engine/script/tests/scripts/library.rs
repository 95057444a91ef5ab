//! Every function of the script library, called again and again on fresh and on shared arguments.

use std::collections::{BTreeMap, BTreeSet};
use std::process::{Command, Stdio};

use hotfoot_script::api::Role;
use hotfoot_script::{Api, Execution, Kind, Kinds, Value};

use crate::rig::{BACK_ENDS, Rig};
use crate::world::HERO;

/// Arguments to try, each with its type. `n` is 2, and keeps a value from being a constant, which is shared.
const SAMPLES: &[(Kind, &str, &str)] = &[
    (Kind::Unit, "()", "()"),
    (Kind::Bool, "bool", "true"),
    (Kind::Int, "int", "n"),
    (Kind::Float, "float", "0.5"),
    (Kind::Char, "char", "'l'"),
    (Kind::Vector, "vec2", "vec2(n, 1)"),
    (Kind::Text, "string", "`hello world, this is longer than a short string ${n}`"),
    (Kind::Text, "string", "`${n - 1}`"),
    (Kind::Text, "string", r#"`{ "key": [${n}] }`"#),
    (Kind::Array, "array", "[`b${n}`, `a${n}`, `a${n}`, `c${n}`]"),
    (Kind::Array, "array", "[n, 1, 3]"),
    (Kind::Map, "map", "#{ a: [n], b: `b${n}`, at: vec2(n, n), by: this, then: || n, shade: shade(n) }"),
    (Kind::Other, "range", "0..n"),
    (Kind::Other, "range=", "0..=n"),
    (Kind::Other, "steps", "range(0, 9, n)"),
    (Kind::Other, "blob", "`hello world, this is a longer blob ${n}`.to_blob()"),
    (Kind::Closure, "function", "|item| n > 1"),
    (Kind::Closure, "function", "|a, b| n > 1"),
    (Kind::Closure, "function", "|| n"),
];

/// So that a call meets several sets of argument types.
const CASES_PER_SITE: usize = 4;
/// The first call is interpreted, and later ones are compiled.
const REPEATS: usize = 3;
/// Holds the cases for the copy of this test that runs under valgrind.
const CASES: &str = "HOTFOOT_LIBRARY_CASES";

/// A function's name, and its arguments as places in [`SAMPLES`].
type Case = (String, Vec<usize>);

/// A script with two functions for each name and number of arguments, which make the call on fresh arguments
/// and on shared ones.
fn script<'a>(sites: impl Iterator<Item = (&'a str, usize)>) -> String {
    let samples: Vec<_> = SAMPLES.iter().map(|(.., text)| *text).collect();
    let makers: String =
        samples.iter().enumerate().map(|(at, text)| format!("{at} => {{ return {text}; }}\n")).collect();
    let mut script = format!("fn fresh(at) {{ let n = 2; switch at {{ {makers} }} }}\n");
    for (site, (name, arity)) in sites.enumerate() {
        let call = |argument: &str| {
            let arguments: Vec<_> = (0..arity).map(|at| argument.replace('#', &at.to_string())).collect();
            format!("{name}({})", arguments.join(", "))
        };
        script += &format!("fn fresh_{site}(at) {{ {} }}\n", call("fresh(at[#])"));
        script += &format!("fn shared_{site}(held) {{ {} }}\n", call("held[#]"));
    }
    script + "fn hold(at) { at.map(fresh) }"
}

fn places(samples: &[usize]) -> Value {
    Value::array(samples.iter().map(|&at| Value::Int(at as i64))).unwrap()
}

fn tuples(parameters: &[Kinds]) -> Vec<Vec<usize>> {
    parameters.iter().fold(vec![Vec::new()], |tuples, kinds| {
        let fitting = (0..SAMPLES.len()).filter(|&at| kinds.contains(SAMPLES[at].0));
        fitting.flat_map(|at| tuples.iter().map(move |tuple| [&tuple[..], &[at]].concat())).collect()
    })
}

/// For each function, a call that succeeds for each set of types that it takes.
fn find_cases() -> Vec<Case> {
    let api = Api::default();
    let mut candidates = BTreeMap::<(&str, usize), BTreeSet<Vec<usize>>>::new();
    for name in api.function_names() {
        let natives = api.named(name, Role::Function);
        let declared =
            natives.map(|native| native.parameters.iter().map(|parameter| parameter.kinds).collect());
        for parameters in
            declared.chain(api.library_signatures(name).iter().cloned()).collect::<Vec<Vec<_>>>()
        {
            candidates.entry((name, parameters.len())).or_default().extend(tuples(&parameters));
        }
    }
    // The parser wants something to curry.
    candidates.retain(|&site, _| site != ("curry", 1));
    candidates
        .insert(("curry", 2), tuples(&[Kind::Closure.only(), Kind::Array.only()]).into_iter().collect());

    let rig = Rig::playing(Execution::Interpreted, &script(candidates.keys().copied()));
    let mut cases = BTreeMap::new();
    for (site, (&(name, _), tuples)) in candidates.iter().enumerate() {
        for tuple in tuples {
            let outcome = rig.call_on(HERO, &format!("fresh_{site}"), &[places(tuple)]);
            let text =
                outcome.clone().unwrap_or_else(|problem| format!("{} {:?}", problem.cause, problem.help));
            for rust in ["::", "ImmutableString", "Hotfoot itself"] {
                assert!(!text.contains(rust), "{name} of {tuple:?} gives {text}");
            }
            if outcome.is_ok() {
                let types: Vec<_> = tuple.iter().map(|&at| SAMPLES[at].1).collect();
                cases.entry((name, types.len(), types)).or_insert((name.to_owned(), tuple.clone()));
            }
        }
    }
    let missed: BTreeSet<_> =
        api.function_names().filter(|name| cases.keys().all(|key| key.0 != *name)).collect();
    assert!(missed.is_empty(), "no sample suits {missed:?}");
    cases.into_values().collect()
}

fn call_all(cases: &[Case], execution: Execution) {
    let alike = cases.chunk_by(|a, b| (&a.0, a.1.len()) == (&b.0, b.1.len()));
    let sites: Vec<_> = alike.flat_map(|cases| cases.chunks(CASES_PER_SITE)).collect();
    let rig = Rig::playing(execution, &script(sites.iter().map(|cases| (&*cases[0].0, cases[0].1.len()))));
    let call = |name: &str, argument: &Value| {
        let instance = rig.vm.instance(HERO).unwrap();
        let index = instance.unit().function(name, 1).unwrap();
        let function = hotfoot_script::FunctionRef { unit: instance.unit().clone(), index };
        rig.vm.call_function(&function, &instance, &mut [argument.clone()]).unwrap()
    };
    rig.vm.run(|| {
        for (site, cases) in sites.iter().enumerate() {
            for case @ (_, samples) in *cases {
                let (places, [fresh, shared]) =
                    (places(samples), ["fresh", "shared"].map(|it| format!("{it}_{site}")));
                let held = call("hold", &places);
                let before = rig.vm.debug(&held);
                let results: BTreeSet<_> = (0..REPEATS)
                    .flat_map(|_| [call(&fresh, &places), call(&shared, &held)])
                    .map(|result| rig.vm.debug(&result))
                    .collect();
                assert_eq!((results.len(), rig.vm.debug(&held)), (1, before), "{case:?} gives {results:?}");
            }
        }
    });
    assert_eq!(rig.vm.interpreted_functions().is_empty(), execution != Execution::Interpreted);
}

#[test]
fn every_library_function_is_clean_under_valgrind() {
    if let Ok(given) = std::env::var(CASES) {
        let mut lines = given.lines();
        let execution = BACK_ENDS[lines.next().unwrap().parse::<usize>().unwrap()];
        let parse = |line: &str| {
            let mut words = line.split_whitespace();
            (words.next().unwrap().to_owned(), words.map(|word| word.parse().unwrap()).collect())
        };
        return call_all(&lines.map(parse).collect::<Vec<_>>(), execution);
    }
    let line =
        |(name, samples): &Case| samples.iter().fold(format!("\n{name}"), |line, at| format!("{line} {at}"));
    let cases: String = find_cases().iter().map(line).collect();
    let start = |back_end: usize| {
        Command::new("valgrind")
            .args(["--quiet", "--error-exitcode=9", "--smc-check=all-non-file", "--undef-value-errors=no"])
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", "library::every_library_function_is_clean_under_valgrind"])
            .env(CASES, format!("{back_end}{cases}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("this test needs valgrind, which `./dev test` installs")
    };
    for ended in [0, 1].map(start).map(|child| child.wait_with_output().unwrap()) {
        let [stdout, stderr] = [&ended.stdout, &ended.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(ended.status.success() && stdout.contains("1 passed"), "{stdout}{stderr}");
    }
}

#[test]
fn reading_a_part_of_a_shared_value_gives_what_rhai_does() {
    let numbers = ["-9", "-2", "0", "1", "9", "9223372036854775807", "(-9223372036854775807 - 1)"];
    let mut calls = vec!["map.keys()".to_owned(), "map.values()".to_owned(), "bytes.len()".to_owned()];
    for a in numbers {
        calls.extend([format!("items.get({a})"), format!("bytes.get({a})"), format!("items.extract({a})")]);
        for b in numbers {
            let parts = [format!("{a}, {b}"), format!("{a}..{b}"), format!("{a}..={b}")];
            for call in ["items.extract", "bytes.extract", "bytes.parse_le_int", "bytes.parse_be_float"] {
                calls.extend(parts.iter().map(|part| format!("{call}({part})")));
            }
        }
    }
    for sought in ["1", "2", "2.0", "'c'", "[3]", "[4]", "#{ a: 1 }", "()", "true"] {
        calls.extend([format!("items.contains({sought})"), format!("items.index_of({sought})")]);
        calls.extend(numbers.map(|start| format!("items.index_of({sought}, {start})")));
    }
    calls.extend([0, 98, 354, -158].map(|byte| format!("bytes.contains({byte})")));
    calls.extend(["a", "z"].map(|key| format!("map.get(\"{key}\")")));
    let script = format!(
        r#"fn f() {{
            let items = [1, 2.0, "c", [3], #{{ a: 1 }}, (), 1]; let map = #{{ b: [1], a: 2 }};
            let bytes = "bytes, over eight".to_blob();
            [{}].map(|result| to_debug(result))
        }}"#,
        calls.join(",\n")
    );
    let wanted = rhai::Engine::new().eval::<String>(&format!("{script} to_debug(f())")).unwrap();
    assert_eq!(Rig::playing(Execution::Interpreted, &script).call("f"), wanted);
}
