//! Player numbers for local multiplayer.

use std::fmt;

/// A local player's number, counted from 1. It is also the number of that player's pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u8);

impl Player {
    /// The maximum number of local players: twice what one screen usually seats.
    pub const MAX_COUNT: usize = 8;
    pub const ONE: Self = Self(1);

    pub fn new(number: i64) -> Result<Self, String> {
        Self::all().find(|player| i64::from(player.0) == number).ok_or_else(|| {
            format!("there is no player {number}: players and pads are numbered 1 to {}", Self::MAX_COUNT)
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..).take(Self::MAX_COUNT).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
