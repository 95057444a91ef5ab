//! Popups: a Dropdown's list, and the on-screen keyboard. Each is a scene of ordinary controls over all others, so it is
//! themed, scrolled and navigated as they are.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::menus::Menus;
use super::signals::MenuSignal;
use crate::layout_rect::Bounds;
use crate::nodes::{Align, CaretStep, Dropdown, Grid, TextInput};
use crate::{Color, ControlData, NodeId, NodeType, Tree};

/// In pixels, between a popup and its owner or the screen's edge, and round a popup's items.
const MARGIN: f64 = 4.0;
/// The keys that type, which [`COMMAND_KEYS`] follow.
const TYPING_KEYS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-.!?'_@#&/";
const COMMAND_KEYS: [&str; 4] = ["Aa", " ", "←", "OK"];
const KEYS_ACROSS: usize = 10;

#[derive(Clone, Debug, Hash)]
pub(super) struct Popup {
    /// The Dropdown or the TextInput.
    pub owner: NodeId,
    root: NodeId,
    /// It covers the screen, and a click on it closes the popup.
    pub shade: NodeId,
    /// The parent of its buttons.
    items: NodeId,
    /// Those that a list was made from.
    options: Option<Rc<[Rc<str>]>>,
}

impl Tree {
    /// Adds a control of a style that a theme may have. `look` gives it what it has without one.
    pub(super) fn add_styled(
        &mut self,
        parent: NodeId,
        node_type: NodeType,
        style: &str,
        look: impl FnOnce(&mut ControlData),
    ) -> Option<NodeId> {
        let id = self.add(parent, node_type).ok()?;
        look(self.control_mut(id));
        self.control_mut(id).style = style.into();
        self.restyle(id);
        Some(id)
    }

    /// Adds a Screen over all others, with the font of `owner`. It fails only if there is no room for `count` nodes.
    pub(super) fn add_overlay(&mut self, name: &str, owner: NodeId, count: usize) -> Option<NodeId> {
        self.check_limits(self.top(), count, 1).ok()?;
        let root = self.add(self.top(), NodeType::Screen).ok()?;
        self.set_name(root, name.into()).ok()?;
        // The scene stays the last of the roots.
        self.move_before(root, self.first_child(self.top()));
        self.edit_common(root, |common| (common.z, common.runs_when_paused) = (i32::MAX, Some(true)));
        self.copy_font(owner, root);
        Some(root)
    }

    /// Puts a control of an overlay below a box, or above it if there is more room there.
    pub(super) fn place_beside(&mut self, id: NodeId, beside: Bounds) {
        let (size, screen) = (self.layout_rect(id).size, self.screen_size);
        let goes_below = screen.y - beside.high.y >= beside.low.y.min(size.y + 2.0 * MARGIN);
        let y = if goes_below { beside.high.y + MARGIN } else { beside.low.y - MARGIN - size.y };
        _ = self.set_position(id, dvec2(beside.low.x, y).min(screen - size).max(DVec2::ZERO).round());
    }

    /// A popup with nothing in its panel yet, which is its `items`.
    fn add_popup(&mut self, owner: NodeId, style: &str, item_count: usize) -> Option<Popup> {
        let root = self.add_overlay("Popup", owner, item_count + 5)?;
        let shade = self.add(root, NodeType::Panel).ok()?;
        let unthemed = self.control_to_set(shade, !0);
        (unthemed.anchor, unthemed.padding) = ([Align::Fill; 2], Some(DVec2::ZERO));
        (unthemed.color.a, unthemed.border, unthemed.skin.texture) = (0.0, 0.0, None);
        let items = self.add_styled(shade, NodeType::Panel, style, |panel| {
            (panel.padding, panel.corner_radius, panel.color.a) = (Some(DVec2::splat(MARGIN)), 6.0, 1.0);
        })?;
        Some(Popup { owner, root, shade, items, options: None })
    }

    fn add_option_list(&mut self, owner: NodeId) -> Option<Popup> {
        let dropdown = self.get::<Dropdown>(owner);
        let (options, selected) =
            (dropdown.options.clone(), dropdown.selection().map_or(0, |(index, _)| index));
        let popup = self.add_popup(owner, "options", options.len())?;
        let scroll = self.add(popup.items, NodeType::Scroll).ok()?;
        let items = self.add_styled(scroll, NodeType::Column, "options", |column| column.spacing = 0.0)?;
        let (padding, translates) = (self.padding(owner), self.control(owner).caption.auto_translate);
        for (index, option) in options.iter().enumerate() {
            let button = self.add_styled(items, NodeType::Button, "option", |button| {
                (button.caption.text, button.align[0], button.padding) =
                    (option.clone(), Align::Start, Some(padding));
                (button.color, button.border) = (Color::new(1.0, 1.0, 1.0, 0.0), 0.0);
                button.caption.auto_translate = translates;
            })?;
            self.set_focus_claim(button, index == selected);
        }
        let (beside, rim) = (self.bounds_on_screen(owner), 2.0 * self.padding(popup.items));
        let room = beside.low.y.max(self.screen_size.y - beside.high.y) - rim.y - 2.0 * MARGIN;
        let needed = self.measure(items, None);
        if needed.y <= room {
            self.get_mut::<crate::Scroll>(scroll).bar_width = 0.0;
        }
        let width = (needed + self.get::<crate::Scroll>(scroll).gutter()).x.max(beside.size().x - rim.x);
        self.control_to_set(scroll, !0).size = dvec2(width, needed.y.min(room)).max(DVec2::ONE);
        self.place_beside(popup.items, beside);
        Some(Popup { items, options: Some(options), ..popup })
    }

