//! How a command ends.

use std::process::ExitCode;

use crate::terminal;

/// Why a command has not succeeded.
pub enum Failure {
    /// The project has errors, which have been shown.
    Reported,
    Other(String),
}

impl<T: std::fmt::Display> From<T> for Failure {
    fn from(cause: T) -> Self {
        Self::Other(cause.to_string())
    }
}

pub fn outcome(has_errors: bool) -> Result<(), Failure> {
    if has_errors { Err(Failure::Reported) } else { Ok(()) }
}

/// Prints a failure that has not been shown yet. The code is 0 or 1; clap gives 2 for wrong usage.
pub fn exit_code(result: Result<(), Failure>) -> ExitCode {
    if let Err(Failure::Other(cause)) = &result {
        terminal::remark(format_args!("error: {cause}"));
    }
    ExitCode::from(u8::from(result.is_err()))
}
