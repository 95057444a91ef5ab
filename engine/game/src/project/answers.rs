//! Finding the files of which a fact holds.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::Facts;

pub(super) type Index = BTreeMap<Rc<str>, Rc<Facts>>;

/// Searching the index this often takes about as long as turning it round.
const SEARCHES_BEFORE_INVERTING: usize = 200;

type ByFact<Files> = FxHashMap<Rc<str>, Files>;

/// The files of which facts hold.
#[derive(Clone, Default)]
pub(super) struct Answers {
    /// Most scripts ask about the same facts.
    given: ByFact<Rc<[Rc<str>]>>,
    /// Coined names, by the key of their initial.
    pub words: ByFact<Rc<BTreeSet<String>>>,
    /// Since the index last changed.
    searches: usize,
    inverted: Option<Rc<ByFact<Vec<Rc<str>>>>>,
}

impl Answers {
    pub fn find(&mut self, index: &Index, fact: Rc<str>) -> Rc<[Rc<str>]> {
        if let Some(files) = self.given.get(&fact) {
            return files.clone();
        }
        self.searches += 1;
        let files = if self.searches > SEARCHES_BEFORE_INVERTING {
            let inverted = self.inverted.get_or_insert_with(|| Rc::new(invert(index)));
            inverted.get(&fact).into_iter().flatten().cloned().collect()
        } else {
            index
                .iter()
                .filter(|(_, facts)| facts.keys.contains(&fact))
                .map(|(path, _)| path.clone())
                .collect()
        };
        self.given.entry(fact).or_insert(files).clone()
    }

    pub fn forget(&mut self, fact: &str) {
        self.given.remove(fact);
        self.words.remove(fact);
        (self.searches, self.inverted) = (0, None);
    }
}

fn invert(index: &Index) -> ByFact<Vec<Rc<str>>> {
    let mut inverted = ByFact::<Vec<_>>::default();
    for (path, facts) in index {
        facts.keys.iter().for_each(|fact| inverted.entry(fact.clone()).or_default().push(path.clone()));
    }
    inverted
}
