//! Typing in a TextInput: text, editing keys and the pointer.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::menus::{Menus, PressUse};
use super::signals::MenuSignal;
use crate::input::{Binding, Key, TextEvent};
use crate::layout_rect::{Bounds, LayoutRect};
use crate::nodes::{CaretStep, TextInput};
use crate::{NodeId, Rectangle, Tree};

/// In seconds.
const DOUBLE_CLICK: f64 = 0.4;

/// A key that moves the caret or deletes, and repeats.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) struct EditKey {
    is_forward: bool,
    deletes: bool,
    goes_to_end: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Typing {
    /// The TextInput whose caret shows.
    edited: Option<NodeId>,
    /// Seconds in which another click selects a word.
    double_click_within: f64,
    /// That click is still held.
    holds_word: bool,
    copied: Rc<str>,
}

crate::impl_hash!(Typing { edited, holds_word, copied; floats: double_click_within });

/// What the system's input method and clipboard need to know while the player types.
#[derive(Clone, Debug, PartialEq)]
pub struct TextFocus {
    /// On the screen.
    pub caret: Rectangle,
    pub selection: String,
}

/// Where a TextInput's text lies in it.
pub(crate) struct TypedLine {
    /// The room for the text.
    pub room: Bounds,
    pub left: f64,
    /// Each byte offset where the caret can stand, with its distance from `left`.
    carets: Vec<(usize, f64)>,
    /// How far the text must scroll for the caret to show.
    offset: f64,
}

impl TypedLine {
    pub fn x_of(&self, byte: usize) -> f64 {
        self.left + self.carets.iter().rfind(|caret| caret.0 <= byte).map_or(0.0, |caret| caret.1)
    }

    fn byte_at(&self, x: f64) -> usize {
        let distance = |caret: &&(usize, f64)| (self.left + caret.1 - x).abs();
        self.carets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |caret| caret.0)
    }
}

impl Tree {
    pub(crate) fn typed_line(&self, id: NodeId, frame: &LayoutRect) -> TypedLine {
        let (input, room) = (self.get::<TextInput>(id), self.inner_bounds(id, frame));
        let carets = self.plain_block(id, &input.shown_text(), None).carets();
        let free = room.size().x - carets.iter().fold(0.0, |width, caret| caret.1.max(width));
        let mut line = TypedLine { room, left: 0.0, carets, offset: 0.0 };
        let caret = line.x_of(input.caret + input.preedit.len());
        if input.idle.is_some() {
            line.offset = input.offset.min(-free).min(caret).max(caret - room.size().x).max(0.0);
        }
        line.left = room.low.x + free.max(0.0) * self.control(id).align[0].factor() - line.offset;
        line
    }
}

impl Menus {
    /// The TextInput that has the focus.
    pub(super) fn typing_in(&self, tree: &Tree) -> Option<NodeId> {
        tree.focused_control().filter(|&id| tree.data::<TextInput>(id).is_some() && self.is_running(tree, id))
    }

    pub fn text_focus(&self, tree: &Tree) -> Option<TextFocus> {
        let id = self.typing_in(tree)?;
        let (input, line) = (tree.get::<TextInput>(id), tree.typed_line(id, &tree.layout_rect(id)));
        let caret = Bounds::new(dvec2(line.x_of(input.caret), line.room.low.y), line.room.size().with_x(1.0));
        let caret = caret.transformed(tree.control_to_screen(id));
        Some(TextFocus {
            caret: Rectangle { position: caret.low, size: caret.size() },
            selection: input.selected_text().into(),
        })
    }

    /// What [`TextEvent::Copy`] or [`TextEvent::Cut`] last took.
    pub fn copied_text(&self) -> &str {
        &self.typing.copied
    }

    fn edit(&mut self, tree: &mut Tree, edit: impl FnOnce(&mut TextInput)) {
        self.active_focus(tree);
        if let Some(id) = self.typing_in(tree) {
            self.change(tree, id, |tree| edit(tree.get_mut(id)));
        }
    }

