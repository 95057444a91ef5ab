//! Sound commands, made by diffing the game's audio state against what the runtime was last told. So a tick that fails
//! or is resimulated makes no sound.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_assets::Sound;
use hotfoot_world::Assets;
use hotfoot_world::draw::View;

use crate::state::GameState;
use crate::state::audio::{Voice, VoiceStatus};

/// The pan of a sound at the view's edge. Hard panning is tiring on headphones.
const MAX_PAN: f64 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub enum SoundCommand {
    SetVolume {
        bus: Rc<str>,
        volume: f64,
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
    pub looping: bool,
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

/// The voices and bus volumes as they were last sent to the runtime.
#[derive(Default)]
pub(super) struct SoundSync {
    voices: BTreeMap<u64, Playback>,
    volumes: BTreeMap<Rc<str>, f64>,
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
            if !self.volumes.contains_key(bus) {
                self.volumes.insert(bus.clone(), 1.0);
            }
        }
        for (bus, sent) in &mut self.volumes {
            let volume = audio.volume(bus);
            if std::mem::replace(sent, volume) != volume {
                commands.push(SoundCommand::SetVolume { bus: bus.clone(), volume });
            }
        }

        self.voices.retain(|&id, sent| {
            let voice = audio.voices.iter().find(|voice| voice.id == id && voice.file == sent.file);
            // A deleted file plays on as it was. A changed one restarts at the old one's playback position.
            let is_replaced = assets.get::<Sound>(&sent.file).is_some_and(|sound| *sound != sent.sound);
            let fade = match voice.map(|voice| (voice.status, voice.fade)) {
                Some((VoiceStatus::Playing, _)) if !is_replaced => return true,
                Some((VoiceStatus::Finished, _)) => return false,
                Some((VoiceStatus::Stopped, fade)) => fade,
                _ => 0.0,
            };
            commands.push(SoundCommand::Stop { voice: id, fade });
            false
        });

        let view =
            if audio.voices.iter().any(|voice| voice.position.is_some()) { view() } else { View::default() };
        for voice in audio.voices.iter().filter(|voice| voice.is_playing()) {
            let params = voice_params(voice, state, view);
            if let Some(sent) = self.voices.get_mut(&voice.id) {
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
                    looping: voice.looping,
                    from: if voice.looping { voice.played % sound.seconds() } else { voice.played },
                    fade: if voice.played == 0.0 { voice.fade } else { 0.0 },
                };
                self.voices.insert(voice.id, playback.clone());
                commands.push(SoundCommand::Play { voice: voice.id, playback });
            }
        }
        commands
    }
}
