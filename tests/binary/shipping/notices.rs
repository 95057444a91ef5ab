//! NOTICES.txt, which `--licenses` prints. `HOTFOOT_UPDATE_DOCS=1` rewrites it from the locked crates' own files.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::*;
use crate::support::repository;

const TARGETS: [&str; 6] = [
    "wasm32-unknown-unknown",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
];
const INTRODUCTION: &str = "\
This program is Hotfoot, a 2D game runtime. Below are the licences of Hotfoot and of the libraries and fonts in it,
on any platform. Each is printed once, after the works that it covers. Where a work offers a choice of licences, one
is given. A game that is made with Hotfoot has terms of its own, which these do not set.

The libraries under the Mozilla Public License are unmodified. Their source code is in the crates of those names and
versions, and at the addresses given.
";
/// The licences of data and code that crates have taken from others, and keep below their root.
const BORROWED: [(&str, &str); 5] = [
    ("gilrs", "SDL_GameControllerDB/LICENSE"),
    ("libmimalloc-sys", "c_src/mimalloc/v3/LICENSE"),
    ("regex-syntax", "src/unicode_tables/LICENSE-UNICODE"),
    ("tracing-core", "src/spin/LICENSE"),
    ("wayland-protocols", "protocols/COPYING"),
];
/// In `epaint_default_fonts`, each with its licence.
const FONTS: [(&str, &str); 5] = [
    ("Hack-Regular.ttf", "Hack-Regular.txt"),
    ("Ubuntu-Light.ttf", "UFL.txt"),
    ("NotoEmoji-Regular.ttf", "OFL.txt"),
    ("emoji-icon-font.ttf", "emoji-icon-font-mit-license.txt"),
    ("egui-icons.ttf", "emoji-icon-font-mit-license.txt"),
];
const MIT_WORDS: &str = "Permission is hereby granted, free of charge";

fn cargo(arguments: &[&str]) -> String {
    let output =
        Command::new(env!("CARGO")).current_dir(repository()).args(arguments).arg("--locked").output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The other people's crates in a package, as `name version`. With no target, those of this platform.
pub(super) fn linked(package: &str, targets: &[&str]) -> BTreeSet<String> {
    let mut arguments = vec![
        "tree",
        "--package",
        package,
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
        "--color",
        "never",
    ];
    arguments.extend(targets.iter().flat_map(|target| ["--target", target]));
    let title = |line: &str| {
        line.trim_end_matches(" (*)").split_once(" v").map(|(name, version)| format!("{name} {version}"))
    };
    cargo(&arguments).lines().filter(|line| !line.starts_with("hotfoot")).filter_map(title).collect()
}

fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).replace(['\r', '\u{feff}'], "")
}

fn is_copyright(line: &str) -> bool {
    let line = line.trim();
    let lower = line.to_lowercase();
    let is_blank_form = ["yyyy", "name of copyright", "copyright notice", "copyright holder"]
        .iter()
        .any(|it| lower.contains(it));
    (line.starts_with("Copyright ") || line.starts_with('©') || lower.starts_with("copyright (c)"))
        && !is_blank_form
}

struct Work {
    title: String,
    /// Its lines of copyright.
    holders: Vec<String>,
    /// Its licence as it came, if the holders are all in that.
    original: Option<String>,
}

/// By its words alone, each licence's text and the works under it.
#[derive(Default)]
struct Notices(BTreeMap<String, (String, Vec<Work>)>);

impl Notices {
    /// `holders` stands in for the text's own lines of copyright.
    fn add(&mut self, work: &str, licence: &str, holders: Option<Vec<String>>) {
        // What follows the terms of the Apache licence is mostly a form for authors to fill in.
        let end = licence.find("APPENDIX: How to apply").filter(|_| !licence.contains("LLVM Exceptions"));
        let is_title = |line: &str| line.len() < 30 && line.to_lowercase().contains("mit licen");
        let lines = licence[..end.unwrap_or(licence.len())].lines().map(str::trim_end);
        let body = Vec::from_iter(lines.filter(|line| !is_copyright(line) && !is_title(line))).join("\n");
        let mut body = body.trim_start_matches('\n').trim_end().to_owned();
        while body.contains("\n\n\n") {
            body = body.replace("\n\n\n", "\n\n");
        }
        let words = body.to_lowercase().replace("https", "http").replace(|c: char| !c.is_alphanumeric(), "");
        let own =
            || licence.lines().filter(|line| is_copyright(line)).map(|line| line.trim().into()).collect();
        let original = holders.is_none().then(|| licence.trim_matches('\n').to_owned());
        let work = Work { title: work.into(), holders: holders.unwrap_or_else(own), original };
        self.0.entry(words).or_insert((body, Vec::new())).1.push(work);
    }

    fn to_text(&self) -> String {
        let mut groups: Vec<_> = self.0.values().collect();
        groups.sort_by_key(|(_, works)| std::cmp::Reverse(works.len()));
        let mut text = INTRODUCTION.to_owned();
        for (body, works) in groups {
            text += &format!("\n{}\n", "=".repeat(80));
            if let [Work { title, original: Some(original), .. }] = &works[..] {
                text += &format!("* {title}\n\n{original}\n");
                continue;
            }
            for Work { title, holders, .. } in works {
                text += &format!("* {title}\n");
                holders.iter().for_each(|holder| text += &format!("    {holder}\n"));
            }
            text += &format!("\n{body}\n");
        }
        text
    }
}

