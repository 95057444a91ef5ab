//! Stops scripts that run too long or eat the memory. The interpreter counts fuel, and looks at the clock when that runs
//! out. Where the platform has a thread to look too, a script is stopped on time however slow its instructions are.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Platform;
use crate::error::fatal;
use crate::{Error, Result, limits};

/// The most that one look counts for, so that a process that was suspended is not blamed for it.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// The same where no thread looks, and a gap is more likely the script's own doing.
const LONGEST_UNWATCHED_GAP: Duration = Duration::from_secs(5);
/// Where the stack must be probed, scripts go this many calls deeper after each probe.
const CALLS_PER_PROBE: usize = 24;
/// Calls, passes of loops and items compared between two looks.
const FUEL: u32 = 1 << 12;

pub(crate) struct Watchdog {
    alarm: Arc<Alarm>,
    fuel: Cell<u32>,
    platform: Rc<dyn Platform>,
    /// The depth that needs no probe of the stack.
    sure_depth: usize,
}

/// The part of the watchdog that another thread may hold.
pub struct Alarm {
    /// The limit on call depth, or 0 once scripts must stop: one comparison checks both.
    allowed_depth: AtomicUsize,
    time_limit: Mutex<Duration>,
    /// `None` while no script runs.
    watch: Mutex<Option<Watch>>,
}

#[derive(Default)]
struct Watch {
    last_look: Option<Duration>,
    elapsed: Duration,
    first_memory: Option<usize>,
    out_of_memory: bool,
    is_paused: bool,
    is_unwatched: bool,
}

impl Watch {
    /// Counts the time since the last look, and gives whether there was one.
    fn count(&mut self, now: Duration) -> bool {
        let Some(last) = self.last_look.replace(now) else { return false };
        if !self.is_paused {
            let longest = if self.is_unwatched { LONGEST_UNWATCHED_GAP } else { LONGEST_GAP };
            self.elapsed += now.saturating_sub(last).min(longest);
        }
        true
    }

    fn set_paused(&mut self, is_paused: bool, now: Duration) {
        self.count(now);
        self.is_paused = is_paused;
    }
}

impl Watchdog {
    pub fn new(platform: Rc<dyn Platform>, time_limit: Duration) -> Self {
        let sure_depth = platform.has_stack_left().map_or(limits::CALL_DEPTH, |_| 2 * CALLS_PER_PROBE);
        let alarm = Arc::new(Alarm {
            allowed_depth: sure_depth.into(),
            time_limit: Mutex::new(time_limit),
            watch: Mutex::new(None),
        });
        platform.watch(Arc::downgrade(&alarm));
        Self { alarm, fuel: Cell::new(FUEL), platform, sure_depth }
    }

    pub fn restart(&self, watching: bool) {
        let mut watch = self.alarm.watch();
        *watch =
            watching.then(|| Watch { is_unwatched: !self.platform.has_watch_thread(), ..Watch::default() });
        self.alarm.allowed_depth.store(self.sure_depth, Ordering::Relaxed);
    }

    /// Does work of the engine's own, whose time does not count.
    pub fn pausing<R>(&self, work: impl FnOnce() -> R) -> R {
        let set_paused = |is_paused| {
            self.alarm.watch().as_mut().map(|watch| watch.set_paused(is_paused, self.platform.now()))
        };
        set_paused(true);
        let result = work();
        set_paused(false);
        result
    }

    #[inline(always)]
    pub fn allowed_depth(&self) -> &AtomicUsize {
        &self.alarm.allowed_depth
    }

    /// Does `work` with this limit on time, if that is the shorter.
    pub fn hurrying<R>(&self, limit: Duration, work: impl FnOnce() -> R) -> R {
        let usual = *self.alarm.time_limit();
        self.with_time_limit(limit.min(usual), work)
    }

    pub fn with_time_limit<R>(&self, limit: Duration, work: impl FnOnce() -> R) -> R {
        let usual = std::mem::replace(&mut *self.alarm.time_limit(), limit);
        let result = work();
        *self.alarm.time_limit() = usual;
        result
    }

    pub fn has_barked(&self) -> bool {
        self.allowed_depth().load(Ordering::Relaxed) == 0
    }

    /// Burns fuel, and fails if scripts must stop.
    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        self.check_at_depth(0)
    }

    /// As above, before a call from that depth.
    #[inline(always)]
    pub fn check_at_depth(&self, depth: usize) -> Result<()> {
        match self.fuel.get() {
            0 => self.refuel(),
            fuel => self.fuel.set(fuel - 1),
        }
        if depth < self.allowed_depth().load(Ordering::Relaxed) { Ok(()) } else { self.go_deeper(depth) }
    }

    #[cold]
    fn go_deeper(&self, depth: usize) -> Result<()> {
        if self.has_barked() || depth >= limits::CALL_DEPTH || self.platform.has_stack_left() != Some(true) {
            return Err(self.refusal(depth));
        }
        self.allowed_depth().store((depth + CALLS_PER_PROBE).min(limits::CALL_DEPTH), Ordering::Relaxed);
        Ok(())
    }

    #[cold]
    pub fn refuel(&self) {
        self.fuel.set(FUEL);
        self.alarm.look(self.platform.now(), || self.platform.memory());
    }

    /// Why a call or a loop may not go on.
    #[cold]
    fn refusal(&self, depth: usize) -> Error {
        fatal(if !self.has_barked() {
            format!(
                "calls nest more than {} deep\ndoes a function call itself without end?",
                depth.min(limits::CALL_DEPTH)
            )
        } else if self.alarm.watch().as_ref().is_some_and(|watch| watch.out_of_memory) {
            format!(
                "scripts took more than {} MiB in one tick\ndoes something grow without end?",
                limits::MEMORY_GROWTH >> 20
            )
        } else {
            let seconds = self.alarm.time_limit().as_secs_f64();
            format!("scripts ran for {seconds} s without finishing the tick\nis this an endless loop?")
        })
    }
}

impl Alarm {
    /// Looks that follow one another more closely than this do nothing.
    pub const LOOK_EVERY: Duration = Duration::from_millis(20);

    fn time_limit(&self) -> MutexGuard<'_, Duration> {
        self.time_limit.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self) -> MutexGuard<'_, Option<Watch>> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops scripts if they are past a limit. The arguments are as the [`Platform`] gives them.
    pub fn look(&self, now: Duration, memory: impl FnOnce() -> Option<usize>) {
        let mut watch = self.watch();
        let Some(watch) = watch.as_mut() else { return };
        if watch.last_look.is_some_and(|last| now < last + Self::LOOK_EVERY) || !watch.count(now) {
            return;
        }
        if let Some(memory) = memory() {
            watch.out_of_memory |=
                memory > watch.first_memory.get_or_insert(memory).saturating_add(limits::MEMORY_GROWTH);
        }
        if watch.out_of_memory || watch.elapsed >= *self.time_limit() {
            self.allowed_depth.store(0, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_does_not_count_whether_or_not_a_look_falls_in_it() {
        let (mut watch, at) = (Watch::default(), Duration::from_millis);
        watch.count(at(0));
        watch.set_paused(true, at(1));
        watch.set_paused(false, at(20));
        watch.count(at(22));
        watch.set_paused(true, at(26));
        watch.count(at(50));
        watch.set_paused(false, at(60));
        watch.count(at(68));
        assert_eq!(watch.elapsed, Duration::from_millis(1 + 2 + 4 + 8));
    }
}
