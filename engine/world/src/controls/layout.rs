//! UI layout: measuring and arranging controls, with anchors, padding, rows and columns.
//!
//! Layout is lazy, so text that is never measured or drawn is never shaped.

use glam::{DAffine2, DVec2, dvec2};

use crate::layout_rect::{ContentRect, LayoutRect};
use crate::nodes::Align;
use crate::stack_layout::{FreeSpace, StackLayout, stack_size};
use crate::tree::LayoutDependency;
use crate::{NodeId, NodeType, Tree};

/// Default sizes, in pixels, of controls that have no contents to measure.
const SLIDER_SIZE: DVec2 = dvec2(160.0, 24.0);
const BAR_SIZE: DVec2 = dvec2(160.0, 16.0);
const TOUCH_STICK_SIZE: DVec2 = dvec2(128.0, 128.0);
const TOUCH_BUTTON_SIZE: DVec2 = dvec2(72.0, 72.0);
/// In pixels, round the children of a panel that fits itself to them.
const PANEL_PADDING: f64 = 16.0;
/// In ems, so that a button keeps its proportions.
const BUTTON_PADDING: DVec2 = dvec2(0.9, 0.4);

/// Up to this many children, measuring a whole row or column again is as quick as caching their sizes.
const MAX_UNCACHED_CHILDREN: usize = 16;

/// These methods recurse, which is safe because the tree's depth is limited.
impl Tree {
    pub(crate) fn padding(&self, id: NodeId) -> DVec2 {
        let control = self.control(id);
        control.padding.unwrap_or_else(|| match self.node_type(id) {
            NodeType::Button => (BUTTON_PADDING * self.font_size(id)).round(),
            NodeType::Panel if control.size.min_element() == 0.0 => DVec2::splat(PANEL_PADDING),
            _ => DVec2::ZERO,
        })
    }

    /// The width at which a control's text wraps.
    pub(crate) fn text_width(&self, id: NodeId, frame: &LayoutRect) -> Option<f64> {
        self.inner_wrap_width(id, frame.wrap_width)
    }

    fn inner_wrap_width(&self, id: NodeId, limit: Option<f64>) -> Option<f64> {
        limit.map(|limit| (limit - 2.0 * self.padding(id).x).max(0.0))
    }

    fn own_wrap_width(&self, id: NodeId, offered: Option<f64>) -> Option<f64> {
        Some(self.control(id).size.x).filter(|&width| width > 0.0).or(offered)
    }

    /// The main axis of a Row (0) or a Column (1). Other controls have none.
    fn main_axis(&self, id: NodeId) -> Option<usize> {
        [NodeType::Row, NodeType::Column].iter().position(|&node_type| node_type == self.node_type(id))
    }

    fn takes_space(&self, id: NodeId) -> bool {
        self.as_control(id).is_some()
            && self.visible(id)
            && !self.is_queued_itself(id)
            && self.node_type(id) != NodeType::Screen
    }

    /// The measure pass: a control's desired size, given the width that it is offered.
    fn measure(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        if control.size.min_element() > 0.0 {
            return control.size;
        }
        let on_children = match self.node_type(id) {
            NodeType::Row | NodeType::Column if self.child_count(id) <= MAX_UNCACHED_CHILDREN => {
                LayoutDependency::Settings
            }
            NodeType::Panel => LayoutDependency::Position,
            _ => return self.measure_contents(id, offered),
        };
        if let Some(&(_, size)) = self.layout_cache().sizes.get(&id).filter(|cached| cached.0 == offered) {
            return size;
        }
        let size = self.measure_contents(id, offered);
        let mut cache = self.layout_cache();
        self.add_layout_dependencies(&mut cache, id, on_children);
        cache.sizes.insert(id, (offered, size));
        size
    }

    fn measure_contents(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        let limit = self.inner_wrap_width(id, self.own_wrap_width(id, offered));
        let children = self.children(id).filter(|&child| self.takes_space(child));
        let contents = match (self.node_type(id), self.main_axis(id)) {
            (_, Some(axis)) if self.child_count(id) > MAX_UNCACHED_CHILDREN => {
                self.with_stack(id, axis, limit, StackLayout::size)
            }
            (_, Some(axis)) => {
                let sizes = children.map(|child| self.measure(child, limit.filter(|_| axis == 1)));
                stack_size(sizes, axis, control.spacing)
            }
            (NodeType::Panel, _) => children
                .map(|child| self.measure(child, limit) + self.position(child).abs())
                .fold(DVec2::ZERO, DVec2::max),
            (NodeType::Slider, _) => SLIDER_SIZE,
            (NodeType::Viewport, _) => (self.screen_size / 4.0).round(),
            (NodeType::TouchStick, _) => TOUCH_STICK_SIZE,
            (NodeType::TouchButton, _) => self.text_block(id, limit).size().max(TOUCH_BUTTON_SIZE),
            (NodeType::Bar, _) if control.caption.text.is_empty() => BAR_SIZE,
            (NodeType::Bar, _) => self.text_block(id, limit).size().max(BAR_SIZE),
            _ => self.text_block(id, limit).size(),
        };
        DVec2::select(control.size.cmpgt(DVec2::ZERO), control.size, contents + 2.0 * self.padding(id))
    }

