//! The cached layout of a row or a column: a segment tree of its children's sizes, so one change takes O(log n).
//!
//! Lengths are defined by sequential addition. The tree's partial sums give the same bits as long as no
//! addition rounds, which holds for all but unusual fractions of a pixel. With one of those, it adds
//! sequentially.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::NodeId;

/// Whether it is a whole number of 256ths of a pixel, and small enough that a million such add up exactly.
fn is_plain(pixels: f64) -> bool {
    pixels.abs() <= 1e6 && (pixels * 256.0).fract() == 0.0
}

/// The total size of boxes that are stacked along an axis.
pub(crate) fn line_up(sizes: impl Iterator<Item = DVec2>, axis: usize, spacing: f64) -> DVec2 {
    let join = |all: DVec2, size: DVec2| {
        let mut joined = all.max(size);
        joined[axis] = (all[axis] + spacing + size[axis]).max(0.0);
        joined
    };
    sizes.reduce(join).unwrap_or_default()
}

/// How a row or a column distributes its free space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spread {
    /// The space before the first child.
    pub start: f64,
    /// The extra length of each child that expands.
    pub gain: f64,
}

/// A node of the segment tree: the totals of a range of children.
#[derive(Clone, Copy, Default, PartialEq)]
struct Run {
    /// Without spacing.
    length: f64,
    breadth: f64,
    /// The number of children that take space.
    count: u32,
    growing: u32,
    has_odd_length: bool,
}

impl Run {
    fn and(self, other: Self) -> Self {
        Self {
            length: self.length + other.length,
            breadth: self.breadth.max(other.breadth),
            count: self.count + other.count,
            growing: self.growing + other.growing,
            has_odd_length: self.has_odd_length | other.has_odd_length,
        }
    }
}

pub(crate) struct Line {
    axis: usize,
    spacing: f64,
    /// The width that the children were offered.
    pub offered: Option<f64>,
    /// The children that must be measured again. It may hold duplicates.
    pub stale: Vec<NodeId>,
    places: FxHashMap<NodeId, usize>,
    /// The segment tree: node `n` sums `2n` and `2n + 1`, and the second half has a leaf for each child.
    runs: Vec<Run>,
    /// The cached results of sequential addition.
    size_in_turn: Option<DVec2>,
    starts_in_turn: Option<(Spread, Vec<f64>)>,
}

impl Line {
    /// Every child is dirty at first.
    pub fn new(axis: usize, spacing: f64, offered: Option<f64>, children: Vec<NodeId>) -> Self {
        let first = children.len().next_power_of_two();
        Self {
            axis,
            spacing,
            offered,
            places: children.iter().copied().zip(first..).collect(),
            stale: children,
            runs: vec![Run::default(); 2 * first],
            size_in_turn: None,
            starts_in_turn: None,
        }
    }

    /// Returns false if so many children are dirty that it is better to rebuild the whole tree.
    pub fn note_change(&mut self, child: NodeId) -> bool {
        self.stale.extend(self.places.contains_key(&child).then_some(child));
        self.stale.len() <= self.places.len()
    }

    /// Stores a child's desired size, or `None` if it takes no space.
    pub fn set(&mut self, child: NodeId, size: Option<DVec2>, expands: bool) {
        let run = size.map_or_else(Run::default, |size| {
            let (length, breadth) = (size[self.axis], size[1 - self.axis]);
            let is_plain = is_plain(length) && is_plain(self.spacing) && length + self.spacing >= 0.0;
            Run { length, breadth, count: 1, growing: expands.into(), has_odd_length: !is_plain }
        });
        let mut at = self.places[&child];
        if std::mem::replace(&mut self.runs[at], run) != run {
            (self.size_in_turn, self.starts_in_turn) = (None, None);
            while at > 1 {
                at /= 2;
                self.runs[at] = self.runs[2 * at].and(self.runs[2 * at + 1]);
            }
        }
    }

    pub fn growing(&self) -> usize {
        self.runs[1].growing as usize
    }

    pub fn size_of(&self, child: NodeId) -> DVec2 {
        self.box_of(self.runs[self.places[&child]])
    }

    /// The total size of all the children, with the spacing.
    pub fn size(&mut self) -> DVec2 {
        let all = self.runs[1];
        if !all.has_odd_length {
            let length = all.length + f64::from(all.count.saturating_sub(1)) * self.spacing;
            return self.box_of(Run { length, ..all });
        }
        let sizes = self.each().iter().filter(|run| run.count > 0).map(|&run| self.box_of(run));
        let size = self.size_in_turn.unwrap_or_else(|| line_up(sizes, self.axis, self.spacing));
        *self.size_in_turn.insert(size)
    }

    /// A child's offset along the main axis.
    pub fn start_of(&mut self, child: NodeId, spread: Spread) -> f64 {
        let (mut at, spacing) = (self.places[&child], self.spacing);
        let extent =
            |run: &Run| run.length + f64::from(run.growing) * spread.gain + f64::from(run.count) * spacing;
        let mut along = spread.start;
        if !self.runs[1].has_odd_length && is_plain(spread.start) && is_plain(spread.gain) {
            while at > 1 {
                along += if at % 2 == 1 { extent(&self.runs[at - 1]) } else { 0.0 };
                at /= 2;
            }
            return along;
        }
        let cached = self.starts_in_turn.take().filter(|cached| cached.0 == spread).map(|cached| cached.1);
        let advance = |run| {
            let start = along;
            along += extent(run);
            start
        };
        let starts = cached.unwrap_or_else(|| self.each().iter().map(advance).collect());
        let index = at - self.runs.len() / 2;
        self.starts_in_turn.insert((spread, starts)).1[index]
    }

    fn each(&self) -> &[Run] {
        &self.runs[self.runs.len() / 2..][..self.places.len()]
    }

    fn box_of(&self, run: Run) -> DVec2 {
        if self.axis == 0 { DVec2::new(run.length, run.breadth) } else { DVec2::new(run.breadth, run.length) }
    }
}
