//! A* pathfinding on a grid, in eight directions and without cutting corners.

use glam::{IVec2, ivec2};

use super::bucket_queue::{BUCKET_COUNT, BucketQueue};

/// The most cells that one search visits: all of a map 1,024 cells square.
pub const MAX_SEARCH_CELLS: usize = 1 << 20;

/// After this many cells, a reverse search checks whether the goal is enclosed, as it often is in a small room.
const REVERSE_SEARCH_AFTER: usize = 4096;

/// Step costs. They are integers in nearly the ratio 1 to √2, so that paths of equal length tie exactly.
pub(crate) const STRAIGHT_COST: u32 = 408;
pub(crate) const DIAGONAL_COST: u32 = 577;
// A step adds at most its length to both the cost and the heuristic.
const _: () = assert!(2 * DIAGONAL_COST < BUCKET_COUNT as u32);

/// The four straight steps, and then the diagonal between each of those and the next.
pub(crate) const STEPS: [IVec2; 8] =
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

/// The width and height of a chunk, in cells. A chunk's walls are the bits of a `u64`, row by row.
pub(crate) const WALL_CHUNK_SIZE: i32 = 8;
/// The width and height of a page, in cells. A search allocates only the pages that it reaches.
const PAGE_SIZE: i32 = 2 * WALL_CHUNK_SIZE;

/// The cost of a blocked cell. No path can improve on it, so the cell is never entered.
const BLOCKED: u32 = 0;
const START: u32 = 1;
const UNREACHED: u32 = u32::MAX;
/// Stored instead of a parent step for the cells that the search starts from.
const NO_STEP: u8 = u8::MAX;

enum SearchOutcome {
    Found(Vec<IVec2>),
    NoPath,
    LimitReached,
}

/// Three bit masks for one chunk: the blocked cells, the cells with a thin wall along their right side, and the cells
/// with one along their bottom.
type WallMasks = [u64; 3];

/// A point's cell, and its entry cells: the open cells through which a path can leave or reach the point. Those are the
/// cell itself, or some of its neighbours.
type PathEndpoint<'a> = (IVec2, &'a [IVec2]);

/// Returns the cells of a shortest path from an entry cell of one endpoint to one of the other, both included. The
/// result is empty if no path is found within `limit` visited cells. Cells count from 0 up to `size`, which is at most
/// 65,536. `walls` takes a chunk's coordinates, in chunks.
pub(crate) fn find_path(
    size: IVec2,
    [from, to]: [PathEndpoint; 2],
    limit: usize,
    walls: impl Fn(IVec2) -> WallMasks,
) -> Vec<IVec2> {
    if from.1.is_empty() || to.1.is_empty() {
        return Vec::new();
    }
    let search = |from, to, limit| AStar::new(size, &walls).search(from, to, limit);
    let is_enclosed = || {
        limit <= REVERSE_SEARCH_AFTER
            || matches!(search(to, from, REVERSE_SEARCH_AFTER), SearchOutcome::NoPath)
    };
    let mut costs = AStar::new(size, &walls);
    let mut open_set = costs.begin(from, to.0);
    let mut outcome = costs.expand(&mut open_set, to, limit.min(REVERSE_SEARCH_AFTER));
    if matches!(outcome, SearchOutcome::LimitReached) && !is_enclosed() {
        outcome = costs.expand(&mut open_set, to, limit - REVERSE_SEARCH_AFTER);
    }
    if let SearchOutcome::Found(cells) = outcome { cells } else { Vec::new() }
}

fn bit_of(within_square: IVec2) -> i32 {
    within_square.y * WALL_CHUNK_SIZE + within_square.x
}

#[inline]
fn heuristic(from: IVec2, to: IVec2) -> u32 {
    let gap = (to - from).abs().as_uvec2();
    gap.max_element() * STRAIGHT_COST + gap.min_element() * (DIAGONAL_COST - STRAIGHT_COST)
}

