// Dynamic bodies at rest, or nearly so.
import "tests/build" as build;

fn crate_at(at, more) { build::body("DynamicBody", at, build::box(16, 16), more) }

fn test_a_sleeping_body_wakes_when_its_gravity_changes() {
    let icicle = crate_at(vec2(0, 0), #{ gravity_scale: 0 });
    build::block(50, 8, 150, 16);
    let balloon = crate_at(vec2(100, 0), #{});
    step(120);
    icicle.gravity_scale = 1;
    balloon.gravity_scale = -1;
    step(60);
    assert_near(icicle.position.y, 600, 5);
    assert_near(balloon.position.y, -600, 5);
}

fn test_a_sleeping_stack_falls_when_what_holds_it_changes() {
    let changes = [
        |support, body| support.free(),
        |support, body| support.Shape.free(),
        |support, body| support.Shape.disabled = true,
        |support, body| support.Shape.position.x = 200,
        |support, body| support.Shape.size = vec2(40, 2),
        |support, body| support.scale.y = 0.1,
        |support, body| support.position.y += 100,
        |support, body| support.teleport(support.position + vec2(200, 0)),
        |support, body| { support.layers = ["ghosts"]; support.mask = []; },
        |support, body| { body.mask = []; body.layers = []; },
        |support, body| body.Shape.disabled = true,
        |support, body| body.Shape.size = vec2(16, 2),
    ];
    // One at a time, as any one change would make the whole world take a step.
    for type in ["StaticBody", "CharacterMover", "DynamicBody"] {
        for (change, i) in changes {
            let more = if type == "DynamicBody" { #{ gravity_scale: 0, mass: 1e9, damping: 1000 } } else { #{} };
            let support = build::body(type, vec2(0, 10), build::box(40, 20), more);
            let body = crate_at(vec2(0, -8), #{ mask: ["default"] });
            let top = crate_at(vec2(0, -24), #{ mask: ["default"] });
            step(50);
            assert_eq(top.velocity, vec2(0, 0));
            change.call(support, body);
            step(15);
            assert(top.position.y > -18.0, `change ${i} leaves it in the air above a ${type}`);
            build::empty();
        }
    }
}

fn test_a_wall_that_comes_from_afar_pushes_a_sleeping_body() {
    for speed in [300, 6000] {
        let body = crate_at(vec2(0, 0), #{ gravity_scale: 0 });
        let wall = build::platform(vec2(-speed * 1.5, 0), build::box(16, 64), vec2(speed, 0));
        step(100);
        assert(wall.position.x > 0.0 && body.position.x >= wall.position.x + 15.0, `it is left at ${body.position}`);
        build::empty();
    }
}

fn test_a_slow_body_keeps_drifting_and_spinning() {
    let rock = crate_at(vec2(0, 0), #{ gravity_scale: 0, velocity: vec2(0, 0.1) });
    let wheel = crate_at(vec2(50, 0), #{ gravity_scale: 0, angular_velocity: 0.01 });
    let feather = crate_at(vec2(100, 0), #{ gravity_scale: 0.0001 });
    let damped = crate_at(vec2(150, 0), #{ gravity_scale: 0, velocity: vec2(0, 0.8), damping: 0.1 });
    build::block(200, 8, 400, 16);
    let puck = crate_at(vec2(250, 0), #{ friction: 0, velocity: vec2(0.5, 0) });
    step(600);
    assert_near(rock.position.y, 1, 0.001);
    assert_near(feather.position.y, 6, 0.02);
    assert_near(damped.position.y, 5.06, 0.02);
    assert_near(puck.position.x, 255, 0.02);
    assert_near(wheel.rotation, 0.1, 0.0001);
}

fn test_stacks_of_bouncy_crates_fall_asleep() {
    build::block(-60, 0, 60, 16);
    for x in [-76, 60] { build::block(x, -300, x + 16, 0); }
    let bodies = [];
    for i in 0..12 { bodies.push(crate_at(vec2(i % 4 * 24 - 42 + i / 4, -12 - i / 4 * 20), #{ bounce: 0.4 })); }
    step(240);
    for body in bodies { assert_eq(body.velocity, vec2(0, 0)); }
}

fn test_a_stack_stands_and_rides_a_lift_at_a_high_time_scale() {
    for scale in [1.2, 8, 100] {
        let lift = build::platform(vec2(0, 10), build::box(400, 20), vec2(0, -5));
        let top = ();
        for i in 0..5 { top = crate_at(vec2(0, -8 - 16 * i), #{}); }
        time.scale = scale;
        for tick in 0..(200 / scale).to_int() {
            step(1);
            assert_near(top.position - lift.position, vec2(0, -82), 1.5);
        }
        build::empty();
    }
}

fn test_a_stack_of_offset_crates_stays_put_and_falls_asleep() {
    build::block(-100, 0, 400, 16);
    let crates = [];
    for (height, column) in [3, 5, 8, 10] {
        for i in 0..height {
            let at = vec2(column * 100 + sin(i * 2.4) * 2.0, -8 - 16 * i);
            crates.push([at, crate_at(at, #{})]);
        }
    }
    step(240);
    for entry in crates {
        assert_near(entry[1].position, entry[0], 0.5);
        assert_eq(entry[1].velocity, vec2(0, 0));
    }
}

fn test_a_heavy_crate_rests_on_top_of_a_light_one() {
    build::block(-100, 0, 400, 16);
    let tops = [10, 30, 100].map(|mass, i| {
        crate_at(vec2(i * 100, -8), #{});
        crate_at(vec2(i * 100 + 3, -26), #{ mass: mass })
    });
    step(240);
    for (top, i) in tops {
        assert_near(top.position, vec2(i * 100 + 3, -24), 0.5);
        assert_eq(top.velocity, vec2(0, 0));
    }
}

fn test_a_stack_stands_while_a_crowd_of_bodies_comes_and_goes() {
    build::block(-100, 0, 100, 16);
    let top = ();
    for i in 0..5 { top = crate_at(vec2(i % 2, -8 - 16 * i), #{}); }
    for count in [0, 300, 0, 100, 0] {
        let crowd = scene.add("Node");
        for i in 0..count { build::body_under(crowd, "DynamicBody", vec2(200 + i * 20, 0), build::circle(4), #{}); }
        for tick in 0..8 {
            step(1);
            assert_near(top.position, vec2(0, -72), 0.5);
        }
        crowd.free();
    }
}
