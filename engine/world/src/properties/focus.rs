//! The properties that decide where keys and pads go: to the focused control, or to a modal panel.

use std::rc::Rc;

use super::control_field::{colour, flag};
use crate::{NodeId, Property, StringKind, Tree, Value, ValueType, check};

macro_rules! neighbor {
    ($name:literal, $index:literal, $help:literal) => {
        Property::other(
            $name,
            $help,
            ValueType::Any,
            |tree, id| {
                tree.control(id).focus_neighbors.as_ref().map_or(Value::Nothing, |all| all[$index].clone())
            },
            Some(|tree, id, target| set_neighbor(tree, id, $index, target)),
        )
        .naming(StringKind::NodePath)
    };
}

fn set_neighbor(tree: &mut Tree, id: NodeId, direction: usize, target: Value) -> Result<(), String> {
    let target = check::node_or_path(target)?;
    let all =
        tree.control_mut(id).focus_neighbors.get_or_insert_with(|| Rc::new([const { Value::Nothing }; 4]));
    Rc::make_mut(all)[direction] = target;
    Ok(())
}

fn set_focused(tree: &mut Tree, id: NodeId, focused: bool) -> Result<(), String> {
    if focused {
        tree.set_focus(Some(id));
    }
    tree.set_focus_claim(id, focused);
    Ok(())
}

pub(super) static FOCUS: &[Property] = &[
    Property::bool(
        "focused",
        "Whether the `ui_*` actions go to it. One control at most has the focus.",
        Tree::has_focus,
        Some(set_focused),
    ),
    Property::bool("hovered", "Whether the pointer is over it.", |tree, id| tree.control(id).hovered, None),
    Property::bool(
        "disabled",
        "Whether it is greyed out, and cannot be worked.",
        |tree, id| tree.control(id).disabled,
        Some(|tree, id, is_on| {
            tree.set_control_state(id, |control| &mut control.disabled, is_on);
            Ok(())
        }),
    ),
    flag!(
        "focusable",
        focusable,
        "Whether the player can give it the focus. Turn it off for a button that is shown during play."
    ),
    colour!("focus_color", focus_color, "The colour of the ring that shows the focus."),
    neighbor!(
        "focus_left",
        0,
        "Where `ui_left` moves the focus: a node, or a path from here. With none, to the nearest control."
    ),
    neighbor!("focus_right", 1, "The same for `ui_right`."),
    neighbor!("focus_up", 2, "The same for `ui_up`."),
    neighbor!("focus_down", 3, "The same for `ui_down`."),
];

pub(super) static MODAL: &[Property] = &[Property::bool(
    "blocks_actions",
    "Whether, while it shows, only its own script and those under it see actions pressed.",
    |tree, id| tree.control(id).blocks_actions,
    Some(|tree, id, blocks| {
        tree.edit_claim(id, |tree| tree.control_mut(id).blocks_actions = blocks);
        Ok(())
    }),
)];
