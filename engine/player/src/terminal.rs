//! Console output. Standard output has only what scripts print and a command's result, and the rest goes to standard
//! error. Unlike `println!`, these functions do not panic if the stream is closed.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use hotfoot_problem::Problem;

use crate::log::Log;

static LOG: OnceLock<Mutex<Log>> = OnceLock::new();

/// Each line is flushed, so that whatever reads the game's output has it at once.
pub fn print(line: impl Display) {
    #[cfg(target_family = "wasm")]
    crate::browser::page::print(&line.to_string());
    let _ = std::io::stdout().write_all(format!("{line}\n").as_bytes());
}

pub fn eprint(line: impl Display) {
    let line = line.to_string();
    #[cfg(target_family = "wasm")]
    crate::browser::page::warn(&line);
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
    log(&line);
}

/// Copies all later `eprint` output, and any panic, to a log file, because a player has no terminal.
pub fn log_to_file(path: PathBuf) {
    LOG.get_or_init(|| Mutex::new(Log::new(path)));
    let earlier_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        earlier_hook(panic);
        log(&panic.to_string());
    }));
}

/// A log that cannot be written is no reason to stop a game.
fn log(entry: &str) {
    if let Some(Ok(mut log)) = LOG.get().map(Mutex::lock) {
        let _ = log.write(entry);
    }
}

pub fn report<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    problems.into_iter().for_each(|problem| eprint(format_args!("{problem}\n")));
}

/// Formats a count with its noun: `1 error`, `2 errors`.
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
