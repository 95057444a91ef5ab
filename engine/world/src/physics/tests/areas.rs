use super::*;

fn passage(area: NodeId, node: NodeId) -> [Signal; 2] {
    [Signal::Entered { area, node }, Signal::Exited { area, node }]
}

#[test]
fn an_area_on_a_mover_goes_along() {
    let mut world = World::default();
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
        let mut world = World::default();
        let area = world.add(NodeType::Area, (0.0, 0.0), circle(20.0));
        let mover = world.mover((0.0, 0.0), circle(8.0));
        world.wait(2);
        let freed = if frees_area { area } else { mover };
        if asks_first {
            let exits = world.physics.exits_before_free(&world.tree, freed);
            world.signals.extend(exits);
        }
        world.tree.remove(freed);
        world.wait(2);
        assert_eq!(world.signals, passage(area, mover));
    }
}
