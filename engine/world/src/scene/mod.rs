//! Scene files: parsing them into blueprints (prefabs), instantiating those, and hot reloading live nodes.

mod build;
mod document;
mod edits;
mod loader;
mod objects;
mod reload;
mod spawn;
mod splices;
#[cfg(test)]
mod tests;

pub use build::STRUCTURE_KEYS;
pub use document::root_name;
pub use loader::{MAX_SCENE_NESTING, SceneCache};
pub use objects::{place_objects, release_objects};
pub use reload::{SceneEvent, reload_renamed, reload_scenes};
pub use spawn::{Spawned, spawn};
pub use splices::{COMMENTS_WOULD_BE_LOST, SceneText, Splice};
