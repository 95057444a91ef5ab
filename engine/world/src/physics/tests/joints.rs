use super::*;
use crate::{Joint, JointKind, Value};

fn join(world: &mut PhysicsFixture, settings: &[(&str, Value)]) -> NodeId {
    let joint = world.tree.add(world.tree.top(), NodeType::Joint).unwrap();
    for (name, value) in settings {
        NodeType::Joint.property(name).unwrap().set(&mut world.tree, joint, value.clone()).unwrap();
    }
    joint
}

#[test]
fn a_joint_that_cannot_do_as_asked_says_why_once() {
    let mut world = PhysicsFixture::default();
    let [body, wall, area] = [NodeType::DynamicBody, NodeType::StaticBody, NodeType::Area]
        .map(|node_type| Value::from(world.add(node_type, (0.0, 0.0), circle(8.0))));
    for (settings, expected) in [
        (vec![("a", body.clone())], "needs a `b`"),
        (vec![("b", "../Nothing".into())], "`b` leads to no node"),
        (vec![("a", area), ("b", body.clone())], "is of type Area"),
        (vec![("a", body.clone()), ("b", body.clone())], "the same body"),
        (vec![("b", wall)], "moves only a DynamicBody"),
        (vec![("b", body), ("kind", "rope".into()), ("motor_speed", 1.0.into())], "only a pin or a slider"),
    ] {
        join(&mut world, &settings);
        world.wait(1);
        let faults = world.physics.take_faults(&world.tree);
        assert!(faults.len() == 1 && faults[0].message.contains(expected), "{faults:?}");
        world.wait(1);
        assert_eq!(world.physics.take_faults(&world.tree), []);
    }
}

#[test]
fn the_overlay_shows_a_joint_until_it_breaks() {
    let mut world = PhysicsFixture::default();
    let body = world.add(NodeType::DynamicBody, (0.0, 40.0), circle(8.0));
    let joint = join(&mut world, &[("b", body.into()), ("kind", "rope".into())]);
    for is_broken in [false, true] {
        world.tree.get_mut::<Joint>(joint).broken = is_broken;
        world.wait(1);
        let mut outlines = world.physics.outlines(&world.tree, DVec2::splat(-99.0), DVec2::splat(99.0));
        let is_rope =
            |points: &[DVec2]| points[0] == DVec2::ZERO && points[1].distance(world.at(body)) < 1e-6;
        assert_eq!(outlines.any(|outline| outline.node == joint && is_rope(&outline.points)), !is_broken);
    }
}

#[test]
fn extreme_joints_leave_their_bodies_finite() {
    let values = [0.0, 1e-300, 1e-5, 1.0, 3e7, 9e8];
    for (kind, value) in JointKind::NAMES.iter().flat_map(|&kind| values.map(|value| (kind, value))) {
        let mut world = PhysicsFixture::default();
        let [a, b] = [0.0, 20.0].map(|x| world.add(NodeType::DynamicBody, (x, 0.0), rectangle(8.0, 8.0)));
        let numbers = ["length", "stiffness", "damping", "motor_speed"].map(|name| (name, value.into()));
        let ends = [("a", a.into()), ("b", b.into()), ("kind", kind.into()), ("break_force", 1e18.into())];
        let joint = join(&mut world, &[numbers, ends].concat());
        for other in values {
            world.tick(|PhysicsFixture { tree, .. }| tree.set_position(joint, dvec2(other, value)).unwrap());
            world.tick(|PhysicsFixture { tree, .. }| tree.set_scale(a, dvec2(other, 1.0)).unwrap());
            world
                .tick(|PhysicsFixture { tree, .. }| tree.set_position(b, dvec2(value, other * 2.0)).unwrap());
            assert!(world.at(a).is_finite() && world.at(b).is_finite(), "{kind} {value} {other}");
        }
    }
}
