//! The signals that the engine emits. Scripts may emit any others.

use super::NodeType;

pub struct BuiltInSignal {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// The node types that emit it.
    pub node_types: &'static [NodeType],
    pub help: &'static str,
}

impl BuiltInSignal {
    pub const ALL: [Self; 8] = [
        Self::ENTERED,
        Self::EXITED,
        Self::CRUSHED,
        Self::COLLIDED,
        Self::BROKE,
        Self::FINISHED,
        Self::PRESSED,
        Self::CHANGED,
    ];

    pub const ENTERED: Self = Self {
        name: "entered",
        parameters: &["node"],
        node_types: &[NodeType::Area, NodeType::TileMap],
        help: "That node has begun to overlap it.",
    };
    pub const EXITED: Self =
        Self { name: "exited", help: "That node no longer overlaps it.", ..Self::ENTERED };
    pub const CRUSHED: Self = Self {
        name: "crushed",
        parameters: &[],
        node_types: &[NodeType::CharacterMover],
        help: "It has been pushed where there is no room for it.",
    };
    pub const COLLIDED: Self = Self {
        name: "collided",
        parameters: &["contact"],
        node_types: &[NodeType::DynamicBody],
        help: "It has begun to touch a body or a tile. The contact has `node`, `point`, `normal` and `impulse`.",
    };
    pub const BROKE: Self = Self {
        name: "broke",
        parameters: &["force"],
        node_types: &[NodeType::Joint],
        help: "That force was more than its `break_force`.",
    };
    /// Tasks emit it too.
    pub const FINISHED: Self = Self {
        name: "finished",
        parameters: &[],
        node_types: &[NodeType::AnimatedSprite],
        help: "An animation that does not loop, or a task, has come to its end.",
    };
    pub const PRESSED: Self = Self {
        name: "pressed",
        parameters: &[],
        node_types: &[NodeType::Button],
        help: "It has been clicked, or accepted while it had the focus.",
    };
    pub const CHANGED: Self = Self {
        name: "changed",
        parameters: &["value"],
        node_types: &[NodeType::Slider],
        help: "The player has moved it.",
    };
}
