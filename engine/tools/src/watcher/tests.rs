//! Tests the watcher with real files and system events. The timing of batches is tested in `debounce`.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use notify::event::Flag;
use notify::{Event, EventKind};
use tempfile::TempDir;

use super::*;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(20);

struct WatchedProject {
    root: PathBuf,
    watcher: FileWatcher,
    wakes: Receiver<()>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "dropping it deletes the folder"))]
    temp_dir: TempDir,
}

impl WatchedProject {
    fn new(polls: bool) -> Self {
        let outside = TempDir::new().unwrap();
        let root = outside.path().join("my gäme");
        for folder in ["scripts", ".git", "target"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join("scripts/a.rhai"), "0").unwrap();
        let (wake, wakes) = mpsc::channel();
        let watcher =
            FileWatcher::start(Folder::open(&root).unwrap(), polls, move || wake.send(()).unwrap_or(()));
        Self { root, watcher: watcher.unwrap(), wakes, temp_dir: outside }
    }

    fn write(&self, path: &str) {
        fs::write(self.root.join(path), "text").unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.root.join(from), self.root.join(to)).unwrap();
    }

    /// Merges changes until `is_last` accepts the result.
    fn changes_until(&self, is_last: impl Fn(&FileChanges) -> bool) -> FileChanges {
        let mut changes = FileChanges::Paths(BTreeSet::new());
        while !is_last(&changes) {
            self.wakes.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("only {changes:?} came"));
            changes = self.watcher.take().into_iter().fold(changes, FileChanges::merge);
        }
        changes
    }

    fn paths_until(&self, last: &str) -> Vec<String> {
        match self
            .changes_until(|changes| !matches!(changes, FileChanges::Paths(paths) if !paths.contains(last)))
        {
            FileChanges::Paths(paths) => Vec::from_iter(paths),
            FileChanges::Everything => panic!("expected paths"),
        }
    }

    /// Waits for a rescan, and then until the watcher reports single files again.
    fn expect_everything(&self) {
        self.changes_until(|changes| *changes == FileChanges::Everything);
        for round in 0.. {
            let marker = format!("marker {round}");
            self.write(&marker);
            let has_marker =
                |it: &FileChanges| !matches!(it, FileChanges::Paths(paths) if !paths.contains(&marker));
            if self.changes_until(has_marker) != FileChanges::Everything {
                return;
            }
        }
    }
}

#[test]
fn every_way_of_saving_is_seen_every_time() {
    let project = WatchedProject::new(false);
    let saves: [fn(&WatchedProject); 4] = [
        |project| project.write("scripts/a.rhai"),
        |project| {
            project.rename("scripts/a.rhai", "scripts/a.rhai~");
            project.write("scripts/a.rhai");
            fs::remove_file(project.root.join("scripts/a.rhai~")).unwrap();
        },
        |project| {
            project.write("scripts/.a.rhai.tmp");
            project.rename("scripts/.a.rhai.tmp", "scripts/a.rhai");
        },
        |project| {
            fs::remove_file(project.root.join("scripts/a.rhai")).unwrap();
            project.write("scripts/a.rhai");
        },
    ];
    for save in saves.iter().flat_map(|save| [save; 5]) {
        save(&project);
        assert_eq!(project.paths_until("scripts/a.rhai"), ["scripts/a.rhai"]);
    }
}

#[test]
fn reads_and_ignored_folders_are_not_changes() {
    let project = WatchedProject::new(false);
    for _ in 0..100 {
        fs::read(project.root.join("scripts/a.rhai")).unwrap();
    }
    fs::create_dir(project.root.join("node_modules")).unwrap();
    for path in [".git/index", "target/out", "node_modules/x", "last"] {
        project.write(path);
    }
    assert_eq!(project.paths_until("last"), ["last"]);
}

#[test]
fn a_file_that_is_left_open_is_seen() {
    let project = WatchedProject::new(false);
    let mut file = fs::File::create(project.root.join("open")).unwrap();
    file.write_all(b"text").unwrap();
    assert_eq!(project.paths_until("open"), ["open"]);
}

#[test]
fn all_of_200_files_are_seen() {
    let project = WatchedProject::new(false);
    (0..200).for_each(|file| project.write(&format!("scripts/{file}.rhai")));
    project.changes_until(|changes| matches!(changes, FileChanges::Paths(paths) if paths.len() == 200));
}

#[test]
fn new_folders_are_scanned_and_watched_also_when_polling() {
    for polls in [false, true] {
        let project = WatchedProject::new(polls);
        fs::create_dir_all(project.root.join("new/deep")).unwrap();
        for path in ["new/deep/early", "new/deep/late"] {
            project.write(path);
            project.paths_until(path);
        }
    }
}

#[test]
fn a_renamed_folder_is_watched_under_its_new_name() {
    let project = WatchedProject::new(false);
    project.rename("scripts", "code");
    project.expect_everything();
    project.write("code/b.rhai");
    project.paths_until("code/b.rhai");
}

#[test]
fn lost_events_invalidate_every_file() {
    let project = WatchedProject::new(false);
    let overflow = Event::new(EventKind::Other).set_flag(Flag::Rescan);
    project.watcher.messages.send(WatcherMessage::Event(Ok(overflow))).unwrap();
    project.expect_everything();
    project.write("scripts/a.rhai");
    project.paths_until("scripts/a.rhai");
}

#[cfg(target_os = "linux")]
#[test]
fn a_project_that_is_replaced_whole_is_watched_again() {
    let project = WatchedProject::new(false);
    fs::rename(&project.root, project.temp_dir.path().join("old")).unwrap();
    fs::create_dir_all(project.root.join("scripts")).unwrap();
    project.expect_everything();
    project.write("scripts/a.rhai");
    project.paths_until("scripts/a.rhai");
}

#[cfg(unix)]
#[test]
fn a_change_is_also_reported_under_its_symlinked_paths() {
    let project = WatchedProject::new(false);
    std::os::unix::fs::symlink("scripts", project.root.join("linked")).unwrap();
    project.expect_everything();
    project.write("scripts/a.rhai");
    assert!(project.paths_until("scripts/a.rhai").contains(&"linked/a.rhai".into()));
}
