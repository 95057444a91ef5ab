//! Pausing, seeking, loop starts, and the effects of a bus.

use super::{LEFT, MixedAudio, RIGHT, SoundFixture, TONES};

/// Each is one of the mixer's two kinds of voice.
const FUNCTIONS: [&str; 2] = ["play", "music"];

/// Runs the statements once `tone.wav` has become a second long, with its channels swapped for the second half.
fn record_in_halves(statements: &str, seconds: f64) -> MixedAudio {
    let (header, samples) = TONES[0].1.split_at(44);
    let swapped: Vec<_> =
        samples.chunks(4).flat_map(|frame| [frame[2], frame[3], frame[0], frame[1]]).collect();
    // A size of 0 stands for the rest of the file.
    let wav = [&header[..40], &[0; 4], samples, &swapped].concat();
    let mut fixture = SoundFixture::new(&format!("fn update(dt) {{ if time.tick == 1 {{ {statements} }} }}"));
    fixture.edit_file("tone.wav", wav);
    fixture.record(seconds)
}

#[test]
fn a_paused_sound_is_silent_and_goes_on_from_its_place() {
    for function in FUNCTIONS {
        let script = format!(
            "let sound = audio.{function}(`tone.wav`);
             this.after(0.4, || sound.paused = true);
             this.after(0.8, || sound.paused = false);"
        );
        let output = record_in_halves(&script, 1.1);
        assert!(output.0[6000..9600].iter().all(|&frame| frame == [0.0; 2]), "{function}");
        output.assert_level(LEFT, 400.0, 0.86, 1.0);
        output.assert_level(LEFT, 800.0, 0.96, 1.0);
    }
}

#[test]
fn a_sound_starts_and_jumps_where_it_is_told() {
    for function in FUNCTIONS {
        let script = format!(
            "let sound = audio.{function}(`tone.wav`, #{{ seconds: 0.6 }}); this.after(0.2, || sound.seconds = 0.1);"
        );
        let output = record_in_halves(&script, 0.5);
        output.assert_level(LEFT, 800.0, 0.1, 1.0);
        output.assert_level(LEFT, 400.0, 0.3, 1.0);
        output.assert_level(LEFT, 800.0, 0.3, 0.0);
    }
}

#[test]
fn what_is_before_the_loop_start_plays_once_and_the_loop_has_no_gap() {
    for function in FUNCTIONS {
        let output = record_in_halves(
            &format!("audio.{function}(`tone.wav`, #{{ looping: true, loop_start: 0.5 }});"),
            1.7,
        );
        output.assert_level(LEFT, 400.0, 0.2, 1.0);
        [1.0, 1.2, 1.5].into_iter().for_each(|start| output.assert_level(LEFT, 800.0, start, 1.0));
    }
}

#[test]
fn a_low_pass_filter_muffles_only_its_bus_until_it_is_opened() {
    let output = SoundFixture::ready(
        "audio.music(`tone.wav`);
         audio.play(`high.wav`, #{ looping: true });
         this.after(0.1, || audio.set_low_pass(`music`, 400));
         this.after(0.3, || audio.set_low_pass(`music`, 20000));",
    )
    .record(0.5);
    for (start, low, high) in [(0.04, 1.0, 1.0), (0.2, 0.71, 0.24), (0.4, 1.0, 1.0)] {
        output.assert_level(LEFT, 400.0, start, low);
        output.assert_level(RIGHT, 800.0, start, high);
        output.assert_level(RIGHT, 1600.0, start, 1.0);
    }
}

#[test]
fn reverb_dies_away_in_its_time() {
    for (seconds, decibels) in [(1, 30.0), (3, 10.0)] {
        let script = format!("audio.set_reverb(`master`, 0.5, {seconds}); audio.play(`tone.wav`);");
        let output = SoundFixture::ready(&script).record(1.4);
        let power =
            |start: usize| output.0[start..start + 2400].as_flattened().iter().map(|it| it * it).sum::<f32>();
        let fall = 10.0 * (power(7800) / power(13_800)).log10();
        assert!(power(7800) > 0.1 && (fall - decibels).abs() < 4.0, "{fall} dB in half a second");
    }
}