fn folder_of(package: &Value) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap()
}

/// The texts at a crate's root, less the alternatives to MIT, and any GPL that is only an alternative.
fn licences_in(package: &Value) -> Vec<String> {
    let entries = fs::read_dir(folder_of(package)).unwrap().map(|entry| entry.unwrap().path());
    let named = entries.map(|file| (file.file_name().unwrap().to_string_lossy().to_uppercase(), file));
    let is_notice =
        |name: &str| ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.contains(it));
    let mut texts: BTreeMap<_, _> = named
        .filter(|(name, file)| is_notice(name) && file.is_file())
        .map(|(name, file)| (name, read(&file)))
        .collect();
    let is_choice = ["/", " OR "].iter().any(|or| package["license"].as_str().unwrap().contains(or));
    if is_choice && texts.iter().any(|(name, text)| name.contains("MIT") && text.contains(MIT_WORDS)) {
        texts.retain(|name, _| {
            !["APACHE", "ZLIB", "UNLICENSE", "BSD"].iter().any(|other| name.contains(other))
        });
    }
    texts.retain(|name, _| !(is_choice && name.contains("GPL")));
    texts.into_values().collect()
}

fn generate() -> String {
    let mut arguments = vec!["metadata", "--format-version", "1"];
    arguments.extend(TARGETS.iter().flat_map(|target| ["--filter-platform", target]));
    let metadata: Value = serde_json::from_str(&cargo(&arguments)).unwrap();
    let title = |package: &Value| ["name", "version"].map(|key| package[key].as_str().unwrap()).join(" ");
    let packages: BTreeMap<_, _> =
        metadata["packages"].as_array().unwrap().iter().map(|it| (title(it), it)).collect();
    let folder_named =
        |name: &str| folder_of(packages.values().find(|package| package["name"] == name).unwrap());
    let [mit, apache] = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| read(&repository().join(name)));
    let llvm = read(&folder_named("cranelift-codegen").join("LICENSE"));

    let boost = read(&folder_named("error-code").join("LICENSE"));

    let mut notices = Notices::default();
    notices.add("Hotfoot", &mit, None);
    notices.add(
        "The Rust standard library",
        &mit,
        Some(vec!["Copyright (c) The Rust Project Contributors".into()]),
    );
    for title in linked("hotfoot", &TARGETS) {
        let package = packages[&title];
        let (licence, address) = (package["license"].as_str().unwrap(), package["repository"].as_str());
        let work = match licence.contains("MPL") {
            true => format!("{title} ({licence}), whose source is at {}", address.unwrap()),
            false => format!("{title} ({licence})"),
        };
        let texts = licences_in(package);
        texts.iter().for_each(|text| notices.add(&work, text, None));
        if texts.is_empty() {
            let standard = [("LLVM", &llvm), ("Apache-2.0", &apache), ("MIT", &mit), ("BSL-1.0", &boost)];
            let standard = standard.iter().find(|(name, _)| licence.contains(name));
            let authors = package["authors"].as_array().unwrap().iter().filter_map(Value::as_str);
            let authors = Vec::from_iter(authors.map(|author| author.split(" <").next().unwrap())).join(", ");
            let authors = if authors.is_empty() {
                format!("the authors of {}", address.unwrap_or(&title))
            } else {
                authors
            };
            let holders = vec![format!("Copyright (c) {authors} (the crate has no licence file)")];
            notices.add(
                &work,
                standard.unwrap_or_else(|| panic!("{work} has no licence file")).1,
                Some(holders),
            );
        }
        for (_, file) in BORROWED.iter().filter(|(name, _)| package["name"] == *name) {
            notices.add(&format!("{title}: {file}"), &read(&folder_of(package).join(file)), None);
        }
    }
    let fonts = folder_named("epaint_default_fonts").join("fonts");
    for (font, licence) in FONTS {
        let (bytes, licence) = (fs::read(fonts.join(font)).unwrap(), read(&fonts.join(licence)));
        let names = swash::FontRef::from_index(&bytes, 0).unwrap().localized_strings();
        let own = names.find_by_id(swash::StringId::Copyright, None).map(|line| vec![line.to_string()]);
        let has_its_own = licence.lines().any(is_copyright);
        notices.add(&format!("The font {font}"), &licence, own.filter(|_| !has_its_own));
    }
    notices.to_text()
}

#[test]
fn the_notices_name_every_linked_crate() {
    let file = repository().join("NOTICES.txt");
    if std::env::var_os("HOTFOOT_UPDATE_DOCS").is_some() {
        fs::write(&file, generate()).unwrap();
    }
    let (notices, linked) = (read(&file), linked("hotfoot", &[]));
    let missing = Vec::from_iter(linked.iter().filter(|title| !notices.contains(&format!("\n* {title} ("))));
    assert!(linked.iter().any(|title| title.starts_with("rhai ")), "{linked:?}");
    assert!(
        missing.is_empty(),
        "NOTICES.txt lacks {missing:?}: run `HOTFOOT_UPDATE_DOCS=1 cargo test notices`"
    );
}
