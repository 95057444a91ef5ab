import "tests/build" as build;

const EXACT = 0.00001;

fn assert_never_left_the_floor(walker) { assert_eq([walker.ticks_in_air, walker.ticks_on_wall], [0, 0]); }

// A walker on 200 tiles keeps level with one on a single rectangle, 1,000 px below.
fn walk_over_seams(shape, speed) {
    for column in 0..200 { build::tile(column * 16, 160); }
    build::block(0, 1160, 3200, 1176);
    let walkers = [];
    for start in 0..16 { walkers.push(build::walker(vec2(24.3 + start / 16.0, 152), shape, speed)); }
    let twin = build::walker(vec2(24.3, 1152), shape, speed);
    for tick in 0..600 {
        step(1);
        assert_near(walkers[0].position, twin.position - vec2(0, 1000), EXACT);
    }
    for (walker, start) in walkers {
        assert_never_left_the_floor(walker);
        assert_near(walker.position, vec2(24.3 + start / 16.0 + speed * 10.0, 152), EXACT);
    }
}

fn test_a_box_creeps_over_seams() { walk_over_seams(build::hero(), 7); }
fn test_a_box_walks_over_seams() { walk_over_seams(build::hero(), 90); }
fn test_a_box_runs_over_seams() { walk_over_seams(build::hero(), 300); }
fn test_a_circle_creeps_over_seams() { walk_over_seams(build::circle(8), 7); }
fn test_a_circle_walks_over_seams() { walk_over_seams(build::circle(8), 90); }
fn test_a_circle_runs_over_seams() { walk_over_seams(build::circle(8), 300); }

fn test_a_ledge_either_holds_or_does_not() {
    build::block(0, 160, 64, 176);
    let walkers = [69.9, 70.0, 70.1].map(|x| build::walker(vec2(x, 100), build::hero(), 0));
    step(60);
    assert_eq(walkers.map(|walker| walker.on_floor), [true, false, false]);
    assert_eq(walkers[0].velocity, vec2(0, 0));
    assert_near(walkers[0].position, vec2(69.9, 152), EXACT);
    assert_near(walkers[1].position, vec2(70.0, 710), EXACT);
    assert_near(walkers[2].position, vec2(70.1, 710), EXACT);
}

fn test_flags_are_steady_at_tiny_speeds() {
    build::block(0, 160, 200, 176);
    build::block(100, 0, 116, 160);
    let mover = build::held(vec2(94, 152), build::hero(), vec2(0, 0));
    mover.mode = "platformer";
    for speed in [1.0, 0.01, 0.0] {
        mover.held = vec2(speed, speed);
        for tick in 0..120 {
            step(1);
            assert_eq([mover.on_floor, mover.on_wall], [true, speed > 0.0]);
        }
    }
    assert_eq([mover.position, mover.floor_normal], [vec2(94, 152), vec2(0, -1)]);
}

// Ten ramp tiles up, 64 px of flat top and ten down, on a floor at 0.
fn hill() {
    build::block(-500, 0, 500, 16);
    build::block(-32, -160, 32, 0);
    for side in [-1, 1] {
        for index in 0..10 {
            let corner = vec2(side * (32 + index * 16), index * 16 - 160);
            build::wall(corner, build::polygon([vec2(0, 0), vec2(side * 16, 16), vec2(0, 16)]));
            build::wall(corner + vec2(side * 8, 24), build::box(16, 16));
        }
    }
}

fn test_a_hill_is_floor_all_the_way_from_either_side() {
    hill();
    for speed in [100, 300] {
        let pairs = [];
        for shape in build::characters() {
            pairs.push([build::walker(vec2(-220, -8), shape, speed), build::walker(vec2(220, -8), shape, -speed)]);
        }
        for tick in 0..640 * 60 / speed {
            step(1);
            for pair in pairs {
                assert_eq(pair[0].velocity, vec2(speed, 0));
                assert_near(pair[0].position, vec2(-pair[1].position.x, pair[1].position.y), EXACT);
            }
        }
        for pair in pairs {
            assert(pair[0].position.x > 220.0);
            for walker in pair {
                assert_never_left_the_floor(walker);
                walker.free();
            }
        }
    }
}

