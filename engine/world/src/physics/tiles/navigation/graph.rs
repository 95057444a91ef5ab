//! The graph that one kind of walker moves on. Its nodes are points of the map's lattice, and are worked out as searches
//! reach them.
//!
//! Without a radius they are the centres of the cells. With one they are twice as dense, so that the middle of every
//! corridor has some, whether its width in cells is odd or even.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::{MIN_COST, Walker};
use crate::collision::{GridAabb, LINEAR_SLOP};
use crate::map::{DIAGONAL_COST, STEPS, STRAIGHT_COST, TileGrid, to_map};
use crate::physics::tiles::TileMapBody;
use crate::physics::tiles::pathfinding::FENCE_THICKNESS;

/// The width and height of a page, in nodes.
const PAGE_SIZE: i32 = 16;
/// The nodes of a page have consecutive indices.
pub(super) const PAGE_NODES: usize = (PAGE_SIZE * PAGE_SIZE) as usize;

/// Pages within a square of this side never evict each other from the cache.
const RECENT_SIDE: usize = 32;
/// No page has this key.
const NO_PAGE: u64 = 1 << 31;

/// The cost of a node that is closed, and of one that has not been looked at.
const CLOSED: u32 = 0;
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// In units of `MIN_COST`.
    cost: u32,
    /// A bit for each of `STEPS` that can be taken.
    steps: Option<u8>,
}

pub(super) struct Graph {
    pub walker: Walker,
    grid: TileGrid,
    to_world: DAffine2,
    to_lattice: DAffine2,
    /// The length of each of `STEPS`, or 0 if it leads to no neighbour.
    lengths: [u32; 8],
    least_cost: u32,
    /// The index of each page's first node.
    pages: FxHashMap<u64, usize>,
    /// A direct-mapped cache of `pages`, which is several times as quick to read.
    recent_pages: Box<[(u64, usize); RECENT_SIDE * RECENT_SIDE]>,
    nodes: Vec<Node>,
}

#[inline(always)]
fn page_key(node: IVec2) -> u64 {
    let page = (node >> PAGE_SIZE.ilog2()).as_uvec2();
    u64::from(page.y) << 32 | u64::from(page.x)
}

fn in_units(cost: f64) -> u32 {
    (cost / MIN_COST + 0.5) as u32
}

impl TileMapBody {
    /// That of the topmost tile at a point of the world that has one. A class wins over a layer.
    pub(super) fn cost_at(&self, point: DVec2, walker: &Walker) -> f64 {
        let (map, point) = (&self.rules.map, to_map(&self.transform, point));
        let cost =
            map.tile_layers().rev().filter(|_| !walker.costs.is_empty()).find_map(|(index, layer, tiles)| {
                let cell = self.cells[index].get(tiles.grid.cell_at(point - layer.style.offset));
                let mut names = map.tiles.get(cell.number())?.classes.iter().chain(layer.names());
                names.find_map(|name| walker.costs.iter().find(|(known, _)| known == name))
            });
        cost.map_or(1.0, |&(_, cost)| cost)
    }
}

impl Graph {
    pub fn new(map: &TileMapBody, walker: &Walker) -> Self {
        let grid = map.rules.map.grid;
        let spacing = DVec2::splat(if walker.radius > 0.0 { 0.5 } else { 1.0 });
        let to_world = map.transform * grid.lattice_to_map() * DAffine2::from_scale(spacing);
        let lengths = STEPS.map(|step| match grid.stagger().filter(|_| grid.is_hexagonal()) {
            _ if step.element_product() == 0 => STRAIGHT_COST,
            // Two of the diagonals lead across a hexagon's straight sides.
            Some(stagger) => STRAIGHT_COST * u32::from((step.x == step.y) == stagger.shifts_columns),
            None => DIAGONAL_COST,
        });
        let least_cost = in_units(walker.costs.iter().fold(1.0, |least, &(_, cost)| cost.min(least)));
        let (pages, nodes) = Default::default();
        Self {
            walker: walker.clone(),
            grid,
            to_world,
            to_lattice: to_world.inverse(),
            lengths,
            least_cost,
            pages,
            recent_pages: Box::new([(NO_PAGE, 0); _]),
            nodes,
        }
    }