    fn add_keyboard(&mut self, owner: NodeId) -> Option<Popup> {
        let keys = Vec::from_iter(TYPING_KEYS.split_inclusive(|_| true).chain(COMMAND_KEYS));
        let popup = self.add_popup(owner, "keyboard", keys.len())?;
        let items = self.add_styled(popup.items, NodeType::Grid, "keyboard", |grid| grid.spacing = MARGIN)?;
        self.get_mut::<Grid>(items).columns = KEYS_ACROSS;
        let size = (dvec2(1.9, 1.6) * self.font_size(owner)).round();
        for key in keys {
            let button = self.add_styled(items, NodeType::Button, "key", |button| {
                (button.caption.text, button.size, button.padding) = (key.into(), size, Some(DVec2::ZERO));
            })?;
            self.set_focus_claim(button, key == "A");
        }
        self.place_beside(popup.items, self.bounds_on_screen(owner));
        Some(Popup { items, ..popup })
    }

    fn swap_case_of_keys(&mut self, items: NodeId) {
        for key in Vec::from_iter(self.children(items).take(TYPING_KEYS.len())) {
            let text = &mut self.control_mut(key).caption.text;
            *text =
                if **text == text.to_lowercase() { text.to_uppercase() } else { text.to_lowercase() }.into();
        }
    }
}

impl Menus {
    pub(super) fn open_options(&mut self, tree: &mut Tree, id: NodeId) {
        if !tree.get::<Dropdown>(id).options.is_empty() {
            self.open(tree, |tree| tree.add_option_list(id));
        }
    }

    pub(super) fn open_keyboard(&mut self, tree: &mut Tree, id: NodeId) {
        self.open(tree, |tree| tree.add_keyboard(id));
    }

    fn open(&mut self, tree: &mut Tree, add: impl FnOnce(&mut Tree) -> Option<Popup>) {
        self.close_popup(tree);
        self.active_focus(tree);
        self.popup = add(tree);
        self.active_focus(tree);
    }

    /// The owner of the popup that a control is in.
    pub(super) fn popup_owner(&self, tree: &Tree, id: NodeId) -> Option<NodeId> {
        self.popup
            .as_ref()
            .filter(|popup| tree.is_within(id, popup.root) && tree.alive(popup.owner))
            .map(|popup| popup.owner)
    }

    pub(super) fn close_popup(&mut self, tree: &mut Tree) {
        if let Some(Popup { owner, root, .. }) = self.popup.take() {
            tree.remove(root);
            if tree.focused_control().is_none() && tree.alive(owner) && tree.control(owner).focusable {
                tree.set_focus(Some(owner));
            }
        }
    }

    /// Closes the popup if a script or a reload has taken its owner, its options or the focus.
    pub(super) fn check_popup(&mut self, tree: &mut Tree) {
        let Some(Popup { owner, options, .. }) = self.popup.clone() else { return };
        let has_focus = self.active_focus(tree).and_then(|id| self.popup_owner(tree, id)).is_some();
        let is_wanted = has_focus && tree.is_usable(owner) && self.is_running(tree, owner);
        if !is_wanted || options.is_some_and(|options| options != tree.get::<Dropdown>(owner).options) {
            self.close_popup(tree);
        }
    }

    /// Returns false if that button is not a popup's.
    pub(super) fn press_in_popup(&mut self, tree: &mut Tree, button: NodeId) -> bool {
        let Some(Popup { owner, items, .. }) =
            self.popup.clone().filter(|it| tree.parent(button) == Some(it.items))
        else {
            return false;
        };
        let index = tree.children(items).take_while(|&item| item != button).count();
        let text = tree.control(button).caption.text.clone();
        match &*text {
            _ if !tree.is_usable(owner) => self.close_popup(tree),
            _ if tree.node_type(owner) == NodeType::Dropdown => {
                self.change(tree, owner, |tree| tree.get_mut::<Dropdown>(owner).selected = index as i64);
                self.close_popup(tree);
            }
            "Aa" => tree.swap_case_of_keys(items),
            "←" => self.change(tree, owner, |tree| {
                tree.get_mut::<TextInput>(owner).delete(CaretStep::Grapheme, false)
            }),
            "OK" => {
                self.signals.push(MenuSignal::Submitted(owner));
                self.close_popup(tree);
            }
            letter => {
                self.change(tree, owner, |tree| tree.get_mut::<TextInput>(owner).replace_selection(letter))
            }
        }
        true
    }
}
