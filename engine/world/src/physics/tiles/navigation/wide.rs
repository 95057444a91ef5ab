//! Paths for a walker with a radius.

use glam::{DVec2, IVec2};

use super::PathOptions;
use super::graph::Graph;
use super::search::Search;
use crate::collision::{DISTANCE_EPSILON, Hull, LINEAR_SLOP};
use crate::map::CellRect;
use crate::physics::collider::kind;
use crate::physics::tiles::TileMapBody;

/// How far from a point an open node is looked for. It is past the largest radius, unless cells are very thin.
const MAX_ENTRY_NODES: i32 = 96;

impl TileMapBody {
    /// Whether a circle can move along a segment. It may brush a wall, as a mover that rests against one does.
    pub(super) fn fits_along(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        let radius = (radius - LINEAR_SLOP).max(LINEAR_SLOP / 2.0);
        let ball = Hull::rounded_box(DVec2::ZERO, DVec2::ZERO, radius);
        let (direction, length) = (to - from).normalize_and_length();
        let mut fits = true;
        self.query_sweep(kind::WALL, (from, DVec2::splat(radius)), direction, length, |id| {
            let (wall, is_moving) = (self.collider(id), length > 0.0);
            let pair = wall.pair_with(&ball, from);
            fits = fits
                && (wall.is_one_way
                    || (pair.closer_than(0.0).is_none()
                        && (!is_moving || pair.raycast(direction, length).is_none())));
            if fits { length } else { 0.0 }
        });
        fits
    }

    /// The nearest open node that the walker can move to from a point. From a point too near a wall for the walker, it
    /// is the nearest in sight.
    pub(super) fn wide_entry(&self, graph: &mut Graph, point: DVec2) -> Option<IVec2> {
        self.waypoint(point)?;
        let (nearest, radius) = (graph.node_at(self, point), graph.walker.radius);
        if graph.is_open(self, nearest) && self.fits_along(point, graph.point(nearest), radius) {
            return Some(nearest);
        }
        let fits = self.fits_along(point, point, radius);
        if !fits && self.is_in_wall(point, -DISTANCE_EPSILON) {
            return None;
        }
        let reach = 1 + if fits { 1 } else { graph.nodes_across(radius).min(MAX_ENTRY_NODES) };
        let around = CellRect { low: nearest - reach, high: nearest + reach + 1 };
        let mut nodes: Vec<_> = around.cells().filter(|&node| graph.is_open(self, node)).collect();
        let distance = |node: &IVec2| graph.point(*node).distance_squared(point);
        nodes.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        nodes.into_iter().find(|&node| match fits {
            true => self.fits_along(point, graph.point(node), radius),
            false => self.has_line_of_sight(point, graph.point(node)),
        })
    }

    /// It ends at the node nearest to the goal.
    pub(super) fn wide_path(&self, ends: [DVec2; 2], options: &PathOptions) -> Vec<DVec2> {
        self.navigation.with_graph(self, &options.walker, |graph| {
            let [Some(from), Some(to)] = ends.map(|point| self.wide_entry(graph, point)) else {
                return Vec::new();
            };
            let nodes = Search::path(graph, self, [(from, &[from]), (to, &[to])], options.limit);
            // A walker that asks again on its way is not sent back to the node that it has just passed.
            let is_passed =
                nodes.len() > 1 && self.fits_along(ends[0], graph.point(nodes[1]), options.walker.radius);
            nodes[usize::from(is_passed)..].iter().map(|&node| graph.point(node)).collect()
        })
    }
}
