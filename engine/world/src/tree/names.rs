//! Node names and node paths, with a hash index for parents that have many children.

use std::rc::Rc;

use super::Tree;
use super::links::{Link, NameIndex, Namesakes, Neighbours};
use super::ranks::Ranks;
use super::version::unique_version;
use crate::NodeId;

/// Up to this many children, comparing each name is as quick as hashing one.
const SCANNED_CHILDREN: usize = 12;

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
            self.leave_namesakes(id, parent);
            let old = std::mem::replace(&mut self.common_mut(id).name, name);
            if let Some(ranks) = self.ranks.get_mut(&parent) {
                ranks.rename(id, old, &self.cold[id.index()].common.name);
            }
            if let Some(index) = self.name_indexes.get(&parent) {
                self.enter_namesakes(id, parent, index.get(self.name(id)).copied(), NEAR_SIBLINGS);
            }
            self.structure_version = unique_version();
        }
        Ok(())
    }

    /// The first child of that name. One that is queued for freeing is returned only if there is no other.
    #[inline]
    pub fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        let first = self.first_namesake(parent, name)?;
        if self.cold(parent).links.doomed_children == 0 {
            return Some(first);
        }
        self.listed_namesake(parent, first).or(Some(first))
    }

    #[cold]
    fn listed_namesake(&self, parent: NodeId, first: NodeId) -> Option<NodeId> {
        let next = |&id: &NodeId| match self.name_indexes.contains_key(&parent) {
            true => self.namesakes(id).next,
            false => self.later_siblings(id).find(|&sibling| self.name(sibling) == self.name(id)),
        };
        std::iter::successors(Some(first), next).find(|&id| !self.is_unlisted(id))
    }

    #[inline]
    fn first_namesake(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        if self.child_count(parent) <= SCANNED_CHILDREN {
            // Names are short, so a loop is quicker than a call of `memcmp`.
            let is_same =
                |own: &str| own.len() == name.len() && own.bytes().zip(name.bytes()).all(|(a, b)| a == b);
            self.children(parent).find(|&child| is_same(self.name(child)))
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
            name => self.child(id, name).filter(|&child| !self.is_unlisted(child)),
        });
        found.filter(|&id| id != self.top() && !path.is_empty())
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
            match self.ranks.get_mut(&parent) {
                Some(ranks) if self.cold[id.index()].links.next_sibling == Link::NONE => {
                    ranks.push(id, &self.cold[id.index()].common.name);
                }
                Some(_) => drop(self.ranks.remove(&parent)),
                None => {}
            }
            self.enter_namesakes(id, parent, ends, usize::MAX);
        } else if self.child_count(parent) > SCANNED_CHILDREN {
            self.name_indexes.insert(parent, NameIndex::default());
            for child in self.children(parent).collect::<Vec<_>>() {
                let last = self.name_indexes[&parent].get(self.name(child)).and_then(|ends| ends.last);
                self.join_namesakes(parent, child, last, Some(child));
                self.join_namesakes(parent, child, Some(child), None);
            }
        }
    }

    pub(super) fn unindex_name(&mut self, id: NodeId, parent: NodeId) {
        if let Some(ranks) = self.ranks.get_mut(&parent) {
            ranks.remove(id, &self.cold[id.index()].common.name);
        }
        self.leave_namesakes(id, parent);
    }

    /// Links a node into the list of siblings with its name, whose first and last are `ends`. It searches up to `reach`
    /// siblings on each side for its place.
    #[inline]
    fn enter_namesakes(&mut self, id: NodeId, parent: NodeId, ends: Option<Namesakes>, reach: usize) {
        let neighbours = ends.map_or_else(Neighbours::default, |ends| {
            self.nearest_namesakes(id, ends, reach).unwrap_or_else(|| self.ranked_namesakes(id, parent, ends))
        });
        self.join_namesakes(parent, id, neighbours.previous, Some(id));
        self.join_namesakes(parent, id, Some(id), neighbours.next);
    }

    /// Searches both ways at once, so a node at either end of its siblings, or near one of its name, costs little.
    fn nearest_namesakes(&self, id: NodeId, ends: Namesakes, reach: usize) -> Option<Neighbours> {
        let name = self.name(id);
        let mut around = Neighbours { previous: self.previous_sibling(id), next: self.next_sibling(id) };
        for _ in 0..reach {
            let Some(right) = around.next else {
                return Some(Neighbours { previous: ends.last, next: None });
            };
            let Some(left) = around.previous else {
                return Some(Neighbours { previous: None, next: ends.first });
            };
            if self.name(left) == name {
                return Some(Neighbours { previous: Some(left), next: self.namesakes(left).next });
            }
            if self.name(right) == name {
                return Some(Neighbours { previous: self.namesakes(right).previous, next: Some(right) });
            }
            around = Neighbours { previous: self.previous_sibling(left), next: self.next_sibling(right) };
        }
        None
    }

    #[cold]
    fn ranked_namesakes(&mut self, id: NodeId, parent: NodeId, ends: Namesakes) -> Neighbours {
        if !self.ranks.contains_key(&parent) {
            let mut ranks = Ranks::default();
            self.children(parent).for_each(|child| ranks.push(child, self.name(child)));
            self.ranks.insert(parent, ranks);
        }
        let previous = self.ranks[&parent].previous(id, self.name(id));
        Neighbours { previous, next: previous.map_or(ends.first, |id| self.namesakes(id).next) }
    }

    fn namesakes(&self, id: NodeId) -> Neighbours {
        let links = &self.cold(id).links;
        Neighbours {
            previous: self.linked(links.previous_same_name),
            next: self.linked(links.next_same_name),
        }
    }

    fn leave_namesakes(&mut self, id: NodeId, parent: NodeId) {
        let Neighbours { previous, next } = self.namesakes(id);
        let links = &mut self.cold_mut(id).links;
        (links.previous_same_name, links.next_same_name) = (Link::NONE, Link::NONE);
        self.join_namesakes(parent, id, previous, next);
    }

    fn join_namesakes(&mut self, parent: NodeId, named: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        let Some(index) = self.name_indexes.get_mut(&parent) else { return };
        let name = &self.cold[named.index()].common.name;
        if left.is_none() && right.is_none() {
            index.remove(name);
            return;
        }
        let ends = index.entry(name.clone()).or_default();
        match left {
            Some(left) => self.cold[left.index()].links.next_same_name = Link::to(right),
            None => ends.first = right,
        }
        match right {
            Some(right) => self.cold[right.index()].links.previous_same_name = Link::to(left),
            None => ends.last = left,
        }
    }
}
