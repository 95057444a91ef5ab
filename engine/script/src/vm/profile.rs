//! Where scripts' time goes, when [`Options::profile`](super::Options::profile) asks.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::Specialization;
use crate::Vm;

#[derive(Clone, Debug, Default)]
pub struct FunctionProfile {
    /// The path of its file.
    pub script: String,
    /// `path:line` and the function's title.
    pub name: String,
    pub calls: u64,
    /// Without the script functions that it called.
    pub time: Duration,
    /// Why its last call was interpreted, if it was.
    pub interpreted: Option<String>,
}

#[derive(Default)]
pub(crate) struct Profile {
    functions: RefCell<BTreeMap<String, Rc<RefCell<FunctionProfile>>>>,
    /// Spent in the calls that the running function has made.
    in_callees: Cell<Duration>,
    /// See [`Vm::set_profiling`].
    is_switched_on: Cell<bool>,
}

impl Profile {
    #[inline(never)]
    pub fn measure<R>(&self, vm: &Vm, called: &Specialization, call: impl FnOnce() -> R) -> R {
        let record = called.profile.get_or_init(|| {
            let (function, place) = (&called.function, called.function.unit.place(called.function.position));
            let name = format!("{}:{} {}", function.unit.path(), place.line(), function.title());
            let new = || {
                Rc::new(RefCell::new(FunctionProfile {
                    script: function.unit.path().to_owned(),
                    name: name.clone(),
                    ..Default::default()
                }))
            };
            self.functions.borrow_mut().entry(name.clone()).or_insert_with(new).clone()
        });
        let (before, start) = (self.in_callees.take(), vm.platform.now());
        let result = call();
        let elapsed = vm.platform.now().saturating_sub(start);
        let mut record = record.borrow_mut();
        record.calls += 1;
        record.time += elapsed.saturating_sub(self.in_callees.replace(before + elapsed));
        record.interpreted = called.why_interpreted(vm);
        result
    }
}

impl Vm {
    #[inline]
    pub fn is_profiling(&self) -> bool {
        self.options.profile || self.profile.is_switched_on.get()
    }

    /// Profiles for a while, even if the options do not ask for it. Code is made anew, as it inlines nothing meanwhile.
    pub fn set_profiling(&self, is_on: bool) {
        if self.profile.is_switched_on.replace(is_on) != is_on {
            self.specializations().iter().for_each(|function| function.discard_code(self.is_in_call()));
        }
    }

    /// The slowest first.
    pub fn profile(&self) -> Vec<FunctionProfile> {
        let mut functions: Vec<_> =
            self.profile.functions.borrow().values().map(|record| record.borrow().clone()).collect();
        functions.sort_by_key(|function| std::cmp::Reverse(function.time));
        functions
    }
}
