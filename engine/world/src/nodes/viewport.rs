//! The Viewport control.

use super::control::ControlData;
use super::control_types::base_control;
use super::node_class::NodeClass;
use crate::Value;

#[derive(Clone, Debug, Hash)]
pub struct Viewport {
    control: ControlData,
    /// A node, a node path, or nothing.
    pub(crate) camera: Value,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { control: base_control(), camera: Value::Nothing }
    }
}

impl NodeClass for Viewport {
    const HELP: &'static str = "Shows the world through a camera, for a split screen or a minimap.";
    const LISTED: bool = true;

    super::node_class::is_a_control!();
}
