//! A background thread that merges the game's changes into its save files. Queued changes are coalesced into one
//! write.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use hotfoot_game::Records;
use hotfoot_problem::Problem;

use super::data_file::{self, DataFileContents, LockedFile};
use super::{backup_warning, warning};

/// The delay before a failed write is retried.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// The game's records before and after. Only the keys that differ are written.
pub(super) struct PendingWrite {
    pub base: Records,
    pub new: Records,
}

#[derive(Default)]
struct WriteQueue {
    changes: BTreeMap<PathBuf, PendingWrite>,
    /// The error of each file whose last write failed.
    failing: BTreeMap<PathBuf, io::ErrorKind>,
    problems: Vec<Problem>,
}

#[derive(Default)]
pub(super) struct BackgroundWriter {
    queue: Arc<Mutex<WriteQueue>>,
    /// The wake channel and the thread, which the first write starts. Closing the channel makes the thread write once
    /// more and exit.
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

/// This lock is never held during disk I/O.
fn lock(queue: &Mutex<WriteQueue>) -> MutexGuard<'_, WriteQueue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl BackgroundWriter {
    pub fn write(&mut self, path: PathBuf, change: PendingWrite) {
        match lock(&self.queue).changes.entry(path) {
            Entry::Occupied(earlier) => earlier.into_mut().new = change.new,
            Entry::Vacant(free) => _ = free.insert(change),
        }
        // If the channel is full, the thread is about to wake anyway.
        let _ = self.start().try_send(());
    }

    fn start(&mut self) -> &SyncSender<()> {
        let (wake, _) = self.thread.get_or_insert_with(|| {
            let ((wake, woken), queue) = (mpsc::sync_channel(1), self.queue.clone());
            (wake, std::thread::spawn(move || work(&queue, &woken)))
        });
        wake
    }

    /// Blocks until every queued write has been attempted. Failed writes go on being retried in the background.
    pub fn flush(&mut self) {
        if let Some((wake, thread)) = self.thread.take() {
            drop(wake);
            let _ = thread.join();
        }
        if !lock(&self.queue).changes.is_empty() {
            self.start();
        }
    }

    /// Takes the problems since the last call. A file that keeps failing in the same way is reported once.
    pub fn take_problems(&self) -> Vec<Problem> {
        std::mem::take(&mut lock(&self.queue).problems)
    }
}

fn work(queue: &Mutex<WriteQueue>, woken: &Receiver<()>) {
    loop {
        let is_last = woken.recv_timeout(RETRY_DELAY) == Err(RecvTimeoutError::Disconnected);
        let changes = std::mem::take(&mut lock(queue).changes);
        for (path, change) in changes {
            let Err(why) = store(&path, &change, queue) else {
                lock(queue).failing.remove(&path);
                continue;
            };
            let mut queue = lock(queue);
            if queue.failing.insert(path.clone(), why.kind()) != Some(why.kind()) {
                let help = "the game plays on, and tries again while it runs";
                queue.problems.push(warning(&path, format!("cannot save: {why}"), help));
            }
            let new = queue.changes.remove(&path).map_or(change.new, |later| later.new);
            queue.changes.insert(path, PendingWrite { base: change.base, new });
        }
        if is_last {
            return;
        }
    }
}

fn store(
    path: &Path,
    PendingWrite { base, new }: &PendingWrite,
    queue: &Mutex<WriteQueue>,
) -> io::Result<()> {
    data_file::create_folders_for(path)?;
    let file = LockedFile::acquire(path)?;
    match file.read_or_back_up()? {
        DataFileContents::Records(stored) => {
            file.replace(&stored.merge(base, new).map_err(io::Error::other)?)
        }
        DataFileContents::BackedUp(backup) => {
            lock(queue).problems.push(backup_warning(path, &backup));
            file.replace(new)
        }
        DataFileContents::Missing | DataFileContents::Damaged => file.replace(new),
    }
}
