//! Scrolling with the pointer: the wheel, the bars, and dragging the contents, with inertia (kinetic scrolling).

use glam::DVec2;

use super::menus::Menus;
use super::scroll_view::ScrollBar;
use super::values::SCROLL_STEP;
use crate::input::Wheel;
use crate::nodes::PointerListening;
use crate::{NodeId, NodeType, Tree};

/// In screen units. A press that moves less is a click.
const DRAG_THRESHOLD: f64 = 8.0;
/// How fast a fling slows down, as a share of its speed each second.
const FLING_DAMPING: f64 = 4.0;
/// In pixels a second. A slower fling stops, and a press on one that is faster than the second only stops it.
const MIN_FLING_SPEED: f64 = 20.0;
const CAUGHT_FLING_SPEED: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum PanKind {
    /// The press may still be a click on the node.
    Undecided,
    Contents,
    /// With the bar's axis.
    Thumb(usize),
    Fling,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pan {
    kind: PanKind,
    /// The Scroll; or, while that is undecided, what was pressed.
    node: NodeId,
    /// Where the pointer last was in the Scroll, or holds the thumb, or went down on the screen.
    grip: DVec2,
    /// How far it has scrolled in this tick, and its smoothed pixels a second.
    moved: DVec2,
    velocity: DVec2,
}

crate::impl_hash!(Pan { kind, node; floats: grip, moved, velocity });

impl Pan {
    fn new(kind: PanKind, node: NodeId, grip: DVec2) -> Self {
        Self { kind, node, grip, moved: DVec2::ZERO, velocity: DVec2::ZERO }
    }

    pub fn is_scrolling(self) -> bool {
        self.kind != PanKind::Undecided
    }

    pub fn released(self) -> Option<Self> {
        matches!(self.kind, PanKind::Contents | PanKind::Fling)
            .then_some(Self { kind: PanKind::Fling, ..self })
    }
}

impl Menus {
    fn working_scrolls(&self, tree: &Tree, id: NodeId) -> Vec<NodeId> {
        let mut scrolls = tree.scrolls_around(id);
        scrolls.retain(|&id| {
            tree.is_usable(id) && self.is_running(tree, id) && tree.scroll_of(id).range != DVec2::ZERO
        });
        scrolls
    }

    fn scroll_by(&mut self, tree: &mut Tree, id: NodeId, by: DVec2) -> bool {
        tree.scroll_by(id, by).then(|| self.signal_change(id)).is_some()
    }

    /// Scrolls the innermost Scroll that can go that way. Returns whether there is any under the pointer.
    pub(super) fn turn_wheel(&mut self, tree: &mut Tree, wheel: Wheel) -> bool {
        let way = match wheel {
            Wheel::Up => DVec2::NEG_Y,
            Wheel::Down => DVec2::Y,
            Wheel::Left => DVec2::NEG_X,
            Wheel::Right => DVec2::X,
        };
        let scrolls = self.hit(tree).map(|hit| self.working_scrolls(tree, hit)).unwrap_or_default();
        self.pan.take_if(|pan| pan.kind == PanKind::Fling);
        scrolls.iter().any(|&id| {
            // Most mice have one wheel.
            let way = if tree.scroll_of(id).range.y == 0.0 { DVec2::X * way.element_sum() } else { way };
            self.scroll_by(tree, id, way * SCROLL_STEP)
        });
        !scrolls.is_empty()
    }

    /// The left button has gone down on a control. Returns whether the press is surely for scrolling.
    pub(super) fn begin_pan(&mut self, tree: &mut Tree, hit: NodeId) -> bool {
        let (before, scrolls) = (self.pan.take(), self.working_scrolls(tree, hit));
        let is_dragged_itself = matches!(tree.node_type(hit), NodeType::Slider | NodeType::TextInput)
            || tree.pointer_listening(hit) == PointerListening::Presses;
        self.pan = match before
            .filter(|pan| pan.velocity.length() > CAUGHT_FLING_SPEED && scrolls.contains(&pan.node))
        {
            Some(Pan { node, .. }) => Some(Pan::new(PanKind::Contents, node, self.pointer_in(tree, node))),
            None if scrolls.is_empty() => None,
            None => self.press_bar(tree, scrolls[0]).or_else(|| {
                (!is_dragged_itself)
                    .then(|| Pan::new(PanKind::Undecided, hit, self.pointer.position.unwrap_or_default()))
            }),
        };
        self.pan.is_some_and(Pan::is_scrolling) && self.drag_pan(tree)
    }

    /// A press beside the thumb brings its middle there.
    fn press_bar(&self, tree: &Tree, id: NodeId) -> Option<Pan> {
        let (view, at) = (tree.scroll_of(id), self.pointer_in(tree, id));
        let axis = [0, 1].into_iter().find(|&axis| at[1 - axis] >= view.view.high[1 - axis])?;
        let thumb = view.bar(axis)?.thumb;
        let is_on_thumb = (thumb.low[axis]..thumb.high[axis]).contains(&at[axis]);
        Some(Pan::new(
            PanKind::Thumb(axis),
            id,
            if is_on_thumb { at - thumb.low } else { thumb.size() / 2.0 },
        ))
    }

    /// Follows the pointer. Returns whether it is scrolling.
    pub(super) fn drag_pan(&mut self, tree: &mut Tree) -> bool {
        let pan = self.pan.filter(|pan| pan.kind != PanKind::Fling && tree.is_in_game(pan.node));
        let Some(mut pan) = pan.and_then(|pan| self.decided(tree, pan)) else { return false };
        let (view, at) = (tree.scroll_of(pan.node), self.pointer_in(tree, pan.node));
        let mut by = DVec2::ZERO;
        match pan.kind {
            PanKind::Thumb(axis) => {
                let Some(ScrollBar { track, thumb }) = view.bar(axis) else { return true };
                by[axis] = ((at - pan.grip - thumb.low) * view.range / (track.size() - thumb.size()))[axis];
            }
            _ => (by, pan.grip) = (pan.grip - at, at),
        }
        if self.scroll_by(tree, pan.node, by) {
            pan.moved += by;
        }
        self.pan = Some(pan);
        true
    }

    /// A drag goes to the innermost Scroll that runs its way.
    fn decided(&self, tree: &Tree, pan: Pan) -> Option<Pan> {
        if pan.is_scrolling() {
            return Some(pan);
        }
        let way = Some(self.pointer.position? - pan.grip).filter(|way| way.length() >= DRAG_THRESHOLD)?;
        let runs_that_way = |&id: &NodeId| tree.scroll_of(id).range[way.abs().max_position()] > 0.0;
        let id = self.working_scrolls(tree, pan.node).into_iter().find(runs_that_way)?;
        Some(Pan::new(PanKind::Contents, id, tree.control_to_screen(id).inverse().transform_point2(pan.grip)))
    }

    pub(super) fn advance_pan(&mut self, tree: &mut Tree, dt: f64) {
        let Some(mut pan) = self.pan.take().filter(|pan| tree.is_in_game(pan.node)) else { return };
        if pan.kind == PanKind::Fling {
            pan.velocity /= 1.0 + FLING_DAMPING * dt;
            if pan.velocity.length() < MIN_FLING_SPEED || !self.scroll_by(tree, pan.node, pan.velocity * dt) {
                return;
            }
        } else {
            pan.velocity = pan.velocity.lerp(std::mem::take(&mut pan.moved) / dt, 0.5);
        }
        self.pan = Some(pan);
    }
}
