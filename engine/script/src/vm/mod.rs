//! The state of one game's scripts: their fields, code, errors and limits. [`run`](crate::run) calls them.

mod any_host;
mod closures;
mod contexts;
mod coroutine;
mod cycles;
mod fault;
mod inspect;
mod instance;
mod notes;
mod platform;
mod profile;
mod snapshot;
mod specialization;
mod watchdog;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{Api, Host, Unit};
use contexts::Rhai;

pub(crate) use contexts::vm_of;
pub(crate) use coroutine::UNSET;
pub use coroutine::{Coroutine, Progress};
pub(crate) use cycles::{Held, Holdings};
pub(crate) use fault::Trace;
pub(crate) use instance::{Aside, Rare, Untouched};
pub use instance::{Instance, Overrides};
pub use notes::{Note, Notes, Passage};
pub use platform::{Compiled, Platform, Resumed};
pub use profile::FunctionProfile;
pub use snapshot::Snapshot;
pub use specialization::{Binding, Specialization};
pub use watchdog::Alarm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    /// Functions and loops are compiled once they prove worth it, while the interpreter goes on.
    Mixed,
    Interpreted,
    /// Each function and loop is compiled as soon as it has run once, and waited for.
    Compiled,
    /// Each function is compiled before its first call, and so with nothing to speculate on.
    Precompiled,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub execution: Execution,
    /// How long one [`Vm::run`] may take.
    pub time_limit: Duration,
    pub profile: bool,
}

pub struct Vm {
    api: Rc<Api>,
    host: any_host::AnyHost,
    pub(crate) platform: Rc<dyn Platform>,
    pub options: Options,
    pub(crate) rhai: Rhai,
    /// Script calls now inside one another.
    pub(crate) depth: Cell<usize>,
    completed_calls: Cell<u64>,
    pub(crate) watchdog: watchdog::Watchdog,
    /// Whose script is running, or `nobody`.
    pub(crate) current: RefCell<Rc<Instance>>,
    /// Stands in for a node while constants are computed.
    pub(crate) nobody: Rc<Instance>,
    pub(crate) computing_constant: Cell<bool>,
    /// Set while a constant is computed or calls are traced, which machine code cannot do.
    pub(crate) interprets_only: Cell<bool>,
    pub(crate) tracing: crate::interpret::Tracing,
    /// By the node's index.
    pub(crate) instances: RefCell<Vec<Option<Rc<Instance>>>>,
    /// By unit and node type.
    pub(crate) bindings: RefCell<FxHashMap<(u64, u32), Rc<Binding>>>,
    /// Replaced units that closures or imports may still hold.
    pub(crate) retired: RefCell<Vec<Weak<Unit>>>,
    cells: cycles::Cells,
    pub(crate) fault: fault::Fault,
    pub(crate) profile: profile::Profile,
    native_stack_floor: Cell<usize>,
    running: Cell<bool>,
}

impl Vm {
    pub fn new(api: Rc<Api>, host: impl Host, platform: Rc<dyn Platform>, options: Options) -> Rc<Self> {
        let nobody = Instance::without_script(Instance::NOBODY);
        Rc::new_cyclic(|vm| Self {
            api,
            host: any_host::AnyHost::new(host),
            options,
            rhai: Rhai::new(vm.clone()),
            depth: Cell::new(0),
            completed_calls: Cell::new(0),
            watchdog: watchdog::Watchdog::new(platform.clone(), options.time_limit),
            platform,
            current: RefCell::new(nobody.clone()),
            nobody,
            computing_constant: Cell::new(false),
            interprets_only: Cell::new(false),
            tracing: Default::default(),
            instances: RefCell::default(),
            bindings: RefCell::default(),
            retired: RefCell::default(),
            cells: cycles::Cells::default(),
            fault: fault::Fault::default(),
            profile: profile::Profile::default(),
            native_stack_floor: Cell::new(0),
            running: Cell::new(false),
        })
    }

    #[inline]
    pub fn api(&self) -> &Api {
        &self.api
    }

    #[inline]
    pub fn host(&self) -> &dyn Host {
        self.host.get()
    }

    /// The host as its own type.
    #[inline(always)]
    pub fn host_as<H: Host>(&self) -> &H {
        self.host.downcast().expect("an API is used with the host it was declared for")
    }

    /// Does one piece of work that runs scripts, such as a tick, within the limits on time and depth.
    /// A piece inside another gets a fresh allowance, and so does the rest of the outer one.
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        let nested = self.running.replace(true);
        self.watchdog.restart(true);
        let result = self.on_deep_stack(work);
        self.watchdog.restart(nested);
        self.running.set(nested);
        result
    }

    fn on_deep_stack<R>(&self, work: impl FnOnce() -> R) -> R {
        let (mut work, mut result, outer) = (Some(work), None, self.native_stack_floor.get());
        self.platform.on_deep_stack(&mut |floor| {
            self.native_stack_floor.set(floor);
            result = work.take().map(|work| work());
        });
        self.native_stack_floor.set(outer);
        result.expect("a platform does the work that it is given")
    }

    /// Does work of the engine's own, such as compiling, whose time scripts are not blamed for.
    pub fn pausing<R>(&self, work: impl FnOnce() -> R) -> R {
        self.watchdog.pausing(work)
    }

    /// How many script calls are inside one another, and how many may be. The second is 0 once scripts must stop.
    pub fn depth_and_limit(&self) -> (&Cell<usize>, &AtomicUsize) {
        (&self.depth, self.watchdog.allowed_depth())
    }

    /// Gives each [`Vm::run`] inside `work` no more time than that.
    pub fn hurrying<R>(&self, time_limit: Duration, work: impl FnOnce() -> R) -> R {
        self.watchdog.hurrying(time_limit, work)
    }

    /// As above, also if that is more time than usual.
    pub fn with_time_limit<R>(&self, time_limit: Duration, work: impl FnOnce() -> R) -> R {
        self.watchdog.with_time_limit(time_limit, work)
    }

    /// The host's outermost calls into scripts that have succeeded. It stays the same throughout one, and after one
    /// that fails, so it tells which changes were that call's.
    pub fn completed_calls(&self) -> u64 {
        self.completed_calls.get()
    }

    /// A call that was made at that depth has succeeded.
    #[inline(always)]
    pub(crate) fn count_call(&self, caller_depth: usize) {
        self.completed_calls.set(self.completed_calls.get().wrapping_add(u64::from(caller_depth == 0)));
    }

    /// Whether a script's function is running, further up the stack.
    pub fn is_in_call(&self) -> bool {
        self.depth.get() > 0
    }

    /// Whether the watchdog has stopped scripts, for the rest of this [`Vm::run`].
    pub fn is_out_of_allowance(&self) -> bool {
        self.watchdog.has_barked()
    }

    /// For compiled code that counts fuel of its own. Afterwards scripts may be [out of allowance](Vm::is_out_of_allowance).
    pub fn look_at_clock(&self) {
        self.watchdog.refuel();
    }

    /// Lets scripts run again, with the time and memory of a new [`Vm::run`].
    pub fn renew_allowance(&self) {
        self.watchdog.restart(self.running.get());
    }

    #[inline]
    pub(crate) fn check_native_stack(&self) -> crate::Result<()> {
        let here = 0u8;
        if std::ptr::from_ref(&here).addr() <= self.native_stack_floor.get() {
            return Err(crate::error::fatal("calls and expressions nest too deeply"));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_computing_constant(&self) -> bool {
        self.computing_constant.get()
    }
}
