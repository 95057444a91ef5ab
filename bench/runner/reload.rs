//! The edit loop: how long a large project takes to start, and to hot reload a changed script.

use std::fmt::Write;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::launch::{copy_game, play_live};
use crate::{RUNS, Result, median, print_row};

pub const NAME: &str = "reload";
/// Nodes that run the script which is changed.
pub const SIZE: u64 = 1000;
/// Scripts in the project, all of them in use.
const SCRIPTS: usize = 200;
const CHANGES_PER_RUN: u32 = 15;
/// The pause between file changes, so that the last reload is over before the next.
const PAUSE: Duration = Duration::from_millis(150);
const TICK: Duration = Duration::from_micros(16_667);
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Milliseconds {
    starts: Vec<f64>,
    reloads: Vec<f64>,
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Prints its rows, and returns whether the work was done right.
pub fn report(size: u64) -> bool {
    let (title, mut times) = (format!("{NAME} {size}"), Milliseconds::default());
    if let Err(error) = (0..RUNS).try_for_each(|_| run(size, &mut times)) {
        print_row([&title, "a reload", "Hotfoot", "", "", "", &format!("FAILED: {error}")]);
        return false;
    }
    let [reload, start] = [times.reloads, times.starts].map(|all| format!("{:.2} ms", median(all)));
    print_row([&title, "a reload", "Hotfoot", &reload, "", "", "every node has the new code and its state"]);
    print_row(["", "the start", "Hotfoot", &start, "", "", &format!("{SCRIPTS} scripts")]);
    true
}

fn run(size: u64, times: &mut Milliseconds) -> Result<()> {
    let project = copy_game(NAME, &format!("size = {size}\n"))?;
    add_props(project.path())?;
    let file = project.path().join("scripts/guard.rhai");
    let script = fs::read_to_string(&file)?;

    let launched = Instant::now();
    let mut game = KillOnDrop(play_live(project.path()).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?);
    let output = BufReader::new(game.0.stdout.take().ok_or("it has no output")?);
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        output.lines().map_while(|line| sender.send((Instant::now(), line.ok()?)).ok()).count()
    });
    let wait_for = |version: u32, since: Instant| -> Result<f64> {
        match lines.recv_timeout(TIMEOUT).map_err(|_| format!("version {version} never ran"))? {
            (at, line) if line == format!("{version} {size}") => Ok((at - since).as_secs_f64() * 1e3),
            (_, line) => Err(format!("expected `{version} {size}`, found `{line}`").into()),
        }
    };
    times.starts.push(wait_for(0, launched)?);
    for version in 1..=CHANGES_PER_RUN {
        // File changes fall evenly over the time between two ticks, as a person's do.
        thread::sleep(PAUSE + TICK * version / CHANGES_PER_RUN);
        fs::write(&file, script.replace("VERSION = 0", &format!("VERSION = {version}")))?;
        times.reloads.push(wait_for(version, Instant::now())?);
    }
    Ok(())
}

/// Fills the project up with scripts, each on a node of its own.
fn add_props(project: &Path) -> Result<()> {
    let (template, scene) = (project.join("scripts/prop.rhai"), project.join("assets/scenes/main.toml"));
    let (prop, mut nodes) = (fs::read_to_string(&template)?, fs::read_to_string(&scene)?);
    fs::remove_file(template)?;
    for kind in fs::read_dir(project.join("scripts"))?.count()..SCRIPTS {
        let path = format!("scripts/prop_{kind}.rhai");
        fs::write(project.join(&path), prop.replace("KIND = 0", &format!("KIND = {kind}")))?;
        writeln!(nodes, "[Prop{kind}]\nscript = \"{path}\"")?;
    }
    Ok(fs::write(scene, nodes)?)
}
