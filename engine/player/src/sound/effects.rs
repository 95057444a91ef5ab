//! A bus's low-pass filter and reverb.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hotfoot_game::BusSettings;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::track::TrackBuilder;
use kira::{Frame, Mix, Tween};

/// Kira's resonance for a Butterworth filter, which is 3 dB down at its cutoff.
const FLAT_RESONANCE: f64 = 0.308;
/// The mean delay of the reverb's comb filters.
const ECHO_SECONDS: f64 = 0.031;
/// An offset far below hearing. It keeps a tail from decaying into denormal numbers, which are slow.
const ANTI_DENORMAL: f32 = 1e-18;

pub(super) struct BusEffects {
    filter: FilterHandle,
    reverb: ReverbHandle,
    are_used: Arc<AtomicBool>,
}

/// Kira's tracks get their effects when they are made, so these are bypassed until the game first uses one.
struct EffectChain {
    effects: [Box<dyn Effect>; 2],
    are_used: Arc<AtomicBool>,
}

fn filter_mix(bus: BusSettings) -> Mix {
    if bus.low_pass < BusSettings::NO_LOW_PASS { Mix::WET } else { Mix::DRY }
}

/// The gain of each echo, so that the tail falls by 60 dB in the reverb's time.
fn feedback(bus: BusSettings) -> f64 {
    0.001_f64.powf(ECHO_SECONDS / bus.reverb_seconds)
}

fn has_effects(bus: BusSettings) -> bool {
    bus.low_pass < BusSettings::NO_LOW_PASS || bus.reverb > 0.0
}

impl BusEffects {
    pub fn add_to(track: &mut TrackBuilder, bus: BusSettings) -> Self {
        let filter = FilterBuilder::new().cutoff(bus.low_pass).resonance(FLAT_RESONANCE).mix(filter_mix(bus));
        let reverb = ReverbBuilder::new().feedback(feedback(bus)).mix(Mix(bus.reverb as f32));
        let ((first, reverb), (second, filter)) = (reverb.build(), filter.build());
        let are_used = Arc::new(AtomicBool::new(has_effects(bus)));
        track
            .add_built_effect(Box::new(EffectChain { effects: [first, second], are_used: are_used.clone() }));
        Self { filter, reverb, are_used }
    }

    pub fn set(&mut self, bus: BusSettings, ramp: Tween) {
        self.filter.set_cutoff(bus.low_pass, ramp);
        self.filter.set_mix(filter_mix(bus), ramp);
        self.reverb.set_feedback(feedback(bus), ramp);
        self.reverb.set_mix(Mix(bus.reverb as f32), ramp);
        self.are_used.fetch_or(has_effects(bus), Ordering::Relaxed);
    }
}

impl Effect for EffectChain {
    fn init(&mut self, sample_rate: u32, buffer_frames: usize) {
        self.effects.iter_mut().for_each(|effect| effect.init(sample_rate, buffer_frames));
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.effects.iter_mut().for_each(|effect| effect.on_change_sample_rate(sample_rate));
    }

    fn on_start_processing(&mut self) {
        self.effects.iter_mut().for_each(|effect| effect.on_start_processing());
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        if self.are_used.load(Ordering::Relaxed) {
            frames.iter_mut().for_each(|frame| *frame += Frame::from_mono(ANTI_DENORMAL));
            self.effects.iter_mut().for_each(|effect| effect.process(frames, dt, info));
        }
    }
}