    /// How many nodes it has room for.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn point(&self, node: IVec2) -> DVec2 {
        self.to_world.transform_point2(node.as_dvec2())
    }

    /// The node that stands for a point. It may be outside the map.
    #[inline(always)]
    pub fn node_at(&self, map: &TileMapBody, point: DVec2) -> IVec2 {
        /// Beyond every node, so that the cast rounds down, with no call into libm.
        const BIAS: i32 = 1 << 26;
        if self.grid.is_hexagonal() && self.walker.radius == 0.0 {
            return self.hexagon_at(map, point);
        }
        let biased = (self.to_lattice.transform_point2(point) + (f64::from(BIAS) + 0.5)).as_ivec2();
        biased.clamp(IVec2::ZERO, IVec2::splat(2 * BIAS)) - BIAS
    }

    #[inline(never)]
    fn hexagon_at(&self, map: &TileMapBody, point: DVec2) -> IVec2 {
        map.node_of(map.waypoint(point).map_or(IVec2::NEG_ONE, |waypoint| waypoint.cell))
    }

    /// How many nodes a distance in the world spans, at most.
    pub fn nodes_across(&self, distance: f64) -> i32 {
        (self.to_lattice.matrix2.abs() * DVec2::splat(distance)).max_element().ceil() as i32
    }

    /// `None` if no search has come near the node.
    #[inline(always)]
    pub fn known_index(&mut self, node: IVec2) -> Option<usize> {
        let (key, within) = (page_key(node), node & (PAGE_SIZE - 1));
        let [x, y] = [key, key >> 32].map(|page| page as usize % RECENT_SIDE);
        let recent = &mut self.recent_pages[y * RECENT_SIDE + x];
        if recent.0 != key {
            std::hint::cold_path();
            *recent = (key, *self.pages.get(&key)?);
        }
        Some(recent.1 + (within.y * PAGE_SIZE + within.x) as usize)
    }

    #[inline(always)]
    pub fn index(&mut self, node: IVec2) -> usize {
        self.known_index(node).unwrap_or_else(|| self.add_page(node))
    }

    #[cold]
    fn add_page(&mut self, node: IVec2) -> usize {
        self.pages.insert(page_key(node), self.nodes.len());
        self.nodes.resize(self.nodes.len() + PAGE_NODES, Node { cost: UNKNOWN, steps: None });
        self.index(node)
    }

    /// The index of a neighbour of the node that has `index`.
    #[inline]
    pub fn neighbor_index(&mut self, node: IVec2, index: usize, step: IVec2) -> usize {
        match ((node ^ (node + step)) & !(PAGE_SIZE - 1)) == IVec2::ZERO {
            true => index.wrapping_add_signed((step.y * PAGE_SIZE + step.x) as isize),
            false => self.index(node + step),
        }
    }

    pub fn is_open(&mut self, map: &TileMapBody, node: IVec2) -> bool {
        let index = self.index(node);
        if self.nodes[index].cost == UNKNOWN {
            self.nodes[index].cost = self.find_cost(map, node);
        }
        self.nodes[index].cost != CLOSED
    }

    fn find_cost(&self, map: &TileMapBody, node: IVec2) -> u32 {
        let (point, radius) = (self.point(node), self.walker.radius);
        if radius == 0.0 {
            let is_open = map.waypoint(point).is_some_and(|waypoint| map.is_walkable(waypoint.cell));
            return if is_open { in_units(map.cost_at(point, &self.walker)) } else { CLOSED };
        }
        // A node between cells has the highest of their costs, and one on the map's edge is outside it.
        let around = [(0.25, 0.25), (-0.25, 0.25), (0.25, -0.25), (-0.25, -0.25)]
            .map(|offset| point + self.to_world.matrix2 * DVec2::from(offset));
        if around.iter().any(|&near| map.waypoint(near).is_none()) || !map.fits_along(point, point, radius) {
            return CLOSED;
        }
        around.into_iter().map(|near| in_units(map.cost_at(near, &self.walker))).fold(1, u32::max)
    }

    /// A bit for each of `STEPS` that can be taken from an open node. Each can be taken back too.
    #[inline]
    pub fn steps(&mut self, map: &TileMapBody, node: IVec2, index: usize) -> u8 {
        self.nodes[index].steps.unwrap_or_else(|| {
            let steps = self.find_steps(map, node);
            *self.nodes[index].steps.insert(steps)
        })
    }

    #[cold]
    fn find_steps(&mut self, map: &TileMapBody, node: IVec2) -> u8 {
        let (open, radius) = (STEPS.map(|step| self.is_open(map, node + step)), self.walker.radius);
        // Between open cells there can be only walls too thin to block either.
        let reach = self.to_world.matrix2.abs() * DVec2::ONE + radius + LINEAR_SLOP;
        let is_near_wall = map.any_wall(GridAabb::from_center(self.point(node), reach), |wall| {
            radius > 0.0 || wall.hull.is_thinner_than(FENCE_THICKNESS)
        });
        let may_cut_corners = radius > 0.0 || self.grid.is_hexagonal();
        let can_take = |&step: &usize| {
            let mut ends = [node, node + STEPS[step]];
            ends.sort_by_key(IVec2::to_array);
            open[step]
                && self.lengths[step] != 0
                && (step < 4 || may_cut_corners || (open[step - 4] && open[(step - 3) % 4]))
                && (!is_near_wall || map.fits_along(self.point(ends[0]), self.point(ends[1]), radius))
        };
        (0..STEPS.len()).filter(can_take).fold(0, |steps, step| steps | 1 << step)
    }

    /// The cost of one of `STEPS` between two open nodes. Half of it lies in each.
    #[inline]
    pub fn step_cost(&self, step: usize, from: usize, to: usize) -> u64 {
        u64::from(self.lengths[step]) * u64::from(self.nodes[from].cost + self.nodes[to].cost)
    }

    /// The least that a path can cost: the heuristic of A*.
    #[inline]
    pub fn estimate(&self, from: IVec2, to: IVec2) -> u64 {
        let gap = to - from;
        let diagonal = match self.lengths[if (gap.x < 0) == (gap.y < 0) { 4 } else { 5 }] {
            0 => 2 * STRAIGHT_COST,
            length => length,
        };
        let (long, short) = (gap.abs().max_element() as u64, gap.abs().min_element() as u64);
        ((long - short) * u64::from(STRAIGHT_COST) + short * u64::from(diagonal))
            * 2
            * u64::from(self.least_cost)
    }
}
