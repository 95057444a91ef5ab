//! Accepting file changes for hot reload. A change that would break something that loads is rejected, and retried at
//! every later change, since that may be the other half of the edit.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::{Problem, Source};
use hotfoot_world::settings::SETTINGS_FILE;

use super::failure::key_of;
use super::file_kind::FileKind;
use super::read_set::Paths;
use super::{CheckResult, Project};

type ChangedTexts = BTreeMap<Rc<str>, Result<Source, String>>;
/// For each changed file, the facts that the change added or removed.
type ChangedFacts = BTreeMap<Rc<str>, Paths>;

impl CheckResult {
    fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }
}

impl Project {
    /// Every file that a change could matter to.
    pub fn known_paths(&self) -> BTreeSet<String> {
        self.texts
            .keys()
            .chain(self.rejected.keys())
            .chain(self.assets.paths())
            .map(|path| path.to_string())
            .chain(self.assets.tiled_project_paths(&*self.files))
            .chain(
                self.index
                    .iter()
                    .flat_map(|index| index.keys().map(|path| path.to_string()).chain(self.list_indexed())),
            )
            .collect()
    }

    /// Whether the file is there, and no error has been found in it or in what it needs.
    pub fn is_valid(&self, path: &str) -> bool {
        self.texts.get(path).is_none_or(Result::is_ok)
            && !self.assets.has_errors(path)
            && self.check_results.get(path).is_none_or(|result| result.errors().next().is_none())
    }

    /// Returns the files whose changes or deletions are accepted. `check` is called for each file that has changed,
    /// depends on one that has, or had errors.
    pub fn apply_file_changes(
        &mut self,
        changed: &BTreeSet<String>,
        check: impl Fn(&mut Self, &str, FileKind),
    ) -> Vec<String> {
        self.detect_renames(changed);
        let assets_before = self.assets.clone();
        let (mut taken, mut replaced) = self.assets.reload_changed(&*self.files, changed);
        let (mut changes, unloaded) = self.read_changes(changed);
        self.rejected.clear();
        self.fixed_by_rejected.clear();
        let mut problems_on_disk = None;
        loop {
            let mut next = self.clone();
            let (changed_facts, to_check) = next.invalidate_stale(&changes, &unloaded, &replaced);
            for path in to_check.iter().chain(changes.keys()) {
                next.kind_of(path).inspect(|&kind| check(&mut next, path, kind));
            }
            let mut culprits = self.blame(&next, &changes, &changed_facts, &replaced);
            if culprits.is_empty() {
                next.keep_usable(self);
                *self = next;
                break;
            }
            problems_on_disk
                .get_or_insert_with(|| next.accepted_problems().map(key_of).collect::<BTreeSet<_>>());
            for (path, errors) in culprits.extract_if(.., |path, _| replaced.remove(path)) {
                let files = self.assets.roll_back(&assets_before, &path, errors);
                taken.retain(|path| !files.contains(path.as_str()));
            }
            changes.retain(|path, _| !culprits.contains_key(path));
            self.rejected.extend(culprits);
        }
        if let Some(problems_on_disk) = problems_on_disk {
            self.fixed_by_rejected =
                self.accepted_problems().map(key_of).filter(|key| !problems_on_disk.contains(key)).collect();
        }
        // A data file is both a text and an asset.
        taken.retain(|path| !changes.contains_key(path.as_str()));
        taken.extend(changes.keys().map(|path| path.to_string()));
        taken
    }

    /// The texts that differ from the accepted ones, and the other files that have changed.
    pub(super) fn read_changes(&self, changed: &BTreeSet<String>) -> (ChangedTexts, Paths) {
        let is_text = |path: &&String| {
            self.texts.contains_key(path.as_str())
                || (FileKind::by_location(path).is_some() && !self.files.is_in_another_project(path))
        };
        let paths = changed
            .iter()
            .filter(is_text)
            .map(|path| path.as_str().into())
            .chain(self.rejected.keys().cloned());
        let mut changes: ChangedTexts =
            paths.map(|path: Rc<str>| (path.clone(), self.files.source(&path))).collect();
        changes.retain(|path, text| self.texts.get(path).map_or(text.is_ok(), |accepted| accepted != text));

        // These are not loaded, so there is no earlier version to keep, but checks may have used their facts.
        let unloaded = changed.iter().map(|path| Rc::from(path.as_str()));
        let unloaded: Paths =
            unloaded.filter(|path| !changes.contains_key(path) && !self.texts.contains_key(path)).collect();
        (changes, unloaded)
    }

