import "tests/build" as build;

const GRAVITY = 1200.0;

fn crate_at(at, more) { build::body("DynamicBody", at, build::box(16, 16), more) }
fn ball_at(at, more) { build::body("DynamicBody", at, build::circle(8), more) }
fn join(kind, at, a, b, more) { scene.add("Joint", #{ kind: kind, position: at, a: a, b: b } + more) }

// Planks of 20 by 4, pinned from the origin to the right, and to the world at both ends.
fn bridge(count, sag, more) {
    let point = |i| vec2(i * 20.0, sag * 4.0 * i * (count - i) / (count * count));
    let planks = [];
    for i in 0..count {
        let place = #{ rotation: (point.call(i + 1) - point.call(i)).angle(), damping: 1 };
        planks.push(build::body("DynamicBody", (point.call(i) + point.call(i + 1)) / 2.0, build::box(20, 4), place));
        join("pin", point.call(i), if i > 0 { planks[i - 1] }, planks[i], more);
    }
    join("pin", point.call(count), (), planks[-1], more);
    planks
}

fn test_a_pendulum_keeps_its_length_and_swings_in_its_period() {
    let ball = ball_at(vec2(0, 100).rotated(0.2), #{});
    join("pin", vec2(0, 0), (), ball, #{});
    let start = ball.position;
    for tick in 0..round(TAU * sqrt(100.0 / GRAVITY) * 60.0 * 3.0).to_int() {
        step(1);
        assert_near(ball.position.length(), 100, 0.05);
    }
    assert_near(ball.position, start, 1.0);
}

fn test_a_pin_stops_at_its_limits() {
    for limits in [[-10, 30], [15, 45], [-170, 20]] {
        let arm = build::body("DynamicBody", vec2(30, 0), build::box(60, 4), #{ damping: 2 });
        join("pin", vec2(0, 0), (), arm, #{ limits_degrees: limits });
        step(120);
        assert_near(arm.rotation_degrees, limits[1], 0.5);
        arm.gravity_scale = -1;
        step(400);
        assert_near(arm.rotation_degrees, max(limits[0], -90), 0.5);
        build::empty();
    }
}

fn test_a_motor_turns_a_pin_brakes_it_and_lets_it_go() {
    let wheel = ball_at(vec2(0, 0), #{});
    let axle = join("pin", vec2(0, 0), (), wheel, #{ motor_speed: 30 });
    step(60);
    assert_near(wheel.angular_velocity, 30, 0.001);
    assert_near(wheel.rotation, 30, 0.1);
    axle.motor_speed = 0;
    step(120);
    assert_near(wheel.angular_velocity, 0, 0.001);
    // A disc's moment of inertia is half its mass times its radius squared.
    axle.motor_speed = -100;
    axle.motor_force = 64;
    step(60);
    assert_near(wheel.angular_velocity, -2, 0.05);
    axle.motor_speed = ();
    step(60);
    assert_near(wheel.angular_velocity, -2, 0.05);
}

fn test_a_motor_that_drives_into_a_limit_rests_there() {
    let arm = build::body("DynamicBody", vec2(30, 0), build::box(60, 4), #{});
    let hinge = join("pin", vec2(0, 0), (), arm, #{ limits: [-0.5, 0.5], motor_speed: -20 });
    step(60);
    assert_near(arm.rotation, -0.5, 0.01);
    assert_near(arm.position, vec2(30, 0).rotated(-0.5), 0.3);
    hinge.motor_speed = 20;
    step(10);
    assert_near(arm.rotation, 0.5, 0.01);
}

fn test_a_car_drives_on_its_wheels() {
    build::block(-100, 0, 5000, 16);
    let car = build::body("DynamicBody", vec2(0, -14), build::box(48, 8), #{ mass: 2 });
    let wheels = [-20, 20].map(|x| ball_at(vec2(x, -8), #{ friction: 1 }));
    for wheel in wheels { join("pin", wheel.position, car, wheel, #{ motor_speed: 30, motor_force: 6000 }); }
    step(240);
    assert_near(car.velocity.x, 240, 5.0);
    assert_near(car.position.y, -14, 0.5);
}

fn test_a_slider_runs_along_its_axis_to_its_limit_and_a_motor_brings_it_back() {
    let block = crate_at(vec2(0, 0), #{ angular_velocity: 5 });
    let rail = join("slider", vec2(0, 0), (), block, #{ rotation_degrees: 30, limits: [-20, 50] });
    let way = vec2(1, 0).rotated(PI / 6.0);
    step(90);
    assert_near(block.position, way * 50.0, 0.1);
    assert_near(block.rotation, 0, 0.001);
    rail.motor_speed = -40;
    step(60);
    assert_near(block.position, way * 10.0, 0.2);
    step(90);
    assert_near(block.position, way * -20.0, 0.1);
}

fn test_a_spring_stretches_by_the_weight_over_its_stiffness() {
    let block = crate_at(vec2(0, 50), #{ mass: 2 });
    let spring = join("spring", vec2(0, 0), (), block, #{ stiffness: 200, damping: 20 });
    assert_near(spring.length, 50, 0.001);
    step(200);
    assert_near(block.position, vec2(0, 62), 0.1);
    spring.length -= 30;
    step(200);
    assert_near(block.position, vec2(0, 32), 0.1);
    spring.stiffness = 0;
    spring.damping = 0;
    step(30);
    assert_near(block.velocity.y, 600, 1.0);
}

fn test_a_rope_is_slack_until_its_length_and_winds_in() {
    let block = crate_at(vec2(0, 20), #{});
    let rope = join("rope", vec2(0, 0), (), block, #{ length: 100, b_offset: vec2(0, -8) });
    step(10);
    assert_near(block.velocity.y, 200, 0.01);
    step(110);
    assert_near(block.position, vec2(0, 108), 0.1);
    for tick in 0..50 {
        rope.length -= 1;
        step(1);
    }
    step(60);
    assert_near(block.position, vec2(0, 58), 0.5);
}

fn test_welded_bodies_move_as_one() {
    build::block(-500, 100, 500, 116);
    let first = crate_at(vec2(0, 0), #{ angular_velocity: 8 });
    let second = crate_at(vec2(12, -4), #{ rotation: 1 });
    join("weld", vec2(6, 0), first, second, #{});
    for tick in 0..120 {
        step(1);
        assert_near(first.to_local(second.position), vec2(12, -4), 1.5);
    }
    assert_near(first.to_local(second.position), vec2(12, -4), 0.05);
    assert_near(second.rotation - first.rotation, 1, 0.01);
    assert(first.position.y > 70.0 && first.position.y < 100.0);
}

fn test_a_mover_or_a_platform_at_either_end_takes_a_body_along() {
    for is_a in [true, false] {
        let ends = [
            build::body("CharacterMover", vec2(0, 0), build::hero(), #{ script: "scripts/held.rhai", held: vec2(120, 0) }),
            build::platform(vec2(0, 500), build::hero(), vec2(120, 0)),
        ];
        let loads = ends.map(|end| crate_at(end.position + vec2(4, 0), #{}));
        for (end, i) in ends {
            if is_a { join("weld", end.position, end, loads[i], #{}) } else { join("weld", end.position, loads[i], end, #{}) };
        }
        step(60);
        for (end, i) in ends {
            assert_near(end.position, vec2(120, i * 500), 0.01);
            assert_near(loads[i].position, end.position + vec2(4, 0), 0.05);
        }
        build::empty();
    }
}

fn test_a_distant_mover_wakes_and_drags_a_sleeping_body() {
    build::block(-1000, 8, 1000, 24);
    let mover = build::mover(vec2(200, 0), build::hero(), #{});
    let block = build::body("DynamicBody", vec2(0, 0), build::box(64, 16), #{ friction: 2 });
    join("rope", mover.position, mover, block, #{});
    step(200);
    for tick in 0..100 {
        mover.move_and_collide(vec2(1, 0));
        step(1);
    }
    assert_near(block.position, vec2(100, 0), 0.5);
}

fn test_a_load_changes_sides_when_its_mover_turns_round() {
    let mover = build::mover(vec2(0, 0), build::hero(), #{});
    let lamp = ball_at(vec2(20, 0), #{});
    join("pin", lamp.position, mover, lamp, #{});
    step(100);
    mover.scale.x = -1;
    step(10);
    assert_near(lamp.position, vec2(-20, 0), 0.1);
}

fn test_the_ends_of_a_rope_collide_and_those_of_a_slider_only_if_asked() {
    for trial in [["rope", #{ length: 500 }, true], ["slider", #{}, false], ["slider", #{ ends_collide: true }, true]] {
        let floor = build::block(-50, 0, 50, 16);
        let block = crate_at(vec2(0, -100), #{});
        join(trial[0], vec2(0, 0), floor, block, trial[1] + #{ rotation_degrees: 90 });
        step(50);
        assert_eq(block.position.y < 0.0, trial[2]);
        build::empty();
    }
}

fn test_each_kind_breaks_just_above_its_force() {
    for kind in ["pin", "weld", "rope", "slider"] {
        for share in [0.97, 1.03] {
            let block = crate_at(vec2(0, 40), #{ mass: 3 });
            let joint = join(kind, vec2(0, 0), (), block, #{ break_force: 3.0 * GRAVITY * share });
            let forces = build::notes();
            joint.on("broke", |force| forces.items.push(force));
            step(30);
            assert_eq([joint.broken, block.position.y > 100.0, forces.items.len() == 1], [share < 1.0, share < 1.0, share < 1.0]);
            if joint.broken { assert_near(forces.items[0], 3.0 * GRAVITY, 1.0); }
            build::empty();
        }
    }
    let spring = join("spring", vec2(0, 0), (), crate_at(vec2(0, 40), #{}), #{ break_force: GRAVITY * 1.2 });
    step(3);
    assert(!spring.broken);
    step(30);
    assert(spring.broken);
}

fn test_a_jerk_breaks_a_rope_that_holds_the_weight() {
    for drop in 0..12 {
        let block = crate_at(vec2(0, 50), #{});
        let rope = join("rope", vec2(0, 0), (), block, #{ length: 50 + drop * 3, break_force: GRAVITY * 2.0 });
        step(40);
        assert_eq(rope.broken, drop > 0);
        build::empty();
    }
}

fn test_the_force_on_a_tow_rope_is_the_friction_of_its_load() {
    build::block(-1000, 4, 1000, 24);
    let mover = build::held(vec2(60, 0), build::box(4, 4), vec2(60, 0));
    let sledge = build::body("DynamicBody", vec2(0, 0), build::box(32, 8), #{ friction: 0.5 });
    let rope = join("rope", mover.position, mover, sledge, #{});
    step(30);
    rope.break_force = 630;
    step(30);
    assert(!rope.broken);
    rope.break_force = 570;
    step(2);
    assert(rope.broken);
}

fn test_the_force_in_a_bridge_is_its_tension() {
    bridge(10, 40.0, #{});
    step(300);
    // A parabola's horizontal tension is its weight times its span, over eight times its sag.
    let tension = 10.0 * GRAVITY * 200.0 / (8.0 * 40.0);
    let joints = scene.children.filter(|child| child.name.starts_with("Joint"));
    joints[5].break_force = tension * 1.1;
    joints[0].break_force = vec2(tension, 5.0 * GRAVITY).length() * 1.1;
    step(10);
    assert(!joints[5].broken && !joints[0].broken);
    joints[5].break_force = tension * 0.9;
    step(1);
    assert(joints[5].broken);
}

fn test_it_lets_go_when_broken_or_freed_and_attaches_again_where_it_is() {
    let block = crate_at(vec2(0, 0), #{ name: "Block" });
    let joint = join("weld", vec2(0, 0), (), "../Block", #{});
    for let_go in [|| joint.broken = true, || joint.b = ()] {
        step(100);
        let before = block.position.y;
        let_go.call();
        step(10);
        joint.broken = false;
        joint.b = "../Block";
        let held = block.position;
        step(30);
        assert(held.y > before + 15.0);
        assert_near(block.position, held, 0.01);
    }
    step(100);
    joint.free();
    step(10);
    assert_near(block.velocity.y, 200, 0.01);
}

fn test_freeing_one_end_lets_the_other_fall() {
    let hook = build::wall(vec2(0, 0), build::circle(2));
    let block = crate_at(vec2(0, 40), #{});
    let joint = join("rope", vec2(0, 0), hook, block, #{});
    step(100);
    hook.free();
    step(10);
    assert_near(block.velocity.y, 200, 0.01);
    block.free();
    step(2);
    joint.a = ();
    joint.b = crate_at(vec2(0, 30), #{});
    step(30);
    assert_near(joint.b.position, vec2(0, 30), 0.01);
}

fn test_a_mover_crosses_a_bridge_and_presses_it_down() {
    build::block(-100, -2, -1, 30);
    build::block(201, -2, 400, 30);
    let planks = bridge(10, 14.0, #{});
    step(200);
    let at_rest = planks[2].position.y;
    let lowest = at_rest;
    let walker = build::walker(vec2(-20, -10), build::hero(), 100);
    walker.step_height = 2;
    for tick in 0..170 {
        step(1);
        assert(walker.on_floor, `${walker.position}`);
        lowest = max(lowest, planks[2].position.y);
    }
    assert_near(walker.position, vec2(263, -10), 8.0);
    assert(lowest > at_rest + 0.5);
}

fn test_a_mover_that_hops_about_never_falls_through_one_way_planks() {
    for mask in [[], ["movers"]] {
        for plank in bridge(10, 20.0, #{}) {
            plank.Shape.one_way = true;
            plank.mask = mask;
        }
        let walker = build::walker(vec2(100, -20), build::hero(), 110);
        for tick in 0..500 {
            if abs(walker.position.x - 100.0) > 70.0 { walker.across = 110.0 * sign(100.0 - walker.position.x); }
            if walker.on_floor && tick % 7 == 0 { walker.velocity.y = -60.0 - tick % 200; }
            step(1);
            assert(walker.position.y < 30.0, `${walker.position} in tick ${tick}`);
        }
        build::empty();
    }
}

fn test_a_sprung_platform_sinks_by_its_riders_weight() {
    let deck = build::body("DynamicBody", vec2(0, 0), build::box(60, 4), #{ gravity_scale: 0 });
    join("slider", vec2(0, 0), (), deck, #{ rotation_degrees: 90 });
    join("spring", vec2(0, -100), (), deck, #{ stiffness: 100, damping: 4 });
    let walker = build::walker(vec2(0, -10), build::hero(), 0);
    step(300);
    assert_near(deck.position, vec2(0, 12), 0.1);
    assert_near(walker.position, vec2(0, 2), 0.1);
}

fn test_a_rewound_bridge_plays_on_with_the_same_hashes_while_it_breaks() {
    bridge(80, 100.0, #{ break_force: 400000 });
    for i in 0..12 { crate_at(vec2(500 + i * 50, -40 - i * 30), #{ mass: 1 + i * 3 }).on("collided", |contact| contact); }
    step(1);
    let hashes = [];
    for tick in 0..70 {
        step(1);
        hashes.push(state_hash());
    }
    assert(scene.children.some(|child| child.name.starts_with("Joint") && child.broken));
    for back in [63, 37, 11] {
        rewind(back);
        for hash in hashes.extract(70 - back) {
            step(1);
            assert_eq(state_hash(), hash);
        }
    }
}
