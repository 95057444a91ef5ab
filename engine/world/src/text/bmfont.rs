//! Reads AngelCode's BMFont format, in its text, XML and binary forms.

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

/// In pixels. No length in a real font comes near it.
const MAX_LENGTH: i32 = 1 << 15;
/// The binary form numbers pages with one byte.
const MAX_PAGES: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct BitmapGlyph {
    pub letter: u32,
    pub page: usize,
    pub corner: IVec2,
    pub size: IVec2,
    /// From the pen, at the top of the line.
    pub offset: IVec2,
    pub advance: i32,
    /// The one channel of the page that it is in, if the font packs a glyph into each.
    pub channel: Option<usize>,
}

#[derive(Default)]
pub(super) struct BmFont {
    pub size: i32,
    pub line_height: i32,
    pub base: i32,
    pub pages: Vec<String>,
    pub glyphs: Vec<BitmapGlyph>,
    pub kerning: FxHashMap<[u32; 2], i32>,
}

/// The fields of a character, in the order of the binary form.
const GLYPH_FIELDS: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];

pub fn is_bmfont(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    ["BMF", "info ", "common ", "<?xml", "<font"].iter().any(|start| text.starts_with(start.as_bytes()))
}

pub(super) fn read(bytes: &[u8]) -> Result<BmFont, String> {
    let mut font = match bytes {
        [b'B', b'M', b'F', 3, blocks @ ..] => {
            read_binary(blocks).ok_or("the font is damaged: the file is cut short")?
        }
        [b'B', b'M', b'F', ..] => {
            return Err("it has an old version of BMFont's binary form; save it as text".into());
        }
        _ => read_text(&String::from_utf8_lossy(bytes))?,
    };
    // A negative size is the height of the characters, and a positive one that of their cell. Either serves as an em.
    font.size = if font.size == 0 { font.line_height } else { font.size.saturating_abs() };
    let lengths = |glyph: &BitmapGlyph| {
        [glyph.corner, glyph.size, glyph.offset]
            .into_iter()
            .flat_map(|it| it.to_array())
            .chain([glyph.advance])
    };
    let mut all = font.glyphs.iter().flat_map(lengths).chain(font.kerning.values().copied());
    let is_sane = |length: i32| (-MAX_LENGTH..=MAX_LENGTH).contains(&length);
    if font.glyphs.is_empty() {
        Err("the font is damaged: it has no characters".into())
    } else if font.line_height <= 0
        || !all.all(is_sane)
        || ![font.size, font.line_height, font.base].into_iter().all(is_sane)
    {
        Err("the font is damaged: its measurements make no sense".into())
    } else {
        Ok(font)
    }
}

fn glyph([id, x, y, width, height, left, top, advance, page, channels]: [i32; 10]) -> BitmapGlyph {
    BitmapGlyph {
        letter: id as u32,
        page: page as usize,
        corner: ivec2(x, y),
        size: ivec2(width, height),
        offset: ivec2(left, top),
        advance,
        // The bits are those of blue, green, red and alpha, from the lowest.
        channel: [4, 2, 1, 8].iter().position(|&bit| bit == channels),
    }
}

/// The `key=value` pairs of a line or an element. A value may be in quotes.
fn attributes(mut rest: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let value;
        (value, rest) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote),
            _ => after.split_once(char::is_whitespace),
        }
        .unwrap_or((after, ""));
        pairs.push((key.split_whitespace().next_back().unwrap_or_default(), value));
    }
    pairs
}

fn read_text(text: &str) -> Result<BmFont, String> {
    let (mut font, text) = (BmFont::default(), text.trim_start_matches('\u{feff}'));
    let is_xml = text.trim_start().starts_with('<');
    for record in text.split(if is_xml { &['<'][..] } else { &['\n', '\r'] }) {
        let Some((tag, rest)) = record.trim().split_once(char::is_whitespace) else { continue };
        let pairs = attributes(rest);
        let value = |key: &str| pairs.iter().find(|(known, _)| *known == key).map(|&(_, value)| value);
        let mistake = |cause: String| {
            let before = &text[..record.as_ptr().addr() - text.as_ptr().addr()];
            format!("line {}: {cause}", before.matches('\n').count() + 1)
        };
        let number = |key: &str| match value(key) {
            None if ["size", "page", "chnl"].contains(&key) => Ok(0),
            None => Err(mistake(format!("`{tag}` has no `{key}`"))),
            Some(written) => (written.parse::<f64>().map(|number| libm::round(number) as i32))
                .map_err(|_| mistake(format!("`{key}` must be a number, not `{written}`"))),
        };
        match tag {
            "info" => font.size = number("size")?,
            "common" => (font.line_height, font.base) = (number("lineHeight")?, number("base")?),
            "page" => {
                let id = Some(number("id")? as usize).filter(|&id| id < MAX_PAGES);
                let (id, file) = id.zip(value("file")).ok_or_else(|| {
                    mistake(format!("a page needs a `file`, and an `id` below {MAX_PAGES}"))
                })?;
                font.pages.resize(font.pages.len().max(id + 1), String::new());
                font.pages[id] = if is_xml { file.replace("&amp;", "&") } else { file.into() };
            }
            "char" => {
                let mut fields = [0; GLYPH_FIELDS.len()];
                for (field, key) in fields.iter_mut().zip(GLYPH_FIELDS) {
                    *field = number(key)?;
                }
                font.glyphs.push(glyph(fields));
            }
            "kerning" => {
                _ = font
                    .kerning
                    .insert([number("first")? as u32, number("second")? as u32], number("amount")?)
            }
            _ => {}
        }
    }
    Ok(font)
}

/// Little-endian integers of those widths in bytes. One of two bytes is signed.
fn integers<const N: usize>(mut bytes: &[u8], widths: [usize; N]) -> Option<[i32; N]> {
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        let bits = bytes.split_off(..width)?.iter().rfold(0, |bits, &byte| bits << 8 | i32::from(byte));
        *number = if width == 2 { (bits as i16).into() } else { bits };
    }
    Some(numbers)
}

fn read_binary(mut blocks: &[u8]) -> Option<BmFont> {
    let mut font = BmFont::default();
    while !blocks.is_empty() {
        let [kind, length] = integers(blocks.split_off(..5)?, [1, 4])?;
        let block = blocks.split_off(..length as usize)?;
        match kind {
            1 => [font.size] = integers(block, [2])?,
            2 => [font.line_height, font.base] = integers(block, [2, 2])?,
            3 => {
                font.pages = String::from_utf8_lossy(block)
                    .split_terminator('\0')
                    .take(MAX_PAGES)
                    .map(String::from)
                    .collect()
            }
            4 => {
                for record in block.chunks(20) {
                    font.glyphs.push(glyph(integers(record, [4, 2, 2, 2, 2, 2, 2, 2, 1, 1])?));
                }
            }
            5 => {
                for record in block.chunks(10) {
                    let [first, second, amount] = integers(record, [4, 4, 2])?;
                    font.kerning.insert([first as u32, second as u32], amount);
                }
            }
            _ => {}
        }
    }
    Some(font)
}
