//! Bitmap fonts: shaping with their advances and kerning pairs, and scaling their glyphs.

use glam::{DVec2, IVec2, dvec2, ivec2};
use rustc_hash::FxHashMap;

use super::bmfont::{self, BitmapGlyph};
use super::glyph::{ShapedGlyph, is_ignorable};
use super::glyph_image::{GlyphImage, GlyphKey, MAX_GLYPH_EXTENT};
use super::style::SLANT;

/// One of a bitmap font's images.
pub struct FontPage {
    pub width: u32,
    /// Rows from the top down, not premultiplied.
    pub rgba: Vec<u8>,
}

/// Its lengths are in the pixels of its pages.
pub(super) struct BitmapFont {
    /// The size of an em.
    pub size: f32,
    /// From the top of a line to its baseline.
    pub base: i32,
    pub line_height: i32,
    /// Glyph 0 is the blank that stands for a missing one, and for a character that takes no room.
    glyphs: Vec<BitmapGlyph>,
    by_letter: FxHashMap<u32, u16>,
    kerning: FxHashMap<[u32; 2], i32>,
    pages: Vec<FontPage>,
    /// Its pages have no transparency, so they are light letters on black.
    is_opaque: bool,
}

/// The blank for characters that take no room. It is not 0, which would make another face give them.
const IGNORED: u16 = 1;

impl BitmapFont {
    pub fn load(
        bytes: &[u8],
        page: &mut dyn FnMut(&str) -> Result<FontPage, String>,
    ) -> Result<Self, String> {
        let file = bmfont::read(bytes)?;
        let pages = file.pages.iter().map(|name| page(name)).collect::<Result<Vec<_>, _>>()?;
        let missing = BitmapGlyph { advance: file.size / 2, ..BitmapGlyph::default() };
        let (mut glyphs, mut by_letter) = (vec![missing, BitmapGlyph::default()], FxHashMap::default());
        for glyph in file.glyphs {
            let fits = |page: &FontPage| {
                let size = ivec2(page.width as i32, (page.rgba.len() / 4 / page.width as usize) as i32);
                glyph.corner.min(glyph.size).min_element() >= 0
                    && (glyph.corner + glyph.size).cmple(size).all()
            };
            if glyph.size.min_element() != 0 && !pages.get(glyph.page).is_some_and(fits) {
                return Err(format!("character {} lies outside the font's image", glyph.letter));
            }
            by_letter
                .insert(glyph.letter, u16::try_from(glyphs.len()).or(Err("it has too many characters"))?);
            glyphs.push(glyph);
        }
        let is_opaque = pages
            .iter()
            .all(|page| page.rgba.as_chunks().0.iter().all(|[.., alpha]: &[u8; 4]| *alpha == u8::MAX));
        let (size, base, line_height, kerning) =
            (file.size as f32, file.base, file.line_height, file.kerning);
        Ok(Self { size, base, line_height, glyphs, by_letter, kerning, pages, is_opaque })
    }

    pub fn glyph_of(&self, letter: char) -> Option<u16> {
        self.by_letter.get(&letter.into()).copied()
    }

    /// Synthetic bold draws each glyph twice, one of the font's pixels apart. This is that pixel in ems.
    pub fn bold_growth(&self) -> f32 {
        1.0 / self.size
    }

    pub fn shape(&self, text: &str) -> Vec<ShapedGlyph> {
        let shape = |(at, letter): (usize, char)| {
            let id = if is_ignorable(letter) { IGNORED } else { self.glyph_of(letter).unwrap_or(0) };
            let next = text[at..].chars().nth(1).unwrap_or_default();
            let kerning = self.kerning.get(&[letter.into(), next.into()]).unwrap_or(&0);
            ShapedGlyph::new(
                id,
                at as u32,
                (self.glyphs[usize::from(id)].advance + kerning) as f32 / self.size,
            )
        };
        text.char_indices().map(shape).collect()
    }

    /// The premultiplied colour of one of the glyph's pixels.
    fn texel(&self, glyph: &BitmapGlyph, at: IVec2) -> [u32; 4] {
        if at.min_element() < 0 || at.cmpge(glyph.size).any() {
            return [0; 4];
        }
        let (page, at) = (&self.pages[glyph.page], (glyph.corner + at).as_uvec2());
        let pixel = page.rgba.as_chunks::<4>().0[(at.y * page.width + at.x) as usize].map(u32::from);
        match glyph.channel.or(self.is_opaque.then_some(1)) {
            Some(channel) => [pixel[channel]; 4],
            None => [pixel[0], pixel[1], pixel[2], 255].map(|part| part * pixel[3] / 255),
        }
    }

