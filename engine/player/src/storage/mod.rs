//! Persistence of the player's save data and input bindings, as files in a folder named after the game's id.

mod data_file;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use hotfoot_game::{Records, SaveFile, Storage};
use hotfoot_problem::{Problem, Source};

use data_file::{DataFileContents, LockedFile};
use writer::{BackgroundWriter, PendingWrite};

/// Writes are throttled to one in this interval, to avoid one on every tick. A crash can lose this much.
const MIN_WRITE_INTERVAL: Duration = Duration::from_millis(100);
/// The maximum number of corrupt keys to warn about.
const MAX_REPORTED_KEYS: usize = 5;
const NOT_SAVED_HELP: &str = "the game plays on without it, and its changes are not saved";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StorageAccess {
    /// Nothing on the disk is changed.
    ReadOnly,
    ReadWrite,
}

pub struct DataFolder {
    /// The user data folder, or `None` if the user has no home folder.
    root: Option<PathBuf>,
    access: StorageAccess,
    /// Files that could not be read, and so must not be replaced.
    unreadable: BTreeSet<PathBuf>,
    /// The base of the three-way merge: each file's records as this game last read or wrote them. Keys that other
    /// instances have written since are not included.
    bases: BTreeMap<PathBuf, Records>,
    writer: BackgroundWriter,
    last_write: Option<Instant>,
    problems: Vec<Problem>,
}

fn warning(path: &Path, cause: String, help: impl Into<String>) -> Problem {
    Problem::warning(Source::new(&path.to_string_lossy(), "").start(), cause).with_help(help.into())
}

fn backup_warning(path: &Path, backup: &Path) -> Problem {
    let cause = format!("this file is damaged, and has been set aside as `{}`", backup.display());
    warning(path, cause, "the game starts a new one")
}

/// The parent of every game's data folder: `XDG_DATA_HOME`, or else the platform's default. `None` if the user has no
/// home folder.
pub fn user_data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen.or_else(|| Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir()))
}

impl DataFolder {
    pub fn of_user(access: StorageAccess) -> Self {
        Self::new(user_data_folder(), access)
    }

    fn new(root: Option<PathBuf>, access: StorageAccess) -> Self {
        let (unreadable, bases, writer, last_write, problems) = Default::default();
        Self { root, access, unreadable, bases, writer, last_write, problems }
    }

    fn path(&self, id: &str, file: SaveFile) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(id).join(format!("{}.dat", file.name())))
    }

    /// Reads a file. With write access to the folder, it also removes stale temporary files and backs up a corrupt
    /// file.
    fn open(&self, path: &Path) -> io::Result<DataFileContents> {
        match (self.access == StorageAccess::ReadWrite && path.exists()).then(|| LockedFile::acquire(path)) {
            Some(Ok(file)) => {
                file.remove_temp_files();
                file.read_or_back_up()
            }
            _ => data_file::read(path),
        }
    }
}

impl Storage for DataFolder {
    fn read(&mut self, id: &str, file: SaveFile) -> Option<Records> {
        let path = self.path(id, file)?;
        self.unreadable.remove(&path);
        self.bases.remove(&path);
        let cause = match self.open(&path) {
            Ok(DataFileContents::Records(records)) => {
                if file == SaveFile::Save {
                    self.problems.extend(records.corrupt_keys().take(MAX_REPORTED_KEYS).map(|key| {
                        let help = "`save.get` gives its fallback until it is set; the other keys are whole";
                        warning(&path, format!("the value of `{key}` is damaged"), help)
                    }));
                }
                self.bases.insert(path, records.clone());
                return Some(records);
            }
            Ok(DataFileContents::Missing) => return None,
            Ok(DataFileContents::BackedUp(backup)) => {
                self.problems.push(backup_warning(&path, &backup));
                return None;
            }
            Ok(DataFileContents::Damaged) => "this file is damaged".to_owned(),
            Err(why) => format!("cannot read this file: {why}"),
        };
        self.problems.push(warning(&path, cause, NOT_SAVED_HELP));
        self.unreadable.insert(path);
        None
    }

    fn is_ready(&self) -> bool {
        self.access == StorageAccess::ReadWrite
            && self.last_write.is_none_or(|last| last.elapsed() >= MIN_WRITE_INTERVAL)
    }

    fn write(&mut self, id: &str, file: SaveFile, records: Records) {
        if self.access == StorageAccess::ReadOnly {
            return;
        }
        let is_first = self.last_write.replace(Instant::now()).is_none();
        match self.path(id, file) {
            Some(path) if !self.unreadable.contains(&path) => {
                let base = self.bases.insert(path.clone(), records.clone()).unwrap_or_default();
                self.writer.write(path, PendingWrite { base, new: records });
            }
            None if is_first => {
                let cause = "cannot save: this user has no home folder".to_owned();
                self.problems.push(warning(Path::new(id), cause, "set XDG_DATA_HOME to a folder for saves"));
            }
            _ => {}
        }
    }

    fn flush(&mut self) {
        self.writer.flush();
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        self.problems.drain(..).chain(self.writer.take_problems()).collect()
    }
}

#[cfg(test)]
mod tests;
