//! The state of one game's scripts: their fields, code, errors and limits. [`run`](crate::run) calls them.

mod backend;
mod closures;
mod contexts;
pub(crate) mod embedded;
mod fault;
mod inspect;
mod instance;
mod profile;
mod snapshot;
mod stack;
mod version;
mod watchdog;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use corosensei::stack::{DefaultStack, Stack};
use rustc_hash::FxHashMap;

use crate::host::AnyHost;
use crate::{Api, Host, Slot, Unit};
use backend::Compiler;
use contexts::Rhai;
use stack::ValueStack;

pub(crate) use backend::{Backend, Code};
pub(crate) use fault::{Trace, deliver};
pub(crate) use instance::{Aside, Binding, Rare, Untouched};
pub use instance::{Instance, Overrides};
pub use profile::FunctionProfile;
pub use snapshot::Snapshot;
pub(crate) use stack::FRAME_SLOTS;
pub(crate) use version::{Entry, Version};

/// Bytes of address space for the stack that scripts run on, so that the limits on depth hold on any
/// thread and in any build. Only what is used is backed by memory.
const NATIVE_STACK: usize = 512 << 20;
/// What a call must find left of it: enough for the deepest expression in an unoptimised build.
const NATIVE_STACK_PER_CALL: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    /// Functions are compiled once they prove worth it.
    Mixed,
    Interpreted,
    /// Every function is compiled before its first call.
    Compiled,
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
    host: AnyHost,
    pub(crate) options: Options,
    pub(crate) rhai: Rhai,
    pub(crate) compiler: Compiler,
    pub(crate) stack: ValueStack,
    /// Script calls now inside one another.
    pub(crate) depth: Cell<usize>,
    completed_calls: Cell<u64>,
    pub(crate) watchdog: watchdog::Watchdog,
    /// Whose script is running, or `nobody`.
    pub(crate) current: RefCell<Rc<Instance>>,
    /// Stands in for a node while constants are computed.
    pub(crate) nobody: Rc<Instance>,
    pub(crate) computing_constant: Cell<bool>,
    /// By the node's index.
    pub(crate) instances: RefCell<Vec<Option<Rc<Instance>>>>,
    /// By unit and node type.
    pub(crate) bindings: RefCell<FxHashMap<(u64, u32), Rc<Binding>>>,
    /// Replaced units that closures or imports may still hold.
    pub(crate) retired: RefCell<Vec<Weak<Unit>>>,
    /// Every captured variable, for snapshots.
    cells: RefCell<Vec<Weak<Slot>>>,
    pub(crate) fault: fault::Fault,
    pub(crate) profile: profile::Profile,
    /// `None` while in use, and where the system gave none.
    native_stack: Cell<Option<DefaultStack>>,
    native_stack_floor: Cell<usize>,
    running: Cell<bool>,
}

impl Vm {
    pub fn new(api: Rc<Api>, host: impl Host, options: Options) -> Rc<Self> {
        let nobody = Instance::without_script(Instance::NOBODY);
        Rc::new_cyclic(|vm| Self {
            api,
            host: AnyHost::new(host),
            options,
            rhai: Rhai::new(vm.clone()),
            compiler: Compiler::default(),
            stack: ValueStack::new(),
            depth: Cell::new(0),
            completed_calls: Cell::new(0),
            watchdog: watchdog::Watchdog::new(options.time_limit),
            current: RefCell::new(nobody.clone()),
            nobody,
            computing_constant: Cell::new(false),
            instances: RefCell::default(),
            bindings: RefCell::default(),
            retired: RefCell::default(),
            cells: RefCell::default(),
            fault: fault::Fault::default(),
            profile: profile::Profile::default(),
            native_stack: Cell::new(DefaultStack::new(NATIVE_STACK).ok()),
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
    #[inline]
    pub fn host_as<H: Host>(&self) -> &H {
        self.host.downcast().expect("an API is used with the host it was declared for")
    }

    /// Does one piece of work that runs scripts, such as a tick, within the limits on time and depth.
    /// A piece inside another gets a fresh allowance, and so does the rest of the outer one.
    pub fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        let nested = self.running.replace(true);
        self.watchdog.restart(true);
        self.compiler.renew_budget();
        let result = match self.native_stack.take() {
            Some(mut stack) => {
                self.native_stack_floor.set(stack.limit().get() + NATIVE_STACK_PER_CALL);
                let result = corosensei::on_stack(&mut stack, work);
                self.native_stack_floor.set(0);
                self.native_stack.set(Some(stack));
                result
            }
            None => work(),
        };
        self.watchdog.restart(nested);
        self.running.set(nested);
        result
    }

    /// Gives each [`Vm::run`] inside `work` no more time than that.
    pub fn hurrying<R>(&self, time_limit: Duration, work: impl FnOnce() -> R) -> R {
        self.watchdog.hurrying(time_limit, work)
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

    /// Lets scripts run again, with the time and memory of a new [`Vm::run`].
    pub fn renew_allowance(&self) {
        self.watchdog.restart(self.running.get());
    }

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
