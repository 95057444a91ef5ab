//! What differs from one player's machine to another's.

use std::rc::Rc;

use glam::DVec2;

use super::save_data::Records;
use super::window::WindowOptions;

/// It reaches the simulation only as recorded input, or from a recording's start, so a replay goes the same on any
/// machine. It is not in the state hash. A snapshot holds it as that tick saw it.
#[derive(Clone, Default)]
pub struct LocalState {
    /// What `window.size` is, once a window has said. Until then it is the design size.
    pub view_size: Option<DVec2>,
    pub window: WindowOptions,
    /// The player's rebindings and choice of language, as they are stored.
    pub bindings: Records,
    /// The last date that the game was told, and `time.real_seconds` then. It counts on from there by its ticks.
    pub date: (Date, f64),
    pub platform: Platform,
    /// The tags of the system's languages, most wanted first.
    pub languages: Rc<[String]>,
}

/// Where a game runs. The default is this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform(&'static str);

impl Platform {
    pub const NAMES: [&str; 4] = ["linux", "windows", "macos", "web"];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|known| *known == name).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl Default for Platform {
    fn default() -> Self {
        Self::named(if cfg!(target_family = "wasm") { "web" } else { std::env::consts::OS })
            .unwrap_or(Self("linux"))
    }
}

/// A reading of the machine's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub unix_seconds: i64,
    /// Seconds east of UTC.
    pub offset: i32,
}

/// What a game that is told no date starts at: the first moment of the year 2000.
impl Default for Date {
    fn default() -> Self {
        Self { unix_seconds: 946_684_800, offset: 0 }
    }
}

impl Date {
    /// Reads `2027-01-04T12:30:00`, as a time in UTC.
    pub fn from_iso(text: &str) -> Option<Self> {
        let time: chrono::NaiveDateTime = text.parse().ok()?;
        Some(Self { unix_seconds: time.and_utc().timestamp(), offset: 0 })
    }

    /// As the machine's clock shows it.
    pub fn local(self) -> chrono::NaiveDateTime {
        chrono::DateTime::from_timestamp(self.unix_seconds.saturating_add(self.offset.into()), 0)
            .unwrap_or_default()
            .naive_utc()
    }
}
