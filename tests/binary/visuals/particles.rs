use super::*;

const BURST: &str = "fn ready() { this.Sparks.burst(1); }";

fn sparks(rest: &str) -> String {
    format!("[Sparks]\ntype = 'Particles'\nposition = [8, 16]\n{rest}")
}

#[test]
fn a_particle_flies_falls_grows_and_changes_color_between_ticks_too() {
    let scene =
        "emitting = false\ndirection = [3, 0]\nspread = 0\nspeed = 240\ngravity = [0, 1600]\nlifetime = 0.2
        size = 2\nend_size = 10\ncolor = '#fe0000'\nend_color = '#0000fe'";
    let mut rig = Rig::new(&sparks(scene), BURST, &[]);
    assert_eq!(rig.bounds([254, 0, 0, 255]), Some([7, 15, 2, 2]));
    let halfway = Some([29, 21, 6, 6]);
    assert_eq!(rig.step(6).bounds([127, 0, 127, 255]), halfway);
    assert_eq!(bounds(&rig.step(1).draw(0.0).0, [127, 0, 127, 255]), halfway);
    assert!(rig.step(5).picture().rgba() == BLACK.repeat(64 * 32));
}

#[test]
fn particles_stay_behind_unless_they_are_local() {
    let script = "fn ready() { this.Sparks.burst(1); } fn update(dt) { this.Sparks.position.x += 10; }";
    for (is_local, x) in [(false, 6), (true, 26)] {
        let scene = sparks(&format!("emitting = false\nspeed = 0\nlocal_space = {is_local}"));
        assert_eq!(Rig::new(&scene, script, &[]).step(2).bounds(WHITE), Some([x, 14, 4, 4]));
    }
}

#[test]
fn a_fast_emitter_leaves_an_unbroken_trail() {
    let script = "fn update(dt) { this.Sparks.position.x += 20; }";
    let picture = Rig::new(&sparks("speed = 0\nrate = 600\nsize = 2"), script, &[]).step(2).picture();
    assert!((9..49).all(|x| picture.pixel(x, 16) == WHITE));
}

#[test]
fn an_emitter_that_is_put_somewhere_and_switched_on_leaves_no_trail() {
    for (off, on) in [
        ("emitting = false", "emitting = true"),
        ("rate = 0", "rate = 600"),
        ("visible = false", "visible = true"),
    ] {
        let script = format!(
            "fn ready() {{ this.Sparks.{off}; }}
            fn update(dt) {{ if time.tick == 2 {{ this.Sparks.position.x = 50; this.Sparks.{on}; }} }}"
        );
        let picture = Rig::new(&sparks("speed = 0\nrate = 600\nsize = 2"), &script, &[]).step(2).picture();
        assert!(picture.pixel(50, 16) == WHITE && (12..48).all(|x| picture.pixel(x, 16) == BLACK), "{on}");
    }
}

/// How many pixels between x = 12 and 48 are lit after `change`, which takes an emitter on a body from 8 to 50.
fn trail_of_body(node_type: &str, change: &str) -> usize {
    let scene = format!(
        "[Body]\ntype = '{node_type}'\nposition = [29, 16]\n[Body.Shape]\ntype = 'CollisionShape'
        [Body.Sparks]\ntype = 'Particles'\nposition = [-21, 0]\nspeed = 0\nrate = 2400\nsize = 2"
    );
    let weightless = if node_type == "DynamicBody" { "this.Body.gravity_scale = 0;" } else { "" };
    let script = format!(
        "fn ready() {{ {weightless} }}
        fn update(dt) {{ let body = this.Body; if time.tick == 2 {{ {change}; }} }}"
    );
    let picture = Rig::new(&scene, &script, &[]).step(2).picture();
    assert_eq!(picture.pixel(49, 16), WHITE, "{node_type}: {change}");
    (12..48).filter(|&x| picture.pixel(x, 16) == WHITE).count()
}

