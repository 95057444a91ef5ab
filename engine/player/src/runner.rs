//! What the window's game loop and the headless one share: running a tick with its sound, and knowing when to stop.

use crate::Session;
use crate::clock::Clock;
use crate::sound::AudioOutput;

pub struct Runner<'a> {
    pub session: &'a mut dyn Session,
    /// Without audio output the game plays the same, in silence.
    pub audio: Option<AudioOutput>,
    /// The loop stops once the game is at this tick, as at a replay's end.
    pub last_tick: Option<u64>,
}

impl Runner<'_> {
    pub fn is_finished(&self) -> bool {
        #[cfg(not(target_family = "wasm"))]
        if crate::interrupt::is_requested() {
            return true;
        }
        self.session.has_ended()
            || self.last_tick.is_some_and(|last| self.session.game().current_tick() >= last)
    }

    /// Runs that many ticks, or fewer if the game ends.
    pub fn run_ticks(&mut self, count: u64) {
        self.correct_date();
        for _ in 0..count {
            if self.is_finished() {
                break;
            }
            // A start or a reload may have played sounds since the last tick.
            self.play_sounds();
            self.session.tick();
            self.play_sounds();
            self.session.report();
        }
    }

    /// The fixed-timestep loop with no window: it sleeps until the next tick is due.
    #[cfg(not(target_family = "wasm"))]
    pub fn run_headless(&mut self) {
        let mut clock = Clock::new(self.session.game().settings().game.tick_rate, std::time::Instant::now());
        while !self.is_finished() {
            std::thread::park_timeout(clock.next_tick().saturating_duration_since(std::time::Instant::now()));
            self.session.poll();
            self.set_rate(&mut clock);
            self.run_ticks(clock.advance(std::time::Instant::now()).into());
        }
    }

    /// Writes what is left to write. It may be called again.
    pub fn finish(&mut self) {
        self.session.flush();
        self.session.report();
    }

    pub fn set_rate(&self, clock: &mut Clock) {
        clock.set_rate(self.session.game().settings().game.tick_rate, self.session.speed());
    }

    /// The game counts the date on by its ticks. It is told again after a stall, a rewind or a change of time zone.
    fn correct_date(&mut self) {
        let (counted, real) = (self.session.game().date(), crate::clock::date());
        let has_drifted =
            counted.unix_seconds.abs_diff(real.unix_seconds) > 1 || counted.offset != real.offset;
        if has_drifted && self.session.game().launch().date.is_some() {
            self.session.send(hotfoot_game::GameEvent::Date(real));
        }
    }

    fn play_sounds(&mut self) {
        if let Some(audio) = &mut self.audio {
            audio.execute(self.session.take_sounds());
        }
    }
}
