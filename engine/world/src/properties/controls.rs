//! The properties of controls (UI nodes), in sets that their types share.

use crate::StringKind;
use crate::text::check_text;
use crate::theme::theme_key;
use glam::DVec2;

use super::control_field::{choice, colour, flag, image, number};
use crate::nodes::Align::{self, Center, End, Fill, Start};
use crate::{Property, Value, ValueType, check};

/// In pixels. It is far larger than any screen, and small enough that sums of lengths stay exact.
const MAX_LENGTH: f64 = 1e6;
/// The limit on a slider's numbers. Up to it, whole numbers and their differences are exact.
const MAX_RANGE_VALUE: f64 = 1e15;

/// In multiples of the control's size.
const MAX_PIVOT: f64 = 1e3;

pub(super) fn length(pixels: f64) -> Result<f64, String> {
    check::within(pixels, 0.0, MAX_LENGTH)
}

fn lengths(pixels: DVec2) -> Result<DVec2, String> {
    Ok(DVec2::new(length(pixels.x)?, length(pixels.y)?))
}

fn amount(number: f64) -> Result<f64, String> {
    check::within(number, -MAX_RANGE_VALUE, MAX_RANGE_VALUE)
}

const fn at(x: Align, y: Align) -> [Align; 2] {
    [x, y]
}

pub(super) static SCREEN: &[Property] =
    &[Property::vector("size", "The size of the screen.", |tree, _| tree.screen_size, None)];

pub(super) static PLACE: &[Property] = &[
    Property::vector(
        "size",
        "Its width and height in pixels. A part set to 0 follows its contents. Reading gives what it takes up.",
        |tree, id| tree.layout_rect(id).size,
        Some(|tree, id, size| {
            tree.control_to_set(id, const { theme_key("size") }).size = lengths(size)?;
            Ok(())
        }),
    )
    .assigned_as(|tree, id| tree.control(id).size)
    .with_reset(|tree, id| tree.control_mut(id).size = DVec2::ZERO),
    choice!(
        "anchor", anchor,
        "The point of it that sits on the same point of the screen or control above it, before `position` moves it.",
        "top_left" => at(Start, Start), "top" => at(Center, Start), "top_right" => at(End, Start),
        "left" => at(Start, Center), "center" => at(Center, Center), "centre" => at(Center, Center),
        "right" => at(End, Center), "bottom_left" => at(Start, End), "bottom" => at(Center, End),
        "bottom_right" => at(End, End), "fill" => at(Fill, Fill)
    ),
    Property::other(
        "pivot",
        "The point of it that sits on the anchor, and that it turns and scales about: `[0.5, 1]` is the middle of its foot. Until set, as its anchor.",
        ValueType::Optional(&ValueType::Vector),
        |tree, id| tree.control(id).pivot.into(),
        Some(|tree, id, pivot| {
            let share = |part| check::within(part, -MAX_PIVOT, MAX_PIVOT);
            let checked = |it: DVec2| Ok::<_, String>(DVec2::new(share(it.x)?, share(it.y)?));
            tree.control_mut(id).pivot = pivot.as_vector().map(checked).transpose()?;
            Ok(())
        }),
    ),
    flag!("expand", expand, "Whether it takes a share of the spare room along its row or column."),
];

/// What every control has.
pub(super) static CONTROL: &[Property] = &[
    Property::other(
        "style",
        "Which of the theme's styles for its type it takes its defaults from.",
        ValueType::Text,
        |tree, id| tree.control(id).style.clone().into(),
        Some(|tree, id, style| {
            tree.control_mut(id).style = style.as_text().cloned().unwrap_or_default();
            tree.restyle(id);
            Ok(())
        }),
    )
    .naming(StringKind::Style),
    flag!("clip", clip, "Whether it and all under it are cut off at its edge."),
    Property::other(
        "tooltip",
        "A text that shows beside it once the pointer or the focus has rested on it.",
        ValueType::Caption,
        |tree, id| tree.control(id).tooltip.clone().into(),
        Some(|tree, id, text| {
            tree.control_mut(id).tooltip = checked_text(&text)?;
            tree.mark_pointer_target(id);
            Ok(())
        }),
    ),
    flag!(
        "blocks_pointer",
        blocks_pointer,
        "Whether a panel, or a control that is worked or listened to, keeps the pointer from all that is behind it."
    ),
];

pub(super) fn checked_text(text: &Value) -> Result<std::rc::Rc<str>, String> {
    let text = text.as_text().cloned().unwrap_or_default();
    check_text(&text).map(|()| text)
}

