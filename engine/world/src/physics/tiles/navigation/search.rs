//! A best-first search of a [`Graph`] that can be resumed: A* with a target, and Dijkstra's algorithm without.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::graph::{Graph, PAGE_NODES};
use crate::map::STEPS;
use crate::physics::tiles::TileMapBody;

/// Stored instead of a step for the nodes that the search starts from.
const NO_STEP: u8 = STEPS.len() as u8;
const SETTLED: u8 = 1 << 7;
/// After this many nodes, a search from the other end checks whether the goal is enclosed.
const REVERSE_SEARCH_AFTER: usize = 4096;

/// A point's node, and the open nodes through which a path can leave or reach it.
pub(super) type Endpoint<'a> = (IVec2, &'a [IVec2]);

#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// The cost of the way here (the g score).
    pub cost: u64,
    /// The index in `STEPS` of the step that led here.
    step: u8,
}

impl Visit {
    /// The node before this one, unless the search started here.
    #[inline]
    pub fn parent(self, node: IVec2) -> Option<IVec2> {
        STEPS.get(usize::from(self.step)).map(|step| node - step)
    }
}

/// The visits of one page of the graph. A crowd reads only the steps, so they lie together, and stay in the cache.
#[derive(Clone)]
struct VisitPage {
    costs: [u64; PAGE_NODES],
    /// With `SETTLED`, once the cost is final.
    steps: [u8; PAGE_NODES],
}

/// In pages, so that a short search of a large graph stays cheap.
#[derive(Default)]
struct Visits(Vec<Option<Box<VisitPage>>>);

impl Visits {
    /// The cost and the step of the node with that index in the graph.
    #[inline(always)]
    fn at(&mut self, index: usize) -> (&mut u64, &mut u8) {
        let page = index / PAGE_NODES;
        if page >= self.0.len() {
            self.0.resize(page + 1, None);
        }
        let unvisited =
            || Box::new(VisitPage { costs: [u64::MAX; PAGE_NODES], steps: [NO_STEP; PAGE_NODES] });
        let page = self.0[page].get_or_insert_with(unvisited);
        (&mut page.costs[index % PAGE_NODES], &mut page.steps[index % PAGE_NODES])
    }

    #[inline(always)]
    fn settled(&self, index: usize) -> Option<Visit> {
        let (page, within) = (self.0.get(index / PAGE_NODES)?.as_ref()?, index % PAGE_NODES);
        let step = page.steps[within];
        (step & SETTLED != 0).then(|| Visit { cost: page.costs[within], step: step & !SETTLED })
    }
}

/// The bits of each coordinate in an item of the open set. They cover every node of a map.
const COORDINATE_BITS: u32 = 26;
const COORDINATE_BIAS: i32 = 1 << (COORDINATE_BITS - 1);

/// Packs an item of the open set, so that one comparison orders two. Ties go to the node with less of its way left,
/// roughly, and then by position: indices depend on earlier searches.
#[inline(always)]
fn pack(total: u64, rest: u64, node: IVec2) -> u128 {
    // The exponent and the top of the mantissa.
    let rest = u128::from((rest as f32).to_bits() >> 11);
    let node = (node + COORDINATE_BIAS).as_uvec2();
    ((u128::from(total) << 20 | rest) << COORDINATE_BITS | u128::from(node.y)) << COORDINATE_BITS
        | u128::from(node.x)
}

#[inline(always)]
fn unpack(item: u128) -> IVec2 {
    (IVec2::new(item as i32, (item >> COORDINATE_BITS) as i32) & ((1 << COORDINATE_BITS) - 1))
        - COORDINATE_BIAS
}

pub(super) struct Search {
    target: Option<IVec2>,
    visits: Visits,
    open_set: BinaryHeap<Reverse<u128>>,
    /// How many more nodes may be settled.
    budget: usize,
}

impl Search {
    /// `limit` is in cells.
    pub fn new(
        graph: &mut Graph,
        map: &TileMapBody,
        (from, entries): Endpoint,
        target: Option<IVec2>,
        limit: usize,
    ) -> Self {
        let budget = (limit + 1) * if graph.walker.radius > 0.0 { 4 } else { 1 };
        let mut search = Self { target, visits: Visits::default(), open_set: BinaryHeap::new(), budget };
        for &entry in entries {
            if graph.is_open(map, entry) {
                let index = graph.index(entry);
                search.reach(graph, entry, index, graph.estimate(from, entry), NO_STEP);
            }
        }
        search
    }

    /// The nodes of a cheapest path, with both ends, or none.
    pub fn path(graph: &mut Graph, map: &TileMapBody, [from, to]: [Endpoint; 2], limit: usize) -> Vec<IVec2> {
        let mut search = Self::new(graph, map, from, Some(to.0), limit);
        for count in 0.. {
            let Some(node) = search.settle_next(graph, map).filter(|_| !to.1.is_empty()) else { break };
            if to.1.contains(&node) {
                let parent = |&node: &IVec2| search.visits.settled(graph.index(node))?.parent(node);
                let mut nodes: Vec<_> = std::iter::successors(Some(node), parent).collect();
                nodes.reverse();
                return nodes;
            }
            if count == REVERSE_SEARCH_AFTER {
                let mut back = Self::new(graph, map, to, Some(from.0), REVERSE_SEARCH_AFTER);
                if !std::iter::from_fn(|| back.settle_next(graph, map)).any(|node| from.1.contains(&node))
                    && back.budget > 0
                {
                    break;
                }
            }
        }
        Vec::new()
    }

    pub fn size(&self) -> usize {
        self.visits.0.iter().flatten().count() * PAGE_NODES
    }

    /// The next node toward the start, if the search has settled this one and did not start there.
    #[inline(always)]
    pub fn known_parent(&self, graph: &mut Graph, node: IVec2) -> Option<IVec2> {
        self.visits.settled(graph.known_index(node)?)?.parent(node)
    }

    /// Searches on until an open node is settled. `None` if it never is.
    #[inline]
    pub fn settle(&mut self, graph: &mut Graph, map: &TileMapBody, node: IVec2) -> Option<Visit> {
        let index = graph.index(node);
        while self.visits.settled(index).is_none() {
            self.settle_next(graph, map)?;
        }
        self.visits.settled(index)
    }

    #[inline(always)]
    fn reach(&mut self, graph: &Graph, node: IVec2, index: usize, cost: u64, step: u8) {
        let visit = self.visits.at(index);
        if cost < *visit.0 {
            (*visit.0, *visit.1) = (cost, step);
            let rest = self.target.map_or(0, |target| graph.estimate(node, target));
            self.open_set.push(Reverse(pack(cost + rest, rest, node)));
        }
    }

    fn settle_next(&mut self, graph: &mut Graph, map: &TileMapBody) -> Option<IVec2> {
        while self.budget > 0 {
            let node = unpack(self.open_set.pop()?.0);
            let index = graph.index(node);
            let (&mut cost, step) = self.visits.at(index);
            if std::mem::replace(step, *step | SETTLED) & SETTLED != 0 {
                continue;
            }
            self.budget -= 1;
            let mut steps = graph.steps(map, node, index);
            while steps != 0 {
                let step = steps.trailing_zeros() as usize;
                steps &= steps - 1;
                let next = graph.neighbor_index(node, index, STEPS[step]);
                self.reach(
                    graph,
                    node + STEPS[step],
                    next,
                    cost + graph.step_cost(step, index, next),
                    step as u8,
                );
            }
            return Some(node);
        }
        None
    }
}
