//! Replaces files whole, on a thread of its own. Of the versions of a file that wait, only the last is written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use hotfoot_game::Records;

use crate::whole_file;

/// How long a write that has failed waits to be tried again.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Desk {
    waiting: BTreeMap<PathBuf, Records>,
    failures: Vec<(PathBuf, io::Error)>,
}

#[derive(Default)]
pub(super) struct Writer {
    desk: Arc<Mutex<Desk>>,
    /// Started by the first write. Dropping its bell ends it, after a last round.
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

/// It is never held while the disk is at work.
fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    pub fn write(&mut self, path: PathBuf, records: Records) {
        lock(&self.desk).waiting.insert(path, records);
        let (bell, _) = self.thread.get_or_insert_with(|| {
            let ((bell, rung), desk) = (mpsc::sync_channel(1), self.desk.clone());
            (bell, std::thread::spawn(move || work(&desk, &rung)))
        });
        // If it is full, it has been rung already.
        let _ = bell.try_send(());
    }

    pub fn finish(&mut self) {
        if let Some((bell, thread)) = self.thread.take() {
            drop(bell);
            let _ = thread.join();
        }
    }

    /// Those since the last call. A file that keeps failing in the same way is there once.
    pub fn failures(&self) -> impl Iterator<Item = (PathBuf, io::Error)> + use<> {
        std::mem::take(&mut lock(&self.desk).failures).into_iter()
    }
}

fn work(desk: &Mutex<Desk>, rung: &Receiver<()>) {
    let mut failing = BTreeMap::new();
    loop {
        let is_last = rung.recv_timeout(RETRY) == Err(RecvTimeoutError::Disconnected);
        let waiting = std::mem::take(&mut lock(desk).waiting);
        for (path, records) in waiting {
            let Err(why) = replace(&path, &records.to_file()) else {
                failing.remove(&path);
                continue;
            };
            let mut desk = lock(desk);
            if failing.insert(path.clone(), why.kind()) != Some(why.kind()) {
                desk.failures.push((path.clone(), why));
            }
            desk.waiting.entry(path).or_insert(records);
        }
        if is_last {
            return;
        }
    }
}

/// Each process has its own, so that two copies of a game never write into one file.
pub(super) fn draft_of(path: &Path) -> PathBuf {
    path.with_extension(format!("{}.draft", std::process::id()))
}

/// Removes the drafts of this file that killed processes have left.
pub(super) fn remove_drafts(path: &Path) {
    let entries = path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    for other in entries.map(|entry| entry.path()) {
        if other.extension().is_some_and(|it| it == "draft") && other.file_prefix() == path.file_prefix() {
            let _ = fs::remove_file(other);
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folders = path.ancestors().skip(1);
    let new_folders = folders.clone().take_while(|folder| !folder.exists()).count();
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let write = |draft: &Path| File::create(draft).and_then(|mut file| file.write_all(bytes).map(|()| file));
    whole_file::replace_by_way_of(&draft_of(path), path, write)?;
    // A new name lasts once its folder is synced. Windows and some file systems cannot do that.
    for folder in folders.take(new_folders + 1) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}
