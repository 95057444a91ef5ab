//! Getters for the properties that every node has.

use std::rc::Rc;

use super::Tree;
use crate::{Color, NodeId};

/// The first four give a node's own values, which drawing combines with those of its ancestors.
impl Tree {
    #[inline]
    pub fn visible(&self, id: NodeId) -> bool {
        self.common(id).visible
    }

    #[inline]
    pub fn tint(&self, id: NodeId) -> Color {
        self.common(id).tint
    }

    #[inline]
    pub fn z(&self, id: NodeId) -> i32 {
        self.common(id).z
    }

    #[inline]
    pub fn y_sort(&self, id: NodeId) -> bool {
        self.common(id).y_sort
    }

    pub fn script(&self, id: NodeId) -> Option<&Rc<str>> {
        self.common(id).script.as_ref()
    }

    /// As set on the node or, failing that, on its nearest ancestor.
    pub fn ignores_time_scale(&self, id: NodeId) -> bool {
        self.ancestry(id).find_map(|id| self.common(id).ignores_time_scale).unwrap_or(false)
    }

    /// As set on the node or, failing that, on its nearest ancestor.
    pub fn runs_when_paused(&self, id: NodeId) -> bool {
        self.ancestry(id).find_map(|id| self.common(id).runs_when_paused).unwrap_or(false)
    }
}