pub(super) static PADDING: &[Property] = &[Property::other(
    "padding",
    "The room between its edge and its contents, in pixels: a number, or a vector for the sides and the ends.",
    ValueType::Any,
    |tree, id| tree.padding(id).into(),
    Some(|tree, id, padding| {
        let both = padding.as_float().map(DVec2::splat);
        let padding = both.or_else(|| ValueType::Vector.coerce(padding.clone()).ok()?.as_vector()).ok_or_else(
            || format!("expected a number or a vector [x, y], found {}", padding.describe()),
        )?;
        tree.control_to_set(id, const { theme_key("padding") }).padding = Some(lengths(padding)?);
        Ok(())
    }),
)
.with_reset(|tree, id| tree.control_mut(id).padding = None)];

pub(super) static BOX: &[Property] = &[
    number!("corner_radius", corner_radius, length, "How round its corners are, in pixels."),
    number!("border", border, length, "The width of a line just inside its edge, in pixels."),
    colour!("border_color", border_color, "The colour of that line."),
];

pub(super) static TEXTURE: &[Property] = &[
    image!("texture", texture, "An image in place of its box. `color` tints it, if that is set."),
    Property::other(
        "slice",
        "The nine-slice margins of its textures, which do not stretch: texels, or [left, top, right, bottom]. Until set, a third for a box.",
        ValueType::Optional(&ValueType::Any),
        |tree, id| {
            tree.control(id).skin.slice.as_ref().map(|slice| Value::list(slice.iter().copied())).into()
        },
        Some(|tree, id, slice| {
            let margins = slice.as_float().map(|all| [all; 4]).or(slice.as_floats());
            if margins.is_none() && slice != Value::Nothing {
                return Err(format!(
                    "expected a number or [left, top, right, bottom], found {}",
                    slice.describe()
                ));
            }
            let margins = margins.map(|margins| margins.into_iter().map(length).collect()).transpose()?;
            tree.control_to_set(id, const { theme_key("slice") }).skin.slice = margins;
            Ok(())
        }),
    ),
    number!(
        "texture_scale",
        skin.scale,
        |times| check::within(times, 0.01, 100.0),
        "How many pixels a texel of its images takes."
    ),
];

pub(super) static TRACK_TEXTURE: &[Property] =
    &[image!("track_texture", track_texture, "An image in place of what has `track_color`.")];

pub(super) static ICON: &[Property] =
    &[image!("icon", icon, "An image before a button's text; or in place of a knob, a tick or an arrow.")];

pub(super) static PANEL: &[Property] = &[colour!("color", color, "The colour of the box.")];

pub(super) static BUTTON: &[Property] =
    &[colour!("color", color, "The colour of the box. It is lighter when in use, and darker while held.")];

pub(super) static STICK_COLORS: &[Property] = &[
    colour!("color", color, "The colour of the knob."),
    colour!("track_color", track_color, "The colour of its base."),
];

pub(super) static RANGE: &[Property] = &[
    Property::float(
        "value",
        "Where it stands, from `min` to `max`. Setting it signals nothing.",
        |tree, id| tree.control(id).range.value(),
        Some(|tree, id, value| {
            tree.control_mut(id).range.unclamped = check::finite(value)?;
            Ok(())
        }),
    ),
    number!("min", range.min, amount, "The value at its left end."),
    number!("max", range.max, amount, "The value at its right end."),
    colour!("color", color, "The colour of the filled part."),
    colour!("track_color", track_color, "The colour of the rest."),
];

pub(super) static SLIDER: &[Property] = &[number!(
    "step",
    range.step,
    check::not_negative,
    "What the player changes it by. With 0 a drag is smooth, and a press goes a twentieth of the way."
)];

pub(super) static SPACING: &[Property] = &[number!(
    "spacing",
    spacing,
    |pixels| check::within(pixels, -MAX_LENGTH, MAX_LENGTH),
    "The gap between its children, in pixels."
)];

pub(super) static ROW: &[Property] = &[
    choice!(
        "align", align[0], "Where its children lie, if it is wider than they need.",
        "left" => Start, "center" => Center, "centre" => Center, "right" => End
    ),
    choice!(
        "vertical_align", align[1], "Where each child lies in its height. `fill` stretches them.",
        "top" => Start, "center" => Center, "centre" => Center, "bottom" => End, "fill" => Fill
    ),
];

pub(super) static COLUMN: &[Property] = &[
    choice!(
        "align", align[0], "Where each child lies in its width. `fill` stretches them.",
        "left" => Start, "center" => Center, "centre" => Center, "right" => End, "fill" => Fill
    ),
    choice!(
        "vertical_align", align[1], "Where its children lie, if it is higher than they need.",
        "top" => Start, "center" => Center, "centre" => Center, "bottom" => End
    ),
];
