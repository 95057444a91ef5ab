//! Importing the layers of an LDtk level: tiles, auto-layers, IntGrids and entities.

use glam::{DVec2, IVec2};
use hotfoot_world::Color;
use hotfoot_world::map::{
    Cell, Cells, LayerStyle, MapLayer, MapObject, OffGridTile, OffGridTileOwner, OffGridTiles, TileGrid,
    TileLayer,
};

use super::definitions::Definitions;
use super::entities;
use crate::map::cells::{check_cell_count, fill, span_of, used_tile_numbers};
use crate::map::element::{Element, MapResult};
use crate::map::reader::MapReader;
use crate::map::sheet::tile_side;

pub(super) fn read(
    reader: &mut MapReader,
    definitions: &mut Definitions,
    element: &Element,
    objects: &mut Vec<MapObject>,
) -> MapResult<MapLayer> {
    let definition = definitions.layer(element)?;
    let style = LayerStyle {
        visible: element.flag("visible", true)?,
        offset: element.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
        tint: Color { a: element.number("__opacity", 1.0)?.clamp(0.0, 1.0), ..Color::WHITE },
        parallax: 1.0 - definition.vector(["parallaxFactorX", "parallaxFactorY"], 0.0)?,
        ..LayerStyle::default()
    };
    if let Some(scaling) =
        definition.get("parallaxScaling").filter(|item| item.raw == "true" && style.parallax != DVec2::ONE)
    {
        reader.warn(scaling, "parallax scaling is not supported, so the layer is drawn at its full size");
    }
    let mut layer =
        MapLayer { name: element.require("__identifier")?.text()?.into(), style, ..MapLayer::default() };
    let cell_size = DVec2::splat(tile_side(element, "__gridSize")?);
    let kind = element.require("__type")?;
    let is_int_grid = match &*kind.text()? {
        "IntGrid" => true,
        "Tiles" | "AutoLayer" => false,
        "Entities" => {
            let start = objects.len();
            let layout = entities::EntityContext {
                offset: layer.style.offset,
                cell_size,
                project: definitions.project,
            };
            for entity in element.list("entityInstances", &[])? {
                let index = objects.len();
                objects.extend(reader.attempt(|_| entities::read(&entity, index, &layout)));
            }
            return Ok(MapLayer { objects: start..objects.len(), ..layer });
        }
        other => return Err(kind.error(format!("the layer type `{other}` is not supported"))),
    };
    let grid = TileGrid::orthogonal(cell_size, span_of(element, ["__cWid", "__cHei"])?);
    reader.reserve_cells(element.head, grid.span)?;
    let art = element.get("__tilesetDefUid").map(|uid| definitions.tiles(reader, uid)).transpose()?;
    let mut data = vec![Cell::EMPTY; grid.span.count()];
    let stamps = stamps(reader, element, grid, art.clone().unwrap_or_default(), &mut data)?;
    let mut palette = art.clone().unwrap_or_default();
    if is_int_grid {
        palette = definitions.values(reader, element)?;
        data = values(reader, element, grid, palette.clone())?;
    }
    let mut cells = Cells::new(grid.span);
    fill(&mut cells, grid.span, &data);
    let used = used_tile_numbers(data.iter(), &reader.tiles);
    layer.tiles =
        Some(TileLayer { grid, cells, palette, used, uses_off_grid_tiles: art.is_some(), is_int_grid });
    Ok(MapLayer { off_grid_tiles: OffGridTiles::new(stamps), ..layer })
}

/// The layer's tiles in drawing order. The topmost of each cell is also put in `data`.
fn stamps(
    reader: &MapReader,
    layer: &Element,
    grid: TileGrid,
    palette: std::ops::Range<u32>,
    data: &mut [Cell],
) -> MapResult<Vec<OffGridTile>> {
    let mut stamps = Vec::new();
    for key in ["autoLayerTiles", "gridTiles"] {
        for item in layer.get(key).map_or(Ok(Vec::new()), |list| list.items())? {
            let entry = item.element()?;
            let (corner, id) = (DVec2::from(entry.require("px")?.numbers()?), entry.require("t")?);
            let number = palette.clone().nth(id.integer(0, i32::MAX)? as usize);
            let Some((number, tile)) = number.and_then(|number| Some((number, reader.tiles.get(number)?)))
            else {
                return Err(id.error(format!("the layer's tileset has no tile {}", id.raw)));
            };
            let flips = entry.get("f").map_or(Ok(0), |flips| flips.integer(0, 3))? as u32;
            let cell = Cell(number | ((flips & 1) * Cell::FLIP_X) | ((flips >> 1) * Cell::FLIP_Y));
            let at = grid.cell_at(corner + tile.size.min(grid.cell_size) / 2.0);
            if grid.span.contains(at) {
                data[(at * IVec2::new(1, grid.span.high.x)).element_sum() as usize] = cell;
            }
            let (placement, alpha) = (cell.flipped_into(corner, tile.size), entry.number("a", 1.0)? as f32);
            stamps.push(OffGridTile { number, placement, alpha, owner: OffGridTileOwner::Cell(at) });
        }
    }
    Ok(stamps)
}

fn values(
    reader: &MapReader,
    layer: &Element,
    grid: TileGrid,
    palette: std::ops::Range<u32>,
) -> MapResult<Vec<Cell>> {
    let list = layer.require("intGridCsv")?;
    let cell = |value: MapResult<u32>| {
        let Some(index) = value?.checked_sub(1) else { return Ok(Cell::EMPTY) };
        let number = palette.clone().nth(index as usize).filter(|&number| reader.tiles.get(number).is_some());
        number
            .map(Cell)
            .ok_or_else(|| list.error(format!("the layer defines no IntGrid value {}", index + 1)))
    };
    let cells =
        list.comma_separated().take(grid.span.count() + 1).map(cell).collect::<MapResult<Vec<_>>>()?;
    check_cell_count(list, cells.len(), grid.span).map(|()| cells)
}
