//! The array that `save.keys()` gives, kept and mended as those of nodes are.

use std::collections::VecDeque;

use hotfoot_script::{Result, Text, Value};

use super::node_lists::MOST_MENDED;
use crate::state::kept::Records;

#[derive(Default)]
pub(crate) struct SaveKeys(Option<List>);

struct List {
    keys: VecDeque<Text>,
    array: Value,
    /// The records that have these keys, apart from those that are `toggled`.
    version: u64,
    /// Each has come or gone since the last read, in this order.
    toggled: Vec<Text>,
}

impl SaveKeys {
    pub fn get(&mut self, records: &Records) -> Result<Value> {
        let mut list = match self.0.take().filter(|list| records.keys_version() == list.version) {
            Some(list) => list,
            None => {
                let keys: VecDeque<_> = records.iter().map(|(key, _)| Text::from(key)).collect();
                let array = Value::array(keys.iter().cloned().map(Value::Text))?;
                List { keys, array, version: records.keys_version(), toggled: Vec::new() }
            }
        };
        for key in list.toggled.drain(..) {
            match list.keys.binary_search_by(|known| known.as_str().cmp(key.as_str())) {
                Ok(at) => {
                    list.keys.remove(at);
                    list.array.splice(at..at + 1, [])?;
                }
                Err(at) => {
                    list.array.splice(at..at, [Value::Text(key.clone())])?;
                    list.keys.insert(at, key);
                }
            }
        }
        Ok(self.0.insert(list).array.clone())
    }

    /// Does `work`, which changes no other key.
    pub fn change<R>(
        &mut self,
        records: &mut Records,
        key: &Text,
        work: impl FnOnce(&mut Records) -> R,
    ) -> R {
        self.0.take_if(|list| records.keys_version() != list.version || list.toggled.len() == MOST_MENDED);
        let Some(list) = &mut self.0 else { return work(records) };
        let (was_there, result) = (records.get(key).is_some(), work(records));
        list.toggled.extend((records.get(key).is_some() != was_there).then(|| key.clone()));
        list.version = records.keys_version();
        result
    }
}
