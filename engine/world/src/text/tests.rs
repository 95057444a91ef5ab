use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

fn style(font: Rc<Font>) -> TextStyle {
    TextStyle { font, size: 20.0, weight: REGULAR_WEIGHT, line_spacing: 1.0 }
}

fn block(text: &str, width: Option<f64>) -> TextBlock<'_> {
    TextBlock::new(text, style(Font::built_in()), width)
}

fn glyphs(block: &TextBlock) -> Vec<u16> {
    let drawn = block.paragraph.glyphs.iter().filter(|glyph| glyph.kind != GlyphKind::Blank);
    drawn.map(|glyph| glyph.id(block.text(), &block.style.font.faces[usize::from(glyph.face)])).collect()
}

/// The first character of each glyph's cluster, by line, from left to right.
fn lines(block: &TextBlock) -> Vec<String> {
    let line = |line: &paragraph::TextLine| {
        let mut glyphs = block.paragraph.glyphs[line.glyphs.clone()].to_vec();
        glyphs.sort_by(|one, other| one.position.x.total_cmp(&other.position.x));
        glyphs.iter().filter_map(|glyph| block.text()[glyph.at as usize..].chars().next()).collect()
    };
    block.paragraph.lines.iter().map(line).collect()
}

fn glyph_of(letter: char) -> u16 {
    swash::FontRef::from_index(UBUNTU_LIGHT, 0).unwrap().charmap().map(letter)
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
    assert_eq!(glyphs(&one), ['é', '1', '2', '3'].map(glyph_of));
    assert_eq!(glyphs(&other), ['é', '9', '8', '7'].map(glyph_of));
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
        let block = TextBlock::new("Ag 12", style(Rc::new(font)), Some(30.0));
        assert!(block.size().is_finite());
        for glyph in glyphs(&block) {
            let key = GlyphKey {
                face: 0,
                synthesis: Default::default(),
                glyph,
                size: 20f32.to_bits(),
                subpixel_offset: 1,
                outline: 0,
            };
            drawn += usize::from(rasterizer.draw(block.style.font.primary(), key).is_some());
        }
    }
    assert!(drawn > 0);
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break_and_fits_its_line() {
    let text = "Donau\u{ad}dampf\u{ad}schiff";
    assert_eq!(block(text, None).size(), block("Donaudampfschiff", None).size());
    assert!(!glyphs(&block(text, None)).contains(&glyph_of('-')));
    let width = block("Donaudampf-", None).size().x;
    for (width, first) in [(width + 1.0, "Donaudampf-"), (width - 3.0, "Donau-")] {
        let broken = block(text, Some(width));
        let line = &broken.paragraph.lines[0];
        assert_eq!(glyphs(&broken)[line.glyphs.end - 1], glyph_of('-'));
        assert!((line.width - block(first, None).paragraph.width).abs() < 0.03, "{first}");
    }
}

#[test]
fn a_bracket_stays_with_its_word_where_the_direction_changes() {
    let text = "אבג דהו (abc) זחט";
    for width in block("(abc)", None).size().x as i32..block(text, None).size().x as i32 {
        let lines = lines(&block(text, Some(width.into())));
        assert!(lines.iter().any(|line| line.contains(")abc(")), "{width}: {lines:?}");
    }
}

#[test]
fn thai_breaks_between_the_words_of_its_dictionary() {
    let mut words = ["ตา", "ตาก", "กลม", "เด็ก", "ไป", "มา"];
    words.sort();
    let letters = words.iter().flat_map(|word| word.chars().filter_map(thai_letter).chain([0]));
    // Taking the longest word first would strand the end of the third.
    let parts = ["a เด็กๆ", "ตา", "กลม", "ฮฮฮ", "ไป", "มา"];
    let (text, mut may_break) = (parts.concat(), [false; 100]);
    thai::ThaiWords::new(letters.collect()).mark_breaks(&text, &mut may_break);
    let found: Vec<_> = (0..text.len()).filter(|&at| may_break[at]).collect();
    assert_eq!(found, (1..parts.len()).map(|count| parts[..count].concat().len()).collect::<Vec<_>>());
}

#[test]
fn carets_stand_between_graphemes() {
    let offsets = |text| block(text, None).carets().into_iter().map(|(at, _)| at).collect::<Vec<_>>();
    assert_eq!((offsets(""), offsets("e\u{301}x\u{301}a")), (vec![0], vec![0, 3, 6, 7]));
    let ligature = block("fi 1  ", None);
    let xs: Vec<_> = ligature.carets().into_iter().map(|(_, x)| x).collect();
    assert_eq!((glyphs(&ligature).len(), xs.len(), xs[0], xs[1] * 2.0), (2, 7, 0.0, xs[2]));
    assert!(xs.is_sorted_by(|one, next| one < next) && xs[6].ceil() == ligature.size().x, "{xs:?}");
    let hebrew = block("אב ג ", None);
    let xs: Vec<_> = hebrew.carets().into_iter().map(|(_, x)| x).collect();
    assert!(xs.is_sorted_by(|one, next| one > next) && xs[5].abs() < 0.01, "{xs:?}");
    assert!((xs[0] - hebrew.size().x).abs() <= 1.0);
}

