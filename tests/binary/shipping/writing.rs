//! The exported file: its place, its bytes and its runtime.

use std::io::Write;

use super::*;

const GREETER: &str = "fn ready() { print(\"hello\"); quit(); }";
pub const STAMP: &str = concat!("\0Hotfoot runtime ", env!("CARGO_PKG_VERSION"), "\0");

#[test]
fn the_same_project_gives_the_same_bytes_also_on_an_earlier_export() {
    let game = Exported::of(Project::with_script(GREETER));
    let other = Project::with_script(GREETER);
    other.run(&["export", "-o", "dist/again", "--runtime", text(&game.file)]).expect_code(0);
    assert!(fs::read(&game.file).unwrap() == fs::read(other.path("dist/again")).unwrap());
}

#[test]
fn a_signature_may_follow_the_game_but_none_of_it_may_be_missing() {
    let game = Exported::of(Project::with_script(GREETER));
    let length = game.file.metadata().unwrap().len();
    let open = || fs::File::options().append(true).open(&game.file).unwrap();
    open().write_all(&[0xa5; 8 << 10]).unwrap();
    assert_eq!(game.run(&["--headless"]).expect_code(0).stdout, "hello\n");
    fs::File::options().write(true).open(&game.file).unwrap().set_len(length - 100).unwrap();
    let ended = game.run(&["--headless"]).expect_code(1);
    assert!(ended.stderr.contains("damaged") && ended.stderr.lines().count() == 1, "{ended:?}");
}

/// Just enough of a 64-bit Windows console program, with one section, a checksum and a signature.
fn windows_runtime(stamp: &str) -> Vec<u8> {
    let mut bytes = vec![0; 0x600];
    let parts: [(usize, &[u8]); 12] = [
        (0, b"MZ"),
        (0x3c, &[0x80]),
        (0x80, b"PE\0\0\x64\x86\x01"),
        (0x94, &[0xf0, 0, 0x22, 0, 0x0b, 2]),
        (0xb8, &[0, 0x10, 0, 0, 0, 2]),
        (0xd0, &[0, 0x20, 0, 0, 0, 4]),
        (0xd8, &[9, 9, 9, 9, 3]),
        (0x104, &[16]),
        (0x128, &[9; 8]),
        (0x188, b".rdata"),
        (0x190, &[0, 2, 0, 0, 0, 0x10, 0, 0, 0, 2, 0, 0, 0, 4]),
        (0x400, stamp.as_bytes()),
    ];
    parts.iter().for_each(|(at, part)| bytes[*at..][..part.len()].copy_from_slice(part));
    bytes
}

#[test]
fn a_windows_export_has_a_version_and_opens_no_console() {
    let project = Project::with_script(GREETER);
    project.write("hotfoot.exe", windows_runtime(STAMP));
    let ended = project.run(&["export", "-o", "game.exe", "--runtime", "hotfoot.exe"]).expect_code(0);
    assert!(ended.stdout.ends_with("for Windows).\n") && ended.stderr.is_empty(), "{ended:?}");
    let bytes = fs::read(project.path("game.exe")).unwrap();
    assert_eq!((&bytes[0xd8..0xde], &bytes[0x128..0x130]), (&[0, 0, 0, 0, 2, 0][..], &[0; 8][..]));
    let image = editpe::Image::parse(bytes).unwrap();
    let version = image.resource_directory().unwrap().get_version_info().unwrap().unwrap();
    assert_eq!(version.strings[0].strings["ProductVersion"], "1.0.0");
}

#[test]
fn a_runtime_must_be_this_version_of_hotfoot() {
    let project = Project::with_script(GREETER);
    for (bytes, why) in [
        (b"#!/bin/sh\n".to_vec(), "is not an executable"),
        (windows_runtime(STAMP)[..0xa0].to_vec(), "is not an executable"),
        (windows_runtime(""), "is not a `hotfoot-player` executable"),
        (windows_runtime("Hotfoot runtime 0.0.1"), "is Hotfoot 0.0.1"),
    ] {
        project.write("runtime", bytes);
        let stderr = project.run(&["export", "-o", "game", "--runtime", "runtime"]).expect_code(1).stderr;
        assert!(stderr.contains(why) && !project.path("game").exists(), "{stderr}");
    }
}

#[test]
fn only_an_earlier_export_is_replaced_in_the_project() {
    let project = Project::with_script(GREETER);
    project.write("project.toml", settings_with("[export]\ninclude = [\"*\"]"));
    project.write("notes.txt", "mine");
    let runtime = beside(&project, "hotfoot.exe");
    fs::write(&runtime, windows_runtime(STAMP)).unwrap();
    let export = |output: &str| project.run(&["export", "--runtime", text(&runtime), "-o", output]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(project.path("notes.txt"), beside(&project, "link")).unwrap();
    let link = cfg!(unix).then_some("../link");
    let places =
        ["project.toml", "notes.txt", "new/../scripts/main.rhai", "assets", "dist/", "../hotfoot.exe"];
    for output in places.into_iter().chain(link) {
        assert!(export(output).expect_code(1).stderr.starts_with("error: cannot write"), "{output}");
    }
    assert_eq!((&*project.read("notes.txt"), &*project.read("scripts/main.rhai")), ("mine", GREETER));
    assert_eq!(export("game.exe").expect_code(0), export("game.exe"));
}

#[test]
fn the_running_binary_is_not_replaced() {
    let project = Project::with_script(GREETER);
    let copy = beside(&project, &format!("hotfoot{EXE_SUFFIX}"));
    fs::copy(env!("CARGO_BIN_EXE_hotfoot"), &copy).unwrap();
    let ended = Live::start(with_program(&copy, &project.command(&["export", "-o", text(&copy)]))).end();
    assert!(ended.expect_code(1).stderr.contains("it is the runtime"));
}

#[test]
fn a_project_with_an_error_is_not_exported() {
    let project = Project::with_script("fn ready() { prnt(1); }");
    let ended = project.run(&["export", "-o", "dist/game"]).expect_code(1);
    assert!(ended.stderr.contains("did you mean `print`?") && !project.path("dist").exists(), "{ended:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_platforms_player_is_taken_from_beside_hotfoot() {
    let project = Project::with_script(GREETER);
    let copy = beside(&project, "hotfoot");
    fs::copy(env!("CARGO_BIN_EXE_hotfoot"), &copy).unwrap();
    let command = project.command(&["export", "--platform", "windows", "-o", "game.exe"]);
    let export = || Live::start(with_program(&copy, &command)).end();
    let cure = format!("`./dev players '{}'`", text(&beside(&project, "players")));
    assert!(export().expect_code(1).stderr.contains(&cure));
    project.write("../players/windows/hotfoot-player.exe", windows_runtime(STAMP));
    assert!(export().expect_code(0).stdout.ends_with("for Windows).\n"));
    let wrong = project.run(&["export", "--platform", "linux", "--runtime", "game.exe", "-o", "game"]);
    assert!(wrong.expect_code(1).stderr.contains("is for Windows, not Linux"));
}
