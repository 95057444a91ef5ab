//! Hit testing: the screen rects of the controls and areas that the pointer and the focus can reach.

use glam::{DAffine2, DVec2};

use crate::layout_rect::{Bounds, LayoutRect};
use crate::{CollisionShape, NodeId, NodeType, Tree};

/// A control that the pointer or the focus can reach, or an area that the pointer is in.
pub(super) struct HitTarget {
    pub id: NodeId,
    /// In its own space.
    bounds: Bounds,
    place: Placement,
}

/// What a node inherits on the way down the tree.
#[derive(Clone, Copy)]
struct Placement {
    to_screen: DAffine2,
    /// On the screen.
    clip: Option<Bounds>,
    /// The sort key: whether it is under a `Screen`, and its `z`.
    layer: (bool, i64),
}

impl HitTarget {
    pub fn local(&self, point: DVec2) -> DVec2 {
        self.place.to_screen.inverse().transform_point2(point)
    }

    fn contains(&self, point: DVec2) -> bool {
        self.bounds.contains(self.local(point)) && self.place.clip.is_none_or(|clip| clip.contains(point))
    }

    pub fn center(&self) -> DVec2 {
        self.place.to_screen.transform_point2(self.bounds.center())
    }

    /// Half of its width and height on the screen.
    pub fn half_extents(&self) -> DVec2 {
        self.place.to_screen.matrix2.abs() * self.bounds.size() / 2.0
    }

    /// Where a point is from the centre, in halves of its width and height.
    pub fn offset_of(&self, point: DVec2) -> DVec2 {
        self.local(point) / self.bounds.size() * 2.0 - 1.0
    }

    /// What is left of it on the screen after clipping.
    pub fn shown(&self) -> Bounds {
        self.bounds.transformed(self.place.to_screen).within(self.place.clip)
    }
}

impl Tree {
    /// The part of a control that the pointer and the focus work on.
    pub(super) fn target_bounds(&self, id: NodeId, frame: &LayoutRect) -> Bounds {
        match self.node_type(id) {
            NodeType::Tabs => Bounds::new(self.padding(id), self.tab_strip(id).size()),
            _ => frame.bounds(),
        }
    }

    /// From a control's space to the screen.
    pub(super) fn control_to_screen(&self, id: NodeId) -> DAffine2 {
        self.global_to_screen(id, self.view()) * self.laid_out_transform(id)
    }

    pub(super) fn bounds_on_screen(&self, id: NodeId) -> Bounds {
        self.target_bounds(id, &self.layout_rect(id)).transformed(self.control_to_screen(id))
    }
}

/// Hit targets, sorted from back to front.
pub(super) struct HitTargets<'a> {
    pub tree: &'a Tree,
    all: Vec<HitTarget>,
    is_paused: bool,
    /// Touch controls are targets too.
    is_for_fingers: bool,
    /// With one, only the targets at that point are collected.
    point: Option<DVec2>,
}

impl<'a> HitTargets<'a> {
    pub fn new(tree: &'a Tree, is_paused: bool) -> Self {
        Self { tree, all: Vec::new(), is_paused, is_for_fingers: false, point: None }.collected()
    }

    pub fn at(tree: &'a Tree, is_paused: bool, point: DVec2) -> Self {
        Self { tree, all: Vec::new(), is_paused, is_for_fingers: false, point: Some(point) }.collected()
    }

    pub fn for_fingers(tree: &'a Tree, is_paused: bool) -> Self {
        Self { tree, all: Vec::new(), is_paused, is_for_fingers: true, point: None }.collected()
    }

    fn collected(mut self) -> Self {
        if self.tree.holds_pointer_targets(self.tree.top()) {
            let place =
                Placement { to_screen: self.tree.view().world_to_screen(), clip: None, layer: (false, 0) };
            self.collect(self.tree.top(), None, place);
            self.all.sort_by_key(|target| target.place.layer);
        }
        self
    }

    fn collect(&mut self, id: NodeId, frame: Option<LayoutRect>, mut place: Placement) {
        let tree = self.tree;
        if !tree.holds_pointer_targets(id) || !tree.visible(id) {
            return;
        }
        if tree.node_type(id) == NodeType::Screen {
            place = Placement { to_screen: DAffine2::IDENTITY, clip: None, layer: (true, 0) };
        }
        let local = tree.local_transform(id);
        let frame = tree.as_control(id).map(|_| frame.unwrap_or_else(|| tree.layout_rect(id)));
        place.to_screen *= frame.map_or(local, |frame| frame.transform(local));
        place.layer.1 += i64::from(tree.z(id));
        let Some(frame) = frame else {
            self.add_area(id, place);
            return tree.children(id).for_each(|child| self.collect(child, None, place));
        };
        if tree.is_pointer_target(id) || (self.is_for_fingers && tree.node_type(id).is_touch_control()) {
            self.add(HitTarget { id, bounds: tree.target_bounds(id, &frame), place });
        }
        if let Some(own) = tree.clip_bounds(id, &frame) {
            place.clip = Some(own.transformed(place.to_screen).within(place.clip));
        }
        let sight = place.clip.map(|clip| clip.transformed(place.to_screen.inverse()));
        tree.arrange(id, &frame, sight, &mut |child, frame| self.collect(child, frame, place));
    }

