//! The game: the tick, the script API, and reloading. Input events go in, a tick runs, and a draw list and
//! rumble come out. The window, the tests and the benchmarks all drive the same [`Game`].

mod api;
mod assist;
mod audio;
mod audit;
mod capture;
mod check;
mod convert;
mod debug_shapes;
mod export;
mod game;
mod game_tests;
mod globs;
pub mod inspect;
mod kept;
mod launch;
mod maps;
mod menus;
mod nodes;
mod order;
mod phase;
mod project;
mod recording;
mod reference;
mod reload;
mod running;
mod scenes;
mod stage;
mod state;
mod survival;
mod tasks;
mod tick;
mod timeline;

pub use assist::{Assistant, Completions, Entry, EntryKind, Meaning};
pub use audio::{Heard, MASTER_BUS, MOST_VOICES, Playback, SoundCommand};
pub use audit::check_project;
pub use export::{ExportPlan, files_reached, plan_export};
pub use game::Game;
pub use game_tests::{GameTest, Suite};
pub use hotfoot_script::FunctionProfile;
pub use kept::{KeptFile, MOST_KEPT_BYTES, Records, Storage, Unreadable};
pub use launch::Launch;
pub use phase::Phase;
pub use recording::{Draft, Finished, RECORDING_EXTENSION, Replay, Written};
pub use reference::reference;
pub use timeline::{Ghost, GhostEnd, SLOWEST_SPEED};
