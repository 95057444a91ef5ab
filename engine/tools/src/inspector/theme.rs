//! The inspector's egui theme: colours and sizes. Lengths are in points.

use egui::style::{HandleShape, WidgetVisuals};
use egui::{
    Color32, CornerRadius, FontId, Frame, Label, Response, RichText, Stroke, TextStyle, Theme, Ui, vec2,
};

pub const PANEL: Color32 = Color32::from_rgb(27, 28, 36);
/// The background of lists, graphs and text fields.
pub const INSET: Color32 = Color32::from_rgb(17, 18, 24);
pub const RAISED: Color32 = Color32::from_rgb(47, 49, 63);
pub const HOVERED: Color32 = Color32::from_rgb(63, 66, 84);
pub const TEXT: Color32 = Color32::from_rgb(228, 230, 240);
pub const DIM: Color32 = Color32::from_rgb(152, 156, 176);
/// The selection, and a slider's filled part.
pub const SELECTED: Color32 = Color32::from_rgb(58, 110, 196);
pub const BLUE: Color32 = Color32::from_rgb(120, 182, 255);
/// A value that is not in its file yet.
pub const UNSAVED: Color32 = Color32::from_rgb(255, 196, 77);
/// The loop's span and its ghost path.
pub const LOOP: Color32 = Color32::from_rgb(64, 245, 220);
pub const GREEN: Color32 = Color32::from_rgb(112, 214, 146);
pub const RED: Color32 = Color32::from_rgb(255, 118, 118);

pub const ROW_HEIGHT: f32 = 20.0;
pub const ROUNDING: u8 = 4;
pub const BODY_SIZE: f32 = 13.0;
pub const SMALL_SIZE: f32 = 11.5;

pub fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        // The window and its scale belong to the game.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        options.sync_window_theme = false;
        // A slow frame must not turn a click into a drag.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(BODY_SIZE)),
            (TextStyle::Button, FontId::proportional(BODY_SIZE)),
            (TextStyle::Small, FontId::proportional(SMALL_SIZE)),
            (TextStyle::Heading, FontId::proportional(16.0)),
            (TextStyle::Monospace, FontId::monospace(SMALL_SIZE)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        // A live game moves rows about, which debug builds would flag in red.
        #[cfg(debug_assertions)]
        {
            style.debug.warn_if_rect_changes_id = false;
            style.debug.show_unaligned = false;
        }
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(7.0, 2.0));
        (spacing.interact_size.y, spacing.slider_rail_height, spacing.tooltip_width) =
            (ROW_HEIGHT, 6.0, 380.0);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, INSET);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(DIM), BLUE);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, Color32::WHITE));
        (visuals.slider_trailing_fill, visuals.handle_shape) = (true, HandleShape::Circle);
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        let look = |fill, text| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::NONE,
            corner_radius: CornerRadius::same(ROUNDING),
            fg_stroke: Stroke::new(1.5, text),
            expansion: 0.0,
        };
        let widgets = &mut visuals.widgets;
        widgets.noninteractive = WidgetVisuals { bg_stroke: Stroke::new(1.0, RAISED), ..look(PANEL, TEXT) };
        widgets.inactive = look(RAISED, TEXT);
        (widgets.hovered, widgets.open) = (look(HOVERED, Color32::WHITE), look(HOVERED, Color32::WHITE));
        widgets.active = look(SELECTED, Color32::WHITE);
    });
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(8)
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(DIM)
}

/// A small label that wraps.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(small(text)).wrap())
}

/// A left-aligned cell of a fixed width, which `add` fills.
pub fn cell<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (width, layout) = (width.max(0.0), egui::Layout::left_to_right(egui::Align::Center));
    let fill = |ui: &mut Ui| {
        ui.set_width(width);
        add(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, fill).inner
}

/// Lays out the rest of a row from right to left.
pub fn right_aligned<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
}
