//! The trait that the data of each node type implements.

use super::body::BodySettings;
use super::control::ControlData;

/// Describes a node type to the tree: its help text, and which systems process it.
pub trait NodeClass: Clone + Default {
    const HELP: &'static str;
    /// Whether physics is notified of its changes, through
    /// [`Tree::drain_physics_changes`](crate::Tree::drain_physics_changes).
    const PHYSICAL: bool = false;
    /// Whether [`Tree::listed`](crate::Tree::listed) finds its nodes, for a type that has work in each tick.
    const LISTED: bool = false;

    /// For a listed type: its priority for having the focus, blocking actions or being the current camera, if it is a candidate.
    fn activation_priority(&self) -> Option<u64> {
        None
    }

    fn body(&self) -> Option<&BodySettings> {
        None
    }

    fn body_mut(&mut self) -> Option<&mut BodySettings> {
        None
    }

    #[inline]
    fn control(&self) -> Option<&ControlData> {
        None
    }

    fn control_mut(&mut self) -> Option<&mut ControlData> {
        None
    }
}

/// The part of a [`NodeClass`] that every type with a `body` field shares.
macro_rules! is_a_body {
    () => {
        const PHYSICAL: bool = true;

        fn body(&self) -> Option<&BodySettings> {
            Some(&self.body)
        }

        fn body_mut(&mut self) -> Option<&mut BodySettings> {
            Some(&mut self.body)
        }
    };
}
pub(super) use is_a_body;

/// The part of a [`NodeClass`] that every type with a `control` field shares.
macro_rules! is_a_control {
    () => {
        fn activation_priority(&self) -> Option<u64> {
            (self.control.focused || self.control.blocks_actions).then_some(1)
        }

        #[inline]
        fn control(&self) -> Option<&ControlData> {
            Some(&self.control)
        }

        fn control_mut(&mut self) -> Option<&mut ControlData> {
            Some(&mut self.control)
        }
    };
}
pub(super) use is_a_control;
