use epaint_default_fonts::HACK_REGULAR;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

fn block(text: &str, width: Option<f64>) -> TextBlock<'_> {
    TextBlock::new(text, Font::built_in(), 20.0, width, 1.0)
}

fn glyphs(block: &TextBlock) -> Vec<u16> {
    block
        .paragraph
        .glyphs
        .iter()
        .map(|glyph| glyph.id(block.text, block.font.tabular_digits.as_ref()))
        .collect()
}

#[test]
fn text_wraps_at_words_then_at_letters_and_never_at_its_own_width() {
    let text = "The quick brown fox";
    let whole = block(text, None).size();
    assert_eq!(block(text, Some(whole.x)).size(), whole);
    assert_eq!(block(text, Some(whole.x - 2.0)).paragraph.lines.len(), 2);
    assert!(block("Incomprehensibilities", Some(50.0)).size().x <= 50.0);
    assert_eq!(glyphs(&block(text, Some(0.0))).len(), 16);
}

#[test]
fn every_kind_of_line_break_starts_one_line() {
    for separator in ["\n", "\r\n", "\r", "\u{1c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        let text = format!("abc{separator}אבג");
        let block = block(&text, None);
        assert_eq!((block.paragraph.lines.len(), glyphs(&block).len()), (2, 6), "{separator:?}");
    }
    assert_eq!(block("", None).size().y, block("a", None).size().y);
}

#[test]
fn numbers_share_a_paragraph_and_keep_their_own_digits() {
    let (one, other) = (block("é 12\n3", None), block("é 98\n7", None));
    assert!(Rc::ptr_eq(&one.paragraph, &other.paragraph));
    let letters = one.font.faces[0].tables().charmap();
    assert_eq!(glyphs(&one), ['é', '1', '2', '3'].map(|letter| letters.map(letter)));
    assert_eq!(glyphs(&other), ['é', '9', '8', '7'].map(|letter| letters.map(letter)));
    assert_ne!(glyphs(&block("7\u{301}", None)), glyphs(&block("0\u{301}", None)));
}

#[test]
fn right_to_left_text_starts_at_the_right_of_its_own_width() {
    let block = block("אב", Some(500.0));
    let [first, second] = [0, 1].map(|at| f64::from(block.paragraph.glyphs[at].position.x));
    assert!(second.abs() < 0.01 && second < first && first < block.paragraph.width, "{first} {second}");
}

#[test]
fn a_letter_that_a_font_lacks_comes_from_a_built_in_one() {
    let block = block("Я→", None);
    assert_eq!(block.paragraph.glyphs.iter().map(|glyph| glyph.face).collect::<Vec<_>>(), [0, 1]);
    assert!(!glyphs(&block).contains(&0));
}

#[test]
fn an_invalid_or_truncated_font_is_rejected() {
    let error = |bytes: &[u8]| Font::load(bytes.to_vec()).err().unwrap();
    assert_eq!(error(b""), "it is not a TTF or OTF font");
    assert!(error(b"wOF2....").contains("web font"));
    assert!(error(b"OTTO\0\0\0\0\0\0\0\0").contains("no glyphs"));
    for length in [20, 1000, HACK_REGULAR.len() - 100] {
        assert!(error(&HACK_REGULAR[..length]).contains("cut short"));
    }
}

#[test]
fn a_corrupt_font_is_rejected_or_usable() {
    let (mut random, mut rasterizer, mut drawn) = (Pcg32::seed_from_u64(7), Rasterizer::default(), 0);
    for round in 0..20 {
        let mut bytes = HACK_REGULAR.to_vec();
        let (count, reach) = if round % 2 == 0 { (4, 500) } else { (3000, bytes.len()) };
        for _ in 0..count {
            bytes[random.next_u32() as usize % reach] = random.next_u32() as u8;
        }
        let Ok(font) = Font::load(bytes) else { continue };
        let block = TextBlock::new("Ag 12", Rc::new(font), 20.0, Some(30.0), 1.0);
        assert!(block.size().is_finite());
        for glyph in glyphs(&block) {
            let key =
                GlyphKey { font: 0, face: 0, glyph, size: 20f32.to_bits(), subpixel_offset: 1, outline: 0 };
            drawn += usize::from(rasterizer.draw(&block.font, key).is_some());
        }
    }
    assert!(drawn > 0);
}
