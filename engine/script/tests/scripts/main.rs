//! Scripts run on a small stand-in for the game, on both back ends.

mod generated;
mod library;
mod limits;
mod reloading;
mod rig;
mod running;
mod snapshots;
mod world;
