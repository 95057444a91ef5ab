//! Dependency tracking: the files and facts that a load or a check has read.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::is_fact;

pub(super) type Paths = BTreeSet<Rc<str>>;

/// Smaller sets are copied. Larger ones are shared, since each script of a scene depends on all the scene's files.
const MIN_SHARED_LEN: usize = 16;

#[derive(Clone, Default)]
pub(super) struct ReadSet {
    /// The facts that this check queried itself. Unlike files, they do not propagate to its dependents.
    facts: Paths,
    files: Rc<Paths>,
    shared: FxHashMap<*const Paths, Rc<Paths>>,
}

impl ReadSet {
    /// Records a dependency on a file or a fact.
    pub fn add(&mut self, read: &Rc<str>) {
        let set = if is_fact(read) { &mut self.facts } else { Rc::make_mut(&mut self.files) };
        set.insert(read.clone());
    }

    pub fn add_files(&mut self, files: &Rc<Paths>) {
        if files.len() < MIN_SHARED_LEN {
            files.iter().for_each(|file| self.add(file));
        } else {
            self.shared.insert(Rc::as_ptr(files), files.clone());
        }
    }

    pub fn file_sets(&self) -> impl Iterator<Item = &Rc<Paths>> {
        self.shared.values().chain([&self.files])
    }

    pub fn contains(&self, file: &str) -> bool {
        self.file_sets().any(|files| files.contains(file))
    }

    /// `reads` may contain both files and facts.
    pub fn is_disjoint(&self, reads: &Paths) -> bool {
        self.facts.is_disjoint(reads) && self.file_sets().all(|files| files.is_disjoint(reads))
    }
}
