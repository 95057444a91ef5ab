//! The project's symbol index: the [facts](super::facts) of every script and scene, built lazily.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Project;
use super::facts::{Fact, Facts};
use super::file_kind::FileKind;
use super::query_cache::FactIndex;
use super::read_set::Paths;
use super::user_names::UserName;

fn is_indexed(path: &str) -> bool {
    matches!(FileKind::of(path), Some(FileKind::Script | FileKind::Scene))
}

impl Project {
    /// The scripts and scenes anywhere in the project.
    pub(super) fn list_indexed(&self) -> Vec<String> {
        self.files.list("").into_iter().filter(|path| is_indexed(path)).collect()
    }

    /// Scans the file's accepted text if there is one, or else the file itself.
    fn read_facts(&self, path: &str) -> Option<Rc<Facts>> {
        let source = self.texts.get(path).cloned().unwrap_or_else(|| self.files.source(path)).ok()?;
        Some(Rc::new(Facts::of(path, source.text())))
    }

    fn index(&mut self) -> &FactIndex {
        if self.index.is_none() {
            let facts = |path: String| Some((path.as_str().into(), self.read_facts(&path)?));
            self.index = Some(self.list_indexed().into_iter().filter_map(facts).collect());
        }
        self.index.get_or_insert_default()
    }

    /// The files that have this fact. The running check records a dependency on the result.
    pub fn files_where(&mut self, fact: Fact, word: &str) -> Rc<[Rc<str>]> {
        let key = fact.key(word);
        self.depend_on([&key]);
        self.index();
        self.query_cache.find(self.index.get_or_insert_default(), key)
    }

    /// Whether [`Project::files_where`] knows this file. It does not know one that cannot be read.
    pub fn has_facts_of(&mut self, path: &Rc<str>) -> bool {
        let is_known = self.index().contains_key(path);
        self.depend_on((!is_known).then_some(path));
        is_known
    }

    /// The script that this one extends. The running check depends on that alone, and not on the rest of the script.
    pub fn base_of(&mut self, script: &str) -> Option<Rc<str>> {
        let base = self.index().get(script).and_then(|facts| facts.base.clone());
        self.depend_on([
            &Fact::Base.key(&base.as_ref().map_or(script.to_owned(), |base| format!("{script}\0{base}")))
        ]);
        base
    }

    /// The sorted words that have this fact in a file that `is_wanted`. They are only for error messages, so no
    /// dependency is recorded.
    pub fn words_where(&mut self, fact: Fact, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let start = fact.key("");
        let keys = self.index().iter().filter(|(path, _)| is_wanted(path)).flat_map(|(_, facts)| &facts.keys);
        keys.filter_map(|key| Some(key.strip_prefix(&*start)?.to_owned())).collect()
    }

    /// The defined names of that kind with the same first letter as `name`. The running check depends only on these, so
    /// that adding a name invalidates few scripts.
    pub fn user_names_with_initial(&mut self, kind: UserName, name: &str) -> Rc<BTreeSet<String>> {
        let key = kind.key_of_initial(name);
        self.depend_on([&key]);
        if let Some(names) = self.query_cache.words.get(&key) {
            return names.clone();
        }
        let mut names = self.words_where(kind.fact(), |_| true);
        names.retain(|other| kind.key_of_initial(other) == key);
        self.query_cache.words.entry(key).or_insert(names.into()).clone()
    }

    /// Rescans a file, and returns the facts that were added or removed.
    pub(super) fn update_index(&mut self, path: &Rc<str>) -> Paths {
        let is_ours = self.index.is_some() && is_indexed(path) && !self.files.is_in_another_project(path);
        let new = is_ours.then(|| self.read_facts(path)).flatten();
        let Some(index) = &mut self.index else { return Paths::new() };
        let old = match &new {
            Some(new) => index.insert(path.clone(), new.clone()),
            None => index.remove(path),
        };
        let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
        let mut changed: Paths = old.keys.symmetric_difference(&new.keys).cloned().collect();
        for kind in UserName::ALL {
            let prefix = kind.fact().key("");
            let names = changed.iter().filter_map(|fact| fact.strip_prefix(&*prefix));
            let initials: Vec<_> = names.map(|name| kind.key_of_initial(name)).collect();
            changed.extend(initials);
        }
        changed.iter().for_each(|fact| self.query_cache.invalidate(fact));
        changed
    }

    /// Checks that a file exists, and says why if it does not. `path` is normalised.
    pub fn require_file(&mut self, path: &str) -> Result<(), String> {
        self.depend_on([&path.into()]);
        self.required.insert(path.into());
        match self.texts.get(path) {
            Some(Ok(_)) => Ok(()),
            _ => self.files.require(path),
        }
    }
}
