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
    pub const ALL: [Self; 16] = [
        Self::ENTERED,
        Self::EXITED,
        Self::CRUSHED,
        Self::COLLIDED,
        Self::BROKE,
        Self::FINISHED,
        Self::PRESSED,
        Self::CHANGED,
        Self::SUBMITTED,
        Self::POINTER_ENTERED,
        Self::POINTER_EXITED,
        Self::POINTER_PRESSED,
        Self::POINTER_RELEASED,
        Self::FOCUS_ENTERED,
        Self::FOCUS_EXITED,
        Self::LANGUAGE_CHANGED,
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
        node_types: &[NodeType::AnimatedSprite, NodeType::AnimationPlayer],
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
        node_types: NodeType::FOCUSABLE.split_at(1).1,
        help: "The player has changed its value.",
    };
    pub const SUBMITTED: Self = Self {
        name: "submitted",
        parameters: &["text"],
        node_types: &[NodeType::TextInput],
        help: "The player has pressed Enter in it.",
    };
    pub const POINTER_ENTERED: Self = Self {
        name: "pointer_entered",
        parameters: &[],
        node_types: NodeType::UNDER_POINTER,
        help: "The pointer has come over it.",
    };
    pub const POINTER_EXITED: Self =
        Self { name: "pointer_exited", help: "The pointer is no longer over it.", ..Self::POINTER_ENTERED };
    pub const POINTER_PRESSED: Self = Self {
        name: "pointer_pressed",
        parameters: &["button"],
        help: "A mouse button, such as `\"mouse:left\"`, or a finger has gone down on it.",
        ..Self::POINTER_ENTERED
    };
    pub const POINTER_RELEASED: Self = Self {
        name: "pointer_released",
        help: "That press has ended, wherever the pointer is by now.",
        ..Self::POINTER_PRESSED
    };
    pub const FOCUS_ENTERED: Self = Self {
        name: "focus_entered",
        parameters: &[],
        node_types: NodeType::CONTROLS,
        help: "It, or a control under it, has gained the focus.",
    };
    pub const FOCUS_EXITED: Self = Self {
        name: "focus_exited",
        help: "The focus has left it and the controls under it.",
        ..Self::FOCUS_ENTERED
    };
    pub const LANGUAGE_CHANGED: Self = Self {
        name: "language_changed",
        parameters: &[],
        node_types: NodeType::ALL,
        help: "The language has changed in this tick, or the translations were edited.",
    };
}
