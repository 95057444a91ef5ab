//! The file watcher for hot reload: detects file changes in a project's folder, and reports them in debounced batches.

mod changes;
mod debounce;
mod folders;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hotfoot_assets::Folder;

use self::debounce::Debouncer;
use self::folders::{WatchedFolders, WatcherMessage};

pub use self::changes::FileChanges;

/// How often to look for a project's folder that has been deleted or moved away.
const ROOT_RETRY: Duration = Duration::from_millis(250);

pub struct FileWatcher {
    folder: Folder,
    batches: Receiver<FileChanges>,
    messages: Sender<WatcherMessage>,
}

impl FileWatcher {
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
    pub fn take(&self) -> Option<FileChanges> {
        self.batches.try_iter().reduce(FileChanges::merge)
    }

    fn start(folder: Folder, polls: bool, wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let (messages, inbox) = mpsc::channel();
        let (outbox, batches) = mpsc::channel();
        let cannot =
            |error: &dyn std::error::Error| format!("cannot watch the project for file changes: {error}");
        let folders =
            WatchedFolders::watch(folder.clone(), polls, messages.clone()).map_err(|error| cannot(&error))?;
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

impl Drop for FileWatcher {
    fn drop(&mut self) {
        self.messages.send(WatcherMessage::Stop).ok();
    }
}

fn run(mut folders: WatchedFolders, inbox: &Receiver<WatcherMessage>, deliver: impl Fn(FileChanges)) {
    /// The most events handled between two checks of the clock, so that a flood of events cannot delay a batch.
    const MAX_EVENTS_PER_PASS: usize = 4096;

    let mut debouncer = Debouncer::default();
    loop {
        let until_due = debouncer.deadline().map(|due| due.saturating_duration_since(Instant::now()));
        let first = match until_due.or(folders.has_lost_root().then_some(ROOT_RETRY)) {
            Some(wait) => inbox.recv_timeout(wait).ok(),
            None => Some(inbox.recv().unwrap_or(WatcherMessage::Stop)),
        };
        let mut emit = |path: &str, change| debouncer.record(path, change, Instant::now());
        for message in first.into_iter().chain(inbox.try_iter().take(MAX_EVENTS_PER_PASS)) {
            match message {
                WatcherMessage::Event(event) => folders.handle_event(event, &mut emit),
                WatcherMessage::Stop => return,
            }
        }
        folders.retry_lost_root(&mut emit);
        if let Some(paths) = debouncer.take(Instant::now()) {
            deliver(folders.changes(paths));
        }
    }
}
