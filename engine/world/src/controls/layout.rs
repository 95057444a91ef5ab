//! The arrange pass of UI layout: where each control lies, by its anchor or its container.
//!
//! Layout is lazy, so text that is never measured or drawn is never shaped.

use glam::{BVec2, DAffine2, DVec2};

use crate::layout_rect::{Bounds, ContentRect, LayoutRect};
use crate::nodes::{Align, Tabs};
use crate::{NodeId, NodeType, Tree};

pub(super) const CENTER: DVec2 = DVec2::splat(0.5);

/// These methods recurse, which is safe because the tree's depth is limited.
impl Tree {
    /// The part of a control that is inside its padding.
    pub(crate) fn inner_bounds(&self, id: NodeId, frame: &LayoutRect) -> Bounds {
        frame.bounds().inset(self.padding(id))
    }

    /// What a control cuts its children to, in its own space.
    pub(crate) fn clip_bounds(&self, id: NodeId, frame: &LayoutRect) -> Option<Bounds> {
        let is_scroll = self.node_type(id) == NodeType::Scroll;
        self.control(id)
            .clip
            .then(|| if is_scroll { self.scroll_view(id, frame).view } else { frame.bounds() })
    }

    fn content_rect(&self, id: NodeId, frame: &LayoutRect) -> ContentRect {
        let padding = self.padding(id);
        let (size, wrap_width) =
            ((frame.size - 2.0 * padding).max(DVec2::ZERO), self.inner_wrap_width(id, frame.wrap_width));
        let whole = ContentRect { corner: padding, size, wrap_width, stretches: BVec2::FALSE };
        match self.node_type(id) {
            NodeType::Scroll => self.scroll_view(id, frame).contents,
            NodeType::Tabs => {
                let above = DVec2::Y * (self.tab_strip(id).size().y + self.control(id).spacing);
                ContentRect {
                    corner: padding + above,
                    size: (size - above).max(DVec2::ZERO),
                    stretches: BVec2::TRUE,
                    ..whole
                }
            }
            _ => whole,
        }
    }

    fn anchored(&self, id: NodeId, room: ContentRect) -> LayoutRect {
        let control = self.control(id);
        if self.node_type(id) == NodeType::Screen {
            return LayoutRect {
                corner: DVec2::ZERO,
                size: self.screen_size,
                pivot: DVec2::ZERO,
                wrap_width: None,
            };
        }
        if control.anchor[0] == Align::Fill {
            let ContentRect { corner, size, .. } = room;
            return LayoutRect {
                corner,
                size,
                pivot: size * control.pivot.unwrap_or(CENTER),
                wrap_width: Some(size.x),
            };
        }
        let stretches = room.stretches
            & control.size.cmpeq(DVec2::ZERO)
            & BVec2::splat(control.anchor == [Align::Start; 2]);
        let size = DVec2::select(stretches, room.size, self.measure(id, room.wrap_width));
        let fraction = DVec2::from(control.anchor.map(Align::factor));
        let pivot = control.pivot.unwrap_or(fraction);
        let corner = room.corner + (room.size - size) * fraction + size * (fraction - pivot);
        LayoutRect { corner, size, pivot: size * pivot, wrap_width: self.own_wrap_width(id, room.wrap_width) }
    }

    /// Visits a control's shown children in order, each with its rect if it is a control. Those of a long list that are
    /// far from `sight`, which is in the control's own space, may be left out.
    pub(crate) fn arrange(
        &self,
        id: NodeId,
        frame: &LayoutRect,
        sight: Option<Bounds>,
        visit: &mut dyn FnMut(NodeId, Option<LayoutRect>),
    ) {
        if self.first_child(id).is_none() {
            return;
        }
        let room = self.content_rect(id, frame);
        let anchored = |child| self.as_control(child).map(|_| self.anchored(child, room));
        if self.main_axis(id).is_some() {
            let rects = self.line_rects(id, room, sight);
            rects.into_iter().for_each(|(child, rect)| visit(child, rect.or_else(|| anchored(child))));
        } else {
            let open = self.data::<Tabs>(id).and_then(|_| self.open_page(id));
            let is_closed = |child| open.is_some_and(|(_, page)| page != child && self.takes_space(child));
            let shown = self.children(id).filter(|&child| self.visible(child) && !is_closed(child));
            shown.for_each(|child| visit(child, anchored(child)));
        }
    }

    /// The layout rect of any one control. For all of a control's children, `arrange` is faster.
    pub(crate) fn layout_rect(&self, id: NodeId) -> LayoutRect {
        let container = self.ancestry(id).skip(1).find(|&above| self.as_control(above).is_some());
        self.layout_rect_in(id, container.map(|container| (container, self.layout_rect(container))))
    }

    /// `container` is the nearest ancestor that is a control, with its rect.
    fn layout_rect_in(&self, id: NodeId, container: Option<(NodeId, LayoutRect)>) -> LayoutRect {
        let Some((container, around)) = container else {
            // A scene's root is anchored to the screen. Any other is anchored to its parent's position.
            let size = if self.depth(id) == 1 { self.screen_size } else { DVec2::ZERO };
            return self.anchored(id, ContentRect { size, ..ContentRect::default() });
        };
        let room = self.content_rect(container, &around);
        match self.main_axis(container).is_some()
            && self.parent(id) == Some(container)
            && self.takes_space(id)
        {
            true => self.rect_in_line(container, room, id),
            false => self.anchored(id, room),
        }
    }

    /// The transform, including layout, from the node's space to the screen if it is under a `Screen`, and
    /// otherwise to the world.
    pub(crate) fn laid_out_transform(&self, id: NodeId) -> DAffine2 {
        self.laid_out(id).0
    }

    /// That transform, and the nearest control among the node and its ancestors, with its rect.
    fn laid_out(&self, id: NodeId) -> (DAffine2, Option<(NodeId, LayoutRect)>) {
        let ((above, container), local) = (self.laid_out_parent(id), self.local_transform(id));
        match self.as_control(id).map(|_| self.layout_rect_in(id, container)) {
            Some(frame) => (above * frame.transform(local), Some((id, frame))),
            None => (above * local, container),
        }
    }

    fn laid_out_parent(&self, id: NodeId) -> (DAffine2, Option<(NodeId, LayoutRect)>) {
        let parent = self.parent(id).filter(|_| self.node_type(id) != NodeType::Screen);
        parent.map_or((DAffine2::IDENTITY, None), |parent| self.laid_out(parent))
    }

    /// The `global_position` that scripts see. For a control it is the top left corner after layout.
    #[inline]
    pub(crate) fn shown_position(&self, id: NodeId) -> DVec2 {
        if self.as_control(id).is_some() {
            self.laid_out_transform(id).translation
        } else {
            self.global_position(id)
        }
    }

    #[inline]
    pub(crate) fn set_shown_position(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        if self.as_control(id).is_none() {
            return self.set_global_position(id, position);
        }
        let to_parent = self.laid_out_parent(id).0.matrix2.inverse();
        self.set_position(id, self.position(id) + to_parent * (position - self.shown_position(id)))
    }
}
