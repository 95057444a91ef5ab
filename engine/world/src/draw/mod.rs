//! The draw list: what to draw, as plain data for a renderer.

mod boxes;
mod brush;
mod build;
mod canvas;
mod canvas_items;
mod caption;
mod controls;
mod draw_order;
mod glyph_cache;
mod image_indices;
mod line_mesh;
mod list;
mod map_text;
mod particles;
mod pixel_snap;
mod primitive;
mod quad;
mod quad_list;
mod radix_sort;
mod ramp;
mod screen_bounds;
mod shadows;
mod sprite;
mod stroke;
mod styles;
#[cfg(test)]
mod tests;
mod text;
mod text_effects;
mod tile_map;

pub use canvas::{Canvas, CanvasError, Canvases, MAX_CANVAS_SHAPES, MAX_POLYGON_POINTS};
pub use canvas_items::{CanvasImage, CanvasItem, CanvasText};
pub use glyph_cache::GlyphCache;
pub use list::{DrawList, Pass};
pub use particles::MAX_PARTICLES_DRAWN;
pub use quad::{Fill, Material, PackedQuad, Quad};
pub use quad_list::{MAX_QUADS, QuadList};
pub use screen_bounds::ScreenBounds;
pub use stroke::Stroke;
pub(crate) use stroke::triangulate;
pub use styles::{Program, Style, Styles};

pub use crate::view::View;
pub(crate) use line_mesh::LineMesh;
