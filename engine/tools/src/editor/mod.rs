//! Editing scenes and data files in the running game, without any UI.
//!
//! Every edit is a change to a file's text. The unsaved text is laid over the file and hot reloaded, so the game always
//! shows what the saved file would load to.

mod data_text;
mod documents;
mod file_edit;
mod operations;
mod outline;
mod placing;
mod unsaved_files;

pub use data_text::{ValueKey, with_item};
pub use documents::Documents;
pub use file_edit::{Change, FileEdit, NodeKeys};
pub use operations::NewNode;
pub use placing::round_to;
