//! A cache of the array that `save.keys()` returns.

use hotfoot_script::{Result, Value};

use crate::state::save_data::Records;

/// The array, with the version stamp of the keys that it was made from.
#[derive(Default)]
pub struct SaveKeyCache(Option<(u64, Value)>);

impl SaveKeyCache {
    pub fn get(&mut self, records: &Records) -> Result<Value> {
        let version = records.keys_version();
        let array = match self.0.take() {
            Some((cached, array)) if cached == version => array,
            _ => Value::array(records.iter().map(|(key, _)| Value::from(key)))?,
        };
        self.0 = Some((version, array.clone()));
        Ok(array)
    }
}
