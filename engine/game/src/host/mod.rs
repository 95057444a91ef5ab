//! The script host: the game state, project and caches that scripts reach through their VM.

mod map_objects;
mod node_lists;
pub mod process_order;
pub(crate) mod recovered_errors;
mod requests;
mod save_keys;

pub use self::map_objects::OBJECT_PATH;

use std::any::Any;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use glam::DVec2;
use hotfoot_problem::Problem;
use hotfoot_script::{Node, Result, Vm};
use hotfoot_world::NodeId;
use hotfoot_world::input::Rumble;

use self::map_objects::MapObjectCache;
use self::node_lists::NodeListCache;
use self::process_order::ProcessOrder;
use self::recovered_errors::RecoveredErrors;
use self::save_keys::SaveKeyCache;
use crate::convert::id_of;
use crate::phase::Phase;
use crate::project::Project;
use crate::state::GameState;
use crate::state::save_data::{Records, SaveFile};

/// Nothing here stays borrowed while a script runs, since the script may need it.
pub struct ScriptHost {
    pub state: RefCell<GameState>,
    pub project: RefCell<Project>,
    /// The project, while it is loading a script whose constants are being computed. `project` is borrowed then.
    pub(crate) loading: RefCell<Option<Project>>,
    pub order: RefCell<Option<ProcessOrder>>,
    pub node_lists: NodeListCache,
    map_objects: RefCell<MapObjectCache>,
    pub save_keys: RefCell<SaveKeyCache>,
    pub rumbles: RefCell<Vec<Rumble>>,
    /// The address that `open_link` was last called for.
    pub link: Cell<Option<String>>,
    /// Notices about what a start or a reload has done. They are reported only if it succeeds.
    pub notices: RefCell<Vec<Problem>>,
    /// Set while ticks are resimulated, so that their output is not repeated.
    pub muted: Cell<bool>,
    /// A re-entrancy guard: a test cannot run a tick or a start while one is in progress.
    pub busy: Cell<bool>,
    /// Set while an animation's tracks are being written.
    pub(crate) is_animating: Cell<bool>,
    /// The node whose `draw` is running.
    pub drawing: Cell<Option<NodeId>>,
    /// The time spent in each [`Phase`], when profiling.
    pub phase_times: RefCell<[Duration; Phase::ALL.len()]>,
    pub profiling: bool,
    /// The errors that an exported game has recovered from. Any other game has `None`, and stops at the first error.
    pub recovered_errors: Option<RefCell<RecoveredErrors>>,
    /// For the tools, which keep a game test's history here.
    pub user_data: Cell<Option<Box<dyn Any>>>,
    print: Rc<dyn Fn(&str)>,
}

impl ScriptHost {
    pub fn new(project: Project, state: GameState, profiling: bool, print: Rc<dyn Fn(&str)>) -> Self {
        Self {
            state: RefCell::new(state),
            project: RefCell::new(project),
            loading: RefCell::default(),
            order: RefCell::default(),
            map_objects: RefCell::default(),
            node_lists: NodeListCache::default(),
            save_keys: RefCell::default(),
            rumbles: RefCell::default(),
            link: Cell::default(),
            notices: RefCell::default(),
            muted: Cell::new(false),
            busy: Cell::new(false),
            is_animating: Cell::default(),
            drawing: Cell::new(None),
            phase_times: RefCell::default(),
            profiling,
            recovered_errors: None,
            user_data: Cell::new(None),
            print,
        }
    }
}

/// Access from a VM to its script host.
pub trait HostAccess {
    fn script_host(&self) -> &ScriptHost;

    #[inline]
    fn state(&self) -> Ref<'_, GameState> {
        self.script_host().state.borrow()
    }

    #[inline]
    fn state_mut(&self) -> RefMut<'_, GameState> {
        self.script_host().state.borrow_mut()
    }

    fn project(&self) -> RefMut<'_, Project> {
        self.script_host().project.borrow_mut()
    }

    /// The value of `physics.gravity`.
    fn gravity(&self) -> DVec2 {
        let in_settings = self.project().settings.physics.gravity;
        self.state().gravity.filter(|[_, then]| *then == in_settings).map_or(in_settings, |[set, _]| set)
    }

    /// The value of `window.size`.
    fn screen_size(&self) -> DVec2 {
        self.state().local.view_size.unwrap_or_else(|| self.project().settings.window.size.as_dvec2())
    }

    /// Runs `work` on the state and the node's id, or fails if the node has been freed.
    #[inline]
    fn with_node<R>(&self, node: Node, work: impl FnOnce(&mut GameState, NodeId) -> R) -> Result<R> {
        let (mut state, id) = (self.state_mut(), id_of(node));
        state.tree.check(id)?;
        Ok(work(&mut state, id))
    }
}

/// Changes one key of the save data or the bindings for a script, and logs it so that an exported game can undo it.
pub(crate) fn change_record<R>(
    vm: &Vm,
    file: SaveFile,
    key: &str,
    work: impl FnOnce(&mut Records) -> R,
) -> R {
    let mut state = vm.state_mut();
    let records = state.records_mut(file);
    if let Some(recovered) = &vm.script_host().recovered_errors {
        recovered.borrow_mut().undo_log.record(vm.completed_calls(), file, records, key);
    }
    work(records)
}

impl HostAccess for Vm {
    #[inline]
    fn script_host(&self) -> &ScriptHost {
        self.host_as()
    }
}
