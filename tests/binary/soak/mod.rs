//! Each sample and template, played live under random input: first as it is, and then while a developer at random
//! saves, breaks, renames, tunes and rewinds it. Nothing may panic, and memory must level off.
//!
//! `HOTFOOT_SOAK_MINUTES=60` makes it an hour of game time in each. `HOTFOOT_SOAK_PROJECT=DIR` soaks only that project.

mod developer;
mod monkey;
mod steady;
mod subject;

use std::process::Command;

use cap::Cap;
use developer::Developer;
use hotfoot_player::Allocator;
use subject::Subject;

use crate::support::{Kind, Project, chosen_seed, every_kind, expect_exercised, resident_bytes, supervised};

/// It counts the bytes in use, which the system's own figure hides behind the allocator's spare pages.
#[global_allocator]
static HEAP: Cap<Allocator> = Cap::new(Allocator, usize::MAX);

/// Memory is read after each.
const ROUNDS: u64 = 6;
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

fn soak(subject: &Subject, announce: &dyn Fn(String)) -> Vec<Reading> {
    let minutes = std::env::var("HOTFOOT_SOAK_MINUTES").ok().map(|minutes| minutes.parse::<u64>().unwrap());
    let (round, pace) =
        minutes.map_or((SHORT_ROUND, SHORT_PACE), |minutes| (minutes * TICKS_A_MINUTE / ROUNDS, PACE));
    let mut developer = Developer::new(subject, chosen_seed(), announce);
    steady::expect_no_leak(&mut developer, subject.warm_up_ticks());
    let kinds = if *subject == Subject::Project(every_kind()) { &Kind::ALL[..] } else { &[Kind::Script] };
    developer.exercise(kinds);
    expect_exercised(&developer.coverage, kinds);
    let start = developer.tally.ticks;
    let readings = (1..=ROUNDS).map(|number| {
        while developer.tally.ticks < start + number * round {
            developer.do_something(pace);
        }
        let resident = resident_bytes();
        developer.start_afresh();
        Reading { resident, heap: HEAP.allocated(), input: developer.game.history_bytes() }
    });
    let readings = readings.collect();
    println!("{}: {:?}", subject.name(), developer.tally);
    readings
}

#[test]
#[ignore = "the other tests run it, in a process of its own for each game, since they would share its heap"]
fn one_game() {
    let subject = Subject::chosen().remove(0);
    let readings = supervised(move |announce| soak(&subject, announce));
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

/// Returns whether it passed, and what it printed.
fn soak_in_a_new_process(subject: &Subject) -> (bool, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["soak::one_game", "--exact", "--ignored", "--nocapture"]);
    let output = subject.choose_for(&mut command).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    println!("{said}");
    (output.status.success() && said.contains(&subject.name()), said)
}

#[test]
fn every_game_stands_a_long_sitting_in_level_memory() {
    let failures: Vec<_> = Subject::chosen().into_iter().filter(|it| !soak_in_a_new_process(it).0).collect();
    assert_eq!(failures, []);
}

#[test]
fn a_leak_of_a_kilobyte_a_tick_is_caught() {
    let project = Project::with_script(
        "let kept = [];
        fn update(dt) {
            let text = `${time.tick}`;
            text.pad(1000, ' ');
            this.kept.push(text);
        }",
    );
    let (has_passed, said) = soak_in_a_new_process(&Subject::Project(project.root().to_owned()));
    assert!(!has_passed && said.contains(steady::LEAK_MESSAGE));
}
