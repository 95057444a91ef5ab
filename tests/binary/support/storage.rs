use hotfoot_game::{Records, SaveFile, Storage};
use hotfoot_problem::Problem;

/// Storage that holds at most one file, and discards what is written.
#[derive(Default)]
pub struct ReadOnlyStorage(pub Option<(SaveFile, Records)>);

impl Storage for ReadOnlyStorage {
    fn read(&mut self, _: &str, wanted: SaveFile) -> Option<Records> {
        self.0.clone().filter(|(file, _)| *file == wanted).map(|(_, records)| records)
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn write(&mut self, _: &str, _: SaveFile, _: Records) {}

    fn flush(&mut self) {}

    fn take_problems(&mut self) -> Vec<Problem> {
        Vec::new()
    }
}
