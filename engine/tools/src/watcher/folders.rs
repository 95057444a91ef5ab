//! Watches each of a project's folders with `notify` (or by polling), and classifies the system's file events.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::mpsc::Sender;
use std::time::Duration;

use hotfoot_assets::{Folder, is_ignored};
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode,
    Watcher,
};

use super::changes::FileChanges;
use super::debounce::FileEvent;

/// The project path of the root folder. A change to it means that any file may have changed.
const ROOT: &str = "";
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// inotify needs a watch for each folder, and reports when a file is closed. Other systems watch a tree recursively.
const HAS_INOTIFY: bool = cfg!(target_os = "linux");

/// A message to the watcher's thread.
pub(super) enum WatcherMessage {
    Event(notify::Result<notify::Event>),
    Stop,
}

pub(super) struct WatchedFolders {
    project: Folder,
    backend: Box<dyn Watcher + Send>,
    is_polling: bool,
    messages: Sender<WatcherMessage>,
    watched: BTreeSet<String>,
    /// Each symlink and its target. Events name only the target.
    links: BTreeMap<String, String>,
}

impl WatchedFolders {
    pub fn watch(project: Folder, polls: bool, messages: Sender<WatcherMessage>) -> notify::Result<Self> {
        let (backend, polls) = match backend(polls, &messages) {
            Ok(backend) => (backend, polls),
            Err(_) => (backend(true, &messages)?, true),
        };
        let mut folders = Self {
            project,
            backend,
            is_polling: polls,
            messages,
            watched: BTreeSet::new(),
            links: BTreeMap::new(),
        };
        folders.add(ROOT, &mut |_, _| {})?;
        Ok(folders)
    }

    pub fn handle_event(&mut self, event: notify::Result<Event>, emit: &mut impl FnMut(&str, FileEvent)) {
        match event {
            Ok(event) if event.need_rescan() => self.rescan(emit),
            Ok(event) => {
                for on_disk in &event.paths {
                    if let Some(path) = self.project.path_of(on_disk).filter(|path| !is_ignored(path)) {
                        self.handle_path_event(&path, event.kind, emit);
                    }
                }
            }
            // Polling reports each file that it cannot read, on every pass.
            Err(_) if self.is_polling => {}
            Err(_) => emit(ROOT, FileEvent::Finished),
        }
    }

    pub fn has_lost_root(&self) -> bool {
        !self.watched.contains(ROOT)
    }

    pub fn retry_lost_root(&mut self, emit: &mut impl FnMut(&str, FileEvent)) {
        if self.has_lost_root() && self.project.root().is_dir() {
            self.rescan(emit);
        }
    }

    /// Converts a debounced batch to changes, and adds each file's aliases through symlinks.
    pub fn changes(&self, mut paths: BTreeSet<String>) -> FileChanges {
        if paths.contains(ROOT) {
            return FileChanges::Everything;
        }
        let aliases = self.links.iter().flat_map(|(link, target)| {
            paths.iter().filter_map(move |path| Some(format!("{link}{}", below(path, target)?)))
        });
        paths.extend(aliases.collect::<Vec<_>>());
        FileChanges::Paths(paths)
    }

    fn handle_path_event(&mut self, path: &str, kind: EventKind, emit: &mut impl FnMut(&str, FileEvent)) {
        let found = self.project.on_disk(path).symlink_metadata().ok();
        let is_empty = found.as_ref().is_some_and(|found| found.is_file() && found.len() == 0);
        let change = match kind {
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => {
                FileEvent::Removed
            }
            _ if !HAS_INOTIFY || self.is_polling => {
                found.as_ref().map_or(FileEvent::Removed, |_| FileEvent::Written)
            }
            EventKind::Create(_) => FileEvent::Created,
            EventKind::Modify(ModifyKind::Data(_)) => FileEvent::Writing,
            EventKind::Modify(ModifyKind::Metadata(_)) => FileEvent::Touched,
            // Some tools empty a file and then open it again to fill it.
            EventKind::Access(AccessKind::Close(AccessMode::Write)) if is_empty => FileEvent::Writing,
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => FileEvent::Finished,
            _ => return,
        };
        let was_link = self.links.remove(path).is_some();
        if change == FileEvent::Removed && (was_link || self.watched.contains(path)) {
            self.unwatch(path);
            emit(ROOT, FileEvent::Removed);
        }
        match found {
            Some(found) if found.is_dir() => {
                // Renaming a folder over an empty one replaces it without a removal event.
                let is_new = change == FileEvent::Finished || !self.watched.contains(path);
                if is_new && self.add(path, emit).is_err() {
                    emit(ROOT, FileEvent::Finished);
                }
            }
            Some(found) if found.is_symlink() => {
                self.add_link(path);
                emit(ROOT, FileEvent::Finished);
            }
            _ => emit(path, change),
        }
    }

