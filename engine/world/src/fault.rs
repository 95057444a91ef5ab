use crate::NodeId;

/// A mistake in how a node is set up. It does not stop the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub node: NodeId,
    /// It names the node.
    pub message: String,
    /// The game may be meant that way.
    pub is_warning: bool,
}
