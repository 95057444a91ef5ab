//! Recordings of both versions, with valid checksums, replayed to their end.

use std::sync::Arc;

use hotfoot_game::{Game, Launch, Replay};
use hotfoot_world::draw::DrawList;

use super::records::damage_file;
use super::show;
use crate::support::{TestRng, every_kind, expect_readable, fuzz, project_in_memory, repository};

const VERSION_1: &str = include_str!("../fixtures/version-1/game/tests/played.replay");
const VERSION_2: &str = include_str!("../fixtures/version-2/played.replay");
/// The lines and events that those two lack, for the game with every kind of file.
const NEWER_EVENTS: &str = "hotfoot recording 2
seed 7
scene assets/main.toml
date 1799020800,3600
platform linux
languages de-CH,en
0 -
1 - type=41 compose=5b57 composed select_all copy cut type=301 +backspace -backspace windowed
2 - touch=0,200.0,90.0 touch=1,10.0,20.5 date=1799020801,-3600 view=320.0,240.0
3 - touch=0,220.0,100.0 lift=1 pointer=200.0,110.0 +mouse:left
4 - lift=0 pointer=250.0,110.0 left_stick_y@1=1.0
5 - -mouse:left +mouse:wheel_down +tab restart
end ";
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "restart ", "blur ", "view=0,0 ", "view=1e300,1e-300 ", "pointer=NaN,inf ", "touch=0,inf,NaN ", "lift=9 ", "type=0 ",
    "type=a ", "compose=10ffff ", "left_stick_x@1=NaN ", "left_trigger@2=-inf ", "+mouse:left ", "+pad:south@8 ",
    "+pad:left_stick_up ", "+shift ", "+enter ", "unplug@1 ", "fields speed,speed scripts/main.rhai\n", "fields", "-", "é",
];

/// Mutates the text, or a file that is embedded in it, and gives both valid checksums.
fn damage(recording: &str, rng: &mut TestRng) -> String {
    let body = &recording[..=recording.rfind("\nend ").unwrap()];
    let embedded =
        body.lines().filter_map(|line| line.strip_prefix("save ").or(line.strip_prefix("bindings ")));
    let digits = rng.pick(&embedded.collect::<Vec<_>>());
    let body = if !digits.is_empty() && rng.below(6) == 0 {
        let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
        let file = damage_file(&(0..digits.len()).step_by(2).map(byte).collect::<Vec<_>>(), rng);
        body.replace(digits, &file.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
    } else {
        rng.damage_data(body, TOKENS)
    };
    format!("{body}end {:08x}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn a_recording_replays_or_is_refused() {
    fuzz(|fuzzer| {
        let recorded = repository().join("tests/binary/fixtures/version-1/game");
        for (name, recording, project) in [
            ("version 1", VERSION_1, &recorded),
            ("version 2", VERSION_2, &recorded),
            ("newer events", NEWER_EVENTS, &every_kind()),
        ] {
            let (files, mut list) = (Arc::new(project_in_memory(project)), DrawList::default());
            fuzzer.run(name, 150, |case| {
                let text = damage(recording, &mut case.rng);
                case.show(&text);
                let read = Replay::read("played.replay", text.as_bytes());
                let Ok(replay) = read.inspect_err(|problem| expect_readable(problem)) else { return false };
                replay.warning().iter().for_each(expect_readable);
                // A checked replay stops at the first tick that differs.
                for replay in [replay.clone(), replay.unchecked()] {
                    let (ticks, launch) =
                        (replay.ticks(), Launch { replay: Some(replay), ..Launch::default() });
                    let mut game = Game::new(files.clone(), launch, |_| {});
                    for _ in 0..ticks {
                        game.tick();
                        show(&game, &mut list);
                    }
                }
                true
            });
        }
    });
}
