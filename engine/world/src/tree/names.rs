//! Node names and node paths, with a hash index for parents that have many children.

use std::rc::Rc;

use super::Tree;
use super::links::{NameIndex, NodeLink, SameNameList, SiblingPair};
use super::sibling_order::SiblingOrder;
use super::version::unique_version;
use crate::{NodeId, Value};

/// Up to this many children, comparing each name is as quick as hashing one.
const MAX_UNINDEXED_CHILDREN: usize = 12;

/// How many siblings on each side a renamed node searches for one of its name, before the sibling order is indexed.
const NEAR_SIBLINGS: usize = 32;

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    if matches!(name, "" | "." | "..") || name.contains('/') {
        return Err("a node's name cannot be empty, `.` or `..`, or have a `/` in it".into());
    }
    Ok(())
}

impl Tree {
    #[inline]
    pub fn name(&self, id: NodeId) -> &Rc<str> {
        &self.common(id).name
    }

    pub fn set_name(&mut self, id: NodeId, name: Rc<str>) -> Result<(), String> {
        check_name(&name)?;
        if let Some(parent) = self.parent(id).filter(|_| *self.name(id) != name) {
            self.unlink_same_name(id, parent);
            let old = self.edit_common(id, |common| std::mem::replace(&mut common.name, name));
            if let Some(ranks) = self.sibling_orders.get_mut(&parent) {
                ranks.rename(id, old, &self.cold[id.index()].common.name);
            }
            if let Some(index) = self.name_indexes.get(&parent) {
                self.link_same_name(id, parent, index.get(self.name(id)).copied(), NEAR_SIBLINGS);
            }
            self.structure_version = unique_version();
        }
        Ok(())
    }

