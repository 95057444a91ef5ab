//! Persistence of the player's save data and input bindings, as files in a folder named after the game's id.

mod data_file;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use hotfoot_game::{KeptFile, Records, Storage};
use hotfoot_problem::{Problem, Source};

use data_file::{Contents, Locked};
use writer::{Change, Writer};

/// Writes are throttled to one in this interval, to avoid one on every tick. A crash can lose this much.
const INTERVAL: Duration = Duration::from_millis(100);
/// The maximum number of corrupt keys to warn about.
const KEYS_NAMED: usize = 5;
const UNKEPT: &str = "the game plays on without it, and its changes are not saved";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Nothing on the disk is changed.
    ReadOnly,
    ReadWrite,
}

pub struct DataFolder {
    /// The user data folder, or `None` if the user has no home folder.
    root: Option<PathBuf>,
    access: Access,
    /// Files that could not be read, and so must not be replaced.
    untouchable: BTreeSet<PathBuf>,
    /// The base of the three-way merge: each file's records as this game last read or wrote them. Keys that other
    /// instances have written since are not included.
    bases: BTreeMap<PathBuf, Records>,
    writer: Writer,
    last_write: Option<Instant>,
    problems: Vec<Problem>,
}

fn warning(path: &Path, cause: String, help: impl Into<String>) -> Problem {
    Problem::warning(Source::new(&path.to_string_lossy(), "").start(), cause).with_help(help.into())
}

fn set_aside_warning(path: &Path, backup: &Path) -> Problem {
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
    pub fn of_user(access: Access) -> Self {
        Self::new(user_data_folder(), access)
    }

    fn new(root: Option<PathBuf>, access: Access) -> Self {
        let (untouchable, bases, writer, last_write, problems) = Default::default();
        Self { root, access, untouchable, bases, writer, last_write, problems }
    }

    fn path(&self, id: &str, file: KeptFile) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(id).join(format!("{}.dat", file.name())))
    }

    /// Reads a file. With write access to the folder, it also removes stale temporary files and backs up a corrupt
    /// file.
    fn open(&self, path: &Path) -> io::Result<Contents> {
        match (self.access == Access::ReadWrite && path.exists()).then(|| Locked::wait_for(path)) {
            Some(Ok(file)) => {
                file.remove_drafts();
                file.read_or_set_aside()
            }
            _ => data_file::read(path),
        }
    }
}

impl Storage for DataFolder {
    fn read(&mut self, id: &str, file: KeptFile) -> Option<Records> {
        let path = self.path(id, file)?;
        self.untouchable.remove(&path);
        self.bases.remove(&path);
        let cause = match self.open(&path) {
            Ok(Contents::Records(records)) => {
                if file == KeptFile::Save {
                    self.problems.extend(records.damaged_keys().take(KEYS_NAMED).map(|key| {
                        let help = "`save.get` gives its fallback until it is set; the other keys are whole";
                        warning(&path, format!("the value of `{key}` is damaged"), help)
                    }));
                }
                self.bases.insert(path, records.clone());
                return Some(records);
            }
            Ok(Contents::Missing) => return None,
            Ok(Contents::SetAside(backup)) => {
                self.problems.push(set_aside_warning(&path, &backup));
                return None;
            }
            Ok(Contents::Damaged) => "this file is damaged".to_owned(),
            Err(why) => format!("cannot read this file: {why}"),
        };
        self.problems.push(warning(&path, cause, UNKEPT));
        self.untouchable.insert(path);
        None
    }

    fn is_ready(&self) -> bool {
        self.access == Access::ReadWrite && self.last_write.is_none_or(|last| last.elapsed() >= INTERVAL)
    }

    fn write(&mut self, id: &str, file: KeptFile, records: Records) {
        if self.access == Access::ReadOnly {
            return;
        }
        let is_first = self.last_write.replace(Instant::now()).is_none();
        match self.path(id, file) {
            Some(path) if !self.untouchable.contains(&path) => {
                let base = self.bases.insert(path.clone(), records.clone()).unwrap_or_default();
                self.writer.write(path, Change { base, new: records });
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
