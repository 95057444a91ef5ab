//! Frame pacing: limits the frame rate to the monitor's refresh rate.

use std::time::Duration;

use web_time::Instant;

/// The refresh rate in millihertz, for a monitor that does not report one.
const DEFAULT_REFRESH_RATE: u32 = 60_000;
/// Reported refresh rates outside this range, in millihertz, are ignored.
const VALID_REFRESH_RATES: std::ops::RangeInclusive<u32> = 10_000..=1_000_000;
/// The limiter runs slightly faster than the monitor. Where vsync works, vsync then sets the pace, and this timer
/// cannot drift against it and miss a refresh.
const RATE_MARGIN: f64 = 1.02;
const SURVEY_INTERVAL: Duration = Duration::from_secs(1);

/// A frame limiter, which lets the main loop sleep even where presenting a frame does not block.
pub struct FramePacer {
    period: Duration,
    next: Instant,
    next_survey: Instant,
}

impl FramePacer {
    pub fn new(now: Instant) -> Self {
        Self { period: period_of(None), next: now, next_survey: now }
    }

    /// Asks for the monitor's rate now and then. No event tells of a new mode, and Wayland has none for a new monitor.
    /// Without vsync the limit is twice the rate.
    pub fn follow(&mut self, now: Instant, vsync: bool, millihertz: impl FnOnce() -> Option<u32>) {
        if now >= self.next_survey {
            self.next_survey = now + SURVEY_INTERVAL;
            self.period = period_of(millihertz()) / if vsync { 1 } else { 2 };
        }
    }

    /// Returns true once for each frame that is due. Frames that were missed in a stall are dropped.
    pub fn take_frame(&mut self, now: Instant) -> bool {
        let due = now >= self.next;
        if due {
            self.next = (self.next + self.period).max(now);
        }
        due
    }

    pub fn next_frame(&self) -> Instant {
        self.next
    }
}

fn period_of(millihertz: Option<u32>) -> Duration {
    let rate = millihertz.filter(|rate| VALID_REFRESH_RATES.contains(rate)).unwrap_or(DEFAULT_REFRESH_RATE);
    Duration::from_secs_f64(1000.0 / (f64::from(rate) * RATE_MARGIN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_follow_the_monitor_and_do_not_burst_after_a_stall() {
        for (rate, expected) in [(Some(144_000), 144..=149), (Some(0), 60..=63), (None, 60..=63)] {
            let start = Instant::now();
            let mut pacer = FramePacer::new(start);
            pacer.follow(start, true, || None);
            pacer.follow(start + SURVEY_INTERVAL, true, || rate);
            for second in [0, 6] {
                let asked = (0..1000).map(|ms| start + Duration::from_millis(second * 1000 + ms));
                let frames = asked.filter(|&now| pacer.take_frame(now)).count();
                assert!(expected.contains(&frames), "{frames} at {rate:?}");
            }
        }
    }
}