    fn add(&mut self, target: HitTarget) {
        if self.point.is_none_or(|point| target.contains(point))
            && (!self.is_paused || self.tree.runs_when_paused(target.id))
        {
            self.all.push(target);
        }
    }

    fn add_area(&mut self, id: NodeId, place: Placement) {
        let (tree, Some(point)) = (self.tree, self.point) else { return };
        let is_inside = |child| {
            let local = || (place.to_screen * tree.local_transform(child)).inverse().transform_point2(point);
            tree.data::<CollisionShape>(child).is_some_and(|shape| !shape.disabled && shape.contains(local()))
        };
        if tree.is_interactive(id) && tree.children(id).any(is_inside) {
            self.add(HitTarget { id, bounds: Bounds { low: DVec2::MIN, high: DVec2::MAX }, place });
        }
    }

    fn is_interactive(&self, id: NodeId) -> bool {
        self.tree.is_interactive(id) || (self.is_for_fingers && self.tree.node_type(id).is_touch_control())
    }

    /// Whether it hides the pointer from what is behind it.
    fn blocks(&self, id: NodeId) -> bool {
        (self.is_interactive(id) || self.tree.node_type(id) == NodeType::Panel)
            && self.tree.as_control(id).is_none_or(|control| control.blocks_pointer)
    }

    pub fn get(&self, id: NodeId) -> Option<&HitTarget> {
        self.all.iter().find(|target| target.id == id)
    }

    /// The frontmost target that blocks a point. A panel that decorates a button counts as the button.
    pub fn hit_test(&self, point: DVec2) -> Option<NodeId> {
        let (tree, hit) =
            (self.tree, self.all.iter().rfind(|it| self.blocks(it.id) && it.contains(point))?.id);
        let holds_contents =
            |id| matches!(tree.node_type(id), NodeType::Scroll | NodeType::Tabs | NodeType::Area);
        let parts = tree.ancestry(hit).take_while(|&id| id == hit || !holds_contents(id));
        parts.filter(|&id| self.blocks(id)).find(|&id| self.is_interactive(id)).or(Some(hit))
    }

    /// What the pointer is over, from the front: the targets up to the first that blocks it, with the controls above them.
    pub fn hovered(&self) -> Vec<NodeId> {
        let (tree, mut found) = (self.tree, Vec::new());
        let first = self.all.iter().rposition(|target| self.blocks(target.id)).unwrap_or(0);
        for target in self.all[first..].iter().rev() {
            for id in tree.ancestry(target.id).filter(|&id| id == target.id || tree.as_control(id).is_some())
            {
                found.extend(Some(id).filter(|id| tree.is_pointer_target(*id) && !found.contains(id)));
            }
        }
        found
    }

    /// The controls that the player can move the focus to. A panel, such as a modal dialog, blocks those that
    /// it covers.
    pub fn focusable(&self) -> Vec<&HitTarget> {
        let tree = self.tree;
        let is_panel =
            |target: &HitTarget| tree.node_type(target.id) == NodeType::Panel && self.blocks(target.id);
        let panels: Vec<_> = self.all.iter().enumerate().filter(|(_, target)| is_panel(target)).collect();
        let is_reachable = |&(place, target): &(usize, &HitTarget)| {
            let center = target.shown().center();
            let covers = |&(over, panel): &(usize, &HitTarget)| {
                over > place
                    && panel.contains(center)
                    && tree.ancestry(panel.id).all(|id| id != target.id)
                    // What has scrolled out of view is not under the row at the view's edge.
                    && (target.shown().size().min_element() > 0.0 || panel.place.clip != target.place.clip)
            };
            let control = tree.control(target.id);
            tree.node_type(target.id).takes_focus()
                && control.blocks_pointer
                && control.focusable
                && !control.disabled
                && !panels.iter().any(covers)
        };
        let all: Vec<_> =
            self.all.iter().enumerate().filter(is_reachable).map(|(_, target)| target).collect();
        // A Scroll takes the focus only to be scrolled by it, where nothing inside it can.
        let is_passed_over = |id| {
            tree.node_type(id) == NodeType::Scroll
                && (tree.scroll_of(id).range == DVec2::ZERO
                    || all.iter().any(|it| it.id != id && tree.is_within(it.id, id)))
        };
        all.iter().copied().filter(|target| !is_passed_over(target.id)).collect()
    }

    pub fn frontmost_modal(&self) -> Option<NodeId> {
        let ids = self.all.iter().map(|target| target.id);
        ids.rev().find(|&id| self.tree.control(id).blocks_actions && self.tree.is_in_game(id))
    }

    pub fn first_under(&self, container: NodeId) -> Option<NodeId> {
        let inside = self.focusable().into_iter().filter(|target| self.tree.is_within(target.id, container));
        inside.min_by_key(|target| target.shown().size().min_element() == 0.0).map(|target| target.id)
    }
}
