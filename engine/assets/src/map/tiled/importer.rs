//! The Tiled importer's state while it reads one map.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use hotfoot_world::map::{Cell, CellRect, LayerBlend, MapLayer, MapObject, TileGrid};

use super::classes::Classes;
use super::object_attributes::TiledObject;
use super::project::classes_of;
use crate::map::element::{Element, MapResult};
use crate::map::reader::MapReader;
use crate::map::values::parse_color;

/// One map being read.
pub(super) struct TiledImporter<'r, 'f> {
    pub reader: &'r mut MapReader<'f>,
    pub classes: Classes,
    /// As the map declares it. An infinite map gets its span later.
    pub grid: TileGrid,
    pub is_infinite: bool,
    pub tilesets: Vec<TiledTileset>,
    /// Without all of its tilesets, a map's tile numbers cannot be checked.
    pub has_all_tilesets: bool,
    /// Whether a tileset is being read. A tileset may use templates, but those may not load further tilesets.
    pub is_in_tileset: bool,
    pub templates: BTreeMap<String, MapResult<Rc<TiledObject>>>,
    pub layers: Vec<MapLayer>,
    /// Each tile layer's chunks, by layer index. They are held here until the size of an infinite map is known.
    pub chunks: BTreeMap<usize, Vec<TiledChunk>>,
    pub objects: Vec<MapObject>,
    /// A cache of the blend modes' shaders.
    pub blends: BTreeMap<&'static str, LayerBlend>,
}

impl<'r, 'f> TiledImporter<'r, 'f> {
    /// It starts out reading tilesets.
    pub fn new(reader: &'r mut MapReader<'f>, root: &Element, grid: TileGrid) -> Self {
        let classes = reader.attempt(|reader| classes_of(reader, root.head)).unwrap_or_default();
        let (is_infinite, tilesets, templates, layers, chunks, objects, blends) = Default::default();
        let (has_all_tilesets, is_in_tileset) = (true, true);
        Self {
            reader,
            classes,
            grid,
            is_infinite,
            tilesets,
            has_all_tilesets,
            is_in_tileset,
            templates,
            layers,
            chunks,
            objects,
            blends,
        }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> MapResult<T>) -> Option<T> {
        read(self).map_err(|problem| self.reader.report(problem)).ok()
    }

    /// The image of a tileset, a tile or a layer, if it has one, and its size.
    pub fn image(&mut self, owner: &Element) -> MapResult<Option<(Rc<str>, DVec2)>> {
        let (link, clear) = if owner.is_json() {
            (owner.get("image"), owner.get("transparentcolor"))
        } else if let Some(image) = owner.child("image")? {
            if image.child("data")?.is_some() {
                return Err(image.head.error("an embedded image is not supported; save it as a file"));
            }
            (image.get("source"), image.get("trans"))
        } else {
            (None, None)
        };
        let link = link.filter(|link| !matches!(link.raw, "" | "\"\""));
        link.map(|link| self.reader.linked_image(link.path(), link, clear.map(parse_color).transpose()?))
            .transpose()
    }
}

/// A whole layer, or one chunk of an infinite one.
pub(super) struct TiledChunk {
    pub span: CellRect,
    /// The cells in row-major order.
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
pub(in crate::map) struct TiledTileset {
    pub first: u32,
    /// The tileset's file, or `None` if it is embedded in the map.
    pub path: Option<String>,
    /// The transform from the space of its tiles' shapes to pixels from a tile's bottom left, if its grid is isometric.
    pub isometric_shapes: Option<DAffine2>,
    /// The pivot of a tile object, from 0 to 1 on each axis.
    pub anchor: DVec2,
    pub offset: DVec2,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fits_cells: bool,
    /// Whether its tiles keep their aspect ratio when drawn at another size.
    pub keeps_aspect: bool,
}

impl TiledTileset {
    /// The size at which a tile is drawn when scaled to fit a box.
    pub fn fitted(&self, tile: DVec2, room: DVec2) -> DVec2 {
        if self.keeps_aspect { tile * (room / tile).min_element() } else { room }
    }
}
