//! End-to-end audio tests, from a script to the mixed samples.

mod control;
pub(super) mod pace;

use std::sync::Arc;

use hotfoot_assets::MemoryFiles;
use hotfoot_game::{Launch, SoundCommand};
use hotfoot_tools::LiveGame;
use kira::backend::Renderer;

use super::mixer::Mixer;

/// Half a second at half of full scale: 400 Hz on the left and 800 Hz on the right.
const TONES: [(&str, &[u8]); 4] = [
    ("tone.wav", include_bytes!("../../../../assets/src/sound/fixtures/tone.wav")),
    ("tone.ogg", include_bytes!("../../../../assets/src/sound/fixtures/tone.ogg")),
    ("tone.mp3", include_bytes!("../../../../assets/src/sound/fixtures/tone.mp3")),
    ("tone.flac", include_bytes!("../../../../assets/src/sound/fixtures/tone.flac")),
];
const RATE: usize = 12_000;
const TICK_RATE: usize = 50;
const LEFT: usize = 0;
const RIGHT: usize = 1;

struct SoundFixture {
    files: Arc<MemoryFiles>,
    game: LiveGame,
    mixer: Mixer,
    renderer: Renderer,
}

struct MixedAudio(Vec<[f32; 2]>);

impl SoundFixture {
    fn new(script: &str) -> Self {
        pace::reset();
        let files = Arc::new(MemoryFiles::new(TONES));
        let settings =
            format!("[game]\nmain_scene = 'main.toml'\ntick_rate = {TICK_RATE}\n[window]\nsize = [200, 100]");
        files.write("project.toml", settings);
        files.write("main.toml", "script = 'main.rhai'");
        files.write("main.rhai", script);
        files.write("high.wav", wav_at_twice_the_pitch());
        let game = LiveGame::new(files.clone(), Launch { live: true, ..Launch::default() }, |_| {});
        let (mixer, renderer) = Mixer::new(RATE as u32);
        Self { files, game, mixer, renderer }
    }

    fn ready(statements: &str) -> Self {
        Self::new(&format!("fn ready() {{ {statements} }}"))
    }

    fn record(&mut self, seconds: f64) -> MixedAudio {
        let mut frames = vec![[0.0; 2]; (seconds * RATE as f64).round() as usize];
        for tick in frames.chunks_mut(RATE / TICK_RATE) {
            self.mixer.execute(self.game.take_sounds());
            pace::wait_to_mix(1.0 / TICK_RATE as f64);
            self.renderer.on_start_processing();
            self.renderer.process(tick.as_flattened_mut(), 2);
            self.game.tick();
        }
        assert_eq!(self.game.problems(), []);
        MixedAudio(frames)
    }

    fn edit_file(&mut self, path: &str, contents: impl AsRef<[u8]>) {
        self.files.write(path, contents);
        self.game.reload(Some([path.to_owned()].into()));
    }

    fn error(&self) -> String {
        self.game.problems().iter().map(ToString::to_string).collect()
    }
}

/// The same samples at twice the rate: a quarter of a second, 800 Hz on the left.
fn wav_at_twice_the_pitch() -> Vec<u8> {
    let mut wav = TONES[0].1.to_vec();
    wav[24..32].copy_from_slice(&[16_000_u32, 64_000].map(u32::to_le_bytes).concat());
    wav
}

impl MixedAudio {
    /// The amplitude of one frequency in one channel, over the 40 ms from `start`, relative to that of the test tones.
    fn level(&self, channel: usize, hertz: f64, start: f64) -> f64 {
        let frames = &self.0[(start * RATE as f64) as usize..][..RATE / 25];
        let sum = frames.iter().enumerate().map(|(index, frame)| {
            glam::DVec2::from_angle(std::f64::consts::TAU * hertz * index as f64 / RATE as f64)
                * f64::from(frame[channel])
        });
        sum.sum::<glam::DVec2>().length() * 4.0 / frames.len() as f64
    }

    #[track_caller]
    fn assert_level(&self, channel: usize, hertz: f64, start: f64, wanted: f64) {
        let level = self.level(channel, hertz, start);
        assert!((level - wanted).abs() < 0.06, "{hertz} Hz at {start} s is {level}, not {wanted}");
    }

    fn is_silent_from(&self, start: f64) -> bool {
        self.0[(start * RATE as f64) as usize..].iter().all(|&frame| frame == [0.0; 2])
    }
}

