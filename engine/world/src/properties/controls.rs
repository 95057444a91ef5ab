//! The properties of controls (UI nodes), in sets that their types share.

use glam::DVec2;

use super::control_field::{choice, colour, flag, number};
use crate::nodes::Align::{self, Center, End, Fill, Start};
use crate::{NodeId, Property, Tree, Value, ValueType, check};

/// In pixels. It is far larger than any screen, and small enough that sums of lengths stay exact.
const MAX_LENGTH: f64 = 1e6;
/// The limit on a slider's numbers. Up to it, whole numbers and their differences are exact.
const MAX_RANGE_VALUE: f64 = 1e15;

fn length(pixels: f64) -> Result<f64, String> {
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
            tree.control_mut(id).size = lengths(size)?;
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
    flag!("expand", expand, "Whether it takes a share of the spare room along its row or column."),
];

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
        tree.control_mut(id).padding = Some(lengths(padding)?);
        Ok(())
    }),
)
.with_reset(|tree, id| tree.control_mut(id).padding = None)];

pub(super) static BOX: &[Property] = &[
    number!("corner_radius", corner_radius, length, "How round its corners are, in pixels."),
    number!("border", border, length, "The width of a line just inside its edge, in pixels."),
    colour!("border_color", border_color, "The colour of that line."),
];

pub(super) static PANEL: &[Property] = &[
    colour!("color", color, "The colour of the box."),
    flag!(
        "blocks_pointer",
        blocks_pointer,
        "Whether it keeps clicks from the game, and puts the controls that it covers out of reach."
    ),
];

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

fn set_focused(tree: &mut Tree, id: NodeId, focused: bool) -> Result<(), String> {
    if focused {
        tree.set_focus(Some(id));
    }
    tree.set_focus_claim(id, focused);
    Ok(())
}

pub(super) static FOCUS: &[Property] = &[
    Property::bool(
        "focused",
        "Whether the `ui_*` actions go to it. One control at most has the focus.",
        Tree::has_focus,
        Some(set_focused),
    ),
    Property::bool("hovered", "Whether the pointer is over it.", |tree, id| tree.control(id).hovered, None),
    flag!("disabled", disabled, "Whether it is greyed out, and cannot be worked."),
    flag!(
        "focusable",
        focusable,
        "Whether the player can give it the focus. Turn it off for a button that is shown during play."
    ),
    colour!("focus_color", focus_color, "The colour of the ring that shows the focus."),
];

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
