//! The hierarchy: parents, children, siblings and depth-first traversal.

use super::LayoutChange;
use std::iter::successors;

use super::Tree;
use super::links::NodeLink;
use super::version::unique_version;
use crate::NodeId;

impl Tree {
    /// The scene's root and the autoloads have [`top`](Self::top) as their parent; only the top has none.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.linked(self.hot(id).parent)
    }

    #[inline]
    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.linked(self.warm(id).first_child)
    }

    #[inline]
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.linked(self.warm(id).next_sibling)
    }

    #[inline]
    pub(super) fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.linked(self.cold(id).links.previous_sibling)
    }

    #[inline]
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    #[inline]
    pub fn later_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.next_sibling(id), |&sibling| self.next_sibling(sibling))
    }

    pub fn child_count(&self, id: NodeId) -> usize {
        self.cold(id).links.child_count as usize
    }

    /// The top is at 0.
    #[inline]
    pub fn depth(&self, id: NodeId) -> usize {
        self.hot(id).depth.into()
    }

    /// The node, then its parent, and so on to the top.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(id), |&id| self.parent(id))
    }

    /// The node and its descendants in pre-order, parents first.
    pub fn walk(&self, root: NodeId) -> Walk<'_> {
        Walk { tree: self, root, last: None, descend: true }
    }

    /// Whether a node is `root` or lies under it.
    pub fn is_within(&self, id: NodeId, root: NodeId) -> bool {
        self.ancestry(id).any(|id| id == root)
    }

    /// The node and its descendants in post-order, children first. This is the order of `ready`.
    pub fn walk_children_first(&self, root: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let deepest = |id| successors(Some(id), |&id| self.first_child(id)).last();
        successors(deepest(root), move |&id| {
            if id == root { None } else { self.next_sibling(id).map_or(self.parent(id), deepest) }
        })
    }

    /// The node that follows `id` in a walk of `root`.
    #[inline]
    pub(crate) fn next_in_walk(&self, root: NodeId, mut id: NodeId, descend: bool) -> Option<NodeId> {
        if descend && let Some(child) = self.first_child(id) {
            return Some(child);
        }
        while id != root {
            if let Some(sibling) = self.next_sibling(id) {
                return Some(sibling);
            }
            id = self.parent(id)?;
        }
        None
    }

    /// Moves a node among its siblings: in front of `before`, or to the end.
    pub fn move_before(&mut self, id: NodeId, before: Option<NodeId>) {
        let Some(parent) = self.parent(id) else { return };
        let is_sibling = before.is_none_or(|before| before != id && self.parent(before) == Some(parent));
        if is_sibling && self.next_sibling(id) != before {
            self.unlink(id);
            self.link(id, parent, before);
        }
    }

    pub(super) fn link(&mut self, id: NodeId, parent: NodeId, next: Option<NodeId>) {
        let previous = match next {
            Some(next) => self.previous_sibling(next),
            None => self.linked(self.cold(parent).links.last_child),
        };
        self.hot_mut(id).parent = NodeLink::to(Some(parent));
        self.join_siblings(parent, previous, Some(id));
        self.join_siblings(parent, Some(id), next);
        let is_unlisted = self.is_queued_itself(id);
        if self.holds_pointer_targets(id) {
            self.mark_pointer_target(id);
        }
        self.cached_layout.get_mut().mark(parent, LayoutChange::Itself);
        let links = &mut self.cold_mut(parent).links;
        links.child_count += 1;
        links.queued_children += u32::from(is_unlisted);
        links.removals = links.removals.wrapping_add(next.is_some().into());
        self.index_name(id, parent);
        self.structure_version = unique_version();
    }

    /// Removes a node from its parent's children. The node keeps its link to that parent.
    pub(super) fn unlink(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        self.unindex_name(id, parent);
        let (previous, next) = (self.previous_sibling(id), self.next_sibling(id));
        self.cold_mut(id).links.previous_sibling = NodeLink::NONE;
        self.warm_mut(id).next_sibling = NodeLink::NONE;
        self.join_siblings(parent, previous, next);
        let is_unlisted = self.is_queued_itself(id);
        self.cached_layout.get_mut().mark(id, LayoutChange::Subtree);
        self.cached_layout.get_mut().mark(parent, LayoutChange::Itself);
        let links = &mut self.cold_mut(parent).links;
        links.child_count -= 1;
        links.queued_children -= u32::from(is_unlisted);
        links.removals = links.removals.wrapping_add((!is_unlisted).into());
        self.structure_version = unique_version();
    }

    fn join_siblings(&mut self, parent: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        match left {
            Some(left) => self.warm_mut(left).next_sibling = NodeLink::to(right),
            None => self.warm_mut(parent).first_child = NodeLink::to(right),
        }
        match right {
            Some(right) => self.cold_mut(right).links.previous_sibling = NodeLink::to(left),
            None => self.cold_mut(parent).links.last_child = NodeLink::to(left),
        }
    }
}

/// See [`Tree::walk`].
#[derive(Clone)]
pub struct Walk<'a> {
    tree: &'a Tree,
    root: NodeId,
    last: Option<NodeId>,
    descend: bool,
}

impl Walk<'_> {
    /// Skips the descendants of the node that was just returned.
    pub fn skip_children(&mut self) {
        self.descend = false;
    }
}

impl Iterator for Walk<'_> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let next = match self.last {
            Some(last) => self.tree.next_in_walk(self.root, last, self.descend)?,
            None => self.root,
        };
        (self.last, self.descend) = (Some(next), true);
        self.last
    }
}
