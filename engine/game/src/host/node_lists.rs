//! A cache of long node arrays, validated by version stamp. Scripts' arrays are copy-on-write, so `this.children[i]`
//! and `group("coins").len()` cost little in a loop.

use std::cell::OnceCell;
use std::cell::RefCell;
use std::collections::VecDeque;

use hotfoot_script::{Array, Result, Text, Value};
use hotfoot_world::{NodeId, NodeListStamp, Physics, Tree};
use rustc_hash::FxHashMap;

use crate::convert::node_of;

/// A shorter array is as quick to make as to look up.
const MIN_CACHED_LENGTH: usize = 8;
/// The cache's capacity per node slot of the tree. Beyond it, most items probably belong to lists that no longer exist.
const MAX_ITEMS_PER_SLOT: usize = 4;

#[derive(PartialEq, Eq, Hash)]
enum NodeListKey {
    Children(NodeId),
    Group(Text),
    Overlaps(NodeId),
}

struct CachedNodeList {
    stamp: NodeListStamp,
    ids: VecDeque<NodeId>,
    array: Array,
    /// Each node's index, once one has been asked for.
    indices: OnceCell<FxHashMap<NodeId, usize>>,
}

#[derive(Default)]
struct CachedLists {
    lists: FxHashMap<NodeListKey, CachedNodeList>,
    /// The total length of all the lists.
    items: usize,
    /// The tree's structure version when the cache was last cleared.
    cleared_at: u64,
}

#[derive(Default)]
pub struct NodeListCache(RefCell<CachedLists>);

fn value_of(id: NodeId) -> Value {
    Value::Node(node_of(id))
}

impl NodeListCache {
    pub fn children(&self, tree: &Tree, parent: NodeId) -> Result<Value> {
        let is_listed = |&id: &NodeId| !tree.is_queued_itself(id);
        let all = tree.children(parent).filter(is_listed);
        if tree.child_count(parent) < MIN_CACHED_LENGTH {
            return Value::array(all.map(value_of));
        }
        let is_member = |id| tree.alive(id) && tree.parent(id) == Some(parent) && is_listed(&id);
        let after = |last| tree.later_siblings(last).filter(is_listed);
        self.get(tree, NodeListKey::Children(parent), tree.children_stamp(parent), all, is_member, after)
    }

    /// How many of its earlier siblings are not freed.
    pub fn sibling_index(&self, tree: &Tree, id: NodeId) -> Result<usize> {
        let Some(parent) = tree.parent(id).filter(|&parent| parent != tree.top()) else { return Ok(0) };
        if !tree.is_queued_itself(id) && tree.next_sibling(id).is_none() {
            return Ok(tree.children_stamp(parent).count - 1);
        }
        if !tree.is_queued_itself(id) && tree.child_count(parent) >= MIN_CACHED_LENGTH {
            self.children(tree, parent)?;
            let list = &self.0.borrow().lists[&NodeListKey::Children(parent)];
            return Ok(list.indices.get_or_init(|| list.ids.iter().copied().zip(0..).collect())[&id]);
        }
        Ok(tree
            .children(parent)
            .take_while(|&other| other != id)
            .filter(|&other| !tree.is_queued_itself(other))
            .count())
    }

    pub fn group(&self, tree: &Tree, name: &Text) -> Result<Value> {
        let (stamp, all) = (tree.group_stamp(name), tree.group(name));
        if stamp.count < MIN_CACHED_LENGTH {
            return Value::array(all.map(value_of));
        }
        let is_member = |id| tree.is_in_game(id) && tree.in_group(id, name);
        self.get(tree, NodeListKey::Group(name.clone()), stamp, all, is_member, |last| {
            tree.group_after(name, last)
        })
    }

    pub fn overlapping(&self, physics: &mut Physics, tree: &mut Tree, area: NodeId) -> Result<Value> {
        let (key, stamp) = (NodeListKey::Overlaps(area), physics.overlap_stamp(tree, area));
        if let Some(list) = self.0.borrow().lists.get(&key).filter(|list| list.stamp == stamp) {
            return Ok(Value::Array(list.array.clone()));
        }
        let inside = physics.overlapping(tree, area)?;
        if inside.len() < MIN_CACHED_LENGTH {
            return Value::array(inside.into_iter().map(value_of));
        }
        self.0.borrow_mut().insert(tree, key, stamp, inside.into())
    }

    fn get<Later: Iterator<Item = NodeId>>(
        &self,
        tree: &Tree,
        key: NodeListKey,
        stamp: NodeListStamp,
        all: impl Iterator<Item = NodeId>,
        is_member: impl Fn(NodeId) -> bool,
        after: impl FnOnce(NodeId) -> Later,
    ) -> Result<Value> {
        let cache = &mut *self.0.borrow_mut();
        if let Some(list) = cache.lists.get_mut(&key) {
            let before = list.ids.len();
            if list.stamp == stamp || list.patch(stamp, is_member, after) {
                cache.items = cache.items + list.ids.len() - before;
                return Ok(Value::Array(list.array.clone()));
            }
        }
        cache.insert(tree, key, stamp, all.collect())
    }
}

impl CachedNodeList {
    /// Applies any additions and at most one removal in place, so that a loop which counts as it adds or frees stays
    /// linear. If more has changed, returns false and leaves the list untouched.
    fn patch<Later: Iterator<Item = NodeId>>(
        &mut self,
        stamp: NodeListStamp,
        is_member: impl Fn(NodeId) -> bool,
        after: impl FnOnce(NodeId) -> Later,
    ) -> bool {
        let departures = stamp.removals.wrapping_sub(self.stamp.removals);
        if stamp.version != self.stamp.version || departures > 1 || self.ids.len() < 2 {
            return false;
        }
        if departures == 1 {
            // Lists are mostly drained from one end.
            let last = self.ids.len() - 1;
            let Some(at) = [last].into_iter().chain(0..last).find(|&at| !is_member(self.ids[at])) else {
                return false;
            };
            self.ids.remove(at);
            self.array.remove(at);
        }
        let known = self.ids.len();
        self.ids.extend(after(self.ids[known - 1]).take(stamp.count - known));
        self.ids.range(known..).for_each(|&id| self.array.push(value_of(id)));
        (self.stamp, self.indices) = (stamp, OnceCell::new());
        true
    }
}

impl CachedLists {
    fn insert(
        &mut self,
        tree: &Tree,
        key: NodeListKey,
        stamp: NodeListStamp,
        ids: VecDeque<NodeId>,
    ) -> Result<Value> {
        let size = self.items + self.lists.len();
        if size > MAX_ITEMS_PER_SLOT * tree.slot_count() && self.cleared_at != tree.structure_version() {
            *self = Self { cleared_at: tree.structure_version(), ..Self::default() };
        }
        let array: Array = ids.iter().copied().map(value_of).collect();
        self.items += ids.len();
        let old = self
            .lists
            .insert(key, CachedNodeList { stamp, ids, array: array.clone(), indices: OnceCell::new() });
        self.items -= old.map_or(0, |old| old.ids.len());
        Ok(Value::Array(array))
    }
}
