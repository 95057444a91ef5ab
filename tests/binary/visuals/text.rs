//! Markup, bitmap fonts and colour glyphs.

use super::*;
use crate::support::repository;

/// A label with markup, in a font whose `A` is a box of 4 by 6 pixels at (0, 2), with an advance of 5.
fn label(settings: &str) -> Rig {
    let file = |name| (name, std::fs::read(repository().join("tests/games/text/assets").join(name)).unwrap());
    let files = ["blocks.fnt", "blocks.png", "icon.png", "emoji.ttf", "variable.ttf"].map(file);
    let font = if settings.contains("font =") { "" } else { "font = 'assets/blocks.fnt'" };
    Rig::new(&format!("type = 'Label'\nmarkup = true\n{font}\n{settings}"), "", &files)
}

#[test]
fn tags_colour_scale_and_embolden_their_own_letters() {
    let mut rig = label("text = 'A[color=#f00][size=16]A[/size][/color][color=#00ff00][b]A'");
    assert_eq!(
        [WHITE, RED, GREEN].map(|color| rig.bounds(color).unwrap()),
        [[0, 10, 4, 6], [5, 4, 8, 12], [15, 10, 5, 6]]
    );
}

#[test]
fn an_outline_keeps_its_colour_and_an_image_its_own() {
    let mut rig = label(
        "text = '[color=#0f0]A[size=20][img=assets/icon.png]'\noutline = 1\noutline_color = '#ff0000'\nposition = [2, 0]",
    );
    assert_eq!(
        [GREEN, RED, BLUE].map(|color| rig.bounds(color).unwrap()),
        [[2, 7, 4, 6], [1, 6, 6, 8], [7, 0, 6, 20]]
    );
}

#[test]
fn hidden_characters_keep_their_room() {
    let mut rig = label("text = 'A[b][/b]AAA'\nvisible_characters = 2\nalign = 'right'\nsize = [40, 0]");
    assert_eq!(rig.bounds(WHITE), Some([20, 2, 9, 6]));
}

#[test]
fn waves_and_shakes_move_their_own_letters_with_time() {
    for tag in ["wave", "shake"] {
        let mut rig = label(&format!("text = 'A[color=#f00][{tag}]A'\nfont_size = 24"));
        let frames: Vec<_> =
            (0..6).map(|_| [WHITE, RED].map(|color| rig.step(4).bounds(color).unwrap())).collect();
        assert!(frames.iter().all(|[still, _]| *still == [0, 6, 12, 18]), "{frames:?}");
        assert!(frames.iter().any(|[_, moving]| *moving != frames[0][1]), "{frames:?}");
    }
}

#[test]
fn a_colour_glyph_has_its_own_colours_and_a_variable_font_its_weight() {
    let mut rig =
        label("text = 'A😀'\ncolor = '#ff0000'\nfont = ['assets/variable.ttf', 'assets/emoji.ttf']");
    let green = rig.picture().pixel(16, 8);
    assert!(matches!(green, [0, 250..=255, 0, 255]), "{green:?}");
    assert_eq!([RED, green].map(|color| rig.bounds(color).unwrap()), [[0, 0, 8, 16], [8, 0, 20, 16]]);
}

#[test]
fn a_bitmap_font_reloads_with_its_image() {
    let mut rig = label("text = 'A'");
    rig.save("blocks.png", strip(2, 6, &[RED, [0; 4]]));
    assert_eq!(rig.bounds(RED), Some([0, 2, 2, 6]));
}

#[test]
fn a_canvas_takes_markup_and_lists_of_fonts() {
    let mut rig = label("");
    let options = "#{ markup: true, font: [\"assets/blocks.fnt\", \"assets/emoji.ttf\"] }";
    rig.files.write(
        SCRIPT,
        format!("fn draw(canvas) {{ canvas.text(vec2(0, 0), \"😀[color=#f00]A\", {options}); }}"),
    );
    rig.game.reload(None);
    assert_eq!(rig.step(1).bounds(RED), Some([8, 2, 4, 6]));
}

#[test]
fn growing_text_reuses_a_few_sizes_of_glyph_and_ends_as_sharp_as_any() {
    let scene =
        |scale| format!("[Card]\nscale = [{scale}, {scale}]\n[Card.Title]\ntype = 'Label'\ntext = 'H'");
    let mut rig = Rig::new(&scene(0.25), "fn ready() { this.Card.tween(\"scale\", vec2(1, 1), 0.5); }", &[]);
    assert!((0..32).all(|_| rig.step(1).picture().rgba() != BLACK.repeat(64 * 32)));
    assert!(rig.list.glyphs().images().len() <= 6);
    assert!(rig.picture().rgba() == Rig::new(&scene(1.0), "", &[]).picture().rgba());
}
