//! The wgpu renderer: it draws a draw list to a window's surface or to an offscreen target.

mod atlas;
mod batch;
mod data_texture;
mod gpu;
mod offscreen;
mod page;
mod pipeline;
mod renderer;
#[cfg(test)]
mod tests;
mod viewport;

pub use gpu::{Gpu, GpuError};
pub use offscreen::{Offscreen, screenshot};
pub use renderer::{FrameStats, RenderFrame, Renderer, begin_pass};
pub use viewport::Viewport;
