//! What is kept from one launch to the next: save data and the player's bindings. Both are part of the game's
//! state. The runtime lends a [`Storage`] to a game that may touch the player's files.

pub(crate) mod bindings;
mod chunks;
mod keeper;
mod records;
pub(crate) mod values;

pub use chunks::MOST_KEPT_BYTES;
use hotfoot_problem::Problem;
pub(crate) use keeper::Keeper;
pub use records::{Records, Unreadable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptFile {
    Save,
    Bindings,
}

impl KeptFile {
    pub const ALL: [Self; 2] = [Self::Save, Self::Bindings];

    pub fn name(self) -> &'static str {
        ["save", "bindings"][self as usize]
    }
}

#[derive(Clone, Default, Hash)]
pub(crate) struct Kept {
    pub save: Records,
    pub bindings: Records,
}

impl Kept {
    pub fn file(&mut self, file: KeptFile) -> &mut Records {
        match file {
            KeptFile::Save => &mut self.save,
            KeptFile::Bindings => &mut self.bindings,
        }
    }
}

/// The player's files. `id` is the game's.
pub trait Storage {
    /// `None` if there is nothing that can be used.
    fn read(&mut self, id: &str, file: KeptFile) -> Option<Records>;
    /// Whether it wants to hear of changes now. While it does not, they gather in the game.
    fn is_ready(&self) -> bool;
    /// Returns at once.
    fn write(&mut self, id: &str, file: KeptFile, records: Records);
    /// Waits until all that it was given is written, or has failed.
    fn flush(&mut self);
    fn take_problems(&mut self) -> Vec<Problem>;
}
