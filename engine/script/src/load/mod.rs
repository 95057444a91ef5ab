//! From a file to a [`Unit`] whose constants have their values.

mod abandoned;
mod constants;

use std::rc::Rc;

use hotfoot_problem::{Problem, Source};

use crate::Vm;
use crate::rewrite::{Environment, Rewritten, rewrite};
use crate::unit::Unit;

pub struct Loaded {
    /// There even with errors, if the file parses, so that further checks can report in the same run.
    /// It must not be run then.
    pub unit: Option<Rc<Unit>>,
    pub problems: Vec<Problem>,
    /// Whether it and its imports are free of errors.
    pub is_sound: bool,
}

impl Vm {
    pub fn load(&self, source: &Source, environment: &mut dyn Environment) -> Loaded {
        let loaded = self.run(|| {
            let Rewritten { unit, mut problems, has_imports: mut is_sound } =
                rewrite(self.api(), source, environment)?;
            // Parsing a large file is no fault of its constants.
            self.renew_allowance();
            environment
                .computing_constants(&mut || constants::evaluate(self, &unit, is_sound, &mut problems));
            abandoned::watch(&unit);
            problems.sort_by_key(|problem| problem.place.span().start);
            // Some expressions are rewritten twice.
            problems.dedup();
            is_sound &= !problems.iter().any(Problem::is_error);
            Ok(Loaded { unit: Some(unit), problems, is_sound })
        });
        loaded.unwrap_or_else(|problems| Loaded { unit: None, problems, is_sound: false })
    }
}
