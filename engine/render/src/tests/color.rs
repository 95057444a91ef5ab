use hotfoot_world::settings::WindowSettings;

use super::*;

const GREY: [u8; 4] = [128, 128, 128, 255];

#[test]
fn grey_is_grey_as_background_tint_and_texel_on_either_kind_of_target() {
    let mut fixture = RenderFixture::new(3, 1);
    fixture.background = GREY;
    fixture.load("white", plain(1, 1, WHITE));
    fixture.load("grey", Image::decode(&plain(1, 1, GREY).encode_png()).unwrap());
    let tinted = fixture.add_sprite("white", 1.0, 0.0);
    let tint = NodeType::Sprite.property("tint").unwrap();
    tint.set(&mut fixture.tree, tinted, Color::from_bytes(GREY).into()).unwrap();
    fixture.add_sprite("grey", 2.0, 0.0);
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        fixture.format = format;
        let picture = fixture.picture();
        let is_grey = |pixel: &[u8; 4]| pixel.iter().zip(GREY).all(|(got, want)| got.abs_diff(want) <= 1);
        assert!(pixels(&picture).iter().all(is_grey), "{format:?} {:?}", pixels(&picture));
    }
}

#[test]
fn filtering_blends_texels_and_leaves_no_dark_fringe() {
    let mut fixture = RenderFixture::new(32, 1);
    fixture.load("edge", Image::from_fn(2, 1, |x, _| if x == 0 { WHITE } else { [0; 4] }));
    fixture.add_sprite("edge", 0.0, 0.0);
    (fixture.zoom, fixture.background) = (16.0, RED);
    assert_eq!(count(&fixture.picture(), WHITE), 16);
    fixture.filter = TextureFilter::Linear;
    let picture = fixture.picture();
    assert!(pixels(&picture).iter().all(|pixel| pixel[0] >= 254));
    assert!((110..130).contains(&picture.pixel(16, 0)[1]));
}

#[test]
fn bars_are_black_and_hide_what_leaves_the_screen() {
    let mut fixture = RenderFixture::new(20, 10);
    fixture.background = RED;
    fixture.canvas.rectangle(DVec2::ZERO, dvec2(20.0, 999.0), Color::WHITE).unwrap();
    fixture.viewport = Viewport::new(uvec2(20, 10), uvec2(47, 31), Scaling::Integer);
    let expected = |x, y| match (x, y) {
        (3..23, 5..25) => WHITE,
        (23..43, 5..25) => RED,
        _ => BLACK,
    };
    assert_eq!(fixture.picture(), Image::from_fn(47, 31, expected));
}

#[test]
fn a_screenshot_has_the_design_size_and_the_exact_texels() {
    let art = Image::from_fn(33, 21, |x, y| [x as u8 * 7, y as u8 * 11, (x * y) as u8, 255]);
    let mut fixture = RenderFixture::new(1, 1);
    fixture.load("art", art.clone());
    fixture.add_sprite("art", 0.0, 0.0);
    let window = WindowSettings { size: uvec2(33, 21), ..WindowSettings::default() };
    assert_eq!(
        screenshot(&window, &fixture.images, |view, list| list.build(
            &fixture.tree,
            view,
            1.0,
            &Default::default()
        )),
        Ok(art)
    );
}