#[test]
fn every_format_plays_once_as_an_effect_with_volume_and_pitch() {
    for (file, _) in TONES {
        let plain = SoundFixture::ready(&format!("audio.play(`{file}`);")).record(0.6);
        for start in [0.02, 0.44] {
            plain.assert_level(LEFT, 400.0, start, 1.0);
            plain.assert_level(RIGHT, 800.0, start, 1.0);
            plain.assert_level(LEFT, 800.0, start, 0.0);
        }
        assert!(plain.is_silent_from(0.51), "{file}");

        let changed =
            SoundFixture::ready(&format!("audio.play(`{file}`, #{{ volume: 0.25, pitch: 2 }});")).record(0.4);
        changed.assert_level(LEFT, 800.0, 0.1, 0.25);
        changed.assert_level(LEFT, 400.0, 0.1, 0.0);
        assert!(changed.is_silent_from(0.26), "{file}");
    }
}

#[test]
fn every_format_loops_as_music_with_no_gap_and_is_left_alone_when_asked_for_again() {
    for (file, _) in TONES {
        let music = SoundFixture::new(&format!("fn update(dt) {{ audio.music(`{file}`); }}")).record(1.2);
        // The second and the last of these span the loop point.
        [0.1, 0.5, 0.8, 1.0].into_iter().for_each(|start| music.assert_level(LEFT, 400.0, start, 1.0));
    }
}

