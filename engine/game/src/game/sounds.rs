//! Sound commands, made by diffing the game's audio state against what the runtime was last told. So a tick that fails
//! or is resimulated makes no sound.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_assets::Sound;
use hotfoot_world::Assets;
use hotfoot_world::draw::View;

use crate::state::GameState;
use crate::state::audio::{BusSettings, Voice, VoiceStatus};

/// The pan of a sound at the view's edge. Hard panning is tiring on headphones.
const MAX_PAN: f64 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub enum SoundCommand {
    SetBus {
        bus: Rc<str>,
        settings: BusSettings,
    },
    Play {
        voice: u64,
        playback: Playback,
    },
    Adjust {
        voice: u64,
        params: VoiceParams,
    },
    /// Fades out over `fade` seconds. A voice that reaches its end gets no command.
    Stop {
        voice: u64,
        fade: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    pub file: Rc<str>,
    pub sound: Sound,
    pub bus: Rc<str>,
    pub params: VoiceParams,
    pub is_music: bool,
    /// The seconds into the sound that it loops back to, if it loops.
    pub loop_start: Option<f64>,
    /// Seconds into the sound.
    pub from: f64,
    /// Seconds of fading in.
    pub fade: f64,
}

/// A voice's mixing parameters, after distance attenuation and panning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoiceParams {
    /// A linear gain.
    pub volume: f64,
    /// A multiplier of the playback speed.
    pub pitch: f64,
    /// From -1, left, to 1.
    pub pan: f64,
}

/// The voices and buses as they were last sent to the runtime.
#[derive(Default)]
pub(super) struct SoundSync {
    /// Each with its count of seeks.
    voices: BTreeMap<u64, (Playback, u64)>,
    buses: BTreeMap<Rc<str>, BusSettings>,
}

fn voice_params(voice: &Voice, state: &GameState, view: View) -> VoiceParams {
    let (volume, side) = voice.volume_and_pan(view);
    let is_paused = voice.owner.is_some_and(|owner| !state.tree.alive(owner) || !state.is_running(owner));
    VoiceParams { volume: if is_paused { 0.0 } else { volume }, pitch: voice.pitch, pan: side * MAX_PAN }
}

impl SoundSync {
    /// Stops every voice. The next [`sync`](Self::sync) starts them where the game has them.
    pub fn stop_all(&mut self) -> Vec<SoundCommand> {
        /// Seconds: long enough not to click.
        const FADE: f64 = 0.02;
        std::mem::take(&mut self.voices)
            .into_keys()
            .map(|voice| SoundCommand::Stop { voice, fade: FADE })
            .collect()
    }

    /// Returns the commands that bring the runtime up to date. `view` is called only if a voice has a position.
    pub fn sync(
        &mut self,
        state: &GameState,
        assets: &Assets,
        view: impl FnOnce() -> View,
    ) -> Vec<SoundCommand> {
        let (audio, mut commands) = (&state.audio, Vec::new());
        for bus in audio.buses.keys() {
            if !self.buses.contains_key(bus) {
                self.buses.insert(bus.clone(), BusSettings::default());
            }
        }
        for (bus, sent) in &mut self.buses {
            let settings = audio.settings(bus);
            if std::mem::replace(sent, settings) != settings {
                commands.push(SoundCommand::SetBus { bus: bus.clone(), settings });
            }
        }

        self.voices.retain(|&id, (sent, seeks)| {
            let voice = audio.voices.iter().find(|voice| voice.id == id && voice.file == sent.file);
            // A deleted file plays on as it was. A changed one restarts at the old one's playback position.
            let is_replaced = assets.get::<Sound>(&sent.file).is_some_and(|sound| *sound != sent.sound);
            // A pause or a seek stops the runtime's voice, and another starts from the game's position.
            let is_interrupted = voice.is_some_and(|voice| voice.is_paused || voice.seeks != *seeks);
            let fade = match voice.map(|voice| (voice.status, voice.fade)) {
                Some((VoiceStatus::Playing, _)) if !is_replaced && !is_interrupted => return true,
                Some((VoiceStatus::Finished, _)) if !is_interrupted => return false,
                Some((VoiceStatus::Stopped, fade)) => fade,
                _ => 0.0,
            };
            commands.push(SoundCommand::Stop { voice: id, fade });
            false
        });

        let view =
            if audio.voices.iter().any(|voice| voice.position.is_some()) { view() } else { View::default() };
        for voice in audio.voices.iter().filter(|voice| voice.is_playing() && !voice.is_paused) {
            let params = voice_params(voice, state, view);
            if let Some((sent, _)) = self.voices.get_mut(&voice.id) {
                if std::mem::replace(&mut sent.params, params) != params {
                    commands.push(SoundCommand::Adjust { voice: voice.id, params });
                }
            } else if let Some(sound) = assets.get::<Sound>(&voice.file) {
                let playback = Playback {
                    file: voice.file.clone(),
                    sound: sound.clone(),
                    bus: voice.bus.clone(),
                    params,
                    is_music: voice.is_music,
                    loop_start: voice.loop_start_in(sound.seconds()),
                    from: voice.seconds_in(sound.seconds()),
                    fade: if voice.has_begun { 0.0 } else { voice.fade },
                };
                self.voices.insert(voice.id, (playback.clone(), voice.seeks));
                commands.push(SoundCommand::Play { voice: voice.id, playback });
            }
        }
        commands
    }
}
