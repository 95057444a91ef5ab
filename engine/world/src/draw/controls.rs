//! Draws each type of UI control, in plain shapes or in its textures.

use glam::{DVec2, Vec4, dvec2};

use super::boxes::Picture;
use super::brush::Brush;

use crate::layout_rect::{Bounds, LayoutRect};
use crate::nodes::{Checkbox, ControlData, Dropdown, Image, ImageFit, TextInput, TouchStick};
use crate::theme::{ControlState, ThemeKeys, theme_key};
use crate::{Color, NodeId, NodeType, Tree};

/// The width of the ring that shows the focus, and of the caret, in pixels.
const FOCUS_RING: f64 = 2.0;
const CARET_WIDTH: f64 = 1.5;
/// Multiply the colours of a disabled control, and of a placeholder or an unselected tab's title.
const DISABLED: Vec4 = Vec4::new(0.8, 0.8, 0.8, 0.45);
const FAINT: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.55);
/// How far a hovered or focused control is blended towards white, and a pressed one towards black.
const LIGHTER: f64 = 0.12;
const DARKER: f64 = 0.25;
/// The fraction of a slider's height that its track takes.
const TRACK: f64 = 0.25;
/// Seconds from one blink of the caret to the next.
const BLINK_PERIOD: f64 = 1.0;

pub(super) struct ControlPainter<'a, 'b> {
    pub brush: Brush<'b>,

    pub tree: &'a Tree,
    pub id: NodeId,
    pub control: &'a ControlData,
    pub frame: LayoutRect,
}

impl ControlPainter<'_, '_> {
    /// All but a TextInput's contents, which are clipped.
    pub fn draw(&mut self) {
        let (tree, id, control, whole) = (self.tree, self.id, self.control, self.frame.bounds());
        self.dim_if_disabled();
        match tree.node_type(id) {
            NodeType::Panel | NodeType::TextInput => self.framed_box(whole),
            NodeType::Button | NodeType::TouchButton => {
                self.framed_box(whole);
                self.text_with_mark(Self::icon);
            }
            NodeType::Checkbox => self.text_with_mark(Self::check_box),
            NodeType::Dropdown => self.dropdown(),
            NodeType::Tabs => self.tabs(),
            NodeType::Image => self.image(),
            NodeType::Scroll => self.scroll_bars(),
            NodeType::Slider => self.slider(),
            NodeType::TouchStick => {
                self.progress_bar(whole, 0.0);
                let offset = tree.get::<TouchStick>(id).value * (1.0 - TouchStick::KNOB);
                let (center, radius) =
                    ((offset + 1.0) * whole.center(), whole.size().min_element() / 2.0 * TouchStick::KNOB);
                match self.picture(&control.skin.texture) {
                    Some(knob) => self.brush.picture(
                        knob,
                        Bounds { low: center - radius, high: center + radius },
                        Vec4::ONE,
                    ),
                    None => self.brush.circle(center, radius, control.color),
                }
            }
            NodeType::Bar => {
                self.progress_bar(whole, whole.size().x * control.range.ratio());
                self.text_with_mark(Self::icon);
            }
            NodeType::Label => self.text_with_mark(Self::icon),
            _ => {}
        }
    }

    fn dim_if_disabled(&mut self) {
        if self.shows(ControlState::Disabled, self.control.disabled) {
            self.brush.tint *= DISABLED;
        }
    }

    /// Whether it is in a state that the theme leaves to the built-in look.
    fn shows(&self, state: ControlState, is_in_it: bool) -> bool {
        is_in_it && !self.control.theming.shows(state)
    }

    fn has_focus_ring(&self) -> bool {
        self.shows(ControlState::Focused, self.control.focused && !self.control.disabled)
    }

    /// What its colour is blended towards for its state, and how far.
    fn shading(&self) -> (f64, f64) {
        let (control, node_type) = (self.control, self.tree.node_type(self.id));
        if control.disabled
            || node_type == NodeType::TextInput
            || !(node_type.takes_focus() || node_type.is_touch_control())
        {
            (0.0, 0.0)
        } else if control.held {
            (0.0, if self.shows(ControlState::Pressed, true) { DARKER } else { 0.0 })
        } else if self.shows(ControlState::Hovered, control.hovered) || self.has_focus_ring() {
            (1.0, LIGHTER)
        } else {
            (0.0, 0.0)
        }
    }

    fn shaded_color(&self) -> Color {
        let ((towards, share), color) = (self.shading(), self.control.color);
        let [r, g, b, _] = color.to_array().map(|part| part + (towards - part) * share);
        Color::new(r, g, b, color.a)
    }

    fn picture(&mut self, path: &Option<std::rc::Rc<str>>) -> Option<Picture> {
        self.brush.whole_picture(self.tree, path)
    }

