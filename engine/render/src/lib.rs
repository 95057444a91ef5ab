//! The wgpu renderer: it draws a draw list to a window's surface or to an offscreen target.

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