    /// Scales the glyph with a box filter, which keeps its pixels sharp at whole multiples of its size.
    pub fn draw(&self, key: GlyphKey) -> Option<GlyphImage> {
        let glyph = self.glyphs.get(usize::from(key.glyph)).filter(|glyph| glyph.size.min_element() > 0)?;
        let scale = f64::from(f32::from_bits(key.size) / self.size);
        let top_left = glyph.offset - ivec2(0, self.base);
        // An outline is a whole number of the font's pixels wide.
        let rim =
            if key.outline == 0 { 0 } else { ((f64::from(key.outline) / 4.0 / scale + 0.5) as i32).max(1) };
        let bold = i32::from(key.synthesis.is_emboldened);
        let slant = if key.synthesis.is_slanted { f64::from(SLANT) } else { 0.0 };
        let shift = |row: i32| libm::floor(-f64::from(top_left.y + row) * slant) as i32;
        let [from, to] = [ivec2(shift(glyph.size.y), 0) - rim, glyph.size + ivec2(bold + shift(0), 0) + rim];
        let [low, high] = [from, to].map(|corner| (top_left + corner).as_dvec2() * scale);
        let (low, high) = (low.floor(), high.ceil());
        if low.abs().max(high.abs()).max((to - from).as_dvec2()).max_element() > f64::from(MAX_GLYPH_EXTENT) {
            return None;
        }
        let styled = |at: IVec2| {
            let [own, left] = [0, bold].map(|step| self.texel(glyph, at - ivec2(shift(at.y) + step, 0)));
            if left[3] > own[3] { left } else { own }
        };
        let (width, cells) = (to.x - from.x, 0..(to - from).element_product());
        let mut texels: Vec<_> = cells.map(|cell| styled(from + ivec2(cell % width, cell / width))).collect();
        if rim > 0 {
            for stride in [1, width as usize] {
                texels = dilate(&texels, stride, rim as usize);
            }
        }
        let size = (high - low).as_uvec2();
        let pixel = |index: u32| {
            let corner = low + dvec2((index % size.x).into(), (index / size.x).into());
            let [start, end] =
                [corner, corner + 1.0].map(|point| point / scale - (top_left + from).as_dvec2());
            average(&texels, to - from, start, end)
        };
        let rgba: Vec<_> = (0..size.element_product()).flat_map(pixel).collect();
        GlyphImage::new(low.as_ivec2(), size, &rgba).map(|image| GlyphImage { is_colored: false, ..image })
    }
}

/// Gives each texel the greatest alpha within `reach` steps of `stride`, in white. The margins are that wide and clear.
fn dilate(texels: &[[u32; 4]], stride: usize, reach: usize) -> Vec<[u32; 4]> {
    let near = |at: usize| {
        (0..=2 * reach).filter_map(move |step| texels.get((at + step * stride).checked_sub(reach * stride)?))
    };
    (0..texels.len()).map(|at| [near(at).map(|texel| texel[3]).max().unwrap_or(0); 4]).collect()
}

/// The mean of premultiplied texels over a rectangle, with straight alpha.
fn average(texels: &[[u32; 4]], size: IVec2, start: DVec2, end: DVec2) -> [u8; 4] {
    let (first, last) = (start.floor().as_ivec2().max(IVec2::ZERO), end.ceil().as_ivec2().min(size));
    let mut sum = [0.0; 4];
    for at in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| ivec2(x, y))) {
        let share = (end.min(at.as_dvec2() + 1.0) - start.max(at.as_dvec2())) / (end - start);
        for (sum, part) in sum.iter_mut().zip(texels[(at.y * size.x + at.x) as usize]) {
            *sum += f64::from(part) * share.element_product();
        }
    }
    let straight = |part: f64| if sum[3] > 0.0 { part * 255.0 / sum[3] } else { 255.0 };
    [straight(sum[0]), straight(sum[1]), straight(sum[2]), sum[3]].map(|part| (part + 0.5) as u8)
}