    /// The first child of that name. One that is queued for freeing is returned only if there is no other.
    #[inline]
    pub fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        let first = self.first_of_name(parent, name)?;
        if !self.is_queued_itself(first) {
            return Some(first);
        }
        self.first_unqueued_of_name(parent, first).or(Some(first))
    }

    #[cold]
    fn first_unqueued_of_name(&self, parent: NodeId, first: NodeId) -> Option<NodeId> {
        let next = |&id: &NodeId| match self.name_indexes.contains_key(&parent) {
            true => self.same_name_siblings(id).next,
            false => self.later_siblings(id).find(|&sibling| self.name(sibling) == self.name(id)),
        };
        std::iter::successors(Some(first), next).find(|&id| !self.is_queued_itself(id))
    }

    #[inline]
    fn first_of_name(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        // Names are short, so a loop is quicker than a call of `memcmp`.
        let is_named = |&child: &NodeId| {
            let own = self.name(child);
            own.len() == name.len() && own.bytes().zip(name.bytes()).all(|(a, b)| a == b)
        };
        // Trying the first child saves a cache miss on the parent's count.
        let first = self.first_child(parent)?;
        if is_named(&first) {
            Some(first)
        } else if self.child_count(parent) <= MAX_UNINDEXED_CHILDREN {
            self.later_siblings(first).find(is_named)
        } else {
            self.name_indexes.get(&parent)?.get(name)?.first
        }
    }

    /// Follows a node path such as `Arm/Hand` or `../Door`. One that starts with `/` starts at the top node, which is
    /// itself never found. A name never matches a child that is queued for freeing.
    pub fn find(&self, from: NodeId, path: &str) -> Option<NodeId> {
        let start = if path.starts_with('/') { self.top() } else { from };
        let found = path.split('/').try_fold(start, |id, name| match name {
            "" | "." => Some(id),
            ".." => self.parent(id),
            name => self.child(id, name).filter(|&child| !self.is_queued_itself(child)),
        });
        found.filter(|&id| id != self.top() && !path.is_empty())
    }

    /// The node that a property of `from` names, as a node or as a path.
    pub fn named_by(&self, from: NodeId, value: &Value) -> Option<NodeId> {
        match value {
            Value::Node(id) => Some(*id).filter(|&id| self.alive(id)),
            other => self.find(from, other.as_text()?),
        }
    }

    /// For messages: `Room/Player/Sprite`.
    pub fn path(&self, id: NodeId) -> String {
        let mut names: Vec<&str> = self.ancestry(id).map(|id| &**self.name(id)).collect();
        names.pop();
        names.reverse();
        names.join("/")
    }

    /// Call once the node is among its parent's children.
    pub(super) fn index_name(&mut self, id: NodeId, parent: NodeId) {
        if let Some(index) = self.name_indexes.get(&parent) {
            let ends = index.get(self.name(id)).copied();
            match self.sibling_orders.get_mut(&parent) {
                Some(ranks) if self.warm[id.index()].next_sibling == NodeLink::NONE => {
                    ranks.push(id, &self.cold[id.index()].common.name);
                }
                Some(_) => drop(self.sibling_orders.remove(&parent)),
                None => {}
            }
            self.link_same_name(id, parent, ends, usize::MAX);
        } else if self.child_count(parent) > MAX_UNINDEXED_CHILDREN {
            self.name_indexes.insert(parent, NameIndex::default());
            for child in self.children(parent).collect::<Vec<_>>() {
                let last = self.name_indexes[&parent].get(self.name(child)).and_then(|ends| ends.last);
                self.join_same_name(parent, child, last, Some(child));
                self.join_same_name(parent, child, Some(child), None);
            }
        }
    }

    pub(super) fn unindex_name(&mut self, id: NodeId, parent: NodeId) {
        if let Some(ranks) = self.sibling_orders.get_mut(&parent) {
            ranks.remove(id, &self.cold[id.index()].common.name);
        }
        self.unlink_same_name(id, parent);
    }

    /// Links a node into the list of siblings with its name, whose first and last are `ends`. It searches up to `reach`
    /// siblings on each side for its place.
    #[inline]
    fn link_same_name(&mut self, id: NodeId, parent: NodeId, ends: Option<SameNameList>, reach: usize) {
        let neighbors = ends.map_or_else(SiblingPair::default, |ends| {
            self.scan_for_same_name(id, ends, reach)
                .unwrap_or_else(|| self.look_up_same_name(id, parent, ends))
        });
        self.join_same_name(parent, id, neighbors.previous, Some(id));
        self.join_same_name(parent, id, Some(id), neighbors.next);
    }

    /// Searches both ways at once, so a node at either end of its siblings, or near one of its name, costs little.
    fn scan_for_same_name(&self, id: NodeId, ends: SameNameList, reach: usize) -> Option<SiblingPair> {
        let name = self.name(id);
        let mut around = SiblingPair { previous: self.previous_sibling(id), next: self.next_sibling(id) };
        for _ in 0..reach {
            let Some(right) = around.next else {
                return Some(SiblingPair { previous: ends.last, next: None });
            };
            let Some(left) = around.previous else {
                return Some(SiblingPair { previous: None, next: ends.first });
            };
            if self.name(left) == name {
                return Some(SiblingPair { previous: Some(left), next: self.same_name_siblings(left).next });
            }
            if self.name(right) == name {
                return Some(SiblingPair {
                    previous: self.same_name_siblings(right).previous,
                    next: Some(right),
                });
            }
            around = SiblingPair { previous: self.previous_sibling(left), next: self.next_sibling(right) };
        }
        None
    }

    #[cold]
    fn look_up_same_name(&mut self, id: NodeId, parent: NodeId, ends: SameNameList) -> SiblingPair {
        if !self.sibling_orders.contains_key(&parent) {
            let mut ranks = SiblingOrder::default();
            self.children(parent).for_each(|child| ranks.push(child, self.name(child)));
            self.sibling_orders.insert(parent, ranks);
        }
        let previous = self.sibling_orders[&parent].previous(id, self.name(id));
        SiblingPair { previous, next: previous.map_or(ends.first, |id| self.same_name_siblings(id).next) }
    }

    fn same_name_siblings(&self, id: NodeId) -> SiblingPair {
        let links = &self.cold(id).links;
        SiblingPair {
            previous: self.linked(links.previous_same_name),
            next: self.linked(links.next_same_name),
        }
    }

    fn unlink_same_name(&mut self, id: NodeId, parent: NodeId) {
        let SiblingPair { previous, next } = self.same_name_siblings(id);
        let links = &mut self.cold_mut(id).links;
        (links.previous_same_name, links.next_same_name) = (NodeLink::NONE, NodeLink::NONE);
        self.join_same_name(parent, id, previous, next);
    }

    fn join_same_name(&mut self, parent: NodeId, named: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        let Some(index) = self.name_indexes.get_mut(&parent) else { return };
        let name = &self.cold[named.index()].common.name;
        if left.is_none() && right.is_none() {
            index.remove(name);
            return;
        }
        let ends = index.entry(name.clone()).or_default();
        match left {
            Some(left) => self.cold[left.index()].links.next_same_name = NodeLink::to(right),
            None => ends.first = right,
        }
        match right {
            Some(right) => self.cold[right.index()].links.previous_same_name = NodeLink::to(left),
            None => ends.last = left,
        }
    }
}
