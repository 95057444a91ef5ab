//! Atomic writes: write a temporary file, fsync it and rename it, so that a crash or power loss leaves either the old
//! file or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Resolves symlinks to their final target, which need not exist. Replacing the target preserves the symlink.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// This is Linux's limit too.
    const MAX_SYMLINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MAX_SYMLINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// An unused temporary path beside the file. The file watcher ignores its name.
pub fn unused_temp_path(path: &Path) -> PathBuf {
    let temp = path.with_file_name(format!(".hotfoot-{}.tmp", std::process::id()));
    // A killed process may have left this file. Process ids repeat, especially in containers.
    let _ = fs::remove_file(&temp);
    temp
}

/// Writes a temporary file, with the owner and permissions of the `old` file if that exists.
pub fn write_with_permissions_of(mut temp: File, old: &Path, contents: &[u8]) -> io::Result<File> {
    if let Ok(old) = old.metadata()
        && temp.metadata()?.is_file()
    {
        // Errors are ignored: only some users may change a file's owner, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&temp, Some(old.uid()), Some(old.gid()));
        }
        let _ = temp.set_permissions(old.permissions());
    }
    temp.write_all(contents).map(|()| temp)
}

/// Atomically replaces a file, and returns it open. `write` creates the new file at the unused path that it is given.
pub fn replace(path: &Path, write: impl FnOnce(&Path) -> io::Result<File>) -> io::Result<File> {
    let path = follow_links(path)?;
    replace_via(&unused_temp_path(&path), &path, write)
}

/// Like [`replace`], with a given temporary path in the same folder, which is gone afterwards. `path` must not be a
/// symlink.
pub fn replace_via(
    temp: &Path,
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<File>,
) -> io::Result<File> {
    let put_in_place = |file: File| file.sync_all().and_then(|()| fs::rename(temp, path)).map(|()| file);
    write(temp).and_then(put_in_place).inspect_err(|_| drop(fs::remove_file(temp)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_temp_file_is_left_or_gets_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let state = || (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count());
        fs::write(&path, "old").unwrap();
        let mut used = None;
        let fail = |temp: &Path| {
            used = Some(temp.to_owned());
            fs::write(temp, "half").and(Err(io::Error::other("no room")))
        };
        assert!(replace(&path, fail).is_err());
        assert_eq!(state(), ("old".to_owned(), 1));

        fs::write(used.unwrap(), "stale").unwrap();
        replace(&path, |temp| File::create_new(temp)).unwrap();
        assert_eq!(state(), (String::new(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn links_stay_whether_or_not_their_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (link, target) in [("a", "b"), ("b", "c"), ("circle", "circle")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        for text in ["first", "second"] {
            replace(&path("a"), |temp| {
                write_with_permissions_of(File::create_new(temp)?, &path("a"), text.as_bytes())
            })
            .unwrap();
            assert_eq!(fs::read_to_string(path("c")).unwrap(), text);
        }
        assert!(replace(&path("circle"), |temp| File::create_new(temp)).is_err());
        assert!(["a", "b", "circle"].iter().all(|link| path(link).is_symlink()));
    }
}
