use hotfoot_world::Rectangle;

use super::*;

#[test]
fn no_line_shows_between_tiles_at_any_view_zoom_or_filter() {
    let mut fixture = RenderFixture::new(96, 64);
    fixture.background = MAGENTA;
    let in_tile = |x, y| (80..96).contains(&x) && (48..64).contains(&y);
    fixture.load("sheet", Image::from_fn(176, 112, |x, y| if in_tile(x, y) { GREEN } else { MAGENTA }));
    for cell in 0..40 * 30 {
        let id = fixture.add_sprite("sheet", f64::from(cell % 40 * 16), f64::from(cell / 40 * 16));
        fixture.tree.get_mut::<Sprite>(id).region =
            Some(Rectangle { position: dvec2(80.0, 48.0), size: dvec2(16.0, 16.0) });
    }
    for filter in [TextureFilter::Nearest, TextureFilter::Linear] {
        for zoom in [0.37, 1.0, 1.5, 3.0, 4.0] {
            for step in 0..64 {
                // The map shifts too, because the view alone only ever moves by whole pixels.
                let shift = f64::from(step) / 64.0;
                fixture.tree.set_position(fixture.root, dvec2(-shift, shift)).unwrap();
                (fixture.filter, fixture.zoom, fixture.origin) = (filter, zoom, DVec2::splat(200.0 + shift));
                assert_eq!(count(&fixture.picture(), GREEN), 96 * 64, "{filter:?} {zoom} {step}");
            }
        }
    }
}

#[test]
fn neighbors_in_the_atlas_do_not_bleed() {
    let mut fixture = RenderFixture::new(64, 64);
    for number in 0..9 {
        let path = number.to_string();
        fixture.load(&path, plain(8, 8, if number == 4 { GREEN } else { MAGENTA }));
        fixture.add_sprite(&path, if number == 4 { 0.0 } else { 500.0 }, 0.0);
    }
    fixture.tree.set_position(fixture.root, dvec2(5.3, 1.1)).unwrap();
    fixture.tree.set_rotation(fixture.root, 0.4).unwrap();
    (fixture.filter, fixture.zoom) = (TextureFilter::Linear, 4.7);
    let picture = fixture.picture();
    assert!(count(&picture, GREEN) > 1300);
    assert_eq!(count(&picture, GREEN) + count(&picture, BLACK), 64 * 64);
}

#[test]
fn a_page_is_one_draw_call_and_shapes_join_any() {
    let mut fixture = RenderFixture::new(64, 64);
    fixture.canvas.circle(dvec2(9.0, 9.0), 5.0, Color::WHITE).unwrap();
    for number in 0..3000 {
        let path = (number % 50).to_string();
        fixture.load(&path, plain(16, 16, RED));
        fixture.add_sprite(&path, 20.0, 20.0);
    }
    assert_eq!(fixture.stats(), FrameStats { draw_calls: 1, pages: 1 });
    fixture.load("wide", plain(3000, 2, GREEN));
    fixture.add_sprite("wide", -2990.0, 0.0);
    let (picture, stats) = fixture.draw_at(1.0);
    assert_eq!(stats, FrameStats { draw_calls: 2, pages: 2 });
    assert_eq!((count(&picture, GREEN), count(&picture, RED)), (20, 256));
}

#[test]
fn images_spill_onto_more_pages() {
    let mut fixture = RenderFixture::new(6, 1);
    for shade in 0..6 {
        fixture.load(&shade.to_string(), plain(1024, 1024, [shade, 0, 0, 255]));
        fixture.add_sprite(&shade.to_string(), shade.into(), 0.0);
    }
    let (picture, stats) = fixture.draw_at(1.0);
    assert_eq!(picture, Image::from_fn(6, 1, |x, _| [x as u8, 0, 0, 255]));
    assert_eq!(stats.pages, 2);
}

#[test]
fn replaced_and_removed_images_free_their_space() {
    let mut fixture = RenderFixture::new(1200, 1);
    fixture.load("lodger", plain(1, 1, WHITE));
    fixture.add_sprite("lodger", 1199.0, 0.0);
    fixture.add_sprite("a", 0.0, 0.0);
    for round in 0..40 {
        let (width, color) = (700 + u32::from(round) * 10, [round, 9, 9, 255]);
        fixture.load("a", plain(width, 300, color));
        let (picture, stats) = fixture.draw_at(1.0);
        assert_eq!((count(&picture, color), count(&picture, WHITE)), (width as usize, 1));
        assert_eq!(stats.pages, if width > 1024 { 2 } else { 1 });
    }
    fixture.images.remove("a");
    fixture.images.remove("lodger");
    assert_eq!(fixture.stats(), FrameStats { draw_calls: 0, pages: 0 });
}

#[test]
fn an_evicted_image_leaves_the_gpu_until_it_is_drawn_again() {
    let mut fixture = RenderFixture::new(4, 1);
    fixture.load("a", plain(2000, 1, GREEN));
    let sprite = fixture.add_sprite("a", 0.0, 0.0);
    assert_eq!(fixture.stats().pages, 1);
    fixture.tree.remove(sprite);
    fixture.images.evict("a", || Some(plain(2000, 1, GREEN)));
    assert_eq!((fixture.stats().pages, fixture.images.bytes_of("a")), (0, 0));
    fixture.add_sprite("a", 0.0, 0.0);
    assert_eq!(count(&fixture.picture(), GREEN), 4);
}
