//! Save data and rebindings: files with a valid checksum, which a game then starts with.

use std::sync::Arc;

use hotfoot_assets::MemoryFiles;
use hotfoot_game::host::HostAccess;
use hotfoot_game::{Game, Launch, Records, SaveFile};
use hotfoot_world::input::MAX_BINDINGS;

use crate::support::{Case, ReadOnlyStorage, TestRng, expect_readable, fuzz};

const SAVES: [&[u8]; 2] =
    [include_bytes!("../fixtures/version-1/save.dat"), include_bytes!("../fixtures/version-1/deep-save.dat")];
const BINDINGS: &[u8] = include_bytes!("../fixtures/version-1/bindings.dat");
const SETTINGS: &str = "[game]\nid = 'fuzz'\nmain_scene = 'main.toml'\n[input]\ndash = ['left_shift']";
const SAVE_SCRIPT: &str = "fn ready() {
    for key in save.keys() {
        let value = save.get(key);
        print(value);
        save.set(key, value);
    }
}";
const BINDINGS_SCRIPT: &str = "fn update(dt) {
    for controls in [input, input.player(2)] {
        let bindings = controls.bindings(ACTION_DASH);
        print([bindings.map(|it| input.label(it)), controls.pressed(ACTION_DASH), locale.current]);
        if time.tick == 3 { controls.rebind(ACTION_DASH, bindings); }
    }
    if time.tick == 4 { input.reset_bindings(); }
}";
#[rustfmt::skip]
const BINDING_TOKENS: &[&str] = &[
    ":", ":1", ":9", "\n", " ", "shift ", "mouse:wheel_up ", "pad:left_stick_up ", "pad:", "PAD:South ", "é", "ui_left",
];

/// Mutates a file of records, and gives it a valid checksum.
pub fn damage_file(file: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let mut bytes = rng.damage_bytes(file.split_last_chunk::<4>().unwrap().0);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Adds or replaces one record, which `damage` makes from one of the file's.
fn with_damaged_record(
    file: &[u8],
    rng: &mut TestRng,
    damage: impl Fn(&mut TestRng, &str, &[u8]) -> (String, Vec<u8>),
) -> Vec<u8> {
    let mut records = Records::from_bytes(file).unwrap();
    let (key, value) = rng.pick(&records.iter().collect::<Vec<_>>());
    let (key, value) = damage(rng, key, value);
    records.set(&key, &value).unwrap();
    records.to_bytes()
}

/// Returns the records, unless the file is refused. What it holds must never stop a game.
fn play_with(file: SaveFile, bytes: &[u8], script: &str, case: &mut Case) -> Option<Records> {
    case.show(bytes);
    let records = Records::from_bytes(bytes).ok()?;
    assert_eq!(Records::from_bytes(&records.to_bytes()).as_ref(), Ok(&records));
    let mut game = start_with(file, &records, script);
    for _ in 0..4 {
        case.rng.input().into_iter().for_each(|event| game.input(event));
        game.tick();
    }
    game.problems().iter().for_each(expect_readable);
    assert!(!game.has_errors(), "{:?}", game.problems());
    Some(records)
}

fn start_with(file: SaveFile, records: &Records, script: &str) -> Game {
    let files = [("project.toml", SETTINGS), ("main.toml", "script = 'main.rhai'"), ("main.rhai", script)];
    let storage = Box::new(ReadOnlyStorage(Some((file, records.clone()))));
    Game::with_storage(Arc::new(MemoryFiles::new(files)), Launch::default(), Some(storage), |_| {})
}

#[test]
fn save_data() {
    fuzz(|fuzzer| {
        fuzzer.run("save data", 500, |case| {
            let file = case.rng.pick(&SAVES);
            let bytes = match case.rng.below(2) {
                0 => damage_file(file, &mut case.rng),
                _ => with_damaged_record(file, &mut case.rng, |rng, key, value| {
                    (key.into(), rng.damage_bytes(value))
                }),
            };
            play_with(SaveFile::Save, &bytes, SAVE_SCRIPT, case)
                .is_some_and(|it| it.corrupt_keys().count() == 0)
        });
    });
}

#[test]
fn rebindings() {
    fuzz(|fuzzer| {
        fuzzer.run("rebindings", 300, |case| {
            let bytes = match case.rng.below(3) {
                0 => damage_file(BINDINGS, &mut case.rng),
                _ => with_damaged_record(BINDINGS, &mut case.rng, |rng, key, value| {
                    let (declared, chosen) = str::from_utf8(value).unwrap().split_once('\n').unwrap();
                    let key =
                        if rng.below(4) == 0 { rng.damage_data(key, BINDING_TOKENS) } else { key.into() };
                    (key, format!("{declared}\n{}", rng.damage_data(chosen, BINDING_TOKENS)).into())
                }),
            };
            play_with(SaveFile::Bindings, &bytes, BINDINGS_SCRIPT, case).is_some()
        });
    });
}

#[test]
fn a_stored_rebinding_has_the_same_limit_as_a_new_one() {
    let mut records = Records::default();
    records.set("dash", format!("left_shift ~0.2\n{}", "x ".repeat(100_000)).as_bytes()).unwrap();
    let game = start_with(SaveFile::Bindings, &records, "");
    let input = &game.vm.state().input;
    assert_eq!(input.actions().named("dash").unwrap().bindings.len(), MAX_BINDINGS);
}