    /// Watches a folder and its subfolders, and falls back to polling if the system runs out of watches. Their files
    /// count as changed, since any that were created before the watch began are never reported.
    fn add(&mut self, top: &str, emit: &mut impl FnMut(&str, FileEvent)) -> notify::Result<()> {
        let mut folders = vec![top.to_owned()];
        while let Some(folder) = folders.pop() {
            let on_disk = self.project.on_disk(&folder);
            let watching = if HAS_INOTIFY || self.is_polling {
                self.backend.watch(&on_disk, RecursiveMode::NonRecursive)
            } else if folder == ROOT {
                self.backend.watch(&on_disk, RecursiveMode::Recursive)
            } else {
                Ok(())
            };
            match watching {
                Ok(()) => self.watched.insert(folder),
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) && !self.is_polling => {
                    (self.backend, self.is_polling) = (backend(true, &self.messages)?, true);
                    emit(ROOT, FileEvent::Finished);
                    return self.add(ROOT, emit);
                }
                Err(error) if folder == ROOT => return Err(error),
                // The folder has been deleted, or is unreadable, in which case the game cannot read it either.
                Err(_) => continue,
            };
            for entry in fs::read_dir(on_disk).into_iter().flatten().flatten() {
                let path = self.project.path_of(&entry.path()).filter(|path| !is_ignored(path));
                let (Some(path), Ok(kind)) = (path, entry.file_type()) else { continue };
                if kind.is_dir() {
                    folders.push(path);
                } else if kind.is_symlink() {
                    self.add_link(&path);
                    emit(ROOT, FileEvent::Finished);
                } else {
                    emit(&path, FileEvent::Written);
                }
            }
        }
        Ok(())
    }

    fn add_link(&mut self, link: &str) {
        let real = self.project.on_disk(link).canonicalize().ok();
        self.links
            .extend(real.and_then(|real| self.project.path_of(&real)).map(|target| (link.into(), target)));
    }

    fn unwatch(&mut self, top: &str) {
        let is_inside = |path: &String| top == ROOT || below(path, top).is_some();
        self.links.retain(|link, _| !is_inside(link));
        for folder in self.watched.extract_if(.., is_inside) {
            // This fails if the watch has already ended because its folder was deleted.
            self.backend.unwatch(&self.project.on_disk(&folder)).ok();
        }
    }

    /// Rebuilds every watch after events were lost, since those may have included changes to folders.
    fn rescan(&mut self, emit: &mut impl FnMut(&str, FileEvent)) {
        self.unwatch(ROOT);
        if self.add(ROOT, &mut |_, _| {}).is_ok() {
            emit(ROOT, FileEvent::Written);
        }
    }
}

/// The part of `path` after `top`, if `path` is `top` or is inside it.
fn below<'a>(path: &'a str, top: &str) -> Option<&'a str> {
    path.strip_prefix(top).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn backend(polls: bool, messages: &Sender<WatcherMessage>) -> notify::Result<Box<dyn Watcher + Send>> {
    let messages = messages.clone();
    let handler = move |event| drop(messages.send(WatcherMessage::Event(event)));
    // By default opening a file is an event too, so each reload would cause the next.
    let config = Config::default()
        .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE)
        .with_follow_symlinks(false)
        .with_poll_interval(POLL_INTERVAL);
    Ok(if polls {
        Box::new(PollWatcher::new(handler, config)?)
    } else {
        Box::new(RecommendedWatcher::new(handler, config)?)
    })
}
