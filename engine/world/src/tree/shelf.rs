//! Hot reload stashes the nodes that an edit removes, so that a half-written file or an undone deletion loses no state.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use super::aside::Aside;
use super::links::Link;
use super::version::Edition;
use super::{State, Tree};
use crate::{Blueprint, NodeId, NodeType};

/// How many scene reloads a stashed item survives. It is more than an editor's undo is likely to span.
const RELOADS_KEPT: u64 = 256;
/// The most stashed nodes from before the latest reload. They count towards the limit on nodes.
const SHELVED_NODES_KEPT: usize = 100_000;

impl Tree {
    /// The blueprint that this node was spawned from, as of the last reload.
    pub fn blueprint(&self, id: NodeId) -> Option<&Rc<Blueprint>> {
        self.cold(id).blueprint.as_ref()
    }

    pub(crate) fn set_blueprint(&mut self, id: NodeId, blueprint: Rc<Blueprint>) {
        self.cold_mut(id).blueprint = Some(blueprint);
    }

    /// Accepts any handle. A stashed node is not alive, but a reload may restore it.
    pub fn is_shelved(&self, id: NodeId) -> bool {
        self.state(id) == Some(State::Shelved)
    }

    pub(crate) fn reload_count(&self) -> u64 {
        self.reload_count
    }

    pub(crate) fn edit_aside<T>(&mut self, id: NodeId, edit: impl FnOnce(&mut Aside) -> T) -> T {
        let mut aside = self.asides.remove(&id).unwrap_or_default();
        let result = edit(&mut aside);
        if !aside.is_empty() {
            self.asides.insert(id, aside);
        }
        result
    }

    /// Takes a subtree out of the game and returns its nodes. The caller keeps its root, to restore it.
    pub fn shelve(&mut self, root: NodeId) -> Vec<NodeId> {
        self.detach(root);
        self.edition = Edition::default();
        self.hot_mut(root).parent = Link::NONE;
        let nodes: Vec<_> = self.walk(root).collect();
        for &id in &nodes {
            self.note_removed(id);
            self.undo_doom(id);
            self.hot_mut(id).state = State::Shelved;
        }
        nodes
    }

    /// Puts a stashed subtree back. `parent` must be at the same depth as its former parent.
    pub fn restore(&mut self, root: NodeId, parent: NodeId, before: Option<NodeId>) -> Vec<NodeId> {
        self.attach(root, parent, before);
        self.edition = Edition::default();
        self.globals.get_mut().forget_all();
        self.known_layout.get_mut().forget();
        let nodes: Vec<_> = self.walk(root).collect();
        for &id in &nodes {
            self.hot_mut(id).state = State::Alive;
            self.note_added(id);
        }
        nodes
    }

    /// Stashes one node, and gives its place and children to a node of another type. That is the stashed node which had
    /// this place and type before, or else a new one that copies the common properties.
    pub(crate) fn replace(&mut self, old: NodeId, node_type: NodeType) -> Result<NodeId, String> {
        let parent = self.parent(old).unwrap_or(self.top());
        self.check_room(parent, 1, 1)?;
        // Removed settings stay with their node, and the rest of the stash goes to the replacement.
        let mut aside = self.edit_aside(old, take);
        self.edit_aside(old, |own| own.withdrawn = take(&mut aside.withdrawn));

        let new = match aside.predecessors.iter().position(|&(id, _)| self.node_type(id) == node_type) {
            Some(position) => {
                let (id, _) = aside.predecessors.remove(position);
                self.restore(id, parent, None);
                id
            }
            None => self.insert(parent, &self.prototype_of(old, node_type)),
        };
        self.move_before(new, Some(old));
        while let Some(child) = self.first_child(old) {
            self.shelve(child);
            self.restore(child, new, None);
        }
        self.shelve(old);
        aside.predecessors.push((old, self.reload_count + 1));
        self.edit_aside(new, |own| *own = Aside { withdrawn: take(&mut own.withdrawn), ..aside });
        Ok(new)
    }

    /// Counts a reload, drops the stashed items that have expired, and returns the nodes that this frees.
    pub(crate) fn end_reload(&mut self) -> Vec<NodeId> {
        self.reload_count += 1;
        let oldest = self.oldest_reload_kept();
        let mut expired = Vec::new();
        self.asides.retain(|_, aside| {
            expired.extend(aside.shelved().filter(|&(_, since)| since < oldest).map(|(id, _)| id));
            aside.children.retain(|_, &mut (_, since)| since >= oldest);
            aside.predecessors.retain(|&(_, since)| since >= oldest);
            aside.freed.retain(|_, &mut since| since >= oldest);
            aside.withdrawn.retain(|removed| removed.since >= oldest);
            !aside.is_empty()
        });
        expired.into_iter().flat_map(|root| self.release_subtree(root)).collect()
    }

    fn oldest_reload_kept(&self) -> u64 {
        let mut sizes = BTreeMap::<u64, usize>::new();
        for (root, since) in self.asides.values().flat_map(Aside::shelved) {
            *sizes.entry(since).or_default() += self.walk(root).count();
        }
        let mut total = 0;
        let too_many = sizes.range(..self.reload_count).rev().find(|(_, size)| {
            total += **size;
            total > SHELVED_NODES_KEPT
        });
        too_many.map_or(0, |(since, _)| since + 1).max(self.reload_count.saturating_sub(RELOADS_KEPT))
    }
}
