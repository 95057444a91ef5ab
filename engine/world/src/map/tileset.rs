//! A tileset on its own, and the empty map that a TileMap starts from with one.

use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::{CellRect, Cells, Map, MapLayer, Orientation, Tile, TileArt, TileGrid, TileLayer, Tiles};
use crate::{AssetKind, Rectangle};

/// The maximum number of tiles in all tilesets of a map: twice the largest image, cut into 16-pixel tiles.
pub const MAX_TILES: u32 = 1 << 19;

#[derive(Clone, Debug)]
pub struct Tileset {
    pub tiles: Rc<Tiles>,
    /// The grid that its tiles are made for, with no cells.
    pub grid: TileGrid,
}

impl Tileset {
    /// A file of Tiled's. Where one is asked for, an image is loaded as an image.
    pub const KIND: AssetKind = AssetKind("tileset");

    /// Cuts an image of that size into tiles, numbered from 1 in row-major order.
    pub fn of_image(path: &Rc<str>, size: DVec2, tile_size: DVec2) -> Result<Self, String> {
        let sheet = CellRect { low: IVec2::ZERO, high: (size / tile_size).as_ivec2() };
        match sheet.count() {
            0 => return Err(format!("a tile is larger than `{path}`, which is {} by {}", size.x, size.y)),
            count if count > MAX_TILES as usize => {
                return Err(format!("`{path}` has too many tiles of that size: the limit is {MAX_TILES}"));
            }
            _ => {}
        }
        let mut tiles = Tiles::default();
        for (number, at) in (1..).zip(sheet.cells()) {
            let region = Rectangle { position: at.as_dvec2() * tile_size, size: tile_size };
            tiles.insert(number, Tile::new(TileArt::Image { path: path.clone(), region }, tile_size));
        }
        Ok(Self { tiles: Rc::new(tiles), grid: TileGrid::orthogonal(tile_size, CellRect::default()) })
    }

    /// The same tiles, for cells of another size.
    pub fn with_cell_size(&self, cell_size: DVec2) -> Self {
        let orientation = match self.grid.orientation {
            Orientation::Isometric { .. } => Orientation::Isometric { top: cell_size.x / 2.0 },
            other => other,
        };
        Self { tiles: self.tiles.clone(), grid: TileGrid { cell_size, orientation, ..self.grid } }
    }

    /// A map with empty layers of these names.
    pub fn empty_map(&self, layers: &[Rc<str>]) -> Map {
        let Self { tiles, grid } = self.clone();
        let layer = |name: &Rc<str>| {
            let (cells, palette) = (Cells::default(), 1..tiles.end());
            let tiles = TileLayer {
                grid,
                cells,
                palette,
                used: Vec::new(),
                uses_off_grid_tiles: false,
                is_int_grid: false,
            };
            MapLayer { name: name.clone(), tiles: Some(tiles), ..MapLayer::default() }
        };
        Map { grows: true, layers: layers.iter().map(layer).collect(), ..Map::new(grid, tiles) }
    }
}

impl Map {
    /// The same empty map, over other cells.
    pub(crate) fn with_span(&self, span: CellRect) -> Self {
        let names: Vec<_> = self.layers.iter().map(|layer| layer.name.clone()).collect();
        Tileset { tiles: self.tiles.clone(), grid: TileGrid { span, ..self.grid } }.empty_map(&names)
    }
}
