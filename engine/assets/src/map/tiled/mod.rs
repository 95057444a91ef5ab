//! The Tiled importer, for maps in XML (TMX) or JSON (TMJ).

mod blend;
mod classes;
mod data;
mod fields;
mod importer;
mod kinds;
mod object_attributes;
mod objects;
mod orientation;
mod project;
mod terrain;
mod text;
mod tileset;
mod world;
mod world_map;

use std::rc::Rc;

use glam::{BVec2, IVec2};
use hotfoot_world::map::{
    CellRect, Cells, CustomProperty, ImageLayer, LayerStyle, Map, MapLayer, TileGrid, TileLayer, Tileset,
};
use hotfoot_world::{Color, Value};

use super::cells::{check_span, fill, used_tile_numbers};
use super::element::{Element, MAX_NESTING, MapResult};
use super::links::resolve_object_links;
use super::reader::{MapReader, check_layer_count};
use super::values::parse_color;
use classes::{ClassUsage, Classes};
use importer::{TiledImporter, TiledTileset};
use kinds::check_kind;
pub(super) use world::{is_world, read_world};

/// Returns the map's tilesets too.
pub(super) fn read(reader: &mut MapReader, root: &Element) -> MapResult<(Map, Vec<TiledTileset>)> {
    check_kind(root, "map")?;
    let declared = orientation::grid_of_map(root)?;
    let is_infinite = root.flag("infinite", false)?;
    let mut tiled = TiledImporter { is_infinite, ..TiledImporter::new(reader, root, declared) };
    for entry in root.list("tilesets", &["tileset"])? {
        tiled.has_all_tilesets &= tiled.attempt(|tiled| tiled.tileset(&entry)).is_some();
    }
    tiled.is_in_tileset = false;
    tiled.group(root, &MapLayer::default(), 0)?;

    let TiledImporter { reader, mut layers, chunks: blocks, mut objects, tilesets, .. } = tiled;
    let spans = blocks.values().flatten().map(|block| block.span);
    let painted = spans.reduce(|a, b| CellRect { low: a.low.min(b.low), high: a.high.max(b.high) });
    let grid = TileGrid { span: painted.filter(|_| is_infinite).unwrap_or(declared.span), ..declared };
    check_span(root.head, grid.span)?;
    for (index, blocks) in blocks {
        let mut cells = Cells::new(grid.span);
        blocks.iter().for_each(|block| fill(&mut cells, block.span, &block.cells));
        let used = used_tile_numbers(blocks.iter().flat_map(|block| &block.cells), &reader.tiles);
        let palette = 1..reader.tiles.end();
        layers[index].tiles =
            Some(TileLayer { grid, cells, palette, used, uses_off_grid_tiles: false, is_int_grid: false });
    }
    resolve_object_links(&mut objects);
    let order = root.text("renderorder")?;
    let map = Map {
        layers,
        objects,
        parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        draw_order: IVec2::select(
            BVec2::new(order.starts_with("left"), order.ends_with("up")),
            IVec2::NEG_ONE,
            IVec2::ONE,
        ),
        ..Map::new(grid, Rc::new(reader.take_tiles()))
    };
    Ok((map, tilesets))
}

/// Reads a tileset on its own. Its tiles count from 1.
pub(super) fn read_tileset(reader: &mut MapReader, root: &Element) -> MapResult<Tileset> {
    check_kind(root, "tileset")?;
    let grid = orientation::grid_of_tileset(root)?;
    TiledImporter::new(reader, root, grid).define_tileset(root, 1, None)?;
    Ok(Tileset { tiles: Rc::new(reader.take_tiles()), grid })
}

impl TiledImporter<'_, '_> {
    fn group(&mut self, element: &Element, group: &MapLayer, depth: usize) -> MapResult<()> {
        if depth > MAX_NESTING {
            return Err(element.head.error(format!("groups nest more than {MAX_NESTING} deep")));
        }
        for child in element.list("layers", &["layer", "objectgroup", "imagelayer", "group"])? {
            check_layer_count(child.head, self.layers.len() + 1)?;
            self.attempt(|tiled| tiled.layer(&child, group, depth));
        }
        Ok(())
    }

    fn layer(&mut self, element: &Element, group: &MapLayer, depth: usize) -> MapResult<()> {
        let groups = group.names().filter(|name| !name.is_empty()).cloned();
        let mut layer = MapLayer {
            name: element.text("name")?.into(),
            aliases: element.name("class")?.into_iter().chain(groups).collect(),
            style: style(element, &group.style, &self.classes)?,
            ..MapLayer::default()
        };
        if let Some(mode) = element.get("mode") {
            layer.blend = self.blend_mode(mode)?;
        }
        match &*element.kind()? {
            "group" => return self.group(element, &layer, depth + 1),
            "layer" | "tilelayer" => {
                let blocks = self.read_chunks(element)?;
                self.chunks.insert(self.layers.len(), blocks);
            }
            "objectgroup" => self.object_layer(element, &mut layer)?,
            "imagelayer" => {
                let repeats = BVec2::new(element.flag("repeatx", false)?, element.flag("repeaty", false)?);
                layer.image_layer =
                    self.image(element)?.map(|(image, _)| ImageLayer { image, repeats, clip: None });
            }
            kind => return Err(element.head.error(format!("the layer type `{kind}` is not supported"))),
        }
        self.layers.push(layer);
        Ok(())
    }
}

fn style(element: &Element, group: &LayerStyle, classes: &Classes) -> MapResult<LayerStyle> {
    // Tiled ignores a tint that has no `#`.
    let tint = element
        .get("tintcolor")
        .filter(|tint| tint.raw.contains('#'))
        .map_or(Ok(Color::WHITE), parse_color)?;
    let opacity = Color { a: element.number("opacity", 1.0)?.clamp(0.0, 1.0), ..Color::WHITE };
    let mut style = LayerStyle {
        visible: group.visible & element.flag("visible", true)?,
        offset: group.offset + element.vector(["offsetx", "offsety"], 0.0)?,
        tint: group.tint * tint * opacity,
        parallax: group.parallax * element.vector(["parallaxx", "parallaxy"], 1.0)?,
        ..*group
    };
    let defaults = classes.defaults(ClassUsage::Layer, element.name("class")?.as_deref());
    for CustomProperty { name, value, .. } in
        fields::merge_fields(defaults, fields::read(element, classes, 0)?)
    {
        match (&*name, value) {
            ("z", Value::Int(z)) => {
                style.z = i64::from(style.z).saturating_add(z).clamp(i32::MIN.into(), i32::MAX.into()) as i32
            }
            ("y_sort", Value::Bool(y_sort)) => style.y_sort = y_sort,
            _ => {}
        }
    }
    Ok(style)
}
