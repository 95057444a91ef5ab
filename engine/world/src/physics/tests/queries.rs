use super::*;

#[test]
fn the_overlay_has_only_the_outlines_in_view() {
    let mut world = PhysicsFixture::default();
    let wall = world.block((0.0, 0.0), (1000.0, 1000.0));
    world.add_shape(wall, circle(600.0));
    world.add(NodeType::Area, (-10.0, 500.0), circle(2.0));
    world.wait(1);
    let PhysicsFixture { tree, physics, .. } = &mut world;
    assert_eq!(physics.outlines(tree, dvec2(-50.0, 0.0), dvec2(-20.0, 10.0)).count(), 1);
}

#[test]
fn wrong_calls_say_what_is_wrong() {
    let mut world = PhysicsFixture::default();
    let wall = world.block((0.0, 0.0), (10.0, 10.0));
    let mover = world.mover((50.0, 0.0), circle(8.0));
    world.settings(mover).velocity = dvec2(1e300, 0.0);
    let PhysicsFixture { tree, physics, .. } = &mut world;
    let errors = [
        (physics.move_and_slide(tree, wall, DT).err(), "is of type StaticBody"),
        (physics.move_and_slide(tree, mover, DT).err(), "must stay within"),
        (physics.test_move(tree, mover, DVec2::NAN).err(), "must stay within"),
        (physics.apply_impulse(tree, mover, DVec2::X, None).err(), "type DynamicBody"),
        (physics.overlapping(tree, mover).err(), "type Area"),
        (physics.ray(tree, DVec2::ZERO, DVec2::INFINITY, None).err(), "the end of a ray"),
        (physics.overlap_circle(tree, DVec2::ZERO, -1.0, None).err(), "radius must be above 0"),
    ];
    for (error, expected) in errors {
        assert!(error.as_ref().is_some_and(|error| error.contains(expected)), "{error:?}");
    }
    tree.remove(mover);
    assert!(physics.drop_through(tree, mover).unwrap_err().contains("freed"));
}

#[test]
fn a_faulty_shape_is_reported_once_and_left_out() {
    let many: Vec<_> = (0..5000).map(|index| DVec2::from_angle(f64::from(index) / 800.0).into()).collect();
    let faults = [
        (polygon(&[(0.0, 0.0), (9.0, 9.0), (9.0, 0.0), (0.0, 9.0)]), "crosses itself"),
        (polygon(&[(0.0, 0.0), (9.0, 9.0)]), "it has 2"),
        (polygon(&many), "it has 5000"),
        (polygon(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), "no area"),
        (segments(&[(1.0, 1.0), (1.0, 1.0)]), "two different points"),
        (circle(1e300), "at most"),
    ];
    for (shape, expected) in faults {
        let mut world = PhysicsFixture::default();
        world.wall((0.0, 0.0), shape);
        assert_eq!(world.physics.overlap_circle(&mut world.tree, DVec2::ZERO, 99.0, None).unwrap(), []);
        let faults = world.physics.take_faults(&world.tree);
        assert!(faults.len() == 1 && faults[0].message.contains(expected), "{faults:?}");
        assert_eq!(world.physics.take_faults(&world.tree), []);
    }
}

#[test]
fn a_stray_shape_and_a_shapeless_mover_are_reported() {
    let mut world = PhysicsFixture::default();
    let mover = world.tree.add(world.tree.top(), NodeType::CharacterMover).unwrap();
    let stray = world.add_shape(world.tree.top(), circle(8.0));
    world.hold(mover, (60.0, 0.0), 2);
    assert_near(world.at(mover), (2.0, 0.0), 1e-9);
    let faults: Vec<_> =
        world.physics.take_faults(&world.tree).iter().map(|fault| (fault.node, fault.is_warning)).collect();
    assert_eq!(faults, [(mover, true), (stray, false)]);
}

#[test]
fn extreme_transforms_break_nothing() {
    let values = [0.0, 1e-300, 1e-5, -1.0, 3e7, 9e8, 1e12, -1e300, f64::MAX];
    let types = [NodeType::StaticBody, NodeType::CharacterMover, NodeType::DynamicBody, NodeType::Area];
    for (node_type, shape) in
        types.into_iter().flat_map(|node_type| characters().map(|shape| (node_type, shape)))
    {
        let mut world = PhysicsFixture::default();
        world.add(NodeType::DynamicBody, (5.0, 0.0), circle(8.0));
        world.add(NodeType::Area, (5.0, 0.0), circle(8.0));
        let mover = world.platformer((0.0, -16.0), circle(8.0));
        let odd = world.add(node_type, (0.0, 0.0), shape);
        for (scale, place) in values.into_iter().flat_map(|scale| values.map(|place| (scale, place))) {
            world.tick(|PhysicsFixture { tree, physics, .. }| {
                tree.set_scale(odd, dvec2(scale, place)).unwrap();
                tree.set_position(odd, dvec2(place, 0.0)).unwrap();
                tree.set_rotation(odd, scale).unwrap();
                tree.get_mut::<CharacterMover>(mover).velocity = dvec2(10.0, 20.0);
                _ = physics.move_and_slide(tree, odd, DT);
                _ = physics.move_and_slide(tree, mover, DT);
            });
            assert!(world.at(mover).is_finite() && world.velocity(mover).is_finite());
        }
    }
}
