//! Ways through a TileMap, over the cells that nothing solid in it reaches into.

use glam::{DAffine2, DVec2, IVec2};

use super::chunk::SIDE;
use super::field::TileField;
use crate::collision::{Figure, GRAZE, Region};
use crate::map::{Span, find_path, to_map};
use crate::physics::piece::kind;

impl TileField {
    /// See [`Physics::find_path`](crate::Physics::find_path).
    pub fn path(&self, ends: [DVec2; 2], limit: usize) -> Vec<DVec2> {
        let grid = self.rules.map.grid;
        let ends =
            ends.map(|point| grid.cell_at(to_map(&self.transform, point)).saturating_sub(grid.span.low));
        let cells = find_path(grid.span.size(), ends, limit, |chunk| self.walls_of(chunk));
        let centre = |cell| self.transform.transform_point2(grid.centre(grid.span.low + cell));
        cells.into_iter().map(centre).collect()
    }

    fn walls_of(&self, chunk: IVec2) -> u64 {
        let low = self.rules.map.grid.span.low + chunk * SIDE;
        *self.chunk(chunk).blocked.get_or_init(|| self.blocked_cells(low))
    }

    #[cold]
    fn blocked_cells(&self, low: IVec2) -> u64 {
        let grid = self.rules.map.grid;
        let mut blocked = 0;
        let figure = Figure::RoundedBox { half: grid.cell_size / 2.0, radius: 0.0 };
        figure.hulls(&DAffine2::from_mat2(self.transform.matrix2), |hull| {
            let centre = self.transform.transform_point2(grid.corner(low + SIDE / 2));
            self.within(kind::WALL, Region::around(centre, hull.extent() * f64::from(SIDE)), |id| {
                let piece = self.piece(id);
                let (centre, extent) = piece.bounds();
                let (centre, extent) =
                    (to_map(&self.transform, centre), self.transform.matrix2.inverse().abs() * extent);
                let near = grid.cells_within(centre - extent, centre + extent);
                for cell in (Span { low, high: low + SIDE }).clip(near.low, near.high).cells() {
                    let pair = piece.against(&hull, self.transform.transform_point2(grid.centre(cell)));
                    let blocks = !piece.is_one_way && pair.closer_than(-GRAZE).is_some();
                    blocked |= u64::from(blocks) << ((cell.y - low.y) * SIDE + cell.x - low.x);
                }
            });
        });
        blocked
    }
}
