//! Hit testing: the screen rects of the controls that the pointer and the focus can reach.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;

use crate::layout_rect::LayoutRect;
use crate::{NodeId, NodeType, Tree};

/// A button, a slider, or a panel that blocks the pointer.
pub(super) struct HitTarget {
    pub id: NodeId,
    frame: LayoutRect,
    to_screen: DAffine2,
    /// The sort key: whether it is under a `Screen`, and its `z`.
    layer: (bool, i64),
}

impl HitTarget {
    fn local(&self, point: DVec2) -> DVec2 {
        self.to_screen.inverse().transform_point2(point)
    }

    fn contains(&self, point: DVec2) -> bool {
        let local = self.local(point);
        local.cmpge(DVec2::ZERO).all() && local.cmplt(self.frame.size).all()
    }

    pub fn center(&self) -> DVec2 {
        self.to_screen.transform_point2(self.frame.size / 2.0)
    }

    /// Half of its width and height on the screen.
    pub fn half_extents(&self) -> DVec2 {
        self.to_screen.matrix2.abs() * self.frame.size / 2.0
    }

    /// Where a point is from the centre, in halves of its width and height.
    pub fn offset_of(&self, point: DVec2) -> DVec2 {
        self.local(point) / self.frame.size * 2.0 - 1.0
    }

    /// How far along a slider a point is, from 0 to 1.
    pub fn ratio_at(&self, point: DVec2) -> Option<f64> {
        let inset = self.frame.knob_radius();
        let ratio = (self.local(point).x - inset) / (self.frame.size.x - 2.0 * inset);
        ratio.is_finite().then(|| ratio.clamp(0.0, 1.0))
    }
}

/// All hit targets, sorted from back to front.
pub(super) struct HitTargets<'a> {
    pub tree: &'a Tree,
    all: Vec<HitTarget>,
    is_paused: bool,
    /// Touch controls are targets too.
    is_for_fingers: bool,
    /// The targets and their ancestors. Nothing else needs layout.
    relevant: FxHashSet<NodeId>,
}

impl<'a> HitTargets<'a> {
    pub fn new(tree: &'a Tree, is_paused: bool) -> Self {
        Self::collected(tree, is_paused, false)
    }

    pub fn for_fingers(tree: &'a Tree, is_paused: bool) -> Self {
        Self::collected(tree, is_paused, true)
    }

    fn collected(tree: &'a Tree, is_paused: bool, is_for_fingers: bool) -> Self {
        let mut relevant = FxHashSet::default();
        let others = tree.listed(NodeType::Panel).chain(tree.touch_controls().filter(|_| is_for_fingers));
        for id in tree.buttons_and_sliders().chain(others).filter(|&id| tree.is_shown(id)) {
            tree.ancestry(id).all(|id| relevant.insert(id));
        }
        let mut targets = Self { tree, all: Vec::new(), is_paused, is_for_fingers, relevant };
        if !targets.relevant.is_empty() {
            let to_screen = tree.view().world_to_screen();
            targets.collect(tree.top(), None, to_screen, (false, 0));
            targets.all.sort_by_key(|target| target.layer);
        }
        targets
    }

    fn collect(&mut self, id: NodeId, frame: Option<LayoutRect>, above: DAffine2, layer: (bool, i64)) {
        let tree = self.tree;
        if !self.relevant.contains(&id) {
            return;
        }
        let is_screen = tree.node_type(id) == NodeType::Screen;
        let (above, layer) = if is_screen { (DAffine2::IDENTITY, (true, 0)) } else { (above, layer) };
        let (local, layer) = (tree.local_transform(id), (layer.0, layer.1 + i64::from(tree.z(id))));
        let Some(control) = tree.as_control(id) else {
            return self
                .relevant_children(id)
                .into_iter()
                .for_each(|it| self.collect(it, None, above * local, layer));
        };
        let frame = frame.unwrap_or_else(|| tree.layout_rect(id));
        let to_screen = above * frame.transform(local);
        let is_target = self.is_interactive(id) || tree.node_type(id) == NodeType::Panel;
        if is_target && control.blocks_pointer && (!self.is_paused || tree.runs_when_paused(id)) {
            self.all.push(HitTarget { id, frame, to_screen, layer });
        }
        if matches!(tree.node_type(id), NodeType::Row | NodeType::Column | NodeType::Panel) {
            tree.arrange(id, &frame, &mut |child, frame| self.collect(child, frame, to_screen, layer));
        } else {
            self.relevant_children(id)
                .into_iter()
                .for_each(|child| self.collect(child, None, to_screen, layer));
        }
    }

    fn is_interactive(&self, id: NodeId) -> bool {
        let node_type = self.tree.node_type(id);
        node_type.takes_focus() || (self.is_for_fingers && node_type.is_touch_control())
    }

    fn relevant_children(&self, id: NodeId) -> Vec<NodeId> {
        self.tree.children(id).filter(|child| self.relevant.contains(child)).collect()
    }

    pub fn get(&self, id: NodeId) -> Option<&HitTarget> {
        self.all.iter().find(|target| target.id == id)
    }

    /// The frontmost control at a point. A panel that decorates a button counts as the button.
    pub fn hit_test(&self, point: DVec2) -> Option<NodeId> {
        let hit = self.all.iter().rfind(|target| target.contains(point))?.id;
        self.tree.ancestry(hit).find(|&id| self.is_interactive(id)).or(Some(hit))
    }

    /// The controls that the player can move the focus to. A panel, such as a modal dialog, blocks those that
    /// it covers.
    pub fn focusable(&self) -> impl Iterator<Item = &HitTarget> {
        let tree = self.tree;
        let is_panel = |target: &HitTarget| tree.node_type(target.id) == NodeType::Panel;
        let panels: Vec<_> = self.all.iter().enumerate().filter(|(_, target)| is_panel(target)).collect();
        let is_reachable = move |&(place, target): &(usize, &HitTarget)| {
            let covers = |&(over, panel): &(usize, &HitTarget)| {
                over > place
                    && panel.contains(target.center())
                    && tree.ancestry(panel.id).all(|id| id != target.id)
            };
            let control = tree.control(target.id);
            !is_panel(target) && control.focusable && !control.disabled && !panels.iter().any(covers)
        };
        self.all.iter().enumerate().filter(is_reachable).map(|(_, target)| target)
    }

    pub fn first_under(&self, container: NodeId) -> Option<NodeId> {
        self.focusable().map(|target| target.id).find(|&id| self.tree.ancestry(id).any(|id| id == container))
    }
}