#[test]
fn an_emitter_on_a_body_leaves_a_trail_where_it_travels_and_none_where_it_is_placed() {
    for (node_type, change, lit) in [
        ("DynamicBody", "body.velocity.x = 42 * 60", 36),
        ("CharacterMover", "body.move_and_collide(vec2(42, 0))", 36),
        ("Area", "body.position.x += 42", 36),
        ("DynamicBody", "body.position.x += 42", 0),
        ("CharacterMover", "body.global_position.x += 42", 0),
        ("CharacterMover", "body.teleport(vec2(71, 16))", 0),
        ("Area", "body.Shape.disabled = true; body.position.x += 42; body.Shape.disabled = false", 0),
        ("Area", "body.rotation_degrees = 180", 0),
        ("Area", "body.scale.x = -1", 0),
    ] {
        assert_eq!(trail_of_body(node_type, change), lit, "{node_type}: {change}");
    }
}

#[test]
fn births_fill_the_area_and_flights_the_spread() {
    let picture = |rest: &str| {
        let scene = sparks(&format!("emitting = false\nsize = 1\n{rest}"));
        Rig::new(&scene, "fn ready() { this.Sparks.burst(4000); }", &[]).step(6).picture()
    };
    let (square, round) = (
        picture("speed = 0\narea = [11.8, 19.8]"),
        picture("speed = 0\narea = [11.8, 19.8]\narea_shape = 'ellipse'"),
    );
    assert_eq!([bounds(&square, WHITE), bounds(&round, WHITE)], [Some([2, 6, 12, 20]); 2]);
    assert_eq!([square.pixel(2, 6), round.pixel(2, 6), round.pixel(8, 16)], [WHITE, BLACK, WHITE]);
    // Twenty pixels out, from 30 degrees above the turned direction to 30 below.
    let fan = picture("speed = 200\nspread_degrees = 30\nrotation_degrees = 90");
    assert_eq!(bounds(&fan, WHITE), Some([25, 6, 3, 20]));
    // Damping of 100 stops them within speed / 100 pixels.
    assert_eq!(
        bounds(&picture("speed = 550\nspread = 0\ndamping = 100\ndirection = [1, 0]"), WHITE).unwrap()[0],
        13
    );
}

#[test]
fn a_saved_texture_or_color_reaches_particles_in_flight() {
    let scene = |rest| sparks(&format!("emitting = false\nspeed = 0\ntexture = 'assets/a.png'\n{rest}"));
    let mut rig = Rig::new(&scene(""), BURST, &[("a.png", strip(2, 2, &[RED, GREEN]))]);
    assert_eq!(rig.step(1).bounds(GREEN), Some([8, 15, 2, 2]));
    rig.save("a.png", strip(6, 8, &[WHITE]));
    rig.save_scene(&scene("color = '#0000ff'"));
    assert_eq!(rig.bounds(BLUE), Some([5, 12, 6, 8]));
}

#[test]
fn effects_repeat_exactly_and_leave_the_scripts_random_numbers_alone() {
    let play = |effects: &str| {
        let scene = sparks(
            "emitting = false\n[Camera]\ntype = 'Camera'\n[Dot]\ntype = 'Sprite'\ntexture = 'assets/a.png'",
        );
        let script = format!(
            "fn update(dt) {{ if time.tick < 9 {{ {effects} }} this.Dot.position.x = random() * 30.0; }}"
        );
        let mut rig = Rig::new(&scene, &script, &[("a.png", strip(2, 2, &[RED]))]);
        (rig.step(20).picture(), rig.game.state_hash())
    };
    let effects = "this.Sparks.burst(9); this.Camera.shake(3, 0.1);";
    let (with, without) = (play(effects), play(""));
    assert!(with == play(effects) && with.0 != without.0 && with.1 != without.1);
    assert_eq!(bounds(&with.0, RED).unwrap(), bounds(&without.0, RED).unwrap());
}

#[test]
fn particles_under_a_screen_ignore_the_camera() {
    let scene = "[View]\ntype = 'Camera'\nposition = [500, 0]\nzoom = 3\n[Hud]\ntype = 'Screen'
        [Hud.Sparks]\ntype = 'Particles'\nposition = [8, 16]\nemitting = false\nspeed = 0";
    let mut rig = Rig::new(scene, "fn ready() { this.Hud.Sparks.burst(1); }", &[]);
    assert_eq!(rig.step(1).bounds(WHITE), Some([6, 14, 4, 4]));
}
