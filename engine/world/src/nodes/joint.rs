//! The Joint node: a constraint between two bodies.

use glam::DVec2;

use super::node_class::NodeClass;
use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JointKind {
    Pin,
    Spring,
    Rope,
    Slider,
    Weld,
}

impl JointKind {
    pub const ALL: [Self; 5] = [Self::Pin, Self::Spring, Self::Rope, Self::Slider, Self::Weld];
    pub const NAMES: &'static [&'static str] = &["pin", "spring", "rope", "slider", "weld"];

    /// Whether it holds its bodies at two points, a `length` apart.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Spring | Self::Rope)
    }

    /// Whether it leaves one way to move, which `limits` and a motor act on.
    pub fn has_free_axis(self) -> bool {
        matches!(self, Self::Pin | Self::Slider)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub kind: JointKind,
    /// Each is a node, a path or nothing.
    pub a: Value,
    pub b: Value,
    pub b_offset: DVec2,
    pub length: Option<f64>,
    /// The distance between its anchors when it last attached.
    pub(crate) initial_length: Option<f64>,
    pub stiffness: f64,
    pub damping: f64,
    /// The lower and the upper.
    pub limits: Option<DVec2>,
    pub motor_speed: Option<f64>,
    pub motor_force: f64,
    pub break_force: Option<f64>,
    pub broken: bool,
    pub ends_collide: Option<bool>,
}

crate::impl_hash!(Joint {
    kind, a, b, broken, ends_collide;
    floats: b_offset, length, initial_length, stiffness, damping, limits, motor_speed, motor_force, break_force
});

impl Joint {
    pub fn ends_collide(&self) -> bool {
        self.ends_collide.unwrap_or(self.kind.has_length())
    }

    pub(crate) fn attached_length(&self) -> Option<f64> {
        self.length.or(self.initial_length)
    }
}

impl Default for Joint {
    fn default() -> Self {
        Self {
            kind: JointKind::Pin,
            a: Value::Nothing,
            b: Value::Nothing,
            b_offset: DVec2::ZERO,
            length: None,
            initial_length: None,
            stiffness: 100.0,
            damping: 2.0,
            limits: None,
            motor_speed: None,
            motor_force: 1e6,
            break_force: None,
            broken: false,
            ends_collide: None,
        }
    }
}

impl NodeClass for Joint {
    const HELP: &'static str = "Holds two bodies together, at the place where it is when it attaches.";
    const LISTED: bool = true;
}