    /// Stores the new texts and invalidates their dependents. Returns the changed facts and the files to check again.
    pub(super) fn invalidate_stale(
        &mut self,
        changes: &ChangedTexts,
        unloaded: &Paths,
        assets: &Paths,
    ) -> (ChangedFacts, Vec<Rc<str>>) {
        self.texts.extend(changes.clone());
        self.broken_scenes.clear();
        let mut stale: Paths = changes.keys().chain(assets).cloned().collect();
        let has_new_settings = changes.contains_key(SETTINGS_FILE);
        if has_new_settings {
            let names =
                |project: &Self| project.globals().into_iter().map(|(name, _)| name).collect::<BTreeSet<_>>();
            let before = names(self);
            self.parse_settings();
            let changed = &before ^ &names(self);
            let mentions = |source: &Source| changed.iter().any(|name| source.text().contains(name));
            stale.extend(
                self.scripts.keys().filter(|&path| self.texts[path].as_ref().is_ok_and(mentions)).cloned(),
            );
        }
        // A data file that has failed to load may be among the unloaded ones.
        self.scripts.retain(|_, script| {
            script.reads.is_disjoint(&stale) && (script.is_valid || script.reads.is_disjoint(unloaded))
        });
        changes.keys().for_each(|path| drop(self.scenes.invalidate(path)));

        let changed_facts: ChangedFacts =
            changes.keys().chain(unloaded).map(|path| (path.clone(), self.update_index(path))).collect();
        let facts: Paths = changed_facts.values().flatten().cloned().collect();
        let dependents = self.check_results.iter().filter(|(_, result)| !result.reads.is_disjoint(&facts));
        stale.extend(dependents.map(|(path, _)| path).chain(unloaded).cloned());
        let is_stale = |result: &CheckResult| {
            has_new_settings || !result.reads.is_disjoint(&stale) || result.errors().next().is_some()
        };
        let to_check: Vec<_> =
            self.check_results.extract_if(.., |_, result| is_stale(result)).map(|(path, _)| path).collect();
        (changed_facts, to_check)
    }

    /// The changes to reject, each with the errors that it causes in files which had none.
    fn blame(
        &self,
        next: &Self,
        changes: &ChangedTexts,
        changed_facts: &ChangedFacts,
        assets: &Paths,
    ) -> BTreeMap<Rc<str>, Vec<Problem>> {
        let was_good = |path: &Rc<str>| {
            self.check_results.get(path).is_some_and(|result| result.errors().next().is_none())
        };
        let broken = next
            .check_results
            .iter()
            .filter(|(path, result)| was_good(path) && result.errors().next().is_some());
        let mut culprits = BTreeMap::<Rc<str>, Vec<Problem>>::new();
        if let Some(Err(cause)) = changes.get(SETTINGS_FILE)
            && was_good(&SETTINGS_FILE.into())
        {
            culprits.insert(
                SETTINGS_FILE.into(),
                vec![Problem::error(Source::new(SETTINGS_FILE, "").start(), cause.clone())],
            );
        }
        // First blame the files that contain the errors, since rejecting those may be enough.
        for problem in broken.clone().flat_map(|(_, result)| result.errors()) {
            if let Some((path, _)) = changes.get_key_value(problem.place.source().path()) {
                culprits.entry(path.clone()).or_default().push(problem.clone());
            }
        }
        if culprits.is_empty() {
            for (_, result) in broken.clone() {
                for path in assets.iter().filter(|path| result.reads.contains(path)) {
                    culprits.entry(path.clone()).or_default().extend(result.errors().cloned());
                }
            }
        }
        if culprits.is_empty() {
            for (_, result) in broken {
                let is_read = |path: &&Rc<str>| {
                    result.reads.contains(path) || !result.reads.is_disjoint(&changed_facts[*path])
                };
                let read: Vec<_> = changes.keys().filter(is_read).collect();
                let settings = changes.keys().filter(|&path| read.is_empty() && **path == *SETTINGS_FILE);
                for path in read.iter().copied().chain(settings) {
                    culprits.entry(path.clone()).or_default().extend(result.errors().cloned());
                }
            }
        }
        culprits
    }

    fn keep_usable(&mut self, before: &Self) {
        for (path, result) in &mut self.check_results {
            if !result.is_usable && before.check_results.get(path).is_some_and(|result| result.is_usable) {
                *result = Rc::new(CheckResult {
                    problems: result.problems.clone(),
                    reads: result.reads.clone(),
                    is_usable: true,
                });
            }
        }
    }
}
