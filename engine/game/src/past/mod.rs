//! The data for rewinding: snapshots, the input log and live edits. `sim::rerun` resimulates earlier ticks from it.

pub(crate) mod devices;
pub(crate) mod edit;
pub(crate) mod era;
pub(crate) mod history;
pub(crate) mod snapshot;
pub(crate) mod track;
