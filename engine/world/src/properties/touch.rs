//! The properties of touch controls that other controls lack.

use crate::nodes::{TouchButton, TouchStick};
use crate::{Property, StringKind, ValueType};

macro_rules! action {
    ($name:literal, $help:literal, $type:ident.$field:ident$([$index:literal])?) => {
        Property::other(
            $name,
            $help,
            ValueType::Text,
            |tree, id| tree.get::<$type>(id).$field$([$index])?.clone().into(),
            Some(|tree, id, name| {
                tree.get_mut::<$type>(id).$field$([$index])? = name.as_text().cloned().unwrap_or_default();
                Ok(())
            }),
        )
        .naming(StringKind::Action)
    };
}

pub(super) static STICK: &[Property] = &[
    action!("left", "The action that a push to the left works, or `\"\"` for none.", TouchStick.actions[0]),
    action!("right", "The same to the right.", TouchStick.actions[1]),
    action!("up", "The same upwards.", TouchStick.actions[2]),
    action!("down", "The same downwards.", TouchStick.actions[3]),
    Property::vector(
        "value",
        "How it is pushed: at most 1 long, before any deadzone.",
        |tree, id| tree.get::<TouchStick>(id).value,
        None,
    ),
];

pub(super) static BUTTON: &[Property] = &[
    action!("action", "The action that it holds, or `\"\"` for none.", TouchButton.action),
    Property::bool("held", "Whether a finger is on it.", |tree, id| tree.control(id).held, None),
];
