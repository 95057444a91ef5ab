//! Runs Hotfoot and each installed peer on the same work. `docs/benchmarks.md` describes it.

mod body_checks;
mod checks;
mod engines;
mod features;
mod growth;
mod launch;
mod map;
mod measure;
mod offscreen;
mod own_work;
mod reload;
mod screen;
mod snapshot;
mod timeline;
mod tours;
mod workloads;

use std::process::ExitCode;
use std::time::Duration;

use checks::Check;
use engines::Engine;
use measure::{Run, measure};
use workloads::{WORKLOADS, Workload};

/// So that the engine runs here as it does in the binary.
#[global_allocator]
static ALLOCATOR: hotfoot_player::Allocator = hotfoot_player::Allocator;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Runs of each engine on each workload. Odd, so that one is the median.
const RUNS: usize = 5;
/// A peer gets only `SLOW_RUNS` if each has taken longer than this, so that the whole benchmark stays short.
const SLOW: Duration = Duration::from_secs(3);
const SLOW_RUNS: usize = 3;

/// An engine's medians on a workload.
struct Score {
    nanoseconds: f64,
    mebibytes: f64,
    /// What the check found, right or wrong.
    verdict: Result<String, String>,
}

fn main() -> ExitCode {
    let (flags, arguments): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it.starts_with("--"));
    if flags.iter().any(|flag| flag == timeline::CHILD_FLAG) {
        return timeline::play_as_child(&arguments);
    }
    // `cargo test --all-targets` also starts this, without the flag and on an unoptimised build.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let Some((chosen, reports)) = choose(&arguments) else {
        let mut names: Vec<_> =
            WORKLOADS.iter().map(|workload| workload.name).chain(REPORTS.map(|report| report.name)).collect();
        names.dedup();
        eprintln!("usage: ./dev bench [WORKLOAD [SIZE]]\nworkloads: {}", names.join(", "));
        return ExitCode::from(2);
    };
    let installed = installed_peers();
    println!(
        "Medians of {RUNS} runs, or {SLOW_RUNS} of a slow peer. The ratio is an engine's time over Hotfoot's.\n"
    );
    print_row(["Workload", "Time is for", "Engine", "Time", "Ratio", "Peak memory", "Result"]);
    let mut all_passed = true;
    for (workload, size) in chosen {
        let mut engines = vec![Engine::Hotfoot];
        engines.extend(workload.peers.iter().filter(|peer| installed.contains(peer)));
        let scores = score_all(workload, size, &engines);
        // A peer's wrong result is shown, but is not ours to fix.
        all_passed &= scores.iter().all(Result::is_ok) && right_time(&scores[0]).is_some();
        print_rows(workload, size, &engines, &scores);
        if workload.has_window() {
            all_passed &= print_own_work(workload, size);
        }
        if workload.stays_level {
            let growth = growth::judge(workload, size);
            all_passed &= growth.is_ok();
            let finding = growth.unwrap_or_else(|error| format!("FAILED: {error}"));
            print_row(["", "memory", Engine::Hotfoot.name(), "", "", "", &finding]);
        }
    }
    for (report, size) in reports {
        all_passed &= (report.print)(size);
    }
    if all_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A workload that has no peers, and measures in a way of its own.
#[derive(Clone, Copy)]
struct Report {
    name: &'static str,
    size: u64,
    /// Prints its rows, and returns whether the work was done right.
    print: fn(u64) -> bool,
}

/// A child's peak memory is at least its parent's size, so those that take much in this process come last.
const REPORTS: [Report; 6] = [
    Report { name: reload::NAME, size: reload::SIZE, print: reload::report },
    Report { name: timeline::NAME, size: timeline::SIZE, print: timeline::report },
    Report { name: snapshot::NAME, size: snapshot::SIZE, print: snapshot::report },
    Report { name: features::NAME, size: features::SIZE, print: features::report },
    Report { name: tours::NAME, size: tours::SIZE, print: tours::report },
    Report { name: offscreen::NAME, size: offscreen::SIZE, print: offscreen::report },
];

