//! A running game's errors, warnings and notices, and which of them have been reported.

use hotfoot_problem::Problem;

use crate::project::dedup_problems;
use crate::sim::faults::FaultTracker;

#[derive(Default)]
pub struct Diagnostics {
    /// The error that has stopped the game.
    pub error: Option<Problem>,
    /// Notices and run-time warnings since the last reload.
    pub notices: Vec<Problem>,
    pub node_faults: FaultTracker,
    published: Vec<Problem>,
    unreported: Vec<Problem>,
}

impl Diagnostics {
    /// Returns whether any of them is new.
    pub(super) fn add_notices(&mut self, notices: Vec<Problem>) -> bool {
        let count = self.notices.len();
        if !notices.is_empty() {
            self.notices = dedup_problems(self.notices.drain(..).chain(notices));
        }
        self.notices.len() != count
    }

    /// Forgets that the error and the notices were reported, so that any which recurs after a reload is reported again.
    pub fn report_again(&mut self) {
        self.published
            .retain(|problem| !self.notices.contains(problem) && self.error.as_ref() != Some(problem));
    }

    pub(super) fn publish(&mut self, of_files: Vec<Problem>) {
        let problems =
            dedup_problems(self.error.iter().cloned().chain(of_files).chain(self.notices.iter().cloned()));
        self.unreported.extend(problems.iter().filter(|problem| !self.published.contains(problem)).cloned());
        self.published = problems;
    }

    pub(super) fn published(&self) -> &[Problem] {
        &self.published
    }

    pub(super) fn take_unreported(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.unreported)
    }
}