#[test]
fn a_long_effect_is_streamed() {
    const HEADER: usize = 44;
    let (header, samples) = TONES[0].1.split_at(HEADER);
    let mut wav = [header, &samples.repeat(150)].concat();
    for (at, counted_from) in [(4, 8), (HEADER - 4, HEADER)] {
        let size = (wav.len() - counted_from) as u32;
        wav[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    assert!(!hotfoot_assets::Sound::load(wav.clone()).unwrap().is_short());
    let mut fixture = SoundFixture::new(
        "fn update(dt) { if time.tick == 1 { audio.play(`tone.wav`, #{ volume: 0.5 }); } }",
    );
    fixture.edit_file("tone.wav", wav);
    fixture.record(0.8).assert_level(LEFT, 400.0, 0.7, 0.5);
}

#[test]
fn position_pans_across_the_view_and_fades_outside_it() {
    for (x, left, right) in
        [(100, 1.0, 1.0), (0, 1.34, 0.45), (200, 0.45, 1.34), (300, 0.22, 0.67), (400, 0.0, 0.0)]
    {
        let output = SoundFixture::ready(&format!("audio.play(`tone.wav`, #{{ position: vec2({x}, 50) }});"))
            .record(0.2);
        output.assert_level(LEFT, 400.0, 0.1, left);
        output.assert_level(RIGHT, 800.0, 0.1, right);
    }
}

#[test]
fn position_is_heard_from_the_camera() {
    let output = SoundFixture::ready(
        "this.add(`Camera`, #{ position: vec2(1000, 50) }); audio.play(`tone.wav`, #{ position: vec2(900, 50) });",
    )
    .record(0.2);
    output.assert_level(LEFT, 400.0, 0.1, 1.34);
    output.assert_level(RIGHT, 800.0, 0.1, 0.45);
}

#[test]
fn a_loop_is_adjusted_paused_and_stopped() {
    let output = SoundFixture::new(
        "let hum = audio.play(`tone.wav`, #{ looping: true });
         fn ready() {
             this.after(0.6, || { this.hum.volume = 0.5; this.hum.pitch = 1.5; this.hum.position = vec2(0, 0); });
             this.after(0.8, || this.hum.stop(0.4));
         }",
    )
    .record(1.4);
    output.assert_level(LEFT, 400.0, 0.48, 1.0);
    output.assert_level(LEFT, 600.0, 0.7, 0.67);
    output.assert_level(LEFT, 600.0, 0.98, 0.47);
    assert!(output.is_silent_from(1.25));

    for ending in ["time.paused = true", "this.free()"] {
        let script =
            format!("audio.play(`tone.wav`, #{{ looping: true }}); this.after(0.1, || {{ {ending}; }});");
        let output = SoundFixture::ready(&script).record(0.3);
        output.assert_level(LEFT, 400.0, 0.02, 1.0);
        assert!(output.is_silent_from(0.16), "{ending}");
    }
}

#[test]
fn a_cross_fade_keeps_the_power_level() {
    let output = SoundFixture::ready(
        "audio.music(`tone.flac`);
         this.after(0.2, || audio.music(`high.wav`, #{ fade: 1 }));
         this.after(1.4, || audio.stop_music(0.2));",
    )
    .record(1.8);
    for start in [0.1, 0.3, 0.5, 0.68, 0.9, 1.1, 1.3] {
        let power = output.level(LEFT, 400.0, start).powi(2) + output.level(LEFT, 800.0, start).powi(2);
        assert!((power - 1.0).abs() < 0.1, "{power} at {start} s");
    }
    output.assert_level(LEFT, 800.0, 0.1, 0.0);
    output.assert_level(LEFT, 800.0, 0.68, 0.71);
    output.assert_level(LEFT, 400.0, 1.3, 0.0);
    assert!(output.is_silent_from(1.65));
}

#[test]
fn buses_scale_their_own_sounds_and_the_master_scales_all() {
    let output = SoundFixture::ready(
        "audio.set_volume(`Music`, 0.5);
         audio.music(`tone.ogg`);
         audio.play(`high.wav`, #{ bus: `voices`, looping: true });
         this.after(0.1, || audio.set_volume(`voices`, 0.4));
         this.after(0.2, || audio.set_volume(`master`, 0.5));
         this.after(0.3, || audio.set_volume(`master`, 0));",
    )
    .record(0.5);
    for (start, music, voices) in [(0.02, 0.5, 1.0), (0.14, 0.5, 0.4), (0.24, 0.25, 0.2)] {
        output.assert_level(LEFT, 400.0, start, music);
        output.assert_level(LEFT, 800.0, start, voices);
    }
    assert!(output.is_silent_from(0.36));
    assert!(
        SoundFixture::ready("audio.set_volume(`master`, 0); audio.play(`tone.wav`);")
            .record(0.1)
            .is_silent_from(0.0)
    );
}

#[test]
fn a_changed_sound_is_hot_reloaded_while_it_plays_and_a_broken_file_is_not() {
    for (file, whole) in TONES {
        for start in ["audio.music(FILE)", "audio.play(FILE, #{ looping: true })", "audio.play(FILE)"] {
            let mut fixture = SoundFixture::ready(&start.replace("FILE", &format!("`{file}`")));
            fixture.record(0.06).assert_level(LEFT, 400.0, 0.02, 1.0);
            fixture.edit_file(file, &whole[..whole.len() / 2]);
            assert!(fixture.error().contains("cut short"), "{}", fixture.error());
            assert_eq!(fixture.game.take_sounds(), []);
            fixture.edit_file(file, wav_at_twice_the_pitch());
            let output = fixture.record(0.1);
            output.assert_level(LEFT, 800.0, 0.04, 1.0);
            output.assert_level(LEFT, 400.0, 0.04, 0.0);
        }
    }
}

#[test]
fn a_tick_that_fails_is_silent_until_it_is_fixed_and_earlier_ones_do_not_sound_again() {
    let script = |end| format!("fn update(dt) {{ audio.play(`tone.wav`); if time.tick == 3 {{ {end} }} }}");
    let mut fixture = SoundFixture::new(&script("audio.set_volume(`master`, 0); throw 1;"));
    let tick = |fixture: &mut SoundFixture| {
        fixture.game.tick();
        fixture.game.take_sounds()
    };
    assert_eq!([(); 4].map(|()| tick(&mut fixture).len()), [1, 1, 0, 0]);
    fixture.edit_file("main.rhai", script(""));
    assert!(matches!(tick(&mut fixture)[..], [SoundCommand::Play { voice: 3, .. }]));
}

#[test]
fn a_flood_of_effects_leaves_the_music_playing() {
    let output = SoundFixture::new(
        "fn ready() { audio.music(`tone.wav`); }
         fn update(dt) { for n in 0..200 { audio.play(`high.wav`, #{ volume: 0.002 }); } }",
    )
    .record(0.2);
    output.assert_level(LEFT, 400.0, 0.15, 1.0);
    assert!((0.01..0.3).contains(&output.level(LEFT, 800.0, 0.15)));
}

#[test]
fn mistakes_are_errors_with_their_place() {
    for (statement, cause) in [
        ("let name = `tome`; audio.play(name + `.wav`)", "did you mean `tone.wav`"),
        ("let name = `main`; audio.music(name + `.toml`)", "`main.toml`: this is not a sound in WAV"),
        ("audio.play(`tone.wav`, #{ volumn: 1 })", "did you mean `volume`"),
        ("audio.play(`tone.wav`, #{ pitch: `high` })", "`pitch` must be a number"),
        ("audio.play(`tone.wav`, #{ position: 3 })", "`position` must be a finite vector"),
        ("audio.play(`tone.wav`, #{ loop_start: 0.1 })", "`loop_start` is for a sound that loops"),
        ("audio.music(`tone.wav`, #{ loop_start: 0.45 })", "before the sound's end, which is at 0.50 s"),
        ("audio.set_volume(`music`, 0.0 / 0.0)", "NaN"),
        ("for n in 0..33 { audio.set_volume(`bus ${n}`, 1) }", "no room for `bus 32`"),
        ("for n in 0..33 { audio.play(`tone.wav`, #{ looping: true }) }", "at most 32 looping"),
    ] {
        let error = SoundFixture::ready(statement).error();
        assert!(error.contains(cause) && error.contains("main.rhai:1:"), "{error}");
    }
}
