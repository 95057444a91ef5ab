//! Reading, locking and atomically writing one file of save data or rebindings. Several instances of a game may use
//! it at once.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hotfoot_game::{MAX_SAVE_BYTES, Records, SaveFileError};

use crate::atomic_file;

/// How long to wait for another instance's lock. A suspended instance must not stop this one from exiting.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const LOCK_POLL: Duration = Duration::from_millis(2);

pub(super) enum DataFileContents {
    Missing,
    Damaged,
    /// The file was corrupt, and has been renamed to this backup path.
    BackedUp(PathBuf),
    Records(Records),
}

/// Reading needs no lock, since files are only ever replaced atomically.
pub(super) fn read(path: &Path) -> io::Result<DataFileContents> {
    match fs::metadata(path) {
        Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(DataFileContents::Missing);
        }
        Ok(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a file")),
        _ => {}
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    match Records::from_bytes(&bytes) {
        Ok(records) => Ok(DataFileContents::Records(records)),
        Err(SaveFileError::Corrupt) => Ok(DataFileContents::Damaged),
        Err(SaveFileError::Newer { version }) => Err(io::Error::other(format!(
            "it is from a newer version of Hotfoot (format {version}), and is left untouched"
        ))),
    }
}

/// An exclusive file lock, held until this is dropped or the process ends.
pub(super) struct LockedFile {
    /// The data file's path, with symlinks resolved.
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let path = atomic_file::follow_links(path)?;
        let lock =
            File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
        let start = Instant::now();
        // Any other error means that the file system has no locks, and saving goes ahead without one.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                return Err(io::Error::new(ErrorKind::TimedOut, "another copy of the game has it locked"));
            }
            std::thread::sleep(LOCK_POLL);
        }
        Ok(Self { path, _lock: lock })
    }

    /// Reads the file. If it is corrupt, renames it to an unused backup name.
    pub fn read_or_back_up(&self) -> io::Result<DataFileContents> {
        let contents = read(&self.path)?;
        let DataFileContents::Damaged = contents else { return Ok(contents) };
        let mut names = (1..).map(|number: u64| self.path.with_extension(format!("damaged-{number}.dat")));
        let free = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, &free).map(|()| DataFileContents::BackedUp(free))
    }

    /// Removes this file's temporary files, which killed processes have left behind.
    pub fn remove_temp_files(&self) {
        let entries = self.path.parent().and_then(|folder| fs::read_dir(folder).ok());
        for other in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
            let is_temp = other.extension().is_some_and(|ending| ending == "draft");
            if is_temp && other.file_prefix() == self.path.file_prefix() {
                let _ = fs::remove_file(other);
            }
        }
    }

    pub fn replace(&self, records: &Records) -> io::Result<()> {
        let write = |temp: &Path| {
            atomic_file::write_with_permissions_of(File::create(temp)?, &self.path, &records.to_bytes())
        };
        atomic_file::replace_via(&temp_path(&self.path), &self.path, write)?;
        self.path.parent().into_iter().for_each(sync_folder);
        Ok(())
    }
}

/// The temporary file's path. It includes the process id, so two processes never share one, even without locks.
pub(super) fn temp_path(path: &Path) -> PathBuf {
    path.with_extension(format!("{}.draft", std::process::id()))
}

pub(super) fn create_folders_for(path: &Path) -> io::Result<()> {
    let folders = path.ancestors().skip(1);
    let new_folders = folders.clone().take_while(|folder| !folder.exists()).count();
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    folders.skip(1).take(new_folders).for_each(sync_folder);
    Ok(())
}

/// Calls fsync on a folder, which makes its new entries durable. Windows and some file systems cannot do that.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