/// Packs a queue item. The cost is in the high bits, so ties are broken in favour of the path that has come furthest.
#[inline]
fn pack(cost: u32, cell: IVec2) -> u64 {
    u64::from(cost) << 32 | (cell.x as u64) << 16 | cell.y as u64
}

#[inline]
fn unpack(item: u64) -> (u32, IVec2) {
    ((item >> 32) as u32, ivec2((item >> 16) as u16 as i32, item as u16 as i32))
}

/// The state of one A* search: the cost and the parent of each cell, in pages that are allocated on demand.
struct AStar<'a> {
    size: IVec2,
    walls: &'a dyn Fn(IVec2) -> WallMasks,
    /// The page table: each page's offset in `costs` and `steps`, or 0 if it is not allocated. It has a border of one
    /// page all round.
    pages: Vec<u32>,
    pages_across: i32,
    /// The lowest cost found so far for each cell (the g score).
    costs: Vec<u32>,
    /// For each cell, the index in `STEPS` of the step that led to it.
    steps: Vec<u8>,
    /// Whether any page has a thin wall. Few maps do.
    has_thin_walls: bool,
}

impl<'a> AStar<'a> {
    fn new(size: IVec2, walls: &'a dyn Fn(IVec2) -> WallMasks) -> Self {
        let count = size / PAGE_SIZE + 2;
        let pages = vec![0; count.element_product() as usize];
        Self {
            size,
            walls,
            pages,
            pages_across: count.x,
            costs: vec![BLOCKED],
            steps: vec![0],
            has_thin_walls: false,
        }
    }

    #[inline(always)]
    fn page_of(&self, cell: IVec2) -> usize {
        let page = (cell >> PAGE_SIZE.ilog2()) + 1;
        (page.y * self.pages_across + page.x) as usize
    }

    /// Returns a cell's index in `costs` and `steps`. Its page must be allocated.
    #[inline(always)]
    fn cell_index(&self, cell: IVec2) -> usize {
        let within = cell & (PAGE_SIZE - 1);
        self.pages[self.page_of(cell)] as usize + (within.y * PAGE_SIZE + within.x) as usize
    }

    /// Returns a cell's index, and allocates its page if need be. The cell may be just outside the map.
    #[inline(always)]
    fn prepare(&mut self, cell: IVec2) -> usize {
        if self.pages[self.page_of(cell)] == 0 {
            self.allocate_page(cell & !(PAGE_SIZE - 1));
        }
        self.cell_index(cell)
    }

