//! The node types. Each has one file, with its data and its properties, and one entry in the list below.

mod animated;
mod area;
mod body;
mod camera;
mod common;
mod dynamic_body;
mod last_move;
mod mover;
mod particles;
mod shape;
mod signals;
mod sprite;
mod tile_map;

use std::rc::Rc;

pub use animated::AnimatedSprite;
pub use area::Area;
pub use body::{Body, StaticBody};
pub use camera::Camera;
pub(crate) use common::Common;
pub use dynamic_body::DynamicBody;
pub use last_move::{Contact, LastMove};
pub use mover::{CharacterMover, MoverMode};
pub use particles::{MAX_PARTICLES, Particles};
pub use shape::{CollisionShape, ShapeKind};
pub use signals::BuiltInSignal;
pub use sprite::{Rectangle, Sprite};
pub use tile_map::{Solidity, TileMap};

pub use crate::controls::{Bar, Button, Column, Label, Panel, Row, Screen, Slider};
use crate::{Control, Property};

/// What a node type declares about itself.
pub trait Declaration: Clone + Default {
    const HELP: &'static str;
    /// Its properties beyond those of every node, in sets that types can share.
    const PROPERTIES: &'static [&'static [Property]];
    /// Whether collision hears of it through [`Tree::drain_physics_changes`](crate::Tree::drain_physics_changes).
    const PHYSICAL: bool = false;
    /// Whether [`Tree::listed`](crate::Tree::listed) finds its nodes, for a type that has work in each tick.
    const LISTED: bool = false;

    fn body(&self) -> Option<&Body> {
        None
    }

    fn body_mut(&mut self) -> Option<&mut Body> {
        None
    }

    #[inline]
    fn control(&self) -> Option<&Control> {
        None
    }

    fn control_mut(&mut self) -> Option<&mut Control> {
        None
    }
}

/// The data of one node type, as [`Tree::data`](crate::Tree::data) finds it.
pub trait TypeData: Declaration {
    fn of(data: &NodeData) -> Option<&Self>;
    fn of_mut(data: &mut NodeData) -> Option<&mut Self>;
}

macro_rules! node_types {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum NodeType {
            Node,
            $($name),*
        }

        /// A node shares its data with its copies and its blueprint until it is written to.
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

            fn property_sets(self) -> &'static [&'static [Property]] {
                match self {
                    Self::Node => &[],
                    $(Self::$name => $name::PROPERTIES),*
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
            pub fn body(&self) -> Option<&Body> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => data.body()),*
                }
            }

            #[inline]
            pub(crate) fn control(&self) -> Option<&Control> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => data.control()),*
                }
            }

            pub(crate) fn control_mut(&mut self) -> Option<&mut Control> {
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => Rc::make_mut(data).control_mut()),*
                }
            }

            pub(crate) fn body_mut(&mut self) -> Option<&mut Body> {
                self.body()?;
                match self {
                    Self::Node => None,
                    $(Self::$name(data) => Rc::make_mut(data).body_mut()),*
                }
            }
        }

        $(impl TypeData for $name {
            #[inline]
            fn of(data: &NodeData) -> Option<&Self> {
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
    Area,
    TileMap,
    AnimatedSprite,
    Camera,
    Particles,
    Screen,
    Label,
    Panel,
    Button,
    Slider,
    Bar,
    Row,
    Column
);

impl NodeType {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|node_type| node_type.name() == name)
    }

    /// Those of every node, then its own.
    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        common::PROPERTIES.iter().chain(self.own_properties())
    }

    /// Those that a plain `Node` lacks.
    pub fn own_properties(self) -> impl Iterator<Item = &'static Property> {
        self.property_sets().iter().copied().flatten()
    }

    pub fn property(self, name: &str) -> Option<&'static Property> {
        self.properties().find(|property| property.name == name)
    }
}

impl std::fmt::Display for NodeType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
