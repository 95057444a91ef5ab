//! The layout of rows, columns and grids.

use glam::DVec2;

use super::layout_cache::MAX_CACHED_WIDTHS;
use crate::layout_rect::{Bounds, ContentRect, LayoutRect};
use crate::line_layout::{Arrangement, GridLayout, LineLayout, StackLayout, stack_size};
use crate::nodes::{Align, Grid};
use crate::tree::LayoutDependency;
use crate::{NodeId, NodeType, Tree};

/// Up to this many children, measuring a whole row or column again is as quick as caching their sizes.
const MAX_UNCACHED_CHILDREN: usize = 16;
/// A longer row is a strip to scroll through, and its texts keep their widths.
const MAX_WRAPPING_CHILDREN: usize = 32;
/// In pixels. A row that is too narrow even for this overflows.
const MIN_SHARE: f64 = 64.0;
/// Children are taken to reach no further from their places than this share of what is in sight.
const SIGHT_MARGIN: f64 = 0.25;

impl Tree {
    /// The main axis of a Row (0), or of a Column or a Grid (1). Other nodes have none.
    pub(super) fn main_axis(&self, id: NodeId) -> Option<usize> {
        match self.node_type(id) {
            NodeType::Row => Some(0),
            NodeType::Column | NodeType::Grid => Some(1),
            _ => None,
        }
    }

    pub(super) fn line_size(&self, id: NodeId, limit: Option<f64>) -> DVec2 {
        if self.child_count(id) > MAX_UNCACHED_CHILDREN || self.node_type(id) == NodeType::Grid {
            return self.with_line(id, limit, LineLayout::size);
        }
        self.cached_size(id, limit, LayoutDependency::Settings, || {
            let (offered, children) = (self.share_of_width(id, limit), self.children(id));
            let sizes =
                children.filter(|&child| self.takes_space(child)).map(|child| self.measure(child, offered));
            stack_size(sizes, self.main_axis(id).unwrap_or_default(), self.control(id).spacing)
        })
    }

    /// The width that it offers each child, out of its own.
    fn share_of_width(&self, id: NodeId, limit: Option<f64>) -> Option<f64> {
        let (limit, spacing) = (limit?, self.control(id).spacing);
        match self.node_type(id) {
            NodeType::Row => self.share_in_row(id, limit),
            NodeType::Grid => {
                Some(((limit + spacing) / self.get::<Grid>(id).columns as f64 - spacing).floor().max(0.0))
            }
            _ => Some(limit),
        }
    }

    /// For a row that would overflow: the greatest width at which its children, wrapped to it, would fit.
    fn share_in_row(&self, id: NodeId, limit: f64) -> Option<f64> {
        if self.child_count(id) > MAX_WRAPPING_CHILDREN || self.line_size(id, None).x <= limit {
            return None;
        }
        let children = self.children(id).filter(|&child| self.takes_space(child));
        let widths: Vec<_> =
            children.map(|child| [Some(MIN_SHARE), None].map(|at| self.measure(child, at).x)).collect();
        let spacing = self.control(id).spacing;
        let fits = |share| {
            let taken = widths.iter().map(|&[least, most]| least.max(share as f64).min(most) + spacing);
            taken.sum::<f64>() <= limit + spacing
        };
        Some(partition_point(limit as usize + 1, fits) as f64 - 1.0).map(|share| share.max(MIN_SHARE))
    }

    /// Reads the cached sizes of a container's children, after measuring the dirty ones again.
    fn with_line<T>(&self, id: NodeId, limit: Option<f64>, read: impl FnOnce(&mut LineLayout) -> T) -> T {
        let offered = self.share_of_width(id, limit);
        let mut lines = std::mem::take(self.layout_cache().lines.entry(id).or_default());
        let at = lines.iter().position(|line| line.offered == offered).unwrap_or_else(|| {
            lines.truncate(MAX_CACHED_WIDTHS - 1);
            lines.insert(0, self.new_line(id, offered));
            0
        });
        let line = &mut lines[at];
        while let Some(index) = line.dirty.pop() {
            let child = line.children[index];
            let size = self.takes_space(child).then(|| self.measure(child, offered));
            line.set(index, size, size.is_some() && self.control(child).expand);
        }
        let result = read(line);
        self.layout_cache().lines.insert(id, lines);
        result
    }

