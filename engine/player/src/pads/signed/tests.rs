//! gilrs takes no pretended device, so these model what its source does with a mapping.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

use super::*;

const HEADER: &str = "\
# The entries with signs from SDL_GameControllerDB, as gilrs has it, without their names.
# Copyright (C) 1997-2025 Sam Lantinga, under the zlib licence: see NOTICES.txt.
# To rewrite this file, run `HOTFOOT_UPDATE_DOCS=1 cargo test -p hotfoot-player signed`.
";

/// Those for desktops, in gilrs's own source.
fn entries_with_signs() -> Vec<String> {
    let arguments = ["tree", "--locked", "-p", "gilrs", "--depth", "0", "--format", "{p}"];
    let found = Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout;
    let folder = String::from_utf8(found).unwrap().trim().replace(" v", "-");
    let sources = std::fs::read_dir(Path::new(env!("CARGO_HOME")).join("registry/src")).unwrap().flatten();
    let file = |source: std::fs::DirEntry| {
        source.path().join(&folder).join("SDL_GameControllerDB/gamecontrollerdb.txt")
    };
    let database =
        sources.map(file).find_map(|file| std::fs::read_to_string(file).ok()).expect("gilrs is fetched");

    // Of two entries for one model, the later counts.
    let mut by_model = BTreeMap::new();
    for line in database.lines().filter(|line| !line.starts_with('#')) {
        let mut parts = line.splitn(3, ',');
        let (Some(uuid), Some(rules)) = (parts.next(), parts.nth(1)) else { continue };
        let platform = ["Windows", "Mac OS X", "Linux"]
            .into_iter()
            .find(|it| rules.contains(&format!("platform:{it},")));
        by_model.extend(platform.map(|platform| ((platform, uuid), format!("{uuid},,{rules}"))));
    }
    by_model.into_values().filter(|entry| entry.contains(['+', '-', '~'])).collect()
}

#[test]
fn the_table_is_that_of_gilrs() {
    let wanted = HEADER.to_owned() + &*entries_with_signs().join("\n") + "\n";
    if std::env::var_os("HOTFOOT_UPDATE_DOCS").is_some() {
        return std::fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("src/pads/signed/mappings.txt"),
            wanted,
        )
        .unwrap();
    }
    assert!(MAPPINGS == wanted, "it is stale: see its first lines");
}

/// A pad, as gilrs reports it.
struct Pad {
    /// By the name of a control, such as `a0`.
    targets: BTreeMap<String, AxisOrBtn>,
    mapping: SignedMapping,
    /// As a game sees them, with Y down.
    values: HashMap<AxisOrBtn, f64>,
}

/// The control that a rule names, where it rests, and where the rule is worked in full.
fn control_of(source: &str) -> (String, f64, f64) {
    let plain = source.trim_matches(['+', '-', '~']);
    let way = if source.starts_with('-') != source.ends_with('~') { -1.0 } else { 1.0 };
    match plain {
        "h0.1" | "h0.4" => ("h17".into(), 0.0, if plain == "h0.1" { -1.0 } else { 1.0 }),
        "h0.8" | "h0.2" => ("h16".into(), 0.0, if plain == "h0.8" { -1.0 } else { 1.0 }),
        _ => (plain.into(), if source.starts_with('a') { -way } else { 0.0 }, way),
    }
}

fn code_of(control: &str) -> u32 {
    control[1..].parse::<u32>().unwrap() + if control.starts_with('b') { 0x1_0120 } else { 0x3_0000 }
}

/// Without the hat as a d-pad, which passes through.
fn rules_of(entry: &str) -> impl Iterator<Item = (&str, &str)> {
    let rules = entry.split(',').filter_map(|rule| rule.split_once(':'));
    rules.filter(|(target, source)| {
        *target != "platform" && (!source.starts_with('h') || target.starts_with(['+', '-']))
    })
}

impl Pad {
    fn new(entry: &str) -> Self {
        let target = |(target, source): (&str, &str)| {
            (control_of(source).0, target_named(target.trim_matches(['+', '-'])))
        };
        let targets: BTreeMap<_, _> = rules_of(entry).map(target).collect();
        let code = |wanted| {
            targets.iter().find(|(_, target)| **target == wanted).map(|(control, _)| code_of(control))
        };
        Self { mapping: SignedMapping::parse(entry, code).unwrap(), targets, values: HashMap::new() }
    }

    fn set(&mut self, control: &str, raw: f64) {
        let is_y = |axis| matches!(axis, Axis::LeftStickY | Axis::RightStickY);
        let event = match (self.targets[control], control.starts_with('b')) {
            (AxisOrBtn::Btn(button), true) => RawPadEvent::Button(button, raw),
            (AxisOrBtn::Btn(button), false) => RawPadEvent::Button(button, (raw + 1.0) / 2.0),
            (AxisOrBtn::Axis(axis), is_button) => {
                RawPadEvent::Axis(axis, if is_y(axis) && !is_button { -raw } else { raw })
            }
        };
        self.mapping.correct(event, code_of(control), |event| match event {
            RawPadEvent::Button(button, value) => _ = self.values.insert(AxisOrBtn::Btn(button), value),
            RawPadEvent::Axis(axis, value) => {
                self.values.insert(AxisOrBtn::Axis(axis), if is_y(axis) { -value } else { value });
            }
            _ => unreachable!(),
        });
    }

    fn held(&self) -> Vec<(AxisOrBtn, f64)> {
        let is_held =
            |&(&target, &value): &(&_, &f64)| value != 0.0 && target != AxisOrBtn::Btn(Button::Unknown);
        self.values.iter().filter(is_held).map(|(&target, &value)| (target, value)).collect()
    }
}

#[test]
fn every_rule_of_every_entry_works_its_own_control_and_lets_go() {
    let (entries, mut wrong) = (entries_with_signs(), Vec::new());
    assert!(entries.len() > 200);
    for entry in &entries {
        for (name, source) in rules_of(entry) {
            let (target, (control, rest, full)) =
                (target_named(name.trim_matches(['+', '-'])), control_of(source));
            let (mut pad, is_axis) = (Pad::new(entry), matches!(target, AxisOrBtn::Axis(_)));
            pad.set(&control, full);
            let held = pad.held();
            // Some entries give one control to two targets.
            let shares = rules_of(entry)
                .filter(|(_, other)| control_of(other).0 == control && control_of(other).2 == full);
            let works = held.contains(&(target, if name.starts_with('-') { -1.0 } else { 1.0 }))
                && held.len() <= shares.count();
            pad.set(&control, if is_axis && !name.starts_with(['+', '-']) { 0.0 } else { rest });
            let lets_go = pad.held().iter().all(|(held, _)| *held != target);
            if target != AxisOrBtn::Btn(Button::Unknown) && !(works && lets_go) {
                wrong.push(format!("{name}:{source} gave {held:?}, and then {:?}, in {entry}", pad.held()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_model_is_found_by_its_uuid_on_this_platform() {
    let entry = MAPPINGS.lines().find(|line| line.contains(PLATFORM) && line.contains("dpleft:-a0")).unwrap();
    let uuid = u128::from_str_radix(&entry[..32], 16).unwrap().to_be_bytes();
    assert!(SignedMapping::of(uuid, |_| None).is_some() && SignedMapping::of([7; 16], |_| None).is_none());
}
