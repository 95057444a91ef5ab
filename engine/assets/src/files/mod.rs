//! The virtual file system: a project's files come from a folder, an exported game's bundle, or memory.

mod bundle;
mod folder;
mod memory;
mod missing;
mod text;

use hotfoot_problem::Source;
use hotfoot_world::settings::SETTINGS_FILE;

pub use bundle::Bundle;
pub use folder::Folder;
pub use memory::MemoryFiles;
pub use text::decode_text;

const MIB: u64 = 1024 * 1024;
/// The largest script, scene or settings file, in bytes: about 100,000 lines.
pub const MAX_TEXT_BYTES: u64 = 4 * MIB;
/// The largest file of any other kind, in bytes: 25 minutes of uncompressed stereo sound.
pub const MAX_FILE_BYTES: u64 = 256 * MIB;

/// A project's files, by their paths from its root. Each error is a complete message that names the file.
pub trait Files: Send + Sync {
    /// The contents of a file, unless it has more than `limit` bytes.
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String>;

    /// The sorted paths of all files under `folder` (`""` is the root), except ignored files (`is_ignored`) and those
    /// of nested projects. A folder that does not exist gives an empty list.
    fn list(&self, folder: &str) -> Vec<String>;

    fn exists(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    /// The paths that this one resolves to, following its symlinks one at a time.
    fn link_targets(&self, _path: &str) -> Vec<String> {
        Vec::new()
    }

    /// Whether the path is in a nested project, which is a folder with its own settings file.
    fn is_in_another_project(&self, path: &str) -> bool {
        path.match_indices('/').any(|(end, _)| self.exists(&format!("{}/{SETTINGS_FILE}", &path[..end])))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    /// Checks that the file exists, without reading it. The error explains why it was not found.
    fn require(&self, path: &str) -> Result<(), String> {
        match self.read_at_most(path, 0).map(drop) {
            refusal if refusal == check_size(path, 1, 0) => Ok(()),
            other => other,
        }
    }

    fn source(&self, path: &str) -> Result<Source, String> {
        decode_text(path, &self.read_at_most(path, MAX_TEXT_BYTES)?)
    }
}

/// Whether a path is not part of the game: a hidden file, an editor's temporary file, or another tool's output.
pub fn is_ignored(path: &str) -> bool {
    const TEMPORARY_ENDINGS: [&str; 9] =
        ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", "___jb_tmp___", "___jb_old___"];
    let is_ignored_name = |name: &str| {
        name.starts_with('.')
            || name == "node_modules"
            || (name.starts_with('#') && name.ends_with('#'))
            || TEMPORARY_ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    // Only the top-level `target` is ignored. A deeper one is more likely the game's own folder than cargo's.
    path.split('/').next() == Some("target") || path.split('/').any(is_ignored_name)
}

/// The prefix shared by all paths inside a folder: empty for the root, and otherwise ending in a slash.
fn prefix(folder: &str) -> Option<String> {
    match folder {
        "" | "." => Some(String::new()),
        _ => hotfoot_world::project_path(folder).ok().map(|folder| folder + "/"),
    }
}

fn check_size(path: &str, size: u64, limit: u64) -> Result<(), String> {
    if size > limit {
        return Err(format!("`{path}` is too large: the limit for such a file is {} MiB", limit / MIB));
    }
    Ok(())
}

fn is_a_folder(path: &str) -> String {
    format!("`{path}` is a folder, not a file")
}

#[cfg(test)]
mod tests;
