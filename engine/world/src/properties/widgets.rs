//! The properties that are particular to one type of control.

use super::text::AUTO_TRANSLATE;
use std::rc::Rc;

use glam::BVec2;

use super::control_field::{choice, colour};
use super::controls::{checked_text, length};
use super::field::{field, other_field};
use crate::nodes::Align::{Center, End, Fill, Start};
use crate::nodes::{Checkbox, Dropdown, Grid, Image, ImageFit, Scroll, Tabs, TextInput};
use crate::theme::theme_key;
use crate::{NodeId, Property, Tree, Value, ValueType, check};

/// Of a Dropdown's options, a Grid's columns and the titles of Tabs.
const MAX_ITEMS: usize = 10_000;
const FITS: [&str; 3] = ["contain", "cover", "stretch"];
const DIRECTIONS: [&str; 3] = ["horizontal", "vertical", "both"];

fn count(number: i64, least: usize, most: usize) -> Result<usize, String> {
    let count = usize::try_from(number).ok().filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| format!("expected {least} to {most}, found {number}"))
}

fn texts(list: &Value) -> Result<Rc<[Rc<str>]>, String> {
    match list.items() {
        items if items.len() > MAX_ITEMS => {
            Err(format!("there can be {MAX_ITEMS} at most, not {}", items.len()))
        }
        items => items.iter().map(checked_text).collect(),
    }
}

fn selected(tree: &Tree, id: NodeId) -> i64 {
    tree.value_of(id).as_float().map_or(-1, |index| index as i64)
}

pub(super) static GRID: &[Property] = &[
    Property::int(
        "columns",
        "How many cells a row has. A column is as wide as its widest, and takes spare room if one has `expand`.",
        |tree, id| tree.get::<Grid>(id).columns as i64,
        Some(|tree, id, columns| {
            count(columns, 1, MAX_ITEMS).map(|columns| tree.get_mut::<Grid>(id).columns = columns)
        }),
    ),
    choice!(
        "align", align[0], "Where each child lies in its cell's width. `fill` stretches them.",
        "left" => Start, "center" => Center, "centre" => Center, "right" => End, "fill" => Fill
    ),
    choice!(
        "vertical_align", align[1], "Where each child lies in its cell's height. `fill` stretches them.",
        "top" => Start, "center" => Center, "centre" => Center, "bottom" => End, "fill" => Fill
    ),
];

pub(super) static IMAGE: &[Property] = &[
    other_field!(
        "region",
        "The part of its texture that it shows: x, y, width and height in texels.",
        Image.region,
        ValueType::Optional(&ValueType::Rectangle),
        |region| region,
        |region| region
    ),
    other_field!(
        "fit",
        "How its texture meets a box of another shape: whole, cropped, or distorted. With a `slice` it stretches.",
        Image.fit,
        ValueType::Choice(&FITS),
        |fit| FITS[fit as usize].into(),
        |fit| [ImageFit::Contain, ImageFit::Cover, ImageFit::Stretch][check::choice(&fit, &FITS)?]
    ),
    colour!("color", color, "It multiplies the colours of its texture."),
];

pub(super) static SCROLL: &[Property] = &[
    Property::vector(
        "scroll",
        "How far it has scrolled, in pixels, from 0 to `max_scroll`. Setting it signals nothing.",
        |tree, id| tree.scroll_of(id).offset,
        Some(|tree, id, offset| {
            tree.get_mut::<Scroll>(id).offset = check::finite_vector(offset)?.max(glam::DVec2::ZERO);
            Ok(())
        }),
    ),
    Property::vector(
        "max_scroll",
        "By how much its contents are larger than its view.",
        |tree, id| tree.scroll_of(id).range,
        None,
    ),
    other_field!(
        "direction",
        "Which way it scrolls. Across that, its contents are as large as it is.",
        Scroll.axes,
        ValueType::Choice(&DIRECTIONS),
        |axes| DIRECTIONS[axes.bitmask() as usize - 1].into(),
        |way| check::choice(&way, &DIRECTIONS).map(|index| BVec2::new(index != 1, index != 0))?
    ),
    Property::float(
        "bar_width",
        "The width of its bars, in pixels. With 0 it has none.",
        |tree, id| tree.get::<Scroll>(id).bar_width,
        Some(|tree, id, width| {
            tree.get_mut::<Scroll>(id).bar_width = length(width)?;
            tree.control_to_set(id, theme_key("bar_width"));
            Ok(())
        }),
    ),
    colour!("color", color, "The colour of a bar's thumb."),
    colour!("track_color", track_color, "The colour of the rest of a bar."),
];

pub(super) static CHECKBOX: &[Property] = &[field!(
    bool,
    "checked",
    "Whether it is ticked. Setting it signals nothing.",
    get_mut::<Checkbox>.checked
)];

pub(super) static DROPDOWN: &[Property] = &[
    AUTO_TRANSLATE,
    other_field!(
        "options",
        "The texts to choose from.",
        Dropdown.options,
        ValueType::List(&ValueType::Caption),
        |options| Value::list(options.iter().cloned()),
        |list| texts(&list)?
    ),
    Property::int(
        "selected",
        "The index of the option that it shows, or -1 for none. Setting it signals nothing.",
        selected,
        Some(|tree, id, index| {
            tree.get_mut::<Dropdown>(id).selected = index;
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Dropdown>(id).selected = 0),
];

pub(super) static TABS: &[Property] = &[
    AUTO_TRANSLATE,
    other_field!(
        "titles",
        "The texts of its tabs. A page that has none here has its name.",
        Tabs.titles,
        ValueType::List(&ValueType::Caption),
        |titles| Value::list(titles.iter().cloned()),
        |list| texts(&list)?
    ),
    Property::int(
        "selected",
        "The index of the page that it shows, among the controls under it. Setting it signals nothing.",
        selected,
        Some(|tree, id, index| {
            tree.get_mut::<Tabs>(id).selected = index;
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Tabs>(id).selected = 0),
    colour!("color", color, "The colour of the selected tab."),
    colour!("track_color", track_color, "The colour of the others."),
];

pub(super) static TEXT_INPUT: &[Property] = &[
    Property::other(
        "text",
        "What it holds. Setting it signals nothing.",
        ValueType::Caption,
        Tree::value_of,
        Some(|tree, id, text| tree.get_mut::<TextInput>(id).set_text(text.as_text().map_or("", |text| text))),
    ),
    other_field!(
        "placeholder",
        "A hint that shows while it is empty.",
        TextInput.placeholder,
        ValueType::Caption,
        |text| text.into(),
        |text| checked_text(&text)?
    ),
    Property::int(
        "max_length",
        "The most characters that the player can type, as a reader counts them. 0 is no limit.",
        |tree, id| tree.get::<TextInput>(id).max_length as i64,
        Some(|tree, id, most| {
            count(most, 0, TextInput::MAX_BYTES).map(|most| tree.get_mut::<TextInput>(id).max_length = most)
        }),
    ),
    choice!(
        "align", align[0], "Where its text lies across it.",
        "left" => Start, "center" => Center, "centre" => Center, "right" => End
    ),
];
