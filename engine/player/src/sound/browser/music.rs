//! A long sound that is decoded as it is mixed. Kira's streaming sounds need a thread, which a page does not have.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::info::Info;
use kira::sound::{PlaybackState, Sound, SoundData};
use kira::{Decibels, Frame, Panning, Parameter, PlaybackRate, Tween, Value, interpolate_frame};

use super::stream::{StreamDecoder, frame_at};

/// It has the methods of kira's handles.
#[derive(Clone)]
pub(super) struct MusicHandle(Arc<Mutex<Controls>>);

struct Controls {
    volume: Parameter<Decibels>,
    fade: Parameter<Decibels>,
    rate: Parameter<PlaybackRate>,
    panning: Parameter<Panning>,
    state: PlaybackState,
}

impl MusicHandle {
    fn controls(&self) -> MutexGuard<'_, Controls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> PlaybackState {
        self.controls().state
    }

    pub fn set_volume(&self, volume: Decibels, tween: Tween) {
        self.controls().volume.set(volume.into(), tween);
    }

    pub fn set_playback_rate(&self, rate: f64, tween: Tween) {
        self.controls().rate.set(rate.into(), tween);
    }

    pub fn set_panning(&self, panning: Panning, tween: Tween) {
        self.controls().panning.set(panning.into(), tween);
    }

    pub fn stop(&self, tween: Tween) {
        let mut controls = self.controls();
        controls.fade.set(Decibels::SILENCE.into(), tween);
        if controls.state == PlaybackState::Playing {
            controls.state = PlaybackState::Stopping;
        }
    }
}

pub(super) struct Music {
    handle: MusicHandle,
    frames: Box<dyn Iterator<Item = Frame> + Send>,
    sample_rate: f64,
    /// The frames round the position, which is `fraction` of the way from the second to the third.
    window: [Frame; 4],
    fraction: f64,
}

impl Music {
    pub fn new(playback: &hotfoot_game::Playback, volume: Decibels, fade_in: Option<Tween>) -> Self {
        fn fixed<T: kira::Tweenable>(value: T) -> Parameter<T> {
            Parameter::new(Value::Fixed(value), value)
        }
        let mut fade = fixed(fade_in.map_or(Decibels::IDENTITY, |_| Decibels::SILENCE));
        fade_in.into_iter().for_each(|tween| fade.set(Decibels::IDENTITY.into(), tween));
        let (rate, panning) = (PlaybackRate(playback.params.pitch), Panning(playback.params.pan as f32));
        let controls = Controls {
            volume: fixed(volume),
            fade,
            rate: fixed(rate),
            panning: fixed(panning),
            state: PlaybackState::Playing,
        };

        let (sound, sample_rate) = (playback.sound.clone(), f64::from(playback.sound.sample_rate()));
        let loop_start = playback.loop_start.map(|seconds| frame_at(&sound, seconds));
        let starts = std::iter::successors(Some(frame_at(&sound, playback.from)), move |_| loop_start);
        let frames = starts.flat_map(move |first| StreamDecoder::new(sound.clone()).frames_from(first));
        let handle = MusicHandle(Arc::new(Mutex::new(controls)));
        Self { handle, frames: Box::new(frames), sample_rate, window: [Frame::ZERO; 4], fraction: 0.0 }
    }
}

impl SoundData for Music {
    type Error = Infallible;
    type Handle = MusicHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, MusicHandle), Infallible> {
        let handle = self.handle.clone();
        Ok((Box::new(self), handle))
    }
}

impl Sound for Music {
    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let Controls { volume, fade, rate, panning, state } = &mut *self.handle.controls();
        let (count, seconds) = (out.len() as f64, dt * out.len() as f64);
        volume.update(seconds, info);
        rate.update(seconds, info);
        panning.update(seconds, info);
        if fade.update(seconds, info) && *state == PlaybackState::Stopping {
            *state = PlaybackState::Stopped;
        }
        let [from, to] = [0.0, 1.0].map(|at| {
            volume.interpolated_value(at).as_amplitude() * fade.interpolated_value(at).as_amplitude()
        });
        for (index, frame) in out.iter_mut().enumerate() {
            let [before, current, next, after] = self.window;
            let gain = from + (to - from) * ((index + 1) as f64 / count) as f32;
            *frame = (interpolate_frame(before, current, next, after, self.fraction as f32) * gain)
                .panned(panning.value());
            self.fraction += self.sample_rate * rate.value().0 * dt;
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.window.rotate_left(1);
                self.window[3] = self.frames.next().unwrap_or_else(|| {
                    *state = PlaybackState::Stopped;
                    Frame::ZERO
                });
            }
        }
    }

    fn finished(&self) -> bool {
        self.handle.state() == PlaybackState::Stopped
    }
}
