//! Shortest ways over a grid, in eight directions and never across a corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use rustc_hash::FxHashMap;

/// The most cells that one search visits: all of a map 1,024 cells square.
pub const MAX_SEARCH: usize = 1 << 20;

/// After this many cells the search tries from the goal, which is often shut in a small room.
const FIRST_TRY: usize = 4096;

/// Whole numbers in nearly the ratio of 1 to the root of 2, so that equal ways tie exactly.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;

enum Outcome {
    Found(Vec<IVec2>),
    NoWay,
    GaveUp,
}

/// The cells after `from`, up to `to`. It has none if there is no way within `limit` visited cells.
/// `from` need not be open.
pub(crate) fn find_path(from: IVec2, to: IVec2, limit: usize, is_open: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
    if !is_open(to) {
        return Vec::new();
    }
    if from == to {
        return vec![to];
    }
    let mut outcome = search(from, to, limit.min(FIRST_TRY), &is_open);
    if matches!(outcome, Outcome::GaveUp)
        && limit > FIRST_TRY
        && !matches!(search(to, from, FIRST_TRY, &|cell| cell == from || is_open(cell)), Outcome::NoWay)
    {
        outcome = search(from, to, limit, &is_open);
    }
    if let Outcome::Found(cells) = outcome { cells } else { Vec::new() }
}

fn search(from: IVec2, to: IVec2, mut limit: usize, is_open: &impl Fn(IVec2) -> bool) -> Outcome {
    let estimate = |cell: IVec2| {
        let gap = (to - cell).abs().as_uvec2();
        gap.max_element() * STRAIGHT + gap.min_element() * (DIAGONAL - STRAIGHT)
    };
    // For each cell, the least cost so far and the cell before it.
    let mut best = FxHashMap::from_iter([(from, (0, from))]);
    let mut frontier = BinaryHeap::from([(Reverse(estimate(from)), 0, from.to_array())]);
    while let Some((_, cost, cell)) = frontier.pop() {
        let cell = IVec2::from(cell);
        if cell == to {
            let back = std::iter::successors(Some(to), |cell| Some(best[cell].1));
            let mut cells: Vec<_> = back.take_while(|&cell| cell != from).collect();
            cells.reverse();
            return Outcome::Found(cells);
        }
        if cost > best[&cell].0 {
            continue;
        }
        if limit == 0 {
            return Outcome::GaveUp;
        }
        limit -= 1;
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| (step, is_open(cell + step)));
        let mut reach = |next: IVec2, cost: u32| {
            let known = best.entry(next).or_insert((u32::MAX, cell));
            if cost < known.0 {
                *known = (cost, cell);
                frontier.push((Reverse(cost + estimate(next)), cost, next.to_array()));
            }
        };
        for (index, &(step, _)) in sides.iter().enumerate().filter(|(_, side)| side.1) {
            reach(cell + step, cost + STRAIGHT);
            let (turn, is_turn_open) = sides[(index + 1) % 4];
            if is_turn_open && is_open(cell + step + turn) {
                reach(cell + step + turn, cost + DIAGONAL);
            }
        }
    }
    Outcome::NoWay
}
