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
    time_limit: Duration,
    /// `None` while no script runs.
    watch: Mutex<Option<Watch>>,
}

#[derive(Default)]
struct Watch {
    last_look: Option<Instant>,
    elapsed: Duration,
    first_memory: Option<usize>,
    out_of_memory: bool,
}

impl Watchdog {
    pub fn new(time_limit: Duration) -> Self {
        let shared = Arc::new(Shared {
            allowed_depth: limits::CALL_DEPTH.into(),
            time_limit,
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

    #[inline]
    pub fn allowed_depth(&self) -> &AtomicUsize {
        &self.shared.allowed_depth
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
            let seconds = self.shared.time_limit.as_secs_f64();
            format!("scripts ran for {seconds} s without finishing the tick\nis this an endless loop?")
        })
    }
}

impl Shared {
    fn watch(&self) -> MutexGuard<'_, Option<Watch>> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn look(&self) {
        let mut watch = self.watch();
        let Some(watch) = watch.as_mut() else { return };
        let now = Instant::now();
        let Some(last) = watch.last_look.replace(now) else { return };
        watch.elapsed += (now - last).min(LONGEST_GAP);
        if let Some(memory) = memory_stats::memory_stats().map(|stats| stats.physical_mem) {
            watch.out_of_memory |= memory > *watch.first_memory.get_or_insert(memory) + limits::MEMORY_GROWTH;
        }
        if watch.out_of_memory || watch.elapsed >= self.time_limit {
            self.allowed_depth.store(0, Ordering::Relaxed);
        }
    }
}

fn keep_watch(shared: &Weak<Shared>) {
    while shared.upgrade().inspect(|shared| shared.look()).is_some() {
        std::thread::sleep(LOOK_EVERY);
    }
}
