//! A browser: one thread, a small native stack, and WebAssembly in place of machine code.

mod compiler;
mod locals;
mod order;
mod translate;

use std::rc::{Rc, Weak};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use hotfoot_script::vm::{Compiled, Specialization};
use hotfoot_script::{Platform, Vm};
use js_sys::{Array, Function};
use wasm_bindgen::JsCast;
use web_time::Instant;

use crate::tiers::Tiers;
pub(crate) use compiler::{Compiler, MachineCode};

/// Calls and passes of loops in compiled code between two looks at the clock.
const FULL_TANK: usize = 1 << 13;
pub(crate) static FUEL: AtomicUsize = AtomicUsize::new(FULL_TANK);
/// Compiled code clears it.
pub(crate) static HAS_REFUELLED: AtomicUsize = AtomicUsize::new(0);

/// Words of the native stack that must be free for scripts to go deeper: 160 KB, of about a megabyte.
const STACK_RESERVE: u32 = 20_000;

pub struct System;

/// Gives whether scripts may go on.
pub(crate) extern "C" fn refuel(vm: &Vm) -> usize {
    vm.look_at_clock();
    let may_go_on = !vm.is_out_of_allowance();
    FUEL.store(if may_go_on { FULL_TANK } else { 1 }, Ordering::Relaxed);
    HAS_REFUELLED.store(1, Ordering::Relaxed);
    may_go_on.into()
}

impl Platform for System {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn memory(&self) -> Option<usize> {
        const PAGE_BYTES: usize = 1 << 16;
        Some(std::arch::wasm32::memory_size::<0>().saturating_mul(PAGE_BYTES))
    }

    fn has_watch_thread(&self) -> bool {
        false
    }

    /// WebAssembly can neither see its native stack nor survive an overflow. A call with that many arguments can.
    fn has_stack_left(&self) -> Option<bool> {
        thread_local! {
            static PROBE: (Function, Array) =
                (compiler::property(&Array::new().constructor(), "isArray").unchecked_into(), Array::new_with_length(STACK_RESERVE));
        }
        Some(PROBE.with(|(function, arguments)| function.apply(function, arguments).is_ok()))
    }

    fn compiled(&self, function: Weak<Specialization>) -> Option<Rc<dyn Compiled>> {
        Some(Rc::new(Tiers::new(function)))
    }
}