    fn content_rect(&self, id: NodeId, frame: &LayoutRect) -> ContentRect {
        let padding = self.padding(id);
        let size = (frame.size - 2.0 * padding).max(DVec2::ZERO);
        ContentRect { corner: padding, size, wrap_width: self.inner_wrap_width(id, frame.wrap_width) }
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
            return LayoutRect { corner, size, pivot: size / 2.0, wrap_width: Some(size.x) };
        }
        let (size, fraction) =
            (self.measure(id, room.wrap_width), DVec2::from(control.anchor.map(Align::factor)));
        let corner = room.corner + (room.size - size) * fraction;
        LayoutRect {
            corner,
            size,
            pivot: size * fraction,
            wrap_width: self.own_wrap_width(id, room.wrap_width),
        }
    }

    /// The arrange pass: visits a control's visible children in order, each with its rect if it is a control.
    pub(crate) fn arrange(
        &self,
        id: NodeId,
        frame: &LayoutRect,
        visit: &mut dyn FnMut(NodeId, Option<LayoutRect>),
    ) {
        if self.first_child(id).is_none() {
            return;
        }
        let room = self.content_rect(id, frame);
        let mut stacked = self.main_axis(id).map(|axis| self.stack_rects(id, axis, room).into_iter());
        for child in self.children(id).filter(|&child| self.visible(child)) {
            let frame = match &mut stacked {
                Some(frames) if self.takes_space(child) => frames.next(),
                _ => self.as_control(child).map(|_| self.anchored(child, room)),
            };
            visit(child, frame);
        }
    }

    fn stack_rects(&self, id: NodeId, axis: usize, room: ContentRect) -> Vec<LayoutRect> {
        let (spacing, offered) = (self.control(id).spacing, room.wrap_width.filter(|_| axis == 1));
        let children = self.children(id).filter(|&child| self.takes_space(child));
        let children: Vec<_> = children.map(|child| (child, self.measure(child, offered))).collect();
        let needed = stack_size(children.iter().map(|&(_, size)| size), axis, spacing);
        let growing = children.iter().filter(|&&(child, _)| self.control(child).expand).count();
        let FreeSpace { start: mut along, gain } =
            self.distribute_space(id, axis, room.size - needed, growing);
        let place = |(child, size)| {
            let frame =
                self.stack_child_rect(id, axis, room, (child, size), FreeSpace { start: along, gain });
            along += frame.size[axis] + spacing;
            frame
        };
        children.into_iter().map(place).collect()
    }

    fn distribute_space(&self, id: NodeId, axis: usize, free: DVec2, growing: usize) -> FreeSpace {
        let free = free[axis].max(0.0);
        match growing {
            0 => FreeSpace { start: free * self.control(id).align[axis].factor(), gain: 0.0 },
            _ => FreeSpace { start: 0.0, gain: free / growing as f64 },
        }
    }

    /// The rect of a child of a row or column with that desired size. `spread.start` is its offset on the main axis.
    fn stack_child_rect(
        &self,
        container: NodeId,
        axis: usize,
        room: ContentRect,
        (child, mut size): (NodeId, DVec2),
        spread: FreeSpace,
    ) -> LayoutRect {
        let (control, across) = (self.control(child), 1 - axis);
        let align = self.control(container).align[across];
        if control.expand {
            size[axis] += spread.gain;
        }
        if align == Align::Fill && control.size[across] == 0.0 {
            size[across] = room.size[across];
        }
        let mut corner = room.corner;
        corner[axis] += spread.start;
        corner[across] += (room.size[across] - size[across]) * align.factor();
        LayoutRect {
            corner,
            size,
            pivot: size / 2.0,
            wrap_width: self.own_wrap_width(child, room.wrap_width.filter(|_| axis == 1)),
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
        match self.main_axis(container).filter(|_| self.parent(id) == Some(container) && self.takes_space(id))
        {
            Some(axis) => self.cached_stack_rect(id, container, axis, room),
            None => self.anchored(id, room),
        }
    }

    fn cached_stack_rect(&self, id: NodeId, container: NodeId, axis: usize, room: ContentRect) -> LayoutRect {
        self.with_stack(container, axis, room.wrap_width, |line| {
            let spread = self.distribute_space(container, axis, room.size - line.size(), line.expanding());
            let start = line.start_of(id, spread);
            self.stack_child_rect(
                container,
                axis,
                room,
                (id, line.size_of(id)),
                FreeSpace { start, ..spread },
            )
        })
    }

    /// Reads the cached sizes of the children of a row or a column, after measuring the dirty ones again.
    fn with_stack<T>(
        &self,
        id: NodeId,
        axis: usize,
        limit: Option<f64>,
        read: impl FnOnce(&mut StackLayout) -> T,
    ) -> T {
        let offered = limit.filter(|_| axis == 1);
        let mut lines = std::mem::take(self.layout_cache().lines.entry(id).or_default());
        let at = lines.iter().position(|line| line.offered == offered).unwrap_or_else(|| {
            self.add_layout_dependencies(&mut self.layout_cache(), id, LayoutDependency::Settings);
            let children = self.children(id).filter(|&child| self.as_control(child).is_some());
            lines.truncate(1);
            lines.insert(0, StackLayout::new(axis, self.control(id).spacing, offered, children.collect()));
            0
        });
        let line = &mut lines[at];
        while let Some(child) = line.dirty.pop() {
            let size = self.takes_space(child).then(|| self.measure(child, offered));
            line.set(child, size, self.control(child).expand);
        }
        let result = read(line);
        self.layout_cache().lines.insert(id, lines);
        result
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
