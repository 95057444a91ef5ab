//! Persistent data, which lasts from one launch to the next: save data and the player's input bindings.

mod chunks;
mod records;
mod undo;
pub mod values;

pub use chunks::MAX_SAVE_BYTES;
pub use records::{Records, SaveFile, SaveFileError};
pub(crate) use undo::UndoLog;

#[derive(Clone, Default)]
pub struct SaveData {
    pub save: Records,
    pub bindings: Records,
}

impl SaveData {
    pub fn file(&mut self, file: SaveFile) -> &mut Records {
        match file {
            SaveFile::Save => &mut self.save,
            SaveFile::Bindings => &mut self.bindings,
        }
    }
}
