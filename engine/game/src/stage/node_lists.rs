//! Long arrays of nodes, kept and mended. Scripts share arrays until they change them, so `this.children[i]` and
//! `group("coins").len()` cost little in a loop, even in one that adds nodes.

use std::cell::RefCell;
use std::hash::Hash;

use hotfoot_script::{Result, Text, Value};
use hotfoot_world::{NodeId, RosterStamp, Tree};
use rustc_hash::FxHashMap;

use crate::convert::node_of;

/// A shorter array is as quick to make as to look up.
const SHORTEST_KEPT: usize = 8;

/// Items kept for each of the tree's slots. Past that, most are likely those of lists that have gone.
const KEPT_FOR_A_SLOT: usize = 4;

#[derive(Default)]
pub(crate) struct NodeLists {
    pub children: RefCell<Kept<NodeId>>,
    pub groups: RefCell<Kept<Text>>,
    pub overlaps: RefCell<Kept<NodeId>>,
}

pub(crate) struct Kept<Key> {
    lists: FxHashMap<Key, List>,
    /// In all the lists.
    items: usize,
    /// The tree's structure version when they were last dropped.
    dropped_at: u64,
}

struct List {
    ids: Vec<NodeId>,
    array: Value,
    stamp: Option<RosterStamp>,
}

impl<Key> Default for Kept<Key> {
    fn default() -> Self {
        Self { lists: FxHashMap::default(), items: 0, dropped_at: 0 }
    }
}

fn value_of(id: NodeId) -> Value {
    Value::Node(node_of(id))
}

impl List {
    /// Remakes only the items between the start and the end that are as they were.
    fn replace(&mut self, ids: Vec<NodeId>) -> Result<()> {
        let is_same = |(old, new): &(&NodeId, &NodeId)| old == new;
        let start = self.ids.iter().zip(&ids).take_while(is_same).count();
        let end = self.ids[start..].iter().rev().zip(ids[start..].iter().rev()).take_while(is_same).count();
        let (old, new) = (start..self.ids.len() - end, &ids[start..ids.len() - end]);
        if !old.is_empty() || !new.is_empty() {
            self.array.splice(old, new.iter().copied().map(value_of))?;
        }
        self.ids = ids;
        Ok(())
    }

    fn extend(&mut self, newcomers: impl Iterator<Item = NodeId>) -> Result<()> {
        let known = self.ids.len();
        self.ids.extend(newcomers);
        if self.ids.len() > known {
            self.array.splice(known..known, self.ids[known..].iter().copied().map(value_of))?;
        }
        Ok(())
    }
}

impl<Key: Hash + Eq> Kept<Key> {
    /// While there is a `stamp` and it stays the same, only the nodes `after` the last known are looked at.
    pub fn get<Later: Iterator<Item = NodeId>>(
        &mut self,
        tree: &Tree,
        key: Key,
        stamp: Option<RosterStamp>,
        all: impl Iterator<Item = NodeId>,
        after: impl FnOnce(NodeId) -> Later,
    ) -> Result<Value> {
        let Some(list) = self.lists.get_mut(&key) else { return self.make(tree, key, stamp, all) };
        let known = list.ids.len();
        match list.ids.last() {
            Some(&last) if stamp.is_some() && stamp == list.stamp => list.extend(after(last))?,
            _ => list.replace(all.collect())?,
        }
        list.stamp = stamp;
        self.items = self.items + list.ids.len() - known;
        let array = list.array.clone();
        if list.ids.is_empty() {
            self.lists.remove(&key);
        }
        Ok(array)
    }

    fn make(
        &mut self,
        tree: &Tree,
        key: Key,
        stamp: Option<RosterStamp>,
        all: impl Iterator<Item = NodeId>,
    ) -> Result<Value> {
        let mut all = all.fuse();
        let first: [_; SHORTEST_KEPT] = std::array::from_fn(|_| all.next());
        if first.contains(&None) {
            return Value::array(first.into_iter().flatten().map(value_of));
        }
        if self.items > KEPT_FOR_A_SLOT * tree.slot_count() && self.dropped_at != tree.structure_version() {
            *self = Self { dropped_at: tree.structure_version(), ..Self::default() };
        }
        let ids: Vec<_> = first.into_iter().flatten().chain(all).collect();
        let array = Value::array(ids.iter().copied().map(value_of))?;
        self.items += ids.len();
        self.lists.insert(key, List { ids, array: array.clone(), stamp });
        Ok(array)
    }
}
