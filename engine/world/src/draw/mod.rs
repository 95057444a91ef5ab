//! What to draw, as plain data for a renderer.

mod build;
mod canvas;
mod image_numbers;
mod list;
mod piece;
#[cfg(test)]
mod tests;
mod view;

pub use canvas::{Canvas, CanvasError, MAX_CANVAS_SHAPES, MAX_POLYGON_POINTS};
pub use list::{DrawList, MAX_PIECES};
pub use piece::{Fill, Piece};
pub use view::View;
