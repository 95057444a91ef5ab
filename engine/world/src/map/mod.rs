//! Tile maps as plain data, whether they came from Tiled or LDtk. Lengths are in the map's own pixels.

mod astar;
mod autotile;
mod bucket_queue;
mod cells;
mod grid;
mod object;
mod off_grid_tiles;
mod terrain;
mod text;
mod tile;
mod tileset;

use std::rc::Rc;

pub use astar::MAX_SEARCH_CELLS;
pub(crate) use astar::{DIAGONAL_COST, STEPS, STRAIGHT_COST, WALL_CHUNK_SIZE, find_path};
pub(crate) use autotile::autotile;
pub use cells::{Cell, CellRect, Cells, MAX_SIDE};
use glam::{DAffine2, DVec2, IVec2};
pub use grid::{Orientation, Stagger, TileGrid};
pub use object::{Contour, CustomProperty, MapObject, MapShape, transform_points};
pub use off_grid_tiles::{OffGridTile, OffGridTileOwner, OffGridTiles};
pub use terrain::{TerrainSet, WangId, WangTile, flipped_wang_id};
pub use text::{MapText, PlacedText};
pub use tile::{Tile, TileArt, TileName, Tiles};
pub use tileset::{MAX_TILES, Tileset};

use crate::value::with_suggestion;
use crate::{AssetKind, Blend, Color, Rectangle, Shader};

pub const MAX_LAYERS: usize = 1024;

/// A Tiled map or world, which is one level, or an LDtk project.
#[derive(Debug)]
pub struct MapFile {
    pub levels: Vec<Rc<Map>>,
}

impl MapFile {
    pub const KIND: AssetKind = AssetKind("map");

    /// Estimates its memory use, in bytes.
    pub fn bytes(&self) -> usize {
        let of_layer = |layer: &MapLayer| {
            size_of_val(layer.off_grid_tiles.all())
                + layer.tiles.as_ref().map_or(0, |tiles| tiles.cells.bytes())
        };
        let of_object = |object: &MapObject| size_of::<MapObject>() + size_of_val(&*object.fields);
        let of_level = |level: &Rc<Map>| -> usize {
            level.layers.iter().map(of_layer).chain(level.objects.iter().map(of_object)).sum()
        };
        // All levels share their tiles.
        let tiles = self.levels.first().map_or(0, |level| level.tiles.iter().count());
        tiles * size_of::<Tile>() + self.levels.iter().map(of_level).sum::<usize>()
    }

    /// Returns the level of that name, or the first if no name is given.
    pub fn level(&self, name: Option<&str>) -> Result<&Rc<Map>, String> {
        let Some(name) = name else { return self.levels.first().ok_or_else(|| "it has no level".into()) };
        let names = || self.levels.iter().filter_map(|level| level.name.as_deref());
        self.levels.iter().find(|level| level.name.as_deref() == Some(name)).ok_or_else(|| {
            match names().next() {
                Some(_) => with_suggestion(format!("it has no level `{name}`"), name, names()),
                None => "a Tiled map has no levels, so leave `level` out".into(),
            }
        })
    }
}

#[derive(Debug)]
pub struct Map {
    /// Only an LDtk level has a name.
    pub name: Option<Rc<str>>,
    /// The grid that pathfinding uses.
    pub grid: TileGrid,
    pub bounds: Rectangle,
    /// In draw order, from the bottom up.
    pub layers: Vec<MapLayer>,
    pub objects: Vec<MapObject>,
    pub tiles: Rc<Tiles>,
    /// The view centre at which the parallax offset is zero.
    pub parallax_origin: DVec2,
    /// The direction in which cells are drawn along each axis: 1 or -1.
    pub draw_order: IVec2,
    /// The classes that the file defines but this level may not use.
    pub other_classes: Rc<[Rc<str>]>,
    /// Whether it has started empty, and takes in each cell that is set.
    pub grows: bool,
}

/// A blend mode of Tiled's.
#[derive(Clone, Debug)]
pub enum LayerBlend {
    Plain(Blend),
    /// One that has to read what is behind it.
    Shader(Rc<Shader>),
}

