use super::*;

#[test]
fn a_floor_of_tiles_is_one_floor() {
    for shape in characters() {
        let mut world = World::default();
        (0..60).for_each(|column| {
            _ = world.wall((8.0 + 16.0 * f64::from(column), 168.0), rectangle(16.0, 16.0))
        });
        let mover = world.platformer((0.0, 0.0), shape);
        for (speed, start) in
            [7.0, 90.0, 300.0].into_iter().flat_map(|speed| (0..16).map(move |start| (speed, start)))
        {
            let start = 24.0 + f64::from(start) / 16.0;
            world.tree.teleport(mover, dvec2(start, 152.0)).unwrap();
            for _ in 0..120 {
                world.walk(mover, speed, 1);
                assert!(world.last(mover).on_floor && !world.last(mover).on_wall, "at {}", world.at(mover));
            }
            assert_near(world.at(mover), (start + speed * 2.0, 152.0), 1e-9);
        }
    }
}

#[test]
fn a_ledge_either_holds_or_does_not() {
    for (x, lands) in [(69.9, true), (70.0, false), (70.1, false)] {
        let mut world = World::default();
        world.block((0.0, 160.0), (64.0, 176.0));
        let mover = world.platformer((x, 100.0), rectangle(12.0, 16.0));
        world.walk(mover, 0.0, 60);
        assert_eq!(world.last(mover).on_floor, lands);
        assert_near(world.at(mover), (x, if lands { 152.0 } else { 710.0 }), 1e-9);
    }
}

#[test]
fn flags_are_steady_at_tiny_speeds() {
    let mut world = World::default();
    world.block((0.0, 160.0), (200.0, 176.0));
    world.block((100.0, 0.0), (116.0, 160.0));
    let mover = world.platformer((94.0, 152.0), rectangle(12.0, 16.0));
    for speed in [1.0, 0.01, 0.0] {
        for _ in 0..120 {
            world.hold(mover, (speed, speed), 1);
            assert_eq!((world.last(mover).on_floor, world.last(mover).on_wall), (true, speed > 0.0));
        }
    }
    assert_eq!(world.at(mover), dvec2(94.0, 152.0));
}

/// Ten ramp tiles up, 64 pixels of flat top and ten down, on a floor at 0.
fn hill() -> World {
    let mut world = World::default();
    world.block((-500.0, 0.0), (500.0, 16.0));
    world.block((-32.0, -160.0), (32.0, 0.0));
    for (side, index) in
        [-1.0, 1.0].into_iter().flat_map(|side| (0..10).map(move |index| (side, f64::from(index))))
    {
        let corner = dvec2(side * (32.0 + index * 16.0), index * 16.0 - 160.0);
        world.wall(corner, polygon(&[(0.0, 0.0), (side * 16.0, 16.0), (0.0, 16.0)]));
        world.wall(corner + dvec2(side * 8.0, 24.0), rectangle(16.0, 16.0));
    }
    world
}

#[test]
fn a_hill_is_floor_all_the_way_from_either_side() {
    for (shape, speed) in
        characters().into_iter().flat_map(|shape| [100.0, 300.0].map(|speed| (shape.clone(), speed)))
    {
        let ends = [1.0, -1.0].map(|side| {
            let mut world = hill();
            let mover = world.platformer((-220.0 * side, -8.0), shape.clone());
            for _ in 0..(640.0 / speed / DT) as usize {
                world.walk(mover, speed * side, 1);
                assert!(world.last(mover).on_floor && !world.last(mover).on_wall, "at {}", world.at(mover));
                assert_eq!(world.velocity(mover), dvec2(speed * side, 0.0));
            }
            world.at(mover) * dvec2(side, 1.0)
        });
        assert!(ends[0].x > 220.0);
        assert_near(ends[0], ends[1], 1e-6);
    }
}

#[test]
fn a_jump_from_a_slope_is_not_snapped_back() {
    let mut world = hill();
    let mover = world.platformer((-220.0, -8.0), rectangle(12.0, 16.0));
    world.walk(mover, 300.0, 20);
    let before = world.at(mover);
    world.hold(mover, (300.0, -400.0), 1);
    assert!(!world.last(mover).on_floor);
    assert_near(world.at(mover) - before, (5.0, -400.0 * DT), 1e-9);
}

#[test]
fn a_gentle_slope_holds_and_a_steep_one_cannot_be_climbed() {
    for shape in characters() {
        let mut world = World::default();
        world.wall(
            (0.0, 0.0),
            polygon(&[
                (-173.2, -100.0),
                (0.0, 0.0),
                (100.0, 0.0),
                (150.0, -100.0),
                (150.0, 50.0),
                (-173.2, 50.0),
            ]),
        );
        let mover = world.platformer((-100.0, -80.0), shape);
        world.walk(mover, 0.0, 30);
        let resting = world.at(mover);
        world.walk(mover, 0.0, 600);
        assert_near(world.at(mover), resting, 1e-9);
        world.walk(mover, 200.0, 120);
        assert!(world.last(mover).on_floor && world.last(mover).on_wall);
        assert!((world.at(mover).y + 8.0).abs() < 1e-9);
        world.tree.teleport(mover, dvec2(130.0, -95.0)).unwrap();
        world.walk(mover, 200.0, 120);
        assert!((world.at(mover).y + 8.0).abs() < 1e-9, "it slides down while pressing on");
    }
}

