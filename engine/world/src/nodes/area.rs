//! The Area node: a trigger (sensor) that detects overlaps.

use super::body::BodySettings;
use super::control::PointerListening;
use super::node_class::NodeClass;

#[derive(Clone, Debug, Default, Hash)]
pub struct Area {
    pub body: BodySettings,
    pub senses_walls: bool,
    /// Whether a script has connected to `entered` or `exited`. Until then the area does not monitor overlaps.
    pub(crate) has_listeners: bool,
    pub(crate) listening: PointerListening,
}

impl NodeClass for Area {
    const HELP: &'static str = "A region that stops nothing, and signals what enters and exits it.";
    super::node_class::is_a_body!();
}
