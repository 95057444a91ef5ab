//! One game's simulation: its state, the tick, the script API, snapshots and recordings. Input events go in, a tick
//! runs, and a draw list, sounds and rumble come out. The player needs only [`Game`]; the modules are public for
//! the tools.
//!
//! Each layer uses only those above it here.
//!
//! | Layer | Modules |
//! |---|---|
//! | Small shared parts | `convert`, `handle`, `phase`, `random`, `unknown` |
//! | Data | `state`, `snapshot`, and `project` with its `extensions` |
//! | Loading a file, with its dependencies | `load` |
//! | The host of the scripts' VM | `host` |
//! | The tick, and all else that changes the state | `sim` |
//! | What scripts can call; the recording format | `api`, `recording` |
//! | The game | `launch`, `game` |

pub mod api;
pub mod convert;
mod extensions;
mod game;
mod handle;
pub mod host;
pub mod launch;
pub mod load;
mod phase;
pub mod project;
mod random;
pub mod recording;
pub mod sim;
mod snapshot;
pub mod state;
pub mod unknown;

pub use extensions::Extensions;
pub use game::{Diagnostics, Game, Playback, SoundCommand, Storage, VoiceParams};
pub use hotfoot_script::FunctionProfile;
pub use launch::Launch;
pub use phase::Phase;
pub use recording::input_log::GameEvent;
pub use recording::{RECORDING_EXTENSION, RecordingWriter, Replay};
pub use snapshot::GameSnapshot;
pub use state::audio::{BusSettings, MASTER_BUS, MAX_VOICES};
pub use state::save_data::{MAX_SAVE_BYTES, Records, SaveFile, SaveFileError};
pub use state::window::{Cursor, CursorShape, WindowOptions};
pub use state::{Date, Platform};
