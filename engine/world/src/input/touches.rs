//! The fingers on a touch screen, as a tick sees them.

use glam::DVec2;

pub const MAX_FINGERS: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Below [`MAX_FINGERS`].
    pub finger: u8,
    /// In screen space.
    pub position: DVec2,
    /// No earlier tick has seen it.
    pub is_new: bool,
    has_lifted: bool,
}

crate::impl_hash!(Touch { finger, is_new, has_lifted; floats: position });

/// Double-buffered, like the rest of the input. Oldest first.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Touches {
    live: Vec<Touch>,
    pub latched: Vec<Touch>,
}

impl Touches {
    pub fn apply(&mut self, finger: u8, at: Option<DVec2>) {
        let known = self.live.iter_mut().find(|touch| touch.finger == finger && !touch.has_lifted);
        match (known, at) {
            (Some(touch), Some(position)) => touch.position = position,
            (Some(touch), None) => touch.has_lifted = true,
            (None, Some(position)) => {
                self.live.retain(|touch| touch.finger != finger);
                self.live.push(Touch { finger, position, is_new: true, has_lifted: false });
            }
            (None, None) => {}
        }
    }

    pub fn lift_all(&mut self) {
        self.live.clear();
    }

    /// A tap that fits between two ticks is seen by one.
    pub fn latch(&mut self) {
        self.latched.clear();
        self.latched.extend(self.live.iter().filter(|touch| touch.is_new || !touch.has_lifted));
        self.live.retain(|touch| !touch.has_lifted);
        self.live.iter_mut().for_each(|touch| touch.is_new = false);
    }
}
