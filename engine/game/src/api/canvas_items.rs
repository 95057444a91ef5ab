//! Text and images on a canvas.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::{Api, Kind, Kinds, Param, Result, Value, Vm};
use hotfoot_world::draw::{CanvasImage, CanvasItem, CanvasText};
use hotfoot_world::text::{
    Font, Markup, check_font_size, check_font_weight, check_fonts, check_outline, check_text,
};
use hotfoot_world::{Rectangle, SpriteSheet, Value as Plain, ValueType, project_path};

use super::annotations::annotated_parameters;
use super::canvas::draw_on;
use super::colors::ColorArg;
use super::options::{OptionNames, names_of, read_options};
use super::strings::ImageFile;
use crate::convert::to_plain;
use crate::sim::drawing::CanvasHandle;
use crate::sim::nodes::{PropertyMap, load_asset};

const TEXT_OPTIONS: &[(&str, ValueType)] = &[
    ("font", ValueType::Optional(&ValueType::Paths)),
    ("font_size", ValueType::Float),
    ("font_weight", ValueType::Int),
    ("markup", ValueType::Bool),
    ("color", ValueType::Color),
    ("align", ValueType::Choice(&["left", "center", "centre", "right"])),
    ("width", ValueType::Float),
    ("outline", ValueType::Float),
    ("outline_color", ValueType::Color),
];
const TEXTURE_OPTIONS: &[(&str, ValueType)] = &[
    ("size", ValueType::Vector),
    ("region", ValueType::Rectangle),
    ("rotation", ValueType::Float),
    ("tint", ValueType::Color),
];

annotated_parameters! {
    TextOptions(PropertyMap) = OptionNames(|| names_of(TEXT_OPTIONS));
    TextureOptions(PropertyMap) = OptionNames(|| names_of(TEXTURE_OPTIONS));
}

/// A string, or a number to show.
struct Caption(Value);

impl Param for Caption {
    const KINDS: Kinds = Kind::Text.only().with(Kind::Int).with(Kind::Float);

    fn name() -> String {
        "string or number".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(Self(value))
    }
}

fn draw_text(
    vm: &Vm,
    surface: CanvasHandle,
    position: DVec2,
    text: Caption,
    options: Vec<(&str, Plain)>,
) -> Result<()> {
    let text = ValueType::Caption.coerce(to_plain(&text.0).unwrap_or_default())?;
    let mut writing = CanvasText::new(text.as_text().cloned().unwrap_or_default(), position);
    check_text(&writing.text)?;
    for (name, value) in options {
        let refusal = |why| format!("`{name}`: {why}");
        match (name, value) {
            ("font", paths) => {
                let paths = writing.font.insert(check_fonts(&paths).map_err(refusal)?);
                paths.iter().try_for_each(|path| load_asset(vm, Font::KIND, path))?;
            }
            ("font_weight", Plain::Int(weight)) => {
                writing.font_weight = check_font_weight(weight).map_err(refusal)?
            }
            ("markup", Plain::Bool(true)) => {
                Markup::images_in(&writing.text)
                    .iter()
                    .try_for_each(|path| load_asset(vm, SpriteSheet::KIND, path))?;
                writing.markup = true;
            }
            ("font_size", Plain::Float(size)) => {
                writing.font_size = Some(check_font_size(size).map_err(refusal)?)
            }
            ("color", Plain::Color(color)) => writing.color = color,
            ("align", Plain::Text(side)) if &*side == "right" => writing.align = 1.0,
            ("align", Plain::Text(side)) if &*side != "left" => writing.align = 0.5,
            ("width", Plain::Float(width)) => writing.width = Some(width).filter(|&width| width > 0.0),
            ("outline", Plain::Float(width)) => writing.outline = check_outline(width).map_err(refusal)?,
            ("outline_color", Plain::Color(color)) => writing.outline_color = color,
            _ => {}
        }
    }
    draw_on(vm, surface, |canvas| canvas.add_item(CanvasItem::Text(writing)))
}

