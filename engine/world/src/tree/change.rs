use crate::NodeId;

/// What happened to one body or shape since the last drain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhysicsChange {
    pub node: NodeId,
    /// It is new, or a reload has brought it back.
    pub added: bool,
    /// It was freed or shelved, so the tree must not be asked about it. No other flag is set.
    pub removed: bool,
    /// Its global transform changed, through its own or an ancestor's. A shape may not hear of an ancestor's.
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
