//! The properties of a control's text and font.

use super::control_field::{choice, colour, flag, number};
use crate::nodes::Align::{Center, End, Start};
use crate::text::{Font, check_font_size, check_outline, check_text};
use crate::theme::theme_key;
use crate::{Property, Tree, Value, ValueType, check};

pub(super) static FONT: &[Property] = &[
    Property::other(
        "font",
        "A TTF or OTF file. Until set, that of the control above it, or else the built-in font.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.control(id).caption.font.clone().into(),
        Some(|tree, id, path| {
            tree.control_to_set(id, theme_key("font")).caption.font = path.as_text().cloned();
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
            tree.control_to_set(id, theme_key("font_size")).caption.font_size = Some(check_font_size(size)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.control_mut(id).caption.font_size = None),
];

pub(super) static TEXT: &[Property] = &[
    Property::other(
        "text",
        "What it says. A number is turned into its text.",
        ValueType::Caption,
        |tree, id| tree.control(id).caption.text.clone().into(),
        Some(|tree, id, text| {
            let text = text.as_text().cloned().unwrap_or_default();
            check_text(&text)?;
            tree.control_mut(id).caption.text = text;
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
    flag!(
        "wrap",
        caption.wrap,
        "Whether lines break to fit a width that it, or a column or panel round it, has been given."
    ),
    number!(
        "line_spacing",
        caption.line_spacing,
        |times| check::within(times, 0.1, 10.0),
        "The distance between lines, as a multiple of the font's own."
    ),
    number!("outline", caption.outline, check_outline, "The width of a rim round its letters, in pixels."),
    colour!("outline_color", caption.outline_color, "The colour of that rim."),
];

pub(super) static LABEL: &[Property] = &[colour!("color", caption.color, "The colour of its text.")];

pub(super) static TEXT_COLOR: &[Property] =
    &[colour!("text_color", caption.color, "The colour of its text.")];
