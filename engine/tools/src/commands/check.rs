use std::sync::Arc;

use hotfoot_assets::Folder;
use hotfoot_player::failure::{CommandError, outcome};
use hotfoot_player::terminal::{self, pluralize};

pub(super) fn check(folder: Folder) -> Result<(), CommandError> {
    let problems = crate::check_game(Arc::new(folder));
    terminal::report(&problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    terminal::print(match problems.len() {
        0 => "No problems.".to_owned(),
        all => format!("{}, {}", pluralize(errors, "error"), pluralize(all - errors, "warning")),
    });
    outcome(errors > 0)
}
