//! Invalidation for the language server. Unlike in hot reload, an edit is never rejected: its errors are shown.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Project;
use super::read_set::Paths;

impl Project {
    /// Invalidates what depends on these files, and returns the files that have to be checked again.
    pub fn apply_edits(&mut self, changed: &BTreeSet<String>) -> Vec<Rc<str>> {
        let (changes, unloaded) = self.read_changes(changed);
        let assets = self.assets.invalidate(&*self.files, changed);
        let (_, mut to_check) = self.invalidate_stale(&changes, &unloaded, &assets);
        // No record is kept of which checks used an image or a sound.
        if !assets.is_empty() {
            to_check.extend(std::mem::take(&mut self.check_results).into_keys());
        }
        to_check
    }

    /// Drops the check results of files that are not reachable from `roots`.
    pub fn prune_unreachable(&mut self, roots: Vec<String>) {
        let roots: Paths = roots.into_iter().map(Rc::from).collect();
        let mut others: Vec<_> =
            self.check_results.keys().filter(|&path| !roots.contains(path)).cloned().collect();
        let mut waiting = Vec::from_iter(roots);
        while let Some(path) = waiting.pop().filter(|_| !others.is_empty()) {
            let Some(result) = self.check_results.get(&path) else { continue };
            waiting.extend(others.extract_if(.., |other| result.reads.contains(other)));
        }
        others.iter().for_each(|path| drop(self.check_results.remove(path)));
    }
}
