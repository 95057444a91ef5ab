//! The properties of a control's text and font.

use super::control_field::{choice, colour, flag, number};
use crate::nodes::Align::{Center, End, Start};
use crate::text::{Font, check_font_size, check_font_weight, check_fonts, check_outline, check_text};
use crate::theme::theme_key;
use crate::{Property, Tree, Value, ValueType, check};

pub(super) static FONT: &[Property] = &[
    Property::other(
        "font",
        "A TTF, OTF or BMFont file, or a list of them that fall back on each other. Until set, that of the control above it, or else the built-in font.",
        ValueType::Optional(&ValueType::Paths),
        |tree, id| match tree.control(id).caption.font.as_deref() {
            Some(paths @ [_, _, ..]) => Value::list(paths.iter().cloned()),
            paths => paths.and_then(<[_]>::first).cloned().into(),
        },
        Some(|tree, id, paths| {
            tree.control_to_set(id, theme_key("font")).caption.font = Some(check_fonts(&paths)?).filter(|paths| !paths.is_empty());
            Ok(())
        }),
    )
    .with_derived_default()
    .loading(Font::KIND),
    Property::float(
        "font_size",
        "The size of its text in pixels. Until set, that of the control above it, or else 20 or a BMFont's own size.",
        Tree::font_size,
        Some(|tree, id, size| {
            tree.control_to_set(id, theme_key("font_size")).caption.font_size = Some(check_font_size(size)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.control_mut(id).caption.font_size = None),
    Property::int(
        "font_weight",
        "From 1 to 1000: 400 is regular and 700 bold. Until set, that of the control above it, or else 400.",
        |tree, id| tree.font_weight(id).into(),
        Some(|tree, id, weight| {
            tree.control_to_set(id, theme_key("font_weight")).caption.font_weight = Some(check_font_weight(weight)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.control_mut(id).caption.font_weight = None),
];

pub(super) const AUTO_TRANSLATE: Property = flag!(
    "auto_translate",
    caption.auto_translate,
    "Whether a text that is a key is shown as its translation."
);

pub(super) static TEXT: &[Property] = &[
    Property::other(
        "text",
        "What it says, or the key of its translation. A number is turned into its text.",
        ValueType::Caption,
        |tree, id| tree.control(id).caption.text.clone().into(),
        Some(|tree, id, text| {
            let text = text.as_text().cloned().unwrap_or_default();
            check_text(&text)?;
            tree.control_mut(id).caption.text = text;
            Ok(())
        }),
    ),
    flag!("markup", caption.markup, "Whether tags such as `[b]` and `[color=#f80]` style its text."),
    AUTO_TRANSLATE,
    Property::other(
        "shown_text",
        "Its text as the player reads it: translated, and without tags.",
        ValueType::Text,
        |tree, id| tree.shown_text(id).into(),
        None,
    ),
    Property::int(
        "visible_characters",
        "How many characters (graphemes) of its text are drawn, or -1 for all. The rest keep their room.",
        |tree, id| tree.control(id).caption.visible_characters.map_or(-1, i64::from),
        Some(|tree, id, count| {
            tree.control_mut(id).caption.visible_characters = u32::try_from(count).ok();
            Ok(())
        }),
    ),
    Property::int(
        "character_count",
        "How many characters (graphemes) `shown_text` has.",
        Tree::character_count,
        None,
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
