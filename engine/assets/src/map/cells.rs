//! Filling a tile layer's cells, and checking its size limits.

use glam::IVec2;
use hotfoot_world::map::{Cell, CellRect, Cells, Tiles};

use super::element::{Element, ElementValue, MapResult};

pub(super) fn check_span(at: ElementValue, span: CellRect) -> MapResult<()> {
    span.check_size().map_err(|why| at.error(why))
}

/// Reads a span of cells that starts at the origin. The two keys name its width and height.
pub(super) fn span_of(element: &Element, [across, down]: [&'static str; 2]) -> MapResult<CellRect> {
    let high = IVec2::new(
        element.require(across)?.integer(0, i32::MAX)?,
        element.require(down)?.integer(0, i32::MAX)?,
    );
    let span = CellRect { low: IVec2::ZERO, high };
    check_span(element.require(across)?, span).map(|()| span)
}

pub(super) fn check_cell_count(at: ElementValue, count: usize, span: CellRect) -> MapResult<()> {
    let (IVec2 { x, y }, wanted) = (span.size(), span.count());
    let found = if count > wanted { "more than that".to_owned() } else { count.to_string() };
    if count == wanted {
        Ok(())
    } else {
        Err(at.error(format!("{x} by {y} cells need {wanted} tiles, but the data has {found}")))
    }
}

/// Copies a chunk's cells, which are in row-major order, into their layer.
pub(super) fn fill(cells: &mut Cells, span: CellRect, data: &[Cell]) {
    for (y, row) in (span.low.y..).zip(data.chunks(span.size().x.max(1) as usize)) {
        cells.set_run(IVec2::new(span.low.x, y), row);
    }
}

/// The tile numbers that these cells use, sorted and without duplicates.
pub(super) fn used_tile_numbers<'a>(cells: impl Iterator<Item = &'a Cell>, tiles: &Tiles) -> Vec<u32> {
    let mut is_used = vec![false; tiles.end() as usize];
    cells.for_each(|cell| is_used.get_mut(cell.number() as usize).into_iter().for_each(|used| *used = true));
    (1..tiles.end()).filter(|&number| is_used[number as usize]).collect()
}
