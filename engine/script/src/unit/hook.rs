/// The functions that the engine calls, where a script has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Ready,
    Update,
    Draw,
    Reloaded,
    Freed,
}

impl Hook {
    pub const ALL: [Self; 5] = [Self::Ready, Self::Update, Self::Draw, Self::Reloaded, Self::Freed];

    pub fn name(self) -> &'static str {
        ["ready", "update", "draw", "reloaded", "freed"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|hook| hook.name() == name)
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Ready => "Runs once, when the node and its children are in the scene.",
            Self::Update => "Runs in every tick. `dt` is the tick's length in seconds.",
            Self::Draw => "Draws on the canvas, in the node's own space, at the end of every tick.",
            Self::Reloaded => "Runs when a save has replaced the script's code.",
            Self::Freed => "Runs when the node is freed.",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Update => &["dt"],
            Self::Draw => &["canvas"],
            Self::Ready | Self::Reloaded | Self::Freed => &[],
        }
    }
}
