//! Rewrites a project file on disk with an atomic write.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use hotfoot_assets::{Files, Folder, MAX_TEXT_BYTES};
use hotfoot_player::atomic_file;

/// How long a program that was just opening a file gets to show up, or to finish its write.
const GRACE: Duration = Duration::from_millis(25);
/// Such waits for a program that has the file open.
const MOST_WAITS: usize = 8;
const SAVED_ELSEWHERE: &str = "it was saved from elsewhere just now";

/// Replaces the file's contents with the result of `change`. Permissions and symlinks are preserved. If another program
/// writes the file in the meantime, this fails and leaves the file alone.
pub fn rewrite(
    folder: &Folder,
    path: &str,
    change: impl FnOnce(&[u8]) -> Result<Vec<u8>, String>,
) -> Result<(), String> {
    let cannot = |error: io::Error| format!("cannot write `{path}`: {error}");
    let old = folder.read_at_most(path, MAX_TEXT_BYTES)?;
    let new = change(&old)?;
    if new == old {
        return Ok(());
    }
    let real = folder.on_disk(path).canonicalize().map_err(cannot)?;
    // Replacing the file by a rename would bypass its read-only flag.
    if real.metadata().map_err(cannot)?.permissions().readonly() {
        return Err(format!("`{path}` is read-only"));
    }
    compare_and_swap(&real, &old, &new, exchange).map_err(cannot)
}

