use super::*;

const ORIGINS: [DVec2; 3] = [DVec2::ZERO, DVec2::splat(100_000.0), DVec2::splat(3_000_000.0)];

#[test]
fn a_wall_of_tiles_has_one_normal_at_any_angle() {
    let shapes = [circle(6.0), rectangle(12.0, 12.0), capsule(6.0, 20.0)];
    for (origin, shape) in ORIGINS.into_iter().flat_map(|origin| shapes.clone().map(|shape| (origin, shape)))
    {
        for angle in [0.0, 0.3, 2.0] {
            let mut world = PhysicsFixture::default();
            let room = world.tree.add(world.tree.top(), NodeType::Node).unwrap();
            world.tree.set_position(room, origin).unwrap();
            world.tree.set_rotation(room, angle).unwrap();
            for row in 0..20 {
                world.add_under(
                    room,
                    NodeType::StaticBody,
                    (168.0, 8.0 + 16.0 * f64::from(row)),
                    rectangle(16.0, 16.0),
                );
            }
            let mover = world.add_under(room, NodeType::CharacterMover, (154.0, 20.0), shape.clone());
            let turn = DVec2::from_angle(angle);
            for _ in 0..120 {
                world.hold(mover, turn.rotate(dvec2(100.0, 100.0)), 1);
                assert!(world.last(mover).on_wall);
                world
                    .last(mover)
                    .contacts
                    .iter()
                    .for_each(|contact| assert_near(contact.normal, -turn, 1e-9));
            }
            assert_near(world.tree.position(mover), (154.0, 220.0), 1e-5);
        }
    }
}

#[test]
fn a_slanted_wall_of_pieces_with_rounded_positions_is_smooth() {
    let (angle, mut world) = (0.5, PhysicsFixture::default());
    let along = DVec2::from_angle(angle);
    for index in -1..100 {
        let wall = world.wall((along * f64::from(index) * 16_000.0).round() / 1000.0, rectangle(16.0, 16.0));
        world.tree.set_rotation(wall, angle).unwrap();
    }
    for (shape, pressure) in
        characters().into_iter().flat_map(|shape| [0.0, 1.0, 500.0].map(|pressure| (shape.clone(), pressure)))
    {
        let mover = world.mover(along.perp() * -16.0, shape);
        world.tree.set_rotation(mover, angle).unwrap();
        world.hold(mover, along * 140.0 + along.perp() * pressure, 600);
        assert_near(world.at(mover), along * 1400.0 - along.perp() * 16.0, 0.1);
        world.tree.remove(mover);
    }
}

#[test]
fn a_tilted_box_slides_on_where_a_wall_bends() {
    for tilt in (-8..8).map(|step| f64::from(step) * 0.1) {
        let mut world = PhysicsFixture::default();
        world.wall((0.0, 0.0), segments(&[(-100.0, 0.0), (0.0, 0.0), (300.0, -180.0)]));
        let mover = world.mover((-50.0, -15.0), rectangle(16.0, 16.0));
        world.tree.set_rotation(mover, tilt).unwrap();
        world.hold(mover, (200.0, 50.0), 60);
        assert!(world.at(mover).x > 50.0, "at a tilt of {tilt}");
    }
}

#[test]
fn a_line_stops_a_line_at_any_speed() {
    let mut world = PhysicsFixture::default();
    world.wall((500.0, 0.0), segments(&[(0.0, -50.0), (0.0, 50.0)]));
    let mover = world.mover((100.0, 0.0), segments(&[(0.0, -5.0), (0.0, 5.0)]));
    world.hold(mover, (1e10, 0.0), 1);
    assert_near(world.at(mover), (500.0, 0.0), 0.02);
}

