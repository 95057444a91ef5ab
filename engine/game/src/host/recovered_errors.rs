//! The script errors that an exported game has recovered from, deduplicated for its log.

use std::collections::BTreeMap;

use hotfoot_problem::Problem;

use crate::state::save_data::UndoLog;

/// The limit on distinct messages for one source location. An error may quote a value that changes in every tick.
const MAX_CAUSES_PER_PLACE: usize = 5;

#[derive(Default)]
pub struct RecoveredErrors {
    /// The messages seen so far, by file and offset.
    causes: BTreeMap<(String, usize), Vec<String>>,
    pub unreported: Vec<Problem>,
    pub timeouts_in_tick: u32,
    pub undo_log: UndoLog,
}

impl RecoveredErrors {
    pub fn is_empty(&self) -> bool {
        self.causes.is_empty()
    }

    pub fn record(&mut self, problem: Problem) {
        let place = (problem.place.source().path().to_owned(), problem.place.span().start);
        let causes = self.causes.entry(place).or_default();
        if causes.len() < MAX_CAUSES_PER_PLACE && !causes.contains(&problem.cause) {
            causes.push(problem.cause.clone());
            self.unreported.push(problem);
        }
    }
}