#[test]
fn a_steep_v_is_a_floor_to_jump_from() {
    let mut world = World::default();
    world.wall((0.0, 0.0), segments(&[(-50.0, -100.0), (0.0, 0.0), (50.0, -100.0)]));
    let mover = world.platformer((10.0, -80.0), circle(8.0));
    world.walk(mover, 0.0, 90);
    assert!(world.last(mover).on_floor);
    assert_eq!(world.velocity(mover), DVec2::ZERO);
}

#[test]
fn steps_are_climbed_up_to_their_height() {
    for (shape, speed) in
        characters().into_iter().flat_map(|shape| [10.0, 400.0].map(|speed| (shape.clone(), speed)))
    {
        for height in [4.0, 10.0] {
            let mut world = World::default();
            world.block((-100.0, 0.0), (200.0, 16.0));
            world.block((20.0, -height), (200.0, 0.0));
            world.block((40.0, -2.0 * height), (200.0, 0.0));
            world.block((70.0, -3.0 * height - 0.1), (200.0, 0.0));
            let mover = world.platformer((0.0, -8.0), shape.clone());
            world.settings(mover).step_height = height;
            for _ in 0..(120.0 / speed / DT) as usize {
                world.walk(mover, speed, 1);
                assert!(world.last(mover).on_floor, "at {}", world.at(mover));
            }
            assert_near(world.at(mover), (64.0, -8.0 - 2.0 * height), 2.0);
            assert!(world.last(mover).on_wall && (world.at(mover).y + 8.0 + 2.0 * height).abs() < 1e-6);
        }
    }
}

#[test]
fn stairs_are_floor_all_the_way_down() {
    for (shape, speed) in
        characters().into_iter().flat_map(|shape| [20.0, 250.0].map(|speed| (shape.clone(), speed)))
    {
        let mut world = World::default();
        for step in (0..6).map(f64::from) {
            world.block((-50.0, step * 8.0), (step * 20.0 + 10.0, 100.0));
        }
        let mover = world.platformer((0.0, -8.0), shape);
        while world.at(mover).x < 100.0 {
            world.walk(mover, speed, 1);
            assert!(world.last(mover).on_floor, "at {}", world.at(mover));
        }
    }
}

#[test]
fn a_jump_is_nudged_past_a_ceiling_that_it_barely_clips() {
    for (x, passes) in [(103.0, true), (101.0, false)] {
        let mut world = World::default();
        world.block((0.0, 0.0), (100.0, 16.0));
        let mover = world.platformer((x, 26.0), rectangle(12.0, 16.0));
        world.settings(mover).corner_nudge = 4.0;
        world.hold(mover, (0.0, -300.0), 1);
        assert_eq!(world.last(mover).on_ceiling, !passes);
        assert_near(world.at(mover), if passes { (106.0, 21.0) } else { (x, 24.0) }, 1e-9);
    }
}

#[test]
fn a_one_way_platform_holds_at_its_tip_until_dropped_through() {
    for platform in [rectangle(64.0, 8.0), segments(&[(-32.0, -4.0), (32.0, -4.0)])] {
        let mut world = World::default();
        world.wall((132.0, 204.0), one_way(platform));
        world.block((0.0, 240.0), (300.0, 256.0));
        let mover = world.platformer((94.5, 232.0), rectangle(12.0, 16.0));
        for _ in 0..20 {
            world.settings(mover).velocity.y = -350.0;
            world.walk(mover, 0.0, 40);
            assert_near(world.at(mover), (94.5, 192.0), 1e-9);
        }
        assert_eq!(world.physics.drop_through(&mut world.tree, mover), Ok(true));
        world.walk(mover, 0.0, 40);
        assert_eq!(world.physics.drop_through(&mut world.tree, mover), Ok(false));
        assert_near(world.at(mover), (94.5, 232.0), 1e-9);
    }
}

#[test]
fn a_round_mover_within_one_way_tiles_does_not_catch_on_them() {
    let mut world = World::default();
    (0..10)
        .for_each(|column| _ = world.wall((f64::from(column) * 16.0, 8.0), one_way(rectangle(16.0, 16.0))));
    let mover = world.platformer((0.0, -6.0), circle(8.0));
    world.hold(mover, (120.0, 0.0), 60);
    assert_near(world.at(mover), (120.0, -6.0), 1e-9);
}

#[test]
fn a_mover_that_starts_in_the_floor_rises_out_of_it() {
    for shape in characters() {
        for start in [(48.0, 157.0), (47.0, 159.5), (48.0, 190.0)] {
            let mut world = World::default();
            for index in 0..48 {
                let corner = dvec2(f64::from(index % 12 - 3) * 16.0, 160.0 + f64::from(index / 12) * 16.0);
                world.wall(corner + 8.0, rectangle(16.0, 16.0));
            }
            let mover = world.platformer(start, shape.clone());
            world.walk(mover, 0.0, 1);
            assert_near(world.at(mover), (start.0, 152.0), 1e-5);
            assert!(world.last(mover).on_floor && world.signals.is_empty());
            assert_eq!(world.velocity(mover), DVec2::ZERO);
        }
    }
}
