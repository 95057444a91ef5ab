//! An index of the order of one node's children, for finding the siblings that share a renamed child's name when none
//! is near it.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::NodeId;

#[derive(Clone, Default)]
pub(super) struct SiblingOrder {
    /// A later sibling has a higher rank.
    by_child: FxHashMap<NodeId, u64>,
    by_name: BTreeMap<(Rc<str>, u64), NodeId>,
    highest: u64,
}

impl SiblingOrder {
    /// Adds a last child.
    pub fn push(&mut self, id: NodeId, name: &Rc<str>) {
        self.highest += 1;
        self.by_child.insert(id, self.highest);
        self.by_name.insert((name.clone(), self.highest), id);
    }

    pub fn remove(&mut self, id: NodeId, name: &Rc<str>) {
        if let Some(rank) = self.by_child.remove(&id) {
            self.by_name.remove(&(name.clone(), rank));
        }
    }

    pub fn rename(&mut self, id: NodeId, old: Rc<str>, new: &Rc<str>) {
        let rank = self.by_child[&id];
        self.by_name.remove(&(old, rank));
        self.by_name.insert((new.clone(), rank), id);
    }

    /// The nearest child of that name before this one.
    pub fn previous(&self, id: NodeId, name: &Rc<str>) -> Option<NodeId> {
        let earlier = (name.clone(), 0)..(name.clone(), self.by_child[&id]);
        self.by_name.range(earlier).next_back().map(|(_, &id)| id)
    }
}
