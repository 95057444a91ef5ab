// Dynamic bodies that are fast, are hit by something fast, or bounce.
import "tests/build" as build;

fn floating(at, shape, more) { build::body("DynamicBody", at, shape, #{ gravity_scale: 0 } + more) }
fn ball(at, more) { floating(at, build::circle(6), more) }
fn elastic(velocity) { #{ bounce: 1, friction: 0, velocity: velocity } }

fn shapes() {
    let wedge = build::polygon([vec2(-4, -4), vec2(4, 0), vec2(-4, 4)]);
    let cup = build::polygon([vec2(-4, -4), vec2(0, 0), vec2(4, -4), vec2(4, 4), vec2(-4, 4)]);
    let capsule = #{ shape: "capsule", radius: 2, height: 10 };
    [build::circle(4), build::circle(0.5), build::box(8, 8), build::box(1, 12), capsule, wedge, cup, build::segments([vec2(-3, -5), vec2(3, 5)])]
}

fn room(width, height) {
    build::block(-20, -20, width + 20, 0);
    build::block(-20, height, width + 20, height + 20);
    build::block(-20, 0, 0, height);
    build::block(width, 0, width + 20, height);
}

fn test_two_fast_bodies_meet_whatever_their_shapes_and_directions() {
    for speed in [600, 9000] {
        let pairs = [];
        for (shape, i) in shapes() {
            for (other, j) in shapes() {
                // Both are due at one point, part of the way through the third tick.
                let meeting = vec2(i, j) * 3000;
                let ways = [from_angle(i + j), from_angle(i + j + [PI, PI / 2.0, 2.4][(i + j) % 3])];
                let lead = speed / 60.0 * (2.1 + (i * 3 + j) % 8 / 10.0);
                let first = floating(meeting - ways[0] * lead, shape, #{ velocity: ways[0] * speed });
                let second = floating(meeting - ways[1] * lead, other, #{ velocity: ways[1] * speed });
                pairs.push([first, second, ways[0] * speed, ways[1] * speed]);
            }
        }
        step(5);
        for (pair, i) in pairs {
            assert(pair[0].velocity.distance_to(pair[2]) > speed * 0.01, `at ${speed}, pair ${i} passed through`);
            assert_near(pair[0].velocity + pair[1].velocity, pair[2] + pair[3], 0.01);
        }
        build::empty();
    }
}

fn test_fast_bodies_that_only_cross_each_others_tracks_fly_on() {
    let first = ball(vec2(-20, 0), #{ velocity: vec2(6000, 0) });
    let late = ball(vec2(0, -80), #{ velocity: vec2(0, 6000) });
    let beside = ball(vec2(90, 12.5), #{ velocity: vec2(-3000, 0) });
    let ghost = ball(vec2(300, 500), #{ velocity: vec2(-6000, 0), layers: ["ghosts"], mask: ["ghosts"] });
    let blind = ball(vec2(0, 500), #{ velocity: vec2(6000, 0), mask: ["default"] });
    step(3);
    assert_eq([first, late, beside].map(|one| one.velocity), [vec2(6000, 0), vec2(0, 6000), vec2(-3000, 0)]);
    assert_eq([ghost.velocity.x, blind.velocity.x], [-6000.0, 6000.0]);
}

fn test_a_fast_bat_hits_the_ball() {
    for (seconds, i) in [0.5, 0.2, 0.05] {
        for bounce in [0, 1] {
            let bat = build::wall(vec2(-60, 0), build::box([8, 2, 1][i], 80));
            let struck = ball(vec2(0, 0), #{ bounce: bounce, layers: if i == 1 { [] } else { ["default"] } });
            step(45);
            bat.tween("position.x", 140, seconds);
            step(32);
            assert(struck.position.x > bat.position.x);
            assert_near(struck.velocity, vec2(200 / seconds * (1 + bounce), 0), 1);
            build::empty();
        }
    }
}

fn test_a_flipper_hits_the_ball() {
    for seconds in [0.3, 0.1, 0.03] {
        let flipper = build::wall(vec2(0, 0), build::box(100, 4) + #{ position: vec2(50, 0) });
        let struck = ball(from_angle(-0.7) * 80, #{});
        step(2);
        flipper.tween("rotation", -1.5, seconds);
        step(20);
        assert(struck.velocity.dot(from_angle(-0.7 - PI / 2.0)) > 80 / seconds, `in ${seconds} s: ${struck.velocity}`);
        build::empty();
    }
}

fn test_a_fast_mover_hits_the_ball_whether_or_not_the_ball_stops_it() {
    for mask in [["default"], ["ghosts"]] {
        let bat = build::mover(vec2(-430, 0), build::box(4, 80), #{ script: "scripts/held.rhai", held: vec2(9000, 0), mask: mask });
        let struck = ball(vec2(0, 0), #{});
        step(8);
        assert(struck.position.x > bat.position.x && struck.velocity.x > 4000.0);
        build::empty();
    }
}

fn test_a_fast_wall_drives_a_row_of_crates_before_it() {
    let row = [build::platform(vec2(-30, 0), build::box(4, 80), vec2(1500, 0))];
    for i in 0..10 { row.push(floating(vec2(i * 17, 0), build::box(16, 16), #{ mass: 1 + i * 10 })); }
    for tick in 0..12 {
        step(1);
        for i in 1..row.len() { assert(row[i].position.x - row[i - 1].position.x > 9.0); }
    }
    assert_near(row[10].velocity, vec2(1500, 0), 100);
}

fn test_a_struck_ball_does_not_pass_through_the_wall_behind_it() {
    build::wall(vec2(60, 0), build::segments([vec2(0, -500), vec2(0, 500)]));
    let bat = build::wall(vec2(-40, 0), build::box(4, 80));
    let struck = ball(vec2(0, 0), elastic(vec2(0, 0)));
    step(1);
    bat.position.x = 40;
    for tick in 0..10 {
        step(1);
        assert(struck.position.x > 46.0 && struck.position.x < 55.0, `${struck.position}`);
    }
}

fn test_a_bounce_takes_no_time() {
    build::block(100, -50, 101, 50);
    let shot = ball(vec2(0, 0), elastic(vec2(3600, 0)));
    step(3);
    assert_near(shot.position, vec2(8, 0), 0.001);
}

fn test_a_fast_crate_lands_flat_on_a_seam() {
    for i in -3..3 { build::tile(i * 16, 0); }
    let crate = build::body("DynamicBody", vec2(3, -200), build::box(16, 16), #{ velocity: vec2(0, 2000) });
    step(30);
    assert_near(crate.position, vec2(3, -8), 0.05);
    assert_near(crate.rotation, 0, 0.001);
}

fn test_elastic_bodies_keep_their_energy() {
    for trial in [#{ speed: 200, count: 40 }, #{ speed: 1500, count: 12 }, #{ speed: 200, count: 12, boxes: true }] {
        room(200, 160);
        let bodies = [];
        for i in 0..trial.count {
            let shape = if "boxes" in trial { build::box(12, 12) } else { build::circle(6) };
            let more = elastic(from_angle(i) * trial.speed) + #{ mass: 1 + i % 3 };
            bodies.push(floating(vec2(16 + 24 * (i % 8), 16 + 30 * (i / 8)), shape, more));
        }
        let inertia = if "boxes" in trial { 24 } else { 18 };
        let add = |sum, one| sum + one.mass * (one.velocity.length_squared() + inertia * one.angular_velocity ** 2);
        let before = bodies.reduce(add, 0.0);
        step(240);
        assert_near(bodies.reduce(add, 0.0) / before, 1, 0.01);
        for one in bodies { assert(one.position.x > 0.0 && one.position.x < 200.0 && one.position.y > 0.0 && one.position.y < 160.0); }
        build::empty();
    }
}

fn test_an_elastic_ball_keeps_bouncing_to_its_height_and_a_duller_one_comes_to_rest() {
    for i in -3..9 { build::tile(i * 16, 0); }
    let lively = ball(vec2(1, -106), #{ gravity_scale: 1, bounce: 1 });
    let dull = ball(vec2(50, -106), #{ gravity_scale: 1, bounce: 0.7 });
    step(900);
    let top = 0.0;
    for tick in 0..60 {
        step(1);
        top = min(top, lively.position.y);
    }
    assert_near(vec2(lively.position.x, top), vec2(1, -106), 1.5);
    assert_near(dull.position, vec2(50, -6), 0.05);
    assert_eq(dull.velocity, vec2(0, 0));
}

fn test_a_hit_passes_down_a_row_of_elastic_balls() {
    let row = [];
    for i in 0..5 { row.push(ball(vec2(i * 12, 0), elastic(vec2(0, 0)))); }
    step(60);
    row.insert(0, ball(vec2(-40, 0), elastic(vec2(130, 0))));
    step(30);
    for (one, i) in row { assert_near(one.velocity, vec2(if i == 5 { 130 } else { 0 }, 0), 0.01); }
}

fn test_the_side_and_the_back_of_one_way_shapes_slow_nothing() {
    for speed in [40, 300, 3000] {
        let bodies = [];
        for (shape, i) in [build::box(12, 12), build::circle(6)] {
            for (height, j) in [0, -3, 9] + if i == 0 { [-11] } else { [] } {
                let lane = (i * 4 + j) * 200;
                for k in 0..4 { build::wall(vec2(20 + k * 16, lane), build::one_way(build::box(16, 16))); }
                bodies.push(floating(vec2(0, lane + height), shape, #{ velocity: vec2(speed, 0.5) }));
            }
        }
        step(6000 / speed);
        for one in bodies {
            assert_near(one.position.x, 100, 0.001);
            assert_near(one.velocity, vec2(speed, 0.5), 0.001);
        }
        build::empty();
    }
}

fn test_the_top_of_a_one_way_shape_stops_a_fast_body() {
    build::wall(vec2(0, 1), build::one_way(build::box(400, 2)));
    let bodies = [];
    for i in 0..6 { bodies.push(build::body("DynamicBody", vec2(i * 30, -50), build::box(8, 8), #{ velocity: vec2(0, 10 * 4 ** i) })); }
    step(40);
    for one in bodies { assert_near(one.position.y, -4, 0.05); }
}

fn test_a_wall_that_is_placed_flings_nothing() {
    let changes = [
        |wall| wall.teleport(vec2(-160, 0)),
        |wall| wall.scale.x = -1,
        |wall| wall.scale.y = -1,
        |wall| wall.scale = vec2(-1, -1),
        |wall| wall.parent.scale.x = -1,
        |wall| { wall.Shape.disabled = true; step(1); wall.position.x = -160; wall.Shape.disabled = false; },
        |wall| { wall.layers = []; step(1); wall.position.x = -160; wall.layers = ["default"]; },
    ];
    for (change, i) in changes {
        let wall = build::body_under(scene.add("Node"), "StaticBody", vec2(20, 0), build::box(80, 8) + #{ position: vec2(60, 0) }, #{});
        let balls = [vec2(8, 0), vec2(20, 70), vec2(20, -70), vec2(80, 10.5), vec2(80, -10.5)].map(|at| ball(at, #{}));
        step(2);
        let before = balls.map(|one| one.position);
        change.call(wall);
        step(5);
        for (one, j) in balls { assert(one.position == before[j] && one.velocity == vec2(0, 0), `change ${i} moved ball ${j}`); }
        build::empty();
    }
}

fn test_a_body_whose_position_is_set_hits_nothing_on_the_way() {
    build::block(50, -50, 52, 50);
    let placed = ball(vec2(-100, 0), #{});
    let between = ball(vec2(0, 0), #{});
    step(2);
    placed.position.x = 100;
    step(2);
    assert_eq([placed.position, placed.velocity, between.position, between.velocity], [vec2(100, 0), vec2(0, 0), vec2(0, 0), vec2(0, 0)]);
}

fn test_impacts_replay_after_a_rewind() {
    room(120, 100);
    build::wall(vec2(60, 50), build::box(50, 4)).tween("rotation", 20, 2);
    for (shape, i) in shapes() { floating(vec2(10 + i * 14, 12), shape, #{ bounce: i % 3 / 2.0, gravity_scale: 1, velocity: from_angle(i) * 900 }); }
    for scale in [1, 3] {
        time.scale = scale;
        step(40);
        let hash = state_hash();
        rewind(27);
        step(27);
        assert_eq(state_hash(), hash);
    }
}

fn test_a_wall_that_moved_in_a_pause_flings_nothing() {
    let wall = build::wall(vec2(-60, 0), build::box(8, 80));
    let passed = ball(vec2(0, 0), #{});
    step(2);
    time.paused = true;
    for tick in 0..12 {
        wall.position.x += 10;
        step(1);
    }
    time.paused = false;
    step(2);
    assert_eq([passed.position, passed.velocity], [vec2(0, 0), vec2(0, 0)]);
}

fn test_a_ball_bounces_off_a_mover_that_runs_into_it() {
    build::held(vec2(-40, 0), build::box(8, 80), vec2(300, 0));
    let struck = ball(vec2(0, 0), elastic(vec2(-300, 0)));
    step(10);
    assert(struck.velocity.x > 299.0);
}
