use std::fs;

use super::*;

const ID: &str = "game";
const FILE: SaveFile = SaveFile::Bindings;

fn open(root: &Path, access: StorageAccess) -> DataFolder {
    DataFolder::new(Some(root.into()), access)
}

fn records(text: &str) -> Records {
    let mut records = Records::default();
    records.set("key", text.as_bytes()).unwrap();
    records
}

/// Writes, flushes, and returns the warnings.
fn write(folder: &mut DataFolder, text: &str) -> String {
    folder.write(ID, FILE, records(text));
    folder.flush();
    folder.take_problems().iter().map(ToString::to_string).collect()
}

fn names(root: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(root.join(ID)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_last_of_many_writes_is_there_after_a_flush_and_old_temp_files_are_gone() {
    let root = tempfile::tempdir().unwrap();
    let mut folder = open(root.path(), StorageAccess::ReadWrite);
    (0..1000).for_each(|number| folder.write(ID, FILE, records(&number.to_string())));
    assert_eq!(write(&mut folder, "last"), "");
    fs::write(root.path().join("game/bindings.1.draft"), "half").unwrap();
    assert_eq!(open(root.path(), StorageAccess::ReadWrite).read(ID, FILE), Some(records("last")));
    assert_eq!(names(root.path()), ["bindings.dat", "bindings.lock"].map(String::from).into());
}

#[test]
fn each_damaged_file_is_backed_up_but_not_by_a_game_that_only_reads() {
    let root = tempfile::tempdir().unwrap();
    let (mut folder, path) =
        (open(root.path(), StorageAccess::ReadWrite), root.path().join("game/bindings.dat"));
    write(&mut folder, "good");
    for (number, damage) in [(1, ""), (2, "hotfoot data 1\nnonsense")] {
        fs::write(&path, damage).unwrap();
        let mut reader = open(root.path(), StorageAccess::ReadOnly);
        assert_eq!(reader.read(ID, FILE), None);
        assert!(write(&mut reader, "new").contains("damaged"));
        assert_eq!(fs::read_to_string(&path).unwrap(), damage);

        assert_eq!(folder.read(ID, FILE), None);
        let backup = format!("bindings.damaged-{number}.dat");
        assert!(write(&mut folder, "new").contains(&backup));
        assert_eq!(fs::read_to_string(path.with_file_name(backup)).unwrap(), damage);
        assert_eq!(folder.read(ID, FILE), Some(records("new")));
    }
}

#[test]
fn a_newer_file_is_left_untouched() {
    let root = tempfile::tempdir().unwrap();
    let (mut folder, path) =
        (open(root.path(), StorageAccess::ReadWrite), root.path().join("game/bindings.dat"));
    write(&mut folder, "old");
    fs::write(&path, "hotfoot data 3\nanything").unwrap();
    assert_eq!(folder.read(ID, FILE), None);
    assert!(write(&mut folder, "new").contains("newer version of Hotfoot (format 3)"));
    assert_eq!(fs::read_to_string(path).unwrap(), "hotfoot data 3\nanything");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_old_file_and_the_write_is_tried_again() {
    let root = tempfile::tempdir().unwrap();
    let (mut folder, path) =
        (open(root.path(), StorageAccess::ReadWrite), root.path().join("game/bindings.dat"));
    write(&mut folder, "old");
    // The failed write removes its temporary file, so the retry succeeds. The hard link shows that the old file was
    // not modified.
    fs::hard_link(&path, path.with_extension("old")).unwrap();
    std::os::unix::fs::symlink("/dev/full", data_file::temp_path(&path)).unwrap();
    assert!(write(&mut folder, "new").contains("cannot save: No space left on device"));
    folder.flush();
    assert_eq!(fs::read(path.with_extension("old")).unwrap(), records("old").to_bytes());
    assert_eq!(folder.read(ID, FILE), Some(records("new")));
}

#[test]
fn copies_that_write_at_once_lose_none_of_each_others_keys() {
    let root = tempfile::tempdir().unwrap();
    let play = |copy: usize| {
        let (mut folder, mut own) = (open(root.path(), StorageAccess::ReadWrite), Records::default());
        for round in 0..10 {
            own.set(&format!("{copy} {round}"), &[]).unwrap();
            folder.write(ID, FILE, own.clone());
            folder.flush();
        }
        assert_eq!(folder.take_problems(), []);
    };
    std::thread::scope(|scope| (0..4).for_each(|copy| _ = scope.spawn(move || play(copy))));
    assert_eq!(open(root.path(), StorageAccess::ReadOnly).read(ID, FILE).unwrap().iter().count(), 40);
}

#[test]
fn a_file_that_is_lost_or_damaged_during_play_is_written_whole_and_a_newer_one_is_left() {
    let root = tempfile::tempdir().unwrap();
    let (mut folder, path) =
        (open(root.path(), StorageAccess::ReadWrite), root.path().join("game/bindings.dat"));
    write(&mut folder, "same");
    fs::remove_file(&path).unwrap();
    assert_eq!(write(&mut folder, "same"), "");
    assert_eq!(fs::read(&path).unwrap(), records("same").to_bytes());

    fs::write(&path, "nonsense").unwrap();
    assert!(write(&mut folder, "same").contains("bindings.damaged-1.dat"));
    assert_eq!(fs::read(&path).unwrap(), records("same").to_bytes());

    fs::write(&path, "hotfoot data 3\n").unwrap();
    assert!(write(&mut folder, "other").contains("newer version"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "hotfoot data 3\n");
}
