use super::*;

/// Runs the platform's script before or after the mover's.
fn ride(world: &mut World, platform_first: bool, platform: impl Fn(&mut World), mover: NodeId) {
    world.tick(|world| {
        if platform_first {
            platform(world);
        }
        world.fall(mover, 0.0);
        if !platform_first {
            platform(world);
        }
    });
}

#[test]
fn a_platform_carries_its_rider_in_either_order() {
    let velocities = [(0.0, -120.0), (0.0, -600.0), (0.0, -6000.0), (90.0, 900.0), (-300.0, -50.0)];
    for (velocity, platform_first) in
        velocities.into_iter().flat_map(|v| [(DVec2::from(v), true), (v.into(), false)])
    {
        for shape in [one_way(rectangle(64.0, 4.0)), rectangle(64.0, 4.0)] {
            let mut world = World::default();
            let platform = world.wall((0.0, 2.0), shape);
            let mover = world.platformer((0.0, -8.0), rectangle(12.0, 16.0));
            if velocity.x != 0.0 {
                world.walk(mover, 0.0, 1);
            }
            for tick in 0..60 {
                ride(&mut world, platform_first, |world| world.shift(platform, velocity * DT), mover);
                assert_near(world.at(mover) - world.at(platform), (0.0, -10.0), 1e-9);
                assert!(world.last(mover).on_floor);
                if tick > 0 {
                    assert_near(world.last(mover).floor_velocity, velocity, 1e-6);
                }
            }
            world.walk(mover, 0.0, 1);
            assert_eq!((world.last(mover).floor_velocity, &world.signals[..]), (DVec2::ZERO, &[][..]));
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_its_platform() {
    for platform_first in [true, false] {
        let mut world = World::default();
        world.block((300.0, -100.0), (320.0, 0.0));
        let platform = world.block((200.0, 0.0), (264.0, 8.0));
        let mover = world.platformer((232.0, -8.0), rectangle(12.0, 16.0));
        for _ in 0..90 {
            ride(&mut world, platform_first, |world| world.shift(platform, (2.0, 0.0)), mover);
        }
        assert!((world.at(mover).x - 294.0).abs() < 1e-9 && world.at(mover).y > 100.0);
        assert_eq!(world.signals, []);
    }
}

#[test]
fn a_platform_of_several_bodies_carries_several_riders_once() {
    let mut world = World::default();
    let lift = world.tree.add(world.tree.top(), NodeType::Node).unwrap();
    for x in [-16.0, 16.0] {
        world.add_under(lift, NodeType::StaticBody, (x, 2.0), rectangle(32.0, 4.0));
    }
    let riders = [0.0, 12.0].map(|x| world.platformer((x, -8.0), rectangle(12.0, 16.0)));
    let child = world.add_under(lift, NodeType::CharacterMover, (-20.0, -8.0), rectangle(12.0, 16.0));
    world.settings(child).mode = MoverMode::Platformer;
    for step in [(0.0, 0.0), (3.0, 20.0), (-5.0, -40.0), (7.0, 0.0)] {
        world.tick(|world| {
            world.shift(lift, step);
            riders.into_iter().chain([child]).for_each(|rider| world.fall(rider, 0.0));
        });
        for (rider, x) in [(riders[0], 0.0), (riders[1], 12.0), (child, -20.0)] {
            assert_near(world.at(rider) - world.at(lift), (x, -8.0), 1e-9);
        }
    }
    assert_eq!(world.signals, []);
}

#[test]
fn a_turning_platform_keeps_its_rider() {
    for (shape, platform_first) in
        characters().into_iter().flat_map(|shape| [(shape.clone(), true), (shape, false)])
    {
        for spin in [0.005, -0.005] {
            let mut world = World::default();
            let platform = world.wall((0.0, 0.0), rectangle(200.0, 8.0));
            let mover = world.platformer((60.0, -12.0), shape.clone());
            world.walk(mover, 0.0, 1);
            for tick in 1..=100 {
                let turn =
                    |world: &mut World| world.tree.set_rotation(platform, spin * f64::from(tick)).unwrap();
                ride(&mut world, platform_first, turn, mover);
                assert!(world.last(mover).on_floor);
            }
            assert_near(DVec2::from_angle(-spin * 100.0).rotate(world.at(mover)), (60.0, -12.0), 5.0);
            assert_eq!(world.signals, []);
        }
    }
}

#[test]
fn a_teleport_carries_nobody() {
    let mut world = World::default();
    let platform = world.block((-32.0, 0.0), (32.0, 8.0));
    let mover = world.platformer((0.0, -8.0), rectangle(12.0, 16.0));
    world.walk(mover, 0.0, 2);
    world.tick(|world| world.tree.teleport(platform, dvec2(0.0, -200.0)).unwrap());
    assert_eq!(world.at(mover), dvec2(0.0, -8.0));
}

#[test]
fn a_wall_pushes_a_row_of_movers_and_crushes_once() {
    for step in [2.0, 50.0] {
        let mut world = World::default();
        let pusher = world.block((-1.0, -50.0), (0.0, 50.0));
        world.block((140.0, -50.0), (141.0, 50.0));
        let movers = [20.0, 50.0].map(|x| world.mover((x, 0.0), circle(8.0)));
        let push = |world: &mut World, ticks: f64| {
            for _ in 0..ticks as usize {
                world.tick(|world| {
                    world.shift(pusher, (step, 0.0));
                    world.slide(movers[0], (0.0, 0.0));
                });
            }
        };
        push(&mut world, 100.0 / step);
        assert_near(world.at(movers[0]), (108.0, 0.0), 1e-6);
        assert_near(world.at(movers[1]), (124.0, 0.0), 1e-6);
        assert_eq!(world.signals, []);
        world.tree.remove(movers[1]);
        push(&mut world, (30.0 / step).ceil());
        assert_eq!(world.signals, [Signal::Crushed { mover: movers[0] }]);
        assert_near(world.at(movers[0]), (132.0, 0.0), 1e-6);
    }
}

#[test]
fn a_press_does_not_force_a_mover_through_the_floor() {
    for shape in characters() {
        let mut world = World::default();
        world.block((-100.0, 0.0), (100.0, 2.0));
        let press = world.block((-32.0, -60.0), (32.0, -20.0));
        let mover = world.platformer((0.0, -8.0), shape);
        (0..20).for_each(|_| ride(&mut world, true, |world| world.shift(press, (0.0, 1.0)), mover));
        (0..20).for_each(|_| ride(&mut world, true, |world| world.shift(press, (0.0, -1.0)), mover));
        assert_eq!(world.signals, [Signal::Crushed { mover }]);
        assert_near(world.at(mover), (0.0, -8.0), 1e-6);
    }
}

#[test]
fn a_sinking_platform_can_be_dropped_through() {
    for platform_first in [true, false] {
        let mut world = World::default();
        let platform = world.wall((0.0, 2.0), one_way(rectangle(64.0, 4.0)));
        let mover = world.platformer((0.0, -8.0), rectangle(12.0, 16.0));
        world.walk(mover, 0.0, 1);
        for tick in 0..40 {
            if tick == 10 {
                assert_eq!(world.physics.drop_through(&mut world.tree, mover), Ok(true));
            }
            ride(&mut world, platform_first, |world| world.shift(platform, (0.0, 3.0)), mover);
        }
        assert!(world.at(mover).y > world.at(platform).y + 50.0);
    }
}
