//! Cached queries on the project index: which files have a given fact.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::Facts;

pub(super) type FactIndex = BTreeMap<Rc<str>, Rc<Facts>>;

/// This many linear searches take about as long as building an inverted index.
const SEARCHES_BEFORE_INVERTING: usize = 200;

type ByFact<Files> = FxHashMap<Rc<str>, Files>;

/// Caches which files have each fact.
#[derive(Clone, Default)]
pub(super) struct QueryCache {
    /// Results by fact. Most scripts query the same facts.
    results: ByFact<Rc<[Rc<str>]>>,
    /// User-defined names, keyed by their first letter.
    pub words: ByFact<Rc<BTreeSet<String>>>,
    /// The number of searches since the index last changed.
    searches: usize,
    inverted: Option<Rc<ByFact<Vec<Rc<str>>>>>,
}

impl QueryCache {
    pub fn find(&mut self, index: &FactIndex, fact: Rc<str>) -> Rc<[Rc<str>]> {
        if let Some(files) = self.results.get(&fact) {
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
        self.results.entry(fact).or_insert(files).clone()
    }

    pub fn invalidate(&mut self, fact: &str) {
        self.results.remove(fact);
        self.words.remove(fact);
        (self.searches, self.inverted) = (0, None);
    }
}

fn invert(index: &FactIndex) -> ByFact<Vec<Rc<str>>> {
    let mut inverted = ByFact::<Vec<_>>::default();
    for (path, facts) in index {
        facts.keys.iter().for_each(|fact| inverted.entry(fact.clone()).or_default().push(path.clone()));
    }
    inverted
}
