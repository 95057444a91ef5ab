//! Replacing a file so that it is the old one or the new one, whenever the process or the power stops.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// `write` makes the new file at the path that it is given, which is free. It comes back open.
pub fn replace(path: &Path, write: impl FnOnce(&Path) -> io::Result<File>) -> io::Result<File> {
    // The watcher passes over such a name.
    let draft = path.with_file_name(format!(".hotfoot-{}.tmp", std::process::id()));
    // A killed process may have had this number, as all in a container do.
    let _ = fs::remove_file(&draft);
    replace_by_way_of(&draft, path, write)
}

/// `draft` is in the file's folder, and is gone afterwards.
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
}
