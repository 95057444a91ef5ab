//! Each sample, played live while a developer at random saves, breaks, tunes and rewinds it. Nothing may panic, and
//! memory must level off. `HOTFOOT_SOAK_MINUTES=60` makes it an hour of game time in each.

mod developer;

use std::process::Command;

use cap::Cap;
use developer::Developer;
use hotfoot_player::Allocator;

use crate::support::{chosen_seed, resident_bytes, samples, supervised};

/// It counts the bytes in use, which the system's own figure hides behind the allocator's spare pages.
#[global_allocator]
static HEAP: Cap<Allocator> = Cap::new(Allocator, usize::MAX);

/// Memory is read after each.
const ROUNDS: u64 = 6;
/// Names the sample that a process is to play.
const SCENE_VARIABLE: &str = "HOTFOOT_SOAK_SCENE";
const TICKS_A_MINUTE: u64 = 3600;
/// Ticks from one deed to the next: five seconds, or in a short run only enough for it to show.
const PACE: u64 = 300;
const SHORT_PACE: u64 = 6;
const SHORT_ROUND: u64 = 7 * SHORT_PACE;
/// Bytes by which the heap differs with what the game is doing, such as which level it has loaded.
const HEAP_SLACK: usize = 2 << 20;
/// The same for the whole process. The history's size depends on what was saved, and on the machine's speed.
const RESIDENT_SLACK: usize = 48 << 20;

/// In bytes.
#[derive(Clone, Copy)]
struct Reading {
    /// With the history and machine code.
    resident: usize,
    /// With the files as they were at first, and no past to go back to.
    heap: usize,
    /// The input so far, which is kept for recordings up to a limit of its own.
    input: usize,
}

fn soak(scene: &str, announce: &dyn Fn(String)) -> Vec<Reading> {
    let minutes = std::env::var("HOTFOOT_SOAK_MINUTES").ok().map(|minutes| minutes.parse::<u64>().unwrap());
    let (round, pace) =
        minutes.map_or((SHORT_ROUND, SHORT_PACE), |minutes| (minutes * TICKS_A_MINUTE / ROUNDS, PACE));
    let mut developer = Developer::new(scene, chosen_seed(), announce);
    let readings = (1..=ROUNDS).map(|number| {
        while developer.tally.ticks < number * round {
            developer.do_something(pace);
        }
        let resident = resident_bytes();
        developer.start_afresh();
        Reading { resident, heap: HEAP.allocated(), input: developer.game.history_bytes() }
    });
    let readings = readings.collect();
    let tally = developer.tally;
    println!("{scene}: {tally:?}");
    assert!(tally.saves_taken > 0 && tally.saves_refused > 0, "it has not been put to the test");
    readings
}

#[test]
#[ignore = "the other test runs it, in a process of its own for each sample"]
fn one_sample() {
    let scene = std::env::var(SCENE_VARIABLE).unwrap_or_else(|_| samples().remove(0));
    let readings = supervised(move |announce| soak(&scene, announce));
    let show = |title: &str, figure: fn(&Reading) -> usize| {
        let mib = |reading| format!("{:7.2}", figure(reading) as f64 / f64::from(1 << 20));
        println!("{title:>8} MiB {}", readings.iter().map(mib).collect::<String>());
    };
    show("resident", |reading| reading.resident);
    show("heap", |reading| reading.heap);
    show("input", |reading| reading.input);

    let heap = |reading: &Reading| (reading.heap - reading.input) as isize;

    let (early, last) = (&readings[..readings.len() / 2], readings[readings.len() - 1]);
    let growth = heap(&last) - early.iter().map(heap).max().unwrap();
    // The input's list may have room for as much again.
    assert!(growth <= (HEAP_SLACK + last.input) as isize, "the heap does not level off");
    let most = early.iter().map(|reading| reading.resident).max().unwrap();
    assert!(last.resident <= most + RESIDENT_SLACK, "the process's memory does not level off");
}

#[test]
fn every_sample_stands_a_long_sitting_in_level_memory() {
    let fails = |scene: &String| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["soak::one_sample", "--exact", "--ignored", "--nocapture"]).env(SCENE_VARIABLE, scene);
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        println!("{said}{}", String::from_utf8_lossy(&output.stderr));
        !(output.status.success() && said.contains(scene))
    };
    assert_eq!(samples().into_iter().filter(fails).collect::<Vec<_>>(), [""; 0]);
}
