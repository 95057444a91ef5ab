//! Applying the editor's changes to the running game, with undo, redo and saving.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::host::HostAccess;
use hotfoot_problem::Problem;
use hotfoot_world::NodeId;
use hotfoot_world::draw::{DrawList, View};

use super::LiveGame;
use crate::editor::{Change, Documents, FileEdit};

impl LiveGame {
    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// Why unsaved edits had to give way to a change on disk, once.
    pub fn take_conflict(&mut self) -> Option<String> {
        self.documents.conflict.take()
    }

    /// Changes a file's unsaved text and reloads it. Returns the nodes that it adds, renames or moves. A change that
    /// the game would not load is refused.
    pub fn apply_change(&mut self, change: Change) -> Result<Vec<NodeId>, String> {
        let path = change.path.clone();
        let new_nodes: Vec<_> = change.edits.iter().filter_map(FileEdit::new_node).cloned().collect();
        let is_data = matches!(change.edits[..], [FileEdit::SetItem { .. }]);
        self.documents.follow_disk(&path)?;
        let before = self.file_errors();
        if self.documents.apply(change)? {
            self.reload_file(&path);
            let after = self.file_errors();
            let is_loaded =
                is_data || self.game.vm.project().text(&path) == self.documents.files().source(&path);
            if !is_loaded || after.len() > before.len() {
                self.documents.retract();
                self.reload_file(&path);
                let error = after.iter().find(|error| !before.contains(error)).or(after.first());
                return Err(
                    error.map_or_else(|| format!("`{path}` would not load"), |error| explain(error, &path))
                );
            }
            self.documents.confirm();
        }
        Ok(new_nodes.iter().filter_map(|keys| self.inspect().node_in_file(&path, keys)).collect())
    }

    /// Undoes or redoes one change, if there is one.
    pub fn step_changes(&mut self, is_undo: bool) -> Result<(), String> {
        let Some(path) = self.documents.next_to_change(is_undo).cloned() else { return Ok(()) };
        self.documents.follow_disk(&path)?;
        if self.documents.next_to_change(is_undo) == Some(&path) {
            self.documents.step(is_undo);
        }
        self.reload_file(&path);
        Ok(())
    }

    /// Saves every file that has unsaved edits, and returns their paths. `write` gets a path, what that file must still
    /// hold, and its new contents.
    pub fn save_changes(
        &mut self,
        mut write: impl FnMut(&str, &[u8], &[u8]) -> Result<(), String>,
    ) -> Result<Vec<Rc<str>>, String> {
        let paths: Vec<_> = self.documents.unsaved().cloned().collect();
        for path in &paths {
            self.documents.follow_disk(path)?;
            self.documents.save(path, |old, new| write(path, old, new))?;
            self.reload_file(path);
        }
        Ok(paths)
    }

    /// Call it before reloading these files, or all.
    pub(super) fn rebase_changes(&mut self, changed: Option<&BTreeSet<String>>) {
        for path in self.documents.open_paths() {
            if changed.is_none_or(|changed| changed.contains(&*path)) {
                // The reload reports a file that is broken.
                let _ = self.documents.follow_disk(&path);
            }
        }
    }

    fn reload_file(&mut self, path: &str) {
        self.reload(Some(BTreeSet::from([path.to_owned()])));
    }

    fn file_errors(&self) -> Vec<Problem> {
        self.game.vm.project().problems().into_iter().filter(Problem::is_error).collect()
    }

    /// Like [`Game::draw`](hotfoot_game::Game::draw), through this view and not the game's camera.
    pub fn draw_through(&self, view: View, alpha: f64, list: &mut DrawList) {
        let state = self.game.vm.state();
        (list.seconds, list.settings) = (state.time.seconds(), self.settings().window);
        list.build(&state.tree, view, alpha, &state.canvases);
        list.cast_shadows(&state.physics);
    }
}

/// A place in the edited file is left out, since that text is gone.
fn explain(error: &Problem, edited: &str) -> String {
    match error.place.source().path() == edited {
        true => error.cause.clone(),
        false => format!("it would break {}: {}", error.place, error.cause),
    }
}
