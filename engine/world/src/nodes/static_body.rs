//! The StaticBody node: a wall, or a moving platform if a script moves it.

use super::body::BodySettings;
use super::node_class::NodeClass;

#[derive(Clone, Debug, Default, Hash)]
pub struct StaticBody {
    pub body: BodySettings,
}

impl NodeClass for StaticBody {
    const HELP: &'static str = "A wall. One that a script moves carries and pushes movers.";
    super::node_class::is_a_body!();
}
