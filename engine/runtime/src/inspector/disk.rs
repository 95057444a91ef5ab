//! Changes a project's file on disk, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use hotfoot_assets::{Files, Folder, TEXT_LIMIT};

use crate::whole_file;

/// Replaces the file's contents with what `change` makes of them. The file keeps its permissions, and a link to it
/// stays a link. It is left alone if anything else writes it meanwhile.
pub fn rewrite(
    folder: &Folder,
    path: &str,
    change: impl FnOnce(&[u8]) -> Result<Vec<u8>, String>,
) -> Result<(), String> {
    let cannot = |error: io::Error| format!("cannot write `{path}`: {error}");
    let read = || folder.read_at_most(path, TEXT_LIMIT);
    let old = read()?;
    let new = change(&old)?;
    if new == old {
        return Ok(());
    }
    let real = folder.root().join(path).canonicalize().map_err(cannot)?;
    let metadata = real.metadata().map_err(cannot)?;
    // A rename would get round this.
    if metadata.permissions().readonly() {
        return Err(format!("`{path}` is read-only"));
    }
    let write = |draft: &Path| {
        let file = write_draft(draft, &new, &metadata)?;
        let is_unchanged = read().is_ok_and(|now| now == old);
        is_unchanged.then_some(file).ok_or_else(|| io::Error::other("it was saved from elsewhere just now"))
    };
    whole_file::replace(&real, write).map(drop).map_err(cannot)
}

fn write_draft(draft: &Path, contents: &[u8], like: &fs::Metadata) -> io::Result<File> {
    let mut file = File::create_new(draft)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only some users may give a file away, and for the rest it is theirs already.
        let _ = fchown(&file, Some(like.uid()), Some(like.gid()));
    }
    file.set_permissions(like.permissions())?;
    file.write_all(contents)?;
    // The slow part comes before the last look at the old file.
    file.sync_all().map(|()| file)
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
    fn a_save_that_comes_in_between_wins() {
        let (_temporary, folder) = project();
        let refusal = rewrite(&folder, "a.rhai", |_| {
            fs::write(folder.root().join("a.rhai"), "newer").unwrap();
            Ok(b"tuned".to_vec())
        });
        assert!(refusal.unwrap_err().contains("saved from elsewhere"));
        assert_eq!(contents_and_count(&folder), ("newer".to_owned(), 1));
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
