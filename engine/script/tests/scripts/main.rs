//! Scripts run on a small stand-in for the game, on each back end.

mod compiling;
mod generated;
mod library;
mod limits;
mod programs;
mod reloading;
mod rig;
mod running;
mod snapshots;
mod values;
mod world;
