//! Navigation beyond the plain grid: walkers with a radius, tile costs, staggered cells, smoothing and flow fields.
//!
//! Graphs and fields are caches that depend only on the map, so no result depends on which have been built.

mod cache;
mod flow;
mod graph;
mod search;
mod smoothing;
mod wide;

use std::rc::Rc;

pub(super) use cache::NavigationCache;
pub use flow::Flow;
use glam::{DVec2, IVec2};
use hotfoot_problem::did_you_mean;

use self::search::Search;
use super::TileMapBody;
use crate::map::{MAX_SEARCH_CELLS, Map};
use crate::{NodeId, Physics, TileMap, Tree, check};

/// The range of a tile's cost. The graph counts in steps of the least.
const MIN_COST: f64 = 0.01;
const MAX_COST: f64 = 10_000.0;
/// In cells. The time that a search takes grows with its square.
const MAX_RADIUS: f64 = 16.0;

/// What decides where someone can go, and at what cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walker {
    /// In the world's pixels.
    pub radius: f64,
    /// By a tile's class or a layer's name. Any other cell costs 1.
    pub costs: Vec<(Rc<str>, f64)>,
}

#[derive(Clone, Debug)]
pub struct PathOptions {
    pub walker: Walker,
    pub is_smooth: bool,
    /// The most cells to visit.
    pub limit: usize,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { walker: Walker::default(), is_smooth: false, limit: MAX_SEARCH_CELLS }
    }
}

impl Walker {
    /// `id` must be a live TileMap.
    fn check(&self, tree: &Tree, id: NodeId) -> Result<(), String> {
        let Some(map) = tree.get::<TileMap>(id).map().filter(|_| *self != Self::default()) else {
            return Ok(());
        };
        let cell = tree.global_transform(id).matrix2.abs() * map.grid.cell_size;
        check::within(self.radius, 0.0, cell.min_element() * MAX_RADIUS)
            .map_err(|why| format!("`radius`: {why}"))?;
        self.costs.iter().try_for_each(|(name, cost)| self.check_cost(map, name, *cost))
    }

    /// A name that the map lacks is allowed, as other levels may have it, unless it looks like a typo.
    fn check_cost(&self, map: &Map, name: &Rc<str>, cost: f64) -> Result<(), String> {
        check::within(cost, MIN_COST, MAX_COST).map_err(|why| format!("the cost of `{name}`: {why}"))?;
        if map.collision_names().any(|known| known == name) {
            return Ok(());
        }
        let unused = map.collision_names().filter(|&known| self.costs.iter().all(|(used, _)| used != known));
        did_you_mean(name, unused)
            .map_or(Ok(()), |help| Err(format!("the map has no layer or class `{name}`; {help}")))
    }
}

impl TileMapBody {
    /// The node of a cell, which counts from the map's first, for a walker with no radius.
    #[inline]
    fn node_of(&self, cell: IVec2) -> IVec2 {
        let grid = &self.rules.map.grid;
        grid.lattice_of(grid.span.low + cell)
    }

    /// As [`find_path`](crate::map::find_path), for a walker with costs or on staggered cells.
    pub(super) fn weighted_path(&self, ends: [(IVec2, &[IVec2]); 2], options: &PathOptions) -> Vec<IVec2> {
        let grid = self.rules.map.grid;
        let node = |cell: &IVec2| self.node_of(*cell);
        let [from, to] =
            ends.map(|(cell, entries)| (node(&cell), entries.iter().map(node).collect::<Vec<_>>()));
        let nodes = self.navigation.with_graph(self, &options.walker, |graph| {
            Search::path(graph, self, [(from.0, &from.1), (to.0, &to.1)], options.limit)
        });
        nodes.into_iter().map(|node| grid.cell_of(node) - grid.span.low).collect()
    }

    fn path(&self, [from, to]: [DVec2; 2], options: &PathOptions) -> Vec<DVec2> {
        let mut points = match options.walker.radius > 0.0 {
            true => self.wide_path([from, to], options),
            false => self.path_through_cells([from, to], options),
        };
        if (options.is_smooth || options.walker.radius > 0.0)
            && points
                .last()
                .is_some_and(|&last| last != to && self.fits_along(last, to, options.walker.radius))
        {
            points.push(to);
        }
        if options.is_smooth { self.smoothed(from, points, &options.walker) } else { points }
    }
}

impl Physics {
    #[inline]
    fn tile_map_of(&mut self, tree: &mut Tree, node: NodeId) -> Option<&TileMapBody> {
        self.sync(tree);
        self.store.tiles.of(self.body_of(node)?)
    }

    /// Finds a path with A* through the TileMap `node`. Returns the centres of the cells from one point's cell to the
    /// other's, without the first unless it is also the last. If a wall shares the goal's cell, or the path is smoothed
    /// or for a radius, the last point is the goal itself. The result is empty if no path is found.
    pub fn find_path(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        [from, to]: [DVec2; 2],
        options: &PathOptions,
    ) -> Result<Vec<DVec2>, String> {
        let ends = [check::finite_vector(from)?, check::finite_vector(to)?];
        options.walker.check(tree, node)?;
        Ok(self.tile_map_of(tree, node).map_or_else(Vec::new, |tile_map| tile_map.path(ends, options)))
    }
}