    #[cold]
    fn allocate_page(&mut self, corner: IVec2) {
        let (page, start) = (self.page_of(corner), self.costs.len());
        self.pages[page] = start as u32;
        self.costs.resize(start + (PAGE_SIZE * PAGE_SIZE) as usize, BLOCKED);
        self.steps.resize(self.costs.len(), 0);
        for square in
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| corner + offset * WALL_CHUNK_SIZE)
        {
            let inside = (self.size - square).min(IVec2::splat(WALL_CHUNK_SIZE));
            if square.min_element() < 0 || inside.min_element() <= 0 {
                continue;
            }
            let ([walls, right, below], first) =
                ((self.walls)(square / WALL_CHUNK_SIZE), self.cell_index(square));
            self.has_thin_walls |= right | below != 0;
            for y in 0..inside.y {
                let row = &mut self.costs[first + (y * PAGE_SIZE) as usize..][..inside.x as usize];
                for (x, cost) in (0..).zip(row) {
                    *cost = if walls >> bit_of(ivec2(x, y)) & 1 == 0 { UNREACHED } else { BLOCKED };
                }
            }
        }
    }

    fn search(mut self, from: PathEndpoint, to: PathEndpoint, limit: usize) -> SearchOutcome {
        let mut open_set = self.begin(from, to.0);
        self.expand(&mut open_set, to, limit)
    }

    fn begin(&mut self, (from, entry_cells): PathEndpoint, to: IVec2) -> BucketQueue {
        let mut open_set = BucketQueue::new(START + heuristic(from, to));
        for &entry_cell in entry_cells {
            let (place, cost) = (self.prepare(entry_cell), START + heuristic(from, entry_cell));
            (self.costs[place], self.steps[place]) = (cost, NO_STEP);
            open_set.push(cost + heuristic(entry_cell, to), pack(cost, entry_cell));
        }
        open_set
    }

    /// The main loop of A*. It expands at most `limit` cells, and can be called again to resume.
    fn expand(
        &mut self,
        open_set: &mut BucketQueue,
        (to, entry_cells): PathEndpoint,
        mut limit: usize,
    ) -> SearchOutcome {
        loop {
            let is_best = |item| {
                let (cost, cell) = unpack(item);
                cost == self.costs[self.cell_index(cell)]
            };
            let Some(item) = open_set.pop(is_best) else { return SearchOutcome::NoPath };
            let (cost, cell) = unpack(item);
            // The heuristic is exact from an entry cell, so the first one popped is the best.
            if entry_cells.contains(&cell) {
                return SearchOutcome::Found(self.reconstruct_path(cell));
            }
            if limit == 0 {
                open_set.push(cost + heuristic(cell, to), item);
                return SearchOutcome::LimitReached;
            }
            limit -= 1;
            let places = self.neighbor_indices(cell);
            let cost_of = |step: usize| cost + if step < 4 { STRAIGHT_COST } else { DIAGONAL_COST };
            // Bit masks avoid branches here, which the processor would mispredict.
            let (mut open, mut better) = (0u32, 0u32);
            for (step, &place) in places.iter().enumerate() {
                open |= u32::from(step < 4 && self.costs[place] != BLOCKED) << step;
                better |= u32::from(cost_of(step) < self.costs[place]) << step;
            }
            better &= open | (open & (open >> 1 | open << 3)) << 4;
            if self.has_thin_walls {
                better &= self.steps_clear_of_thin_walls(cell, open);
            }
            while better != 0 {
                let step = better.trailing_zeros() as usize % STEPS.len();
                better &= better - 1;
                let (next, cost) = (cell + STEPS[step], cost_of(step));
                (self.costs[places[step]], self.steps[places[step]]) = (cost, step as u8);
                open_set.push(cost + heuristic(next, to), pack(cost, next));
            }
        }
    }

    /// Returns a bit for each of `STEPS` that neither crosses a thin wall nor passes the end of one. `open` has the
    /// straight steps that lead to an open cell.
    #[cold]
    fn steps_clear_of_thin_walls(&self, cell: IVec2, open: u32) -> u32 {
        let is_clear = |cell: IVec2, side: usize| {
            let owner = cell.min(cell + STEPS[side]);
            (self.walls)(owner / WALL_CHUNK_SIZE)[1 + side % 2] >> bit_of(owner % WALL_CHUNK_SIZE) & 1 == 0
        };
        let is_free = |side: usize| open >> side & 1 != 0 && is_clear(cell, side);
        (0..4).filter(|&side| is_free(side)).fold(0, |steps, side| {
            let next = (side + 1) % 4;
            let is_corner_free =
                is_free(next) && is_clear(cell + STEPS[side], next) && is_clear(cell + STEPS[next], side);
            steps | 1 << side | u32::from(is_corner_free) << (4 + side)
        })
    }

    /// Returns the indices of a cell's neighbours, in the order of `STEPS`.
    #[inline(always)]
    fn neighbor_indices(&mut self, cell: IVec2) -> [usize; 8] {
        let mut places = [self.cell_index(cell); 8];
        let is_on_edge = ((cell + 1) & (PAGE_SIZE - 1)).min_element() <= 1;
        if is_on_edge {
            for (place, step) in places.iter_mut().zip(STEPS) {
                *place = self.prepare(cell + step);
            }
        } else {
            for (place, step) in places.iter_mut().zip(STEPS) {
                *place = place.wrapping_add_signed((step.y * PAGE_SIZE + step.x) as isize);
            }
        }
        places
    }

    fn reconstruct_path(&self, mut cell: IVec2) -> Vec<IVec2> {
        let mut cells = vec![cell];
        while let Some(step) = STEPS.get(usize::from(self.steps[self.cell_index(cell)])) {
            cell -= step;
            cells.push(cell);
        }
        cells.reverse();
        cells
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};
    use rustc_hash::FxHashMap;

    use super::*;

    fn step_cost(from: IVec2, step: IVec2, is_open: &impl Fn(IVec2) -> bool) -> Option<u32> {
        let crossed = [step, step * IVec2::X, step * IVec2::Y];
        let is_free = crossed.into_iter().all(|part| part == IVec2::ZERO || is_open(from + part));
        (STEPS.contains(&step) && is_free).then(|| heuristic(IVec2::ZERO, step))
    }

    /// The reference result, from Dijkstra's algorithm.
    fn dijkstra(from: IVec2, is_open: &impl Fn(IVec2) -> bool) -> FxHashMap<IVec2, u32> {
        let (mut least, mut queue) = (FxHashMap::default(), BTreeSet::from([(0, from.to_array())]));
        while let Some((cost, cell)) = queue.pop_first().map(|(cost, cell)| (cost, IVec2::from(cell))) {
            least.entry(cell).or_insert_with(|| {
                let reach = |step| Some((cost + step_cost(cell, step, is_open)?, (cell + step).to_array()));
                queue.extend(STEPS.into_iter().filter_map(reach));
                cost
            });
        }
        least
    }

    #[test]
    fn every_path_is_walkable_and_shortest() {
        let (mut random, mut found) = (Pcg32::seed_from_u64(1), 0);
        for size in [ivec2(1, 9), ivec2(16, 16), ivec2(15, 33), ivec2(47, 32), ivec2(121, 110)].repeat(2) {
            let squares: Vec<_> = (0..256).map(|_| random.next_u64() & random.next_u64()).collect();
            let walls = |square: IVec2| squares[(square.y * 16 + square.x) as usize];
            let is_open = |cell: IVec2| {
                cell == cell.clamp(IVec2::ZERO, size - 1)
                    && walls(cell / WALL_CHUNK_SIZE) >> bit_of(cell % WALL_CHUNK_SIZE) & 1 == 0
            };
            let mut any_cell = || ivec2(random.next_u32() as i32, random.next_u32() as i32).rem_euclid(size);
            let from = std::iter::repeat_with(&mut any_cell).find(|&cell| is_open(cell)).unwrap();
            let least = dijkstra(from, &is_open);
            for to in (0..30).map(|_| any_cell()).filter(|&to| to != from && is_open(to)) {
                let cells =
                    find_path(size, [(from, &[from]), (to, &[to])], MAX_SEARCH_CELLS, |at| [walls(at), 0, 0]);
                let walk = |(at, cost), &next| (next, cost + step_cost(at, next - at, &is_open).unwrap());
                let expected = least.get(&to).map_or((from, 0), |&cost| (to, cost));
                assert_eq!(cells.iter().skip(1).fold((from, 0), walk), expected, "from {from} in {size}");
                found += usize::from(!cells.is_empty());
            }
        }
        assert!(found > 50, "{found}");
    }

    #[test]
    fn a_search_resumes_after_the_reverse_search_up_to_its_limit() {
        let [from, to] = [IVec2::ZERO, ivec2(65_535, 0)];
        let length =
            |limit| find_path(ivec2(65_536, 1), [(from, &[from]), (to, &[to])], limit, |_| [0; 3]).len();
        assert_eq!([length(65_534), length(65_535)], [0, 65_536]);
    }
}
