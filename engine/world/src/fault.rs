//! Configuration errors and warnings on nodes.

use crate::NodeId;

/// A configuration error or warning on a node. It does not stop the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeFault {
    pub node: NodeId,
    /// The message includes the node's name.
    pub message: String,
    /// True if the setup may be intentional.
    pub is_warning: bool,
}
