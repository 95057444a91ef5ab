//! Turns draw lists into pixels, in a window's surface or off screen.

mod atlas;
mod batch;
mod coats;
mod gpu;
mod offscreen;
mod pipeline;
mod renderer;
#[cfg(test)]
mod tests;
mod viewport;

pub use gpu::{Gpu, GpuError};
pub use offscreen::{Offscreen, screenshot};
pub use renderer::{Frame, FrameStats, Renderer, begin_pass};
pub use viewport::Viewport;
