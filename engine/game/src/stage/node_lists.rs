//! Long arrays of nodes, kept and mended. Scripts share arrays until they change them, so `this.children[i]` and
//! `group("coins").len()` cost little in a loop, even in one that adds nodes or takes them out.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::Hash;
use std::rc::Rc;

use hotfoot_script::{Result, Text, Value};
use hotfoot_world::{NodeId, Physics, RosterStamp, Tree};
use rustc_hash::FxHashMap;

use crate::convert::node_of;

/// A shorter array is as quick to make as to look up.
const SHORTEST_KEPT: usize = 8;
/// After more changes than this between two reads, an array is made afresh.
pub(super) const MOST_MENDED: usize = 16;

/// Items kept for each of the tree's slots. Past that, most are likely those of lists that have gone.
const KEPT_FOR_A_SLOT: usize = 4;

/// The tree's stamp, the area's count, and `sensings`.
type OverlapStamp = (RosterStamp, Option<usize>, u64);

#[derive(Default)]
pub(crate) struct NodeLists {
    children: RefCell<Kept<NodeId, RosterStamp>>,
    groups: RefCell<Kept<Text, RosterStamp>>,
    overlaps: RefCell<Kept<NodeId, OverlapStamp>>,
    /// Goes up when areas have sensed or nodes have gone. Between two of those, an area can only lose nodes.
    sensings: Cell<u64>,
}

impl NodeLists {
    pub fn children(&self, tree: &Tree, id: NodeId) -> Result<Value> {
        let after = |last| tree.later_siblings(last);
        self.children.borrow_mut().get(tree, id, tree.children_stamp(id), tree.children(id), after)
    }

    pub fn group(&self, tree: &Tree, name: &Text) -> Result<Value> {
        let after = |last| tree.group_after(name, last);
        self.groups.borrow_mut().get(tree, name.clone(), tree.group_stamp(name), tree.group(name), after)
    }

    pub fn overlapping(&self, physics: &mut Physics, tree: &mut Tree, area: NodeId) -> Result<Value> {
        // The tree's part changes when nodes are shelved, or the game goes to another tick.
        let stamp = |physics: &Physics, tree: &Tree| {
            (tree.children_stamp(area), physics.overlap_count(area), self.sensings.get())
        };
        let mut kept = self.overlaps.borrow_mut();
        if let Some(list) = kept.lists.get(&area).filter(|list| list.stamp == Some(stamp(physics, tree))) {
            return Ok(list.array.clone());
        }
        let inside = physics.overlapping(tree, area)?;
        if physics.overlap_count(area).is_none() {
            // Until it has sensed, any move may change the answer.
            return Value::array(inside.into_iter().map(value_of));
        }
        kept.get(tree, area, stamp(physics, tree), inside.into_iter(), |_| std::iter::empty())
    }

    pub fn doubt_overlaps(&self) {
        self.sensings.set(self.sensings.get() + 1);
    }

    /// [`Tree::remove_from_group`], after which the group's array need not be made afresh.
    pub fn remove_from_group(&self, tree: &mut Tree, id: NodeId, name: &str) {
        let mut groups = self.groups.borrow_mut();
        let is_noted = groups.note_departure(name, id, || tree.group_stamp(name));
        tree.remove_from_group(id, name);
        if is_noted {
            groups.restamp(name, tree.group_stamp(name));
        }
    }

    /// [`Tree::remove`], in the same way, as a `freed` may count those that are left.
    pub fn remove(&self, tree: &mut Tree, root: NodeId) -> Vec<NodeId> {
        if !tree.alive(root) {
            return Vec::new();
        }
        let (mut children, mut groups) = (self.children.borrow_mut(), self.groups.borrow_mut());
        let parent =
            tree.parent(root).filter(|&it| children.note_departure(&it, root, || tree.children_stamp(it)));
        let mut left = Vec::new();
        if !groups.lists.is_empty() {
            for id in tree.walk(root) {
                let is_noted =
                    |name: &&Rc<str>| groups.note_departure::<str>(name, id, || tree.group_stamp(name));
                left.extend(tree.groups_of(id).iter().filter(is_noted).cloned());
            }
        }
        let removed = tree.remove(root);
        parent.inspect(|&parent| children.restamp(&parent, tree.children_stamp(parent)));
        left.iter().for_each(|name| groups.restamp::<str>(name, tree.group_stamp(name)));
        removed
    }
}

