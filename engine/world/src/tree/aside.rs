//! What a save has taken away from one node.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{NodeId, Setting, Value};

/// All that is kept aside for one node, each thing with the number of the reload that put it there.
#[derive(Clone, Default)]
pub(crate) struct Aside {
    /// By their key in the scene.
    pub children: BTreeMap<Rc<str>, (NodeId, u64)>,
    /// Keys of children that were freed before the file lost them, and must not return with them.
    pub freed: BTreeMap<Rc<str>, u64>,
    pub withdrawn: Vec<Withdrawn>,
    /// The nodes that stood here while the file gave another type.
    pub(super) predecessors: Vec<(NodeId, u64)>,
}

impl Aside {
    pub(super) fn shelved(&self) -> impl Iterator<Item = (NodeId, u64)> + '_ {
        self.children.values().chain(&self.predecessors).copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shelved().next().is_none() && self.freed.is_empty() && self.withdrawn.is_empty()
    }
}

/// A key that a save took away, with the value that the node had then.
#[derive(Clone)]
pub(crate) struct Withdrawn {
    pub setting: Rc<Setting>,
    pub live: Value,
    /// The number of that reload.
    pub since: u64,
}
