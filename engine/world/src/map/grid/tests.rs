use glam::ivec2;

use super::*;

fn grids() -> impl Iterator<Item = TileGrid> {
    let staggered = (0..8).map(|bits| {
        let hex_side = (bits & 4 != 0).then_some(10.0);
        Orientation::Staggered(Stagger {
            shifts_columns: bits & 1 != 0,
            shifts_even: bits & 2 != 0,
            hex_side,
        })
    });
    let others = [
        Orientation::Orthogonal,
        Orientation::Isometric { top: 48.0 },
        Orientation::Oblique { skew: dvec2(9.0, -4.0) },
    ];
    let span = CellRect { low: ivec2(-5, -4), high: ivec2(6, 3) };
    staggered.chain(others).map(move |orientation| TileGrid {
        cell_size: dvec2(32.0, 22.0),
        span,
        orientation,
    })
}

#[test]
fn a_cell_holds_the_points_within_its_outline() {
    for (grid, cell) in grids().flat_map(|grid| grid.span.cells().map(move |cell| (grid, cell))) {
        let bounds = grid.bounds_of(grid.span);
        for point in grid.outline().into_iter().map(|corner| grid.center(cell) + corner * 0.99) {
            assert_eq!(grid.cell_at(point), cell, "{grid:?}");
            assert!(grid.cells_within(point - 40.0, point).contains(cell), "{grid:?}");
            assert_eq!(point, point.clamp(bounds.position, bounds.position + bounds.size), "{grid:?}");
        }
        assert_eq!(grid.cell_of(grid.lattice_of(cell)), cell, "{grid:?}");
        let center = grid.lattice_to_map().transform_point2(grid.lattice_of(cell).as_dvec2());
        assert!(center.abs_diff_eq(grid.center(cell), 1e-9), "{grid:?}");
    }
}

#[test]
fn every_cell_is_drawn_once_from_the_top_down() {
    for grid in grids().filter(|grid| !matches!(grid.orientation, Orientation::Oblique { .. })) {
        let mut cells = Vec::new();
        grid.in_draw_order(grid.span, IVec2::ONE, |cell| cells.push(cell));
        assert!(cells.is_sorted_by_key(|&cell| grid.center(cell).y), "{grid:?}");
        cells.sort_by_key(|cell| (cell.y, cell.x));
        assert_eq!(cells, grid.span.cells().collect::<Vec<_>>());
    }
}
