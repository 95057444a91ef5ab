//! The signals that physics emits.

use super::Touch;
use crate::NodeId;

/// A queued signal for the game to emit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// `entered(node)` on the area.
    Entered { area: NodeId, node: NodeId },
    /// `exited(node)` on the area.
    Exited { area: NodeId, node: NodeId },
    /// `crushed` on the mover.
    Crushed { mover: NodeId },
    /// `collided(contact)` on the dynamic body.
    Collided(Touch),
    /// `broke(force)` on the joint.
    Broke { joint: NodeId, force: f64 },
}
