//! Scene files: reading them into blueprints, building nodes from those, and applying edits to live nodes.

mod blueprint;
mod build;
mod document;
mod edits;
mod library;
mod objects;
mod reload;
mod splices;
#[cfg(test)]
mod tests;

pub use blueprint::{Blueprint, NamedFile, Setting, Spawned, spawn};
pub use build::STRUCTURE_KEYS;
pub(crate) use edits::Withdrawn;
pub use library::{MAX_SCENE_NESTING, Scenes};
pub use objects::{place_objects, release_objects};
pub use reload::{SceneEvent, reload_scenes};
pub use splices::{HOLDS_COMMENTS, SceneText, Splice};
