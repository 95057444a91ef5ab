//! Sound effects, music and buses.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_assets::Sound;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Result, Text, Value, Vm, error_with_help};
use hotfoot_world::project_path;

use super::annotations::annotated_parameters;
use super::options::{OptionNames, option_help};
use super::strings::{BusName, SoundFile};
use crate::convert::id_of;
use crate::handle::handle;
use crate::host::HostAccess;
use crate::project::SOUND;
use crate::sim::nodes::PropertyMap;
use crate::state::GameState;
use crate::state::audio::{BusSettings, Voice};

/// 12 dB of gain, for a file that was recorded quietly.
const MAX_VOLUME: f64 = 4.0;
/// Four octaves either way. Mixing takes time in proportion to the pitch.
const PITCH_RANGE: (f64, f64) = (1.0 / 16.0, 16.0);
/// In seconds.
const MAX_FADE: f64 = 600.0;
/// In seconds: a day, which is far longer than any file.
const MAX_SEEK: f64 = 86_400.0;
/// In Hz: the range of hearing.
const LOW_PASS_RANGE: (f64, f64) = (20.0, BusSettings::NO_LOW_PASS);
/// In seconds: from a cupboard to a cathedral.
const REVERB_RANGE: (f64, f64) = (0.1, 10.0);
const OPTIONS: [&str; 9] =
    ["volume", "pitch", "position", "bus", "looping", "loop_start", "fade", "seconds", "paused"];

annotated_parameters! {
    SoundOptions(PropertyMap) = OptionNames(|| OPTIONS.into());
}

handle!(Audio, "audio");
handle!(SoundHandle, "sound");

/// Clamps a number to its range. Numbers are often computed, so one that overshoots is not an error.
fn clamped(name: &str, number: f64, (low, high): (f64, f64)) -> Result<f64> {
    if number.is_nan() {
        Err(format!("`{name}` must be a number, not NaN").into())
    } else {
        Ok(number.clamp(low, high))
    }
}

fn fade(seconds: f64) -> Result<f64> {
    clamped("fade", seconds, (0.0, MAX_FADE))
}

fn bus(name: &str) -> Rc<str> {
    name.to_lowercase().into()
}

fn set_option(vm: &Vm, voice: &mut Voice, name: &str, value: Value) -> Result<()> {
    let wrong = |wanted: &str| format!("`{name}` must be {wanted}, not {}", vm.debug(&value));
    let number = || value.as_number().ok_or_else(|| wrong("a number"));
    match (name, &value) {
        ("volume", _) => voice.volume = clamped(name, number()?, (0.0, MAX_VOLUME))?,
        ("pitch", _) => voice.pitch = clamped(name, number()?, PITCH_RANGE)?,
        ("fade", _) => voice.fade = fade(number()?)?,
        ("loop_start", _) => voice.loop_start = clamped(name, number()?, (0.0, MAX_SEEK))?,
        ("seconds", _) => {
            (voice.played, voice.seeks) = (clamped(name, number()?, (0.0, MAX_SEEK))?, voice.seeks + 1)
        }
        ("position", Value::Vector(position)) if position.is_finite() => voice.position = Some(*position),
        ("position", Value::Unit) => voice.position = None,
        ("position", _) => return Err(wrong("a finite vector").into()),
        ("bus", Value::Text(text)) => voice.bus = bus(text),
        ("bus", _) => return Err(wrong("a string").into()),
        ("looping", Value::Bool(looping)) => voice.looping = *looping,
        ("paused", Value::Bool(is_paused)) => voice.is_paused = *is_paused,
        ("looping" | "paused", _) => return Err(wrong("true or false").into()),
        _ => {
            let help = option_help(name, &OPTIONS);
            return Err(error_with_help(format!("a sound has no option `{name}`"), help));
        }
    }
    Ok(())
}

fn play(vm: &Vm, file: &str, options: PropertyMap, is_music: bool) -> Result<SoundHandle> {
    let file: Rc<str> = project_path(file)?.into();
    let sound = vm.project().asset(SOUND, &file)?.get::<Sound>(&file).cloned();
    let mut voice = Voice::new(file, &sound.ok_or("the sound did not load")?, is_music);
    for (name, value) in options {
        set_option(vm, &mut voice, &name, value)?;
    }
    voice.owner = (voice.looping && !is_music).then(|| id_of(vm.current_node()));
    let GameState { audio, tree, .. } = &mut *vm.state_mut();
    Ok(SoundHandle(audio.play(voice, || tree.view())?))
}

