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

use super::changes::Changes;
use super::settle::Change;

/// The project path of the root folder. A change to it means that any file may have changed.
const ROOT: &str = "";
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// inotify needs a watch for each folder, and reports when a file is closed. Other systems watch a tree recursively.
const HAS_INOTIFY: bool = cfg!(target_os = "linux");

/// A message to the watcher's thread.
pub(super) enum Message {
    Event(notify::Result<notify::Event>),
    Stop,
}

pub(super) struct Folders {
    project: Folder,
    backend: Box<dyn Watcher + Send>,
    polls: bool,
    messages: Sender<Message>,
    watched: BTreeSet<String>,
    /// Each symlink and its target. Events name only the target.
    links: BTreeMap<String, String>,
}

impl Folders {
    pub fn watch(project: Folder, polls: bool, messages: Sender<Message>) -> notify::Result<Self> {
        let (backend, polls) = match backend(polls, &messages) {
            Ok(backend) => (backend, polls),
            Err(_) => (backend(true, &messages)?, true),
        };
        let mut folders =
            Self { project, backend, polls, messages, watched: BTreeSet::new(), links: BTreeMap::new() };
        folders.add(ROOT, &mut |_, _| {})?;
        Ok(folders)
    }

    pub fn interpret(&mut self, event: notify::Result<Event>, emit: &mut impl FnMut(&str, Change)) {
        match event {
            Ok(event) if event.need_rescan() => self.start_over(emit),
            Ok(event) => {
                for on_disk in &event.paths {
                    if let Some(path) = self.project.path_of(on_disk).filter(|path| !is_ignored(path)) {
                        self.interpret_path(&path, event.kind, emit);
                    }
                }
            }
            // Polling reports each file that it cannot read, on every pass.
            Err(_) if self.polls => {}
            Err(_) => emit(ROOT, Change::Finished),
        }
    }

    pub fn has_lost_root(&self) -> bool {
        !self.watched.contains(ROOT)
    }

    pub fn look_for_lost_root(&mut self, emit: &mut impl FnMut(&str, Change)) {
        if self.has_lost_root() && self.project.root().is_dir() {
            self.start_over(emit);
        }
    }

    /// Converts a debounced batch to changes, and adds each file's aliases through symlinks.
    pub fn changes(&self, mut paths: BTreeSet<String>) -> Changes {
        if paths.contains(ROOT) {
            return Changes::Everything;
        }
        let aliases = self.links.iter().flat_map(|(link, target)| {
            paths.iter().filter_map(move |path| Some(format!("{link}{}", below(path, target)?)))
        });
        paths.extend(aliases.collect::<Vec<_>>());
        Changes::Paths(paths)
    }

    fn interpret_path(&mut self, path: &str, kind: EventKind, emit: &mut impl FnMut(&str, Change)) {
        let found = self.project.root().join(path).symlink_metadata().ok();
        let is_empty = found.as_ref().is_some_and(|found| found.is_file() && found.len() == 0);
        let change = match kind {
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => Change::Removed,
            _ if !HAS_INOTIFY || self.polls => found.as_ref().map_or(Change::Removed, |_| Change::Written),
            EventKind::Create(_) => Change::Created,
            EventKind::Modify(ModifyKind::Data(_)) => Change::Writing,
            EventKind::Modify(ModifyKind::Metadata(_)) => Change::Touched,
            // Some tools empty a file and then open it again to fill it.
            EventKind::Access(AccessKind::Close(AccessMode::Write)) if is_empty => Change::Writing,
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Change::Finished,
            _ => return,
        };
        let was_link = self.links.remove(path).is_some();
        if change == Change::Removed && (was_link || self.watched.contains(path)) {
            self.forget(path);
            emit(ROOT, Change::Removed);
        }
        match found {
            Some(found) if found.is_dir() => {
                // Renaming a folder over an empty one replaces it without a removal event.
                let is_new = change == Change::Finished || !self.watched.contains(path);
                if is_new && self.add(path, emit).is_err() {
                    emit(ROOT, Change::Finished);
                }
            }
            Some(found) if found.is_symlink() => {
                self.add_link(path);
                emit(ROOT, Change::Finished);
            }
            _ => emit(path, change),
        }
    }

    /// Watches a folder and its subfolders, and falls back to polling if the system runs out of watches. Their files
    /// count as changed, since any that were created before the watch began are never reported.
    fn add(&mut self, top: &str, emit: &mut impl FnMut(&str, Change)) -> notify::Result<()> {
        let mut folders = vec![top.to_owned()];
        while let Some(folder) = folders.pop() {
            let on_disk = self.project.root().join(&folder);
            let watching = if HAS_INOTIFY || self.polls {
                self.backend.watch(&on_disk, RecursiveMode::NonRecursive)
            } else if folder == ROOT {
                self.backend.watch(&on_disk, RecursiveMode::Recursive)
            } else {
                Ok(())
            };
            match watching {
                Ok(()) => self.watched.insert(folder),
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) && !self.polls => {
                    (self.backend, self.polls) = (backend(true, &self.messages)?, true);
                    emit(ROOT, Change::Finished);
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
                    emit(ROOT, Change::Finished);
                } else {
                    emit(&path, Change::Written);
                }
            }
        }
        Ok(())
    }

    fn add_link(&mut self, link: &str) {
        let real = self.project.root().join(link).canonicalize().ok();
        self.links
            .extend(real.and_then(|real| self.project.path_of(&real)).map(|target| (link.into(), target)));
    }

    fn forget(&mut self, top: &str) {
        let is_inside = |path: &String| top == ROOT || below(path, top).is_some();
        self.links.retain(|link, _| !is_inside(link));
        for folder in self.watched.extract_if(.., is_inside) {
            // This fails if the watch has already ended because its folder was deleted.
            self.backend.unwatch(&self.project.root().join(folder)).ok();
        }
    }

    /// Rebuilds every watch after events were lost, since those may have included changes to folders.
    fn start_over(&mut self, emit: &mut impl FnMut(&str, Change)) {
        self.forget(ROOT);
        if self.add(ROOT, &mut |_, _| {}).is_ok() {
            emit(ROOT, Change::Written);
        }
    }
}

/// The part of `path` after `top`, if `path` is `top` or is inside it.
fn below<'a>(path: &'a str, top: &str) -> Option<&'a str> {
    path.strip_prefix(top).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn backend(polls: bool, messages: &Sender<Message>) -> notify::Result<Box<dyn Watcher + Send>> {
    let messages = messages.clone();
    let handler = move |event| drop(messages.send(Message::Event(event)));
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
