use glam::DVec2;

use super::Declaration;
use super::body::{BODY_PROPERTIES, Body};
use super::last_move::{LAST_MOVE_PROPERTIES, LastMove};
use crate::property::check;
use crate::{Property, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoverMode {
    TopDown,
    Platformer,
}

impl MoverMode {
    const ALL: [Self; 2] = [Self::TopDown, Self::Platformer];
    const NAMES: &[&str] = &["top_down", "platformer"];
}

#[derive(Clone, Debug)]
pub struct CharacterMover {
    pub velocity: DVec2,
    pub body: Body,
    pub mode: MoverMode,
    pub floor_max_degrees: f64,
    pub floor_snap: f64,
    pub step_height: f64,
    pub corner_nudge: f64,
    pub last_move: LastMove,
}

crate::impl_hash!(CharacterMover {
    body, mode, last_move; floats: velocity, floor_max_degrees, floor_snap, step_height, corner_nudge
});

impl Default for CharacterMover {
    fn default() -> Self {
        Self {
            velocity: DVec2::ZERO,
            body: Body::default(),
            mode: MoverMode::TopDown,
            floor_max_degrees: 45.0,
            floor_snap: 8.0,
            step_height: 0.0,
            corner_nudge: 0.0,
            last_move: LastMove::default(),
        }
    }
}

impl Declaration for CharacterMover {
    const HELP: &'static str = "A body that a script moves, and that slides along what it meets.";
    const PROPERTIES: &'static [&'static [Property]] = &[BODY_PROPERTIES, PROPERTIES, LAST_MOVE_PROPERTIES];
    super::body::is_a_body!();
}

static PROPERTIES: &[Property] = &[
    Property::vector(
        "velocity",
        "What `move_and_slide` moves it by, in pixels per second.",
        |tree, id| tree.get::<CharacterMover>(id).velocity,
        Some(|tree, id, velocity| {
            tree.get_mut::<CharacterMover>(id).velocity = check::finite_vector(velocity)?;
            Ok(())
        }),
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
    Property::float(
        "floor_max_degrees",
        "The steepest slope that is a floor, inclusive.",
        |tree, id| tree.get::<CharacterMover>(id).floor_max_degrees,
        Some(|tree, id, value| {
            tree.get_mut::<CharacterMover>(id).floor_max_degrees = check::within(value, 0.0, 90.0)?;
            Ok(())
        }),
    ),
    Property::float(
        "floor_snap",
        "How far down it follows the ground, in pixels, unless it is moving up.",
        |tree, id| tree.get::<CharacterMover>(id).floor_snap,
        Some(|tree, id, value| {
            tree.get_mut::<CharacterMover>(id).floor_snap = check::not_negative(value)?;
            Ok(())
        }),
    ),
    Property::float(
        "step_height",
        "The highest ledge that it walks up without jumping, in pixels.",
        |tree, id| tree.get::<CharacterMover>(id).step_height,
        Some(|tree, id, value| {
            tree.get_mut::<CharacterMover>(id).step_height = check::not_negative(value)?;
            Ok(())
        }),
    ),
    Property::float(
        "corner_nudge",
        "How far it is shifted round a corner that it barely clips, in pixels.",
        |tree, id| tree.get::<CharacterMover>(id).corner_nudge,
        Some(|tree, id, value| {
            tree.get_mut::<CharacterMover>(id).corner_nudge = check::not_negative(value)?;
            Ok(())
        }),
    ),
];
