//! Where controls lie. It is worked out from their properties when it is asked for, so text that nobody measures
//! or sees is never shaped.

use glam::{DAffine2, DVec2, dvec2};

use crate::frame::{Frame, Room};
use crate::nodes::Align;
use crate::tree::{KnownLayout, Reliance};
use crate::{NodeId, NodeType, Tree};

/// Sizes in pixels of what has no contents to go by.
const SLIDER_SIZE: DVec2 = dvec2(160.0, 24.0);
const BAR_SIZE: DVec2 = dvec2(160.0, 16.0);
/// In pixels, round the children of a panel that fits itself to them.
const PANEL_PADDING: f64 = 16.0;
/// In ems, so that a button keeps its proportions.
const BUTTON_PADDING: DVec2 = dvec2(0.9, 0.4);

/// These recurse, which the tree's limit on depth makes safe.
impl Tree {
    pub(crate) fn padding(&self, id: NodeId) -> DVec2 {
        let control = self.control(id);
        control.padding.unwrap_or_else(|| match self.node_type(id) {
            NodeType::Button => (BUTTON_PADDING * self.font_size(id)).round(),
            NodeType::Panel if control.size.min_element() == 0.0 => DVec2::splat(PANEL_PADDING),
            _ => DVec2::ZERO,
        })
    }

    /// The width that its text wraps to.
    pub(crate) fn text_width(&self, id: NodeId, frame: &Frame) -> Option<f64> {
        self.inner_limit(id, frame.limit)
    }

    fn inner_limit(&self, id: NodeId, limit: Option<f64>) -> Option<f64> {
        limit.map(|limit| (limit - 2.0 * self.padding(id).x).max(0.0))
    }

    fn own_limit(&self, id: NodeId, offered: Option<f64>) -> Option<f64> {
        Some(self.control(id).size.x).filter(|&width| width > 0.0).or(offered)
    }

    /// The axis along which it lines up its children, if it does.
    fn axis(&self, id: NodeId) -> Option<usize> {
        [NodeType::Row, NodeType::Column].iter().position(|&node_type| node_type == self.node_type(id))
    }

    fn takes_room(&self, id: NodeId) -> bool {
        self.as_control(id).is_some() && self.visible(id) && self.node_type(id) != NodeType::Screen
    }

    /// The size that it asks for.
    fn measure(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        if control.size.min_element() > 0.0 {
            return control.size;
        }
        let on_children = match self.node_type(id) {
            NodeType::Row | NodeType::Column => Reliance::Settings,
            NodeType::Panel => Reliance::Position,
            _ => return self.measure_contents(id, offered),
        };
        if let Some(&(_, size)) = self.known_layout.borrow().sizes.get(&id).filter(|known| known.0 == offered)
        {
            return size;
        }
        let size = self.measure_contents(id, offered);
        let mut known = self.known_layout.borrow_mut();
        self.rely_on_family(&mut known, id, on_children);
        known.sizes.insert(id, (offered, size));
        size
    }

    /// On a holder, the nodes that it inherits from, and its children, hidden ones too.
    fn rely_on_family(&self, known: &mut KnownLayout, holder: NodeId, on_children: Reliance) {
        self.ancestry(holder).all(|id| known.rely_on(id, Reliance::Settings));
        for child in self.children(holder).filter(|&child| self.as_control(child).is_some()) {
            known.rely_on(child, on_children);
        }
    }