    /// A type's default colour is for its plain box, so only one that is set tints a texture.
    fn textured_box(
        &mut self,
        picture: Picture,
        bounds: Bounds,
        (key, color): (ThemeKeys, Color),
        brightness: f64,
    ) {
        let skin = &self.control.skin;
        let color = if self.control.theming.is_set(key) { color.to_vec4() } else { Vec4::ONE };
        let third = (picture.texels.size() / 3.0).floor();
        let thirds = [third.x, third.y, third.x, third.y];
        let color = color * Vec4::splat(brightness as f32).with_w(1.0);
        self.brush.nine_slice(picture, skin.slice.as_deref().unwrap_or(&thirds), skin.scale, bounds, color);
    }

    /// Returns whether it has drawn a texture.
    fn fill(&mut self, bounds: Bounds) -> bool {
        let (control, (towards, share)) = (self.control, self.shading());
        let picture = self.picture(&control.skin.texture);
        match picture {
            Some(picture) => {
                let brightness = 1.0 + (2.0 * towards - 1.0) * share;
                self.textured_box(picture, bounds, (const { theme_key("color") }, control.color), brightness);
            }
            None => self.brush.rounded_box(
                bounds.low,
                bounds.size(),
                control.corner_radius,
                None,
                self.shaded_color(),
            ),
        }
        picture.is_some()
    }

    fn track(&mut self, bounds: Bounds) -> bool {
        let (control, key) = (self.control, const { theme_key("track_color") });
        let picture = self.picture(&control.skin.track_texture);
        match picture {
            Some(picture) => self.textured_box(picture, bounds, (key, control.track_color), 1.0),
            None => self.brush.rounded_box(
                bounds.low,
                bounds.size(),
                control.corner_radius,
                None,
                control.track_color,
            ),
        }
        picture.is_some()
    }

    /// A texture has its border in it.
    fn border(&mut self, bounds: Bounds, is_textured: bool, shows_focus: bool) {
        let control = self.control;
        let (width, color) = match shows_focus && self.has_focus_ring() {
            true => (control.border.max(FOCUS_RING), control.focus_color),
            false => (if is_textured { 0.0 } else { control.border }, control.border_color),
        };
        self.brush.rounded_box(bounds.low, bounds.size(), control.corner_radius, Some(width), color);
    }

    fn framed_box(&mut self, bounds: Bounds) {
        let is_textured = self.fill(bounds);
        self.border(bounds, is_textured, true);
    }

    fn progress_bar(&mut self, bounds: Bounds, filled: f64) {
        let is_textured = self.track(bounds);
        self.fill(Bounds::new(bounds.low, bounds.size().with_x(filled)));
        self.border(bounds, is_textured, false);
    }

    /// Its icon, at its own size in the middle of a box.
    fn icon(&mut self, bounds: Bounds) {
        if let Some(icon) = self.picture(&self.control.skin.icon) {
            let size = icon.texels.size() * self.control.skin.scale;
            self.brush.picture(icon, Bounds::new(bounds.center() - size / 2.0, size), Vec4::ONE);
        }
    }

    /// A mark and the text after it are aligned together.
    fn text_with_mark(&mut self, draw_mark: fn(&mut Self, Bounds)) {
        let (tree, id, padding) = (self.tree, self.id, self.tree.padding(self.id));
        let (mark, has_text) = (tree.mark(id), !self.control.caption.text.is_empty());
        let (mut corner, mut room) = (padding, self.frame.size - 2.0 * padding);
        let width = tree
            .inner_wrap_width(id, self.frame.wrap_width)
            .map(|width| (width - mark.map_or(0.0, |it| it.1)).max(0.0));
        let block = has_text.then(|| tree.text_block(id, width));
        if let Some((size, taken)) = mark {
            let text_width = block.as_ref().map_or(0.0, |block| block.size().x);
            let free = dvec2(room.x - taken - text_width, room.y - size.y);
            let place = corner + free * DVec2::from(self.control.align.map(|align| align.factor()));
            draw_mark(self, Bounds::new(place, size));
            (corner.x, room.x) = (place.x + taken, text_width);
        }
        block.inspect(|block| self.brush.caption(tree, id, block, corner, room));
    }

    /// Its icon, or else a line through points that are given as shares of the box.
    fn symbol(&mut self, bounds: Bounds, points: [[f64; 2]; 3], width: f64) {
        if self.tree.icon_size(self.id).is_some() {
            return self.icon(bounds);
        }
        let points = points.map(|point| bounds.low + DVec2::from(point) * bounds.size());
        self.brush.strokes(&points, bounds.size().x * width, self.control.caption.color);
    }

    fn check_box(&mut self, bounds: Bounds) {
        self.framed_box(bounds);
        if self.tree.get::<Checkbox>(self.id).checked {
            self.symbol(bounds, [[0.26, 0.52], [0.43, 0.69], [0.75, 0.33]], 0.12);
        }
    }

    fn dropdown(&mut self) {
        let (tree, id, inner) = (self.tree, self.id, self.tree.inner_bounds(self.id, &self.frame));
        self.framed_box(self.frame.bounds());
        let (size, taken) = tree.mark(id).unwrap_or_default();
        let corner = dvec2(inner.high.x - size.x, inner.center().y - size.y / 2.0);
        self.symbol(Bounds::new(corner, size), [[0.1, 0.33], [0.5, 0.73], [0.9, 0.33]], 0.17);
        if let Some((_, option)) = tree.get::<Dropdown>(id).selection() {
            self.brush.caption(
                tree,
                id,
                &tree.caption_block(id, option, None),
                inner.low,
                inner.size() - dvec2(taken, 0.0),
            );
        }
    }

