//! What differs from one player's machine to another's.

use glam::DVec2;

use super::save_data::Records;

/// It reaches the simulation only as recorded input, or from a recording's start, so a replay goes the same on any
/// machine. It is not in the state hash. A snapshot holds it as that tick saw it.
#[derive(Clone, Default)]
pub struct LocalState {
    /// What `window.size` is, once a window has said. Until then it is the design size.
    pub view_size: Option<DVec2>,
    pub fullscreen: bool,
    /// The player's rebindings, as they are stored.
    pub bindings: Records,
}
