//! Settings, the scene graph, actions and collision, as plain data: no window, GPU, clock or Rhai.

mod assets;
mod collision;
mod color;
mod controls;
pub mod draw;
mod hashing;
pub mod input;
mod layers;
mod literal;
pub mod map;
mod mover;
mod nodes;
mod noise;
mod path;
mod physics;
mod picture;
mod property;
mod scene;
pub mod settings;
pub mod text;
mod toml_reader;
mod tree;
mod value;

pub use assets::{AssetKind, Assets};
pub use color::Color;
pub use controls::{Control, MenuSignal, Menus};
pub use hashing::HashBits;
pub use layers::{Layers, MAX_LAYERS};
pub use literal::{quoted, short_number};
pub use nodes::*;
pub use path::project_path;
pub use physics::{Collision, Fault, Outline, Physics, RayHit, Signal, shape_fault};
pub use picture::{Animation, Grid, Picture, Step};
pub use property::{Access, Getter, Property, Setter};
pub use scene::{
    Blueprint, HOLDS_COMMENTS, MAX_SCENE_NESTING, NamedFile, STRUCTURE_KEYS, SceneEvent, SceneText, Scenes,
    Setting, Spawned, Splice, place_objects, release_objects, reload_scenes, spawn,
};
pub use toml_reader::FileKey;
pub use tree::{MAX_DEPTH, MAX_NODES, NodeId, PhysicsChange, RosterStamp, Transform, Tree, Walk};
pub use value::{Value, ValueType};
