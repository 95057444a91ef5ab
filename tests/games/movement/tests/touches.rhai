import "tests/build" as build;

// A body with a list of its `collided` contacts.
fn listening(at, shape, more) { build::body("DynamicBody", at, shape, #{ script: "scripts/touched.rhai" } + more) }

fn test_a_landing_signals_once_with_its_contact_at_any_speed() {
    let floor = build::block(-1000, 0, 1000, 16);
    for speed in [0.0, 40.0, 100.0, 700.0, 20000.0] {
        for shape in build::characters() {
            let body = listening(vec2(30, -18), shape, #{ velocity: vec2(0, speed), mass: 2 });
            step(120);
            assert_eq(body.touches.len(), 1);
            let contact = body.touches[0];
            assert_eq(contact.node, floor);
            assert_near(contact.normal, vec2(0, -1), 0.01);
            assert_near(contact.point, vec2(30, 0), 6.1);
            let momentum = 2.0 * sqrt(speed * speed + 2.0 * 1200.0 * 10.0);
            assert_near(contact.impulse, momentum, momentum * 0.05 + 40.0);
            body.free();
        }
    }
}

fn test_each_bounce_signals() {
    let walls = [build::block(-40, -50, -18, 50), build::block(18, -50, 40, 50)];
    let ball = listening(vec2(0, 0), build::circle(8), #{ velocity: vec2(900, 0), bounce: 1, gravity_scale: 0 });
    step(20);
    // It has gone 300 pixels, and the first wall is 10 away and each other 20.
    assert_eq(ball.touches.len(), 15);
    for (contact, i) in ball.touches {
        assert_eq(contact.node, walls[1 - i % 2]);
        assert_near(contact.impulse, 1800, 1.0);
    }
}

fn test_one_body_with_many_shapes_is_touched_once_for_each_surface() {
    let level = scene.add("StaticBody");
    for i in 0..12 { level.add("CollisionShape", build::box(16, 16) + #{ position: vec2(i * 16, 8) }); }
    level.add("CollisionShape", build::box(16, 16) + #{ position: vec2(160, -8) });
    let ball = listening(vec2(0, -9), build::circle(8), #{ velocity: vec2(200, 0), friction: 0 });
    step(120);
    assert_eq(ball.touches.map(|contact| contact.normal.round()), [vec2(0, -1), vec2(-1, 0)]);
}

fn test_both_bodies_hear_though_the_first_frees_itself() {
    let bullet = listening(vec2(0, 0), build::circle(2), #{ velocity: vec2(3000, 0), gravity_scale: 0 });
    let target = listening(vec2(120, 0), build::box(16, 16), #{ gravity_scale: 0 });
    let notes = build::notes();
    bullet.on("collided", |contact| {
        notes.items.push(contact);
        bullet.free();
    });
    step(10);
    let told = notes.items;
    assert_eq([told.len(), told[0].node, target.touches.len(), target.touches[0].node], [1, target, 1, bullet]);
    assert_near(told[0].normal, vec2(-1, 0), 0.001);
    assert_near(target.touches[0].normal, vec2(1, 0), 0.001);
    assert_near(target.touches[0].impulse, 1500, 1.0);
}

fn test_a_mover_touches_once_by_pushing_by_landing_or_by_being_hit() {
    build::block(-1000, 8, 1000, 24);
    let pushed = listening(vec2(40, 0), build::box(16, 16), #{});
    let stood_on = listening(vec2(-100, 0), build::box(16, 16), #{});
    let thrown = listening(vec2(-300, -100), build::circle(4), #{});
    let movers = [
        build::walker(vec2(0, 0), build::hero(), 80),
        build::walker(vec2(-100, -50), build::hero(), 0),
        build::walker(vec2(-300, 0), build::hero(), 0),
    ];
    step(120);
    for (body, i) in [pushed, stood_on, thrown] {
        let touches = body.touches.filter(|contact| contact.node == movers[i]);
        assert_eq(touches.map(|contact| contact.normal.round()), [[vec2(1, 0), vec2(0, 1), vec2(0, -1)][i]]);
        assert(touches[0].impulse > 10.0);
    }
}

fn test_a_late_listener_hears_only_new_touches_and_a_pause_ends_none() {
    build::block(-1000, 8, 1000, 24);
    let body = build::body("DynamicBody", vec2(0, 0), build::box(16, 16), #{});
    step(10);
    let notes = build::notes();
    body.on("collided", |contact| notes.items.push(contact));
    for paused in [false, true, false] {
        time.paused = paused;
        step(100);
    }
    body.mass = 3;
    step(10);
    assert_eq(notes.items.len(), 0);
    body.velocity = vec2(0, -200);
    step(60);
    assert_eq(notes.items.len(), 1);
}

fn test_what_a_body_passes_through_does_not_signal() {
    build::wall(vec2(0, -40), build::one_way(build::box(64, 4)));
    build::area(vec2(0, -20), build::circle(8), #{});
    let body = listening(vec2(0, 0), build::circle(4), #{ velocity: vec2(0, -400) });
    step(20);
    assert_eq(body.touches.len(), 0);
    step(40);
    assert_eq(body.touches.len(), 1);
}
