//! Audio voices and buses, as part of the game's state. They run on game time alone, so a game plays the same with any
//! sound device or none.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;
use hotfoot_assets::Sound;
use hotfoot_world::draw::View;
use hotfoot_world::{Assets, NodeId, impl_hash};
use rustc_hash::FxHashMap;

/// The bus that all others go through.
pub const MASTER_BUS: &str = "master";
const MUSIC_BUS: &str = "music";
const EFFECTS_BUS: &str = "effects";
pub const BUILT_IN_BUSES: [&str; 3] = [MASTER_BUS, MUSIC_BUS, EFFECTS_BUS];
/// The polyphony limit. A listener cannot tell more voices apart.
pub const MAX_VOICES: usize = 64;
/// Voice stealing spares loops, so they may use only half of the voices.
const MAX_LOOPS: usize = MAX_VOICES / 2;
/// Far more than the handful that a settings screen has.
const MAX_BUSES: usize = 32;
/// The shortest loop after a `loop_start`. A streamed sound seeks once in each pass.
const MIN_LOOP_SECONDS: f64 = 0.1;

#[derive(Clone, Default, Hash)]
pub struct Audio {
    last_id: u64,
    /// In start order, which is also id order.
    pub voices: Vec<Voice>,
    pub buses: BTreeMap<Rc<str>, BusSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BusSettings {
    pub volume: f64,
    /// The filter's cutoff, in Hz.
    pub low_pass: f64,
    /// The reverb's share of the mix, from 0 to 1.
    pub reverb: f64,
    /// The time in which the reverb's tail falls by 60 dB.
    pub reverb_seconds: f64,
}
impl_hash!(BusSettings { ; floats: volume, low_pass, reverb, reverb_seconds });

impl BusSettings {
    /// The limit of hearing. At this cutoff the filter is off.
    pub const NO_LOW_PASS: f64 = 20_000.0;
}

impl Default for BusSettings {
    fn default() -> Self {
        Self { volume: 1.0, low_pass: Self::NO_LOW_PASS, reverb: 0.0, reverb_seconds: 1.5 }
    }
}

/// One playback of a sound.
#[derive(Clone)]
pub struct Voice {
    pub id: u64,
    pub file: Rc<str>,
    pub bus: Rc<str>,
    pub is_music: bool,
    pub looping: bool,
    /// The seconds into the file that a loop goes back to.
    pub loop_start: f64,
    pub is_paused: bool,
    /// Whether it has played for a tick, after which it no longer fades in.
    pub has_begun: bool,
    /// Counts the jumps of `played`, so that the runtime can be told of each.
    pub seeks: u64,
    /// The node that a looping effect pauses and ends with.
    pub owner: Option<NodeId>,
    pub volume: f64,
    pub pitch: f64,
    /// In world coordinates, for positional audio.
    pub position: Option<DVec2>,
    /// The fade-in time in seconds, or the fade-out time once the voice is stopped.
    pub fade: f64,
    /// The file's length in seconds.
    length: f64,
    pub played: f64,
    pub status: VoiceStatus,
}
impl_hash!(Voice {
    id, file, bus, is_music, looping, is_paused, has_begun, seeks, owner, status;
    floats: loop_start, volume, pitch, position, fade, length, played
});

/// A voice that no longer plays stays until the next tick, so that the runtime can be told how it ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum VoiceStatus {
    Playing,
    Finished,
    Stopped,
}

