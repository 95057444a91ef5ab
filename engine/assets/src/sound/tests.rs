use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

const TONES: [(&str, &[u8]); 4] = [
    ("wav", include_bytes!("fixtures/tone.wav")),
    ("ogg", include_bytes!("fixtures/tone.ogg")),
    ("mp3", include_bytes!("fixtures/tone.mp3")),
    ("flac", include_bytes!("fixtures/tone.flac")),
];

/// `format` is 1 for integers and 3 for floats.
fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (size, block) = (data.len() as u32, channels * bits / 8);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        data,
    ];
    parts.concat()
}

fn decoded(sound: &Sound) -> Vec<SoundFrame> {
    let (mut reader, mut frames) = (sound.reader().unwrap(), Vec::new());
    while let Some(packet) = reader.decode().unwrap() {
        frames.extend(packet);
    }
    frames
}

#[test]
fn every_format_has_its_exact_length_whether_decoded_or_skipped() {
    for (format, bytes) in TONES {
        let sound = Sound::load(bytes.to_vec()).unwrap();
        assert!((sound.seconds() - 0.5).abs() < 0.001, "{format}: {sound:?}");
        let mut reader = sound.reader().unwrap();
        let skipped: usize = std::iter::from_fn(|| reader.skip().unwrap()).sum();
        assert_eq!([decoded(&sound).len(), skipped], [sound.frames(); 2], "{format}");
    }
}

#[test]
fn mono_is_on_both_sides_and_wild_floats_are_tamed() {
    let data = [0.25, f32::NAN, f32::INFINITY, -7.0].map(f32::to_le_bytes).concat();
    let sound = Sound::load(wav(3, 1, 8000, 32, &data)).unwrap();
    assert_eq!(decoded(&sound), [[0.25; 2], [0.0; 2], [1.0; 2], [-1.0; 2]]);
}

#[test]
fn a_long_sound_is_counted_and_checked_to_its_end() {
    let mut bytes = wav(1, 1, 8000, 8, &vec![128; SHORT_FRAMES * 2]);
    let sound = Sound::load(bytes.clone()).unwrap();
    assert_eq!((sound.frames(), sound.is_short()), (SHORT_FRAMES * 2, false));
    bytes.truncate(bytes.len() - 100);
    assert_eq!(Sound::load(bytes).unwrap_err(), "the sound is cut short or damaged");
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let silence = |seconds: usize| wav(1, 1, 1000, 8, &vec![128; seconds * 1000]);
    assert!(Sound::load(silence(MOST_SECONDS)).is_ok());
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (b"version https://git-lfs".repeat(9), "not a sound in WAV"),
        (wav(1, 6, 8000, 16, &[0; 120]), "6 channels"),
        (wav(1, 1, 5, 16, &[0; 120]), "the sample rate is 5 Hz"),
        (wav(1, 1, 8000, 16, &[]), "no samples"),
        (silence(MOST_SECONDS + 1), "the limit is 60 minutes"),
    ] {
        let error = Sound::load(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let mut random = Pcg32::seed_from_u64(1);
    for (format, bytes) in TONES {
        for _ in 0..100 {
            let length = random.next_u32() as usize % bytes.len();
            let result = Sound::load(bytes[..length].to_vec());
            assert!(result.is_err(), "{format} at {length} of {} bytes: {result:?}", bytes.len());
        }
    }
}

/// WAV and MP3 have no checksums, so most damage to them is only noise.
#[test]
fn a_damaged_file_is_refused_or_plays_to_its_end() {
    let mut random = Pcg32::seed_from_u64(2);
    for (format, whole) in TONES {
        let (intact, mut refused) = (decoded(&Sound::load(whole.to_vec()).unwrap()), 0);
        for round in 0..150 {
            let (mut bytes, span) = (whole.to_vec(), if round % 2 == 0 { 64 } else { whole.len() });
            for _ in 0..=round % 3 {
                bytes[random.next_u32() as usize % span] = random.next_u32() as u8;
            }
            let Ok(sound) = Sound::load(bytes) else {
                refused += 1;
                continue;
            };
            let frames = decoded(&sound);
            assert_eq!(frames.len(), sound.frames(), "{format}, round {round}");
            assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
            assert!(format != "ogg" || frames == intact, "round {round}");
        }
        assert!(refused > 0, "{format}");
    }
}
