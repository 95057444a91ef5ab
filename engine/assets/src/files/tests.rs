use std::fs;

use tempfile::TempDir;

use super::*;

fn on_disk(files: &[(&str, &[u8])]) -> (TempDir, Folder) {
    let temporary = TempDir::new().unwrap();
    let root = temporary.path().join("my gäme");
    for (path, contents) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), contents).unwrap();
    }
    (temporary, Folder::open(root).unwrap())
}

fn on_disk_and_in_memory(files: &[(&str, &[u8])], check: impl Fn(&dyn Files)) {
    let (_temporary, folder) = on_disk(files);
    check(&folder);
    check(&MemoryFiles::new(files.iter().copied()));
}

#[track_caller]
fn assert_refused(files: &dyn Files, path: &str, ending: &str) {
    let cause = files.source(path).unwrap_err();
    assert!(cause.ends_with(ending), "{path}: {cause}");
}

#[test]
fn a_missing_file_names_the_nearest_one() {
    on_disk_and_in_memory(&[("assets/hero.png", b""), ("scripts/ai/slime.rhai", b"")], |files| {
        for path in ["assets/hreo.png", "asets/hero.png", "assets/hero.jpg", "assets/hero", "hero.png"] {
            assert_refused(files, path, "; did you mean `assets/hero.png`?");
        }
        assert_refused(files, "Assets/Hero.PNG", "some systems; did you mean `assets/hero.png`?");
        assert_refused(files, "scripts/slime.rhai", "`scripts/ai/slime.rhai`?");
        assert_refused(files, "assets/tree.png", "there is no file `assets/tree.png`");
        assert_refused(files, "scripts/ai", "is a folder, not a file");
        assert_refused(files, "../a.png", "stay inside it");
    });
}

#[test]
fn text_is_utf_8_of_a_limited_size() {
    let long = vec![b' '; MAX_TEXT_BYTES as usize + 1];
    let files: &[(&str, &[u8])] = &[
        ("clean é.rhai", "\u{feff}a\r\nb".as_bytes()),
        ("wide", b"\xff\xfea\0"),
        ("unmarked", b"l\0e\0t\0"),
        ("latin", b"one\ncaf\xe9"),
        ("image", b"\x89PNG\0"),
        ("long", &long),
        ("longest", &long[1..]),
    ];
    on_disk_and_in_memory(files, |files| {
        assert_eq!(files.source("clean é.rhai").unwrap().text(), "a\nb");
        assert_refused(files, "wide", "UTF-16; save it as UTF-8");
        assert_refused(files, "unmarked", "UTF-16; save it as UTF-8");
        assert_refused(files, "latin", "0xe9 at latin:2:4 is not valid UTF-8; save the file as UTF-8");
        assert_refused(files, "image", "not text");
        assert_refused(files, "long", "4 MiB");
        assert!(files.source("longest").is_ok() && files.read("long").is_ok());
    });
}

#[test]
fn a_list_is_sorted_and_holds_only_the_games_files() {
    let listed = ["a/b.rhai", "a/target/c.png", "a/z.rhai", "ab.toml"];
    let ignored = [".git/x", "a/.b.rhai.swp", "a/b.rhai~", "a/#b.rhai#", "target/x", "a/node_modules/x"];
    let files: Vec<(&str, &[u8])> = ignored.iter().chain(&listed).map(|path| (*path, &b""[..])).collect();
    on_disk_and_in_memory(&files, |files| {
        assert_eq!(files.list(""), listed);
        assert_eq!(files.list("a/"), listed[..3]);
        assert!(files.list("nowhere").is_empty() && files.list("..").is_empty());
    });
}

#[test]
fn clones_in_memory_see_each_others_edits() {
    let files = MemoryFiles::new([("a", "old")]);
    let shared = files.clone();
    files.write("a", "new");
    assert_eq!(shared.read("a").unwrap(), b"new");
    files.remove("a");
    assert!(shared.read("a").is_err());
}

#[cfg(unix)]
#[test]
fn links_stay_inside_the_project_and_never_hang() {
    let (temporary, folder) = on_disk(&[("art/a.png", b"a")]);
    fs::write(temporary.path().join("outside"), "").unwrap();
    for (link, target) in
        [("same", "art"), ("art/up", ".."), ("out", "../outside"), ("knot", "knot"), ("lost", "gone")]
    {
        std::os::unix::fs::symlink(target, folder.root().join(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(folder.root().join("pipe")).status().unwrap().success());

    assert_eq!(folder.list(""), ["art/a.png", "same/a.png"]);
    assert_eq!(folder.read("same/a.png").unwrap(), b"a");
    assert_refused(&folder, "out", "through a link");
    assert_refused(&folder, "lost", "does not exist");
    assert_refused(&folder, "pipe", "not a regular file");
    assert!(folder.read("knot").unwrap_err().starts_with("cannot read `knot`"));
}