type Chosen = Vec<(&'static Workload, u64)>;

/// The workloads and reports to run, with their sizes.
fn choose(arguments: &[String]) -> Option<(Chosen, Vec<(Report, u64)>)> {
    let (name, size) = match arguments {
        [] => {
            return Some((
                WORKLOADS.iter().map(|workload| (workload, workload.size)).collect(),
                REPORTS.map(|report| (report, report.size)).into(),
            ));
        }
        [name] => (name, None),
        [name, size] => (name, Some(size.parse().ok().filter(|&size| size > 0)?)),
        _ => return None,
    };
    if let Some(report) = REPORTS.into_iter().find(|report| report.name == name) {
        return Some((Vec::new(), vec![(report, size.unwrap_or(report.size))]));
    }
    // A workload may be listed at several sizes.
    let named = WORKLOADS.iter().filter(|workload| workload.name == name);
    let mut chosen: Chosen = named.map(|workload| (workload, size.unwrap_or(workload.size))).collect();
    chosen.dedup_by_key(|(_, size)| *size);
    (!chosen.is_empty()).then_some((chosen, Vec::new()))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn installed_peers() -> Vec<Engine> {
    let announce = |peer: &Engine| {
        let version = peer.version();
        println!(
            "{}: {}",
            peer.name(),
            version.as_deref().unwrap_or("not installed; see docs/benchmarks.md")
        );
        version.is_some()
    };
    Engine::PEERS.into_iter().filter(announce).collect()
}

fn score_all(workload: &Workload, size: u64, engines: &[Engine]) -> Vec<Result<Score>> {
    let mut all_runs: Vec<Result<Vec<Run>>> = engines.iter().map(|_| Ok(Vec::new())).collect();
    // They take turns, so that background load affects all of them alike.
    for _ in 0..RUNS {
        for (engine, outcome) in engines.iter().zip(&mut all_runs) {
            let Ok(runs) = outcome else { continue };
            if *engine != Engine::Hotfoot
                && runs.len() == SLOW_RUNS
                && runs.iter().all(|run| run.lifetime > SLOW)
            {
                continue;
            }
            match engine.prepare(workload, size).and_then(|mut launch| measure(&mut launch.command)) {
                Ok(run) => runs.push(run),
                Err(error) => *outcome = Err(error),
            }
        }
    }
    // At a size with no known checksum, the last engine that ran is the others' reference.
    let finished: Vec<&Vec<Run>> = all_runs.iter().flatten().collect();
    let reference = finished.get(1..).and_then(|others| others.last()?[0].numbers.first().copied());
    all_runs.into_iter().map(|runs| Ok(score(workload, size, &runs?, reference))).collect()
}

fn score(workload: &Workload, size: u64, runs: &[Run], reference: Option<f64>) -> Score {
    let verdict = runs.iter().try_fold(String::new(), |_, Run { numbers, .. }| match workload.check {
        Check::Checksum(known) if size == workload.size => checks::checksum(numbers, Some(known)),
        Check::Checksum(_) => checks::checksum(numbers, reference),
        Check::Judge(judge) => judge(size, numbers),
    });
    Score {
        nanoseconds: median(runs.iter().map(|run| workload.unit.time_of(run).as_nanos() as f64).collect())
            / workload.unit.count(size),
        mebibytes: median(runs.iter().map(|run| run.peak_bytes as f64).collect()) / f64::from(1 << 20),
        verdict,
    }
}

fn right_time(score: &Result<Score>) -> Option<f64> {
    score.as_ref().ok().filter(|score| score.verdict.is_ok()).map(|score| score.nanoseconds)
}

fn print_rows(workload: &Workload, size: u64, engines: &[Engine], scores: &[Result<Score>]) {
    let ours = right_time(&scores[0]);
    let mut heading = [format!("{} {size}", workload.name), workload.unit.label()];
    for (engine, score) in engines.iter().zip(scores) {
        let [name, unit] = std::mem::take(&mut heading);
        match score {
            Ok(Score { nanoseconds, mebibytes, verdict }) => {
                let finding = &verdict.clone().unwrap_or_else(|fault| format!("WRONG: {fault}"));
                let time = match nanoseconds {
                    ..1e5 => format!("{nanoseconds:.1} ns"),
                    _ => format!("{:.2} ms", nanoseconds / 1e6),
                };
                let ratio = ours.map(|ours| format!("{:.2}", nanoseconds / ours)).unwrap_or_default();
                print_row([
                    &name,
                    &unit,
                    engine.name(),
                    &time,
                    &ratio,
                    &format!("{mebibytes:.0} MiB"),
                    finding,
                ]);
            }
            Err(error) => print_row([&name, &unit, engine.name(), "", "", "", &format!("FAILED: {error}")]),
        }
    }
}

/// Returns whether it could be measured.
fn print_own_work(workload: &Workload, size: u64) -> bool {
    let stages = own_work::stages(workload, size);
    let (time, parts) = match &stages {
        Ok(stages) => (
            format!("{:.1} ns", stages.iter().map(|(_, time)| time).sum::<f64>()),
            stages.iter().map(|(name, time)| format!("{name} {time:.1}")).collect::<Vec<_>>().join(", "),
        ),
        Err(error) => (String::new(), format!("FAILED: {error}")),
    };
    print_row(["", "before the GPU", Engine::Hotfoot.name(), &time, "", "", &parts]);
    stages.is_ok()
}

fn print_row([workload, unit, engine, time, ratio, memory, result]: [&str; 7]) {
    println!("{workload:<18} {unit:<18} {engine:<11} {time:>11} {ratio:>7} {memory:>12}  {result}");
}
