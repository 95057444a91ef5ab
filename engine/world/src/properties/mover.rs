//! The properties of CharacterMover.

use super::field::field;
use crate::{CharacterMover, LastMove, MoverMode, NodeId, Property, Tree, Value, ValueType, check};

pub(super) static PROPERTIES: &[Property] = &[
    field!(
        vector,
        "velocity",
        "What `move_and_slide` moves it by, in pixels per second.",
        get_mut::<CharacterMover>.velocity,
        check::finite_vector
    ),
    Property::other(
        "mode",
        "In `top_down` every surface is a wall; `platformer` tells floors, walls and ceilings apart.",
        ValueType::Choice(MoverMode::NAMES),
        |tree, id| MoverMode::NAMES[tree.get::<CharacterMover>(id).mode as usize].into(),
        Some(|tree, id, name| {
            tree.get_mut::<CharacterMover>(id).mode = MoverMode::ALL[check::choice(&name, MoverMode::NAMES)?];
            Ok(())
        }),
    ),
    field!(
        float,
        "floor_max_degrees",
        "The steepest slope that is a floor, inclusive.",
        get_mut::<CharacterMover>.floor_max_degrees,
        |value| check::within(value, 0.0, 90.0)
    ),
    field!(
        float,
        "floor_snap",
        "How far down it follows the ground, in pixels, unless it is moving up.",
        get_mut::<CharacterMover>.floor_snap,
        check::not_negative
    ),
    field!(
        float,
        "step_height",
        "The highest ledge that it walks up without jumping, in pixels.",
        get_mut::<CharacterMover>.step_height,
        check::not_negative
    ),
    field!(
        float,
        "corner_nudge",
        "How far it is shifted round a corner that it barely clips, in pixels.",
        get_mut::<CharacterMover>.corner_nudge,
        check::not_negative
    ),
];

#[inline]
fn last(tree: &Tree, id: NodeId) -> &LastMove {
    &tree.get::<CharacterMover>(id).last_move
}

pub(super) static LAST_MOVE: &[Property] = &[
    Property::bool(
        "on_wall",
        "Whether its last move ran into a wall.",
        |tree, id| last(tree, id).on_wall,
        None,
    ),
    Property::bool(
        "on_floor",
        "Whether its last move ended on a floor.",
        |tree, id| last(tree, id).on_floor,
        None,
    ),
    Property::bool(
        "on_ceiling",
        "Whether its last move ran into a ceiling.",
        |tree, id| last(tree, id).on_ceiling,
        None,
    ),
    Property::vector(
        "wall_normal",
        "The direction in which that wall faces, or zero.",
        |tree, id| last(tree, id).wall_normal,
        None,
    ),
    Property::vector(
        "floor_normal",
        "The direction in which its floor faces, or zero.",
        |tree, id| last(tree, id).floor_normal,
        None,
    ),
    Property::vector(
        "floor_velocity",
        "How fast its floor is moving, in pixels per second.",
        |tree, id| last(tree, id).floor_velocity,
        None,
    ),
    Property::other(
        "contacts",
        "What its last move touched, in order. Each has `node`, `point` and `normal`.",
        ValueType::List(&ValueType::Table),
        |tree, id| Value::list(last(tree, id).contacts.iter().copied()),
        None,
    ),
];