impl SoundHandle {
    /// `None` once it has ended.
    fn voice(self, vm: &Vm) -> Option<Voice> {
        vm.state_mut().audio.voice(self.0).cloned()
    }

    fn set(self, vm: &Vm, name: &str, value: Value) -> Result<()> {
        let Some(mut voice) = self.voice(vm) else { return Ok(()) };
        set_option(vm, &mut voice, name, value)?;
        if let Some(playing) = vm.state_mut().audio.voice(self.0) {
            *playing = voice;
        }
        Ok(())
    }

    fn stop(self, vm: &Vm, seconds: f64) -> Result<()> {
        let seconds = fade(seconds)?;
        vm.state_mut().audio.voice(self.0).into_iter().for_each(|voice| voice.stop(seconds));
        Ok(())
    }
}

fn stop_all(vm: &Vm, is_music: bool, seconds: f64) -> Result<()> {
    let seconds = fade(seconds)?;
    vm.state_mut()
        .audio
        .playing()
        .filter(|voice| voice.is_music == is_music)
        .for_each(|voice| voice.stop(seconds));
    Ok(())
}

pub(super) fn declare(api: &mut Api) {
    api.section("Sound", Availability::Game);
    api.global("audio", "Sound effects and music.", Global::Constant(Audio(0).value()));
    api.function("audio.play(sound_file)", "Plays an effect.", |vm: &Vm, _: Audio, file: SoundFile| {
        play(vm, &file, PropertyMap::default(), false)
    });
    api.function(
        "audio.play(sound_file, options)",
        "The same, with any of `volume`, `pitch`, `position`, `bus`, `looping`, `loop_start`, `fade`, `seconds` and `paused`.",
        |vm: &Vm, _: Audio, file: SoundFile, options: SoundOptions| play(vm, &file, options.0, false),
    );
    api.function(
        "audio.music(sound_file)",
        "Loops a piece of music in place of the last. One that is playing already is left alone.",
        |vm: &Vm, _: Audio, file: SoundFile| play(vm, &file, PropertyMap::default(), true),
    );
    api.function(
        "audio.music(sound_file, options)",
        "The same, with the options of `play`. `fade` is the seconds of the cross-fade.",
        |vm: &Vm, _: Audio, file: SoundFile, options: SoundOptions| play(vm, &file, options.0, true),
    );
    api.getter("audio.current_music", "The file of the music that is playing.", |vm: &Vm, _: Audio| {
        vm.state_mut().audio.music().map(|music| Text::from(&*music.file))
    });
    api.function("audio.stop_music()", "Stops the music.", |vm: &Vm, _: Audio| stop_all(vm, true, 0.0));
    api.function(
        "audio.stop_music(fade)",
        "Fades it out over that many seconds.",
        |vm: &Vm, _: Audio, fade: f64| stop_all(vm, true, fade),
    );
    api.function("audio.stop_effects()", "Stops every effect.", |vm: &Vm, _: Audio| stop_all(vm, false, 0.0));
    declare_buses(api);
    declare_playing(api);
}

fn set_reverb(vm: &Vm, _: Audio, name: BusName, amount: f64, seconds: f64) -> Result<()> {
    let reverb = (clamped("amount", amount, (0.0, 1.0))?, clamped("seconds", seconds, REVERB_RANGE)?);
    Ok(vm.state_mut().audio.bus(&bus(&name)).map(|bus| (bus.reverb, bus.reverb_seconds) = reverb)?)
}

