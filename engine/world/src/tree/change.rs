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
    /// A shape was enabled, a body gained a layer, or an area one in its mask, if only to get back what it had at the
    /// last drain. This implies `changed`.
    pub enabled: bool,
    /// A body was on none of the layers that it was then given. This implies `enabled`.
    pub was_off_its_layers: bool,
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
            enabled: false,
            was_off_its_layers: false,
        }
    }

    pub(super) fn mark_moved(&mut self, teleported: bool) {
        (self.moved, self.moved_locally) = (true, true);
        self.teleported |= teleported;
    }
}
