const CLOSE = 0.000001;

// The world point under a screen point, one tick from now.
fn seen_at(x, y) {
    point_at(vec2(x, y));
    step(1);
    input.world_pointer
}

fn centre() { seen_at(100, 50) }

fn test_it_centres_its_node_and_zooms_round_it() {
    assert_eq(seen_at(0, 0), vec2(400, 250));
    scene.Hero.Camera.zoom = 4;
    assert_eq(seen_at(0, 0), vec2(475, 287.5));
    assert_eq(input.pointer, vec2(0, 0));
}

fn test_with_no_active_camera_world_and_screen_coincide() {
    scene.Hero.Camera.active = false;
    assert_eq(seen_at(7, 9), vec2(7, 9));
}

fn test_the_camera_that_was_made_active_last_shows() {
    let other = scene.add("Camera", #{ position: vec2(-40, 0) });
    assert_eq(centre(), vec2(500, 300));
    other.active = true;
    assert_eq(centre(), vec2(-40, 0));
    scene.Hero.Camera.active = true;
    assert_eq(centre(), vec2(500, 300));
    scene.Hero.free();
    assert_eq(centre(), vec2(-40, 0));
}

fn test_limits_hold_the_view_and_small_ones_centre_it() {
    scene.Hero.Camera.limits = [450, 0, 1000, 320];
    assert_eq(centre(), vec2(550, 270));
    scene.Hero.Camera.limits = [0, 0, 60, 1000];
    assert_eq(centre(), vec2(30, 300));
}

fn test_smoothing_glides_after_a_move_but_not_at_the_start_or_after_a_teleport() {
    scene.Hero.Camera.smoothing = 6;
    assert_eq(centre(), vec2(500, 300));
    scene.Hero.position.x += 100;
    step(9);
    assert_near(centre().x, 600.0 - 100.0 * exp(-1), CLOSE);
    scene.Hero.teleport(vec2(0, 0));
    assert_eq(centre(), vec2(0, 0));
    scene.after(0.01, || scene.Hero.teleport(vec2(900, 0)));
    assert_eq([centre(), centre()], [vec2(900, 0), vec2(900, 0)]);
}

fn test_a_shake_fades_within_its_strength_and_waits_out_a_pause() {
    scene.Hero.Camera.shake(10, 0.5);
    let furthest = 0.0;
    for tick in 0..30 {
        let offset = centre() - vec2(500, 300);
        let reach = max(abs(offset.x), abs(offset.y));
        assert(reach <= 10.0 * (1.0 - tick / 30.0) + CLOSE);
        furthest = max(furthest, reach);
    }
    assert(furthest > 5.0);
    assert_eq(centre(), vec2(500, 300));

    scene.Hero.Camera.shake(10, 0.1);
    let held = centre();
    time.paused = true;
    step(30);
    assert(held != vec2(500, 300) && centre() == held);
}

fn test_the_pointer_follows_each_change_of_camera_at_once() {
    let cameras = [1000, 2000, 3000].map(|x| scene.add("Camera", #{ position: vec2(x, 0), active: true }));
    let shown = || input.world_pointer.x - input.pointer.x + window.size.x / 2;
    assert_eq(shown.call(), 3000);
    cameras[0].active = true;
    assert_eq(shown.call(), 1000);
    cameras[0].active = false;
    assert_eq(shown.call(), 3000);
    cameras[2].free();
    step(1);
    assert_eq(shown.call(), 2000);
}

fn test_a_smoothed_camera_leaves_a_limit_at_once() {
    scene.Hero.Camera.smoothing = 3;
    scene.Hero.Camera.limits = [0, 0, 4000, 1000];
    scene.Hero.teleport(vec2(-3000, 300));
    step(60);
    assert_eq(centre().x, 100.0);
    scene.Hero.position.x = 900;
    assert_near(centre().x, 900.0 - 800.0 * exp(-0.05), CLOSE);
}
