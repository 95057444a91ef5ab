//! Settings, the scene graph, actions and collision, as plain data: no window, GPU, clock or Rhai.

mod path;

pub use path::project_path;
