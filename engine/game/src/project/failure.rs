//! Load errors, and removing duplicate problems.

use std::collections::BTreeSet;

use hotfoot_problem::{Place, Problem};
use hotfoot_script::Error;

/// Why a file cannot be used.
pub enum LoadFailure {
    /// The file cannot be read, or has no lines to point at, so the error is reported where the file is referenced.
    Missing(String),
    Broken(Vec<Problem>),
}

impl LoadFailure {
    pub fn into_problems(self, named_at: &Place) -> Vec<Problem> {
        match self {
            Self::Missing(cause) => vec![Problem::error(named_at.clone(), cause)],
            Self::Broken(problems) => problems,
        }
    }
}

impl From<String> for LoadFailure {
    fn from(cause: String) -> Self {
        Self::Missing(cause)
    }
}

impl From<LoadFailure> for Error {
    fn from(failure: LoadFailure) -> Self {
        match failure {
            LoadFailure::Missing(cause) => cause.into(),
            LoadFailure::Broken(problems) => match problems.into_iter().find(Problem::is_error) {
                Some(problem) => hotfoot_script::error_from_problem(problem),
                None => "a file does not load".into(),
            },
        }
    }
}

/// A problem's file, place and cause.
pub(super) type ProblemKey = (String, usize, String);

pub(super) fn key_of(problem: &Problem) -> ProblemKey {
    (problem.place.source().path().to_owned(), problem.place.span().start, problem.cause.clone())
}

/// Removes each problem that has the same place and cause as an earlier one, preserving the order.
pub fn dedup_problems(problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    problems.into_iter().filter(|problem| seen.insert(key_of(problem))).collect()
}
