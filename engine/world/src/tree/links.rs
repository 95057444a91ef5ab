//! How a node is tied to its family.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::NodeId;

#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
}

#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Links {
    pub parent: Option<NodeId>,
    pub first_child: Option<NodeId>,
    pub last_child: Option<NodeId>,
    pub previous_sibling: Option<NodeId>,
    /// The siblings that share its name, if the parent has a name index.
    pub namesakes: Neighbours,
    pub child_count: u32,
    /// Counts the changes to its listed children other than one more at the end.
    pub departures: u32,
    /// How many of `child_count` are doomed.
    pub doomed_children: u32,
}

/// The first child of each name. The others follow it through their `namesakes` links.
pub(super) type NameIndex = FxHashMap<Rc<str>, Namesakes>;

#[derive(Clone, Copy, Default)]
pub(super) struct Namesakes {
    pub first: Option<NodeId>,
    pub last: Option<NodeId>,
}
