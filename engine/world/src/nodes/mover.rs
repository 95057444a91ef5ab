//! The CharacterMover node: a kinematic character controller, like Godot's CharacterBody2D.

use glam::DVec2;

use super::body::BodySettings;
use super::last_move::LastMove;
use super::node_class::NodeClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoverMode {
    TopDown,
    Platformer,
}

impl MoverMode {
    pub(crate) const ALL: [Self; 2] = [Self::TopDown, Self::Platformer];
    pub(crate) const NAMES: &[&str] = &["top_down", "platformer"];
}

#[derive(Clone, Debug)]
pub struct CharacterMover {
    pub velocity: DVec2,
    pub body: BodySettings,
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
            body: BodySettings::default(),
            mode: MoverMode::TopDown,
            floor_max_degrees: 45.0,
            floor_snap: 8.0,
            step_height: 0.0,
            corner_nudge: 0.0,
            last_move: LastMove::default(),
        }
    }
}

impl NodeClass for CharacterMover {
    const HELP: &'static str = "A body that a script moves, and that slides along what it meets.";
    super::node_class::is_a_body!();
}
