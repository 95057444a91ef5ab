//! The player's save data and bindings, as files in a folder named by the game's id.

mod writer;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use hotfoot_game::{KeptFile, MOST_KEPT_BYTES, Records, Storage, Unreadable};
use hotfoot_problem::{Problem, Source};

use writer::Writer;

/// The least time between two writes. It is what a crash can lose, and spares the disk a write for every tick.
const INTERVAL: Duration = Duration::from_millis(100);
const UNKEPT: &str = "the game plays on without it, and its changes are not kept";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Nothing on the disk is changed.
    ReadOnly,
    ReadWrite,
}

pub struct DataFolder {
    /// `None` for a user with no home.
    root: Option<PathBuf>,
    access: Access,
    /// Files that could not be read, and so must not be replaced.
    untouchable: BTreeSet<PathBuf>,
    writer: Writer,
    last_write: Option<Instant>,
    problems: Vec<Problem>,
}

fn warning(path: &Path, cause: String, help: impl Into<String>) -> Problem {
    Problem::warning(Source::new(&path.to_string_lossy(), "").start(), cause).with_help(help.into())
}

/// Reads one byte more than any good file has, at most.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_KEPT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Gives the file's new name, which no other file had.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u64| path.with_extension(format!("damaged-{number}.dat")));
    let free = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

/// Where games keep their folders: `XDG_DATA_HOME`, or else the platform's place. `None` for a user with no home.
pub fn user_data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen.or_else(|| Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir()))
}

impl DataFolder {
    pub fn of_user(access: Access) -> Self {
        Self::new(user_data_folder(), access)
    }

    fn new(root: Option<PathBuf>, access: Access) -> Self {
        let (untouchable, writer, last_write, problems) = Default::default();
        Self { root, access, untouchable, writer, last_write, problems }
    }

    fn path(&self, id: &str, file: KeptFile) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(id).join(format!("{}.dat", file.name())))
    }
}

impl Storage for DataFolder {
    fn read(&mut self, id: &str, file: KeptFile) -> Option<Records> {
        let path = self.path(id, file)?;
        self.untouchable.remove(&path);
        if self.access == Access::ReadWrite {
            writer::remove_drafts(&path);
        }
        let cause = match read_file(&path).map(|bytes| Records::from_file(file, &bytes)) {
            Ok(Ok(records)) => return Some(records),
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return None,
            Err(why) => format!("cannot read this file: {why}"),
            Ok(Err(Unreadable::Newer { version })) => {
                format!(
                    "this file is from a newer version of Hotfoot (format {version}), and is left untouched"
                )
            }
            Ok(Err(Unreadable::Damaged)) if self.access == Access::ReadOnly => "this file is damaged".into(),
            Ok(Err(Unreadable::Damaged)) => match set_aside(&path) {
                Ok(aside) => {
                    let cause =
                        format!("this file is damaged, and has been set aside as `{}`", aside.display());
                    self.problems.push(warning(&path, cause, "the game starts a new one"));
                    return None;
                }
                Err(why) => format!("this file is damaged, and cannot be set aside: {why}"),
            },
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
            Some(path) if !self.untouchable.contains(&path) => self.writer.write(path, records),
            None if is_first => {
                let cause = "cannot save: this user has no home folder".to_owned();
                self.problems.push(warning(Path::new(id), cause, "set XDG_DATA_HOME to a folder for saves"));
            }
            _ => {}
        }
    }

    fn flush(&mut self) {
        self.writer.finish();
    }

    fn take_problems(&mut self) -> Vec<Problem> {
        let failures = self.writer.failures().map(|(path, why)| {
            warning(&path, format!("cannot save: {why}"), "the game plays on, and tries again while it runs")
        });
        self.problems.drain(..).chain(failures).collect()
    }
}

#[cfg(test)]
mod tests;
