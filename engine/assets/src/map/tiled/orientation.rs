//! Reading the grid of a map or a tileset.

use glam::{DAffine2, DVec2};
use hotfoot_world::map::{CellRect, Orientation, Stagger, TileGrid};

use crate::map::cells::span_of;
use crate::map::element::{Element, MapResult};
use crate::map::sheet::{gap, tile_side};

/// The least share of a cell's area that a skew must leave.
const MIN_SKEWED_AREA: f64 = 1e-3;

fn size_of(element: &Element, [width, height]: [&'static str; 2]) -> MapResult<DVec2> {
    Ok(DVec2::new(tile_side(element, width)?, tile_side(element, height)?))
}

pub(super) fn grid_of_map(root: &Element) -> MapResult<TileGrid> {
    let (name, cell_size) = (root.require("orientation")?, size_of(root, ["tilewidth", "tileheight"])?);
    let span = span_of(root, ["width", "height"])?;
    let orientation = match &*name.text()? {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric { top: (f64::from(span.high.y) * cell_size.x / 2.0).floor() },
        "oblique" => {
            let skew = root.vector(["skewx", "skewy"], 0.0)?;
            if 1.0 - (skew / cell_size).element_product() < MIN_SKEWED_AREA {
                return Err(name.error("this skew leaves the cells no area"));
            }
            Orientation::Oblique { skew }
        }
        kind @ ("staggered" | "hexagonal") => {
            let shifts_columns = root.text("staggeraxis")? == "x";
            let side =
                gap(root, "hexsidelength")?.min(if shifts_columns { cell_size.x } else { cell_size.y });
            let hex_side = (kind == "hexagonal").then_some(side);
            Orientation::Staggered(Stagger {
                shifts_columns,
                shifts_even: root.text("staggerindex")? == "even",
                hex_side,
            })
        }
        other => return Err(name.error(format!("the orientation `{other}` is not supported"))),
    };
    Ok(TileGrid { cell_size, span, orientation })
}

/// The grid that its tiles are made for. Cell 0, 0 has its box's top left at the origin.
pub(super) fn grid_of_tileset(root: &Element) -> MapResult<TileGrid> {
    let Some(grid) =
        root.child("grid")?.filter(|grid| grid.text("orientation").is_ok_and(|it| it == "isometric"))
    else {
        // A collection of images with none has a size of 0.
        let side = |key| gap(root, key).map(|side| side.max(1.0));
        return Ok(TileGrid::orthogonal(
            DVec2::new(side("tilewidth")?, side("tileheight")?),
            CellRect::default(),
        ));
    };
    let cell_size = size_of(&grid, ["width", "height"])?;
    Ok(TileGrid {
        cell_size,
        span: CellRect::default(),
        orientation: Orientation::Isometric { top: cell_size.x / 2.0 },
    })
}

/// The transform from the positions of objects to the map. On an isometric map, both count in tile heights.
pub(super) fn object_space(grid: &TileGrid) -> DAffine2 {
    match grid.orientation {
        Orientation::Isometric { .. } => {
            grid.projection() * DAffine2::from_scale(grid.cell_size / grid.cell_size.y)
        }
        _ => grid.projection(),
    }
}