    fn new_line(&self, id: NodeId, offered: Option<f64>) -> LineLayout {
        self.add_layout_dependencies(&mut self.layout_cache(), id, LayoutDependency::Settings);
        let (children, spacing) = (Vec::from_iter(self.children(id)), self.control(id).spacing);
        let is_loose = |child| self.as_control(child).is_none() || self.node_type(child) == NodeType::Screen;
        let loose = (0..children.len()).filter(|&index| is_loose(children[index])).collect();
        let arrangement = match self.data::<Grid>(id) {
            Some(grid) => Arrangement::Grid(GridLayout::new(grid.columns, spacing, children.len())),
            None => Arrangement::Stack(StackLayout::new(
                self.main_axis(id).unwrap_or_default(),
                spacing,
                children.len(),
            )),
        };
        LineLayout::new(offered, children, loose, arrangement)
    }

    /// A child's desired size, and the corner and size of the slot that it is aligned in.
    fn slot_of(&self, id: NodeId, room: ContentRect, line: &mut LineLayout, index: usize) -> [DVec2; 3] {
        match &mut line.arrangement {
            Arrangement::Grid(grid) => {
                let cell = grid.cell(index, room.size.x);
                [grid.size_of(index), room.corner + cell.low, cell.size()]
            }
            Arrangement::Stack(stack) => {
                let axis = self.main_axis(id).unwrap_or_default();
                let spread = stack.distribute(room.size[axis], self.control(id).align[axis].factor());
                let [mut desired, mut corner, mut size] = [stack.size_of(index), room.corner, room.size];
                if self.as_control(line.children[index]).is_some_and(|child| child.expand) {
                    desired[axis] += spread.gain;
                }
                corner[axis] += stack.start_of(index, spread);
                size[axis] = desired[axis];
                [desired, corner, size]
            }
        }
    }

    fn rect_at(&self, id: NodeId, room: ContentRect, line: &mut LineLayout, index: usize) -> LayoutRect {
        let (child, [mut size, mut corner, slot]) =
            (line.children[index], self.slot_of(id, room, line, index));
        for (axis, align) in self.control(id).align.into_iter().enumerate() {
            if align == Align::Fill && self.control(child).size[axis] == 0.0 {
                size[axis] = slot[axis];
            }
            corner[axis] += (slot[axis] - size[axis]) * align.factor();
        }
        let pivot = size * self.control(child).pivot.unwrap_or(super::layout::CENTER);
        LayoutRect { corner, size, pivot, wrap_width: self.own_wrap_width(child, line.offered) }
    }

    /// The rect of a child that takes space.
    pub(super) fn rect_in_line(&self, id: NodeId, room: ContentRect, child: NodeId) -> LayoutRect {
        self.with_line(id, room.wrap_width, |line| self.rect_at(id, room, line, line.index_of(child)))
    }

    /// The visible children in order, each with its rect if it takes space. With `sight`, a long list is virtualised: it
    /// gives only those near that part of it, and the two at its ends, which the focus wraps round to.
    pub(super) fn line_rects(
        &self,
        id: NodeId,
        room: ContentRect,
        sight: Option<Bounds>,
    ) -> Vec<(NodeId, Option<LayoutRect>)> {
        self.with_line(id, room.wrap_width, |line| {
            let (count, axis) = (line.children.len(), self.main_axis(id).unwrap_or_default());
            let indices = match sight.filter(|_| count > MAX_UNCACHED_CHILDREN) {
                None => Vec::from_iter(0..count),
                Some(sight) => {
                    let Bounds { low, high } = sight.inset(-SIGHT_MARGIN * sight.size());
                    let [first, end] = [low, high].map(|edge| {
                        partition_point(count, |index| {
                            self.slot_of(id, room, line, index)[1][axis] < edge[axis]
                        })
                    });
                    let across = self.data::<Grid>(id).map_or(1, |grid| grid.columns);
                    let near = first.saturating_sub(2 * across)..(end + across).min(count);
                    let ends = (0..across.min(count)).chain(count.saturating_sub(across)..count);
                    let mut indices = Vec::from_iter(near.chain(ends).chain(line.loose.iter().copied()));
                    indices.sort_unstable();
                    indices.dedup();
                    indices
                }
            };
            let place = |index: usize| {
                let child = Some(line.children[index]).filter(|&child| self.visible(child))?;
                Some((child, self.takes_space(child).then(|| self.rect_at(id, room, line, index))))
            };
            indices.into_iter().filter_map(place).collect()
        })
    }
}

/// Binary search: the first number below `end` for which `is_before` is false, or else `end`.
fn partition_point(mut end: usize, mut is_before: impl FnMut(usize) -> bool) -> usize {
    let mut start = 0;
    while start < end {
        let middle = start.midpoint(end);
        (start, end) = if is_before(middle) { (middle + 1, end) } else { (start, middle) };
    }
    start
}
