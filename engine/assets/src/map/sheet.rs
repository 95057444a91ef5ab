//! Slicing a tileset's image into tiles.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_world::map::Tile;

use super::element::{Element, MapResult};

/// The maximum side of a tile or a cell, in pixels, which is that of the largest image.
const MAX_TILE_SIDE: i32 = crate::MAX_IMAGE_SIDE as i32;

/// An image that holds a grid of tiles, numbered in row-major order.
pub(super) struct TileSheet {
    pub path: Rc<str>,
    pub tile_size: DVec2,
    pub margin: f64,
    pub spacing: f64,
}

impl TileSheet {
    /// The number of columns and rows of tiles that fit in an image of that size.
    pub fn grid_size(&self, size: DVec2) -> glam::UVec2 {
        ((size - self.margin + self.spacing) / (self.tile_size + self.spacing)).as_uvec2()
    }

    pub fn tile(&self, index: u32, columns: u32) -> Tile {
        let cell = glam::UVec2::new(index % columns, index / columns).as_dvec2();
        let position = self.margin + cell * (self.tile_size + self.spacing);
        image_tile(self.path.clone(), position, self.tile_size)
    }
}

pub(super) fn image_tile(path: Rc<str>, position: DVec2, size: DVec2) -> Tile {
    let region = hotfoot_world::Rectangle { position, size };
    Tile::new(hotfoot_world::map::TileArt::Image { path, region }, size)
}

/// Reads an optional length in pixels, such as a margin. The default is 0.
pub(super) fn gap(element: &Element, key: &'static str) -> MapResult<f64> {
    element.get(key).map_or(Ok(0), |item| item.integer(0, MAX_TILE_SIDE)).map(f64::from)
}

pub(super) fn tile_side(element: &Element, key: &'static str) -> MapResult<f64> {
    element.require(key)?.integer(1, MAX_TILE_SIDE).map(f64::from)
}
