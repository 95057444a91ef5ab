//! One run of one engine. All are timed alike, from outside, by the lines that they print.

use std::io::{BufRead, BufReader, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;

pub struct Run {
    /// From the line `start` to the line `end`.
    pub time: Duration,
    /// From its launch to its exit.
    pub lifetime: Duration,
    pub peak_bytes: u64,
    /// All that it printed after `end`.
    pub numbers: Vec<f64>,
    /// Its standard error.
    pub errors: String,
}

pub fn measure(command: &mut Command) -> Result<Run> {
    let mut errors = tempfile::tempfile()?;
    // Linux starts a child's peak memory at its parent's, so this resets that to what is in use now.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let launched = Instant::now();
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
    let output = BufReader::new(child.stdout.take().ok_or("it has no output")?);
    let lines: Vec<_> = output.lines().map_while(|line| Some((Instant::now(), line.ok()?))).collect();
    let ending = child.wait4()?;
    let lifetime = launched.elapsed();
    let mut text = String::new();
    errors.rewind()?;
    errors.read_to_string(&mut text)?;
    if !ending.status.success() {
        return Err(format!("it ended with {}\n{text}", ending.status).into());
    }
    let find = |marker| {
        lines.iter().position(|(_, line)| line == marker).ok_or(format!("it never printed `{marker}`"))
    };
    let (start, end) = (find("start")?, find("end")?);
    let words = lines[end + 1..].iter().flat_map(|(_, line)| line.split_whitespace());
    let numbers = words.map(|word| word.parse().map_err(|_| format!("it printed `{word}`, not a number")));
    // A page notes the time of each line itself.
    let noted = text
        .lines()
        .find_map(|line| line.strip_prefix("milliseconds from start to end: ")?.parse::<f64>().ok());
    Ok(Run {
        time: noted.map_or(lines[end].0 - lines[start].0, |ms| Duration::from_secs_f64(ms / 1e3)),
        lifetime,
        errors: text,
        peak_bytes: ending.rusage.maxrss,
        numbers: numbers.collect::<Result<_, _>>()?,
    })
}
