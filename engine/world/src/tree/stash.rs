//! Hot reload stashes the nodes that an edit removes, so that a half-written file or an undone deletion loses no state.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use super::links::NodeLink;
use super::node_stash::NodeStash;
use super::version::HistoryBranch;
use super::{NodeState, Tree};
use crate::{Blueprint, NodeId, NodeType};

/// How many scene reloads a stashed item survives. It is more than an editor's undo is likely to span.
const MAX_STASH_AGE: u64 = 256;
/// The most stashed nodes from before the latest reload. They count towards the limit on nodes.
const MAX_STASHED_NODES: usize = 100_000;

impl Tree {
    /// The blueprint that this node was spawned from, as of the last reload.
    pub fn blueprint(&self, id: NodeId) -> Option<&Rc<Blueprint>> {
        self.cold(id).blueprint.as_ref()
    }

    pub(crate) fn set_blueprint(&mut self, id: NodeId, blueprint: Rc<Blueprint>) {
        self.cold_mut(id).blueprint = Some(blueprint);
    }

    /// Accepts any handle. A stashed node is not alive, but a reload may restore it.
    pub fn is_stashed(&self, id: NodeId) -> bool {
        self.state(id) == Some(NodeState::Stashed)
    }

    pub(crate) fn reload_count(&self) -> u64 {
        self.reload_count
    }

    pub(crate) fn edit_stash<T>(&mut self, id: NodeId, edit: impl FnOnce(&mut NodeStash) -> T) -> T {
        let mut aside = self.stashes.remove(&id).unwrap_or_default();
        let result = edit(&mut aside);
        if !aside.is_empty() {
            self.stashes.insert(id, aside);
        }
        result
    }

    /// Takes a subtree out of the game and returns its nodes. The caller keeps its root, to restore it.
    pub fn stash(&mut self, root: NodeId) -> Vec<NodeId> {
        self.detach(root);
        self.branch = HistoryBranch::default();
        self.hot_mut(root).parent = NodeLink::NONE;
        let nodes: Vec<_> = self.walk(root).collect();
        for &id in &nodes {
            self.mark_removed(id);
            self.cancel_free(id);
            self.hot_mut(id).state = NodeState::Stashed;
        }
        nodes
    }

    /// Puts a stashed subtree back.
    pub fn restore(&mut self, root: NodeId, parent: NodeId, before: Option<NodeId>) -> Vec<NodeId> {
        self.attach(root, parent, before);
        self.branch = HistoryBranch::default();
        self.settle_under_parent(root);
        self.cached_layout.get_mut().clear();
        let nodes: Vec<_> = self.walk(root).collect();
        for &id in &nodes {
            self.hot_mut(id).state = NodeState::Alive;
            self.mark_added(id);
        }
        nodes
    }

    /// Stashes one node, and gives its place and children to a node of another type. That is the stashed node which had
    /// this place and type before, or else a new one that copies the common properties.
    pub(crate) fn replace(&mut self, old: NodeId, node_type: NodeType) -> Result<NodeId, String> {
        let parent = self.parent(old).unwrap_or(self.top());
        self.check_limits(parent, 1, 1)?;
        // Removed settings stay with their node, and the rest of the stash goes to the replacement.
        let mut aside = self.edit_stash(old, take);
        self.edit_stash(old, |own| own.removed_settings = take(&mut aside.removed_settings));

        let new = match aside.predecessors.iter().position(|&(id, _)| self.node_type(id) == node_type) {
            Some(position) => {
                let (id, _) = aside.predecessors.remove(position);
                self.restore(id, parent, None);
                id
            }
            None => self.insert(parent, &self.prototype_of(old, node_type)),
        };
        self.move_before(new, Some(old));
        self.parents_in_file.remove(&old).map(|parent| self.parents_in_file.insert(new, parent));
        while let Some(child) = self.first_child(old) {
            self.stash(child);
            self.restore(child, new, None);
        }
        self.stash(old);
        aside.predecessors.push((old, self.reload_count + 1));
        self.edit_stash(new, |own| {
            *own = NodeStash { removed_settings: take(&mut own.removed_settings), ..aside }
        });
        Ok(new)
    }

    /// Counts a reload, drops the stashed items that have expired, and returns the nodes that this frees.
    pub(crate) fn end_reload(&mut self) -> Vec<NodeId> {
        self.reload_count += 1;
        let oldest = self.oldest_unexpired_reload();
        let mut expired = Vec::new();
        self.stashes.retain(|_, aside| {
            expired.extend(aside.stashed_nodes().filter(|&(_, since)| since < oldest).map(|(id, _)| id));
            aside.children.retain(|_, &mut (_, since)| since >= oldest);
            aside.predecessors.retain(|&(_, since)| since >= oldest);
            aside.freed.retain(|_, &mut since| since >= oldest);
            aside.removed_settings.retain(|removed| removed.since >= oldest);
            !aside.is_empty()
        });
        expired.into_iter().flat_map(|root| self.release_subtree(root)).collect()
    }

    fn oldest_unexpired_reload(&self) -> u64 {
        let mut sizes = BTreeMap::<u64, usize>::new();
        for (root, since) in self.stashes.values().flat_map(NodeStash::stashed_nodes) {
            *sizes.entry(since).or_default() += self.walk(root).count();
        }
        let mut total = 0;
        let too_many = sizes.range(..self.reload_count).rev().find(|(_, size)| {
            total += **size;
            total > MAX_STASHED_NODES
        });
        too_many.map_or(0, |(since, _)| since + 1).max(self.reload_count.saturating_sub(MAX_STASH_AGE))
    }
}