impl Voice {
    pub fn new(file: Rc<str>, sound: &Sound, is_music: bool) -> Self {
        Self {
            id: 0,
            file,
            bus: if is_music { MUSIC_BUS } else { EFFECTS_BUS }.into(),
            is_music,
            looping: is_music,
            loop_start: 0.0,
            is_paused: false,
            has_begun: false,
            seeks: 0,
            owner: None,
            volume: 1.0,
            pitch: 1.0,
            position: None,
            fade: 0.0,
            length: sound.seconds(),
            played: 0.0,
            status: VoiceStatus::Playing,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.status == VoiceStatus::Playing
    }

    /// Distance attenuation and panning, from -1 to 1. The volume is full inside the view, and falls to zero one view's
    /// width outside it.
    pub fn volume_and_pan(&self, view: View) -> (f64, f64) {
        let Some(position) = self.position else { return (self.volume, 0.0) };
        let half = view.size.max(DVec2::ONE) / view.zoom / 2.0;
        let from_center = position - view.to_world(view.size.max(DVec2::ONE) / 2.0);
        let offset = DVec2::new(view.right.dot(from_center), view.right.perp_dot(from_center));
        let outside = (offset.abs() - half).max(DVec2::ZERO).length();
        (self.volume * (1.0 - outside / (2.0 * half.x)).max(0.0), (offset.x / half.x).clamp(-1.0, 1.0))
    }

    /// Where it loops back to in a file of that length, if it loops. A hot reload may have made the file too short.
    pub fn loop_start_in(&self, length: f64) -> Option<f64> {
        self.looping.then_some(if self.loop_start <= length - MIN_LOOP_SECONDS {
            self.loop_start
        } else {
            0.0
        })
    }

    /// The seconds into a file of that length.
    pub fn seconds_in(&self, length: f64) -> f64 {
        match self.loop_start_in(length) {
            Some(start) if self.played >= length => start + (self.played - start) % (length - start),
            _ => self.played,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds_in(self.length).min(self.length)
    }

    pub fn stop(&mut self, fade: f64) {
        (self.status, self.fade) = (VoiceStatus::Stopped, fade);
    }
}

impl Audio {
    /// An empty state that keeps the id counter, so that ids are never reused.
    pub fn cleared(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    pub fn playing(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().filter(|voice| voice.is_playing())
    }

    pub fn voice(&mut self, id: u64) -> Option<&mut Voice> {
        self.playing().find(|voice| voice.id == id)
    }

    pub fn music(&mut self) -> Option<&mut Voice> {
        self.playing().find(|voice| voice.is_music)
    }

    /// Returns the voice's id. Music replaces other music, but does not restart the music that is already playing.
    pub fn play(&mut self, mut voice: Voice, view: impl FnOnce() -> View) -> Result<u64, String> {
        self.bus(&voice.bus)?;
        if voice.loop_start_in(voice.length).unwrap_or(0.0) != voice.loop_start {
            return Err(match voice.looping {
                true => format!(
                    "`loop_start` must be at least {MIN_LOOP_SECONDS} s before the sound's end, which is at {:.2} s",
                    voice.length
                ),
                false => "`loop_start` is for a sound that loops\nadd `looping: true`".into(),
            });
        }
        if let Some(music) = self.music().filter(|_| voice.is_music) {
            if music.file == voice.file {
                return Ok(music.id);
            }
            music.stop(voice.fade);
        }
        let is_loop = |voice: &Voice| voice.looping && !voice.is_music;
        if is_loop(&voice) && self.playing().filter(|voice| is_loop(voice)).count() >= MAX_LOOPS {
            return Err(format!(
                "at most {MAX_LOOPS} looping sounds play at once\nstart a loop once, and keep what `play` gives to `stop()` it"
            ));
        }
        self.last_id += 1;
        voice.id = self.last_id;
        self.voices.push(voice);
        if self.voices.len() > MAX_VOICES {
            self.voices.remove(self.least_audible(view()));
        }
        Ok(self.last_id)
    }

    /// Voice stealing. Voices on one bus mask each other, so a flood on one bus spares the others. On a tie, a voice of
    /// the file with the most copies playing is stolen first, and then the oldest.
    fn least_audible(&self, view: View) -> usize {
        let (mut on_bus, mut copies) = (FxHashMap::<&str, u32>::default(), FxHashMap::<&str, u32>::default());
        for voice in &self.voices {
            *on_bus.entry(&voice.bus).or_default() += 1;
            *copies.entry(&voice.file).or_default() += 1;
        }
        let rank = |&index: &usize| {
            let voice = &self.voices[index];
            let priority = match voice.status {
                VoiceStatus::Finished => 0,
                VoiceStatus::Stopped if !voice.is_music => 1,
                VoiceStatus::Playing if !voice.looping && !voice.is_music => 2,
                _ => 3,
            };
            let bus_volume = if *voice.bus == *MASTER_BUS { 1.0 } else { self.settings(&voice.bus).volume };
            let audibility = voice.volume_and_pan(view).0 * bus_volume / f64::from(on_bus[&*voice.bus]);
            // Positive floats have the same order as their bit patterns.
            (priority, audibility.abs().to_bits(), Reverse(copies[&*voice.file]))
        };
        (0..self.voices.len()).min_by_key(rank).unwrap_or(0)
    }

    pub fn settings(&self, bus: &str) -> BusSettings {
        self.buses.get(bus).copied().unwrap_or_default()
    }

    /// Creates the bus on first use.
    pub fn bus(&mut self, name: &Rc<str>) -> Result<&mut BusSettings, String> {
        if self.buses.len() >= MAX_BUSES && !self.buses.contains_key(name) {
            return Err(format!("a game has at most {MAX_BUSES} buses, so there is no room for `{name}`"));
        }
        Ok(self.buses.entry(name.clone()).or_default())
    }

    /// Sounds play in real time, whatever `time.scale` and `time.paused` are.
    pub fn advance(&mut self, assets: &Assets, tick_rate: u32) {
        self.voices.retain(Voice::is_playing);
        for voice in self.voices.iter_mut().filter(|voice| !voice.is_paused) {
            voice.has_begun = true;
            voice.length = assets.get(&voice.file).map_or(voice.length, Sound::seconds);
            voice.played += voice.pitch / f64::from(tick_rate);
            if voice.looping {
                voice.played = voice.seconds_in(voice.length);
            } else if voice.played >= voice.length {
                voice.status = VoiceStatus::Finished;
            }
        }
    }

    pub fn on_node_freed(&mut self, id: NodeId) {
        self.playing().filter(|voice| voice.owner == Some(id)).for_each(|voice| voice.stop(0.0));
    }
}
