//! The Camera node: zoom, follow smoothing, limits and screen shake.

use glam::DVec2;

use super::node_class::NodeClass;
use crate::{Color, NodeId, Rectangle, check, noise};

/// In screen units. It is larger than any screen.
const MAX_SHAKE: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Camera {
    pub(crate) smoothing: f64,
    pub(crate) limits: Option<Rectangle>,
    pub(crate) is_active: bool,
    pub(crate) follows_rotation: bool,
    pub(crate) ambient: Color,
    /// The active camera with the highest priority is the current one.
    pub(crate) priority: u64,
    pub(crate) pose: CameraPose,
    /// The pose at the start of this tick, for interpolation.
    pub(crate) previous_pose: CameraPose,
    shake: Shake,
    /// The follow target: the ancestor whose motion last moved the camera, or the node that a script moves it with.
    pub(crate) followed: Option<NodeId>,
    /// Consecutive ticks in which a script moved the camera and no follow target was found. It throttles the search for
    /// one, and is wound back at each periodic retry.
    pub(crate) misses: u8,
    /// Whether it has ever moved within its parent.
    pub(crate) has_moved: bool,
}

crate::impl_hash!(Camera { limits, is_active, follows_rotation, ambient, priority, pose, previous_pose, shake, followed, misses, has_moved; floats: smoothing });

#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraPose {
    /// The smoothed position.
    pub center: DVec2,
    pub zoom: f64,
    /// In screen units.
    pub shake_offset: DVec2,
}

crate::impl_hash!(CameraPose { ; floats: center, zoom, shake_offset });

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    strength: f64,
    /// The strength lost per second.
    decay: f64,
    /// The number of random offsets generated so far, which seeds the next.
    sample_count: u64,
}

crate::impl_hash!(Shake { sample_count; floats: strength, decay });

impl Default for Camera {
    fn default() -> Self {
        let aim = CameraPose { center: DVec2::ZERO, zoom: 1.0, shake_offset: DVec2::ZERO };
        Self {
            smoothing: 0.0,
            limits: None,
            is_active: true,
            follows_rotation: false,
            ambient: Color::WHITE,
            priority: 0,
            pose: aim,
            previous_pose: aim,
            shake: Shake::default(),
            followed: None,
            misses: 0,
            has_moved: false,
        }
    }
}

impl NodeClass for Camera {
    const HELP: &'static str =
        "Puts its own position at the centre of the screen. As a child of the player, it follows the player.";
    const LISTED: bool = true;

    fn activation_priority(&self) -> Option<u64> {
        (self.priority > 0).then_some(self.priority)
    }
}

impl Camera {
    /// A shake that is weaker than what is left of an earlier one changes nothing.
    pub fn shake(&mut self, strength: f64, seconds: f64) -> Result<(), String> {
        check::within(strength, 0.0, MAX_SHAKE).map_err(|why| format!("a shake's strength: {why}"))?;
        check::not_negative(seconds).map_err(|why| format!("a shake's seconds: {why}"))?;
        if seconds > 0.0 && strength >= self.shake.strength {
            self.shake = Shake { strength, decay: (strength / seconds).min(f64::MAX), ..self.shake };
        }
        Ok(())
    }

    /// Returns the top left corner of a view of that extent around `center`, clamped to the limits.
    pub(crate) fn origin(&self, center: DVec2, extent: DVec2) -> DVec2 {
        let origin = center - extent / 2.0;
        let Some(Rectangle { position, size }) = self.limits else { return origin };
        // Limits that are smaller than the view are centred in it.
        let room = size - extent;
        position + (origin - position).max(DVec2::ZERO).min(room.max(room / 2.0))
    }

    pub(crate) fn advance(&mut self, target: DVec2, screen_size: DVec2, dt: f64) {
        // Smooth from the clamped position, so that the camera does not lag when the target comes back within the
        // limits.
        let extent = screen_size / self.pose.zoom;
        let shown =
            self.limits.map_or(self.pose.center, |_| self.origin(self.pose.center, extent) + extent / 2.0);
        let gap = (shown - target) * libm::exp(-self.smoothing * dt);
        self.pose.center = if self.smoothing > 0.0 && gap.is_finite() { target + gap } else { target };
        let shake = &mut self.shake;
        if dt > 0.0 {
            let [x, y, ..] = noise::random_four(shake.sample_count);
            self.pose.shake_offset = DVec2::ZERO;
            if shake.strength > f64::from(f32::EPSILON) {
                self.pose.shake_offset = (DVec2::new(x, y) * 2.0 - 1.0) * shake.strength;
                shake.sample_count += 1;
            }
            shake.strength = (shake.strength - shake.decay * dt).max(0.0);
        }
    }
}