struct Kept<Key, Stamp> {
    lists: FxHashMap<Key, List<Stamp>>,
    /// In all the lists.
    items: usize,
    /// The tree's structure version when they were last dropped.
    dropped_at: u64,
}

struct List<Stamp> {
    ids: VecDeque<NodeId>,
    array: Value,
    /// While it holds, the list has lost only those in `departed`, and gained nodes only at its end.
    stamp: Option<Stamp>,
    departed: Vec<NodeId>,
}

impl<Key, Stamp> Default for Kept<Key, Stamp> {
    fn default() -> Self {
        Self { lists: FxHashMap::default(), items: 0, dropped_at: 0 }
    }
}

fn value_of(id: NodeId) -> Value {
    Value::Node(node_of(id))
}

impl<Stamp> List<Stamp> {
    /// Remakes only the items between the start and the end that are as they were.
    fn replace(&mut self, ids: Vec<NodeId>) -> Result<()> {
        let is_same = |(old, new): &(&NodeId, &NodeId)| old == new;
        let start = self.ids.iter().zip(&ids).take_while(is_same).count();
        let end = self.ids.range(start..).rev().zip(ids[start..].iter().rev()).take_while(is_same).count();
        let (old, new) = (start..self.ids.len() - end, &ids[start..ids.len() - end]);
        if !old.is_empty() || !new.is_empty() {
            self.array.splice(old, new.iter().copied().map(value_of))?;
        }
        self.ids = ids.into();
        Ok(())
    }

    /// Each is looked for from both ends, since lists are mostly drained from one.
    fn drop_departed(&mut self) -> Result<()> {
        for id in self.departed.drain(..) {
            let count = self.ids.len();
            let mut places = (0..count.div_ceil(2)).flat_map(|step| [step, count - 1 - step]);
            if let Some(at) = places.find(|&at| self.ids[at] == id) {
                self.ids.remove(at);
                self.array.splice(at..at + 1, [])?;
            }
        }
        Ok(())
    }

    fn extend(&mut self, newcomers: impl Iterator<Item = NodeId>) -> Result<()> {
        let known = self.ids.len();
        self.ids.extend(newcomers);
        if self.ids.len() > known {
            self.array.splice(known..known, self.ids.range(known..).copied().map(value_of))?;
        }
        Ok(())
    }
}

impl<Key: Hash + Eq, Stamp: Copy + PartialEq> Kept<Key, Stamp> {
    /// Called before a node leaves. If it gives true, call `restamp` once the node has left.
    fn note_departure<Name: Hash + Eq + ?Sized>(
        &mut self,
        key: &Name,
        id: NodeId,
        stamp: impl FnOnce() -> Stamp,
    ) -> bool
    where
        Key: Borrow<Name>,
    {
        let Some(list) = self.lists.get_mut(key) else { return false };
        list.stamp.take_if(|known| *known != stamp() || list.departed.len() == MOST_MENDED);
        list.departed.extend(list.stamp.map(|_| id));
        list.stamp.is_some()
    }

    fn restamp<Name: Hash + Eq + ?Sized>(&mut self, key: &Name, stamp: Stamp)
    where
        Key: Borrow<Name>,
    {
        if let Some(known) = self.lists.get_mut(key).and_then(|list| list.stamp.as_mut()) {
            *known = stamp;
        }
    }

    /// While the `stamp` stays the same, only the nodes `after` the last known are looked at.
    fn get<Later: Iterator<Item = NodeId>>(
        &mut self,
        tree: &Tree,
        key: Key,
        stamp: Stamp,
        all: impl Iterator<Item = NodeId>,
        after: impl FnOnce(NodeId) -> Later,
    ) -> Result<Value> {
        let Some(list) = self.lists.get_mut(&key) else { return self.make(tree, key, stamp, all) };
        let known = list.ids.len();
        let is_current = list.stamp.replace(stamp) == Some(stamp);
        if is_current {
            list.drop_departed()?;
        }
        list.departed.clear();
        match list.ids.back() {
            Some(&last) if is_current => list.extend(after(last))?,
            _ => list.replace(all.collect())?,
        }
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
        stamp: Stamp,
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
        let ids: VecDeque<_> = first.into_iter().flatten().chain(all).collect();
        let array = Value::array(ids.iter().copied().map(value_of))?;
        self.items += ids.len();
        self.lists.insert(key, List { ids, array: array.clone(), stamp: Some(stamp), departed: Vec::new() });
        Ok(array)
    }
}
