//! A machine with a clock, threads and memory to map.

mod compiler;
#[cfg(any(target_os = "macos", test))]
mod signature;

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use corosensei::stack::{DefaultStack, Stack};
use hotfoot_script::Platform;
use hotfoot_script::vm::{Alarm, Compiled, Specialization};

use crate::tiers::Tiers;
pub(crate) use compiler::{Compiler, MachineCode};

/// Bytes of address space for the stack that scripts run on, so that the limits on depth hold on any thread and in any
/// build. Only what is used is backed by memory.
const STACK: usize = 512 << 20;
/// What a call must find left of it: enough for the deepest expression in an unoptimized build.
const STACK_PER_CALL: usize = 32 << 20;

pub struct System;

thread_local! {
    /// `None` while in use, and where the system gave none.
    static DEEP_STACK: Cell<Option<DefaultStack>> = Cell::new(DefaultStack::new(STACK).ok());
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn memory() -> Option<usize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}

impl Platform for System {
    fn now(&self) -> Duration {
        now()
    }

    fn memory(&self) -> Option<usize> {
        memory()
    }

    fn watch(&self, alarm: std::sync::Weak<Alarm>) {
        let keep_watch = move || {
            while alarm.upgrade().inspect(|alarm| alarm.look(now(), memory)).is_some() {
                std::thread::sleep(Alarm::LOOK_EVERY);
            }
        };
        // Without a thread to spare the game still plays, with its compiled loops unwatched.
        let _ = std::thread::Builder::new().name("watchdog".to_owned()).spawn(keep_watch);
    }

    fn on_deep_stack(&self, work: &mut dyn FnMut(usize)) {
        let Some(mut stack) = DEEP_STACK.take() else { return work(FLOOR.get()) };
        FLOOR.set(stack.limit().get() + STACK_PER_CALL);
        corosensei::on_stack(&mut stack, || work(FLOOR.get()));
        FLOOR.set(0);
        DEEP_STACK.set(Some(stack));
    }

    fn compiled(&self, function: Weak<Specialization>) -> Option<Rc<dyn Compiled>> {
        Some(Rc::new(Tiers::new(function)))
    }
}
