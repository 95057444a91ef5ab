//! UI layout: measuring and arranging controls, with anchors, padding, rows and columns.
//!
//! Layout is lazy, so text that is never measured or drawn is never shaped.

use glam::{DAffine2, DVec2, dvec2};

use crate::frame::{Frame, Room};
use crate::line::{Line, Spread, line_up};
use crate::nodes::Align;
use crate::tree::Reliance;
use crate::{NodeId, NodeType, Tree};

/// Default sizes, in pixels, of controls that have no contents to measure.
const SLIDER_SIZE: DVec2 = dvec2(160.0, 24.0);
const BAR_SIZE: DVec2 = dvec2(160.0, 16.0);
/// In pixels, round the children of a panel that fits itself to them.
const PANEL_PADDING: f64 = 16.0;
/// In ems, so that a button keeps its proportions.
const BUTTON_PADDING: DVec2 = dvec2(0.9, 0.4);

/// Up to this many children, measuring a whole row or column again is as quick as caching their sizes.
const SHORT_LINE: usize = 16;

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
    pub(crate) fn text_width(&self, id: NodeId, frame: &Frame) -> Option<f64> {
        self.inner_limit(id, frame.limit)
    }

    fn inner_limit(&self, id: NodeId, limit: Option<f64>) -> Option<f64> {
        limit.map(|limit| (limit - 2.0 * self.padding(id).x).max(0.0))
    }

    fn own_limit(&self, id: NodeId, offered: Option<f64>) -> Option<f64> {
        Some(self.control(id).size.x).filter(|&width| width > 0.0).or(offered)
    }

    /// The main axis of a Row (0) or a Column (1). Other controls have none.
    fn axis(&self, id: NodeId) -> Option<usize> {
        [NodeType::Row, NodeType::Column].iter().position(|&node_type| node_type == self.node_type(id))
    }

    fn takes_room(&self, id: NodeId) -> bool {
        self.as_control(id).is_some() && self.visible(id) && self.node_type(id) != NodeType::Screen
    }

    /// The measure pass: a control's desired size, given the width that it is offered.
    fn measure(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        if control.size.min_element() > 0.0 {
            return control.size;
        }
        let on_children = match self.node_type(id) {
            NodeType::Row | NodeType::Column if self.child_count(id) <= SHORT_LINE => Reliance::Settings,
            NodeType::Panel => Reliance::Position,
            _ => return self.measure_contents(id, offered),
        };
        if let Some(&(_, size)) = self.layout_memory().sizes.get(&id).filter(|cached| cached.0 == offered) {
            return size;
        }
        let size = self.measure_contents(id, offered);
        let mut cache = self.layout_memory();
        self.rely_on_family(&mut cache, id, on_children);
        cache.sizes.insert(id, (offered, size));
        size
    }

    fn measure_contents(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        let limit = self.inner_limit(id, self.own_limit(id, offered));
        let children = self.children(id).filter(|&child| self.takes_room(child));
        let contents = match (self.node_type(id), self.axis(id)) {
            (_, Some(axis)) if self.child_count(id) > SHORT_LINE => {
                self.with_line(id, axis, limit, Line::size)
            }
            (_, Some(axis)) => {
                let sizes = children.map(|child| self.measure(child, limit.filter(|_| axis == 1)));
                line_up(sizes, axis, control.spacing)
            }
            (NodeType::Panel, _) => children
                .map(|child| self.measure(child, limit) + self.position(child).abs())
                .fold(DVec2::ZERO, DVec2::max),
            (NodeType::Slider, _) => SLIDER_SIZE,
            (NodeType::Bar, _) if control.text.is_empty() => BAR_SIZE,
            (NodeType::Bar, _) => self.text_block(id, limit).size().max(BAR_SIZE),
            _ => self.text_block(id, limit).size(),
        };
        DVec2::select(control.size.cmpgt(DVec2::ZERO), control.size, contents + 2.0 * self.padding(id))
    }

    fn room_in(&self, id: NodeId, frame: &Frame) -> Room {
        let padding = self.padding(id);
        let size = (frame.size - 2.0 * padding).max(DVec2::ZERO);
        Room { corner: padding, size, limit: self.inner_limit(id, frame.limit) }
    }

    fn anchored(&self, id: NodeId, room: Room) -> Frame {
        let control = self.control(id);
        if self.node_type(id) == NodeType::Screen {
            return Frame { corner: DVec2::ZERO, size: self.screen_size, pivot: DVec2::ZERO, limit: None };
        }
        if control.anchor[0] == Align::Fill {
            let Room { corner, size, .. } = room;
            return Frame { corner, size, pivot: size / 2.0, limit: Some(size.x) };
        }
        let (size, fraction) = (self.measure(id, room.limit), DVec2::from(control.anchor.map(Align::share)));
        let corner = room.corner + (room.size - size) * fraction;
        Frame { corner, size, pivot: size * fraction, limit: self.own_limit(id, room.limit) }
    }

    /// The arrange pass: visits a control's visible children in order, each with its rect if it is a control.
    pub(crate) fn arrange(&self, id: NodeId, frame: &Frame, visit: &mut dyn FnMut(NodeId, Option<Frame>)) {
        if self.first_child(id).is_none() {
            return;
        }
        let room = self.room_in(id, frame);
        let mut stacked = self.axis(id).map(|axis| self.frames_along(id, axis, room).into_iter());
        for child in self.children(id).filter(|&child| self.visible(child)) {
            let frame = match &mut stacked {
                Some(frames) if self.takes_room(child) => frames.next(),
                _ => self.as_control(child).map(|_| self.anchored(child, room)),
            };
            visit(child, frame);
        }
    }

    fn frames_along(&self, id: NodeId, axis: usize, room: Room) -> Vec<Frame> {
        let (spacing, offered) = (self.control(id).spacing, room.limit.filter(|_| axis == 1));
        let children = self.children(id).filter(|&child| self.takes_room(child));
        let children: Vec<_> = children.map(|child| (child, self.measure(child, offered))).collect();
        let needed = line_up(children.iter().map(|&(_, size)| size), axis, spacing);
        let growing = children.iter().filter(|&&(child, _)| self.control(child).expand).count();
        let Spread { start: mut along, gain } = self.spread(id, axis, room.size - needed, growing);
        let place = |(child, size)| {
            let frame = self.frame_along(id, axis, room, (child, size), Spread { start: along, gain });
            along += frame.size[axis] + spacing;
            frame
        };
        children.into_iter().map(place).collect()
    }

    fn spread(&self, id: NodeId, axis: usize, free: DVec2, growing: usize) -> Spread {
        let free = free[axis].max(0.0);
        match growing {
            0 => Spread { start: free * self.control(id).align[axis].share(), gain: 0.0 },
            _ => Spread { start: 0.0, gain: free / growing as f64 },
        }
    }

    /// The rect of a child of a row or column with that desired size. `spread.start` is its offset on the main axis.
    fn frame_along(
        &self,
        container: NodeId,
        axis: usize,
        room: Room,
        (child, mut size): (NodeId, DVec2),
        spread: Spread,
    ) -> Frame {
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
        corner[across] += (room.size[across] - size[across]) * align.share();
        Frame {
            corner,
            size,
            pivot: size / 2.0,
            limit: self.own_limit(child, room.limit.filter(|_| axis == 1)),
        }
    }

    /// The layout rect of any one control. For all of a control's children, `arrange` is faster.
    pub(crate) fn frame(&self, id: NodeId) -> Frame {
        let container = self.ancestry(id).skip(1).find(|&above| self.as_control(above).is_some());
        self.frame_in(id, container.map(|container| (container, self.frame(container))))
    }

    /// `container` is the nearest ancestor that is a control, with its rect.
    fn frame_in(&self, id: NodeId, container: Option<(NodeId, Frame)>) -> Frame {
        let Some((container, around)) = container else {
            // A scene's root is anchored to the screen. Any other is anchored to its parent's position.
            let size = if self.depth(id) == 1 { self.screen_size } else { DVec2::ZERO };
            return self.anchored(id, Room { size, ..Room::default() });
        };
        let room = self.room_in(container, &around);
        match self.axis(container).filter(|_| self.parent(id) == Some(container) && self.takes_room(id)) {
            Some(axis) => self.lined_up_frame(id, container, axis, room),
            None => self.anchored(id, room),
        }
    }

    fn lined_up_frame(&self, id: NodeId, container: NodeId, axis: usize, room: Room) -> Frame {
        self.with_line(container, axis, room.limit, |line| {
            let spread = self.spread(container, axis, room.size - line.size(), line.growing());
            let start = line.start_of(id, spread);
            self.frame_along(container, axis, room, (id, line.size_of(id)), Spread { start, ..spread })
        })
    }

    /// Reads the cached sizes of the children of a row or a column, after measuring the dirty ones again.
    fn with_line<T>(
        &self,
        id: NodeId,
        axis: usize,
        limit: Option<f64>,
        read: impl FnOnce(&mut Line) -> T,
    ) -> T {
        let offered = limit.filter(|_| axis == 1);
        let mut lines = std::mem::take(self.layout_memory().lines.entry(id).or_default());
        let at = lines.iter().position(|line| line.offered == offered).unwrap_or_else(|| {
            self.rely_on_family(&mut self.layout_memory(), id, Reliance::Settings);
            let children = self.children(id).filter(|&child| self.as_control(child).is_some());
            lines.truncate(1);
            lines.insert(0, Line::new(axis, self.control(id).spacing, offered, children.collect()));
            0
        });
        let line = &mut lines[at];
        while let Some(child) = line.stale.pop() {
            let size = self.takes_room(child).then(|| self.measure(child, offered));
            line.set(child, size, self.control(child).expand);
        }
        let result = read(line);
        self.layout_memory().lines.insert(id, lines);
        result
    }

    /// The transform, including layout, from the node's space to the screen if it is under a `Screen`, and
    /// otherwise to the world.
    pub(crate) fn laid_out_transform(&self, id: NodeId) -> DAffine2 {
        self.laid_out(id).0
    }

    /// That transform, and the nearest control among the node and its ancestors, with its rect.
    fn laid_out(&self, id: NodeId) -> (DAffine2, Option<(NodeId, Frame)>) {
        let ((above, container), local) = (self.laid_out_parent(id), self.local_transform(id));
        match self.as_control(id).map(|_| self.frame_in(id, container)) {
            Some(frame) => (above * frame.transform(local), Some((id, frame))),
            None => (above * local, container),
        }
    }

    fn laid_out_parent(&self, id: NodeId) -> (DAffine2, Option<(NodeId, Frame)>) {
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
