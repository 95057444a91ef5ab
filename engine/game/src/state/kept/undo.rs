//! An undo log for save data and rebindings. A snapshot would have each call that sets a key copy all the others.

use std::collections::BTreeMap;

use super::{Kept, KeptFile, Records};

#[derive(Default)]
pub(crate) struct UndoLog {
    /// The engine's call into a script that made the changes, as `Vm::completed_calls` was during it.
    call: u64,
    /// By file: what each key that has been changed held at first.
    old: [BTreeMap<String, Option<Vec<u8>>>; KeptFile::ALL.len()],
}

impl UndoLog {
    /// Called before the key changes.
    pub fn note(&mut self, call: u64, file: KeptFile, records: &Records, key: &str) {
        if self.call != call {
            *self = Self { call, ..Self::default() };
        }
        self.old[file as usize].entry(key.to_owned()).or_insert_with(|| records.get(key).map(Vec::from));
    }

    /// Takes back the changes of that call. Gives whether rebindings were among them.
    pub fn undo(&mut self, call: u64, kept: &mut Kept) -> bool {
        let log = std::mem::take(self);
        if log.call != call {
            return false;
        }
        for (file, old) in KeptFile::ALL.into_iter().zip(&log.old) {
            old.iter().for_each(|(key, value)| kept.file(file).put(key, value.as_deref()));
        }
        !log.old[KeptFile::Bindings as usize].is_empty()
    }
}
