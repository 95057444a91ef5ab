import "tests/build" as build;

fn ground() { build::block(-1000, 0, 1000, 16) }
fn crate_at(at, more) { build::body("DynamicBody", at, build::box(16, 16), more) }

fn test_a_body_falls_with_the_projects_gravity_and_its_own_share_of_it() {
    let whole = crate_at(vec2(0, 0), #{});
    let half = crate_at(vec2(50, 0), #{ gravity_scale: 0.5 });
    step(60);
    assert_near(whole.velocity, vec2(0, 1200), 0.001);
    assert_near(half.velocity, vec2(0, 600), 0.001);
    assert_near(whole.position, vec2(0, 600), 10.0);
}

fn test_every_shape_comes_to_rest_on_the_floor() {
    ground();
    let cup = build::polygon([vec2(-8, -8), vec2(0, 0), vec2(8, -8), vec2(8, 8), vec2(-8, 8)]);
    let line = build::segments([vec2(-8, 7.75), vec2(8, 7.75)]);
    for (shape, i) in build::characters() + [cup, line] {
        let body = build::body("DynamicBody", vec2(i * 50, -20), shape, #{ scale: vec2(-2, 1) });
        step(30);
        assert_near(body.position, vec2(i * 50, -8), 0.3);
        assert_eq(body.scale, vec2(-2, 1));
    }
}

fn test_settings_take_effect_on_a_sleeping_body() {
    ground();
    let body = build::body("DynamicBody", vec2(0, -8), build::circle(8), #{});
    step(120);
    body.mass = 4;
    body.friction = 0;
    body.apply_impulse(vec2(2400, 0));
    step(60);
    assert_near(body.position, vec2(600, -8), 0.5);
    body.bounce = 1;
    body.velocity = vec2(0, 0);
    body.position = vec2(0, -158);
    step(60);
    assert_near(body.position, vec2(0, -158), 12.0);
    body.mask = ["ghosts"];
    step(60);
    assert(body.position.y > 100.0);
}

fn test_a_body_rides_a_floor_that_moves_and_falls_when_it_goes() {
    ground();
    let shelf = build::platform(vec2(0, -98), build::one_way(build::box(100, 4)), vec2(0, 0));
    let body = crate_at(vec2(0, -8), #{});
    body.apply_impulse(vec2(0, -600));
    step(150);
    assert_near(body.position, vec2(0, -108), 0.1);
    shelf.pace = vec2(30, -60);
    step(60);
    assert_near(body.position, vec2(30, -168), 1.0);
    shelf.pace = vec2(0, 0);
    step(150);
    shelf.free();
    step(90);
    assert_near(body.position.y, -8, 0.1);
}

fn test_a_mover_stands_on_a_body_and_pushes_it_up_to_a_wall() {
    ground();
    build::block(200, -100, 216, 0);
    let body = crate_at(vec2(50, -8), #{});
    let walker = build::walker(vec2(50, -40), build::hero(), 0);
    walker.on("crushed", || assert(false, "crushed"));
    step(120);
    assert(walker.on_floor);
    assert_near(walker.position, vec2(50, -24), 0.1);
    walker.teleport(vec2(0, -8));
    walker.across = 100;
    step(240);
    assert_near(body.position, vec2(192, -8), 0.2);
    assert_near(walker.position, vec2(178, -8), 0.2);
}

fn test_a_body_rests_on_a_movers_head_without_shifting_it() {
    let mover = build::held(vec2(0, 0), build::box(30, 16), vec2(0, 0));
    let body = crate_at(vec2(0, -200), #{});
    step(180);
    assert_eq(mover.position, vec2(0, 0));
    assert_near(body.position, vec2(0, -16), 0.1);
}

fn test_a_pause_holds_a_body_in_the_air() {
    let body = crate_at(vec2(0, 0), #{});
    step(10);
    let before = [body.position, body.velocity];
    time.paused = true;
    step(10);
    assert_eq([body.position, body.velocity], before);
    time.paused = false;
    step(10);
    assert_near(body.velocity, vec2(0, 400), 0.001);
}

fn test_lock_rotation_stops_a_spin_and_keeps_a_body_from_tipping() {
    build::block(-1000, 0, 0, 16);
    let body = crate_at(vec2(5, -8), #{ lock_rotation: true });
    step(60);
    assert_eq(body.rotation, 0.0);
    assert_near(body.position, vec2(5, -8), 0.3);
    body.lock_rotation = false;
    step(15);
    let turned = body.rotation;
    assert(turned > 0.1);
    body.lock_rotation = true;
    step(15);
    assert_near(body.rotation, turned, 0.000001);
}

fn test_a_tower_stands_and_small_balls_settle_without_sinking_in() {
    ground();
    let tower = [];
    for floor in 0..8 { tower.push(crate_at(vec2(0, -8 - floor * 17), #{})); }
    build::block(100, -100, 110, 0);
    build::block(130, -100, 140, 0);
    let balls = [];
    for i in 0..20 { balls.push(build::body("DynamicBody", vec2(113 + i % 4 * 4.5 + i * 0.02, -3 - i * 4), build::circle(2), #{})); }
    step(240);
    assert_near(tower[7].position, vec2(0, -120), 3.0);
    for (ball, i) in balls {
        for other in balls.extract(i + 1) { assert(ball.position.distance_to(other.position) > 3.5); }
    }
}

fn test_a_circle_that_turns_follows_its_offset_and_its_scale() {
    let centred = build::wall(vec2(0, 0), build::circle(4));
    let offset = build::wall(vec2(100, 0), build::circle(4));
    offset.Shape.position = vec2(10, 0);
    step(1);
    for wheel in [centred, offset] { wheel.rotation = PI / 2.0; }
    assert_eq([physics.point(vec2(100, 10)), physics.point(vec2(110, 0)), physics.point(vec2(7, 0))], [[offset], [], []]);
    centred.rotation = 1;
    centred.scale = vec2(2, 2);
    assert_eq(physics.point(vec2(7, 0)), [centred]);
}

fn test_angular_velocity_turns_a_body_and_wakes_it() {
    let free = crate_at(vec2(0, 0), #{ gravity_scale: 0, angular_velocity: 2 });
    let damped = crate_at(vec2(50, 0), #{ gravity_scale: 0, angular_velocity: -2, damping: 1 });
    let locked = crate_at(vec2(100, 0), #{ gravity_scale: 0, angular_velocity: 2, lock_rotation: true });
    let late = crate_at(vec2(150, 0), #{ gravity_scale: 0 });
    step(60);
    assert_near(free.rotation, 2.0, 0.001);
    assert_near(free.angular_velocity, 2.0, 0.001);
    assert_near(damped.angular_velocity, -0.74, 0.02);
    assert_eq([locked.rotation, locked.angular_velocity], [0.0, 0.0]);
    step(240);
    late.angular_velocity = -1;
    free.angular_velocity = 1000;
    step(30);
    assert_near(late.rotation, -0.5, 0.001);
    assert_near(free.angular_velocity, 1000, 0.001);
}

fn test_angular_velocity_tells_how_fast_a_ball_rolls() {
    ground();
    let ball = build::body("DynamicBody", vec2(0, -8), build::circle(8), #{ velocity: vec2(120, 0) });
    step(60);
    assert_near(ball.velocity.x, 80.0, 1.0);
    assert_near(ball.angular_velocity, 10.0, 0.2);
}

fn test_a_rewind_does_not_wake_a_sleeping_body() {
    ground();
    build::body("DynamicBody", vec2(0, -12), build::circle(8), #{});
    crate_at(vec2(3, -40), #{});
    for round in 0..6 {
        step(50);
        let hash = state_hash();
        rewind(37);
        step(37);
        assert_eq(state_hash(), hash);
    }
}

fn test_a_fast_shot_hits_a_body_or_a_moving_wall_wherever_it_starts() {
    let weightless = #{ gravity_scale: 0 };
    for speed in [500, 3000, 20000] {
        let shots = [];
        for lane in 0..20 {
            let at = vec2(0, lane * 200);
            let target = if lane % 4 == 0 { build::platform(at, build::box(2, 60), vec2(0, 6)) } else { crate_at(at, weightless) };
            let from = at - vec2(speed / 60.0 * (1 + lane / 20.0) + 20, 0);
            shots.push(build::body("DynamicBody", from, build::circle(4), weightless + #{ velocity: vec2(speed, 0) }));
        }
        step(8);
        for shot in shots { assert(shot.velocity.x < speed * 0.6, `at ${speed}, the shot in lane ${shot.position.y / 200} flew on`); }
        build::empty();
    }
}

fn test_a_small_ball_rolls_fast_over_seams_without_sinking_in() {
    for i in -1..40 { build::tile(i * 16, 0); }
    let ball = build::body("DynamicBody", vec2(0, -4), build::circle(4), #{ velocity: vec2(600, 0) });
    for tick in 0..60 {
        step(1);
        assert_near(ball.position.y, -4, 0.15);
    }
    assert_near(ball.velocity.x, 400, 4);
    assert_near(ball.angular_velocity, 100, 1);
}

fn test_a_fast_spin_turns_a_body_by_all_of_it() {
    let top = crate_at(vec2(0, 0), #{ gravity_scale: 0, angular_velocity: 100 });
    step(6);
    assert_near(from_angle(top.rotation), from_angle(10), 0.001);
}
