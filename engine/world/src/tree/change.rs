//! One entry of the dirty list that physics reads.

use crate::NodeId;

/// What happened to one body or shape since the last drain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhysicsChange {
    pub node: NodeId,
    /// The node is new, or a reload has restored it.
    pub added: bool,
    /// The node was freed or stashed, so its handle is invalid. No other flag is set.
    pub removed: bool,
    /// Its global transform changed, through its own or an ancestor's. For a shape, an ancestor's change may go
    /// unreported.
    pub moved: bool,
    /// Its own position, rotation or scale changed. This implies `moved`.
    pub moved_locally: bool,
    /// It or an ancestor was teleported, so it did not pass through what lies between. This implies `moved`.
    pub teleported: bool,
    /// A physical property changed, such as its radius or its layers.
    pub changed: bool,
}

impl PhysicsChange {
    pub(super) fn none(node: NodeId) -> Self {
        Self {
            node,
            added: false,
            removed: false,
            moved: false,
            moved_locally: false,
            teleported: false,
            changed: false,
        }
    }
}
