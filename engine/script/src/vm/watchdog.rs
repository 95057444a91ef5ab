//! Stops scripts that run too long or eat the memory. It watches from a thread of its own, so that a loop
//! pays one load a pass and is stopped on time however slow its body is.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::error::fatal;
use crate::{Error, limits};

const LOOK_EVERY: Duration = Duration::from_millis(25);
/// The most that one look counts for, so that a process that was suspended is not blamed for it.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub(crate) struct Watchdog {
    shared: Arc<Shared>,
}

struct Shared {
    /// The limit on call depth, or 0 once scripts must stop: one comparison checks both.
    allowed_depth: AtomicUsize,
    time_limit: Mutex<Duration>,
    /// `None` while no script runs.
    watch: Mutex<Option<Watch>>,
}

#[derive(Default)]
struct Watch {
    last_look: Option<Instant>,
    elapsed: Duration,
    first_memory: Option<usize>,
    out_of_memory: bool,
    is_paused: bool,
}

impl Watch {
    /// Counts the time since the last look, and gives whether there was one.
    fn count(&mut self, now: Instant) -> bool {
        let Some(last) = self.last_look.replace(now) else { return false };
        if !self.is_paused {
            self.elapsed += (now - last).min(LONGEST_GAP);
        }
        true
    }

    fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.count(now);
        self.is_paused = is_paused;
    }
}

/// Time does not count until this is dropped.
pub(crate) struct Pause<'a>(&'a Shared);

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.0.set_paused(false);
    }
}

impl Watchdog {
    pub fn new(time_limit: Duration) -> Self {
        let shared = Arc::new(Shared {
            allowed_depth: limits::CALL_DEPTH.into(),
            time_limit: Mutex::new(time_limit),
            watch: Mutex::new(None),
        });
        let watched = Arc::downgrade(&shared);
        // Without a thread to spare the game still plays, unwatched.
        let _ = std::thread::Builder::new().name("watchdog".to_owned()).spawn(move || keep_watch(&watched));
        Self { shared }
    }

    pub fn restart(&self, watching: bool) {
        let mut watch = self.shared.watch();
        *watch = watching.then(Watch::default);
        self.shared.allowed_depth.store(limits::CALL_DEPTH, Ordering::Relaxed);
    }

    /// For work of the engine's own, in which no script runs.
    pub fn pause(&self) -> Pause<'_> {
        self.shared.set_paused(true);
        Pause(&self.shared)
    }

    #[inline]
    pub fn allowed_depth(&self) -> &AtomicUsize {
        &self.shared.allowed_depth
    }

    /// Does `work` with this limit on time, if that is the shorter.
    pub fn hurrying<R>(&self, limit: Duration, work: impl FnOnce() -> R) -> R {
        let usual = *self.shared.time_limit();
        *self.shared.time_limit() = limit.min(usual);
        let result = work();
        *self.shared.time_limit() = usual;
        result
    }

    pub fn has_barked(&self) -> bool {
        self.allowed_depth().load(Ordering::Relaxed) == 0
    }

    /// Why a call or a loop may not go on.
    #[cold]
    pub fn refusal(&self) -> Error {
        fatal(if !self.has_barked() {
            format!(
                "calls nest more than {} deep\ndoes a function call itself without end?",
                limits::CALL_DEPTH
            )
        } else if self.shared.watch().as_ref().is_some_and(|watch| watch.out_of_memory) {
            format!(
                "scripts took more than {} MiB in one tick\ndoes something grow without end?",
                limits::MEMORY_GROWTH >> 20
            )
        } else {
            let seconds = self.shared.time_limit().as_secs_f64();
            format!("scripts ran for {seconds} s without finishing the tick\nis this an endless loop?")
        })
    }
}

impl Shared {
    fn time_limit(&self) -> MutexGuard<'_, Duration> {
        self.time_limit.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self) -> MutexGuard<'_, Option<Watch>> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_paused(&self, is_paused: bool) {
        if let Some(watch) = self.watch().as_mut() {
            watch.set_paused(is_paused, Instant::now());
        }
    }

    fn look(&self) {
        let mut watch = self.watch();
        let Some(watch) = watch.as_mut() else { return };
        if !watch.count(Instant::now()) {
            return;
        }
        if let Some(memory) = memory_stats::memory_stats().map(|stats| stats.physical_mem) {
            watch.out_of_memory |= memory > *watch.first_memory.get_or_insert(memory) + limits::MEMORY_GROWTH;
        }
        if watch.out_of_memory || watch.elapsed >= *self.time_limit() {
            self.allowed_depth.store(0, Ordering::Relaxed);
        }
    }
}

fn keep_watch(shared: &Weak<Shared>) {
    while shared.upgrade().inspect(|shared| shared.look()).is_some() {
        std::thread::sleep(LOOK_EVERY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_does_not_count_whether_or_not_a_look_falls_in_it() {
        let (mut watch, start) = (Watch::default(), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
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
