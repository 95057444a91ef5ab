use std::hash::{DefaultHasher, Hash, Hasher};

use super::*;
use crate::DynamicBody;

fn with_floor() -> PhysicsFixture {
    let mut world = PhysicsFixture::default();
    world.block((-1000.0, 0.0), (1000.0, 16.0));
    world
}

#[test]
fn rapier_runs_only_while_there_is_a_dynamic_body() {
    let mut world = with_floor();
    world.wait(1);
    assert!(world.physics.dynamics.is_none());
    let body = world.add(NodeType::DynamicBody, (0.0, -100.0), rectangle(16.0, 16.0));
    world.wait(120);
    assert_near(world.at(body), (0.0, -8.0), 0.1);
    world.tree.remove(body);
    world.wait(1);
    assert!(world.physics.dynamics.is_none());
}

#[test]
fn a_heavy_body_is_pushed_more_slowly() {
    let distances = [1.0, 20.0].map(|mass| {
        let mut world = PhysicsFixture::default();
        let body = world.add(NodeType::DynamicBody, (16.0, 0.0), rectangle(16.0, 16.0));
        *world.tree.change(body) =
            DynamicBody { mass, damping: 5.0, gravity_scale: 0.0, ..DynamicBody::default() };
        let mover = world.mover((0.0, 3.0), circle(8.0));
        (0..60).for_each(|_| world.hold(mover, world.velocity(mover).lerp(dvec2(220.0, 0.0), 0.18), 1));
        assert!(
            world.at(body).y.abs() < 0.01 && (15.99..20.0).contains(&(world.at(body).x - world.at(mover).x))
        );
        world.at(mover).x
    });
    assert!(distances[0] > 100.0 && (5.0..40.0).contains(&distances[1]), "{distances:?}");
}

#[test]
fn a_body_slides_over_the_seams_of_a_floor() {
    for (shape, speed) in characters()
        .into_iter()
        .take(2)
        .flat_map(|shape| [30.0, 100.0, 200.0, 700.0].map(|speed| (shape.clone(), speed)))
    {
        let mut world = PhysicsFixture::default();
        let floor = world.wall((-16.0, 8.0), rectangle(16.0, 16.0));
        for x in (0..100).map(|column| f64::from(column) * 16.0) {
            if x < 100.0 {
                world.wall((x, 8.0), rectangle(16.0, 16.0));
            } else {
                let tile = world.add_shape(floor, rectangle(16.0, 16.0));
                world.shift(tile, (x + 16.0, 0.0));
            }
        }
        let body = world.add(NodeType::DynamicBody, (0.0, -8.0), shape);
        *world.tree.change(body) =
            DynamicBody { friction: 0.0, velocity: dvec2(speed, 0.0), ..DynamicBody::default() };
        world.wait(120);
        assert_near(world.tree.get::<DynamicBody>(body).velocity, (speed, 0.0), 0.5);
        assert_near(world.at(body), (speed * 2.0, -8.0), 0.02);
    }
}

#[test]
fn a_body_slides_level_over_solid_and_one_way_shapes_of_one_wall() {
    for (shape, is_one_way) in
        characters().into_iter().take(2).flat_map(|shape| [(shape.clone(), false), (shape, true)])
    {
        let mut world = PhysicsFixture::default();
        let floor = world.tree.add(world.tree.top(), NodeType::StaticBody).unwrap();
        for column in 0..64 {
            let tile =
                world.add_shape(floor, CollisionShape { one_way: is_one_way, ..rectangle(16.0, 16.0) });
            world.shift(tile, (f64::from(column) * 16.0 + 8.0, 168.0));
        }
        let body = world.add(NodeType::DynamicBody, (24.0, 152.0), shape);
        world.tree.change::<DynamicBody>(body).friction = 0.0;
        world.wait(30);
        world.tree.get_mut::<DynamicBody>(body).velocity = dvec2(300.0, 0.0);
        for tick in 1..=180 {
            world.wait(1);
            assert_near(world.at(body), (24.0 + f64::from(tick) * 5.0, 152.0), 0.05);
        }
    }
}

#[test]
fn a_fast_body_is_stopped_by_a_thin_wall_but_not_by_the_back_of_a_one_way_shape() {
    let mut world = PhysicsFixture::default();
    world.wall((0.0, -100.0), one_way(rectangle(100.0, 4.0)));
    world.wall((0.0, -500.0), segments(&[(-50.0, 0.0), (50.0, 0.0)]));
    let body = world.add(NodeType::DynamicBody, (0.0, 0.0), circle(2.0));
    *world.tree.change(body) =
        DynamicBody { gravity_scale: 0.0, velocity: dvec2(0.0, -12_000.0), ..DynamicBody::default() };
    world.wait(2);
    assert_near(world.at(body), (0.0, -400.0), 1e-6);
    world.wait(1);
    assert_near(world.at(body), (0.0, -498.0), 0.1);
}

#[test]
fn a_sharp_body_does_not_sink_into_a_corner_of_tiles() {
    let mut world = PhysicsFixture::default();
    let room = world.tree.add(world.tree.top(), NodeType::Node).unwrap();
    world.tree.set_rotation(room, std::f64::consts::FRAC_PI_4).unwrap();
    for tile in [(8.0, 8.0), (-8.0, 8.0), (-24.0, 8.0), (8.0, -8.0), (8.0, -24.0)] {
        world.add_under(room, NodeType::StaticBody, tile, rectangle(16.0, 16.0));
    }
    let body =
        world.add(NodeType::DynamicBody, (0.0, -1.0), polygon(&[(0.0, 0.0), (-8.0, -12.0), (8.0, -12.0)]));
    world.wait(3);
    for _ in 0..120 {
        world.wait(1);
        assert_near(world.at(body), (0.0, 0.0), 0.25);
    }
}

#[test]
fn a_copy_plays_on_exactly_as_the_original() {
    let mut world = with_floor();
    for index in 0..24 {
        let position = (f64::from(index % 4) * 17.0 + f64::from(index), -20.0 - f64::from(index / 4) * 20.0);
        world.add(NodeType::DynamicBody, position, characters()[index as usize % 3].clone());
    }
    world.add(NodeType::Area, (40.0, -10.0), circle(30.0));
    let mover = world.platformer((-40.0, -8.0), rectangle(12.0, 16.0));
    world.walk(mover, 80.0, 40);
    let hashes = [world.clone(), world].map(|mut world| {
        world.walk(mover, 80.0, 80);
        let mut hasher = DefaultHasher::new();
        (&world.tree, &world.physics).hash(&mut hasher);
        (hasher.finish(), world.signals)
    });
    assert_eq!(hashes[0], hashes[1]);
}
