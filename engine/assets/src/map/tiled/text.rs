//! Reading the text of a text object.

use glam::DVec2;
use hotfoot_world::Color;
use hotfoot_world::map::MapText;
use hotfoot_world::text::{check_font_size, check_text};

use crate::map::element::{Element, MapResult};
use crate::map::values::parse_color;

pub(super) fn read(element: &Element) -> MapResult<MapText> {
    let text = if element.is_json() { element.text("text")? } else { element.content("text").text()? };
    check_text(&text).map_err(|why| element.head.error(why))?;
    let align = |key| {
        element.text(key).map(|side| match &*side {
            "center" => 0.5,
            "right" | "bottom" => 1.0,
            _ => 0.0,
        })
    };
    Ok(MapText {
        text: text.replace("\r\n", "\n").into(),
        font_size: check_font_size(element.number("pixelsize", 16.0)?)
            .map_err(|why| element.head.error(format!("`pixelsize`: {why}")))?,
        color: element.get("color").map_or(Ok(Color::new(0.0, 0.0, 0.0, 1.0)), parse_color)?,
        wraps: element.flag("wrap", false)?,
        align: DVec2::new(align("halign")?, align("valign")?),
        is_bold: element.flag("bold", false)?,
        is_italic: element.flag("italic", false)?,
        is_underlined: element.flag("underline", false)?,
        is_struck_out: element.flag("strikeout", false)?,
    })
}
