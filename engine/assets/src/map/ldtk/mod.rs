//! The LDtk importer. Levels may be embedded in the project file or stored in separate files.

mod definitions;
mod entities;
mod layers;
mod shapes;

use std::rc::Rc;

use definitions::Definitions;
use glam::{BVec2, DVec2, IVec2};
use hotfoot_world::Rectangle;
use hotfoot_world::map::{
    Cell, CellRect, ImageLayer, LayerStyle, Map, MapLayer, OffGridTile, OffGridTileOwner, OffGridTiles, Tile,
    TileGrid,
};

use super::cells::check_span;
use super::element::{Element, MapResult};
use super::links::resolve_object_links;
use super::reader::{MapReader, check_layer_count};
use super::sheet::image_tile;

pub(super) fn read(reader: &mut MapReader, root: &Element) -> MapResult<Vec<Map>> {
    let mut definitions = Definitions::read(&*root.require("defs")?.element()?)?;
    let mut entries = root.list("levels", &[])?;
    for world in root.list("worlds", &[])? {
        entries.extend(world.list("levels", &[])?);
    }
    if entries.is_empty() {
        return Err(root.head.error("this project has no levels"));
    }
    let mut levels = Vec::new();
    for entry in entries {
        levels.extend(reader.attempt(|reader| match entry.get("externalRelPath") {
            Some(link) if entry.get("layerInstances").is_none() => {
                let source = reader.linked_text(link)?;
                level(reader, &mut definitions, &*Element::parse(&source)?)
            }
            _ => level(reader, &mut definitions, &entry),
        }));
    }
    let tiles = Rc::new(std::mem::take(&mut reader.tiles));
    levels.iter_mut().for_each(|level| level.tiles = tiles.clone());
    Ok(levels)
}

/// Reads one level. The caller fills in its `tiles`, which all levels share.
fn level(reader: &mut MapReader, definitions: &mut Definitions, element: &Element) -> MapResult<Map> {
    let side = |key| element.require(key)?.integer(1, i32::MAX).map(f64::from);
    let size = DVec2::new(side("pxWid")?, side("pxHei")?);
    let instances = element.require("layerInstances")?.items()?;
    check_layer_count(element.head, instances.len())?;
    let mut layers = Vec::from_iter(
        reader.attempt(|reader| background(reader, definitions.project, element, size)).flatten(),
    );
    let mut objects = Vec::new();
    // LDtk lists layers from the top down.
    for instance in instances.into_iter().rev() {
        layers.extend(
            reader.attempt(|reader| layers::read(reader, definitions, &*instance.element()?, &mut objects)),
        );
    }
    resolve_object_links(&mut objects);
    let finest = |values_only: bool| {
        let grids = layers
            .iter()
            .filter_map(|layer| layer.tiles.as_ref())
            .filter(|tiles| tiles.is_int_grid || !values_only);
        grids.map(|tiles| tiles.grid.cell_size).min_by(|a, b| a.x.total_cmp(&b.x))
    };
    let cell_size = finest(true).or(finest(false)).unwrap_or(size);
    let grid = TileGrid::orthogonal(
        cell_size,
        CellRect { low: IVec2::ZERO, high: (size / cell_size).ceil().as_ivec2() },
    );
    check_span(element.require("pxWid")?, grid.span)?;
    Ok(Map {
        name: Some(element.require("identifier")?.text()?.into()),
        bounds: Rectangle { position: DVec2::ZERO, size },
        layers,
        objects,
        parallax_origin: size / 2.0,
        other_classes: definitions.entities.clone(),
        ..Map::new(grid, Rc::default())
    })
}

fn background(
    reader: &mut MapReader,
    project: &str,
    level: &Element,
    level_size: DVec2,
) -> MapResult<Option<MapLayer>> {
    let Some((link, position)) = level.get("bgRelPath").zip(level.child("__bgPos")?) else { return Ok(None) };
    let (path, whole) = reader.linked_image(project, link, None)?;
    let [x, y, width, height] = position.require("cropRect")?.numbers()?;
    let start = DVec2::new(x, y).clamp(DVec2::ZERO, whole);
    let (corner, scale) = (position.require("topLeftPx")?.numbers()?, position.require("scale")?.numbers()?);
    if level.text("bgPos")? == "Repeat" {
        // `__bgPos` places one copy by the pivot, and the image repeats around it up to the level's edges.
        let offset = DVec2::from(corner) - start;
        let clip = Some(Rectangle { position: -offset, size: level_size });
        let backdrop = Some(ImageLayer { image: path, repeats: BVec2::TRUE, clip });
        return Ok(Some(MapLayer {
            image_layer: backdrop,
            style: LayerStyle { offset, ..LayerStyle::default() },
            ..MapLayer::default()
        }));
    }
    let (number, size) = (reader.tiles.end(), DVec2::new(width, height).clamp(DVec2::ZERO, whole - start));
    reader.add_tile(link, number, Tile { size: DVec2::ZERO, ..image_tile(path, start, size) })?;
    let placement = Cell::EMPTY.flipped_into(corner.into(), size * DVec2::from(scale));
    let stamps = OffGridTiles::new(vec![OffGridTile {
        number,
        placement,
        alpha: 1.0,
        owner: OffGridTileOwner::Layer,
    }]);
    Ok(Some(MapLayer { off_grid_tiles: stamps, ..MapLayer::default() }))
}
