//! The cached layout of the children of a row, a column or a grid.

mod grid;
mod stack;

use glam::DVec2;
pub(crate) use grid::GridLayout;
use rustc_hash::FxHashMap;
pub(crate) use stack::{StackLayout, stack_size};

use crate::NodeId;

/// Their methods take the index of a child.
pub(crate) enum Arrangement {
    Stack(StackLayout),
    Grid(GridLayout),
}

pub(crate) struct LineLayout {
    /// The width that the children were offered.
    pub offered: Option<f64>,
    pub children: Vec<NodeId>,
    /// The indices of the children that are never lined up, such as sprites.
    pub loose: Vec<usize>,
    /// The indices of the children that must be measured again. It may hold duplicates.
    pub dirty: Vec<usize>,
    pub arrangement: Arrangement,
    indices: FxHashMap<NodeId, usize>,
}

impl LineLayout {
    /// Every child is dirty at first.
    pub fn new(
        offered: Option<f64>,
        children: Vec<NodeId>,
        loose: Vec<usize>,
        arrangement: Arrangement,
    ) -> Self {
        let (indices, dirty) =
            (children.iter().copied().zip(0..).collect(), (0..children.len()).rev().collect());
        Self { offered, children, loose, dirty, arrangement, indices }
    }

    pub fn index_of(&self, child: NodeId) -> usize {
        self.indices[&child]
    }

    /// Returns false if so many children are dirty that it is better to start again.
    pub fn mark_dirty(&mut self, child: NodeId) -> bool {
        self.dirty.extend(self.indices.get(&child).filter(|&index| self.dirty.last() != Some(index)));
        self.dirty.len() <= 2 * self.children.len()
    }

    /// Stores a child's desired size, or `None` if it takes no space.
    pub fn set(&mut self, child: usize, size: Option<DVec2>, expands: bool) {
        match &mut self.arrangement {
            Arrangement::Stack(stack) => stack.set(child, size, expands),
            Arrangement::Grid(grid) => grid.set(child, size, expands),
        }
    }

    /// The total size of all the children, with the spacing.
    pub fn size(&mut self) -> DVec2 {
        match &mut self.arrangement {
            Arrangement::Stack(stack) => stack.size(),
            Arrangement::Grid(grid) => grid.size(),
        }
    }
}
