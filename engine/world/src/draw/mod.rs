//! The draw list: what to draw, as plain data for a renderer.

mod brush;
mod build;
mod canvas;
mod controls;
mod figures;
mod footprint;
mod glyphs;
mod image_numbers;
mod list;
mod outline;
mod particles;
mod piece;
mod pieces;
mod scrolling;
mod sprite;
#[cfg(test)]
mod tests;
mod tile_map;

pub use canvas::{Canvas, CanvasError, Canvases, MAX_CANVAS_SHAPES, MAX_POLYGON_POINTS};
pub use figures::{Figure, Stamp, Writing};
pub use footprint::Footprint;
pub use glyphs::Glyphs;
pub use list::DrawList;
pub use particles::MAX_PARTICLES_DRAWN;
pub use piece::{Fill, Paint, Piece};
pub use pieces::MAX_PIECES;

pub use crate::view::View;
