//! The marked span: the range of ticks that the loop and the ghost path replay.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_game::recording::input_log::Track;

use crate::history::history::Keyframe;

/// A span owns its start state and input, so it outlives its part of the history.
pub(crate) struct Span {
    /// The start state as it was played, without later file changes and edits.
    pub start: Rc<Keyframe>,
    pub track: Track,
    /// The timeout for each tick of the ghost path.
    pub time_limit: Duration,
}
