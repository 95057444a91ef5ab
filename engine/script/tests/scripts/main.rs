//! Scripts run on a small stand-in for the game, on both back ends.

mod rig;
mod running;
mod world;