    fn tabs(&mut self) {
        let (tree, id, tint) = (self.tree, self.id, self.brush.tint);
        let open = tree.open_page(id).map(|(index, _)| index);
        for tab in tree.tab_strip(id).0 {
            if Some(tab.index) == open {
                self.framed_box(tab.bounds);
            } else {
                self.track(tab.bounds);
                self.brush.tint *= FAINT;
            }
            self.brush.caption(
                tree,
                id,
                &tree.caption_block(id, tab.title, None),
                tab.bounds.low,
                tab.bounds.size(),
            );
            self.brush.tint = tint;
        }
    }

    fn image(&mut self) {
        let (tree, id, skin) = (self.tree, self.id, &self.control.skin);
        let Some((picture, region)) = self.picture(&skin.texture).zip(tree.image_region(id)) else { return };
        let (mut texels, mut bounds) =
            (Bounds::new(region.position, region.size), tree.inner_bounds(id, &self.frame));
        let color = self.control.color.to_vec4();
        let shrunk = |outer: Bounds, like: DVec2| {
            outer.inset((outer.size() - like * (outer.size() / like).min_element()) / 2.0)
        };
        match (&skin.slice, tree.get::<Image>(id).fit) {
            (Some(slice), _) => {
                return self.brush.nine_slice(picture.part(texels), slice, skin.scale, bounds, color);
            }
            (None, ImageFit::Contain) => bounds = shrunk(bounds, texels.size()),
            (None, ImageFit::Cover) => texels = shrunk(texels, bounds.size()).within(Some(texels)),
            (None, ImageFit::Stretch) => {}
        }
        self.brush.picture(picture.part(texels), bounds, color);
    }

    fn scroll_bars(&mut self) {
        let view = self.tree.scroll_view(self.id, &self.frame);
        for bar in [0, 1].into_iter().filter_map(|axis| view.bar(axis)) {
            self.track(bar.track);
            self.framed_box(bar.thumb);
        }
    }

    fn slider(&mut self) {
        let (control, size, radius) = (self.control, self.frame.size, self.frame.knob_radius());
        let knob = dvec2(radius + (size.x - 2.0 * radius) * control.range.ratio(), size.y / 2.0);
        let textured =
            self.picture(&control.skin.track_texture).map(|track| track.texels.size().y * control.skin.scale);
        let track = size.with_y(textured.unwrap_or(size.y * TRACK).min(size.y));
        self.progress_bar(Bounds::new((size - track) / 2.0, track), knob.x);
        if let Some(icon) = self.tree.icon_size(self.id) {
            let bounds = Bounds::new(knob - icon / 2.0, icon);
            self.icon(bounds);
            return self.border(bounds.inset(DVec2::splat(-FOCUS_RING)), true, true);
        }
        if self.has_focus_ring() {
            self.brush.circle(knob, radius + FOCUS_RING, control.focus_color);
        }
        let color = if control.focused && !control.disabled { self.shaded_color() } else { Color::WHITE };
        self.brush.circle(knob, radius, color);
    }

    /// A TextInput's text or placeholder, with its selection, what is being composed, and its caret.
    pub fn draw_typed(&mut self) {
        let (tree, id, control) = (self.tree, self.id, self.control);
        let (input, line) = (tree.get::<TextInput>(id), tree.typed_line(id, &self.frame));
        let text = input.shown_text();
        let block = tree.plain_block(id, &text, None);
        let (height, caret) = (block.size().y, input.caret + input.preedit.len());
        let top = line.room.center().y - height / 2.0;
        let between = |from: usize, to: usize| {
            let (from, to) = (line.x_of(from), line.x_of(to));
            (dvec2(from.min(to), top), dvec2((to - from).abs(), height))
        };
        self.dim_if_disabled();
        if let Some(idle) = input.idle {
            let (corner, size) = between(input.anchor, input.caret);
            self.brush.rounded_box(corner, size, 0.0, None, Color { a: 0.35, ..control.focus_color });
            let (corner, size) = between(input.caret, caret);
            self.brush.rounded_box(
                corner.with_y(top + height - 1.0),
                size.with_y(1.0),
                0.0,
                None,
                control.caption.color,
            );
            if idle % BLINK_PERIOD < BLINK_PERIOD / 2.0 {
                let corner = dvec2(line.x_of(caret) - CARET_WIDTH / 2.0, top);
                self.brush.rounded_box(corner, dvec2(CARET_WIDTH, height), 0.0, None, control.caption.color);
            }
        }
        self.brush.caption(tree, id, &block, dvec2(line.left, top), block.size());
        if text.is_empty() {
            self.brush.tint *= FAINT;
            self.brush.caption(
                tree,
                id,
                &tree.caption_block(id, &input.placeholder, None),
                line.room.low,
                line.room.size(),
            );
        }
    }
}
