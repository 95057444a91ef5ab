//! A font: a list of faces that fall back on each other, with its cache of paragraphs.

use std::cell::RefCell;
use std::rc::Rc;

use super::bitmap_font::{BitmapFont, FontPage};
use super::cache::Cache;
use super::face::{Face, FaceData, fallback_order};
use super::glyph::is_ignorable;
use super::paragraph::Paragraph;
use super::pieces::{Itemizer, Run};
use super::style::FontStyle;
use super::thai::ThaiWords;
use super::word::WordShaper;
use crate::{AssetKind, Assets};

/// In ems. Rounding must not wrap a text that is given exactly its own width.
const WRAP_SLACK: f64 = 0.001;
/// The capacity of each generation of a font's cache, in bytes of text. That takes some megabytes, and is more
/// than a screen can show.
const CACHE_CAPACITY: usize = 250_000;
/// How many lists that start with the same font are kept. Lists of files that have since changed are among them.
const MAX_LISTS: usize = 16;

/// One font file or a list of them, with the built-in fonts as fallbacks for the characters that those lack.
pub struct Font {
    pub(crate) faces: Rc<[Rc<Face>]>,
    /// The face of regular text, which gives the height of lines.
    primary: usize,
    shaper: RefCell<Shaper>,
    /// The lists that start with this font.
    lists: RefCell<Vec<Rc<Font>>>,
}

struct Shaper {
    itemizer: Itemizer,
    paragraphs: Cache<Paragraph>,
    /// The key of the current look-up, reused to avoid allocation.
    key: Vec<u8>,
}

thread_local! {
    static BUILT_IN_FACES: [Rc<Face>; 2] = Face::built_in().map(Rc::new);
}

impl Font {
    pub const KIND: AssetKind = AssetKind("font");

    pub fn built_in() -> Rc<Self> {
        thread_local! {
            static FONT: Rc<Font> = Rc::new(Font::new([], None));
        }
        FONT.with(Rc::clone)
    }

    /// The fonts at those paths as one, leaving out any that is not loaded.
    pub(crate) fn named(assets: &Assets, paths: &[Rc<str>]) -> Rc<Self> {
        let fonts = || paths.iter().filter_map(|path| assets.get_shared::<Self>(path));
        let Some(first) = fonts().next() else { return Self::built_in() };
        if paths.len() == 1 {
            return first;
        }
        let is_this_list = |list: &&Rc<Self>| {
            let own = &list.faces[..list.faces.len() - BUILT_IN_FACES.with(|faces| faces.len())];
            own.iter().map(|face| face.id).eq(fonts().map(|font| font.faces[0].id))
        };
        let mut lists = first.lists.borrow_mut();
        if let Some(list) = lists.iter().find(is_this_list) {
            return list.clone();
        }
        if lists.len() == MAX_LISTS {
            lists.remove(0);
        }
        let thai = fonts().find_map(|font| font.shaper.borrow().itemizer.thai.clone());
        let list = Rc::new(Self::new(fonts().map(|font| font.faces[0].clone()), thai));
        lists.push(list.clone());
        list
    }

    /// Reads a TrueType or OpenType file.
    pub fn load(bytes: Vec<u8>) -> Result<Self, String> {
        Ok(Self::new([Rc::new(Face::from_open_type(bytes)?)], None))
    }

    /// Reads a BMFont file. `page` decodes an image that it names.
    pub fn load_bitmap(
        bytes: &[u8],
        page: &mut dyn FnMut(&str) -> Result<FontPage, String>,
    ) -> Result<Self, String> {
        Ok(Self::new([Rc::new(Face::from_bitmap(BitmapFont::load(bytes, page)?))], None))
    }

    fn new(own: impl IntoIterator<Item = Rc<Face>>, thai: Option<Rc<ThaiWords>>) -> Self {
        let faces: Rc<[_]> = own.into_iter().chain(BUILT_IN_FACES.with(Clone::clone)).collect();
        let itemizer = Itemizer::new(WordShaper::new(faces.clone()), thai);
        let shaper = Shaper { itemizer, paragraphs: Cache::new(CACHE_CAPACITY), key: Vec::new() };
        let primary = fallback_order(&faces, FontStyle::REGULAR)[0].into();
        Self { faces, primary, shaper: RefCell::new(shaper), lists: RefCell::default() }
    }

    pub(crate) fn primary(&self) -> &Face {
        &self.faces[self.primary]
    }

    /// Whether the character shows as anything but the box of a missing glyph.
    pub fn has(&self, letter: char) -> bool {
        let needs_no_glyph = letter.is_whitespace() || letter.is_control() || is_ignorable(letter);
        let has = |letter| self.faces.iter().any(|face| face.has(letter));
        let mut has_parts = true;
        unicode_normalization::char::decompose_canonical(letter, |part| has_parts &= has(part));
        needs_no_glyph || has_parts || has(letter)
    }

    /// Whether it needs [`set_thai_words`](Self::set_thai_words) to wrap all that it can show.
    pub fn has_thai(&self) -> bool {
        self.faces[0].has('ก')
    }

    /// Takes the contents of [`THAI_WORDS_FILE`](super::THAI_WORDS_FILE).
    pub fn set_thai_words(&mut self, words: Vec<u8>) {
        self.shaper.get_mut().itemizer.thai = Some(Rc::new(ThaiWords::new(words)));
    }

    /// The name of its colour glyphs' format, if that cannot be drawn.
    pub fn unsupported_color_format(&self) -> Option<&'static str> {
        if let FaceData::OpenType(font) = &self.faces[0].data {
            font.unsupported_color_format()
        } else {
            None
        }
    }

    /// The size of text that sets none, in pixels. A bitmap font has the size at which it was drawn.
    pub fn default_size(&self) -> f64 {
        if let FaceData::Bitmap(font) = &self.primary().data {
            font.size.into()
        } else {
            super::DEFAULT_FONT_SIZE
        }
    }

    /// Shapes and wraps a text, through the cache. `width` is in ems.
    ///
    /// With tabular digits, texts that differ only in their digits share one paragraph, so a score or a clock is
    /// shaped only once.
    pub(super) fn layout(&self, text: &str, runs: &[Run], width: Option<f64>) -> Rc<Paragraph> {
        let Shaper { itemizer, paragraphs, key } = &mut *self.shaper.borrow_mut();
        let limit = width.map_or(f32::INFINITY, |width| (width + WRAP_SLACK) as f32);
        key.clear();
        key.extend(limit.to_le_bytes());
        for Run { end, style, scale, image } in runs {
            let numbers = [*scale].into_iter().chain(image.iter().flat_map(|size| size.to_array()));
            key.push(u8::from(style.is_italic) | u8::from(image.is_some()) << 1);
            key.extend((*end as u32).to_le_bytes().into_iter().chain(style.weight.to_le_bytes()));
            numbers.for_each(|number| key.extend(number.to_le_bytes()));
        }
        // No run starts with this byte.
        key.push(u8::MAX);
        let start = key.len();
        let mut look_up = |key: &[u8]| {
            paragraphs.get_or_insert(key, || {
                let text = str::from_utf8(&key[start..]).expect("only digits were replaced");
                Paragraph::new(itemizer, self.primary(), text, runs, limit)
            })
        };
        if self.primary().tabular_digits.is_some() {
            key.extend(text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }));
            let pattern = look_up(key);
            if !pattern.has_joined_digits {
                return pattern;
            }
            key.truncate(start);
        }
        key.extend(text.as_bytes());
        look_up(key)
    }
}
