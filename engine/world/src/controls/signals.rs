//! The signals that controls emit because of the player's input. They are queued, and emitted when a tick starts.

use crate::input::Binding;
use crate::{BuiltInSignal, NodeId, Tree, Value};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum MenuSignal {
    Pressed(NodeId),
    Changed(NodeId),
    Submitted(NodeId),
    /// With whether it has begun or ended.
    Hover(NodeId, bool),
    Focus(NodeId, bool),
    Pointer(NodeId, Binding, bool),
}

impl MenuSignal {
    /// The signal's node, name and value; or `None` if an earlier handler has freed the control, or hidden or
    /// disabled the button.
    pub fn resolve(self, tree: &Tree) -> Option<(NodeId, &'static str, Option<Value>)> {
        use BuiltInSignal as Signal;
        let (id, signal) = match self {
            Self::Pressed(id) => tree.is_usable(id).then_some((id, Signal::PRESSED))?,
            Self::Changed(id) => (id, Signal::CHANGED),
            Self::Submitted(id) => tree.is_usable(id).then_some((id, Signal::SUBMITTED))?,
            Self::Hover(id, true) => (id, Signal::POINTER_ENTERED),
            Self::Hover(id, false) => (id, Signal::POINTER_EXITED),
            Self::Focus(id, true) => (id, Signal::FOCUS_ENTERED),
            Self::Focus(id, false) => (id, Signal::FOCUS_EXITED),
            Self::Pointer(id, _, true) => (id, Signal::POINTER_PRESSED),
            Self::Pointer(id, _, false) => (id, Signal::POINTER_RELEASED),
        };
        let value = || match self {
            Self::Changed(_) | Self::Submitted(_) => Some(tree.value_of(id)),
            Self::Pointer(_, button, _) => Some(button.to_string().as_str().into()),
            _ => None,
        };
        tree.is_in_game(id).then(|| (id, signal.name, value()))
    }
}

/// Replaces a set of nodes, and gives those that have left it and then those that have joined it.
pub(super) fn transitions(set: &mut Vec<NodeId>, now: Vec<NodeId>) -> Vec<(NodeId, bool)> {
    let left = set.iter().filter(|id| !now.contains(id)).map(|&id| (id, false));
    let changes = left.chain(now.iter().rev().filter(|id| !set.contains(id)).map(|&id| (id, true))).collect();
    *set = now;
    changes
}
