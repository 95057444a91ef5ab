//! One game's running scripts: their fields, calls, errors and limits.

mod call;
mod fault;
mod inspect;
mod instance;
mod past;
mod prepared;
mod profile;
mod reload;
mod snapshot;
mod updates;
mod watchdog;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use corosensei::stack::{DefaultStack, Stack};
pub(crate) use fault::Trace;
pub(crate) use instance::Binding;
pub use instance::{Instance, Overrides};
pub use past::Replacements;
pub(crate) use prepared::Prepared;
pub use profile::FunctionProfile;
pub(crate) use reload::Fingerprint;
use rustc_hash::FxHashMap;
pub use snapshot::Snapshot;
pub use updates::Updates;

use crate::compile::{Compiler, ValueStack};
use crate::host::AnyHost;
use crate::library::Rhai;
use crate::{Api, Host, Slot, Unit};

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

/// The functions that the engine calls, where a script has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Ready,
    Update,
    Draw,
    Reloaded,
    Freed,
}

impl Hook {
    pub const ALL: [Self; 5] = [Self::Ready, Self::Update, Self::Draw, Self::Reloaded, Self::Freed];

    pub fn name(self) -> &'static str {
        ["ready", "update", "draw", "reloaded", "freed"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Ready => "Runs once, when the node and its children are in the scene.",
            Self::Update => "Runs in every tick. `dt` is the tick's length in seconds.",
            Self::Draw => "Draws on the canvas, in the node's own space, at the end of every tick.",
            Self::Reloaded => "Runs when a save has replaced the script's code.",
            Self::Freed => "Runs when the node is freed.",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Update => &["dt"],
            Self::Draw => &["canvas"],
            Self::Ready | Self::Reloaded | Self::Freed => &[],
        }
    }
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
    pub(crate) watchdog: watchdog::Watchdog,
    /// Whose script is running, or `nobody`.
    current: RefCell<Rc<Instance>>,
    /// Stands in for a node while constants are computed.
    nobody: Rc<Instance>,
    computing_constant: Cell<bool>,
    /// By the node's index.
    instances: RefCell<Vec<Option<Rc<Instance>>>>,
    /// By unit and node type.
    bindings: RefCell<FxHashMap<(u64, u32), Rc<Binding>>>,
    /// Replaced units that closures or imports may still hold.
    retired: RefCell<Vec<Weak<Unit>>>,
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
