//! Collision shapes of LDtk tiles. LDtk has no editor for them, so each is a line of a tile's custom data: `solid:
//! 0,16 16,0 16,16`.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use hotfoot_world::map::{Contour, MAX_TILES, MapShape};

use crate::map::element::{Element, MapResult};
use crate::map::reader::MapReader;
use crate::map::values::point_pairs;

/// The prefixes that mark a shape. Any other line is the game's own data.
const CLASSES: [&str; 3] = ["solid", "one_way", "area"];

/// Reads a tileset's shapes, keyed by each tile's index in the tileset.
pub(super) fn read(
    reader: &mut MapReader,
    tileset: &Element,
    tile_size: DVec2,
) -> MapResult<BTreeMap<u32, Vec<MapShape>>> {
    let to_unit = DAffine2::from_scale(tile_size.recip());
    let mut shapes = BTreeMap::<_, Vec<_>>::new();
    for entry in tileset.list("customData", &[])? {
        let (index, data) =
            (entry.require("tileId")?.integer(0, MAX_TILES as i32)? as u32, entry.require("data")?);
        for (class, points) in data.text()?.lines().filter_map(shape_line) {
            match contour(points).and_then(|contour| MapShape::new(&contour, to_unit, Some(class.into()))) {
                Ok(shape) => shapes.entry(index).or_default().push(shape),
                Err(why) => reader.warn(data, format!("a shape of tile {index} is left out: {why}")),
            }
        }
    }
    Ok(shapes)
}

/// Splits a line into its class and its points. A line such as `solid: true` has no coordinate pair, so it is not a
/// shape.
fn shape_line(line: &str) -> Option<(&str, &str)> {
    let (class, points) = line.trim_start().split_once(':')?;
    (CLASSES.contains(&class) && points.contains(',')).then_some((class, points))
}

fn contour(text: &str) -> std::result::Result<Contour, String> {
    let points = point_pairs(text).ok_or("its points must be pairs such as 0,16 with spaces between them")?;
    Ok(if points.len() > 2 { Contour::Polygon(points) } else { Contour::Line(points) })
}
