//! Settings, the scene graph, actions and collision, as plain data: no window, GPU, clock or Rhai.

mod assets;
mod check;
mod collision;
mod color;
mod controls;
pub mod draw;
mod easing;
mod fault;
mod hashing;
pub mod input;
pub mod keyframes;
mod layers;
mod layout_rect;
mod line_layout;
mod literal;
pub mod locale;
pub mod map;
mod mover;
mod node_id;
mod nodes;
pub mod noise;
mod path;
mod physics;
mod properties;
mod rectangle;
mod scene;
pub mod settings;
mod shader;
mod simd;
mod sprite_sheet;

mod string_kind;
mod systems;
pub mod text;
mod theme;
mod toml_reader;
mod tree;
mod value;
mod view;

pub use assets::{AssetKind, Assets};
pub use color::Color;
pub use controls::{MenuSignal, Menus, TextFocus};
pub use easing::{Easing, lerp};
pub use fault::NodeFault;
pub use hashing::HashBits;
pub use layers::{Layers, MAX_LAYERS};
pub use literal::{quoted, short_number, toml_key};
pub use node_id::NodeId;
pub use nodes::*;
pub use path::{composed, project_path};
pub use physics::{ColliderOutline, Collision, Physics, RayHit, ShapeHit, Signal, Touch, shape_fault};
pub use physics::{Flow, PathOptions, Walker};
pub use rectangle::Rectangle;
pub use scene::{
    COMMENTS_WOULD_BE_LOST, MAX_SCENE_NESTING, STRUCTURE_KEYS, SceneCache, SceneEvent, SceneText, Spawned,
    Splice, place_objects, release_objects, reload_renamed, reload_scenes, root_name, spawn,
};
pub use shader::{Shader, Uniform};
pub use sprite_sheet::{Animation, AnimationStep, FrameGrid, SpriteSheet};
pub use string_kind::StringKind;
pub use systems::Timestep;
pub use theme::Theme;
pub use toml_reader::{FileKey, Mistake, read_toml};
pub use tree::{
    Blueprint, Getter, MAX_DEPTH, MAX_NODES, NodeListStamp, PhysicsChange, Property, PropertyAccess,
    ReferencedFile, Setter, Setting, Transform, Tree, Walk,
};
pub use value::{Value, ValueType};
