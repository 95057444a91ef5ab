//! Themes: defaults for controls by type, style and state.
//!
//! A theme's values are written into each control through its properties' setters, so that reading one costs nothing.

mod read;

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{AssetKind, ControlData, NodeId, NodeType, Property, ReferencedFile, Tree, Value};

/// The properties that a theme can set. Controls inherit the first three.
const KEYS: [&str; 25] = [
    "font",
    "font_size",
    "font_weight",
    "align",
    "bar_width",
    "border",
    "border_color",
    "color",
    "corner_radius",
    "focus_color",
    "icon",
    "line_spacing",
    "markup",
    "outline",
    "outline_color",
    "padding",
    "size",
    "slice",
    "spacing",
    "text_color",
    "texture",
    "texture_scale",
    "track_color",
    "track_texture",
    "vertical_align",
];
const INHERITED: ThemeKeys = 0b111;

/// A bit for each of [`KEYS`].
pub(crate) type ThemeKeys = u32;

/// 0 for a property that no theme can set.
pub(crate) const fn theme_key(name: &str) -> ThemeKeys {
    let mut index = 0;
    while index < KEYS.len() && !KEYS[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    if index < KEYS.len() { 1 << index } else { 0 }
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlState {
    Hovered,
    Focused,
    Pressed,
    Disabled,
}

/// Where a control's values come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub(crate) struct Theming {
    /// Those that its scene or a script has set.
    own: ThemeKeys,
    themed: ThemeKeys,
    /// By [`ControlState`]: whether the theme shows that state, so that the built-in look of it is left out.
    shown_states: [bool; 4],
}

impl Theming {
    pub fn is_set(self, key: ThemeKeys) -> bool {
        (self.own | self.themed) & key != 0
    }

    pub fn shows(self, state: ControlState) -> bool {
        self.shown_states[state as usize]
    }
}

struct ThemeValue {
    key: ThemeKeys,
    property: &'static Property,
    value: Value,
}

/// What one type or style sets: in each [`ControlState`], and in any.
#[derive(Default)]
struct Rules {
    in_state: [Vec<ThemeValue>; 4],
    always: Vec<ThemeValue>,
}

#[derive(Default)]
pub struct Theme {
    /// The style `""` is for all controls of the type.
    rules: BTreeMap<NodeType, BTreeMap<Rc<str>, Rules>>,
    /// The images and fonts that it names.
    pub files: Vec<ReferencedFile>,
}

impl Theme {
    pub const KIND: AssetKind = AssetKind("theme");
    /// The names of the states, in the order of `ControlState`.
    pub const STATES: [&str; 4] = ["hovered", "focused", "pressed", "disabled"];

    /// The properties of that type that a theme can set.
    pub fn properties(node_type: NodeType) -> impl Iterator<Item = &'static Property> {
        node_type.own_properties().filter(|it| theme_key(it.name) != 0 && !it.is_read_only())
    }

    pub fn styles(&self, node_type: NodeType) -> impl Iterator<Item = &Rc<str>> {
        self.rules.get(&node_type).into_iter().flat_map(BTreeMap::keys).filter(|style| !style.is_empty())
    }

    /// What applies to a control, the strongest first, each with the index of its state.
    fn cascade(&self, node_type: NodeType, control: &ControlData) -> Vec<(Option<usize>, &[ThemeValue])> {
        let states = [control.hovered, control.focused, control.held, control.disabled];
        let styles = [&*control.style, ""].into_iter().skip(control.style.is_empty().into());
        let mut found = Vec::new();
        for rules in styles.filter_map(|style| self.rules.get(&node_type)?.get(style)) {
            let active = (0..states.len()).rev().filter(|&state| states[state]);
            found.extend(active.map(|state| (Some(state), &*rules.in_state[state])));
            found.push((None, &rules.always));
        }
        found
    }
}

impl Tree {
    /// Gives every control the defaults of this theme, in place of the last one's.
    pub fn set_theme(&mut self, theme: Option<Rc<Theme>>) {
        if self.theme.as_ref().map(Rc::as_ptr) != theme.as_ref().map(Rc::as_ptr) {
            self.theme = theme;
            self.all_controls().into_iter().for_each(|id| self.restyle(id));
        }
    }

    /// A control, for the setter of the property with that key. From then on the theme leaves that property alone.
    pub(crate) fn control_to_set(&mut self, id: NodeId, key: ThemeKeys) -> &mut ControlData {
        if key & INHERITED != 0 {
            self.cached_layout.get_mut().mark(id, crate::tree::LayoutChange::Subtree);
        }
        let control = self.control_mut(id);
        control.theming.own |= key;
        control
    }

    /// Leaves a control's property to the theme again.
    pub(crate) fn return_to_theme(&mut self, id: NodeId, property: &Property) {
        let key = theme_key(property.name);
        if key != 0 && self.as_control(id).is_some() {
            self.control_to_set(id, key).theming.own &= !key;
            self.restyle(id);
        }
    }

    /// Applies the theme to a control. Call it when its style or its state has changed.
    pub(crate) fn restyle(&mut self, id: NodeId) {
        let (theme, node_type, before) = (self.theme.clone(), self.node_type(id), self.control(id).theming);
        let mut now = Theming { own: before.own, ..Theming::default() };
        let cascade = theme.as_ref().map(|theme| theme.cascade(node_type, self.control(id)));
        for (state, values) in cascade.into_iter().flatten() {
            for ThemeValue { key, property, value } in values {
                if !now.is_set(*key) {
                    now.themed |= key;
                    state.inspect(|&state| now.shown_states[state] = true);
                    // Setting even an equal font would lay out all below it again.
                    if key & before.themed & INHERITED == 0 || property.get(self, id) != *value {
                        // It was checked when the theme was read.
                        _ = property.initialize(self, id, value.clone());
                    }
                }
            }
        }
        let dropped = before.themed & !(now.own | now.themed);
        if dropped != 0 {
            for property in Theme::properties(node_type).filter(|it| theme_key(it.name) & dropped != 0) {
                self.control_to_set(id, theme_key(property.name));
                _ = property.reset_to_built_in(self, id);
            }
        }
        if self.control(id).theming != now {
            self.control_mut(id).theming = now;
        }
    }
}