#[test]
fn a_line_does_not_slip_between_two_shapes_of_a_mover() {
    let mut world = PhysicsFixture::default();
    world.wall((0.0, 0.0), segments(&[(50.0, 8.0), (90.0, 8.0)]));
    let mover = world.mover((0.0, 0.0), rectangle(16.0, 16.0));
    let lower = world.add_shape(mover, rectangle(16.0, 16.0));
    world.shift(lower, (0.0, 16.0));
    world.hold(mover, (120.0, 0.0), 60);
    assert_near(world.at(mover), (42.0, 0.0), 0.02);
}

#[test]
fn a_stretched_circle_is_an_ellipse() {
    let mut world = PhysicsFixture::default();
    let wall = world.wall((0.0, 0.0), circle(10.0));
    world.tree.set_scale(wall, dvec2(4.0, 1.0)).unwrap();
    let (point, normal) = (dvec2(24.0, -8.0), dvec2(24.0 / 1600.0, -8.0 / 100.0).normalize());
    let mover = world.mover(point + normal * 5.0 - dvec2(0.0, 30.0), circle(5.0));
    let hit = world.physics.move_and_collide(&mut world.tree, mover, dvec2(0.0, 50.0)).unwrap().unwrap();
    assert_near(hit.contact.point, point, 1e-8);
    assert_near(hit.contact.normal, normal, 1e-9);
    assert_near(hit.remainder, (0.0, 20.0), 1e-8);
}

#[test]
fn a_corridor_of_its_own_width_lets_a_mover_through() {
    for shape in [circle(8.0), rectangle(16.0, 16.0)] {
        let mut world = PhysicsFixture::default();
        for column in 0..20 {
            for y in [-16.0, 16.0] {
                world.wall((f64::from(column) * 16.0, y), rectangle(16.0, 16.0));
            }
        }
        let mover = world.mover((-20.0, 0.0), shape);
        world.hold(mover, (120.0, 0.0), 30);
        world.hold(mover, (120.0, 200.0), 30);
        assert_near(world.at(mover), (100.0, 0.0), 1e-9);
    }
}

#[test]
fn movers_that_start_in_one_place_come_apart() {
    let mut world = PhysicsFixture::default();
    let movers: Vec<_> = (0..12).map(|_| world.mover((0.0, 0.0), circle(8.0))).collect();
    for _ in 0..30 {
        world.tick(|world| movers.iter().for_each(|&mover| world.slide(mover, (0.0, 0.0))));
    }
    for &mover in &movers {
        let at = world.at(mover);
        assert_eq!(world.physics.overlap_circle(&mut world.tree, at, 7.99, None).unwrap(), [mover]);
    }
    assert_eq!(world.signals, []);
}

#[test]
fn a_move_sees_every_change_made_just_before_it() {
    let mut world = PhysicsFixture::default();
    let wall = world.block((100.0, -50.0), (120.0, 50.0));
    let mover = world.mover((0.0, 0.0), circle(8.0));
    let shape = world.tree.first_child(wall).unwrap();
    let stop = |world: &mut PhysicsFixture| {
        let hit = world.physics.test_move(&mut world.tree, mover, dvec2(1000.0, 0.0)).unwrap();
        hit.map(|hit| hit.travel.x)
    };
    assert_eq!((stop(&mut world), world.at(mover)), (Some(92.0), DVec2::ZERO));
    world.shift(wall, (200.0, 0.0));
    world.shift(shape, (5.0, 0.0));
    assert_eq!(stop(&mut world), Some(297.0));
    world.tree.change::<CollisionShape>(shape).disabled = true;
    assert_eq!(stop(&mut world), None);
    world.tree.change::<CollisionShape>(shape).disabled = false;
    world.tree.body_mut(wall).unwrap().layers = 2;
    assert_eq!(stop(&mut world), Some(297.0));
    world.tree.body_mut(mover).unwrap().mask = 1;
    assert_eq!(stop(&mut world), None);
    world.tree.remove(wall);
    world.block((50.0, 20.0), (60.0, 40.0));
    let second = world.add_shape(mover, circle(4.0));
    world.shift(second, (0.0, 30.0));
    assert_eq!(stop(&mut world), Some(46.0));
}
