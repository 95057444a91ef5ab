//! `hotfoot test`: the command that runs a game's tests.

use std::sync::Arc;

use clap::Args;
use hotfoot_assets::Folder;
use hotfoot_player::failure::{CommandError, outcome};
use hotfoot_player::terminal;
use hotfoot_problem::Problem;

use crate::Suite;

#[derive(Args)]
pub(super) struct TestOptions {
    /// Run only the tests that have this in their name or their file's
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run scripts on the interpreter alone
    #[arg(long)]
    interpret: bool,
}

pub(super) fn test(folder: Folder, options: &TestOptions) -> Result<(), CommandError> {
    let suite = Suite::new(Arc::new(folder), options.interpret, |line| terminal::print(line));
    let (mut passed, mut failed, mut shown) = (0, 0, Vec::new());
    // Each problem is shown once, since a broken scene fails every test in the same way.
    let mut show = |problems: Vec<Problem>| {
        let new: Vec<_> = problems.into_iter().filter(|problem| !shown.contains(problem)).collect();
        terminal::report(&new);
        shown.extend(new);
    };
    for test in suite.tests() {
        let title = format!("{} {}", test.path, test.name.as_deref().unwrap_or("does not load"));
        // A file that fails to load is never filtered out, since it may contain a matching test.
        if test.name.is_some() && options.filter.as_ref().is_some_and(|filter| !title.contains(filter)) {
            continue;
        }
        let problems = suite.run(&test);
        let has_failed = problems.iter().any(Problem::is_error);
        *(if has_failed { &mut failed } else { &mut passed }) += 1;
        terminal::print(format_args!("{} {title}", if has_failed { "FAIL" } else { "ok  " }));
        show(problems);
    }
    show(suite.problems());
    if passed + failed == 0 {
        if let Some(filter) = &options.filter {
            return Err(format!("no test has `{filter}` in its name or its file's").into());
        }
        terminal::eprint("There are no tests: write `fn test_something()` in a .rhai file under tests/.");
    }
    terminal::print(format_args!("{passed} passed, {failed} failed"));
    outcome(failed > 0)
}
