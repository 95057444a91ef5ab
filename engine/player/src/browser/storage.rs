//! Save data and rebindings in the browser's `localStorage`: the desktop's files, in Base64.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hotfoot_game::{Records, SaveFile, SaveFileError, Storage};
use hotfoot_problem::{Problem, Source};
use wasm_bindgen::JsValue;
use web_time::Instant;

use super::page;

/// Writes block the game, so they are throttled.
const MIN_WRITE_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct LocalStorage {
    /// By key, the base of the three-way merge with what other tabs have written.
    bases: BTreeMap<String, Records>,
    /// By key, what is still to be written, as after a refusal.
    unwritten: BTreeMap<String, Records>,
    last_write: Option<Instant>,
    /// The last cause that was told, so that it is told once.
    told: String,
    problems: Vec<Problem>,
}

fn key_of(id: &str, file: SaveFile) -> String {
    format!("hotfoot/{id}/{}", file.name())
}

fn cause_of(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_default()
}

impl LocalStorage {
    fn warn(&mut self, key: &str, cause: String) {
        self.problems.push(Problem::warning(Source::new(key, "").start(), cause));
    }

    /// Damaged data is set aside under another key.
    fn load(&mut self, key: &str) -> Result<Option<Records>, String> {
        let Some(text) = page::load(key).map_err(cause_of)?.filter(|text| !text.is_empty()) else {
            return Ok(None);
        };
        match Records::from_bytes(&BASE64_STANDARD.decode(&text).unwrap_or_default()) {
            Ok(records) => Ok(Some(records)),
            Err(SaveFileError::Newer { .. }) => {
                Err("what is stored is from a newer version of the game".to_owned())
            }
            Err(SaveFileError::Corrupt) => {
                let mut names = (1..).map(|number: u32| format!("{key}.damaged-{number}"));
                let free = names.find(|name| !matches!(page::load(name), Ok(Some(_)))).unwrap_or_default();
                page::store(&free, &text).and_then(|()| page::store(key, "")).map_err(cause_of)?;
                self.warn(key, format!("this is damaged, and has been set aside as `{free}`"));
                Ok(None)
            }
        }
    }

    fn store(&mut self, key: &str, new: &Records) -> Result<(), String> {
        let merged = match self.load(key)? {
            Some(stored) => stored
                .merge(self.bases.entry(key.to_owned()).or_default(), new)
                .map_err(|why| why.to_string())?,
            None => new.clone(),
        };
        page::store(key, &BASE64_STANDARD.encode(merged.to_bytes())).map_err(cause_of)
    }

    fn tell_refusal(&mut self, key: &str, cause: String) {
        if self.told != cause {
            page::notice(&format!("Progress cannot be saved: {cause}."));
            self.warn(key, format!("cannot save: {cause}"));
            self.told = cause;
        }
    }
}

impl Storage for LocalStorage {
    fn read(&mut self, id: &str, file: SaveFile) -> Option<Records> {
        let key = key_of(id, file);
        let records = self.load(&key).map_err(|cause| self.tell_refusal(&key, cause)).ok()??;
        self.bases.insert(key, records.clone());
        Some(records)
    }

    fn is_ready(&self) -> bool {
        self.last_write.is_none_or(|last| last.elapsed() >= MIN_WRITE_INTERVAL)
    }

    fn write(&mut self, id: &str, file: SaveFile, records: Records) {
        self.unwritten.insert(key_of(id, file), records);
        self.flush();
    }

    fn flush(&mut self) {
        self.last_write = Some(Instant::now());
        for (key, records) in std::mem::take(&mut self.unwritten) {
            match self.store(&key, &records) {
                Ok(()) => self.bases.insert(key, records),
                Err(cause) => {
                    self.tell_refusal(&key, cause);
                    self.unwritten.insert(key, records)
                }
            };
        }
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }
}
