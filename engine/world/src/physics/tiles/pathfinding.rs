//! Pathfinding on a TileMap, over the walkable cells: those that no solid collider of the map overlaps. An endpoint
//! may lie in a cell that a thin wall shares, and is then joined to the walkable cells by straight segments that
//! touch no wall.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::body::TileMapBody;
use super::chunk::SIDE;
use super::navigation::{PathOptions, Walker};
use crate::collision::{DISTANCE_EPSILON, GridAabb, Hull, LINEAR_SLOP};
use crate::map::{CellRect, find_path, to_map};
use crate::physics::collider::{Collider, kind};

/// How many blocked cells are searched for a walkable one from an endpoint, as along a lane beside a fence.
const MAX_APPROACH_CELLS: usize = 256;

/// A collider thinner than this, in pixels, can lie between two cells and overlap neither.
pub(super) const FENCE_THICKNESS: f64 = LINEAR_SLOP * 4.0;

/// A point in the world, and its cell, counted from the map's first.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub point: DVec2,
    pub cell: IVec2,
}

/// The route from an endpoint of a path to the walkable cells.
pub(super) struct Approach {
    /// The endpoint comes first.
    pub waypoints: Vec<Waypoint>,
    /// The walkable cells that the last waypoint leads to.
    pub exits: Vec<IVec2>,
}

impl Approach {
    pub fn last(&self) -> Waypoint {
        self.waypoints[self.waypoints.len() - 1]
    }
}

impl TileMapBody {
    /// `None` outside the map.
    pub(super) fn waypoint(&self, point: DVec2) -> Option<Waypoint> {
        let grid = self.rules.map.grid;
        let cell = grid.cell_at(to_map(&self.transform, point));
        grid.span.contains(cell).then(|| Waypoint { point, cell: cell - grid.span.low })
    }

    /// The path of a walker with no radius, before any smoothing.
    pub(super) fn path_through_cells(&self, ends: [DVec2; 2], options: &PathOptions) -> Vec<DVec2> {
        let [Some(from), Some(to)] = ends.map(|point| self.waypoint(point)) else { return Vec::new() };
        let is_goal_open = self.is_walkable(to.cell);
        if !is_goal_open && self.is_in_wall(to.point, -DISTANCE_EPSILON) {
            return Vec::new();
        }
        let goal = self.approach(to, |_| false);
        // A path to a walkable cell ends at its centre.
        let last_waypoints = if is_goal_open { &[][..] } else { &goal.waypoints };
        let joins = |waypoint: Waypoint| {
            let is_near = |other: &Waypoint| (other.cell - waypoint.cell).abs().max_element() <= 1;
            last_waypoints
                .iter()
                .position(|other| is_near(other) && self.has_line_of_sight(waypoint.point, other.point))
        };
        let start = self.approach(from, |waypoint| joins(waypoint).is_some());
        let mut points: Vec<_> = start.waypoints[1..].iter().map(|waypoint| waypoint.point).collect();
        if let Some(joint) = joins(start.last()) {
            points.extend(last_waypoints[..=joint].iter().rev().map(|waypoint| waypoint.point));
        } else {
            let ends = [&start, &goal].map(|end| (end.last().cell, &end.exits[..]));
            let grid = self.rules.map.grid;
            // Where all steps are alike, the search needs only the chunks' bit masks.
            let cells = match grid.stagger().is_none() && options.walker == Walker::default() {
                true => find_path(grid.span.size(), ends, options.limit, |chunk| self.walls_of(chunk)),
                false => self.weighted_path(ends, options),
            };
            if cells.is_empty() {
                return Vec::new();
            }
            let passed = usize::from(cells.len() > 1 && cells[0] == from.cell);
            points.extend(cells[passed..].iter().map(|&cell| self.cell_center(cell).point));
            points.extend(last_waypoints.iter().rev().map(|waypoint| waypoint.point));
        }
        points
    }

    /// A breadth-first search from an endpoint, up to a waypoint that leads to a walkable cell or satisfies
    /// `is_enough`.
    pub(super) fn approach(&self, end: Waypoint, is_enough: impl Fn(Waypoint) -> bool) -> Approach {
        if self.is_walkable(end.cell) {
            return Approach { waypoints: vec![end], exits: vec![end.cell] };
        }
        // Each entry has the index of its predecessor.
        let (mut queue, mut seen) = (vec![(end, None::<usize>)], FxHashSet::default());
        for index in 0..MAX_APPROACH_CELLS {
            let Some(&(waypoint, _)) = queue.get(index) else { break };
            let mut exits = Vec::new();
            for next in self
                .cells()
                .clip(waypoint.cell - 1, waypoint.cell + 2)
                .cells()
                .map(|cell| self.cell_center(cell))
            {
                if seen.contains(&next.cell)
                    || self.is_in_wall(next.point, LINEAR_SLOP * 2.0)
                    || !self.has_line_of_sight(waypoint.point, next.point)
                {
                    continue;
                }
                if self.is_walkable(next.cell) {
                    exits.push(next.cell);
                } else {
                    seen.insert(next.cell);
                    queue.push((next, Some(index)));
                }
            }
            if !exits.is_empty() || is_enough(waypoint) {
                let back = std::iter::successors(Some(index), |&index| queue[index].1);
                let mut waypoints: Vec<_> = back.map(|index| queue[index].0).collect();
                waypoints.reverse();
                return Approach { waypoints, exits };
            }
        }
        Approach { waypoints: vec![end], exits: Vec::new() }
    }

