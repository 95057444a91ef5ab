//! The tileset: the image, animation, collision shapes and properties of each tile number.

use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::{Cell, CustomProperty, MapShape, TerrainSet};
use crate::{Color, Rectangle};

#[derive(Clone, Debug)]
pub enum TileArt {
    None,
    /// A solid colour, as LDtk shows an IntGrid value that has no tiles.
    SolidColor(Color),
    Image {
        path: Rc<str>,
        region: Rectangle,
    },
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub art: TileArt,
    /// The size at which it is drawn in a cell.
    pub size: DVec2,
    /// The offset from the cell's bottom left corner to the tile's.
    pub offset: DVec2,
    /// Tiled's class; LDtk's IntGrid name and group, or enum tags.
    pub classes: Vec<Rc<str>>,
    /// Animation frames: each one's tile number, and the millisecond at which it ends.
    pub frames: Vec<(u32, u64)>,
    /// Collision shapes, in a space where the tile is the unit square.
    pub shapes: Vec<MapShape>,
    pub fields: Vec<CustomProperty>,
}

impl Tile {
    pub fn new(art: TileArt, size: DVec2) -> Self {
        let (classes, frames, shapes, fields) = Default::default();
        Self { art, size, offset: DVec2::ZERO, classes, frames, shapes, fields }
    }

    /// Returns the transform from the unit square to the tile's rectangle, in a cell with that bottom left corner.
    #[inline]
    pub fn placement(&self, cell: Cell, bottom_left: DVec2) -> DAffine2 {
        let size =
            if cell.has(Cell::FLIP_DIAGONAL) { DVec2::new(self.size.y, self.size.x) } else { self.size };
        cell.flipped_into(bottom_left + self.offset - DVec2::new(0.0, size.y), size)
    }

    /// The same on a hexagonal map, where a tile turns about its centre in steps of 60 degrees.
    pub(super) fn hexagonal_placement(&self, cell: Cell, bottom_left: DVec2) -> DAffine2 {
        let placement = self.placement(Cell(cell.0 & !Cell::FLIP_DIAGONAL), bottom_left);
        let turn = match (cell.has(Cell::FLIP_DIAGONAL), cell.has(Cell::TURN_HEXAGON)) {
            (false, false) => return placement,
            (true, false) => DVec2::new(0.5, 0.75f64.sqrt()),
            (false, true) => DVec2::new(-0.5, 0.75f64.sqrt()),
            (true, true) => DVec2::NEG_X,
        };
        let center = placement.transform_point2(DVec2::splat(0.5));
        DAffine2::from_cols(turn, turn.perp(), center - turn.rotate(center)) * placement
    }
}

/// A map's tiles, indexed by number. 0 is no tile, and there may be gaps.
#[derive(Debug, Default)]
pub struct Tiles {
    all: Vec<Option<Box<Tile>>>,
    /// The AABB of all the tiles' images, relative to the bottom left of their cell. Culling uses it.
    max_bounds: (DVec2, DVec2),
    pub terrain_sets: Vec<TerrainSet>,
}

impl Tiles {
    pub fn insert(&mut self, number: u32, tile: Tile) {
        let (side, (low, high)) = (tile.size.max_element(), self.max_bounds);
        self.max_bounds = (low.min(tile.offset - DVec2::Y * side), high.max(tile.offset + DVec2::X * side));
        self.all.resize_with(self.all.len().max(number as usize + 1), || None);
        self.all[number as usize] = Some(Box::new(tile));
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Tile> {
        self.all.get(number as usize)?.as_deref()
    }

    /// The first number after all that are in use.
    pub fn end(&self) -> u32 {
        self.all.len().max(1) as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.all.iter().filter_map(Option::as_deref)
    }

    pub(crate) fn max_bounds(&self) -> (DVec2, DVec2) {
        self.max_bounds
    }

    /// Returns the current frame of an animated tile, or the tile itself if it has no animation.
    #[inline]
    pub(crate) fn animated_tile(&self, number: u32, milliseconds: u64) -> Option<&Tile> {
        let tile = self.get(number)?;
        let Some(time) = tile.frames.last().and_then(|&(_, total)| milliseconds.checked_rem(total)) else {
            return Some(tile);
        };
        self.get(tile.frames[tile.frames.partition_point(|&(_, end)| end <= time)].0)
    }
}

/// A tile as a script names it.
#[derive(Clone, Copy)]
pub enum TileName<'a> {
    /// A tile number, with any flip bits. 0 is no tile.
    Number(i64),
    Class(&'a str),
}
