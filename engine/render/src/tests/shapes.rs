use super::*;

#[test]
fn a_circle_has_its_true_area_and_a_smooth_rim_when_stretched_too() {
    for scale in [dvec2(1.0, 1.0), dvec2(-3.0, 0.5)] {
        let mut fixture = RenderFixture::new(80, 40);
        fixture.canvas.circle(DVec2::ZERO, 12.0, Color::WHITE).unwrap();
        fixture.tree.set_position(fixture.root, dvec2(40.5, 20.5)).unwrap();
        fixture.tree.set_scale(fixture.root, scale).unwrap();
        let picture = fixture.picture();
        let area: f64 = pixels(&picture).iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum();
        let true_area = std::f64::consts::PI * 144.0 * (scale.x * scale.y).abs();
        assert!((area / true_area - 1.0).abs() < 0.005, "{area} for {true_area}");
        let rim = 80 * 40 - count(&picture, WHITE) - count(&picture, BLACK);
        assert!((50..200).contains(&rim), "{rim}");
        assert_eq!(picture.pixel(40, 20), WHITE);
    }
}

#[test]
fn shapes_cover_their_pixels_once_and_in_order() {
    let mut fixture = RenderFixture::new(16, 16);
    let corner = [(0, 0), (12, 0), (12, 4), (4, 4), (4, 12), (0, 12)].map(|(x, y)| dvec2(x.into(), y.into()));
    fixture.canvas.polygon(&corner, Color::new(1.0, 1.0, 1.0, 0.2)).unwrap();
    fixture.canvas.rectangle(dvec2(10.0, 10.0), dvec2(4.0, 6.0), Color::from_bytes(RED)).unwrap();
    fixture.canvas.line(dvec2(6.0, 10.0), dvec2(15.0, 10.0), Color::from_bytes(GREEN), 2.0).unwrap();
    let expected = |x, y| match (x, y) {
        (6..15, 9..11) => GREEN,
        (8..12, 7..13) => RED,
        (0..12, 0..4) | (0..4, 0..12) => [51, 51, 51, 255],
        _ => BLACK,
    };
    assert_eq!(fixture.picture(), Image::from_fn(16, 16, expected));
}

#[test]
fn a_frame_does_not_show_what_the_one_before_held() {
    let mut fixture = RenderFixture::new(5, 1);
    for row in ["rrgg", "rrgg", "rrrg", "rgggw", "rg", "", "rgw", "wgw", "wgwww", "w"] {
        let color = |x: u32| match row.as_bytes().get(x as usize) {
            Some(b'r') => RED,
            Some(b'g') => GREEN,
            Some(_) => WHITE,
            None => BLACK,
        };
        fixture.canvas.clear();
        for x in 0..row.len() as u32 {
            fixture
                .canvas
                .rectangle(dvec2(x.into(), 0.0) + 0.5, DVec2::ONE, Color::from_bytes(color(x)))
                .unwrap();
        }
        assert_eq!(fixture.picture(), Image::from_fn(5, 1, |x, _| color(x)), "{row}");
    }
}
