//! Tooltips: the text that shows beside a control once the pointer, or the focus, has rested on it.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::menus::Menus;
use crate::input::Binding;
use crate::layout_rect::Bounds;
use crate::{NodeId, NodeType, Tree};

/// In seconds.
const DELAY: f64 = 0.5;
/// In pixels.
const FONT_SIZE: f64 = 16.0;
const MAX_WIDTH: f64 = 320.0;
const CURSOR_HEIGHT: f64 = 18.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Tooltip {
    /// The keys or a pad have moved the focus since the pointer last moved.
    is_for_focus: bool,
    /// The control that it is for, with its text.
    subject: Option<(NodeId, Rc<str>)>,
    waited: f64,
    root: Option<NodeId>,
}

crate::impl_hash!(Tooltip { is_for_focus, subject, root; floats: waited });

impl Tooltip {
    pub fn follow_focus(&mut self) {
        self.is_for_focus = true;
    }

    pub fn follow_pointer(&mut self) {
        self.is_for_focus = false;
    }

    pub fn restart(&mut self) {
        self.waited = 0.0;
    }
}

impl Tree {
    /// The control, so that its tooltip hides none of it; or only the cursor, on a control that leaves no room.
    fn kept_clear_by_tooltip(&self, id: NodeId, cursor: Option<DVec2>) -> Bounds {
        let control = self.bounds_on_screen(id);
        let Some(at) = cursor else { return control };
        let cursor = Bounds::new(at, dvec2(0.0, CURSOR_HEIGHT));
        if control.size().y > self.screen_size.y / 2.0 {
            return cursor;
        }
        let left = control.low.x.max(at.x - MAX_WIDTH / 2.0);
        Bounds { low: control.low.with_x(left), high: control.high.max(cursor.high) }
    }

    fn add_tooltip(&mut self, owner: NodeId, beside: Bounds) -> Option<NodeId> {
        let (root, text) = (self.add_overlay("Tooltip", owner, 3)?, self.control(owner).tooltip.clone());
        let panel = self.add_styled(root, NodeType::Panel, "tooltip", |panel| {
            (panel.padding, panel.corner_radius, panel.blocks_pointer) = (Some(dvec2(8.0, 5.0)), 4.0, false);
        })?;
        let label = self.add_styled(panel, NodeType::Label, "tooltip", |label| {
            (label.caption.text, label.caption.font_size) = (text, Some(FONT_SIZE));
        })?;
        let wrapped = self.measure(label, Some(MAX_WIDTH.min(self.screen_size.x / 2.0)));
        self.control_mut(label).size = wrapped.with_y(0.0);
        self.place_beside(panel, beside);
        Some(root)
    }
}

impl Menus {
    pub(super) fn advance_tooltip(&mut self, tree: &mut Tree, dt: f64) {
        let focus = self.active_focus(tree).filter(|_| self.tooltip.is_for_focus);
        let candidates = focus.map_or_else(|| self.pointer.over.clone(), |id| tree.ancestry(id).collect());
        let is_dragging = self.presses.iter().any(|press| matches!(press.binding, Binding::Mouse(_)));
        let with_text =
            |id| Some((id, tree.as_control(id)?.tooltip.clone())).filter(|(_, text)| !text.is_empty());
        let (subject, tooltip) = (candidates.into_iter().find_map(with_text), &mut self.tooltip);
        let is_same_control = subject.as_ref().map(|it| it.0) == tooltip.subject.as_ref().map(|it| it.0);
        tooltip.waited =
            if is_same_control && subject.is_some() && !is_dragging { tooltip.waited + dt } else { 0.0 };
        let is_due = tooltip.waited >= DELAY;
        if let Some(root) = tooltip.root.take_if(|_| !is_due || subject != tooltip.subject) {
            tree.remove(root);
        }
        tooltip.subject = subject;
        if let Some((id, _)) = tooltip.subject.clone().filter(|_| is_due && tooltip.root.is_none()) {
            let cursor = self.pointer.position.filter(|_| focus.is_none());
            tooltip.root = tree.add_tooltip(id, tree.kept_clear_by_tooltip(id, cursor));
        }
    }
}
