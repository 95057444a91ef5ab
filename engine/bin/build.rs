//! Packs the licence notices, and the templates of `hotfoot new`, which are projects or parts of the sample. It
//! also picks a linker option.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

struct TemplateSource {
    name: &'static str,
    about: &'static str,
    /// A scene of the sample, with its tests. With none, it is the whole project `templates/NAME`.
    sample: Option<(&'static str, &'static [&'static str])>,
}

const TEMPLATES: [TemplateSource; 5] = [
    TemplateSource {
        name: "top-down",
        about: "A small adventure in two rooms",
        sample: Some((
            "assets/scenes/room.toml",
            &["tests/walking.rhai", "tests/dashing.rhai", "tests/animating.rhai", "tests/top_down.rhai"],
        )),
    },
    TemplateSource {
        name: "platformer",
        about: "A level to run and jump through",
        sample: Some(("assets/scenes/platformer.toml", &["tests/platformer.rhai"])),
    },
    TemplateSource { name: "roguelite", about: "Generated rooms, lights, a shop and a boss", sample: None },
    TemplateSource {
        name: "deck-builder",
        about: "A card game with a map, two languages and a saved run",
        sample: None,
    },
    TemplateSource { name: "empty", about: "One scene, one script and one test", sample: None },
];
const SETTINGS_FILE: &str = "project.toml";
/// The highest level of deflate.
const COMPRESSION_LEVEL: u8 = 10;

fn read(path: &Path) -> Vec<u8> {
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read(path).unwrap_or_else(|why| panic!("cannot read {}: {why}", path.display()))
}

/// The file's contents, as Rust.
fn packed(path: &Path) -> String {
    format!(
        "Packed(b\"{}\")",
        miniz_oxide::deflate::compress_to_vec(&read(path), COMPRESSION_LEVEL).escape_ascii()
    )
}

/// `path`, as it is written in a file of `folder`, from the project's root.
fn join(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The scene, the tests, and every file whose path is quoted in one of those, and so on. The engine cannot be asked,
/// as it is not built yet; a test compares this with its answer.
fn reachable_files(project: &Path, scene: &str, tests: &[&str]) -> BTreeSet<String> {
    let mut waiting: Vec<_> = tests.iter().chain([&scene]).map(|it| it.to_string()).collect();
    let mut found = BTreeSet::new();
    while let Some(path) = waiting.pop() {
        if !found.insert(path.clone()) {
            continue;
        }
        let text = String::from_utf8(read(&project.join(&path))).unwrap_or_default();
        let folder = join(&path, "..");
        let code = text
            .lines()
            .map(str::trim_start)
            .filter(|line| !line.starts_with("//") && !line.starts_with("# "));
        for quoted in code.flat_map(|line| line.split('"').skip(1).step_by(2)) {
            // A path, a module, or a file beside a map.
            let meanings = [join("", quoted), join("", quoted) + ".rhai", join(&folder, quoted)];
            waiting.extend(
                meanings.into_iter().filter(|path| path.contains('/') && project.join(path).is_file()),
            );
        }
    }
    found
}

/// All files in a folder of a project and below it, but for hidden ones and the settings.
fn files_under(project: &Path, folder: &str) -> BTreeSet<String> {
    println!("cargo::rerun-if-changed={}", project.join(folder).display());
    let entries = fs::read_dir(project.join(folder)).expect("a template's folder can be listed").flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let paths =
        names.filter(|name| !name.starts_with('.') && name != SETTINGS_FILE).map(|name| join(folder, &name));
    paths
        .flat_map(
            |path| if project.join(&path).is_dir() { files_under(project, &path) } else { [path].into() },
        )
        .collect()
}

/// The glibc that the programs are linked against. `None` with another C library, or when cross-compiling.
fn glibc_version() -> Option<(u32, u32)> {
    env::var("TARGET")
        .ok()
        .filter(|target| target.ends_with("linux-gnu") && env::var("HOST").as_ref() == Ok(target))?;
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let mut numbers = str::from_utf8(&output).ok()?.trim().strip_prefix("glibc ")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

fn main() {
    // Packed relocations (RELR) take nearly a megabyte off an export. An older glibc cannot load them.
    if glibc_version() >= Some((2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    let mut code = "&[\n".to_owned();
    for TemplateSource { name, about, sample } in TEMPLATES {
        let project = sample.map_or_else(|| Path::new("templates").join(name), |_| ".".into());
        let files = match sample {
            Some((scene, tests)) => reachable_files(&project, scene, tests),
            None => files_under(&project, ""),
        };
        let (packed, scene) = (|path: &str| packed(&project.join(path)), sample.map(|(scene, _)| scene));
        code += &format!("Template {{ name: {name:?}, about: {about:?}, sample_scene: {scene:?},\n");
        code += &format!("settings: {}, files: &[\n", packed(SETTINGS_FILE));
        files.iter().for_each(|path| code += &format!("({path:?}, {}),\n", packed(path)));
        code += "] },\n";
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for (name, code) in [("templates.rs", code + "]"), ("notices.rs", packed(Path::new("NOTICES.txt")))] {
        fs::write(folder.join(name), code).expect("the build folder can be written");
    }
}
