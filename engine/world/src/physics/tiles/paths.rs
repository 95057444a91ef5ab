//! Pathfinding on a TileMap, over the walkable cells: those that no solid collider of the map overlaps. An endpoint
//! may lie in a cell that a thin wall shares, and is then joined to the walkable cells by straight segments that
//! touch no wall.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::chunk::SIDE;
use super::field::TileField;
use crate::collision::{Figure, GRAZE, Hull, ROUNDING, Region};
use crate::map::{Span, find_path, to_map};
use crate::physics::piece::{Piece, kind};

/// How many blocked cells are searched for a walkable one from an endpoint, as along a lane beside a fence.
const LONGEST_APPROACH: usize = 256;

/// A collider thinner than this, in pixels, can lie between two cells and overlap neither.
const FENCE_THICKNESS: f64 = GRAZE * 4.0;

/// A point in the world, and its cell, counted from the map's first.
#[derive(Clone, Copy)]
struct Spot {
    point: DVec2,
    cell: IVec2,
}

/// The route from an endpoint of a path to the walkable cells.
struct Approach {
    /// The endpoint comes first.
    waypoints: Vec<Spot>,
    /// The walkable cells that the last waypoint leads to.
    exits: Vec<IVec2>,
}

impl Approach {
    fn last(&self) -> Spot {
        self.waypoints[self.waypoints.len() - 1]
    }
}

impl TileField {
    /// See [`Physics::find_path`](crate::Physics::find_path).
    pub fn path(&self, ends: [DVec2; 2], limit: usize) -> Vec<DVec2> {
        let grid = self.rules.map.grid;
        let cell_at = |point| grid.cell_at(to_map(&self.transform, point)).saturating_sub(grid.span.low);
        let [from, to] = ends.map(|point| Spot { point, cell: cell_at(point) });
        if !self.cells().contains(from.cell) || !self.cells().contains(to.cell) {
            return Vec::new();
        }
        let is_goal_open = self.is_open(to.cell);
        if !is_goal_open && self.is_in_wall(to.point, -ROUNDING) {
            return Vec::new();
        }
        let goal = self.approach(to, |_| false);
        // A path to a walkable cell ends at its centre.
        let last_waypoints = if is_goal_open { &[][..] } else { &goal.waypoints };
        let joins = |waypoint: Spot| {
            let is_near = |other: &Spot| (other.cell - waypoint.cell).abs().max_element() <= 1;
            last_waypoints
                .iter()
                .position(|other| is_near(other) && self.is_clear(waypoint.point, other.point))
        };
        let start = self.approach(from, |waypoint| joins(waypoint).is_some());
        let mut points: Vec<_> = start.waypoints[1..].iter().map(|waypoint| waypoint.point).collect();
        if let Some(joint) = joins(start.last()) {
            points.extend(last_waypoints[..=joint].iter().rev().map(|waypoint| waypoint.point));
        } else {
            let ends = [&start, &goal].map(|end| (end.last().cell, &end.exits[..]));
            let cells = find_path(grid.span.size(), ends, limit, |chunk| self.walls_of(chunk));
            if cells.is_empty() {
                return Vec::new();
            }
            let passed = usize::from(cells.len() > 1 && cells[0] == from.cell);
            points.extend(cells[passed..].iter().map(|&cell| self.centre(cell).point));
            points.extend(last_waypoints.iter().rev().map(|waypoint| waypoint.point));
        }
        points
    }

    /// A breadth-first search from an endpoint, up to a waypoint that leads to a walkable cell or satisfies
    /// `is_enough`.
    fn approach(&self, end: Spot, is_enough: impl Fn(Spot) -> bool) -> Approach {
        if self.is_open(end.cell) {
            return Approach { waypoints: vec![end], exits: vec![end.cell] };
        }
        // Each entry has the index of its predecessor.
        let (mut queue, mut seen) = (vec![(end, None::<usize>)], FxHashSet::default());
        for index in 0..LONGEST_APPROACH {
            let Some(&(waypoint, _)) = queue.get(index) else { break };
            let mut exits = Vec::new();
            for next in
                self.cells().clip(waypoint.cell - 1, waypoint.cell + 2).cells().map(|cell| self.centre(cell))
            {
                if seen.contains(&next.cell)
                    || self.is_in_wall(next.point, GRAZE * 2.0)
                    || !self.is_clear(waypoint.point, next.point)
                {
                    continue;
                }
                if self.is_open(next.cell) {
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

    fn cells(&self) -> Span {
        Span { low: IVec2::ZERO, high: self.rules.map.grid.span.size() }
    }

    fn centre(&self, cell: IVec2) -> Spot {
        let grid = self.rules.map.grid;
        Spot { point: self.transform.transform_point2(grid.centre(grid.span.low + cell)), cell }
    }

    fn is_open(&self, cell: IVec2) -> bool {
        self.walls_of(cell / SIDE)[0] & bit_of(cell % SIDE) == 0
    }

    fn any_wall(&self, region: Region, test: impl Fn(&Piece) -> bool) -> bool {
        let mut found = false;
        self.within(kind::WALL, region, |id| {
            found = found || (!self.piece(id).is_one_way && test(self.piece(id)))
        });
        found
    }

    fn is_in_wall(&self, point: DVec2, gap: f64) -> bool {
        let holds = |collider: &Piece| collider.against(Hull::point(), point).closer_than(gap).is_some();
        self.any_wall(Region::around(point, DVec2::splat(gap.abs())), holds)
    }

    /// Whether a straight segment avoids all walls. It may lead out of a wall that one of its ends touches or is in.
    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        // A circle cast, unlike a ray, cannot slip between two corners.
        let ball = Hull::rounded_box(DVec2::ZERO, DVec2::ZERO, GRAZE);
        let blocks = |collider: &Piece| {
            let [start, end] = [from, to].map(|point| collider.against(Hull::point(), point));
            let hit = if start.closer_than(GRAZE * 2.0).is_some() {
                start.ray(direction, length - ROUNDING)
            } else if end.closer_than(GRAZE * 2.0).is_some() {
                end.ray(-direction, length)
            } else {
                collider.against(&ball, from).ray(direction, length)
            };
            hit.is_some()
        };
        length == 0.0 || !self.any_wall(Region::swept(from, DVec2::splat(GRAZE), to - from), blocks)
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
        let shifts = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|side| side * grid.cell_size / 2.0);
        let figure = Figure::RoundedBox { half: grid.cell_size / 2.0, radius: 0.0 };
        figure.hulls(&DAffine2::from_mat2(self.transform.matrix2), |hull| {
            let center = self.transform.transform_point2(grid.corner(low + SIDE / 2));
            let region = Region::around(center, hull.extent() * f64::from(SIDE) + FENCE_THICKNESS);
            self.within(kind::WALL, region, |id| {
                let collider = self.piece(id);
                if collider.is_one_way {
                    return;
                }
                let tests = if collider.hull.is_thinner_than(FENCE_THICKNESS) { shifts.len() } else { 1 };
                let (center, extent) = collider.bounds();
                let center = to_map(&self.transform, center);
                let extent = self.transform.matrix2.inverse().abs() * (extent + FENCE_THICKNESS);
                let near = grid.cells_within(center - extent, center + extent);
                for cell in (Span { low, high: low + SIDE }).clip(near.low, near.high).cells() {
                    for (bits, shift) in walls.iter_mut().zip(shifts).take(tests) {
                        let middle = self.transform.transform_point2(grid.centre(cell) + shift);
                        if collider.against(&hull, middle).closer_than(-GRAZE).is_some() {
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
