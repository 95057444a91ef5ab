use std::sync::Arc;

use hotfoot_assets::Folder;
use hotfoot_player::failure::{Failure, outcome};
use hotfoot_player::terminal::{self, counted};

pub(super) fn check(folder: Folder) -> Result<(), Failure> {
    let problems = crate::check_game(Arc::new(folder));
    terminal::report(&problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    terminal::print(match problems.len() {
        0 => "No problems.".to_owned(),
        all => format!("{}, {}", counted(errors, "error"), counted(all - errors, "warning")),
    });
    outcome(errors > 0)
}
