//! The signals that physics gives.

use crate::NodeId;

/// Something for the game to emit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// `entered(node)` on the area.
    Entered { area: NodeId, node: NodeId },
    /// `exited(node)` on the area.
    Exited { area: NodeId, node: NodeId },
    /// `crushed` on the mover.
    Crushed { mover: NodeId },
}
