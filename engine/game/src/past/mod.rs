//! What is kept of earlier ticks, as data. `play::rerun` goes back to them.

pub(crate) mod devices;
pub(crate) mod edit;
pub(crate) mod era;
pub(crate) mod history;
pub(crate) mod snapshot;
pub(crate) mod track;
