use glam::{DVec2, dvec2};

use super::Menus;
use crate::input::{Input, InputEvent, MouseButton};
use crate::layout_rect::Bounds;
use crate::{NodeType, Tree};

/// Where the tooltip is after a second, if one shows.
fn rest(menus: &mut Menus, tree: &mut Tree) -> Option<Bounds> {
    (0..60).for_each(|_| drop(menus.advance(tree, 1.0 / 60.0, false)));
    Some(tree.bounds_on_screen(tree.first_child(tree.child(tree.top(), "Tooltip")?)?))
}

#[test]
fn a_tooltip_keeps_clear_of_its_control_and_waits_for_a_drag_to_end() {
    let (mut tree, mut menus, mut input) = (Tree::new(), Menus::default(), Input::default());
    tree.screen_size = dvec2(960.0, 540.0);
    let screen = tree.add(tree.top(), NodeType::Screen).unwrap();
    let card = tree.add(screen, NodeType::Button).unwrap();
    (tree.control_mut(card).size, tree.control_mut(card).tooltip) = (dvec2(128.0, 172.0), "Rules".into());
    tree.set_position(card, dvec2(300.0, 360.0)).unwrap();
    let mut send = |menus: &mut Menus, tree: &mut Tree, event| menus.apply(event, &mut input, tree, false);

    send(&mut menus, &mut tree, InputEvent::PointerMoved(DVec2::new(364.0, 440.0)));
    assert!(rest(&mut menus, &mut tree).unwrap().high.y <= 360.0);
    for down in [true, false] {
        send(&mut menus, &mut tree, InputEvent::MouseButton { button: MouseButton::Left, down });
        assert_eq!(rest(&mut menus, &mut tree).is_some(), !down);
    }
}