    fn cells(&self) -> CellRect {
        CellRect { low: IVec2::ZERO, high: self.rules.map.grid.span.size() }
    }

    fn cell_center(&self, cell: IVec2) -> Waypoint {
        let grid = self.rules.map.grid;
        Waypoint { point: self.transform.transform_point2(grid.center(grid.span.low + cell)), cell }
    }

    pub(super) fn is_walkable(&self, cell: IVec2) -> bool {
        self.walls_of(cell / SIDE)[0] & bit_of(cell % SIDE) == 0
    }

    pub(super) fn any_wall(&self, region: GridAabb, test: impl Fn(&Collider) -> bool) -> bool {
        let mut found = false;
        self.query_aabb(kind::WALL, region, |id| {
            found = found || (!self.collider(id).is_one_way && test(self.collider(id)))
        });
        found
    }

    pub(super) fn is_in_wall(&self, point: DVec2, gap: f64) -> bool {
        let holds = |collider: &Collider| collider.pair_with(Hull::point(), point).closer_than(gap).is_some();
        self.any_wall(GridAabb::from_center(point, DVec2::splat(gap.abs())), holds)
    }

    /// Whether a straight segment avoids all walls. It may lead out of a wall that one of its ends touches or is in.
    pub(super) fn has_line_of_sight(&self, from: DVec2, to: DVec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        // A circle cast, unlike a ray, cannot slip between two corners.
        let ball = Hull::rounded_box(DVec2::ZERO, DVec2::ZERO, LINEAR_SLOP);
        let blocks = |collider: &Collider| {
            let [start, end] = [from, to].map(|point| collider.pair_with(Hull::point(), point));
            let hit = if start.closer_than(LINEAR_SLOP * 2.0).is_some() {
                start.raycast(direction, length - DISTANCE_EPSILON)
            } else if end.closer_than(LINEAR_SLOP * 2.0).is_some() {
                end.raycast(-direction, length)
            } else {
                collider.pair_with(&ball, from).raycast(direction, length)
            };
            hit.is_some()
        };
        length == 0.0 || !self.any_wall(GridAabb::swept(from, DVec2::splat(LINEAR_SLOP), to - from), blocks)
    }

    fn walls_of(&self, chunk: IVec2) -> [u64; 3] {
        let low = self.rules.map.grid.span.low + chunk * SIDE;
        **self.chunk(chunk).walls.get_or_init(|| Box::new(self.find_walls(low)))
    }

    #[cold]
    fn find_walls(&self, low: IVec2) -> [u64; 3] {
        let grid = self.rules.map.grid;
        let mut walls = [0; 3];
        // A fence is a thin collider that overlaps a cell-sized box centred on the edge between two cells.
        let shifts = [DVec2::ZERO, DVec2::X, DVec2::Y]
            .map(|side| grid.projection().matrix2 * (side * grid.cell_size / 2.0));
        let bounds = grid.bounds_of(CellRect { low, high: low + SIDE });
        self.rules.cell_shape.hulls(&DAffine2::from_mat2(self.transform.matrix2), |hull| {
            let center = self.transform.transform_point2(bounds.position + bounds.size / 2.0);
            let region = GridAabb::from_center(
                center,
                self.transform.matrix2.abs() * bounds.size / 2.0 + FENCE_THICKNESS,
            );
            self.query_aabb(kind::WALL, region, |id| {
                let collider = self.collider(id);
                if collider.is_one_way {
                    return;
                }
                let tests = if collider.hull.is_thinner_than(FENCE_THICKNESS) { shifts.len() } else { 1 };
                let (center, extent) = collider.bounds();
                let center = to_map(&self.transform, center);
                let extent = self.transform.matrix2.inverse().abs() * (extent + FENCE_THICKNESS);
                let near = grid.cells_within(center - extent, center + extent);
                for cell in (CellRect { low, high: low + SIDE }).clip(near.low, near.high).cells() {
                    for (bits, shift) in walls.iter_mut().zip(shifts).take(tests) {
                        let middle = self.transform.transform_point2(grid.center(cell) + shift);
                        if collider.pair_with(&hull, middle).closer_than(-LINEAR_SLOP).is_some() {
                            *bits |= bit_of(cell - low);
                        }
                    }
                }
            });
        });
        walls
    }
}

fn bit_of(within_chunk: IVec2) -> u64 {
    1 << (within_chunk.y * SIDE + within_chunk.x)
}
