import "tests/build" as build;

// Its moment of inertia is 2 * (12 * 12 + 6 * 6) / 12 = 30.
fn slab(more) { build::body("DynamicBody", vec2(100, 50), build::box(12, 6), #{ mass: 2, gravity_scale: 0 } + more) }

fn test_a_force_and_a_torque_add_up_and_last_one_tick() {
    let body = slab(#{});
    body.apply_force(vec2(1200, 0));
    body.apply_force(vec2(0, -600));
    body.apply_torque(1800);
    step(10);
    assert_near(body.velocity, vec2(10, -5), 0.000001);
    assert_near(body.angular_velocity, 1, 0.000001);
}

fn test_a_steady_force_is_the_same_in_a_long_tick_and_wakes_a_body() {
    let body = slab(#{});
    step(200);
    time.scale = 4;
    step(1);
    for tick in 0..15 {
        body.apply_force(vec2(200, 0));
        step(1);
    }
    assert_near(body.velocity, vec2(100, 0), 0.000001);
}

fn test_forces_do_not_pile_up_in_a_pause() {
    let body = slab(#{});
    time.paused = true;
    body.apply_force(vec2(1000, 0));
    step(5);
    time.paused = false;
    step(5);
    assert_eq(body.velocity, vec2(0, 0));
}

fn test_an_impulse_or_a_force_at_a_point_turns_about_the_centre_of_mass() {
    for offset in [vec2(0, 0), vec2(40, 10)] {
        let bodies = [slab(#{ mask: [] }), slab(#{ mask: [] })];
        for body in bodies { body.Shape.position = offset; }
        let point = vec2(106, 50) + offset;
        bodies[0].apply_impulse(vec2(0, 10), point);
        assert_near(bodies[0].angular_velocity, 2, 0.000001);
        bodies[1].apply_force(vec2(0, 600), point);
        step(1);
        for body in bodies {
            assert_near(body.velocity, vec2(0, 5), 0.000001);
            assert_near(body.angular_velocity, 2, 0.000001);
        }
    }
}

fn test_nothing_turns_a_body_with_a_locked_rotation() {
    let body = slab(#{ lock_rotation: true });
    body.apply_impulse(vec2(0, 10), vec2(0, 0));
    body.apply_torque(1000);
    step(5);
    assert_eq([body.rotation, body.velocity.y], [0.0, 5.0]);
}

fn test_huge_forces_leave_a_body_in_the_world() {
    let body = slab(#{ mass: 0.000001 });
    for tick in 0..5 {
        body.apply_force(vec2(1e300, 0));
        body.apply_torque(-1e300);
        step(1);
    }
    assert_near(body.velocity.x, 1000000, 1.0);
    assert_near(body.angular_velocity, -1000000, 1.0);
}
