//! The marked span: the range of ticks that the loop and the ghost path replay.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_game::recording::input_log::InputLog;

use crate::history::keyframes::Keyframe;

/// A span owns its start state and input, so it outlives its part of the history.
pub(crate) struct MarkedSpan {
    /// The start state as it was played, without later file changes and edits.
    pub start: Rc<Keyframe>,
    pub input_log: InputLog,
    /// The timeout for each tick of the ghost path.
    pub time_limit: Duration,
}
