//! The signals that physics emits: area entered and exited, and mover crushed.

use crate::NodeId;

/// A queued signal for the game to emit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// `entered(node)` on the area.
    Entered { area: NodeId, node: NodeId },
    /// `exited(node)` on the area.
    Exited { area: NodeId, node: NodeId },
    /// `crushed` on the mover.
    Crushed { mover: NodeId },
}
