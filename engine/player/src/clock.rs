//! The fixed timestep: an accumulator that turns real time into ticks. The caller supplies the current time.

use std::time::Duration;

use web_time::Instant;

/// After a stall, at most a twelfth of a second's ticks run at once, or 5 if that is more. The rest of the lost time is
/// dropped, to avoid a spiral of death.
const MAX_CATCH_UP: u32 = 5;
const SLOWEST_FRAME_RATE: u64 = 12;
/// One tick in the accumulator's unit, which is nanoseconds times `Clock::rate`, so that nothing is rounded.
const TICK: u128 = 1_000_000_000 * 1000;

#[derive(Clone, Debug)]
pub struct Clock {
    /// Ticks per thousand seconds, so that the rate is an integer in slow motion too.
    rate: u64,
    last: Instant,
    /// The time accumulated towards the next tick, as of `last`.
    accumulator: u128,
}

impl Clock {
    /// The first tick is due one period after `now`.
    pub fn new(tick_rate: u32, now: Instant) -> Self {
        Self { rate: u64::from(tick_rate.max(1)) * 1000, last: now, accumulator: 0 }
    }

    /// `speed` is 1 for real time, and less for slow motion.
    pub fn set_rate(&mut self, tick_rate: u32, speed: f64) {
        self.rate = ((f64::from(tick_rate.max(1)) * speed * 1000.0).round() as u64).max(1);
    }

    /// Advances to `now`, and returns how many ticks to run.
    pub fn advance(&mut self, now: Instant) -> u32 {
        self.accumulator += now.saturating_duration_since(self.last).as_nanos() * u128::from(self.rate);
        self.last = self.last.max(now);
        let due = self.accumulator / TICK;
        self.accumulator %= TICK;
        due.min((self.rate / 1000 / SLOWEST_FRAME_RATE).max(MAX_CATCH_UP.into()).into()) as u32
    }

    /// The interpolation factor (alpha) between the last two ticks, from 0 up to 1.
    pub fn alpha(&self) -> f64 {
        self.accumulator as f64 / TICK as f64
    }

    /// The earliest time at which `advance` returns a tick.
    pub fn next_tick(&self) -> Instant {
        self.last + Duration::from_nanos((TICK - self.accumulator).div_ceil(self.rate.into()) as u64)
    }
}

/// The machine's date and time.
pub(crate) fn date() -> hotfoot_game::Date {
    let now = chrono::Local::now();
    hotfoot_game::Date { unix_seconds: now.timestamp(), offset: now.offset().local_minus_utc() }
}

#[cfg(test)]
mod tests {
    use hotfoot_world::input::{Action, ActionMap, Input, InputEvent, Key};

    use super::*;

    #[test]
    fn each_tap_is_seen_by_one_tick_at_any_frame_rate() {
        for (frame_rate, held_ms) in [(240, 2), (240, 80), (20, 2), (20, 80)] {
            let mut input = Input::new(ActionMap::new(Action::built_in()));
            let accept = input.action("ui_accept").unwrap();
            let taps = (0..50).flat_map(|tap| [(tap * 200, true), (tap * 200 + held_ms, false)]);
            let mut taps = taps.map(|(ms, down)| (Duration::from_millis(ms), down)).peekable();
            let start = Instant::now();
            let (mut clock, mut presses, mut releases) = (Clock::new(60, start), 0, 0);
            for frame in 0..frame_rate * 11 {
                let elapsed = Duration::from_secs(frame.into()) / frame_rate;
                while let Some((_, down)) = taps.next_if(|&(time, _)| time <= elapsed) {
                    input.apply(InputEvent::Key { key: Key::named("space").unwrap(), down });
                }
                for _ in 0..clock.advance(start + elapsed) {
                    input.latch();
                    presses += u32::from(input.just_pressed(None, accept));
                    releases += u32::from(input.just_released(None, accept));
                }
            }
            assert_eq!((presses, releases), (50, 50), "{frame_rate} {held_ms}");
        }
    }

    #[test]
    fn game_time_keeps_up_with_real_time_at_any_frame_rate() {
        for frame_rate in [20, 59, 60, 144, 240] {
            let start = Instant::now();
            let (mut clock, mut ticks) = (Clock::new(60, start), 0);
            for frame in 1..=frame_rate * 100 {
                let elapsed = Duration::from_secs(frame.into()) / frame_rate;
                ticks += clock.advance(start + elapsed);
                let shown = (f64::from(ticks) + clock.alpha()) / 60.0;
                assert!((shown - elapsed.as_secs_f64()).abs() < 1e-9);
            }
            assert_eq!(ticks, 6000, "{frame_rate}");
        }
    }

    #[test]
    fn a_high_tick_rate_is_kept_with_slow_frames() {
        let start = Instant::now();
        let mut clock = Clock::new(500, start);
        let ticks = (1..=20).map(|frame| clock.advance(start + Duration::from_millis(50 * frame)));
        assert_eq!(ticks.sum::<u32>(), 500);
    }

    #[test]
    fn slow_motion_has_fewer_ticks() {
        let start = Instant::now();
        let mut clock = Clock::new(60, start);
        clock.set_rate(60, 0.125);
        let ticks = (1..=400).map(|frame| clock.advance(start + Duration::from_millis(10 * frame)));
        assert_eq!(ticks.sum::<u32>(), 30);
    }

    #[test]
    fn a_stall_is_caught_up_only_so_far() {
        let start = Instant::now();
        let mut clock = Clock::new(60, start);
        assert_eq!(clock.advance(start + Duration::from_secs(5)), MAX_CATCH_UP);
        assert_eq!(clock.advance(start + Duration::from_millis(5017)), 1);
    }

    #[test]
    fn the_deadline_is_exact_also_after_a_change_of_rate() {
        let mut clock = Clock::new(60, Instant::now());
        for rate in [60, 60, 7, 1000, 144] {
            clock.set_rate(rate, 1.0);
            let deadline = clock.next_tick();
            assert_eq!(clock.advance(deadline - Duration::from_nanos(1)), 0);
            assert_eq!(clock.advance(deadline), 1);
        }
    }
}
