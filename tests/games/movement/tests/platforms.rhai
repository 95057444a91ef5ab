import "tests/build" as build;

const EXACT = 0.00001;

// Notes each `crushed` of the mover as a child of the node that it returns.
fn count_crushes(mover) {
    let tally = scene.add("Node", #{});
    mover.on("crushed", || tally.add("Node", #{}));
    tally
}

fn test_a_rising_one_way_platform_keeps_its_rider_in_either_order() {
    for speed in [120, 600, 6000] {
        for platform_first in [true, false] {
            let pair = build::in_order(
                platform_first,
                || build::platform(vec2(0, 2), build::one_way(build::box(64, 4)), vec2(0, -speed)),
                || build::walker(vec2(0, -8), build::hero(), 0),
            );
            for tick in 0..300 * 60 / speed {
                step(1);
                assert_near(pair[1].position - pair[0].position, vec2(0, -10), EXACT);
                assert(pair[1].on_floor);
            }
            assert_near(pair[1].position, vec2(0, -308), EXACT);
            build::empty();
        }
    }
}

fn test_a_platform_carries_its_rider_any_way_and_tells_its_velocity() {
    for pace in [vec2(0, -600), vec2(90, 900), vec2(-300, -50)] {
        for shape in [build::box(64, 4), build::one_way(build::box(64, 4))] {
            for platform_first in [true, false] {
                let pair = build::in_order(
                    platform_first,
                    || build::platform(vec2(0, 2), shape, vec2(0, 0)),
                    || build::walker(vec2(0, -8), build::hero(), 0),
                );
                let platform = pair[0];
                let rider = pair[1];
                let crushes = count_crushes(rider);
                step(1);
                platform.pace = pace;
                for tick in 0..30 {
                    step(1);
                    assert_near(rider.position - platform.position, vec2(0, -10), EXACT);
                    if tick > 0 { assert_near(rider.floor_velocity, pace, EXACT); }
                }
                platform.pace = vec2(0, 0);
                step(2);
                assert_eq([rider.floor_velocity, rider.ticks_in_air, crushes.children], [vec2(0, 0), 0, []]);
                build::empty();
            }
        }
    }
}

fn test_a_wall_scrapes_a_rider_off_its_platform() {
    for platform_first in [true, false] {
        build::block(300, -100, 320, 0);
        let pair = build::in_order(
            platform_first,
            || build::platform(vec2(232, 4), build::box(64, 8), vec2(120, 0)),
            || build::walker(vec2(232, -8), build::hero(), 0),
        );
        let rider = pair[1];
        let crushes = count_crushes(rider);
        step(40);
        assert_near(rider.position, vec2(294, -8), EXACT);
        step(50);
        assert_near(rider.position.x, 294, EXACT);
        assert(rider.position.y > 100.0);
        assert_eq(crushes.children, []);
        build::empty();
    }
}

fn test_a_turning_platform_keeps_its_rider() {
    for spin in [0.3, -0.3] {
        for platform_first in [true, false] {
            let pair = build::in_order(
                platform_first,
                || build::platform(vec2(0, 0), build::box(200, 8), vec2(0, 0)),
                || build::characters().map(|shape| build::walker(vec2(60, -12), shape, 0)),
            );
            let platform = pair[0];
            let crushes = pair[1].map(|rider| count_crushes(rider));
            step(1);
            platform.spin = spin;
            step(100);
            for (rider, i) in pair[1] {
                assert_eq([rider.ticks_in_air, crushes[i].children], [0, []]);
                assert_near(rider.position.rotated(-platform.rotation), vec2(60, -12), 5.0);
            }
            build::empty();
        }
    }
}

fn test_a_teleport_carries_nobody() {
    let platform = build::block(-32, 0, 32, 8);
    let rider = build::walker(vec2(0, -8), build::hero(), 0);
    step(2);
    platform.teleport(vec2(0, -200));
    step(1);
    assert_near(rider.position, vec2(0, -8), 0.5);
    assert(!rider.on_floor);
}

fn test_a_wall_pushes_a_row_of_movers_and_crushes_once() {
    for stride in [2, 50] {
        let pusher = build::platform(vec2(-0.5, 0), build::box(1, 100), vec2(stride * 60, 0));
        build::block(140, -50, 141, 50);
        let first = build::body("CharacterMover", vec2(20, 0), build::circle(8), #{ script: "scripts/coasting.rhai" });
        let second = build::body("CharacterMover", vec2(50, 0), build::circle(8), #{});
        let crushes = count_crushes(first);
        step(100 / stride);
        assert_near(first.position, vec2(108, 0), EXACT);
        assert_near(second.position, vec2(124, 0), EXACT);
        assert_eq(crushes.children, []);
        second.teleport(vec2(0, 500));
        step(29 / stride + 1);
        assert_eq(crushes.children.len(), 1);
        assert_near(first.position, vec2(132, 0), EXACT);
        build::empty();
    }
}

fn test_a_press_does_not_force_a_mover_through_the_floor() {
    build::block(-100, 0, 100, 2);
    let ram = build::platform(vec2(0, -40), build::box(64, 40), vec2(0, 0));
    let walkers = build::characters().map(|shape| build::walker(vec2(0, -8), shape, 0));
    let crushes = walkers.map(|walker| count_crushes(walker));
    for stroke in 1..=2 {
        for speed in [60, -60] {
            ram.pace = vec2(0, speed);
            step(20);
        }
        for (walker, i) in walkers {
            assert_eq(crushes[i].children.len(), stroke);
            assert_near(walker.position, vec2(0, -8), EXACT);
        }
    }
}

fn test_a_sinking_platform_can_be_dropped_through() {
    for platform_first in [true, false] {
        let pair = build::in_order(
            platform_first,
            || build::platform(vec2(0, 2), build::one_way(build::box(64, 4)), vec2(0, 0)),
            || build::walker(vec2(0, -8), build::hero(), 0),
        );
        step(1);
        pair[0].pace = vec2(0, 180);
        step(10);
        assert(pair[1].drop_through());
        step(30);
        assert(pair[1].position.y > pair[0].position.y + 50.0);
        build::empty();
    }
}

fn test_a_pause_keeps_the_velocity_of_the_floor() {
    build::platform(vec2(0, 2), build::box(64, 4), vec2(60, 0));
    let rider = build::walker(vec2(0, -8), build::hero(), 0);
    step(10);
    let before = rider.position;
    time.paused = true;
    step(10);
    assert_eq([rider.position, rider.floor_velocity], [before, vec2(60, 0)]);
    time.paused = false;
    step(1);
    assert_eq([rider.position, rider.floor_velocity], [before + vec2(1, 0), vec2(60, 0)]);
}
