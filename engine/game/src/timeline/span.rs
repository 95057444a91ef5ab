//! The marked span.

use std::rc::Rc;

use crate::past::history::Keyframe;
use crate::past::track::Track;

/// It has its own start and input, so it outlasts its part of the history.
pub(crate) struct Span {
    /// As it was played, without later saves and edits.
    pub start: Rc<Keyframe>,
    pub track: Track,
}