    pub(super) fn type_in(&mut self, tree: &mut Tree, event: TextEvent) {
        if let TextEvent::Copy | TextEvent::Cut = event {
            self.typing.copied =
                self.typing_in(tree).map_or("", |id| tree.get::<TextInput>(id).selected_text()).into();
        }
        self.edit(tree, |input| match event {
            TextEvent::Insert(letter) => input.insert(letter),
            TextEvent::Compose(letter) => {
                input.replace_selection("");
                input.preedit.extend(
                    Some(letter).filter(|it| !it.is_control() && input.preedit.len() < TextInput::MAX_BYTES),
                );
            }
            TextEvent::ClearComposition => input.preedit.clear(),
            TextEvent::SelectAll => input.select(0..input.text.len()),
            TextEvent::Cut => input.replace_selection(""),
            TextEvent::Copy => {}
        });
    }

    /// While the player types, keys reach no action, but for Escape and the function keys.
    pub(super) fn press_key(&mut self, tree: &mut Tree, key: Key) -> Option<PressUse> {
        self.active_focus(tree);
        let (id, name) = (self.typing_in(tree)?, key.name());
        match name {
            "left" | "right" | "home" | "end" | "backspace" | "delete" => {
                let key = EditKey {
                    is_forward: matches!(name, "right" | "end" | "delete"),
                    deletes: matches!(name, "backspace" | "delete"),
                    goes_to_end: matches!(name, "home" | "end"),
                };
                self.edit_by_key(tree, key);
                return Some(PressUse::Edit(key));
            }
            "enter" | "numpad_enter" => self.signals.push(MenuSignal::Submitted(id)),
            "up" | "down" | "tab" => {
                let goes_back = name == "up" || (name == "tab" && self.is_held("shift"));
                self.navigate(tree, if goes_back { DVec2::NEG_Y } else { DVec2::Y }, true);
            }
            "escape" => return None,
            _ if name.strip_prefix('f').is_some_and(|number| number.parse::<u8>().is_ok()) => return None,
            _ => {}
        }
        Some(PressUse::Blocked)
    }

    /// Whether the left or the right key of that name is down.
    fn is_held(&self, modifier: &str) -> bool {
        self.presses
            .iter()
            .any(|press| matches!(press.binding, Binding::Key(key) if key.name().ends_with(modifier)))
    }

    /// The modifiers of Windows and of macOS both work everywhere, so that a replay goes the same.
    pub(super) fn edit_by_key(&mut self, tree: &mut Tree, key: EditKey) {
        let step = if key.goes_to_end || self.is_held("super") {
            CaretStep::Line
        } else if self.is_held("ctrl") || self.is_held("alt") {
            CaretStep::Word
        } else {
            CaretStep::Grapheme
        };
        let selects = self.is_held("shift");
        self.edit(tree, |input| match key.deletes {
            true => input.delete(step, key.is_forward),
            false => input.step_caret(step, key.is_forward, selects),
        });
    }

    pub(super) fn point_at_text(&mut self, tree: &mut Tree, id: NodeId, x: f64, is_new: bool) {
        // A TextInput that no direction leads to can still be clicked into.
        tree.set_focus(Some(id));
        tree.get_mut::<TextInput>(id).preedit.clear();
        let (byte, selects) =
            (tree.typed_line(id, &tree.layout_rect(id)).byte_at(x), !is_new || self.is_held("shift"));
        let (input, typing) = (tree.get_mut::<TextInput>(id), &mut self.typing);
        if is_new {
            typing.holds_word = typing.double_click_within > 0.0 && input.caret == byte;
            typing.double_click_within = DOUBLE_CLICK;
        }
        match typing.holds_word {
            true if is_new => input.select_word(),
            true => {}
            false => input.move_caret(byte, selects),
        }
    }

    pub(super) fn advance_typing(&mut self, tree: &mut Tree, dt: f64) {
        self.typing.double_click_within = (self.typing.double_click_within - dt).max(0.0);
        let is_input = |&id: &NodeId| tree.data::<TextInput>(id).is_some();
        let now = self.focused_control(tree).filter(is_input);
        let before = std::mem::replace(&mut self.typing.edited, now).filter(is_input);
        if let Some(id) = before.filter(|_| before != now) {
            let input = tree.get_mut::<TextInput>(id);
            (input.idle, input.anchor, input.offset, input.preedit) = (None, input.caret, 0.0, String::new());
        }
        if let Some(id) = now {
            let idle = &mut tree.get_mut::<TextInput>(id).idle;
            *idle = Some(idle.map_or(0.0, |idle| idle + dt));
            tree.get_mut::<TextInput>(id).offset = tree.typed_line(id, &tree.layout_rect(id)).offset;
        }
    }
}
