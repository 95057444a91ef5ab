//! What only a game's author needs: static checks, hot reload, the timeline, the inspector, the language server,
//! and the commands of `hotfoot`. None of it is in an exported game.
//!
//! Each layer uses only those above it here.
//!
//! | Layer | Modules |
//! |---|---|
//! | Type inference, and the checks on it | `infer`, `check`, `globs` |
//! | Snapshots and input of past ticks, and going back to them | `history`, `timeline` |
//! | What game tests can call; reading a running game, and editing its files | `test_api`, `inspect`, `editor` |
//! | A game that reloads and rewinds | `thai_words`, `extensions`, `live_game` |
//! | Work on a whole project | `check_project`, `export`, `game_tests`, `ide`, `reference` |
//! | Files, the window and editors | `watcher`, `recorder`, `overlay`, `inspector`, `shortcuts`, `session`, `lsp` |
//! | The command line | `commands` |

mod check;
mod check_project;
pub mod commands;
pub mod editor;
mod export;
mod extensions;
mod game_tests;
mod globs;
mod history;
mod ide;
mod infer;
pub mod inspect;
mod inspector;
mod live_game;
mod lsp;
mod overlay;
pub mod recorder;
mod reference;
mod session;
mod shortcuts;
mod test_api;
mod thai_words;
mod timeline;
mod watcher;

pub use check_project::check_project;
pub use export::{ExportPlan, check_game, plan_export, reachable_files};
pub use game_tests::{GameTest, Suite};
pub use ide::{AnalysisHost, Completions, HoverInfo, SymbolInfo, SymbolKind};
pub use live_game::{FinishedRecording, LiveGame, MIN_SPEED, RecordingDraft};
pub use reference::reference;
pub use timeline::ghost::{Ghost, GhostEnd};
