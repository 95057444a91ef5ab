//! The property editors: a widget for each type of value.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Key, Label, RichText, Slider, SliderClamping, TextEdit, Ui, vec2};
use glam::dvec2;
use hotfoot_world::{Color, Value, ValueType};

use super::color_picker;
use super::theme::{DIM, ROW_HEIGHT};
use crate::inspect::{MemberLimits, NodeMember};

/// The width of the number field beside a slider, in points.
const NUMBER_WIDTH: f32 = 52.0;
/// Text of more bytes than this is truncated and read-only, because it would be laid out in every frame.
const MAX_TEXT_BYTES: usize = 4000;

/// Shows an editor in the rest of the row. After an edit, it returns the new value or why the input is invalid.
pub fn edit(ui: &mut Ui, member: &NodeMember) -> Option<Result<Value, String>> {
    let Some(value_type) = member.value_type else {
        read_only(ui, member.summary.clone().unwrap_or_else(|| format_value(&member.value)));
        return None;
    };
    let range = if let MemberLimits::Range(min, max) = member.limits { Some(min..=max) } else { None };
    let new = match &member.value {
        value if let MemberLimits::Choices(choices) = &member.limits => choice(ui, value, choices),
        &Value::Bool(mut is_on) => ui.checkbox(&mut is_on, "").changed().then_some(is_on.into()),
        &Value::Int(int) => {
            let range = range.map(|range| range.start().ceil()..=range.end().floor());
            number_with_slider(ui, int as f64, range, true).map(|new| Value::Int(new as i64))
        }
        &Value::Float(float) => number_with_slider(ui, float, range, false).map(Value::Float),
        Value::Vector(vector) => {
            let width = (ui.available_width() - ui.spacing().item_spacing.x).max(0.0) / 2.0;
            let [x, y] = vector.to_array().map(|part| number(ui, part, range.clone(), false, width));
            x.or(y).map(|_| dvec2(x.unwrap_or(vector.x), y.unwrap_or(vector.y)).into())
        }
        Value::Color(color) => {
            let picked = color_picker::pick(ui, color.to_bytes());
            let typed = text_field(ui, color.to_string()).map(|text| text.trim().into());
            typed.or(picked.map(|bytes| Color::from_bytes(bytes).into()))
        }
        Value::Text(text) => text_field(ui, text.to_string()).map(|text| text.as_str().into()),
        Value::Nothing
            if matches!(
                value_type,
                ValueType::Optional(ValueType::Path | ValueType::Paths | ValueType::Text)
            ) =>
        {
            text_field(ui, String::new()).map(|text| text.as_str().into())
        }
        other => {
            let short = value_type != ValueType::List(&ValueType::Any);
            let text =
                text_field(ui, if *other == Value::Nothing { String::new() } else { other.to_toml(short) })?;
            let typed = Value::from_toml(if text.trim().is_empty() { "[]" } else { &text });
            return Some(typed.and_then(|value| value_type.coerce(value)));
        }
    };
    new.map(|value| value_type.coerce(value))
}

/// Formats a value for display. The result is not meant to be parsed.
pub fn format_value(value: &Value) -> String {
    match value {
        Value::Nothing => "none".to_owned(),
        Value::Float(float) => rounded(*float),
        Value::Vector(vector) => format!("{}, {}", rounded(vector.x), rounded(vector.y)),
        Value::Text(text) => text.to_string(),
        _ => value.to_toml(true),
    }
}

/// Rounds to four significant digits, but keeps every digit before the decimal point.
fn rounded(number: f64) -> String {
    let magnitude = number.abs().log10().floor();
    if number != 0.0 && !(-4.0..9.0).contains(&magnitude) {
        return format!("{number:.2e}");
    }
    let scale = 10f64.powf((3.0 - magnitude).clamp(0.0, 7.0));
    ((number * scale).round() / scale + 0.0).to_string()
}

fn read_only(ui: &mut Ui, mut text: String) {
    text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
    ui.add(Label::new(RichText::new(text).color(DIM)).truncate());
}

fn choice(ui: &mut Ui, value: &Value, choices: &[Value]) -> Option<Value> {
    let list = ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .truncate()
        .selected_text(format_value(value));
    let items = |ui: &mut Ui| {
        let clicked =
            choices.iter().filter(|&it| ui.selectable_label(it == value, format_value(it)).clicked());
        clicked.fold(None, |_, it| Some(it.clone()))
    };
    list.show_ui(ui, items).inner.flatten()
}

fn number_with_slider(
    ui: &mut Ui,
    old: f64,
    range: Option<RangeInclusive<f64>>,
    is_integer: bool,
) -> Option<f64> {
    let Some(rail) = range.clone().filter(|range| (range.end() - range.start()).is_normal()) else {
        return number(ui, old, range, is_integer, ui.available_width());
    };
    ui.spacing_mut().slider_width =
        (ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x).max(ROW_HEIGHT);
    let mut slid = old;
    let slider = Slider::new(&mut slid, rail).clamping(SliderClamping::Edits).show_value(false);
    let is_slid = ui.add(if is_integer { slider.integer() } else { slider }).changed();
    number(ui, slid, range, is_integer, NUMBER_WIDTH).or(is_slid.then_some(slid))
}

/// A number field that can be dragged or typed in.
fn number(
    ui: &mut Ui,
    live: f64,
    range: Option<RangeInclusive<f64>>,
    is_integer: bool,
    width: f32,
) -> Option<f64> {
    // The game may be changing the value, which would wipe out what is being typed.
    let id = ui.next_auto_id();
    let is_typed_in = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let old = ui.data_mut(|data| {
        let shown = data.get_temp_mut_or(id.with("shown"), live);
        *shown = if is_typed_in { *shown } else { live };
        *shown
    });
    let min_speed = if is_integer { 0.1 } else { 0.01 };
    let mut new = old;
    let widget = DragValue::new(&mut new)
        .speed((old.abs() / 100.0).max(min_speed).min(1.0))
        .range(range.unwrap_or(f64::MIN..=f64::MAX))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(move |number, _| if is_typed_in { number.to_string() } else { rounded(number) })
        .min_size(vec2(width, ROW_HEIGHT))
        .clip_text(true);
    ui.add(widget);
    new = if is_integer { new.round() } else { new };
    (new != old && new.is_finite()).then_some(new)
}

/// A single-line text field. It returns the edited text when it loses focus, unless Escape was pressed.
fn text_field(ui: &mut Ui, live: String) -> Option<String> {
    if live.len() > MAX_TEXT_BYTES {
        read_only(ui, live);
        return None;
    }
    let id = ui.make_persistent_id("line");
    let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typed_in = draft.is_some();
    let mut text = draft.unwrap_or(live);
    let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY));
    if !ui.memory(|memory| memory.has_focus(id)) {
        return (was_typed_in && response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)))
            .then_some(text);
    }
    if was_typed_in || response.changed() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_shown_short() {
        let shown =
            [0.0, -0.0, 220.0, 0.1 + 0.2, -123.456, 98765.4, 0.00123456, 1e-17, f64::NAN].map(super::rounded);
        assert_eq!(shown, ["0", "0", "220", "0.3", "-123.5", "98765", "0.001235", "1.00e-17", "NaN"]);
    }
}
