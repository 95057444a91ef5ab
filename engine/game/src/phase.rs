//! The phases of a tick.

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Input,
    Timers,
    Update,
    Physics,
    Watches,
    Frees,
    Effects,
    Draw,
}

impl Phase {
    pub const ALL: [Self; 8] = [
        Self::Input,
        Self::Timers,
        Self::Update,
        Self::Physics,
        Self::Watches,
        Self::Frees,
        Self::Effects,
        Self::Draw,
    ];

    pub fn title(self) -> &'static str {
        [
            "input",
            "animations, timers and tweens",
            "update",
            "bodies and areas",
            "watches",
            "frees and scene changes",
            "cameras and particles",
            "draw",
        ][self as usize]
    }
}