/// How a layer is drawn, including what it inherits from its parent groups.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerStyle {
    pub visible: bool,
    pub offset: DVec2,
    /// Its alpha includes the layer's opacity.
    pub tint: Color,
    /// The parallax factor: 1 moves with the map, and 0 with the view.
    pub parallax: DVec2,
    /// Added to the TileMap's `z`.
    pub z: i32,
    /// Whether all its tiles sort with the TileMap's children, and not only the tall ones.
    pub y_sort: bool,
}

impl Default for LayerStyle {
    fn default() -> Self {
        let (offset, parallax) = (DVec2::ZERO, DVec2::ONE);
        Self { visible: true, offset, tint: Color::WHITE, parallax, z: 0, y_sort: false }
    }
}

#[derive(Debug, Default)]
pub struct MapLayer {
    pub name: Rc<str>,
    /// Other names that `collision` may use for it: its class, then its parent groups from the innermost out.
    pub aliases: Vec<Rc<str>>,
    pub style: LayerStyle,
    pub blend: Option<LayerBlend>,
    pub tiles: Option<TileLayer>,
    pub off_grid_tiles: OffGridTiles,
    pub image_layer: Option<ImageLayer>,
    pub texts: Vec<PlacedText>,
    /// The range of its objects in the map's `objects`.
    pub objects: std::ops::Range<usize>,
}

impl MapLayer {
    pub fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        [&self.name].into_iter().chain(&self.aliases)
    }
}

#[derive(Debug)]
pub struct TileLayer {
    pub grid: TileGrid,
    pub cells: Cells,
    /// The tile numbers that the layer can hold. Scripts count them from 1.
    pub palette: std::ops::Range<u32>,
    /// The tile numbers that the file uses on this layer, sorted.
    pub used: Vec<u32>,
    /// The layer is drawn from its off-grid tiles, so a cell is drawn only once a script has changed it.
    pub uses_off_grid_tiles: bool,
    /// Whether it is an LDtk IntGrid, whose cells hold values that are independent of the art.
    pub is_int_grid: bool,
}

/// An image layer's image, whose top left is at the layer's offset.
#[derive(Debug)]
pub struct ImageLayer {
    pub image: Rc<str>,
    pub repeats: glam::BVec2,
    /// The rectangle of the layer that the image is clipped to.
    pub clip: Option<Rectangle>,
}

impl Map {
    /// A map with no layers.
    pub fn new(grid: TileGrid, tiles: Rc<Tiles>) -> Self {
        let (name, layers, objects, parallax_origin, other_classes, grows) = Default::default();
        let (bounds, draw_order) = (grid.bounds_of(grid.span), IVec2::ONE);
        Self { name, grid, bounds, layers, objects, tiles, parallax_origin, draw_order, other_classes, grows }
    }

    pub fn tile_layers(&self) -> impl DoubleEndedIterator<Item = (usize, &MapLayer, &TileLayer)> + Clone {
        self.layers
            .iter()
            .enumerate()
            .filter_map(|(index, layer)| Some((index, layer, layer.tiles.as_ref()?)))
    }

    /// The classes of its objects, and the other classes that the file defines.
    pub fn object_classes(&self) -> impl Iterator<Item = &Rc<str>> {
        self.objects.iter().flat_map(MapObject::kind).chain(self.other_classes.iter())
    }

    /// Every name that is a valid key of the `collision` property.
    pub fn collision_names(&self) -> impl Iterator<Item = &Rc<str>> {
        let of_tiles = self.tiles.iter().flat_map(|tile| {
            tile.classes.iter().chain(tile.shapes.iter().filter_map(|shape| shape.class.as_ref()))
        });
        self.layers.iter().flat_map(MapLayer::names).chain(of_tiles).chain(self.object_classes())
    }
}

/// Converts a world point to map space. A map with zero scale has no inverse, so every point is far outside it.
pub(crate) fn to_map(transform: &DAffine2, point: DVec2) -> DVec2 {
    let is_flat = !transform.matrix2.determinant().is_normal();
    if is_flat { DVec2::MAX } else { transform.matrix2.inverse() * (point - transform.translation) }
}
