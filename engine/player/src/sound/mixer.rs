//! The audio mixer: plays the game's sound commands on kira's tracks (buses), with voice stealing and fades.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use hotfoot_assets::Sound;
use hotfoot_game::{BusSettings, MASTER_BUS, MAX_VOICES, Playback, SoundCommand, VoiceParams};
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
#[cfg(not(target_family = "wasm"))]
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{EndPosition, PlaybackPosition, PlaybackState, Region};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Frame, Panning, Tween};

use super::effects::BusEffects;
use super::stream::{StreamDecoder, frame_at};

/// The game's voice limit, plus half as many again for voices that are fading out or finishing.
const MAX_MIXED_VOICES: usize = MAX_VOICES * 3 / 2;
/// The size of the cache of decoded sound effects, in frames: 128 MiB, or six minutes.
const MAX_CACHED_FRAMES: usize = 1 << 24;
/// A ramp of this many seconds sounds instant, but avoids a click.
const DECLICK_SECONDS: f64 = 0.01;
/// The exponent for an equal-power cross-fade. Kira fades in decibels, which would leave a dip in the middle. With this
/// curve each side is 3 dB down there.
const FADE_CURVE: f64 = 4.32;

/// A kira backend that only captures the renderer, so that a device or a test can pull samples from it.
struct ManualBackend(Option<Renderer>);

impl Backend for ManualBackend {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

enum VoiceHandle {
    Static(StaticSoundHandle),
    #[cfg(not(target_family = "wasm"))]
    Streamed(StreamingSoundHandle<Infallible>),
    #[cfg(target_family = "wasm")]
    Streamed(super::music::MusicHandle),
}

/// Kira's two kinds of sound have the same methods, but no trait for them.
macro_rules! either {
    ($handle:expr, $name:ident => $work:expr) => {
        match $handle {
            VoiceHandle::Static($name) => $work,
            VoiceHandle::Streamed($name) => $work,
        }
    };
}

struct MixerVoice {
    /// The game's id for this voice, or `None` once the game has stopped it.
    id: Option<u64>,
    is_loop_or_music: bool,
    handle: VoiceHandle,
}

pub(super) struct Mixer {
    manager: AudioManager<ManualBackend>,
    /// A track for each bus. It is created when it is first used, so that it starts with the bus's settings.
    tracks: BTreeMap<Rc<str>, (TrackHandle, BusEffects)>,
    buses: BTreeMap<Rc<str>, BusSettings>,
    /// Oldest first.
    voices: VecDeque<MixerVoice>,
    decode_cache: BTreeMap<Rc<str>, (Sound, Arc<[Frame]>)>,
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * volume.log10() as f32).max(Decibels::SILENCE.0))
}

fn tween(seconds: f64, easing: Easing) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds.max(DECLICK_SECONDS)), easing, ..Tween::default() }
}

fn declick() -> Tween {
    tween(DECLICK_SECONDS, Easing::Linear)
}

impl Mixer {
    /// The returned renderer produces the mixed samples, at the sample rate `rate`.
    pub fn new(rate: u32) -> (Self, Renderer) {
        let settings = AudioManagerSettings { backend_settings: rate, ..Default::default() };
        let Ok(mut manager) = AudioManager::<ManualBackend>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("kira has started its backend");
        let (tracks, buses, voices, decoded) = Default::default();
        (Self { manager, tracks, buses, voices, decode_cache: decoded }, renderer)
    }

    pub fn execute(&mut self, commands: Vec<SoundCommand>) {
        self.voices
            .retain(|voice| either!(&voice.handle, handle => handle.state()) != PlaybackState::Stopped);
        for command in commands {
            match command {
                SoundCommand::SetBus { bus, settings } => {
                    if let Some((track, effects)) = self.tracks.get_mut(&bus) {
                        track.set_volume(decibels(settings.volume), declick());
                        effects.set(settings, declick());
                    }
                    self.buses.insert(bus, settings);
                }
                SoundCommand::Play { voice, playback } => self.play(voice, &playback),
                SoundCommand::Adjust { voice, params: VoiceParams { volume, pitch, pan } } => {
                    let Some(voice) = self.voice(voice) else { continue };
                    either!(&mut voice.handle, handle => {
                        handle.set_volume(decibels(volume), declick());
                        handle.set_playback_rate(pitch, declick());
                        handle.set_panning(Panning(pan as f32), declick());
                    });
                }
                SoundCommand::Stop { voice, fade } => {
                    let Some(voice) = self.voice(voice) else { continue };
                    either!(&mut voice.handle, handle => handle.stop(tween(fade, Easing::InPowf(FADE_CURVE))));
                    voice.id = None;
                }
            }
        }
    }

