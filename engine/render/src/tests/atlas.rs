use hotfoot_world::Rectangle;

use super::*;

#[test]
fn no_line_shows_between_tiles_at_any_view_zoom_or_filter() {
    let mut stage = Stage::new(96, 64);
    stage.background = MAGENTA;
    let in_tile = |x, y| (80..96).contains(&x) && (48..64).contains(&y);
    stage.load("sheet", Image::from_fn(176, 112, |x, y| if in_tile(x, y) { GREEN } else { MAGENTA }));
    for cell in 0..40 * 30 {
        let id = stage.add_sprite("sheet", f64::from(cell % 40 * 16), f64::from(cell / 40 * 16));
        stage.tree.get_mut::<Sprite>(id).region =
            Some(Rectangle { position: dvec2(80.0, 48.0), size: dvec2(16.0, 16.0) });
    }
    for filter in [Filter::Nearest, Filter::Linear] {
        for zoom in [0.37, 1.0, 1.5, 3.0, 4.0] {
            for step in 0..64 {
                // The map shifts too, because the view alone only ever moves by whole pixels.
                let shift = f64::from(step) / 64.0;
                stage.tree.set_position(stage.root, dvec2(-shift, shift)).unwrap();
                (stage.filter, stage.zoom, stage.origin) = (filter, zoom, DVec2::splat(200.0 + shift));
                assert_eq!(count(&stage.picture(), GREEN), 96 * 64, "{filter:?} {zoom} {step}");
            }
        }
    }
}

#[test]
fn neighbours_in_the_atlas_do_not_bleed() {
    let mut stage = Stage::new(64, 64);
    for number in 0..9 {
        let path = number.to_string();
        stage.load(&path, plain(8, 8, if number == 4 { GREEN } else { MAGENTA }));
        stage.add_sprite(&path, if number == 4 { 0.0 } else { 500.0 }, 0.0);
    }
    stage.tree.set_position(stage.root, dvec2(5.3, 1.1)).unwrap();
    stage.tree.set_rotation(stage.root, 0.4).unwrap();
    (stage.filter, stage.zoom) = (Filter::Linear, 4.7);
    let picture = stage.picture();
    assert!(count(&picture, GREEN) > 1300);
    assert_eq!(count(&picture, GREEN) + count(&picture, BLACK), 64 * 64);
}

#[test]
fn a_page_is_one_draw_call_and_shapes_join_any() {
    let mut stage = Stage::new(64, 64);
    stage.canvas.circle(dvec2(9.0, 9.0), 5.0, Color::WHITE).unwrap();
    for number in 0..3000 {
        let path = (number % 50).to_string();
        stage.load(&path, plain(16, 16, RED));
        stage.add_sprite(&path, 20.0, 20.0);
    }
    assert_eq!(stage.stats(), FrameStats { draw_calls: 1, pages: 1 });
    stage.load("wide", plain(3000, 2, GREEN));
    stage.add_sprite("wide", -2990.0, 0.0);
    let (picture, stats) = stage.draw_at(1.0);
    assert_eq!(stats, FrameStats { draw_calls: 2, pages: 2 });
    assert_eq!((count(&picture, GREEN), count(&picture, RED)), (20, 256));
}

#[test]
fn images_spill_onto_more_pages() {
    let mut stage = Stage::new(6, 1);
    for shade in 0..6 {
        stage.load(&shade.to_string(), plain(1024, 1024, [shade, 0, 0, 255]));
        stage.add_sprite(&shade.to_string(), shade.into(), 0.0);
    }
    let (picture, stats) = stage.draw_at(1.0);
    assert_eq!(picture, Image::from_fn(6, 1, |x, _| [x as u8, 0, 0, 255]));
    assert_eq!(stats.pages, 2);
}

#[test]
fn replaced_and_removed_images_free_their_space() {
    let mut stage = Stage::new(1200, 1);
    stage.load("lodger", plain(1, 1, WHITE));
    stage.add_sprite("lodger", 1199.0, 0.0);
    stage.add_sprite("a", 0.0, 0.0);
    for round in 0..40 {
        let (width, colour) = (700 + u32::from(round) * 10, [round, 9, 9, 255]);
        stage.load("a", plain(width, 300, colour));
        let (picture, stats) = stage.draw_at(1.0);
        assert_eq!((count(&picture, colour), count(&picture, WHITE)), (width as usize, 1));
        assert_eq!(stats.pages, if width > 1024 { 2 } else { 1 });
    }
    stage.images.remove("a");
    stage.images.remove("lodger");
    assert_eq!(stage.stats(), FrameStats { draw_calls: 0, pages: 0 });
}

#[test]
fn an_evicted_image_leaves_the_gpu_until_it_is_drawn_again() {
    let mut stage = Stage::new(4, 1);
    stage.load("a", plain(2000, 1, GREEN));
    let sprite = stage.add_sprite("a", 0.0, 0.0);
    assert_eq!(stage.stats().pages, 1);
    stage.tree.remove(sprite);
    stage.images.evict("a", || Some(plain(2000, 1, GREEN)));
    assert_eq!((stage.stats().pages, stage.images.bytes_of("a")), (0, 0));
    stage.add_sprite("a", 0.0, 0.0);
    assert_eq!(count(&stage.picture(), GREEN), 4);
}
