//! The files that have been edited: their unsaved contents, and the undo history that they share.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles, decode_text, read_data};

use super::Change;
use super::unsaved_files::UnsavedFiles;

struct Document {
    /// What is on disk, as far as we know.
    saved: Vec<u8>,
    current: Vec<u8>,
}

/// A change, and the bytes that it replaced.
struct UndoStep {
    change: Change,
    offset: usize,
    removed: Vec<u8>,
    inserted: Vec<u8>,
}

impl UndoStep {
    fn between(old: &[u8], new: &[u8], change: Change) -> Self {
        let offset = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[offset..], &new[offset..]);
        let same = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Self {
            change,
            offset,
            removed: old[..old.len() - same].into(),
            inserted: new[..new.len() - same].into(),
        }
    }

    /// Takes the step back, and becomes the step that does it again.
    fn invert(&mut self, contents: &mut Vec<u8>) {
        contents.splice(self.offset..self.offset + self.inserted.len(), self.removed.iter().copied());
        std::mem::swap(&mut self.removed, &mut self.inserted);
    }
}

pub struct Documents {
    files: Arc<UnsavedFiles>,
    open: BTreeMap<Rc<str>, Document>,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// Why unsaved edits were dropped, until the user is told.
    pub conflict: Option<String>,
}

impl Documents {
    pub(crate) fn new(disk: Arc<dyn Files>) -> Self {
        let files = Arc::new(UnsavedFiles { disk, buffers: MemoryFiles::default() });
        Self { files, open: BTreeMap::new(), done: Vec::new(), undone: Vec::new(), conflict: None }
    }

    /// The project's files, with the unsaved edits.
    pub fn files(&self) -> Arc<dyn Files> {
        self.files.clone()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Rc<str>> {
        self.open.iter().filter(|(_, it)| it.current != it.saved).map(|(path, _)| path)
    }

    /// The file that an undo, or else a redo, would change.
    pub fn next_to_change(&self, is_undo: bool) -> Option<&Rc<str>> {
        if is_undo { &self.done } else { &self.undone }.last().map(|step| &step.change.path)
    }

    /// Returns whether the file changes. [`confirm`](Self::confirm) or [`retract`](Self::retract) must follow if so.
    pub(crate) fn apply(&mut self, change: Change) -> Result<bool, String> {
        let path = change.path.clone();
        if !self.open.contains_key(&path) {
            let saved = self.files.disk.read(&path)?;
            self.open.insert(path.clone(), Document { current: saved.clone(), saved });
        }
        let document = self.open.get_mut(&path).expect("it has just been opened");
        let new = change.apply(&document.current)?;
        if new == document.current {
            return Ok(false);
        }
        self.done.push(UndoStep::between(&document.current, &new, change));
        document.current = new;
        self.update_buffer(&path);
        Ok(true)
    }

    pub(crate) fn confirm(&mut self) {
        self.undone.clear();
    }

    pub(crate) fn retract(&mut self) {
        self.step(true);
        self.undone.pop();
    }

    /// Undoes or redoes one change.
    pub(crate) fn step(&mut self, is_undo: bool) {
        let (from, to) =
            if is_undo { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let Some(mut step) = from.pop() else { return };
        let path = step.change.path.clone();
        step.invert(&mut self.open.get_mut(&path).expect("a file with steps is open").current);
        to.push(step);
        self.update_buffer(&path);
    }

    fn update_buffer(&self, path: &str) {
        match self.open.get(path).filter(|it| it.current != it.saved) {
            Some(document) => self.files.buffers.write(path, &document.current),
            None => self.files.buffers.remove(path),
        }
    }

    /// `write` gets what the file must still hold, and its new contents.
    pub(crate) fn save(
        &mut self,
        path: &str,
        write: impl FnOnce(&[u8], &[u8]) -> Result<(), String>,
    ) -> Result<(), String> {
        let Some(document) = self.open.get_mut(path) else { return Ok(()) };
        write(&document.saved, &document.current)?;
        document.saved.clone_from(&document.current);
        self.update_buffer(path);
        Ok(())
    }

    pub(crate) fn open_paths(&self) -> Vec<Rc<str>> {
        self.open.keys().cloned().collect()
    }

    /// Takes up a change on disk, and rebases the unsaved edits on it. Earlier ones can no longer be undone, as that
    /// could take the change back. While the file is missing or does not parse, the edits wait, and the game reads the
    /// disk and so reports the error.
    pub(crate) fn follow_disk(&mut self, path: &Rc<str>) -> Result<(), String> {
        let Some(Document { saved, current }) = self.open.get(path) else { return Ok(()) };
        let parses = |new: &Vec<u8>| {
            new == saved || decode_text(path, new).is_ok_and(|text| read_data(&text, &mut Vec::new()).is_ok())
        };
        let Some(new) = self.files.disk.read(path).ok().filter(parses) else {
            self.files.buffers.remove(path);
            return Err(format!("`{path}` has a newer edit, which the game has not loaded"));
        };
        if new != *saved {
            let mut contents = current.clone();
            let mut unsaved = Vec::new();
            for mut step in self
                .done
                .extract_if(.., |step| step.change.path == *path)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
            {
                if contents != *saved && *current != new {
                    step.invert(&mut contents);
                    unsaved.push(step.change);
                }
            }
            // If no earlier version is the saved one, the unsaved edits are undos, which cannot be rebased.
            let mut lost = (contents != *saved && *current != new).then(|| "it was an undo".to_owned());
            unsaved.retain(|_| lost.is_none());
            self.undone.retain(|step| step.change.path != *path);
            self.open.insert(path.clone(), Document { current: new.clone(), saved: new });
            for change in unsaved.into_iter().rev() {
                lost = self.apply(change).err().or(lost);
            }
            let report =
                |why| format!("`{path}` was changed elsewhere, and an unsaved edit is dropped: {why}.");
            self.conflict = lost.map(report).or(self.conflict.take());
        }
        self.update_buffer(path);
        Ok(())
    }
}
