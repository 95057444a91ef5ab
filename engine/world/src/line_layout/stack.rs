//! The cached layout of a row or a column: a segment tree of its children's sizes, so one change takes O(log n).
//!
//! Lengths are defined by sequential addition. The tree's partial sums give the same bits as long as no
//! addition rounds, which holds for all but unusual fractions of a pixel. With one of those, it adds
//! sequentially.

use glam::DVec2;

/// Whether it is a whole number of 256ths of a pixel, and small enough that a million such add up exactly.
fn is_exact(pixels: f64) -> bool {
    pixels.abs() <= 1e6 && (pixels * 256.0).fract() == 0.0
}

/// The total size of boxes that are stacked along an axis.
pub(crate) fn stack_size(sizes: impl Iterator<Item = DVec2>, axis: usize, spacing: f64) -> DVec2 {
    let join = |all: DVec2, size: DVec2| {
        let mut joined = all.max(size);
        joined[axis] = (all[axis] + spacing + size[axis]).max(0.0);
        joined
    };
    sizes.reduce(join).unwrap_or_default()
}

/// How a row or a column distributes its free space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FreeSpace {
    /// The space before the first child.
    pub start: f64,
    /// The extra length of each child that expands.
    pub gain: f64,
}

/// A node of the segment tree: the totals of a range of children.
#[derive(Clone, Copy, Default, PartialEq)]
struct StackSum {
    /// Without spacing.
    length: f64,
    cross_size: f64,
    /// The number of children that take space.
    count: u32,
    expanding: u32,
    is_inexact: bool,
}

impl StackSum {
    fn and(self, other: Self) -> Self {
        Self {
            length: self.length + other.length,
            cross_size: self.cross_size.max(other.cross_size),
            count: self.count + other.count,
            expanding: self.expanding + other.expanding,
            is_inexact: self.is_inexact | other.is_inexact,
        }
    }
}

pub(crate) struct StackLayout {
    axis: usize,
    spacing: f64,
    child_count: usize,
    /// The segment tree: node `n` sums `2n` and `2n + 1`, and the second half has a leaf for each child.
    sums: Vec<StackSum>,
    /// The cached results of sequential addition.
    sequential_size: Option<DVec2>,
    sequential_starts: Option<(FreeSpace, Vec<f64>)>,
}

impl StackLayout {
    pub fn new(axis: usize, spacing: f64, child_count: usize) -> Self {
        let first = child_count.next_power_of_two();
        Self {
            axis,
            spacing,
            child_count,
            sums: vec![StackSum::default(); 2 * first],
            sequential_size: None,
            sequential_starts: None,
        }
    }

    /// Stores a child's desired size, or `None` if it takes no space.
    pub fn set(&mut self, child: usize, size: Option<DVec2>, expands: bool) {
        let run = size.map_or_else(StackSum::default, |size| {
            let (length, cross_size) = (size[self.axis], size[1 - self.axis]);
            let is_plain = is_exact(length) && is_exact(self.spacing) && length + self.spacing >= 0.0;
            StackSum { length, cross_size, count: 1, expanding: expands.into(), is_inexact: !is_plain }
        });
        let mut at = self.sums.len() / 2 + child;
        if std::mem::replace(&mut self.sums[at], run) != run {
            (self.sequential_size, self.sequential_starts) = (None, None);
            while at > 1 {
                at /= 2;
                self.sums[at] = self.sums[2 * at].and(self.sums[2 * at + 1]);
            }
        }
    }

    /// Shares out the length that is left over among the children that expand, or else puts `align` of it first.
    pub fn distribute(&mut self, length: f64, align: f64) -> FreeSpace {
        let free = (length - self.size()[self.axis]).max(0.0);
        match self.sums[1].expanding {
            0 => FreeSpace { start: free * align, gain: 0.0 },
            expanding => FreeSpace { start: 0.0, gain: free / f64::from(expanding) },
        }
    }

    pub fn size_of(&self, child: usize) -> DVec2 {
        self.box_of(self.sums[self.sums.len() / 2 + child])
    }

    /// The total size of all the children, with the spacing.
    pub fn size(&mut self) -> DVec2 {
        let all = self.sums[1];
        if !all.is_inexact {
            let length = all.length + f64::from(all.count.saturating_sub(1)) * self.spacing;
            return self.box_of(StackSum { length, ..all });
        }
        let sizes = self.leaves().iter().filter(|run| run.count > 0).map(|&run| self.box_of(run));
        let size = self.sequential_size.unwrap_or_else(|| stack_size(sizes, self.axis, self.spacing));
        *self.sequential_size.insert(size)
    }

    /// A child's offset along the main axis.
    pub fn start_of(&mut self, child: usize, spread: FreeSpace) -> f64 {
        let (mut at, spacing) = (self.sums.len() / 2 + child, self.spacing);
        let extent = |run: &StackSum| {
            run.length + f64::from(run.expanding) * spread.gain + f64::from(run.count) * spacing
        };
        let mut along = spread.start;
        if !self.sums[1].is_inexact && is_exact(spread.start) && is_exact(spread.gain) {
            while at > 1 {
                along += if at % 2 == 1 { extent(&self.sums[at - 1]) } else { 0.0 };
                at /= 2;
            }
            return along;
        }
        let cached = self.sequential_starts.take().filter(|cached| cached.0 == spread).map(|cached| cached.1);
        let advance = |run| {
            let start = along;
            along += extent(run);
            start
        };
        let starts = cached.unwrap_or_else(|| self.leaves().iter().map(advance).collect());
        self.sequential_starts.insert((spread, starts)).1[child]
    }

    fn leaves(&self) -> &[StackSum] {
        &self.sums[self.sums.len() / 2..][..self.child_count]
    }

    fn box_of(&self, run: StackSum) -> DVec2 {
        if self.axis == 0 {
            DVec2::new(run.length, run.cross_size)
        } else {
            DVec2::new(run.cross_size, run.length)
        }
    }
}
