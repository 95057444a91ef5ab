//! What kind of thing a string names, according to the parameter or property that receives it.

use hotfoot_game::project::SOUND;
use hotfoot_script::Native;
use hotfoot_script::api::Parameter;
use hotfoot_world::{AssetKind, Property, SpriteSheet, ValueType};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StringKind {
    Action,
    Binding,
    NodeType,
    Easing,
    Layer,
    Color,
    Script,
    Scene,
    Asset(AssetKind),
    /// A file of any kind.
    File,
    /// A function of the script.
    Callback,
    Signal,
    Group,
    Bus,
    Animation,
    /// A node path such as `"Hud/Score"`.
    NodePath,
    /// A property, field or child, or a chain of them.
    Member,
    Choice(&'static [&'static str]),
    Bool,
}

impl StringKind {
    /// The kind of the argument, or of each item if it is a list.
    pub fn of_parameter(native: &Native, parameter: &Parameter) -> Option<Self> {
        Some(match (native.owner.as_str(), parameter.name.as_str()) {
            (_, "action") | ("input", "negative" | "positive" | "left" | "right" | "up" | "down") => {
                Self::Action
            }
            (_, "binding" | "bindings") => Self::Binding,
            ("node", "type") => Self::NodeType,
            (_, "easing") => Self::Easing,
            (_, "mask") => Self::Layer,
            (_, "scene_file") => Self::Scene,
            (_, "sound_file") => Self::Asset(SOUND),
            ("canvas", "file") => Self::Asset(SpriteSheet::KIND),
            (_, name) if name == "file" || name.ends_with("_file") => Self::File,
            (_, name) if parameter.type_name == "callback" || name == "steps" => Self::Callback,
            _ if parameter.type_name == "color" || native.name == "color" => Self::Color,
            (_, "signal") => Self::Signal,
            (_, "group") => Self::Group,
            (_, "name") if native.name == "group" => Self::Group,
            (_, "bus") => Self::Bus,
            (_, "animation") => Self::Animation,
            (_, "name") if native.name == "has_animation" => Self::Animation,
            ("node", "path") => Self::NodePath,
            ("node", "name" | "property") => Self::Member,
            _ => return None,
        })
    }

    /// The kind of the property's value, or of each item if it is a list.
    pub fn of_property(property: &Property) -> Option<Self> {
        Some(match property.name {
            "script" => Self::Script,
            "layers" | "mask" => Self::Layer,
            "groups" => Self::Group,
            "animation" => Self::Animation,
            "objects" => Self::Scene,
            "collision" => Self::Choice(hotfoot_world::Solidity::NAMES),
            _ => return property.asset.map(Self::Asset).or(Self::of_type(property.value_type)),
        })
    }

    pub fn of_type(value_type: ValueType) -> Option<Self> {
        match value_type {
            ValueType::Bool => Some(Self::Bool),
            ValueType::Color => Some(Self::Color),
            ValueType::Path => Some(Self::File),
            ValueType::Choice(names) => Some(Self::Choice(names)),
            ValueType::List(inner) | ValueType::Optional(inner) => Self::of_type(*inner),
            _ => None,
        }
    }
}
