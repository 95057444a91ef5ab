use super::*;

#[test]
fn a_platform_of_several_bodies_carries_several_riders_once() {
    let mut world = PhysicsFixture::default();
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
