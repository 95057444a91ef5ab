//! Replacing a file so that it is the old one or the new one, whenever the process or the power stops.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The file that a path means, which need not exist. Replacing that one leaves a link a link.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A free name beside the file, which the watcher passes over.
pub fn free_draft(path: &Path) -> PathBuf {
    let draft = path.with_file_name(format!(".hotfoot-{}.tmp", std::process::id()));
    // A killed process may have had this number, as all in a container do.
    let _ = fs::remove_file(&draft);
    draft
}

/// Fills a draft, and gives it the owner and permissions of the file that it is to replace, if there is one.
pub fn fill_like(mut draft: File, old: &Path, contents: &[u8]) -> io::Result<File> {
    if let Ok(old) = old.metadata()
        && draft.metadata()?.is_file()
    {
        // Only some users may give a file away, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&draft, Some(old.uid()), Some(old.gid()));
        }
        let _ = draft.set_permissions(old.permissions());
    }
    draft.write_all(contents).map(|()| draft)
}

/// `write` makes the new file at the path that it is given, which is free. It comes back open.
pub fn replace(path: &Path, write: impl FnOnce(&Path) -> io::Result<File>) -> io::Result<File> {
    let path = follow_links(path)?;
    replace_by_way_of(&free_draft(&path), &path, write)
}

/// `path` is no link. `draft` is in its folder, and is gone afterwards.
pub fn replace_by_way_of(
    draft: &Path,
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<File>,
) -> io::Result<File> {
    let put_in_place = |file: File| file.sync_all().and_then(|()| fs::rename(draft, path)).map(|()| file);
    write(draft).and_then(put_in_place).inspect_err(|_| drop(fs::remove_file(draft)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_draft_is_left_or_gets_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let state = || (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count());
        fs::write(&path, "old").unwrap();
        let mut used = None;
        let fail = |draft: &Path| {
            used = Some(draft.to_owned());
            fs::write(draft, "half").and(Err(io::Error::other("no room")))
        };
        assert!(replace(&path, fail).is_err());
        assert_eq!(state(), ("old".to_owned(), 1));

        fs::write(used.unwrap(), "stale").unwrap();
        replace(&path, |draft| File::create_new(draft)).unwrap();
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
            replace(&path("a"), |draft| fill_like(File::create_new(draft)?, &path("a"), text.as_bytes()))
                .unwrap();
            assert_eq!(fs::read_to_string(path("c")).unwrap(), text);
        }
        assert!(replace(&path("circle"), |draft| File::create_new(draft)).is_err());
        assert!(["a", "b", "circle"].iter().all(|link| path(link).is_symlink()));
    }
}
