use super::*;
use crate::Area;

fn passage(area: NodeId, node: NodeId) -> [Signal; 2] {
    [Signal::Entered { area, node }, Signal::Exited { area, node }]
}

#[test]
fn entering_and_leaving_signal_once_at_any_speed() {
    for speed in [120.0, 60_000.0] {
        let mut world = World::default();
        let area = world.add(NodeType::Area, (50.0, 0.0), rectangle(10.0, 10.0));
        world.add_shape(area, circle(7.0));
        let mover = world.mover((0.0, 0.0), circle(8.0));
        world.hold(mover, (speed, 0.0), 25);
        let inside = world.physics.overlapping(&world.tree, area).unwrap();
        assert_eq!(inside, if speed < 1000.0 { vec![mover] } else { vec![] });
        world.hold(mover, (speed, 0.0), 25);
        assert_eq!(world.signals, passage(area, mover));
    }
}

#[test]
fn only_the_path_that_was_taken_counts() {
    let mut world = World::default();
    world.block((100.0, -500.0), (110.0, 500.0));
    let on_path = world.add(NodeType::Area, (92.0, 150.0), circle(2.0));
    world.add(NodeType::Area, (46.0, 150.0), circle(2.0));
    let mover = world.mover((0.0, 0.0), circle(8.0));
    world.hold(mover, (18_000.0, 18_000.0), 1);
    world.tick(|world| world.tree.teleport(mover, DVec2::ZERO).unwrap());
    world.tick(|world| world.shift(mover, (92.0, 300.0)));
    assert_eq!(world.signals, passage(on_path, mover));
}

#[test]
fn a_fast_area_senses_what_it_passes_unless_teleported() {
    let mut world = World::default();
    let wall = world.block((100.0, -50.0), (101.0, 50.0));
    let mover = world.mover((200.0, 0.0), circle(8.0));
    let bullet = world.add(NodeType::Area, (0.0, 0.0), circle(1.0));
    world.tick(|world| world.shift(bullet, (300.0, 0.0)));
    world.tick(|world| world.tree.teleport(bullet, DVec2::ZERO).unwrap());
    assert_eq!(std::mem::take(&mut world.signals), passage(bullet, mover));
    world.tree.change::<Area>(bullet).senses_walls = true;
    world.tree.body_mut(mover).unwrap().layers = 2;
    world.tree.body_mut(bullet).unwrap().mask = 1;
    world.tick(|world| world.shift(bullet, (300.0, 0.0)));
    assert_eq!(world.signals, passage(bullet, wall));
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
