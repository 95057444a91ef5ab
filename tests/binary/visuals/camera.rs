use super::*;

fn followed(camera: &str) -> String {
    format!(
        "[Post]\ntype = 'Sprite'\ntexture = 'assets/post.png'\nposition = [10, 6]
        [Far]\ntype = 'Sprite'\ntexture = 'assets/far.png'\nposition = [14.5, 6]
        [Player]\n[Player.Sprite]\ntype = 'Sprite'\ntexture = 'assets/player.png'
        [Player.Camera]\ntype = 'Camera'\n{camera}"
    )
}

fn rig(camera: &str, script: &str) -> Rig {
    let art = [
        ("player.png", strip(7, 5, &[RED])),
        ("post.png", strip(2, 2, &[GREEN])),
        ("far.png", strip(2, 2, &[BLUE])),
    ];
    Rig::new(&followed(camera), script, &art)
}

#[test]
fn a_followed_player_of_odd_size_is_fixed_on_screen_at_144_frames_a_second() {
    let script = "fn update(dt) {
        this.Player.position += vec2(120, 37) * dt;
        if time.tick == 20 { this.Player.teleport(this.Player.position + vec2(500, 0)); }
    }";
    for (zoom, window) in [(1.0, uvec2(64, 32)), (1.5, uvec2(64, 32)), (1.0, uvec2(101, 77))] {
        let mut rig = Rig { window, ..rig(&format!("zoom = {zoom}"), script) };
        let (start, mut ticks) = (rig.bounds(RED).unwrap(), 0);
        for frame in 0..70 {
            let due = frame * 60 / 144 + 1;
            rig.step(due - std::mem::replace(&mut ticks, due));
            let picture = rig.draw(f64::from(frame * 60 % 144) / 144.0).0;
            assert_eq!(bounds(&picture, RED), Some(start), "zoom {zoom}, frame {frame}");
            if (zoom, window.x) == (1.0, 64) && frame < 10 {
                let scrolled = 41.0 - f64::from(bounds(&picture, GREEN).unwrap()[0]);
                assert!((scrolled - f64::from(frame) * 120.0 / 144.0).abs() <= 0.5 + 1e-9, "frame {frame}");
            }
        }
    }
}

#[test]
fn still_sprites_keep_their_distance_while_a_camera_eases_and_shakes() {
    let script = "fn update(dt) { if time.tick == 1 { this.Player.position.x = 22; this.Player.Camera.shake(1.5, 1); } }";
    let (mut rig, mut places) = (rig("smoothing = 4\nzoom = 1.5", script), std::collections::BTreeSet::new());
    for _ in 0..40 {
        for alpha in [0.3, 1.0] {
            let picture = rig.step(u32::from(alpha < 1.0)).draw(alpha).0;
            let [post, far] = [GREEN, BLUE].map(|color| bounds(&picture, color).unwrap());
            assert_eq!([far[0] - post[0], far[1], post[2], far[2]], [7, post[1], 3, 3]);
            places.insert(post[0]);
        }
    }
    assert!(places.len() > 15, "{places:?}");
}

#[test]
fn no_line_shows_between_tiles_wherever_the_camera_is() {
    let in_tile = |at: u32| (16..32).contains(&at);
    let atlas =
        Image::from_fn(176, 112, |x, y| if in_tile(x) && in_tile(y) { GREEN } else { [255, 0, 255, 255] });
    let script = "fn ready() { for i in 0..48 {
        let position = vec2(i % 8, i / 8) * 16;
        this.add(\"Sprite\", #{ texture: \"assets/atlas.png\", region: [16, 16, 16, 16], position: position });
    } }
    fn update(dt) {
        this.Camera.position += vec2(1, 1) / 64;
        this.Camera.zoom = [1.0, 1.5, 3.0, 4.0][time.tick / 64];
    }";
    let mut rig = Rig::new(
        "[Camera]\ntype = 'Camera'\nposition = [55, 39]",
        script,
        &[("atlas.png", atlas.encode_png())],
    );
    for tick in 1..256 {
        assert!(rig.step(1).picture().rgba() == GREEN.repeat(64 * 32), "tick {tick}");
    }
}

#[test]
fn a_saved_camera_applies_at_once_and_collision_shapes_follow_it() {
    let wall = "[Wall]\ntype = 'StaticBody'\nposition = [1000, 0]
        [Wall.Shape]\ntype = 'CollisionShape'\nshape = 'rectangle'\nsize = [8, 4]";
    let mut rig = Rig { shows_shapes: true, ..rig(wall, "") };
    assert_eq!(rig.step(1).bounds(GREEN), Some([41, 21, 2, 2]));
    rig.save_scene(&followed(&format!("zoom = 3\nsmoothing = 1\nposition = [1000, 0]\n{wall}")));
    let picture = rig.step(1).picture();
    let is_drawn = |x| picture.pixel(x, 16) != BLACK;
    assert_eq!((0..64).filter(|&x| is_drawn(x)).collect::<Vec<_>>(), [19, 43]);
}

#[test]
fn a_player_of_odd_size_is_fixed_on_screen_when_a_script_moves_the_camera_with_it() {
    let art = [("player.png", strip(7, 5, &[RED]))];
    let player = "[Player]\ntype = 'Sprite'\ntexture = 'assets/player.png'";
    for (camera, follow) in [
        ("[Eye]\ntype = 'Camera'", "this.Eye.position = this.Player.position + vec2(3, 0)"),
        ("[Eye.Camera]\ntype = 'Camera'", "this.Eye.global_position = this.Player.global_position"),
    ] {
        let script = format!("fn update(dt) {{ this.Player.position += vec2(83, 37) * dt; {follow}; }}");
        let mut rig = Rig::new(&format!("{player}\n{camera}"), &script, &art);
        let start = rig.step(2).bounds(RED).unwrap();
        for tick in 0..20 {
            for alpha in [0.3, 1.0] {
                let picture = rig.step(u32::from(alpha < 1.0)).draw(alpha).0;
                assert_eq!(bounds(&picture, RED), Some(start), "{follow}, tick {tick}");
            }
        }
    }
}