    fn measure_contents(&self, id: NodeId, offered: Option<f64>) -> DVec2 {
        let control = self.control(id);
        let limit = self.inner_limit(id, self.own_limit(id, offered));
        let children = self.children(id).filter(|&child| self.takes_room(child));
        let contents = match (self.node_type(id), self.axis(id)) {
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
        let (size, share) = (self.measure(id, room.limit), DVec2::from(control.anchor.map(Align::share)));
        let corner = room.corner + (room.size - size) * share;
        Frame { corner, size, pivot: size * share, limit: self.own_limit(id, room.limit) }
    }

    /// Visits the children of a control in order, each with its frame if it is a control. Hidden ones are left out.
    pub(crate) fn arrange(&self, id: NodeId, frame: &Frame, visit: &mut dyn FnMut(NodeId, Option<Frame>)) {
        if self.first_child(id).is_none() {
            return;
        }
        let room = self.room_in(id, frame);
        let mut lined_up = self.axis(id).map(|axis| self.frames_along(id, axis, room).into_iter());
        for child in self.children(id).filter(|&child| self.visible(child)) {
            let frame = match &mut lined_up {
                Some(frames) if self.takes_room(child) => frames.next(),
                _ => self.as_control(child).map(|_| self.anchored(child, room)),
            };
            visit(child, frame);
        }
    }

    fn frames_along(&self, id: NodeId, axis: usize, room: Room) -> Vec<Frame> {
        let (control, across) = (self.control(id), 1 - axis);
        let offered = room.limit.filter(|_| axis == 1);
        let children = self.children(id).filter(|&child| self.takes_room(child));
        let children: Vec<_> = children.map(|child| (child, self.measure(child, offered))).collect();
        let needed = line_up(children.iter().map(|&(_, size)| size), axis, control.spacing);
        let spare = (room.size[axis] - needed[axis]).max(0.0);
        let growing = children.iter().filter(|&&(child, _)| self.control(child).expand).count();
        let mut along = if growing == 0 { spare * control.align[axis].share() } else { 0.0 };
        let place = |(child, mut size): (NodeId, DVec2)| {
            if self.control(child).expand {
                size[axis] += spare / growing as f64;
            }
            if control.align[across] == Align::Fill && self.control(child).size[across] == 0.0 {
                size[across] = room.size[across];
            }
            let mut corner = room.corner;
            corner[axis] += along;
            corner[across] += (room.size[across] - size[across]) * control.align[across].share();
            along += size[axis] + control.spacing;
            Frame { corner, size, pivot: size / 2.0, limit: self.own_limit(child, offered) }
        };
        children.into_iter().map(place).collect()
    }

    /// The frame of any one control. To go through a control's children, `arrange` is faster.
    pub(crate) fn frame(&self, id: NodeId) -> Frame {
        let holder = self.ancestry(id).skip(1).find(|&above| self.as_control(above).is_some());
        self.frame_in(id, holder.map(|holder| (holder, self.frame(holder))))
    }

    /// `holder` is the nearest control above it, with its frame.
    fn frame_in(&self, id: NodeId, holder: Option<(NodeId, Frame)>) -> Frame {
        let Some((holder, around)) = holder else {
            // A scene's root has the screen. In the world there is only the parent's position to hold on to.
            let size = if self.depth(id) == 1 { self.screen_size } else { DVec2::ZERO };
            return self.anchored(id, Room { size, ..Room::default() });
        };
        let room = self.room_in(holder, &around);
        match self.axis(holder).filter(|_| self.parent(id) == Some(holder) && self.takes_room(id)) {
            Some(axis) => self.lined_up_frame(id, holder, axis, room),
            None => self.anchored(id, room),
        }
    }

    /// Keeps those of its siblings too, which take the same work.
    fn lined_up_frame(&self, id: NodeId, holder: NodeId, axis: usize, room: Room) -> Frame {
        if self.known_layout.borrow().rooms.get(&holder) != Some(&room) {
            let frames = self.frames_along(holder, axis, room);
            let mut known = self.known_layout.borrow_mut();
            self.rely_on_family(&mut known, holder, Reliance::Settings);
            known.rooms.insert(holder, room);
            known.frames.reserve(frames.len());
            known.frames.extend(self.children(holder).filter(|&child| self.takes_room(child)).zip(frames));
        }
        self.known_layout.borrow().frames[&id]
    }

    /// From the node's space to the screen if it is under a `Screen`, and otherwise to the world, with layout.
    pub(crate) fn laid_out_transform(&self, id: NodeId) -> DAffine2 {
        self.laid_out(id).0
    }

    /// That transform, and the nearest control from the node up, with its frame.
    fn laid_out(&self, id: NodeId) -> (DAffine2, Option<(NodeId, Frame)>) {
        let ((above, holder), local) = (self.laid_out_parent(id), self.local_transform(id));
        match self.as_control(id).map(|_| self.frame_in(id, holder)) {
            Some(frame) => (above * frame.transform(local), Some((id, frame))),
            None => (above * local, holder),
        }
    }

    fn laid_out_parent(&self, id: NodeId) -> (DAffine2, Option<(NodeId, Frame)>) {
        let parent = self.parent(id).filter(|_| self.node_type(id) != NodeType::Screen);
        parent.map_or((DAffine2::IDENTITY, None), |parent| self.laid_out(parent))
    }

    /// What `global_position` is to scripts. For a control it is the top left corner, where layout has put it.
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

/// The size of boxes side by side.
fn line_up(sizes: impl Iterator<Item = DVec2>, axis: usize, spacing: f64) -> DVec2 {
    let join = |all: DVec2, size: DVec2| {
        let mut joined = all.max(size);
        joined[axis] = (all[axis] + spacing + size[axis]).max(0.0);
        joined
    };
    sizes.reduce(join).unwrap_or_default()
}
