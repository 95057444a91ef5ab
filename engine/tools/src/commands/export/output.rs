//! Validating an export's output path, and writing the file atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Component, Path, PathBuf, is_separator};

use hotfoot_assets::{Bundle, Folder};
use hotfoot_player::atomic_file;

pub(super) struct ExportOutput<'a> {
    given: &'a Path,
    /// The absolute path, with symlinks resolved.
    real: PathBuf,
}

/// Like `canonicalize`, for a path whose last parts need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(atomic_file::follow_links(path)?)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        if matches!(part, Component::RootDir | Component::Normal(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}

fn is_export(path: &Path) -> bool {
    File::open(path).is_ok_and(|mut file| {
        Bundle::runtime_length(&mut file).is_some()
            || super::archive::is_export(&file)
            || super::web::is_page(&mut file)
    })
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create(path: &Path, is_executable: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o777 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

/// Windows lets a running program be renamed, but not replaced or deleted. So it is moved to a hidden name, which the
/// next such move clears away.
fn move_aside(program: &Path) -> io::Result<()> {
    let aside = |number: u32| program.with_file_name(format!(".hotfoot-running-{number}.tmp"));
    let clear = |path: &PathBuf| fs::remove_file(path).is_ok() || !path.exists();
    let free: Vec<_> = (0..8).map(aside).filter(clear).collect();
    fs::rename(program, free.first().ok_or(io::ErrorKind::PermissionDenied)?)
}

impl<'a> ExportOutput<'a> {
    /// Rejects a path that would overwrite one of the runtimes, or any project file other than an earlier export.
    pub fn choose(
        given: &'a Path,
        project: &Folder,
        mut runtimes: impl Iterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, String> {
        let refuse = |why: &str| format!("cannot write `{}`: {why}", given.display());
        let real = resolve(given).map_err(|why| refuse(&why.to_string()))?;
        if real.is_dir() || given.to_string_lossy().ends_with(is_separator) {
            Err(refuse("it is a folder, and `-o` takes the name of a file"))
        } else if real.exists() && !real.is_file() {
            Err(refuse("it is not a regular file"))
        } else if runtimes.any(|runtime| runtime.as_ref().canonicalize().is_ok_and(|runtime| runtime == real))
        {
            Err(refuse("it is the runtime that exports are made from"))
        } else if real.starts_with(project.root()) && real.symlink_metadata().is_ok() && !is_export(&real) {
            Err(refuse("it is one of the project's files, and not an earlier export"))
        } else {
            Ok(Self { given, real })
        }
    }

    pub fn path_in(&self, project: &Folder) -> Option<String> {
        project.path_of(&self.real)
    }

    /// Writes the file atomically, and returns `fill`'s result and the file's size. A game that is running from the
    /// old file is not disturbed.
    pub fn write<T: Default>(
        &self,
        is_executable: bool,
        fill: impl Fn(&mut BufWriter<File>) -> io::Result<T>,
    ) -> Result<(T, u64), String> {
        let write = || {
            self.real.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut filled = T::default();
            let file = atomic_file::replace(&self.real, |temp| {
                let mut file = BufWriter::new(create(temp, is_executable)?);
                filled = fill(&mut file)?;

                Ok(file.into_inner()?)
            })?;
            Ok((filled, file.metadata()?.len()))
        };
        let retry = |why: io::Error| match why.kind() {
            io::ErrorKind::PermissionDenied if cfg!(windows) && move_aside(&self.real).is_ok() => write(),
            _ => Err(why),
        };
        write().or_else(retry).map_err(|why| format!("cannot write `{}`: {why}", self.given.display()))
    }
}
