//! The DynamicBody node: a rigid body.

use glam::DVec2;

use super::body::BodySettings;
use super::node_class::NodeClass;

#[derive(Clone, Debug)]
pub struct DynamicBody {
    pub velocity: DVec2,
    pub angular_velocity: f64,
    pub body: BodySettings,
    pub mass: f64,
    pub friction: f64,
    pub bounce: f64,
    pub damping: f64,
    pub gravity_scale: f64,
    pub lock_rotation: bool,
    /// Whether a script has connected to `collided`. Until then its touches are not tracked.
    pub(crate) has_listeners: bool,
}

crate::impl_hash!(DynamicBody {
    body, lock_rotation, has_listeners;
    floats: velocity, angular_velocity, mass, friction, bounce, damping, gravity_scale
});

impl DynamicBody {
    /// The mass of a CharacterMover when it pushes a body.
    pub const MOVER_MASS: f64 = 1.0;
    pub const MAX_FRICTION: f64 = 1000.0;
    /// In radians per second. It is far beyond any use, and keeps a step from overflowing.
    pub const MAX_ANGULAR_VELOCITY: f64 = 1e6;
}

impl Default for DynamicBody {
    fn default() -> Self {
        Self {
            velocity: DVec2::ZERO,
            angular_velocity: 0.0,
            body: BodySettings::default(),
            mass: 1.0,
            friction: 0.5,
            bounce: 0.0,
            damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            has_listeners: false,
        }
    }
}

impl NodeClass for DynamicBody {
    const HELP: &'static str = "A rigid body that falls, tumbles, bounces and can be pushed.";
    super::node_class::is_a_body!();
}
