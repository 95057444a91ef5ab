use super::*;

fn passage(area: NodeId, node: NodeId) -> [Signal; 2] {
    [Signal::Entered { area, node }, Signal::Exited { area, node }]
}

#[test]
fn an_area_on_a_mover_goes_along() {
    let mut world = PhysicsFixture::default();
    let coin = world.add(NodeType::Area, (100.0, 20.0), circle(4.0));
    world.tree.body_mut(coin).unwrap().mask = 0;
    let mover = world.mover((0.0, 0.0), circle(8.0));
    let magnet = world.add_under(mover, NodeType::Area, (0.0, 20.0), circle(4.0));
    world.hold(mover, (12_000.0, 0.0), 2);
    world.tick(|world| world.shift(mover, (-400.0, 0.0)));
    assert_eq!(world.signals, passage(magnet, coin));
}

#[test]
fn freeing_either_side_gives_the_exit_once() {
    for (frees_area, asks_first) in [(true, true), (false, true), (false, false)] {
        let mut world = PhysicsFixture::default();
        let area = world.add(NodeType::Area, (0.0, 0.0), circle(20.0));
        let mover = world.mover((0.0, 0.0), circle(8.0));
        world.wait(2);
        let freed = if frees_area { area } else { mover };
        if asks_first {
            world.physics.exits_before_free(&world.tree, freed);
            world.take_signals();
        }
        world.tree.remove(freed);
        world.wait(2);
        assert_eq!(world.signals, passage(area, mover));
    }
}

#[test]
fn a_heap_of_areas_keeps_lists_only_for_those_that_are_listened_to() {
    let mut world = PhysicsFixture::default();
    let heap: Vec<_> = (0..20).map(|_| world.tree.add(world.tree.top(), NodeType::Area).unwrap()).collect();
    for &area in &heap {
        world.add_shape(area, circle(4.0));
    }
    world.wait(1);
    assert_eq!(world.physics.overlapping(&mut world.tree, heap[0]).unwrap(), heap[1..]);
    world.tick(|world| world.shift(heap[1], (100.0, 0.0)));
    assert!(world.signals.is_empty() && world.physics.areas.is_empty());
    world.physics.start_sensing(&mut world.tree, heap[0]);
    world.tick(|world| world.shift(heap[2], (100.0, 0.0)));
    assert_eq!(world.signals, [Signal::Exited { area: heap[0], node: heap[2] }]);
}

#[test]
fn a_short_step_through_an_area_is_sensed_whether_or_not_that_moves() {
    for drift in [0.0, 0.5, -3.0] {
        let mut world = PhysicsFixture::default();
        let wire = world.add(NodeType::Area, (0.0, 0.0), rectangle(0.5, 100.0));
        let [speck, bystander] = [-2.0, 2.0].map(|x| world.add(NodeType::Area, (x, x), circle(0.25)));
        for node in [speck, bystander] {
            world.tree.body_mut(node).unwrap().mask = 0;
        }
        world.wait(1);
        world.tick(|world| {
            world.shift(wire, (drift, 0.0));
            world.shift(speck, (7.5, 0.0));
            world.shift(bystander, (7.5, 0.0));
        });
        assert_eq!(world.signals, passage(wire, speck), "{drift}");
    }
}
