//! Which part of the world is shown.

use glam::DVec2;

use super::declaration::Declaration;
use crate::{NodeId, Rectangle, check, noise};

/// In screen units: more than any screen.
const STRONGEST_SHAKE: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Camera {
    pub(crate) smoothing: f64,
    pub(crate) limits: Option<Rectangle>,
    pub(crate) is_active: bool,
    /// Of the active cameras, the one with the highest shows.
    pub(crate) priority: u64,
    pub(crate) now: Aim,
    /// As this tick began.
    pub(crate) before: Aim,
    shake: Shake,
    /// The ancestor whose motion last moved it, or the node that a script moves it along with.
    pub(crate) followed: Option<NodeId>,
    /// Ticks in a row in which a script has moved it along with no node. It goes back at each later search.
    pub(crate) misses: u8,
    /// Whether it has ever moved within its parent.
    pub(crate) has_moved: bool,
}

crate::impl_hash!(Camera { limits, is_active, priority, now, before, shake, followed, misses, has_moved; floats: smoothing });

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// Where smoothing has got to.
    pub centre: DVec2,
    pub zoom: f64,
    /// In screen units.
    pub jolt: DVec2,
}

crate::impl_hash!(Aim { ; floats: centre, zoom, jolt });

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    strength: f64,
    /// What it loses in a second.
    fade: f64,
    /// How many it has made, which seeds the next.
    jolts: u64,
}

crate::impl_hash!(Shake { jolts; floats: strength, fade });

impl Default for Camera {
    fn default() -> Self {
        let aim = Aim { centre: DVec2::ZERO, zoom: 1.0, jolt: DVec2::ZERO };
        Self {
            smoothing: 0.0,
            limits: None,
            is_active: true,
            priority: 0,
            now: aim,
            before: aim,
            shake: Shake::default(),
            followed: None,
            misses: 0,
            has_moved: false,
        }
    }
}

impl Declaration for Camera {
    const HELP: &'static str =
        "Puts its own position at the centre of the screen. As a child of the player, it follows the player.";
    const LISTED: bool = true;

    fn claim(&self) -> Option<u64> {
        (self.priority > 0).then_some(self.priority)
    }
}

impl Camera {
    /// A shake that is weaker than what is left of an earlier one changes nothing.
    pub fn shake(&mut self, strength: f64, seconds: f64) -> Result<(), String> {
        check::within(strength, 0.0, STRONGEST_SHAKE).map_err(|why| format!("a shake's strength: {why}"))?;
        check::not_negative(seconds).map_err(|why| format!("a shake's seconds: {why}"))?;
        if seconds > 0.0 && strength >= self.shake.strength {
            self.shake = Shake { strength, fade: (strength / seconds).min(f64::MAX), ..self.shake };
        }
        Ok(())
    }

    /// The top left corner of a view of that extent round `centre`, within the limits.
    pub(crate) fn origin(&self, centre: DVec2, extent: DVec2) -> DVec2 {
        let origin = centre - extent / 2.0;
        let Some(Rectangle { position, size }) = self.limits else { return origin };
        // Limits that are smaller than the view lie in its middle.
        let room = size - extent;
        position + (origin - position).max(DVec2::ZERO).min(room.max(room / 2.0))
    }

    pub(crate) fn advance(&mut self, target: DVec2, screen_size: DVec2, dt: f64) {
        // Smoothing starts from what is shown, so it has no way back to make from beyond a limit.
        let extent = screen_size / self.now.zoom;
        let shown =
            self.limits.map_or(self.now.centre, |_| self.origin(self.now.centre, extent) + extent / 2.0);
        let gap = (shown - target) * libm::exp(-self.smoothing * dt);
        self.now.centre = if self.smoothing > 0.0 && gap.is_finite() { target + gap } else { target };
        let shake = &mut self.shake;
        if dt > 0.0 {
            let [x, y, ..] = noise::four(shake.jolts);
            self.now.jolt = DVec2::ZERO;
            if shake.strength > f64::from(f32::EPSILON) {
                self.now.jolt = (DVec2::new(x, y) * 2.0 - 1.0) * shake.strength;
                shake.jolts += 1;
            }
            shake.strength = (shake.strength - shake.fade * dt).max(0.0);
        }
    }
}
