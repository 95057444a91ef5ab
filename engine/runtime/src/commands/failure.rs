//! How a command ends.

/// Why a command has not succeeded.
pub(super) enum Failure {
    /// The project has errors, which have been shown.
    Reported,
    Other(String),
}

impl<T: std::fmt::Display> From<T> for Failure {
    fn from(cause: T) -> Self {
        Self::Other(cause.to_string())
    }
}

pub(super) fn outcome(has_errors: bool) -> Result<(), Failure> {
    if has_errors { Err(Failure::Reported) } else { Ok(()) }
}
