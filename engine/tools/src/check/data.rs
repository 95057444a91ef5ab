//! Checks the files and folders that `data` and `files` are given.

use hotfoot_game::project::LoadFailure;
use hotfoot_script::{Position, Value};

use super::pass::Pass;
use super::script::Checker;

impl Checker<'_> {
    /// Loading it also has it ready for the tick that first reads it.
    pub fn data_file(&mut self, written: &str, position: Position) {
        if self.pass != Pass::Certain {
            return;
        }
        match self
            .file(written, None)
            .map_err(LoadFailure::Missing)
            .and_then(|()| self.resolver.project.data(written))
        {
            Ok(_) => {}
            Err(LoadFailure::Missing(cause)) => self.fail(position, cause),
            Err(LoadFailure::Broken(problems)) => self.problems.extend(problems),
        }
    }

    /// The files in it become part of the game.
    pub fn folder(&mut self, written: &str, position: Position) {
        if self.pass != Pass::Certain {
            return;
        }
        match self.resolver.project.listing(written) {
            Ok(listing) if listing.inside().is_empty() => {
                let help = "a path starts at the project's root, and subfolders are not listed".to_owned();
                self.warn(position, format!("there is no file in a folder `{written}`"), help);
            }
            Ok(listing) => {
                let paths = listing
                    .inside()
                    .iter()
                    .filter_map(|path| if let Value::Text(path) = path { Some(path) } else { None });
                self.resolver.project.required.extend(paths.map(|path| path.as_str().into()));
            }
            Err(failure) => self.fail(position, failure),
        }
    }
}