fn draw_texture(
    vm: &Vm,
    surface: CanvasHandle,
    center: DVec2,
    file: &str,
    options: Vec<(&str, Plain)>,
) -> Result<()> {
    let file: Rc<str> = project_path(file)?.into();
    load_asset(vm, SpriteSheet::KIND, &file)?;
    let mut stamp = CanvasImage::new(file, center);
    // No two options have the same type, so the type identifies the option.
    for (_, value) in options {
        match value {
            Plain::Vector(size) => stamp.size = Some(size),
            Plain::Float(rotation) => stamp.rotation = rotation,
            Plain::Color(tint) => stamp.tint = tint,
            region => stamp.region = Rectangle::from_value(&region),
        }
    }
    draw_on(vm, surface, |canvas| canvas.add_item(CanvasItem::Texture(stamp)))
}

pub(super) fn declare(api: &mut Api) {
    let plain = |vm: &Vm, on: CanvasHandle, at: DVec2, text: Caption| draw_text(vm, on, at, text, Vec::new());
    let colored = |vm: &Vm, on: CanvasHandle, at: DVec2, text: Caption, color: ColorArg| {
        draw_text(vm, on, at, text, vec![("color", color.color()?.into())])
    };
    let sized = |vm: &Vm, on: CanvasHandle, at: DVec2, text: Caption, size: f64, color: ColorArg| {
        draw_text(vm, on, at, text, vec![("font_size", size.into()), ("color", color.color()?.into())])
    };
    let styled = |vm: &Vm, on: CanvasHandle, at: DVec2, text: Caption, TextOptions(options): TextOptions| {
        draw_text(vm, on, at, text, read_options(vm, options, TEXT_OPTIONS)?)
    };
    api.function("canvas.text(position, text)", "White text in the built-in font, from its top left.", plain);
    api.function("canvas.text(position, text, color)", "Text in that colour.", colored);
    api.function("canvas.text(position, text, font_size, color)", "Text of that size and colour.", sized);
    let help = "Text with any of `font`, `font_size`, `color`, `outline`, `outline_color`, a `width` to wrap to, \
                and `align`, which says whether `position` is at the `left`, `center` or `right` of its top.";
    api.function("canvas.text(position, text, options)", help, styled);

    api.function(
        "canvas.texture(center, file)",
        "An image at its own size.",
        |vm: &Vm, on: CanvasHandle, center: DVec2, file: ImageFile| {
            draw_texture(vm, on, center, &file, Vec::new())
        },
    );
    api.function(
        "canvas.texture(center, file, size)",
        "An image stretched to that size. A negative part mirrors it.",
        |vm: &Vm, on: CanvasHandle, center: DVec2, file: ImageFile, size: DVec2| {
            draw_texture(vm, on, center, &file, vec![("size", size.into())])
        },
    );
    api.function(
        "canvas.texture(center, file, options)",
        "An image with any of `size`, `region`, `rotation` and `tint`.",
        |vm: &Vm,
         on: CanvasHandle,
         center: DVec2,
         file: ImageFile,
         TextureOptions(options): TextureOptions| {
            draw_texture(vm, on, center, &file, read_options(vm, options, TEXTURE_OPTIONS)?)
        },
    );

    let help = "The same as with the place first.";
    api.function(
        "canvas.texture(file, center)",
        help,
        |vm: &Vm, on: CanvasHandle, file: ImageFile, center: DVec2| {
            draw_texture(vm, on, center, &file, Vec::new())
        },
    );
    api.function(
        "canvas.text(text, position)",
        help,
        move |vm: &Vm, on: CanvasHandle, text: Caption, at: DVec2| plain(vm, on, at, text),
    );
    api.function(
        "canvas.text(text, position, font_size, color)",
        help,
        move |vm: &Vm, on: CanvasHandle, text: Caption, at: DVec2, size: f64, color: ColorArg| {
            sized(vm, on, at, text, size, color)
        },
    );
}