    fn voice(&mut self, id: u64) -> Option<&mut MixerVoice> {
        self.voices.iter_mut().rfind(|voice| voice.id == Some(id))
    }

    fn play(&mut self, id: u64, playback: &Playback) {
        if self.voices.len() >= MAX_MIXED_VOICES {
            // Voice stealing: take a stopped voice first, then a one-shot, then a loop or music, and the oldest of
            // those.
            let priority =
                |voice: &MixerVoice| (voice.id.is_some(), voice.id.is_some() && voice.is_loop_or_music);
            let victim = (0..self.voices.len()).min_by_key(|&index| priority(&self.voices[index]));
            if let Some(mut voice) = victim.and_then(|index| self.voices.remove(index)) {
                either!(&mut voice.handle, handle => handle.stop(declick()));
            }
        }
        let is_loop_or_music = playback.loop_start.is_some() || playback.is_music;
        let handle = self.start(playback);
        self.voices.extend(handle.map(|handle| MixerVoice { id: Some(id), is_loop_or_music, handle }));
    }

    /// Returns `None` if kira's track is full, which takes hundreds of sounds within one device buffer.
    fn start(&mut self, playback: &Playback) -> Option<VoiceHandle> {
        let Playback { sound, params, from, fade, .. } = playback;
        // A sound that plays from its beginning gets no fade-in by default, which preserves its attack.
        let fade_in = (*fade > 0.0 || *from > 0.0).then(|| tween(*fade, Easing::OutPowf(FADE_CURVE)));
        let position = |seconds| PlaybackPosition::Samples(frame_at(sound, seconds));
        let region =
            playback.loop_start.map(|start| Region { start: position(start), end: EndPosition::EndOfAudio });
        macro_rules! play {
            ($data:expr) => {{
                let data = $data
                    .volume(decibels(params.volume))
                    .playback_rate(params.pitch)
                    .panning(Panning(params.pan as f32))
                    .start_position(position(*from))
                    .loop_region(region)
                    .fade_in_tween(fade_in);
                self.track(&playback.bus)?.play(data).ok()
            }};
        }
        if playback.is_music || !sound.is_short() {
            #[cfg(not(target_family = "wasm"))]
            let handle = play!(StreamingSoundData::from_decoder(StreamDecoder::new(sound.clone())));
            #[cfg(target_family = "wasm")]
            let handle = self
                .track(&playback.bus)?
                .play(super::music::Music::new(playback, decibels(params.volume), fade_in))
                .ok();
            return handle.map(VoiceHandle::Streamed);
        }
        let frames = self.frames(&playback.file, sound);
        play!(StaticSoundData {
            sample_rate: sound.sample_rate(),
            frames,
            settings: Default::default(),
            slice: None
        })
        .map(VoiceHandle::Static)
    }

    fn frames(&mut self, file: &Rc<str>, sound: &Sound) -> Arc<[Frame]> {
        if let Some((_, frames)) = self.decode_cache.get(file).filter(|(cached, _)| cached == sound) {
            return frames.clone();
        }
        if self.decode_cache.values().map(|(_, frames)| frames.len()).sum::<usize>() > MAX_CACHED_FRAMES {
            self.decode_cache.clear();
        }
        let frames: Arc<[Frame]> = StreamDecoder::new(sound.clone()).frames_from(0).collect();
        self.decode_cache.insert(file.clone(), (sound.clone(), frames.clone()));
        frames
    }

    fn track(&mut self, bus: &Rc<str>) -> Option<&mut TrackHandle> {
        if !self.tracks.contains_key(bus) {
            let settings = self.buses.get(bus).copied().unwrap_or_default();
            // A stolen voice still takes up capacity while it fades out.
            let mut builder =
                TrackBuilder::new().volume(decibels(settings.volume)).sound_capacity(MAX_MIXED_VOICES * 4);
            let effects = BusEffects::add_to(&mut builder, settings);
            let track = match &**bus {
                MASTER_BUS => self.manager.add_sub_track(builder),
                _ => self.track(&MASTER_BUS.into())?.add_sub_track(builder),
            };
            self.tracks.insert(bus.clone(), (track.ok()?, effects));
        }
        self.tracks.get_mut(bus).map(|(track, _)| track)
    }
}