fn test_a_jump_from_a_slope_is_not_snapped_back() {
    hill();
    let walker = build::walker(vec2(-220, -8), build::hero(), 300);
    step(20);
    assert_near(walker.floor_normal, vec2(-1, -1).normalized(), EXACT);
    let before = walker.position;
    walker.velocity.y = -400;
    for tick in 1..=3 {
        step(1);
        assert(!walker.on_floor);
    }
    assert_near(walker.position - before, vec2(15, -(380 + 360 + 340) / 60.0), EXACT);
}

fn test_an_idle_mover_does_not_creep_down_a_slope() {
    let slope = build::wall(vec2(0, 0), build::box(400, 16));
    slope.rotation_degrees = 30;
    let walkers = build::characters().map(|shape| build::walker(vec2(0, -30), shape, 0));
    step(30);
    let rests = walkers.map(|walker| walker.position);
    step(600);
    for (walker, i) in walkers {
        assert(walker.on_floor);
        assert_near(walker.position, vec2(0, rests[i].y), 1e-9);
    }
}

fn test_the_tip_of_a_one_way_platform_holds_every_landing() {
    build::wall(vec2(132, 204), build::one_way(build::box(64, 8)));
    let walker = build::walker(vec2(94.5, 192), build::hero(), 0);
    for jump in 0..200 {
        walker.velocity.y = -300;
        step(15);
        assert_near(walker.position.y, 157, EXACT);
        step(16);
        assert(walker.on_floor);
        assert_near(walker.position, vec2(94.5, 192), EXACT);
    }
}

fn test_a_one_way_platform_is_jumped_and_dropped_through() {
    for shape in [build::box(64, 8), build::segments([vec2(-32, -4), vec2(32, -4)])] {
        build::wall(vec2(132, 204), build::one_way(shape));
        build::block(0, 240, 300, 256);
        let walker = build::walker(vec2(94.5, 232), build::hero(), 0);
        walker.velocity.y = -350;
        step(40);
        assert_near(walker.position, vec2(94.5, 192), EXACT);
        assert(walker.drop_through());
        step(40);
        assert(!walker.drop_through());
        step(10);
        assert_near(walker.position, vec2(94.5, 232), EXACT);
        build::empty();
    }
}

fn test_a_mover_that_starts_in_the_floor_rises_out_of_it() {
    for row in 0..4 {
        for column in -3..9 { build::tile(column * 16, 160 + row * 16); }
    }
    for shape in build::characters() {
        for start in [vec2(48, 157), vec2(47, 159.5), vec2(48, 190)] {
            let walker = build::walker(start, shape, 0);
            walker.on("crushed", || assert(false, "crushed"));
            for tick in 0..3 {
                step(1);
                assert_near(walker.position, vec2(start.x, 152), EXACT);
                assert_eq([walker.on_floor, walker.velocity], [true, vec2(0, 0)]);
            }
        }
    }
}

fn test_steps_are_climbed_up_to_their_height() {
    for height in [4.0, 10.0] {
        build::block(-100, 0, 200, 16);
        build::block(20, -height, 200, 0);
        build::block(40, -2.0 * height, 200, 0);
        build::block(70, -3.0 * height - 0.1, 200, 0);
        let walkers = [];
        for shape in build::characters() {
            for speed in [10, 400] { walkers.push(build::walker(vec2(0, -8), shape, speed)); }
        }
        for walker in walkers { walker.step_height = height; }
        step(720);
        for walker in walkers {
            assert_eq([walker.ticks_in_air, walker.on_wall], [0, true]);
            assert_near(walker.position.x, 64, 2.001);
            assert_near(walker.position.y, -8.0 - 2.0 * height, EXACT);
        }
        build::empty();
    }
}

fn test_a_jump_is_nudged_past_a_ceiling_that_it_barely_clips() {
    build::block(0, 0, 100, 16);
    let movers = [103, 101].map(|x| build::held(vec2(x, 26), build::hero(), vec2(0, -300)));
    for mover in movers {
        mover.mode = "platformer";
        mover.corner_nudge = 4;
    }
    step(1);
    assert_eq(movers.map(|mover| mover.on_ceiling), [false, true]);
    assert_near(movers[0].position, vec2(106, 21), EXACT);
    assert_near(movers[1].position, vec2(101, 24), EXACT);
}
