//! A command's errors, and its exit code.

use std::process::ExitCode;

use crate::terminal;

/// Why a command has not succeeded.
pub enum CommandError {
    /// The project has errors, which have been shown.
    Reported,
    Other(String),
}

impl<T: std::fmt::Display> From<T> for CommandError {
    fn from(cause: T) -> Self {
        Self::Other(cause.to_string())
    }
}

pub fn outcome(has_errors: bool) -> Result<(), CommandError> {
    if has_errors { Err(CommandError::Reported) } else { Ok(()) }
}

/// Prints a failure that has not been shown yet. The code is 0 or 1; clap gives 2 for wrong usage.
pub fn exit_code(result: Result<(), CommandError>) -> ExitCode {
    if let Err(CommandError::Other(cause)) = &result {
        terminal::eprint(format_args!("error: {cause}"));
    }
    ExitCode::from(u8::from(result.is_err()))
}
