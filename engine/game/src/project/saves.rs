//! Accepting file changes for hot reload. A change that would break something that loads is rejected, and retried at
//! every later change, since that may be the other half of the edit.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::{Problem, Source};
use hotfoot_world::settings::SETTINGS_FILE;

use super::failure::key_of;
use super::file_kind::FileKind;
use super::reads::Paths;
use super::{Project, Verdict};

type Saves = BTreeMap<Rc<str>, Result<Source, String>>;
/// For each changed file, the facts that the change added or removed.
type News = BTreeMap<Rc<str>, Paths>;

impl Verdict {
    fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }
}

impl Project {
    /// Every file that a change could matter to.
    pub fn known_paths(&self) -> BTreeSet<String> {
        self.texts
            .keys()
            .chain(self.refused.keys())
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
    pub fn is_sound(&self, path: &str) -> bool {
        self.texts.get(path).is_none_or(Result::is_ok)
            && self.verdicts.get(path).is_none_or(|verdict| verdict.errors().next().is_none())
    }

    /// Returns the files whose changes or deletions are accepted. `check` is called for each file that has changed,
    /// depends on one that has, or had errors.
    pub fn take_saves(
        &mut self,
        changed: &BTreeSet<String>,
        check: impl Fn(&mut Self, &str, FileKind),
    ) -> Vec<String> {
        self.detect_renames(changed);
        let assets_before = self.assets.clone();
        let (mut taken, mut replaced) = self.assets.take_saves(&*self.files, changed);
        let (mut saves, unheld) = self.read_saves(changed);
        self.refused.clear();
        self.mended.clear();
        let mut as_saved = None;
        loop {
            let mut next = self.clone();
            let (news, again) = next.forget_stale(&saves, &unheld, &replaced);
            for path in again.iter().chain(saves.keys()) {
                FileKind::of(path).inspect(|&kind| check(&mut next, path, kind));
            }
            let mut culprits = self.blame(&next, &saves, &news, &replaced);
            if culprits.is_empty() {
                next.keep_usable(self);
                *self = next;
                break;
            }
            as_saved.get_or_insert_with(|| next.standing().map(key_of).collect::<BTreeSet<_>>());
            for (path, errors) in culprits.extract_if(.., |path, _| replaced.remove(path)) {
                let files = self.assets.take_back(&assets_before, &path, errors);
                taken.retain(|path| !files.contains(path.as_str()));
            }
            saves.retain(|path, _| !culprits.contains_key(path));
            self.refused.extend(culprits);
        }
        if let Some(as_saved) = as_saved {
            self.mended = self.standing().map(key_of).filter(|key| !as_saved.contains(key)).collect();
        }
        taken.extend(saves.keys().map(|path| path.to_string()));
        taken
    }

    /// The texts that differ from the accepted ones, and the other files that have changed.
    pub(super) fn read_saves(&self, changed: &BTreeSet<String>) -> (Saves, Paths) {
        let is_text = |path: &&String| {
            self.texts.contains_key(path.as_str())
                || (FileKind::by_place(path).is_some() && !self.files.is_in_another_project(path))
        };
        let paths = changed
            .iter()
            .filter(is_text)
            .map(|path| path.as_str().into())
            .chain(self.refused.keys().cloned());
        let mut saves: Saves = paths.map(|path: Rc<str>| (path.clone(), self.files.source(&path))).collect();
        saves.retain(|path, text| self.texts.get(path).map_or(text.is_ok(), |accepted| accepted != text));

        // These are not loaded, so there is no earlier version to keep, but checks may have used their facts.
        let unheld = changed.iter().map(|path| Rc::from(path.as_str()));
        let unheld: Paths =
            unheld.filter(|path| !saves.contains_key(path) && !self.texts.contains_key(path)).collect();
        (saves, unheld)
    }

    /// Stores the new texts and invalidates their dependents. Returns the changed facts and the files to check again.
    pub(super) fn forget_stale(
        &mut self,
        saves: &Saves,
        unheld: &Paths,
        assets: &Paths,
    ) -> (News, Vec<Rc<str>>) {
        self.texts.extend(saves.clone());
        self.broken_scenes.clear();
        let mut stale: Paths = saves.keys().chain(assets).cloned().collect();
        let has_new_settings = saves.contains_key(SETTINGS_FILE);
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
        self.scripts.retain(|_, script| script.reads.is_disjoint(&stale));
        saves.keys().for_each(|path| drop(self.scenes.invalidate(path)));

        let news: News =
            saves.keys().chain(unheld).map(|path| (path.clone(), self.update_index(path))).collect();
        let facts: Paths = news.values().flatten().cloned().collect();
        let misled = self.verdicts.iter().filter(|(_, verdict)| !verdict.reads.is_disjoint(&facts));
        stale.extend(misled.map(|(path, _)| path).chain(unheld).cloned());
        let is_stale = |verdict: &Verdict| {
            has_new_settings || !verdict.reads.is_disjoint(&stale) || verdict.errors().next().is_some()
        };
        let again: Vec<_> =
            self.verdicts.extract_if(.., |_, verdict| is_stale(verdict)).map(|(path, _)| path).collect();
        (news, again)
    }

    /// The changes to reject, each with the errors that it causes in files which had none.
    fn blame(
        &self,
        next: &Self,
        saves: &Saves,
        news: &News,
        assets: &Paths,
    ) -> BTreeMap<Rc<str>, Vec<Problem>> {
        let was_good =
            |path: &Rc<str>| self.verdicts.get(path).is_some_and(|verdict| verdict.errors().next().is_none());
        let broken = next
            .verdicts
            .iter()
            .filter(|(path, verdict)| was_good(path) && verdict.errors().next().is_some());
        let mut culprits = BTreeMap::<Rc<str>, Vec<Problem>>::new();
        if let Some(Err(cause)) = saves.get(SETTINGS_FILE)
            && was_good(&SETTINGS_FILE.into())
        {
            culprits.insert(
                SETTINGS_FILE.into(),
                vec![Problem::error(Source::new(SETTINGS_FILE, "").start(), cause.clone())],
            );
        }
        // First blame the files that contain the errors, since rejecting those may be enough.
        for problem in broken.clone().flat_map(|(_, verdict)| verdict.errors()) {
            if let Some((path, _)) = saves.get_key_value(problem.place.source().path()) {
                culprits.entry(path.clone()).or_default().push(problem.clone());
            }
        }
        if culprits.is_empty() {
            for (_, verdict) in broken.clone() {
                for path in assets.iter().filter(|path| verdict.reads.contains(path)) {
                    culprits.entry(path.clone()).or_default().extend(verdict.errors().cloned());
                }
            }
        }
        if culprits.is_empty() {
            for (_, verdict) in broken {
                let is_read = |path: &&Rc<str>| {
                    verdict.reads.contains(path) || !verdict.reads.is_disjoint(&news[*path])
                };
                let read: Vec<_> = saves.keys().filter(is_read).collect();
                let settings = saves.keys().filter(|&path| read.is_empty() && **path == *SETTINGS_FILE);
                for path in read.iter().copied().chain(settings) {
                    culprits.entry(path.clone()).or_default().extend(verdict.errors().cloned());
                }
            }
        }
        culprits
    }

    fn keep_usable(&mut self, before: &Self) {
        for (path, verdict) in &mut self.verdicts {
            if !verdict.is_usable && before.verdicts.get(path).is_some_and(|verdict| verdict.is_usable) {
                *verdict = Rc::new(Verdict {
                    problems: verdict.problems.clone(),
                    reads: verdict.reads.clone(),
                    is_usable: true,
                });
            }
        }
    }
}
