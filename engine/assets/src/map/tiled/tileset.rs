//! Importing Tiled's tilesets, which are sliced from one image or are a collection of images.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use hotfoot_world::map::{MAX_TILES, MapShape, Orientation, Tile, TileArt};

use super::classes::ClassUsage;
use super::fields::{self, merge_fields};
use super::importer::{TiledImporter, TiledTileset};
use super::kinds::{check_kind, class_of};
use super::orientation::{grid_of_tileset, object_space};
use crate::map::element::{Element, ElementValue, MapResult};
use crate::map::links::linked_path;
use crate::map::sheet::{TileSheet, gap, image_tile, tile_side};

/// A tile's unscaled size, in the pixels of its image.
pub(super) fn natural_size(tile: &Tile) -> DVec2 {
    if let TileArt::Image { region, .. } = tile.art { region.size } else { tile.size }
}

pub(super) fn first_gid(entry: &Element) -> MapResult<u32> {
    Ok(entry.require("firstgid")?.integer(1, MAX_TILES as i32)? as u32)
}

fn anchor(alignment: &str, orientation: Orientation) -> DVec2 {
    let share = |low, high| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    match alignment {
        "" | "unspecified" if matches!(orientation, Orientation::Isometric { .. }) => DVec2::new(0.5, 1.0),
        "" | "unspecified" => DVec2::Y,
        _ => DVec2::new(share("left", "right"), share("top", "bottom")),
    }
}

impl TiledImporter<'_, '_> {
    /// Reads an entry in the map's list of tilesets, whether external or embedded.
    pub(super) fn tileset(&mut self, entry: &Element) -> MapResult<()> {
        match entry.get("source") {
            Some(link) => self.linked_tileset(link, first_gid(entry)?),
            None => self.define_tileset(entry, first_gid(entry)?, None),
        }
    }

    pub(super) fn linked_tileset(&mut self, link: ElementValue, first: u32) -> MapResult<()> {
        let source = self.reader.linked_text(link)?;
        let root = Element::parse(&source)?;
        check_kind(&root, "tileset")?;
        self.define_tileset(&root, first, Some(linked_path(link)?))
    }

    pub(super) fn define_tileset(
        &mut self,
        element: &Element,
        first: u32,
        path: Option<String>,
    ) -> MapResult<()> {
        let grid = element.child("grid")?.map(|_| grid_of_tileset(element)).transpose()?;
        let tileset = TiledTileset {
            first,
            path,
            isometric_shapes: grid
                .filter(|grid| !grid.is_orthogonal())
                .map(|grid| DAffine2::from_translation(DVec2::NEG_Y * grid.cell_size) * object_space(&grid)),
            anchor: anchor(&element.text("objectalignment")?, self.grid.orientation),
            offset: element
                .child("tileoffset")?
                .map_or(Ok(DVec2::ZERO), |offset| offset.vector(["x", "y"], 0.0))?,
            fits_cells: element.text("tilerendersize")? == "grid",
            keeps_aspect: element.text("fillmode")? == "preserve-aspect-fit",
        };
        if let Some((path, size)) = self.image(element)? {
            let tile_size = DVec2::new(tile_side(element, "tilewidth")?, tile_side(element, "tileheight")?);
            let sheet = TileSheet {
                path,
                tile_size,
                margin: gap(element, "margin")?,
                spacing: gap(element, "spacing")?,
            };
            // Tiled uses the image's actual size, not the size recorded in the tileset.
            let fitting = sheet.grid_size(size);
            let columns = fitting.x.max(1);
            let count = columns.saturating_mul(fitting.y).max(element.number("tilecount", 0.0)? as u32);
            self.reader.reserve_tiles(element.head, first, count)?;
            for index in 0..count {
                let tile = self.sized(sheet.tile(index, columns), &tileset);
                self.reader.tiles.insert(first + index, tile);
            }
        }
        let entries = element.list("tiles", &["tile"])?;
        let failures = entries
            .iter()
            .filter(|entry| self.attempt(|tiled| tiled.tile(entry, &tileset)).is_none())
            .count();
        self.has_all_tilesets &= failures == 0;
        self.terrain_sets(element, first)?;
        self.tilesets.push(tileset);
        Ok(())
    }

    fn sized(&self, tile: Tile, tileset: &TiledTileset) -> Tile {
        let room = if tileset.fits_cells { self.grid.cell_size } else { tile.size };
        let size = tileset.fitted(tile.size, room);
        Tile {
            size,
            offset: tileset.offset * size / tile.size + (room - size) * DVec2::new(0.5, -0.5),
            ..tile
        }
    }

    fn tile(&mut self, entry: &Element, tileset: &TiledTileset) -> MapResult<()> {
        let number_of = |id: ElementValue| Ok(tileset.first + id.integer(0, MAX_TILES as i32)? as u32);
        let number = number_of(entry.require("id")?)?;
        let mut tile = match self.image(entry)? {
            Some((path, whole)) => {
                let (position, part) =
                    (entry.vector(["x", "y"], 0.0)?, entry.vector(["width", "height"], 0.0)?);
                let size = if part.min_element() >= 1.0 { part } else { whole };
                self.sized(image_tile(path, position.max(DVec2::ZERO), size), tileset)
            }
            None => self
                .reader
                .tiles
                .get(number)
                .cloned()
                .unwrap_or(Tile::new(TileArt::None, self.grid.cell_size)),
        };
        let class = class_of(entry)?;
        let defaults = self.classes.defaults(ClassUsage::Tile, class.as_deref());
        tile.fields = merge_fields(defaults, fields::read(entry, &self.classes, 0)?);
        tile.classes = class.into_iter().collect();
        let frames = match if entry.is_json() { None } else { entry.child("animation")? } {
            Some(animation) => animation.list("", &["frame"])?,
            None => entry.list("animation", &[])?,
        };
        let mut end = 0;
        for frame in frames {
            end += frame.require("duration")?.integer(0, i32::MAX)? as u64;
            tile.frames.push((number_of(frame.require("tileid")?)?, end));
        }
        let to_unit = DAffine2::from_scale(natural_size(&tile).recip());
        let foot = DAffine2::from_translation(DVec2::Y * natural_size(&tile));
        let space = tileset.isometric_shapes.map_or(DAffine2::IDENTITY, |space| foot * space);
        for shape in
            entry.child("objectgroup")?.map_or(Ok(Vec::new()), |group| group.list("objects", &["object"]))?
        {
            let draft = self.parse_object(&shape)?;
            let class: Option<Rc<str>> = draft.class.clone();
            match draft
                .contour()
                .map(|contour| MapShape::new(&contour, to_unit * draft.transform(&space), class))
            {
                Some(Ok(shape)) => tile.shapes.push(shape),
                Some(Err(why)) => self.reader.warn(shape.head, format!("this shape is left out: {why}")),
                None => {}
            }
        }
        self.reader.add_tile(entry.head, number, tile)
    }
}
