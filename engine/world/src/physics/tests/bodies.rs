use std::hash::{DefaultHasher, Hash, Hasher};

use super::*;
use crate::DynamicBody;

fn with_floor() -> World {
    let mut world = World::default();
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
fn every_shape_comes_to_rest_on_the_floor() {
    let cup = polygon(&[(-8.0, -8.0), (0.0, 0.0), (8.0, -8.0), (8.0, 8.0), (-8.0, 8.0)]);
    let shapes = characters().into_iter().chain([cup, segments(&[(-8.0, 7.75), (8.0, 7.75)])]);
    for shape in shapes {
        let mut world = with_floor();
        let body = world.add(NodeType::DynamicBody, (0.0, -20.0), shape);
        world.tree.set_scale(body, dvec2(-2.0, 1.0)).unwrap();
        world.wait(30);
        assert_near(world.at(body), (0.0, -8.0), 0.3);
        assert_eq!(world.tree.scale(body), dvec2(-2.0, 1.0));
    }
}

#[test]
fn settings_take_effect_on_a_sleeping_body() {
    let mut world = with_floor();
    let body = world.add(NodeType::DynamicBody, (0.0, -8.0), circle(8.0));
    world.wait(120);
    *world.tree.change(body) = DynamicBody { mass: 4.0, friction: 0.0, ..DynamicBody::default() };
    world.physics.apply_impulse(&mut world.tree, body, dvec2(2400.0, 0.0)).unwrap();
    world.wait(60);
    assert_near(world.at(body), (600.0, -8.0), 0.5);
    *world.tree.change(body) = DynamicBody { bounce: 1.0, ..DynamicBody::default() };
    world.tree.set_position(body, dvec2(0.0, -158.0)).unwrap();
    world.wait(60);
    assert_near(world.at(body), (0.0, -158.0), 12.0);
    world.tree.body_mut(body).unwrap().mask = 2;
    world.wait(60);
    assert!(world.at(body).y > 100.0);
}

#[test]
fn a_body_falls_when_its_floor_goes_and_rides_one_that_moves() {
    let mut world = with_floor();
    let shelf = world.wall((0.0, -98.0), one_way(rectangle(100.0, 4.0)));
    let body = world.add(NodeType::DynamicBody, (0.0, -8.0), rectangle(16.0, 16.0));
    world.physics.apply_impulse(&mut world.tree, body, dvec2(0.0, -600.0)).unwrap();
    world.wait(150);
    assert_near(world.at(body), (0.0, -108.0), 0.1);
    (0..60).for_each(|_| world.tick(|world| world.shift(shelf, (0.5, -1.0))));
    assert_near(world.at(body), (30.0, -168.0), 1.0);
    world.wait(150);
    world.tree.remove(shelf);
    world.wait(90);
    assert!((world.at(body).y + 8.0).abs() < 0.1);
}

#[test]
fn a_mover_stands_on_a_body_and_pushes_it_up_to_a_wall() {
    let mut world = with_floor();
    world.block((200.0, -100.0), (216.0, 0.0));
    let body = world.add(NodeType::DynamicBody, (50.0, -8.0), rectangle(16.0, 16.0));
    let mover = world.platformer((50.0, -40.0), rectangle(12.0, 16.0));
    world.walk(mover, 0.0, 120);
    assert!(world.last(mover).on_floor);
    assert_near(world.at(mover), (50.0, -24.0), 0.1);
    world.tree.teleport(mover, dvec2(0.0, -8.0)).unwrap();
    world.walk(mover, 100.0, 240);
    assert_near(world.at(body), (192.0, -8.0), 0.2);
    assert_near(world.at(mover), (178.0, -8.0), 0.2);
    assert_eq!(world.signals, []);
}

#[test]
fn a_heavy_body_is_pushed_more_slowly() {
    let distances = [1.0, 20.0].map(|mass| {
        let mut world = World::default();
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
        .flat_map(|shape| [30.0, 200.0, 700.0].map(|speed| (shape.clone(), speed)))
    {
        let mut world = World::default();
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
        assert_near(world.tree.get::<DynamicBody>(body).velocity, (speed, 0.0), speed / 100.0 + 1.0);
        assert!(world.at(body).x > speed && (world.at(body).y + 8.0).abs() < 0.1);
    }
}

#[test]
fn a_sharp_body_does_not_sink_into_a_corner_of_tiles() {
    let mut world = World::default();
    let room = world.tree.add(world.tree.top(), NodeType::Node).unwrap();
    world.tree.set_rotation(room, std::f64::consts::FRAC_PI_4).unwrap();
    for tile in [(8.0, 8.0), (-8.0, 8.0), (-24.0, 8.0), (8.0, -8.0), (8.0, -24.0)] {
        world.add_under(room, NodeType::StaticBody, tile, rectangle(16.0, 16.0));
    }
    let body =
        world.add(NodeType::DynamicBody, (0.0, -1.0), polygon(&[(0.0, 0.0), (-8.0, -12.0), (8.0, -12.0)]));
    world.wait(120);
    assert_near(world.at(body), (0.0, 0.0), 0.1);
}

#[test]
fn a_body_rests_on_a_movers_head_without_shifting_it() {
    let mut world = World::default();
    let mover = world.mover((0.0, 0.0), rectangle(30.0, 16.0));
    let body = world.add(NodeType::DynamicBody, (0.0, -200.0), rectangle(16.0, 16.0));
    world.hold(mover, (0.0, 0.0), 180);
    assert_near(world.at(mover), (0.0, 0.0), 1e-9);
    assert_near(world.at(body), (0.0, -16.0), 0.1);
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
