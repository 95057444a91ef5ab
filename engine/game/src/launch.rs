//! Launch options, and creating a game's script VM with its time limit.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_script::{Execution, Options, Vm};

use crate::Extensions;
use crate::host::ScriptHost;
use crate::project::Project;
use crate::recording::Replay;
use crate::state::GameState;

/// How long scripts may take over one tick: twice what a slow level generator needs, and soon enough that
/// an endless loop is reported within five seconds.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// The same on the interpreter, which is many times slower.
const INTERPRETED_TIME_LIMIT: Duration = Duration::from_secs(30);
/// The same in a shipped game, where a player's machine may be several times slower than its maker's.
const SHIPPED_TIME_LIMIT: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The scene to start in, in place of the main scene.
    pub scene: Option<String>,
    pub seed: u64,
    /// The machine's clock. With it, the game loop keeps the game in step with that.
    pub date: Option<crate::Date>,
    pub platform: crate::Platform,
    /// The tags of the system's languages, most wanted first.
    pub languages: Vec<String>,
    /// Runs scripts on the interpreter alone.
    pub interpret: bool,
    /// A failed start or reload is rolled back. The tools also keep a history, to rewind and to retry a failed tick.
    pub live: bool,
    pub profile: bool,
    /// For players: an error ends only the call that it is in, and the game plays on.
    pub shipped: bool,
    /// The tools keep all input and hash each tick, for a recording.
    pub record: bool,
    /// Gives the scene, the seed, the save data and all input. The game is then not live, and has no storage.
    pub replay: Option<Replay>,
    pub extensions: Extensions,
}

/// Creates a VM whose host holds the project, with no scene yet.
pub fn idle_vm(project: Project, launch: &Launch, print: Rc<dyn Fn(&str)>) -> Rc<Vm> {
    let (execution, time_limit) = match launch.interpret {
        true => (Execution::Interpreted, INTERPRETED_TIME_LIMIT),
        false if launch.shipped => (Execution::Mixed, SHIPPED_TIME_LIMIT),
        false => (Execution::Mixed, TIME_LIMIT),
    };
    let api = (project.extensions.api)();
    let mut state = GameState::new(launch.seed);
    state.set_date(launch.date.unwrap_or_default());
    state.local.platform = launch.platform;
    state.local.languages = launch.languages.as_slice().into();
    let mut host = ScriptHost::new(project, state, launch.profile, print);
    host.recovered_errors = launch.shipped.then(Default::default);
    Vm::new(
        api,
        host,
        Rc::new(hotfoot_jit::System),
        Options { execution, time_limit, profile: launch.profile },
    )
}
