//! The Parallax node.

use glam::DVec2;

use super::node_class::NodeClass;

#[derive(Clone, Debug)]
pub struct Parallax {
    pub(crate) factor: DVec2,
    pub(crate) repeat: DVec2,
}

crate::impl_hash!(Parallax { ; floats: factor, repeat });

impl Default for Parallax {
    fn default() -> Self {
        Self { factor: DVec2::splat(0.5), repeat: DVec2::ZERO }
    }
}

impl NodeClass for Parallax {
    const HELP: &'static str =
        "Its children are drawn as if far away, or near, and may repeat. They collide where they are placed.";
}
