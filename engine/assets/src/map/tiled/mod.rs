//! The Tiled importer, for maps in XML (TMX) or JSON (TMJ).

mod classes;
mod data;
mod fields;
mod importer;
mod kinds;
mod object_attributes;
mod objects;
mod project;
mod tileset;

use std::rc::Rc;

use glam::{BVec2, DVec2, IVec2};
use hotfoot_world::map::{
    CellRect, Cells, CustomProperty, ImageLayer, LayerStyle, Map, MapLayer, TileGrid, TileLayer,
};
use hotfoot_world::{Color, Rectangle, Value};

use super::cells::{check_span, fill, span_of, used_tile_numbers};
use super::element::{Element, MAX_NESTING, MapResult};
use super::links::resolve_object_links;
use super::reader::{MapReader, check_layer_count};
use super::sheet::tile_side;
use super::values::parse_color;
use classes::{ClassUsage, Classes};
use importer::TiledImporter;
use kinds::check_kind;

pub(super) fn read(reader: &mut MapReader, root: &Element) -> MapResult<Map> {
    check_kind(root, "map")?;
    let orientation = root.require("orientation")?;
    if orientation.text()? != "orthogonal" {
        let cause = format!("the orientation `{}` is not supported", orientation.text()?);
        return Err(orientation.error(cause).with_help("only orthogonal maps are".to_owned()));
    }
    let cell_size = DVec2::new(tile_side(root, "tilewidth")?, tile_side(root, "tileheight")?);
    let is_infinite = root.flag("infinite", false)?;
    let (tilesets, templates, layers, blocks, objects) = Default::default();
    let classes = reader.attempt(|reader| project::classes_of(reader, root.head)).unwrap_or_default();
    let mut tiled = TiledImporter {
        reader,
        classes,
        cell_size,
        is_infinite,
        tilesets,
        has_all_tilesets: true,
        is_in_tileset: true,
        templates,
        layers,
        chunks: blocks,
        objects,
    };
    for entry in root.list("tilesets", &["tileset"])? {
        tiled.has_all_tilesets &= tiled.attempt(|tiled| tiled.tileset(&entry)).is_some();
    }
    tiled.is_in_tileset = false;
    let declared = span_of(root, ["width", "height"])?;
    tiled.group(root, &MapLayer::default(), 0)?;

    let TiledImporter { reader, mut layers, chunks: blocks, mut objects, .. } = tiled;
    let spans = blocks.values().flatten().map(|block| block.span);
    let painted = spans.reduce(|a, b| CellRect { low: a.low.min(b.low), high: a.high.max(b.high) });
    let grid = TileGrid { cell_size, span: painted.filter(|_| is_infinite).unwrap_or(declared) };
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
    Ok(Map {
        name: None,
        grid,
        bounds: Rectangle { position: grid.corner(grid.span.low), size: grid.corner(grid.span.size()) },
        layers,
        objects,
        tiles: Rc::new(std::mem::take(&mut reader.tiles)),
        parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        draw_order: IVec2::select(
            BVec2::new(order.starts_with("left"), order.ends_with("up")),
            IVec2::NEG_ONE,
            IVec2::ONE,
        ),
        other_classes: Rc::default(),
    })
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
        if let Some(mode) = element.get("mode").filter(|mode| !mode.raw.contains("normal")) {
            self.reader.warn(
                mode,
                format!("the blend mode `{}` is not supported, so the layer is drawn normally", mode.text()?),
            );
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
