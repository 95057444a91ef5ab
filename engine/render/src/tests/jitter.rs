use super::*;

/// The start x and the pixels of the first row, with the background trimmed from both ends.
fn drawn_part(picture: &Image) -> (usize, Vec<[u8; 4]>) {
    let row = &pixels(picture)[..picture.width() as usize];
    let start = row.iter().position(|&pixel| pixel != BLACK).unwrap();
    let end = row.iter().rposition(|&pixel| pixel != BLACK).unwrap();
    (start, row[start..=end].to_vec())
}

fn stripes() -> Image {
    Image::from_fn(8, 8, |x, _| [255, x as u8 * 30, 0, 255])
}

#[test]
fn still_sprites_do_not_wobble_while_the_view_eases() {
    for (zoom, far) in [(1.0, 0.0), (1.5, 0.0), (3.0, 3_000_000.0)] {
        let mut fixture = RenderFixture::new(301, 2);
        fixture.load("a", stripes());
        fixture.add_sprite("a", far + 10.0, 0.0);
        fixture.add_sprite("a", far + 30.5, 0.0);
        fixture.zoom = zoom;
        let frame = |frame| {
            fixture.origin.x = far - 20.0 - 20.0 * (f64::from(frame) / 299.0 * std::f64::consts::PI).cos();
            drawn_part(&fixture.picture())
        };
        let frames: Vec<_> = (0..300).map(frame).collect();
        assert!(frames.iter().all(|(_, row)| *row == frames[0].1), "{zoom}");
        assert_eq!((frames[0].0 - frames[299].0) as f64, 40.0 * zoom);
    }
}

#[test]
fn half_a_pixel_off_loses_no_texel_flipped_or_not() {
    for flip_x in [false, true] {
        let mut fixture = RenderFixture::new(16, 1);
        fixture.load("a", stripes());
        let id = fixture.add_sprite("a", 3.5, 0.0);
        fixture.tree.get_mut::<Sprite>(id).flip_x = flip_x;
        let (_, mut row) = drawn_part(&fixture.picture());
        if flip_x {
            row.reverse();
        }
        assert_eq!(row, pixels(&stripes())[..8]);
    }
}

#[test]
fn a_followed_player_stays_put_at_144_frames_a_second_and_through_a_teleport() {
    let mut fixture = RenderFixture::new(64, 2);
    fixture.load("a", stripes());
    let player = fixture.add_sprite("a", 0.0, 0.0);
    let mut ticks = 0;
    for frame in 1..400 {
        while ticks < frame * 60 / 144 + 1 {
            ticks += 1;
            fixture.tree.begin_tick();
            let next = fixture.tree.position(player) + dvec2(2.0, 0.0);
            let moved = match ticks {
                120 => fixture.tree.teleport(player, next + dvec2(500.0, 0.0)),
                _ => fixture.tree.set_position(player, next),
            };
            moved.unwrap();
        }
        let alpha = f64::from(frame * 60 % 144) / 144.0;
        let scrolled = fixture.tree.interpolated_local(player, alpha).position.x;
        let steady = f64::from(frame) * 120.0 / 144.0;
        let expected = match ticks {
            ..120 => steady,
            120 => 740.0,
            _ => steady + 500.0,
        };
        assert!((scrolled - expected).abs() < 1e-9, "{frame}");
        fixture.origin.x = scrolled - 32.0;
        assert_eq!(drawn_part(&fixture.draw_at(alpha).0), (32, pixels(&stripes())[..8].to_vec()), "{frame}");
    }
}
