//! The file watcher for hot reload: detects file changes in a project's folder, and reports them in debounced batches.

mod changes;
mod folders;
mod settle;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hotfoot_assets::Folder;

use self::folders::{Folders, Message};
use self::settle::Settler;

pub use self::changes::Changes;

/// How often to look for a project's folder that has been deleted or moved away.
const ROOT_RETRY: Duration = Duration::from_millis(250);

pub struct Watcher {
    folder: Folder,
    batches: Receiver<Changes>,
    messages: Sender<Message>,
}

impl Watcher {
    /// Every file change after this returns is detected, so call it before loading the project. `wake` is called from
    /// another thread whenever `take` has something new, so the caller does not need to poll.
    pub fn new(root: impl AsRef<Path>, wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let polls = std::env::var_os("HOTFOOT_POLL").is_some_and(|value| value != "0");
        Self::start(Folder::open(root)?, polls, wake)
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The debounced file changes since the last call. It never blocks.
    pub fn take(&self) -> Option<Changes> {
        self.batches.try_iter().reduce(Changes::merge)
    }

    fn start(folder: Folder, polls: bool, wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let (messages, inbox) = mpsc::channel();
        let (outbox, batches) = mpsc::channel();
        let cannot =
            |error: &dyn std::error::Error| format!("cannot watch the project for file changes: {error}");
        let folders =
            Folders::watch(folder.clone(), polls, messages.clone()).map_err(|error| cannot(&error))?;
        let deliver = move |changes| {
            if outbox.send(changes).is_ok() {
                wake();
            }
        };
        let thread = thread::Builder::new().name("watcher".into());
        thread.spawn(move || run(folders, &inbox, deliver)).map_err(|error| cannot(&error))?;
        Ok(Self { folder, batches, messages })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.messages.send(Message::Stop).ok();
    }
}

fn run(mut folders: Folders, inbox: &Receiver<Message>, deliver: impl Fn(Changes)) {
    /// The most events handled between two checks of the clock, so that a flood of events cannot delay a batch.
    const EVENTS_AT_ONCE: usize = 4096;

    let mut debouncer = Settler::default();
    loop {
        let until_due = debouncer.due().map(|due| due.saturating_duration_since(Instant::now()));
        let first = match until_due.or(folders.has_lost_root().then_some(ROOT_RETRY)) {
            Some(wait) => inbox.recv_timeout(wait).ok(),
            None => Some(inbox.recv().unwrap_or(Message::Stop)),
        };
        let mut emit = |path: &str, change| debouncer.note(path, change, Instant::now());
        for message in first.into_iter().chain(inbox.try_iter().take(EVENTS_AT_ONCE)) {
            match message {
                Message::Event(event) => folders.interpret(event, &mut emit),
                Message::Stop => return,
            }
        }
        folders.look_for_lost_root(&mut emit);
        if let Some(paths) = debouncer.take(Instant::now()) {
            deliver(folders.changes(paths));
        }
    }
}
