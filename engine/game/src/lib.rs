//! The game: the tick, the script API, and reloading. Input events go in, a tick runs, and a draw list and
//! rumble come out. The window, the tests and the benchmarks all drive the same [`Game`].
//!
//! Each layer uses only those above it here.
//!
//! | Layer | Modules |
//! |---|---|
//! | Small shared parts | `convert`, `easing`, `globs`, `handle`, `phase`, `unknown` |
//! | Data | `state`, `project`, and `past`, which keeps earlier copies of both |
//! | Types, before the game runs | `infer` |
//! | Loading a file and checking it | `check` |
//! | The host of the scripts' VM | `stage` |
//! | Operations on that | `play` |
//! | What scripts can call, and what a game keeps beside its state | `api`, `inspect`, `recording`, `timeline` |
//! | The game | `launch`, `game` |
//! | Tools | `assist`, `audit`, `export`, `game_tests`, `reference` |

mod api;
mod assist;
mod audit;
mod check;
mod convert;
mod easing;
mod export;
mod game;
mod game_tests;
mod globs;
mod handle;
mod infer;
pub mod inspect;
mod launch;
mod past;
mod phase;
mod play;
mod project;
mod recording;
mod reference;
mod stage;
mod state;
mod timeline;
mod unknown;

pub use assist::{Assistant, Completions, Entry, EntryKind, Meaning};
pub use audit::check_project;
pub use export::{ExportPlan, check_game, files_reached, plan_export};
pub use game::{Draft, Finished, Game, Heard, Playback, SLOWEST_SPEED, SoundCommand, Storage};
pub use game_tests::{GameTest, Suite};
pub use hotfoot_script::FunctionProfile;
pub use launch::Launch;
pub use phase::Phase;
pub use recording::{RECORDING_EXTENSION, Replay, Written};
pub use reference::reference;
pub use state::audio::{MASTER_BUS, MOST_VOICES};
pub use state::kept::{KeptFile, MOST_KEPT_BYTES, Records, Unreadable};
pub use timeline::ghost::{Ghost, GhostEnd};
