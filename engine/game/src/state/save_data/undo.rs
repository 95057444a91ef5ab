//! An undo log for save data and rebindings. With a snapshot, each call that sets a key would copy all the others.

use std::collections::BTreeMap;

use super::{Records, SaveFile};

#[derive(Default)]
pub struct UndoLog {
    /// Identifies the script call that made the changes: the value of `Vm::completed_calls` during it.
    call: u64,
    /// For each file, the original value of each key that has changed.
    old: [BTreeMap<String, Option<Vec<u8>>>; SaveFile::ALL.len()],
}

impl UndoLog {
    /// Called before the key changes.
    pub fn record(&mut self, call: u64, file: SaveFile, records: &Records, key: &str) {
        if self.call != call {
            *self = Self { call, ..Self::default() };
        }
        self.old[file as usize].entry(key.to_owned()).or_insert_with(|| records.get(key).map(Vec::from));
    }

    /// Rolls back that call's changes, by giving each old value to `put`. Returns whether rebindings were among them.
    pub fn undo(&mut self, call: u64, mut put: impl FnMut(SaveFile, &str, Option<&[u8]>)) -> bool {
        let log = std::mem::take(self);
        if log.call != call {
            return false;
        }
        for (file, old) in SaveFile::ALL.into_iter().zip(&log.old) {
            old.iter().for_each(|(key, value)| put(file, key, value.as_deref()));
        }
        !log.old[SaveFile::Bindings as usize].is_empty()
    }
}