#[test]
fn any_text_lays_out_within_its_width_and_keeps_its_letters() {
    let parts = [
        "a",
        "word",
        "12",
        " ",
        "  ",
        "\t",
        "\n",
        "\r",
        "אב",
        "(",
        ")",
        "->",
        "\u{ad}",
        "\u{301}",
        "\u{202e}",
        "ก",
        "\u{200d}",
        "[",
        "]",
        "[b]",
        "[/b]",
        "[i]",
        "[size=30]",
        "[/size]",
        "[color=#f80]",
        "[img=a.png]",
        "[lb]",
    ];
    let (mut random, mut tree) = (Pcg32::seed_from_u64(3), crate::Tree::new());
    tree.set_image_size("a.png", glam::dvec2(16.0, 40.0));
    for _ in 0..300 {
        let count = random.next_u32() % 14;
        let text: String = (0..count).map(|_| parts[random.next_u32() as usize % parts.len()]).collect();
        let width = f64::from(70 + random.next_u32() % 100);
        let block = TextBlock::with_markup(&text, style(Font::built_in()), Some(width), &tree);
        assert!(block.size().x <= width + 1.0, "{text:?}");
        assert!(block.paragraph.glyphs.is_sorted_by_key(|glyph| glyph.at), "{text:?}");
        assert_eq!(lines(&block).concat().matches('w').count(), text.matches('w').count(), "{text:?}");
        assert_eq!(block.carets().last().unwrap().0, block.text().len());
        let escaped = Markup::parse(&format!("[{}", escape_markup(&text, true)));
        assert_eq!((escaped.text, escaped.spans.len()), (format!("[{text}"), 1));
    }
}

const BMFONT: &str = "info face=\"A b=c\" size=-8\r\ncommon lineHeight=10 base=7\r\npage id=0 file=\"a b.png\"\r\n\
    char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=5 xadvance=4 page=0 chnl=15\r\n\
    kerning first=65 second=65 amount=-1\r\n";

fn bitmap_font(bytes: &[u8]) -> Result<Font, String> {
    let page = || FontPage { width: 2, rgba: [[255; 4], [0; 4], [0; 4], [255; 4]].concat() };
    Font::load_bitmap(bytes, &mut |name| (name == "a b.png").then(page).ok_or(format!("no `{name}`")))
}

fn binary_bmfont() -> Vec<u8> {
    let blocks: [&[u8]; 5] = [
        &[248, 255],
        &[10, 0, 7, 0],
        b"a b.png\0",
        &[65, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 1, 0, 5, 0, 4, 0, 0, 15],
        &[65, 0, 0, 0, 65, 0, 0, 0, 255, 255],
    ];
    let block = |(kind, block): (u8, &[u8])| [&[kind, block.len() as u8, 0, 0, 0], block].concat();
    b"BMF\x03".iter().copied().chain((1..).zip(blocks).flat_map(block)).collect()
}

fn bitmap_key(size: f32) -> GlyphKey {
    GlyphKey {
        face: 0,
        synthesis: Default::default(),
        glyph: 2,
        size: size.to_bits(),
        subpixel_offset: 0,
        outline: 0,
    }
}

#[test]
fn the_three_forms_of_bmfont_give_the_same_sharp_font() {
    let xml = r#"<?xml version="1.0"?><font><info size="8"/><common lineHeight="10" base="7"/>
        <pages><page id="0" file="a b.png"/></pages><chars count="1">
        <char id="65" x="0" y="0" width="2" height="2" xoffset="1" yoffset="5" xadvance="4"/></chars>
        <kernings><kerning first="65" second="65" amount="-1"/></kernings></font>"#;
    for bytes in [format!("\u{feff}{BMFONT}").into_bytes(), xml.into(), binary_bmfont()] {
        assert!(is_bmfont(&bytes));
        let font = Rc::new(bitmap_font(&bytes).unwrap());
        let style = TextStyle { size: font.default_size(), ..style(font.clone()) };
        assert_eq!(TextBlock::new("AAA", style, None).size(), glam::dvec2(10.0, 10.0));
        let image = Rasterizer::default().draw(font.primary(), bitmap_key(16.0)).unwrap();
        let alphas: Vec<_> = image.rgba.chunks(4).map(|pixel| pixel[3]).collect();
        assert_eq!((image.corner.to_array(), image.size.to_array()), ([1, -5], [6, 6]));
        assert_eq!((&alphas[13..17], &alphas[19..23]), (&[255, 255, 0, 0][..], &[0, 0, 255, 255][..]));
    }
}

#[test]
fn a_damaged_bmfont_is_rejected_or_usable() {
    let error = |from, to| bitmap_font(BMFONT.replace(from, to).as_bytes()).err().unwrap();
    assert_eq!(error("x=0", "x=1"), "character 65 lies outside the font's image");
    assert_eq!(error("x=0", "x=a"), "line 4: `x` must be a number, not `a`");
    assert_eq!(error(" base=7", ""), "line 2: `common` has no `base`");
    let (mut random, mut drawn) = (Pcg32::seed_from_u64(5), 0);
    for round in 0..600 {
        let mut bytes = if round % 2 == 0 { BMFONT.into() } else { binary_bmfont() };
        let at = random.next_u32() as usize % bytes.len();
        bytes[at] = random.next_u32() as u8;
        let Ok(font) = bitmap_font(&bytes).map(Rc::new) else { continue };
        assert!(TextBlock::new("AA B", style(font.clone()), Some(9.0)).size().is_finite());
        drawn += usize::from(Rasterizer::default().draw(font.primary(), bitmap_key(11.0)).is_some());
    }
    assert!(drawn > 0);
}
