//! The definitions that all levels of an LDtk project share. Tiles are created lazily, when a level first needs them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use glam::DVec2;
use hotfoot_world::map::{MAX_TILES, Tile, TileArt};

use super::shapes;
use crate::map::element::{Element, ElementValue, MapResult};
use crate::map::reader::MapReader;
use crate::map::sheet::{TileSheet, gap, tile_side};
use crate::map::values::parse_color;

pub(super) struct Definitions<'a> {
    /// Layer and tileset definitions are keyed by `uid`.
    layers: BTreeMap<&'a str, Rc<Element<'a>>>,
    tilesets: BTreeMap<&'a str, Rc<Element<'a>>>,
    /// A cache of the range of tile numbers given to each tileset, and to the values of each IntGrid.
    palettes: BTreeMap<&'a str, MapResult<Range<u32>>>,
    /// The path of the project's file.
    pub project: &'a str,
    pub entities: Rc<[Rc<str>]>,
}

fn find<'a>(
    all: &BTreeMap<&'a str, Rc<Element<'a>>>,
    uid: ElementValue,
    what: &str,
) -> MapResult<(&'a str, Rc<Element<'a>>)> {
    let found = all.get_key_value(uid.raw).map(|(&uid, element)| (uid, element.clone()));
    found.ok_or_else(|| uid.error(format!("the project defines no {what} with this `uid`")))
}

impl<'a> Definitions<'a> {
    pub fn read(element: &Element<'a>) -> MapResult<Self> {
        let by_uid = |key| {
            element
                .list(key, &[])?
                .into_iter()
                .map(|item| Ok((item.require("uid")?.raw, item)))
                .collect::<MapResult<_>>()
        };
        let entities = element.list("entities", &[])?;
        let entities =
            entities.iter().map(|entity| Ok(entity.text("identifier")?.into())).collect::<MapResult<_>>()?;
        Ok(Self {
            layers: by_uid("layers")?,
            tilesets: by_uid("tilesets")?,
            palettes: BTreeMap::new(),
            project: element.head.path(),
            entities,
        })
    }

    pub fn layer(&self, instance: &Element) -> MapResult<Rc<Element<'a>>> {
        Ok(find(&self.layers, instance.require("layerDefUid")?, "layer")?.1)
    }

    pub fn tiles(&mut self, reader: &mut MapReader, uid: ElementValue) -> MapResult<Range<u32>> {
        let (uid, tileset) = find(&self.tilesets, uid, "tileset")?;
        self.palettes.entry(uid).or_insert_with(|| tiles(reader, &tileset)).clone()
    }

    pub fn values(&mut self, reader: &mut MapReader, instance: &Element) -> MapResult<Range<u32>> {
        let (uid, layer) = find(&self.layers, instance.require("layerDefUid")?, "layer")?;
        self.palettes.entry(uid).or_insert_with(|| values(reader, &layer)).clone()
    }
}

fn tiles(reader: &mut MapReader, tileset: &Element) -> MapResult<Range<u32>> {
    let image =
        tileset.get("relPath").map(|link| reader.linked_image(link.path(), link, None)).transpose()?;
    if image.is_none() {
        reader.warn(
            tileset.head,
            "this tileset has no image file, so its tiles are not drawn: LDtk's own icons are not supported",
        );
    }
    let tile_size = DVec2::splat(tile_side(tileset, "tileGridSize")?);
    let (path, size) = image.clone().unwrap_or_default();
    let sheet =
        TileSheet { path, tile_size, margin: gap(tileset, "padding")?, spacing: gap(tileset, "spacing")? };
    // LDtk counts a partial tile at the image's edge, so round up.
    let saved = DVec2::new(tileset.number("pxWid", size.x)?, tileset.number("pxHei", size.y)?);
    let counts = ((saved - sheet.margin * 2.0) / (tile_size + sheet.spacing)).ceil().as_uvec2();
    let (first, count) = (reader.tiles.end(), counts.x.saturating_mul(counts.y));
    reader.reserve_tiles(tileset.head, first, count)?;
    let mut classes = BTreeMap::<u32, Vec<Rc<str>>>::new();
    for tag in tileset.list("enumTags", &[])? {
        let name: Rc<str> = tag.text("enumValueId")?.into();
        for index in tag.require("tileIds")?.comma_separated() {
            classes.entry(index?).or_default().push(name.clone());
        }
    }
    let mut shapes = shapes::read(reader, tileset, tile_size)?;
    for index in 0..count {
        let tile =
            if image.is_some() { sheet.tile(index, counts.x) } else { Tile::new(TileArt::None, tile_size) };
        let classes = classes.remove(&index).unwrap_or_default();
        let shapes = shapes.remove(&index).unwrap_or_default();
        reader.tiles.insert(first + index, Tile { classes, shapes, ..tile });
    }
    Ok(first..first + count)
}

fn values(reader: &mut MapReader, layer: &Element) -> MapResult<Range<u32>> {
    let (first, size) = (reader.tiles.end(), DVec2::splat(tile_side(layer, "gridSize")?));
    let groups = layer.list("intGridValuesGroups", &[])?;
    for (position, entry) in (1..).zip(layer.list("intGridValues", &[])?) {
        let value = entry.get("value").map_or(Ok(position), |value| value.integer(1, MAX_TILES as i32))?;
        let uid = |element: &Element, key| element.get(key).map(|uid| uid.raw.to_owned());
        let group = groups.iter().find(|group| uid(group, "uid") == uid(&entry, "groupUid"));
        let group = group.map_or(Ok(None), |group| group.name("identifier"))?;
        let art = entry.get("color").map(parse_color).transpose()?.map_or(TileArt::None, TileArt::SolidColor);
        let classes = entry.name("identifier")?.into_iter().chain(group).collect();
        reader.add_tile(entry.head, first + value as u32 - 1, Tile { classes, ..Tile::new(art, size) })?;
    }
    Ok(first..reader.tiles.end())
}
