//! A shaped glyph: what either kind of font makes of a character.

use glam::Vec2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GlyphKind {
    Plain,
    /// A space or a control character, which takes room and draws nothing.
    Blank,
    /// The digit 0 of a face with tabular digits, which can stand for any of them.
    Digit,
    /// The room for an inline image.
    Image,
}

/// Its lengths are in ems.
#[derive(Clone, Copy)]
pub(super) struct ShapedGlyph {
    pub id: u16,
    pub face: u8,
    pub kind: GlyphKind,
    /// The byte offset of its cluster in the word.
    pub at: u32,
    pub advance: f32,
    pub offset: Vec2,
}

impl ShapedGlyph {
    pub fn new(id: u16, at: u32, advance: f32) -> Self {
        Self { id, face: 0, kind: GlyphKind::Plain, at, advance, offset: Vec2::ZERO }
    }
}

/// Whether a character takes no room and needs no glyph, as a joiner or a direction mark does.
pub(super) fn is_ignorable(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180e}' | '\u{200b}'..='\u{200f}')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(letter, '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}
