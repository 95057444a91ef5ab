//! Persistent data, which lasts from one launch to the next: save data and the player's input bindings.

mod chunks;
mod records;
mod undo;
pub mod values;

pub use chunks::MOST_KEPT_BYTES;
pub use records::{KeptFile, Records, Unreadable};
pub(crate) use undo::UndoLog;

#[derive(Clone, Default)]
pub struct Kept {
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
