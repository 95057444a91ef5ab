//! The properties of controls (UI nodes), in sets that their types share.

use glam::DVec2;

use crate::nodes::Align::{self, Center, End, Fill, Start};
use crate::text::{Font, check_font_size, check_outline, check_text};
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

macro_rules! flag {
    ($field:ident, $help:literal) => {
        Property::bool(
            stringify!($field),
            $help,
            |tree, id| tree.control(id).$field,
            Some(|tree, id, value| {
                tree.control_mut(id).$field = value;
                Ok(())
            }),
        )
    };
}

macro_rules! number {
    ($name:literal, $($field:ident).+, $check:expr, $help:literal) => {
        Property::float(
            $name,
            $help,
            |tree, id| tree.control(id).$($field).+,
            Some(|tree, id, value| {
                tree.control_mut(id).$($field).+ = $check(value)?;
                Ok(())
            }),
        )
    };
}

macro_rules! colour {
    ($name:literal, $field:ident, $help:literal) => {
        Property::other(
            $name,
            $help,
            ValueType::Color,
            |tree, id| tree.control(id).$field.into(),
            Some(|tree, id, value| {
                if let Value::Color(colour) = value {
                    tree.control_mut(id).$field = colour;
                }
                Ok(())
            }),
        )
    };
}

/// Declares an enum property. Where two names have the same value, it reads back as the first.
macro_rules! choice {
    ($name:literal, $field:ident$([$axis:literal])?, $help:literal, $($word:literal => $meaning:expr),+) => {
        Property::other(
            $name,
            $help,
            ValueType::Choice(&[$($word),+]),
            |tree, id| {
                let now = tree.control(id).$field$([$axis])?;
                [$(($word, $meaning)),+].into_iter().find(|known| known.1 == now).map(|known| known.0).into()
            },
            Some(|tree, id, word| {
                tree.control_mut(id).$field$([$axis])? = [$($meaning),+][check::choice(&word, &[$($word),+])?];
                Ok(())
            }),
        )
    };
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
    flag!(expand, "Whether it takes a share of the spare room along its row or column."),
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

pub(super) static FONT: &[Property] = &[
    Property::other(
        "font",
        "A TTF or OTF file. Until set, that of the control above it, or else the built-in font.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.control(id).font.clone().into(),
        Some(|tree, id, path| {
            tree.control_mut(id).font = path.as_text().cloned();
            Ok(())
        }),
    )
    .with_derived_default()
    .loading(Font::KIND),
    Property::float(
        "font_size",
        "The size of its text in pixels. Until set, that of the control above it, or else 20.",
        Tree::font_size,
        Some(|tree, id, size| {
            tree.control_mut(id).font_size = Some(check_font_size(size)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.control_mut(id).font_size = None),
];

pub(super) static TEXT: &[Property] = &[
    Property::other(
        "text",
        "What it says. A number is turned into its text.",
        ValueType::Caption,
        |tree, id| tree.control(id).text.clone().into(),
        Some(|tree, id, text| {
            let text = text.as_text().cloned().unwrap_or_default();
            check_text(&text)?;
            tree.control_mut(id).text = text;
            Ok(())
        }),
    ),
    choice!(
        "align", align[0], "Where each line of its text lies across it.",
        "left" => Start, "center" => Center, "centre" => Center, "right" => End
    ),
    choice!(
        "vertical_align", align[1], "Where its text lies, if it is higher than the text.",
        "top" => Start, "center" => Center, "centre" => Center, "bottom" => End
    ),
    flag!(wrap, "Whether lines break to fit a width that it, or a column or panel round it, has been given."),
    number!(
        "line_spacing",
        line_spacing,
        |times| check::within(times, 0.1, 10.0),
        "The distance between lines, as a multiple of the font's own."
    ),
    number!("outline", outline, check_outline, "The width of a rim round its letters, in pixels."),
    colour!("outline_color", outline_color, "The colour of that rim."),
];

pub(super) static LABEL: &[Property] = &[colour!("color", text_color, "The colour of its text.")];

pub(super) static TEXT_COLOR: &[Property] = &[colour!("text_color", text_color, "The colour of its text.")];

pub(super) static BOX: &[Property] = &[
    number!("corner_radius", corner_radius, length, "How round its corners are, in pixels."),
    number!("border", border, length, "The width of a line just inside its edge, in pixels."),
    colour!("border_color", border_color, "The colour of that line."),
];

pub(super) static PANEL: &[Property] = &[
    colour!("color", color, "The colour of the box."),
    flag!(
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
    flag!(disabled, "Whether it is greyed out, and cannot be worked."),
    flag!(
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
