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

    /// What has changed a value in this phase, if no script has.
    pub fn agent(self) -> &'static str {
        match self {
            Self::Input => "input to a control",
            Self::Timers => "an animation",
            Self::Physics => "physics",
            Self::Frees => "a free or a scene change",
            _ => "the engine",
        }
    }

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
