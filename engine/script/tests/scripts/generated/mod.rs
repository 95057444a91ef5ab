//! Generated programs must do the same compiled, interpreted and, where they can run there, on plain Rhai.
//! `cross/web/programs` runs this in a browser too.

mod generator;
mod grammar;
mod plain;
mod program;

use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use hotfoot_problem::Problem;
use hotfoot_script::{Execution, Platform};
use program::Program;

use crate::rig::Rig;
use crate::world::{CANNOT_ORDER, FOE, HERO, is_about_order};

/// As many as take a few seconds in an unoptimised build.
pub const PROGRAMS: u64 = 60;
/// Failures that are shrunk and shown before the test gives up.
const MOST_FAILURES: usize = 8;

/// For one call. A few programs in a hundred thousand do exponential work, and are given up and named.
const TIME_LIMIT: Duration = Duration::from_secs(10);

const UTIL: &str = "const BASE = 10; fn twice(x) { x * 2 }";

/// What one call from the host did.
#[derive(Debug, PartialEq)]
struct Call {
    printed: Vec<String>,
    result: Result<String, Problem>,
    /// The variant of Rhai's error.
    error_kind: Option<String>,
    state: (u64, String),
}

/// It fails where the program does not load, as happens to one that is being shrunk.
fn run(program: &Program, execution: Execution) -> Result<Vec<Call>, Problem> {
    let (mut rig, files) = (Rig::with_time_limit(execution, TIME_LIMIT), program.files());
    let mut unit = rig.load("util", UTIL)?;
    for (path, text) in &files {
        unit = rig.load(path, text)?;
    }
    rig.attach(HERO, &unit)?;
    rig.attach(FOE, &unit)?;
    let mut calls = Vec::new();
    for (index, entry) in program.entries().enumerate() {
        if program.uses_engine && index == 2 && program.seed.is_multiple_of(5) {
            files.iter().try_for_each(|(path, text)| rig.reload(path, text).map(drop))?;
        }
        let node =
            if program.uses_engine && index == 3 && program.seed.is_multiple_of(3) { FOE } else { HERO };
        let result = rig.vm.run(|| rig.try_call(node, &entry, &[]));
        let interpreted = rig.vm.interpreted_functions();
        let is_refused = |why: &String| !why.ends_with("it has not run enough to be compiled");
        match execution {
            Execution::Interpreted => assert!(!interpreted.is_empty()),
            Execution::Precompiled => assert_eq!(interpreted, [""; 0], "seed {}", program.seed),
            _ => assert!(!interpreted.iter().any(is_refused), "seed {}: {interpreted:?}", program.seed),
        }
        let error_kind = result.as_ref().err().map(|error| plain::kind_of(error));
        let result = result.map_err(|error| rig.report(&error));
        let state = (rig.state_hash(), rig.world().describe());
        calls.push(Call { printed: rig.take_printed(), result, error_kind, state });
    }
    Ok(calls)
}

enum Verdict {
    Agreed { with_plain_rhai: bool, errors: usize, calls: Vec<Call> },
    DoesNotLoad(Problem),
    Differs(String),
    TakesTooLong,
}

fn judge(program: &Program) -> Verdict {
    let start = hotfoot_jit::System.now();
    let interpreted = match run(program, Execution::Interpreted) {
        Ok(_) if hotfoot_jit::System.now() - start >= TIME_LIMIT => return Verdict::TakesTooLong,
        Ok(calls) => calls,
        Err(problem) => return Verdict::DoesNotLoad(problem),
    };
    let mut problems = interpreted.iter().filter_map(|call| call.result.as_ref().err());
    let errors = problems.clone().count();
    if let Some(panic) = problems.find(|problem| problem.cause.starts_with("Hotfoot itself failed")) {
        return Verdict::Differs(panic.to_string());
    }
    let also = [Execution::Mixed, Execution::Precompiled].get(program.seed as usize % 16).copied();
    for execution in [Execution::Compiled].into_iter().chain(also) {
        let calls = run(program, execution).expect("it has loaded once");
        if let Some((wanted, found)) = interpreted.iter().zip(&calls).find(|(wanted, found)| wanted != found)
        {
            return Verdict::Differs(format!("Interpreted: {wanted:?}\n{execution:?}: {found:?}"));
        }
    }
    // Rhai gives `false` for `() < 2`, and has no limits on size.
    let is_refused_here = interpreted.iter().any(|call| {
        call.printed.iter().any(|line| line == CANNOT_ORDER)
            || call.result.as_ref().is_err_and(|problem| {
                is_about_order(&problem.cause) || problem.cause.contains("this makes more than")
            })
    });
    let on_rhai = (!program.uses_engine && !is_refused_here).then(|| plain::run(program)).flatten();
    match interpreted.iter().zip(on_rhai.iter().flatten()).find(|(ours, theirs)| !theirs.agrees_with(ours)) {
        Some((ours, theirs)) => Verdict::Differs(format!("Hotfoot: {ours:?}\nRhai: {theirs:?}")),
        None => Verdict::Agreed { with_plain_rhai: on_rhai.is_some(), errors, calls: interpreted },
    }
}

/// Panics if any program differs. The last line has a digest of all that they did, which is the same on every platform.
pub fn compare(first: u64, count: u64, print: fn(&str)) {
    let grammar = grammar::Grammar::parse(include_str!("grammar.txt"));
    let (mut failures, mut plain, mut on_rhai, mut failed_calls, mut too_long) = (0, 0, 0, 0, 0);
    let mut digest = DefaultHasher::new();
    for seed in first..first + count {
        let mut program = generator::generate(&grammar, seed);
        plain += usize::from(!program.uses_engine);
        match judge(&program) {
            Verdict::Agreed { with_plain_rhai, errors, calls } => {
                calls.iter().for_each(|call| {
                    digest.write(format!("{:?}", (&call.printed, &call.result, &call.state.1)).as_bytes())
                });
                on_rhai += usize::from(with_plain_rhai);
                failed_calls += errors;
                continue;
            }
            Verdict::TakesTooLong => {
                too_long += 1;
                print(&format!("seed {seed} takes too long to compare:\n{}\n", program.text()));
                continue;
            }
            Verdict::DoesNotLoad(problem) => print(&format!("seed {seed} does not load:\n{problem}\n")),
            Verdict::Differs(mut difference) => {
                program.shrink(|smaller| match judge(smaller) {
                    Verdict::Differs(still) => {
                        difference = still;
                        true
                    }
                    _ => false,
                });
                print(&format!("seed {seed}:\n{}\n{difference}\n", program.text()));
            }
        }
        failures += 1;
        assert!(failures < MOST_FAILURES, "gave up at seed {seed}");
    }
    print(&format!(
        "{count} programs; {plain} use no engine feature, and {on_rhai} of those were compared with plain Rhai; \
         {failed_calls} of {} calls ended in an error; digest {:016x}",
        count * program::ENTRIES as u64,
        digest.finish()
    ));
    assert_eq!(failures, 0);
    assert!(too_long <= count / 1000, "{too_long} were given up");
    // A few programs say too little about the share.
    if count >= PROGRAMS {
        assert!(on_rhai as u64 * 3 >= count, "only {on_rhai} programs reached plain Rhai");
    }
}
