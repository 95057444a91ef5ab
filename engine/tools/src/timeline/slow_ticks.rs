//! The timeout for a tick of the ghost path. The window waits for the tick, so an endless loop must be stopped soon,
//! but a tick that was slow when it was played, as with a level generator, has to get through.

use std::collections::BTreeMap;
use std::time::Duration;

/// The timeout for a tick that was quick. A hitch of this length is bearable, and a busy machine seldom causes one.
const MIN_TIME_LIMIT: Duration = Duration::from_millis(500);
/// A tick may take this many times as long as it did, since edits may give it more to do.
const SLOWDOWN_FACTOR: u32 = 4;

/// The durations of the ticks that need more than the minimum time limit.
#[derive(Default)]
pub(crate) struct SlowTicks(BTreeMap<u64, Duration>);

impl SlowTicks {
    pub fn record(&mut self, tick: u64, time: Duration) {
        if time * SLOWDOWN_FACTOR > MIN_TIME_LIMIT {
            self.0.entry(tick).and_modify(|known| *known = time.max(*known)).or_insert(time);
        }
    }

    /// Removes the ticks of a discarded future.
    pub fn truncate_after(&mut self, tick: u64) {
        self.0.split_off(&(tick + 1));
    }

    /// One time limit for all ticks from `first` to `last`, since a change may move the slow work to another tick.
    pub fn limit(&self, first: u64, last: u64) -> Duration {
        let slowest = self.0.range(first + 1..=last).map(|(_, &time)| time).max();
        // Whole seconds read better in the error.
        slowest.map_or(MIN_TIME_LIMIT, |time| Duration::from_secs((time * SLOWDOWN_FACTOR).as_secs() + 1))
    }
}

#[test]
fn only_a_span_with_a_slow_tick_gets_more_time() {
    let mut slow = SlowTicks::default();
    slow.record(3, Duration::from_millis(100));
    slow.record(7, Duration::from_millis(600));
    let limits = [(0, 6), (0, 7), (7, 9)].map(|(first, last)| slow.limit(first, last).as_millis());
    assert_eq!(limits, [500, 3000, 500]);
    slow.truncate_after(6);
    assert_eq!(slow.limit(0, 7), MIN_TIME_LIMIT);
}