fn declare_buses(api: &mut Api) {
    let settings = |vm: &Vm, name: &BusName| vm.state().audio.settings(&bus(name));
    api.function(
        "audio.set_volume(bus, volume)",
        "Sets a bus from 0 to 1: `\"master\"`, `\"effects\"`, `\"music\"` or a name of your own.",
        |vm: &Vm, _: Audio, name: BusName, volume: f64| -> Result<()> {
            let volume = clamped("volume", volume, (0.0, 1.0))?;
            Ok(vm.state_mut().audio.bus(&bus(&name)).map(|bus| bus.volume = volume)?)
        },
    );
    api.function(
        "audio.volume(bus)",
        "A bus's volume. It is 1 until it is set.",
        move |vm: &Vm, _: Audio, name: BusName| settings(vm, &name).volume,
    );
    api.function(
        "audio.set_low_pass(bus, hertz)",
        "Muffles a bus above that frequency, from 20 up. At 20000 the filter is off.",
        |vm: &Vm, _: Audio, name: BusName, hertz: f64| -> Result<()> {
            let hertz = clamped("hertz", hertz, LOW_PASS_RANGE)?;
            Ok(vm.state_mut().audio.bus(&bus(&name)).map(|bus| bus.low_pass = hertz)?)
        },
    );
    api.function(
        "audio.low_pass(bus)",
        "A bus's cutoff. It is 20000 until it is set.",
        move |vm: &Vm, _: Audio, name: BusName| settings(vm, &name).low_pass,
    );
    api.function(
        "audio.set_reverb(bus, amount)",
        "Gives a bus reverb, from 0 for none to 1 for nothing else.",
        move |vm: &Vm, audio: Audio, name: BusName, amount: f64| {
            let seconds = settings(vm, &name).reverb_seconds;
            set_reverb(vm, audio, name, amount, seconds)
        },
    );
    let help =
        "The same, with the seconds that it takes to die away, from 0.1 to 10. They are 1.5 until set.";
    api.function("audio.set_reverb(bus, amount, seconds)", help, set_reverb);
    api.function(
        "audio.reverb(bus)",
        "A bus's amount of reverb. It is 0 until it is set.",
        move |vm: &Vm, _: Audio, name: BusName| settings(vm, &name).reverb,
    );
}

fn declare_playing(api: &mut Api) {
    api.getter("sound.playing", "False once it has ended or been stopped.", |vm: &Vm, sound: SoundHandle| {
        sound.voice(vm).is_some()
    });
    api.function("sound.stop()", "Stops it.", |vm: &Vm, sound: SoundHandle| sound.stop(vm, 0.0));
    api.function(
        "sound.stop(fade)",
        "Fades it out over that many seconds.",
        |vm: &Vm, sound: SoundHandle, fade: f64| sound.stop(vm, fade),
    );
    api.getter(
        "sound.paused",
        "Whether it is held where it is, in silence. It still counts as `playing`.",
        |vm: &Vm, sound: SoundHandle| sound.voice(vm).is_some_and(|voice| voice.is_paused),
    );
    api.setter("sound.paused", |vm: &Vm, sound: SoundHandle, is_paused: bool| {
        sound.set(vm, "paused", Value::Bool(is_paused))
    });
    api.getter(
        "sound.seconds",
        "How far into its file it is. Setting it jumps there. 0 once it has ended.",
        |vm: &Vm, sound: SoundHandle| sound.voice(vm).map_or(0.0, |voice| voice.seconds()),
    );
    api.setter("sound.seconds", |vm: &Vm, sound: SoundHandle, seconds: f64| {
        sound.set(vm, "seconds", Value::Float(seconds))
    });
    api.getter(
        "sound.volume",
        "From 0 to 4, where 1 is as recorded. 0 once it has ended.",
        |vm: &Vm, sound: SoundHandle| sound.voice(vm).map_or(0.0, |voice| voice.volume),
    );
    api.setter("sound.volume", |vm: &Vm, sound: SoundHandle, volume: f64| {
        sound.set(vm, "volume", Value::Float(volume))
    });
    api.getter(
        "sound.pitch",
        "Its speed: 2 is an octave higher and half as long.",
        |vm: &Vm, sound: SoundHandle| sound.voice(vm).map_or(1.0, |voice| voice.pitch),
    );
    api.setter("sound.pitch", |vm: &Vm, sound: SoundHandle, pitch: f64| {
        sound.set(vm, "pitch", Value::Float(pitch))
    });
    api.getter(
        "sound.position",
        "Where it is in the world.",
        |vm: &Vm, sound: SoundHandle| -> Option<DVec2> { sound.voice(vm)?.position },
    );
    api.setter("sound.position", |vm: &Vm, sound: SoundHandle, position: Value| {
        sound.set(vm, "position", position)
    });
}
