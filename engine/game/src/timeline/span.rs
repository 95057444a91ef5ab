//! The marked span.

use std::rc::Rc;
use std::time::Duration;

use crate::past::history::Keyframe;
use crate::past::track::Track;

/// It has its own start and input, so it outlasts its part of the history.
pub(crate) struct Span {
    /// As it was played, without later saves and edits.
    pub start: Rc<Keyframe>,
    pub track: Track,
    /// For each of its ticks in the ghost path.
    pub time_limit: Duration,
}
