//! Path smoothing by string pulling: a point is dropped if the walker can go straight past it at no higher cost.

use glam::DVec2;

use super::Walker;
use crate::physics::tiles::TileMapBody;

/// How often the cost of a line is sampled, for each cell of its length.
const SAMPLES_PER_CELL: f64 = 8.0;
/// The share by which rounding may make a line cost more than a path along it.
const COST_TOLERANCE: f64 = 1e-9;

impl TileMapBody {
    fn cost_along(&self, from: DVec2, to: DVec2, walker: &Walker) -> f64 {
        let cells = self.transform.matrix2.inverse() * (to - from) / self.rules.map.grid.cell_size;
        let count =
            if walker.costs.is_empty() { 1.0 } else { (cells.length() * SAMPLES_PER_CELL).ceil().max(1.0) };
        let sample = |index: u32| self.cost_at(from.lerp(to, (f64::from(index) + 0.5) / count), walker);
        (0..count as u32).map(sample).sum::<f64>() * from.distance(to) / count
    }

    /// Neither `points` nor the result has `from` in it.
    pub(super) fn smoothed(&self, from: DVec2, mut points: Vec<DVec2>, walker: &Walker) -> Vec<DVec2> {
        points.insert(0, from);
        let mut costs = vec![0.0];
        for (index, leg) in points.windows(2).enumerate() {
            costs.push(costs[index] + self.cost_along(leg[0], leg[1], walker));
        }
        let (mut kept, mut anchor, last) = (Vec::new(), 0, points.len() - 1);
        while anchor < last {
            let is_shortcut = |end: usize| {
                self.fits_along(points[anchor], points[end], walker.radius)
                    && self.cost_along(points[anchor], points[end], walker)
                        <= (costs[end] - costs[anchor]) * (1.0 + COST_TOLERANCE)
            };
            // An exponential search, so that a long straight stretch takes few sweeps.
            let (mut end, mut stride) = (anchor + 1, 1);
            while end < last && stride > 0 {
                let further = last.min(end + stride);
                (end, stride) = if is_shortcut(further) { (further, stride * 2) } else { (end, stride / 2) };
            }
            kept.push(points[end]);
            anchor = end;
        }
        kept
    }
}
