//! The keyframes, input and edits of earlier ticks, and running those ticks again.

pub(crate) mod assign;
pub(crate) mod devices;
pub(crate) mod edit;
pub(crate) mod epoch;
pub(crate) mod keyframes;
pub(crate) mod resimulate;
