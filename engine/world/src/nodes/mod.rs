//! The node types. Each has one file with its data, which does not depend on the tree, and one entry in `node_types!`.

mod animated;
mod animation_player;
mod area;
mod body;
mod camera;
mod caption;
mod common;
mod control;
mod control_types;
mod dynamic_body;
mod figures;
mod joint;
mod last_move;
mod light;
mod look;
mod mover;
mod node_class;
mod parallax;
mod particles;
mod path;
mod range;
mod scroll;
mod shape;
mod signals;
mod sprite;
mod static_body;
mod text_input;
mod tile_map;
mod touch;
mod viewport;

use std::rc::Rc;

pub use animated::AnimatedSprite;
pub use animation_player::{AnimationPlayer, Fade};
pub use area::Area;
pub use body::BodySettings;
pub use camera::Camera;
pub(crate) use common::CommonData;
pub use control::ControlData;
pub(crate) use control::{Align, PointerListening};
pub(crate) use control_types::ImageFit;
pub use control_types::{
    Bar, Button, Checkbox, Column, Control, Dropdown, Grid, Image, Label, Panel, Row, Screen, Slider, Tabs,
};
pub use dynamic_body::DynamicBody;
pub(crate) use figures::TrailPlace;
pub use figures::{Line, Polygon};
pub use joint::{Joint, JointKind};
pub use last_move::{Contact, LastMove};
pub use light::Light;
pub use look::Blend;
pub(crate) use look::Look;
pub use mover::{CharacterMover, MoverMode};
pub use node_class::NodeClass;
pub use parallax::Parallax;
pub use particles::{MAX_PARTICLES, Particles};
pub use path::Path;
pub use scroll::Scroll;
pub use shape::{CollisionShape, ShapeKind};
pub use signals::BuiltInSignal;
pub use sprite::Sprite;
pub use static_body::StaticBody;
pub(crate) use text_input::CaretStep;
pub use text_input::TextInput;
pub(crate) use tile_map::NameTable;
pub use tile_map::{Solidity, TileMap};
pub use touch::{TouchButton, TouchStick};
pub use viewport::Viewport;

/// Downcasts `NodeData` to one node type's data, for [`Tree::data`](crate::Tree::data).
pub trait TypeData: NodeClass {
    fn of(data: &NodeData) -> Option<&Rc<Self>>;
    fn of_mut(data: &mut NodeData) -> Option<&mut Self>;
}

macro_rules! node_types {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum NodeType {
            Node,
            $($name),*
        }

        /// A node's type-specific data. It is shared with the node's copies and its blueprint (copy-on-write).
        #[derive(Clone, Debug, Hash)]
        pub enum NodeData {
            Node,
            $($name(Rc<$name>)),*
        }

        impl NodeType {
            pub const ALL: &'static [Self] = &[Self::Node, $(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self {
                    Self::Node => "Node",
                    $(Self::$name => stringify!($name)),*
                }
            }

            pub fn help(self) -> &'static str {
                match self {
                    Self::Node => "A place in the scene. It holds children, and may run a script.",
                    $(Self::$name => $name::HELP),*
                }
            }

            /// Whether it is a body or a shape.
            #[inline]
            pub fn is_physical(self) -> bool {
                match self {
                    Self::Node => false,
                    $(Self::$name => $name::PHYSICAL),*
                }
            }

            #[inline]
            pub(crate) fn is_listed(self) -> bool {
                match self {
                    Self::Node => false,
                    $(Self::$name => $name::LISTED),*
                }
            }


            pub(crate) fn default_data(self) -> NodeData {
                match self {
                    Self::Node => NodeData::Node,
                    $(Self::$name => NodeData::$name(Rc::default())),*
                }
            }
        }

        impl NodeData {
            #[inline]
            pub fn node_type(&self) -> NodeType {
                match self {
                    Self::Node => NodeType::Node,
                    $(Self::$name(_) => NodeType::$name),*
                }
            }

            #[inline]
            pub fn body(&self) -> Option<&BodySettings> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => data.body()),*
                }
            }

            #[inline]
            pub(crate) fn control(&self) -> Option<&ControlData> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => data.control()),*
                }
            }

            pub(crate) fn activation_priority(&self) -> Option<u64> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => data.activation_priority()),*
                }
            }

            pub(crate) fn control_mut(&mut self) -> Option<&mut ControlData> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => Rc::make_mut(data).control_mut()),*
                }
            }

            pub(crate) fn body_mut(&mut self) -> Option<&mut BodySettings> {
                self.body()?;
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => Rc::make_mut(data).body_mut()),*
                }
            }
        }

        $(impl TypeData for $name {
            #[inline]
            fn of(data: &NodeData) -> Option<&Rc<Self>> {
                if let NodeData::$name(data) = data { Some(data) } else { None }
            }

            #[inline]
            fn of_mut(data: &mut NodeData) -> Option<&mut Self> {
                if let NodeData::$name(data) = data { Some(Rc::make_mut(data)) } else { None }
            }
        })*
    };
}

node_types!(
    Sprite,
    CollisionShape,
    StaticBody,
    CharacterMover,
    DynamicBody,
    Joint,
    Area,
    TileMap,
    AnimatedSprite,
    AnimationPlayer,
    Path,
    Camera,
    Particles,
    Screen,
    Control,
    Label,
    Panel,
    Button,
    Slider,
    Bar,
    Row,
    Column,
    Grid,
    Image,
    Scroll,
    Checkbox,
    Dropdown,
    Tabs,
    TextInput,
    TouchStick,
    TouchButton,
    Viewport,
    Light,
    Line,
    Polygon,
    Parallax
);

impl NodeType {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|node_type| node_type.name() == name)
    }
}

impl std::fmt::Display for NodeType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
