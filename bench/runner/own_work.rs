//! Hotfoot's own CPU time for a frame, before the GPU's driver takes over.

use crate::engines::Engine;
use crate::measure::measure;
use crate::workloads::Workload;
use crate::{RUNS, Result, median};

/// As `--profile` names them.
const STAGES: [&str; 2] = ["draw list", "vertices"];

/// Medians for the tick and each drawing stage, in nanoseconds for one thing and frame.
pub fn stages(workload: &Workload, size: u64) -> Result<Vec<(&'static str, f64)>> {
    let runs = (0..RUNS).map(|_| run(workload, size)).collect::<Result<Vec<_>>>()?;
    let named = ["tick"].into_iter().chain(STAGES).enumerate();
    Ok(named.map(|(index, name)| (name, median(runs.iter().map(|run| run[index]).collect()))).collect())
}

/// The tick is timed in a run of its own, since profiling times every call of a script and so slows it.
fn run(workload: &Workload, size: u64) -> Result<Vec<f64>> {
    let with = |flag| {
        let mut launch = Engine::Hotfoot.prepare(workload, size)?;
        measure(launch.command.arg(flag))
    };
    let mut figures = vec![with("--headless")?.time.as_nanos() as f64 / workload.unit.count(size)];
    let report = with("--profile")?.errors;
    for stage in STAGES {
        let milliseconds =
            report.lines().find_map(|line| line.strip_suffix(stage)?.trim().parse::<f64>().ok());
        let milliseconds = milliseconds.ok_or(format!("`--profile` has no stage `{stage}`"))?;
        figures.push(milliseconds * 1e6 / (workload.unit.things(size) * workload.ticks) as f64);
    }
    Ok(figures)
}
