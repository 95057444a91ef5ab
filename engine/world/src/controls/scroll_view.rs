//! The geometry of a Scroll: what it shows of its contents, and its bars.

use glam::DVec2;

use crate::layout_rect::{Bounds, ContentRect, LayoutRect};
use crate::nodes::Scroll;
use crate::{NodeId, NodeType, Tree};

/// In pixels, so that the thumb of a very long list can still be grabbed.
const MIN_THUMB_LENGTH: f64 = 24.0;

/// All is in the Scroll's own space.
pub(crate) struct ScrollView {
    /// Where the contents show.
    pub view: Bounds,
    pub contents: ContentRect,
    pub offset: DVec2,
    /// The greatest offset.
    pub range: DVec2,
    /// The view with the bars.
    inner: Bounds,
    bar_width: f64,
}

pub(crate) struct ScrollBar {
    pub track: Bounds,
    pub thumb: Bounds,
}

impl ScrollView {
    /// `None` if all fits along that axis.
    pub fn bar(&self, axis: usize) -> Option<ScrollBar> {
        let (across, length) = (1 - axis, self.view.size()[axis]);
        let mut track = self.view;
        (track.low[across], track.high[across]) =
            (self.inner.high[across] - self.bar_width, self.inner.high[across]);
        let (mut thumb, share) = (track, length / self.contents.size[axis]);
        let thumb_length = (length * share).max(MIN_THUMB_LENGTH).min(length);
        thumb.low[axis] += (length - thumb_length) * self.offset[axis] / self.range[axis];
        thumb.high[axis] = thumb.low[axis] + thumb_length;
        (self.range[axis] > 0.0 && self.bar_width > 0.0).then_some(ScrollBar { track, thumb })
    }
}

impl Tree {
    pub(crate) fn scroll_view(&self, id: NodeId, frame: &LayoutRect) -> ScrollView {
        let (scroll, inner) = (self.get::<Scroll>(id), self.inner_bounds(id, frame));
        let shown = (inner.size() - scroll.gutter()).max(DVec2::ZERO);
        let wrap_width = (!scroll.axes.x).then_some(shown.x);
        let size = DVec2::select(scroll.axes, self.children_extent(id, wrap_width).max(shown), shown);
        let offset = scroll.offset.min(size - shown);
        ScrollView {
            view: Bounds::new(inner.low, shown),
            contents: ContentRect { corner: inner.low - offset, size, wrap_width, stretches: !scroll.axes },
            offset,
            range: size - shown,
            inner,
            bar_width: scroll.bar_width,
        }
    }

    pub(crate) fn scroll_of(&self, id: NodeId) -> ScrollView {
        self.scroll_view(id, &self.layout_rect(id))
    }

    /// Scrolls as far as it can of that way, and returns whether it has moved.
    pub(super) fn scroll_by(&mut self, id: NodeId, by: DVec2) -> bool {
        let ScrollView { offset, range, .. } = self.scroll_of(id);
        let to = (offset + by).max(DVec2::ZERO).min(range);
        let moves = by.is_finite() && to != offset;
        if moves {
            self.get_mut::<Scroll>(id).offset = to;
        }
        moves
    }

    /// The Scrolls among a node and its ancestors, the innermost first.
    pub(super) fn scrolls_around(&self, id: NodeId) -> Vec<NodeId> {
        let on_this_screen = self.ancestry(id).take_while(|&id| self.node_type(id) != NodeType::Screen);
        on_this_screen.filter(|&id| self.node_type(id) == NodeType::Scroll).collect()
    }

    /// Scrolls just so far that a node is in view. Returns the Scrolls that have moved.
    pub fn scroll_into_view(&mut self, id: NodeId) -> Vec<NodeId> {
        let mut scrolls = self.scrolls_around(id);
        scrolls.retain(|&scroll| {
            let own = self.as_control(id).map(|_| self.target_bounds(id, &self.layout_rect(id)));
            let to_scroll = self.laid_out_transform(scroll).inverse() * self.laid_out_transform(id);
            let Bounds { low, high } =
                own.unwrap_or(Bounds::new(DVec2::ZERO, DVec2::ZERO)).transformed(to_scroll);
            let view = self.scroll_of(scroll).view;
            // Of what is too large, the start is shown.
            scroll != id && self.scroll_by(scroll, (high - view.high).max(DVec2::ZERO).min(low - view.low))
        });
        scrolls
    }
}
