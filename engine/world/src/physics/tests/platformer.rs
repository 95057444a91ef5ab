use super::*;

#[test]
fn a_gentle_slope_holds_and_a_steep_one_cannot_be_climbed() {
    for shape in characters() {
        let mut world = PhysicsFixture::default();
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
    let mut world = PhysicsFixture::default();
    world.wall((0.0, 0.0), segments(&[(-50.0, -100.0), (0.0, 0.0), (50.0, -100.0)]));
    let mover = world.platformer((10.0, -80.0), circle(8.0));
    world.walk(mover, 0.0, 90);
    assert!(world.last(mover).on_floor);
    assert_eq!(world.velocity(mover), DVec2::ZERO);
}

#[test]
fn stairs_are_floor_all_the_way_down() {
    for (shape, speed) in
        characters().into_iter().flat_map(|shape| [20.0, 250.0].map(|speed| (shape.clone(), speed)))
    {
        let mut world = PhysicsFixture::default();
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
fn a_round_mover_within_one_way_tiles_does_not_catch_on_them() {
    let mut world = PhysicsFixture::default();
    (0..10)
        .for_each(|column| _ = world.wall((f64::from(column) * 16.0, 8.0), one_way(rectangle(16.0, 16.0))));
    let mover = world.platformer((0.0, -6.0), circle(8.0));
    world.hold(mover, (120.0, 0.0), 60);
    assert_near(world.at(mover), (120.0, -6.0), 1e-9);
}
