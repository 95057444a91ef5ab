//! Rename detection by content similarity, as in git: a deleted file is matched with a similar new one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{FileKind, Project};

/// The share of their lines that two files must have in common.
const MIN_SIMILARITY: f64 = 0.5;

/// More pairs than this, as in a switch to an unrelated branch, are compared only for equality.
const MAX_PAIRS: usize = 10_000;

fn similarity(old: &str, new: &str) -> f64 {
    let [old, new] = [old, new]
        .map(|text| text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<FxHashSet<_>>());
    old.intersection(&new).count() as f64 / old.len().max(new.len()).max(1) as f64
}

impl Project {
    /// Call it before the changes are accepted, while the old texts are still available.
    pub(super) fn detect_renames(&mut self, changed: &BTreeSet<String>) {
        let (mut gone, mut appeared) = (Vec::new(), Vec::new());
        for path in changed.iter().map(String::as_str) {
            let Some(kind @ (FileKind::Script | FileKind::Scene)) = FileKind::of(path) else { continue };
            let accepted = self.texts.get(path).and_then(|text| text.as_ref().ok());
            if !self.files.exists(path) {
                gone.extend(accepted.map(|text| (path, kind, text.clone())));
                continue;
            }
            let has_returned = self.renames.remove(path).is_some();
            if has_returned || accepted.is_none() {
                appeared.extend(self.files.source(path).ok().map(|text| (path, kind, text)));
            }
        }
        let compares_lines = gone.len() * appeared.len() <= MAX_PAIRS;
        for (old, kind, old_text) in gone {
            let score = |new: &str| match old_text.text() {
                old if old == new => f64::INFINITY,
                old if compares_lines => similarity(old, new),
                _ => 0.0,
            };
            let same_kind = appeared.iter().filter(|it| it.1 == kind);
            let mut scored: Vec<_> = same_kind.map(|(path, _, text)| (score(text.text()), *path)).collect();
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            let is_clear = |&&(best, _): &&(f64, &str)| {
                best >= MIN_SIMILARITY && scored.get(1).is_none_or(|&(second, _)| second < best)
            };
            if let Some(new) = scored.first().filter(is_clear).map(|&(_, new)| Rc::<str>::from(new)) {
                self.record_rename(old.into(), new);
            }
        }
        for (old, new) in self.assets.renamed(&*self.files, changed) {
            self.renames.remove(&new);
            self.record_rename(old, new);
        }
    }

    fn record_rename(&mut self, old: Rc<str>, new: Rc<str>) {
        self.renames.values_mut().filter(|to| **to == old).for_each(|to| *to = new.clone());
        self.renames.insert(old, new);
    }

    /// The old and new paths of the renamed images and fonts that no script or scene refers to any more.
    pub fn renamed_assets(&self) -> BTreeMap<Rc<str>, Rc<str>> {
        let is_referenced = |path: &Rc<str>| {
            let texts = self.texts.values().flatten().map(|source| source.text());
            texts.flat_map(|text| text.split(['"', '\'', '`'])).any(|string| string == &**path)
        };
        let assets = self.renames.iter().filter(|(old, _)| FileKind::of(old).is_none());
        let complete = assets.filter(|(old, _)| !self.files.exists(old) && !is_referenced(old));
        complete.map(|(old, new)| (old.clone(), new.clone())).collect()
    }

    /// Whether the deletion of a loaded file has been accepted. It is rejected while anything refers to the file.
    pub fn is_deleted(&self, path: &str) -> bool {
        self.texts.get(path).is_some_and(Result::is_err) && !self.files.exists(path)
    }

    /// The new path of a renamed file.
    pub fn renamed(&self, path: &str) -> Option<Rc<str>> {
        self.renames.get(path).filter(|_| self.is_deleted(path)).cloned()
    }
}
