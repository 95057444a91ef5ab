//! The arrays that `children`, `group` and `overlapping` give. Long ones are kept and mended, and scripts share
//! arrays until they change them, so `this.children[i]` and `group("coins").len()` cost little in a loop, even
//! in one that adds nodes.

use std::cell::RefCell;
use std::hash::Hash;

use hotfoot_script::{Kinds, Node, Result, Returned, Text, Value, Vm};
use hotfoot_world::{NodeId, RosterStamp, Tree};
use rustc_hash::FxHashMap;

use crate::stage::{OnStage, id_of, node_of};

/// A shorter array is as quick to make as to look up.
const SHORTEST_KEPT: usize = 8;
/// Items kept for each of the tree's slots. Past that, most are likely those of lists that have gone.
const KEPT_FOR_A_SLOT: usize = 4;

#[derive(Default)]
pub(crate) struct NodeLists {
    children: RefCell<Kept<NodeId>>,
    groups: RefCell<Kept<Text>>,
    overlaps: RefCell<Kept<NodeId>>,
}

struct Kept<Key> {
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
    fn get<Later: Iterator<Item = NodeId>>(
        &mut self,
        tree: &Tree,
        key: Key,
        stamp: Option<RosterStamp>,
        all: impl Iterator<Item = NodeId>,
        after: impl FnOnce(NodeId) -> Later,
    ) -> Result<Nodes> {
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
        Ok(Nodes(array))
    }

    fn make(
        &mut self,
        tree: &Tree,
        key: Key,
        stamp: Option<RosterStamp>,
        all: impl Iterator<Item = NodeId>,
    ) -> Result<Nodes> {
        let mut all = all.fuse();
        let first: [_; SHORTEST_KEPT] = std::array::from_fn(|_| all.next());
        if first.contains(&None) {
            return Value::array(first.into_iter().flatten().map(value_of)).map(Nodes);
        }
        if self.items > KEPT_FOR_A_SLOT * tree.slot_count() && self.dropped_at != tree.structure_version() {
            *self = Self { dropped_at: tree.structure_version(), ..Self::default() };
        }
        let ids: Vec<_> = first.into_iter().flatten().chain(all).collect();
        let array = Value::array(ids.iter().copied().map(value_of))?;
        self.items += ids.len();
        self.lists.insert(key, List { ids, array: array.clone(), stamp });
        Ok(Nodes(array))
    }
}

pub(super) struct Nodes(Value);

impl Returned for Nodes {
    const KINDS: Kinds = <Vec<Node> as Returned>::KINDS;

    fn name() -> String {
        <Vec<Node> as Returned>::name()
    }

    fn into_result(self) -> Result<Value> {
        Ok(self.0)
    }
}

pub(super) fn children(vm: &Vm, node: Node) -> Result<Nodes> {
    let (tree, id) = (&vm.state().tree, id_of(node));
    tree.check(id)?;
    let mut kept = vm.stage().node_lists.children.borrow_mut();
    kept.get(tree, id, Some(tree.children_stamp(id)), tree.children(id), |last| tree.later_siblings(last))
}

pub(super) fn group(vm: &Vm, name: Text) -> Result<Nodes> {
    let (tree, mut kept) = (&vm.state().tree, vm.stage().node_lists.groups.borrow_mut());
    let after = |last| tree.group_after(&name, last);
    kept.get(tree, name.clone(), Some(tree.group_stamp(&name)), tree.group(&name), after)
}

/// `inside` is what the area holds now.
pub(super) fn overlapping(vm: &Vm, area: Node, inside: Vec<NodeId>) -> Result<Nodes> {
    let mut kept = vm.stage().node_lists.overlaps.borrow_mut();
    kept.get(&vm.state().tree, id_of(area), None, inside.into_iter(), |_| std::iter::empty())
}