fn compare_and_swap(
    file: &Path,
    old: &[u8],
    new: &[u8],
    mut exchange: impl FnMut(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let draft = &atomic_file::unused_temp_path(file);
    let mut swap_in = || {
        atomic_file::write_with_permissions_of(File::create_new(draft)?, file, new)?.sync_all()?;
        if fs::read(file)? != old {
            return Err(io::Error::other(SAVED_ELSEWHERE));
        }
        exchange(draft, file)
    };
    swap_in().inspect_err(|_| drop(fs::remove_file(draft)))?;

    // From here on, the draft's name may hold an editor's save.
    let is_closed = wait_for_writers(draft);
    let displaced = fs::read(draft).unwrap_or_default();
    if is_closed && displaced == old {
        return fs::remove_file(draft);
    }
    match exchange(draft, file) {
        Ok(()) => take_over_later_save(draft, file, new, &displaced)?,
        // The editor has moved the file away, and is about to write a new one.
        Err(why) if why.kind() == io::ErrorKind::NotFound => fs::remove_file(draft)?,
        Err(_) => fs::rename(draft, file)?,
    }
    Err(io::Error::other(if is_closed { SAVED_ELSEWHERE } else { "another program is writing it" }))
}

/// While the draft had the file's name, the editor may have saved once more. That save replaces the one that has
/// been `restored`, unless a still later one has.
fn take_over_later_save(draft: &Path, file: &Path, new: &[u8], restored: &[u8]) -> io::Result<()> {
    wait_for_writers(draft);
    match fs::read(draft)?.strip_prefix(new) {
        Some([]) => {}
        Some(appended) => File::options().append(true).open(file)?.write_all(appended)?,
        None if fs::read(file)? == restored => return fs::rename(draft, file),
        None => {}
    }
    fs::remove_file(draft)
}

/// Swaps two files' names. Where that cannot be done in one step, `file` is still never missing.
fn exchange(draft: &Path, file: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, draft, CWD, file, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    let spare = draft.with_extension("old.tmp");
    let _ = fs::remove_file(&spare);
    fs::hard_link(file, &spare).or_else(|_| fs::copy(file, &spare).map(drop))?;
    fs::rename(draft, file).inspect_err(|_| drop(fs::remove_file(&spare)))?;
    fs::rename(spare, draft)
}

/// Gives whether all have closed the file.
fn wait_for_writers(file: &Path) -> bool {
    (0..MOST_WAITS).any(|_| {
        std::thread::sleep(GRACE);
        !is_open_for_writing(file)
    })
}

/// Only Linux tells, and only of this user's programs. A descriptor's link has the permissions of its mode.
fn is_open_for_writing(file: &Path) -> bool {
    let entries =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    cfg!(target_os = "linux")
        && entries("/proc".as_ref()).flat_map(|process| entries(&process.join("fd"))).any(|link| {
            link.read_link().is_ok_and(|target| target == file)
                && link.symlink_metadata().is_ok_and(|link| !link.permissions().readonly())
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project() -> (tempfile::TempDir, Folder) {
        let temporary = tempfile::tempdir().unwrap();
        fs::write(temporary.path().join("a.rhai"), "old").unwrap();
        let folder = Folder::open(temporary.path()).unwrap();
        (temporary, folder)
    }

    fn contents_and_count(folder: &Folder) -> (String, usize) {
        (
            fs::read_to_string(folder.root().join("a.rhai")).unwrap(),
            fs::read_dir(folder.root()).unwrap().count(),
        )
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_the_file_keeps_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (_temporary, folder) = project();
        let (file, link) = (folder.root().join("a.rhai"), folder.root().join("link.rhai"));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
        symlink("a.rhai", &link).unwrap();
        rewrite(&folder, "link.rhai", |old| Ok([old, b" and new"].concat())).unwrap();
        assert_eq!(contents_and_count(&folder), ("old and new".to_owned(), 2));
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
    }

    #[test]
    fn a_concurrent_edit_is_not_overwritten() {
        let (_temporary, folder) = project();
        let refusal = rewrite(&folder, "a.rhai", |_| {
            fs::write(folder.root().join("a.rhai"), "newer").unwrap();
            Ok(b"tuned".to_vec())
        });
        assert!(refusal.unwrap_err().contains("saved from elsewhere"));
        assert_eq!(contents_and_count(&folder), ("newer".to_owned(), 1));
    }

    type Save = fn(&Path, &str);

    const IN_PLACE: Save = |file, text| fs::write(file, text).unwrap();
    const APPEND: Save = |file, text| open_to_append(file).write_all(text.as_bytes()).unwrap();
    const BY_RENAME: Save = |file, text| {
        IN_PLACE(&file.with_extension("new"), text);
        fs::rename(file.with_extension("new"), file).unwrap();
    };

    fn open_to_append(file: &Path) -> File {
        File::options().append(true).open(file).unwrap()
    }

    /// Writes "tuned" back, with `editor` run before and after each swap: at moments 0, 1, 2 and 3.
    fn race(folder: &Folder, mut editor: impl FnMut(usize, &Path)) -> io::Result<()> {
        let mut moments = 0..;
        compare_and_swap(&folder.root().join("a.rhai"), b"old", b"tuned", |draft, file| {
            editor(moments.next().unwrap(), file);
            exchange(draft, file).inspect(|()| editor(moments.next().unwrap(), file))
        })
    }

    #[test]
    fn saves_at_any_moments_around_the_swap_are_kept() {
        for (save, moments, expected) in [
            (IN_PLACE, &[0][..], "0"),
            (BY_RENAME, &[0], "0"),
            (APPEND, &[0], "old0"),
            (IN_PLACE, &[1], "1"),
            (BY_RENAME, &[1], "1"),
            (APPEND, &[1], "tuned1"),
            (IN_PLACE, &[0, 1], "1"),
            (BY_RENAME, &[0, 2], "2"),
            (APPEND, &[0, 1, 2], "old012"),
            (IN_PLACE, &[0, 3], "3"),
            (BY_RENAME, &[0, 2, 3], "3"),
        ] {
            let (_temporary, folder) = project();
            let outcome = race(&folder, |moment, file| {
                if moments.contains(&moment) {
                    save(file, &moment.to_string());
                }
            });
            assert_eq!(contents_and_count(&folder), (expected.to_owned(), 1));
            assert_eq!(outcome.is_err(), moments[0] == 0);
        }
    }

    #[test]
    fn an_editor_that_opened_the_file_before_the_swap_writes_to_the_right_one() {
        let (_temporary, folder) = project();
        let mut editor = Some(open_to_append(&folder.root().join("a.rhai")));
        let outcome = race(&folder, |moment, _| {
            editor.take_if(|_| moment == 1).into_iter().for_each(|mut file| file.write_all(b" more").unwrap())
        });
        assert!(outcome.is_err());
        assert_eq!(contents_and_count(&folder), ("old more".to_owned(), 1));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_stays_open_is_refused_if_that_is_for_writing() {
        let (_temporary, folder) = project();
        let mut editor = open_to_append(&folder.root().join("a.rhai"));
        assert!(race(&folder, |_, _| {}).unwrap_err().to_string().contains("another program"));
        editor.write_all(b" more").unwrap();
        assert_eq!(contents_and_count(&folder), ("old more".to_owned(), 1));

        drop(editor);
        let _reader = File::open(folder.root().join("a.rhai")).unwrap();
        rewrite(&folder, "a.rhai", |_| Ok(b"tuned".to_vec())).unwrap();
    }

    #[test]
    fn a_file_that_is_read_only_or_gone_is_refused() {
        let (_temporary, folder) = project();
        let file = folder.root().join("a.rhai");
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        let write = |path| rewrite(&folder, path, |_| Ok(b"tuned".to_vec())).unwrap_err();
        assert!(write("a.rhai").contains("read-only"));
        assert!(write("gone.rhai").contains("gone.rhai"));
        assert_eq!(contents_and_count(&folder), ("old".to_owned(), 1));
    }
}
