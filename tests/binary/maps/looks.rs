//! Blend modes, text objects and the order of isometric tiles.

use glam::DVec2;
use hotfoot_assets::Image;

use super::pixels::{BACKGROUND, BLUE, GRASS, Studio, WALL, studio};
use super::*;

#[test]
fn layers_blend_by_the_formulas_of_their_modes() {
    type Formula = fn(f64, f64) -> f64;
    let modes: [(&str, Formula); 13] = [
        ("normal", |s, _| s),
        ("add", |s, b| s + b),
        ("multiply", |s, b| s * b),
        ("screen", |s, b| 1.0 - (1.0 - s) * (1.0 - b)),
        ("overlay", |s, b| if b > 0.5 { s + (2.0 * b - 1.0) * (1.0 - s) } else { 2.0 * b * s }),
        ("darken", f64::min),
        ("lighten", f64::max),
        ("color-dodge", |s, b| (b / (1.0 - s)).min(1.0)),
        ("color-burn", |s, b| 1.0 - ((1.0 - b) / s).min(1.0)),
        ("hard-light", |s, b| if s > 0.5 { b + (2.0 * s - 1.0) * (1.0 - b) } else { 2.0 * b * s }),
        ("soft-light", |s, b| b + (2.0 * s - 1.0) * if s > 0.5 { b.sqrt() - b } else { b * (1.0 - b) }),
        ("difference", |s, b| (s - b).abs()),
        ("exclusion", |s, b| s * (1.0 - b) + b * (1.0 - s)),
    ];
    let (under, over) = ([80, 160, 100, 255], [200, 60, 110, 255]);
    for (mode, formula) in modes {
        let files = fixtures();
        let tiles = Image::from_fn(64, 32, |x, _| if x < 16 { under } else { over });
        files.write("assets/art/tiles.png", tiles.encode_png());
        let layers =
            layer("", "1,1,1,1") + layer(&format!("mode='{mode}' opacity='0.75'"), "2,0,0,0").as_str();
        files.write(MAP, tmx("", &layers));
        let [blended, beside] = Studio::new(Play::of_map(files, MAP, "")).pixels([(8, 8), (24, 8)]);
        assert_eq!(beside, under, "{mode}");
        for channel in 0..3 {
            let [s, b] = [over, under].map(|color| f64::from(color[channel]) / 255.0);
            let expected = (b + (formula(s, b) - b) * 0.75).min(1.0) * 255.0;
            assert!(
                (f64::from(blended[channel]) - expected).abs() < 1.5,
                "{mode}: {blended:?}, not {expected}"
            );
        }
    }
}

/// The corners of the box round what is drawn in blue, and how many pixels that is.
fn ink(attributes: &str, text: &str) -> ([u32; 4], usize) {
    let object = format!(
        "<object id='1' x='2' y='2' width='60' height='60'><text color='#0000ff' {attributes}>{text}</text></object>"
    );
    let picture = studio(&format!("<objectgroup>{object}</objectgroup>")).view(DVec2::ZERO, 1.0);
    let inked: Vec<_> =
        (0..64 * 64).map(|i| (i % 64, i / 64)).filter(|&(x, y)| picture.pixel(x, y)[0] < 128).collect();
    let grow = |[l, t, r, b]: [u32; 4], &(x, y): &(u32, u32)| [l.min(x), t.min(y), r.max(x), b.max(y)];
    (inked.iter().fold([64, 64, 0, 0], grow), inked.len())
}

#[test]
fn a_text_object_is_aligned_wrapped_and_styled() {
    let ([left, top, right, bottom], plain) = ink("", "Hi");
    assert!(left < 6 && top < 10 && right < 24 && bottom < 22 && plain > 20);
    let ([left, top, right, _], _) = ink("halign='right' valign='bottom'", "Hi");
    assert!(left > 40 && top > 40 && right > 56);
    assert!(ink("", "Hi Hi Hi Hi").0[3] < 22 && ink("wrap='1'", "Hi Hi Hi Hi").0[3] > 30);
    assert!(ink("underline='1'", "Hi").0[3] > bottom);
    for style in ["bold='1'", "strikeout='1'", "pixelsize='24'"] {
        assert!(ink(style, "Hi").1 > plain, "{style}");
    }
    assert_ne!(ink("italic='1'", "Hi"), ink("", "Hi"));
}

#[test]
fn a_text_object_that_becomes_a_node_gives_it_the_text() {
    let files = fixtures();
    let object = "<object id='1' type='Sign' width='60' height='30'><text>Tür &amp;\r\nTor</text></object>";
    files.write(MAP, tmx("", &format!("<objectgroup>{object}</objectgroup>")));
    files.write("assets/sign.toml", "script = 'scripts/sign.rhai'");
    files.write("scripts/sign.rhai", "export let text = \"\"; fn ready() { print(this.text); }");
    let play = Play::of_map(files, MAP, "objects = { Sign = 'assets/sign.toml' }");
    assert_eq!(play.printed.take(), "Tür &\nTor");
    assert!(Studio::new(play).view(DVec2::ZERO, 1.0).rgba().chunks(4).all(|pixel| pixel == BACKGROUND));
}

#[test]
fn a_node_sorts_with_isometric_blocks_by_their_centres_and_stays_above_the_ground() {
    // Cell 0, 0 has its centre at 16, 4, and cell 1, 1 at 16, 12.
    let map = tmx("", &(layer("", "0,0,0,1") + layer("", "2,0,0,0").as_str()))
        .replace("orthogonal", "isometric")
        .replace("tileheight='16'", "tileheight='8'");
    for (y, expected) in [(3, [WALL, BLUE, GRASS]), (5, [BLUE, BLUE, GRASS])] {
        let files = fixtures();
        files.write(MAP, map.as_str());
        let hero = format!(
            "y_sort = true\n[Hero]\ntype = 'Sprite'\ntexture = 'assets/art/tiles.png'\n\
            region = [32, 16, 2, 16]\nposition = [16, {y}]"
        );
        assert_eq!(
            Studio::new(Play::of_map(files, MAP, &hero)).pixels([(16, 2), (16, 10), (16, 15)]),
            expected
        );
    }
}
