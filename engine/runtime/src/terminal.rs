//! Standard output has only what scripts print and a command's result. Everything else goes to standard error.
//! Neither may end the game when it is closed, as `println!` would.

use std::fmt::Display;
use std::io::Write;

use hotfoot_problem::Problem;

/// Each line is flushed, so that whatever reads the game's output has it at once.
pub fn print(line: impl Display) {
    let _ = std::io::stdout().write_all(format!("{line}\n").as_bytes());
}

pub fn remark(line: impl Display) {
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn report<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    problems.into_iter().for_each(|problem| remark(format_args!("{problem}\n")));
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
