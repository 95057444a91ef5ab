//! Settings, the scene graph, actions and collision, as plain data: no window, GPU, clock or Rhai.

mod assets;
mod behaviour;
mod check;
mod collision;
mod color;
mod controls;
pub mod draw;
mod fault;
mod frame;
mod hashing;
pub mod input;
mod layers;
mod line;
mod literal;
pub mod map;
mod mover;
mod node_id;
mod nodes;
mod noise;
mod path;
mod physics;
mod picture;
mod properties;
mod rectangle;
mod scene;
pub mod settings;
pub mod text;
mod toml_reader;
mod tree;
mod value;
mod view;

pub use assets::{AssetKind, Assets};
pub use color::Color;
pub use controls::{MenuSignal, Menus};
pub use fault::Fault;
pub use hashing::HashBits;
pub use layers::{Layers, MAX_LAYERS};
pub use literal::{quoted, short_number};
pub use node_id::NodeId;
pub use nodes::*;
pub use path::project_path;
pub use physics::{Collision, Outline, Physics, RayHit, Signal, shape_fault};
pub use picture::{Animation, Grid, Picture, Step};
pub use rectangle::Rectangle;
pub use scene::{
    HOLDS_COMMENTS, MAX_SCENE_NESTING, STRUCTURE_KEYS, SceneEvent, SceneText, Scenes, Spawned, Splice,
    place_objects, release_objects, reload_renamed, reload_scenes, spawn,
};
pub use toml_reader::FileKey;
pub use tree::{
    Access, Blueprint, Getter, MAX_DEPTH, MAX_NODES, NamedFile, PhysicsChange, Property, RosterStamp, Setter,
    Setting, Transform, Tree, Walk,
};
pub use value::{Value, ValueType};
