//! The collision layers and mask that all physics bodies have.

use crate::Layers;

/// Both fields are bit masks of [`Layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodySettings {
    pub layers: u64,
    pub mask: u64,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self { layers: Layers::DEFAULT, mask: Layers::ALL }
    }
}
