use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

const TONES: [(&str, &[u8]); 7] = [
    ("wav", include_bytes!("fixtures/tone.wav")),
    ("ogg", include_bytes!("fixtures/tone.ogg")),
    ("mp3", include_bytes!("fixtures/tone.mp3")),
    ("flac", include_bytes!("fixtures/tone.flac")),
    ("aiff", include_bytes!("fixtures/tone.aiff")),
    ("ima", include_bytes!("fixtures/ima.wav")),
    ("microsoft", include_bytes!("fixtures/microsoft.wav")),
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

/// In mono at 8 kHz.
fn aifc(codec: &[u8; 4], bits: u8, frames: u8, data: &[u8]) -> Vec<u8> {
    let common =
        [b"COMM\0\0\0\x17\0\x01\0\0\0", &[frames, 0, bits, 0x40, 0x0b, 0xfa][..], &[0; 7], codec, &[0; 2]];
    [b"FORM\0\0\0\0AIFC", &common.concat()[..], b"SSND\0\0\0", &[data.len() as u8 + 8], &[0; 8], data]
        .concat()
}

/// A tag whose text looks like the start of an MP3 frame.
const ID3: &[u8] = b"ID3\x03\0\0\0\0\0\x04\xff\xfb\x90\0";

/// One page of stream 0, with one short packet.
fn ogg_page(flags: u8, sequence: u8, packet: &[u8]) -> Vec<u8> {
    let mut page =
        [b"OggS\0", &[flags][..], &[0; 12], &[sequence], &[0; 7], &[1, packet.len() as u8], packet].concat();
    ogg::update_checksum(&mut page);
    page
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
fn aiff_and_adpcm_give_the_samples_that_they_were_made_from() {
    let [plain, .., aiff, ima, microsoft] =
        TONES.map(|(_, bytes)| decoded(&Sound::load(bytes.to_vec()).unwrap()));
    assert_eq!(aiff, plain);
    for lossy in [ima, microsoft] {
        assert_eq!(lossy.len(), plain.len());
        let error = lossy.as_flattened().iter().zip(plain.as_flattened()).map(|(a, b)| (a - b).abs());
        assert!(error.sum::<f32>() / 8000.0 < 0.02);
    }
    for (codec, bits, data) in [
        (b"NONE", 8, &[0xc0][..]),
        (b"raw ", 8, &[0x40]),
        (b"twos", 24, &[0xc0, 0, 0]),
        (b"sowt", 16, &[0, 0xc0]),
        (b"FL32", 32, &(-0.5_f32).to_be_bytes()),
    ] {
        let sound = Sound::load(aifc(codec, bits, 1, data)).unwrap();
        assert_eq!((sound.sample_rate(), decoded(&sound)), (8000, vec![[-0.5; 2]]), "{bits}");
    }
}

#[test]
fn a_seek_goes_on_with_the_same_samples() {
    let long = [("long ogg", &include_bytes!("../../../../assets/sounds/door.ogg")[..])];
    for (format, bytes) in TONES.into_iter().chain(long) {
        let sound = Sound::load(bytes.to_vec()).unwrap();
        let whole = decoded(&sound);
        for target in [1, whole.len() / 2, whole.len() - 1] {
            let (mut reader, mut rest) = (sound.reader().unwrap(), Vec::new());
            let position = reader.seek_ahead(target);
            while let Some(packet) = reader.decode().unwrap() {
                rest.extend(packet);
            }
            assert!(position <= target && target - position < 2048, "{format}: {position} for {target}");
            assert!(rest == whole[position..], "{format} from {target}");
        }
    }
}

#[test]
fn mono_is_on_both_sides_and_invalid_floats_are_clamped() {
    let data = [0.25, f32::NAN, f32::INFINITY, -7.0].map(f32::to_le_bytes).concat();
    let sound = Sound::load(wav(3, 1, 8000, 32, &data)).unwrap();
    assert_eq!(decoded(&sound), [[0.25; 2], [0.0; 2], [1.0; 2], [-1.0; 2]]);
}

#[test]
fn a_long_sound_is_counted_and_checked_to_its_end() {
    let mut bytes = wav(1, 1, 8000, 8, &vec![128; MAX_SHORT_FRAMES * 2]);
    let sound = Sound::load(bytes.clone()).unwrap();
    assert_eq!((sound.frames(), sound.is_short()), (MAX_SHORT_FRAMES * 2, false));
    bytes.truncate(bytes.len() - 5000);
    let sound = Sound::load(bytes.clone()).unwrap();
    assert_eq!((sound.frames(), sound.is_truncated()), (MAX_SHORT_FRAMES * 2 - 5000, true));
    bytes.truncate(bytes.len() / 2);
    assert_eq!(Sound::load(bytes).unwrap_err(), "the sound is cut short or damaged");
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let silence = |seconds: usize| wav(1, 1, 1000, 8, &vec![128; seconds * 1000]);
    assert!(Sound::load(silence(MAX_SECONDS)).is_ok());
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (b"version https://git-lfs".repeat(9), "not a sound in WAV"),
        (wav(1, 6, 8000, 16, &[0; 120]), "6 channels"),
        (wav(1, 1, 5, 16, &[0; 120]), "the sample rate is 5 Hz"),
        (wav(1, 1, 8000, 16, &[]), "no samples"),
        (wav(2, 1, 8000, 4, &[0; 120]), "cut short or damaged"),
        (wav(0x11, 1, 8000, 3, &[0; 120]), "encoded as 3-bit ADPCM"),
        (wav(0x10, 1, 8000, 4, &[0; 120]), "a kind of ADPCM other than"),
        (wav(0x1234, 1, 8000, 4, &[0; 120]), "codec number 0x1234"),
        (ogg_page(2, 0, b"OpusHead\x01\x02"), "encoded as Opus"),
        (b"\0\0\0\x20ftypM4A mp4a".into(), "encoded as AAC"),
        ([ID3, b"\xff\xf1\x50\x80"].concat(), "encoded as AAC"),
        (aifc(b"ima4", 4, 1, &[0; 34]), "4-bit `ima4` in an AIFF file"),
        (silence(MAX_SECONDS + 1), "the limit is 60 minutes"),
    ] {
        let error = Sound::load(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_half_written_file_is_refused() {
    let mut random = Pcg32::seed_from_u64(1);
    for (format, bytes) in TONES {
        for _ in 0..100 {
            let length = random.next_u32() as usize % (bytes.len() * 2 / 3);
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

#[test]
fn a_wav_with_an_odd_header_plays_whole() {
    let data: Vec<u8> = (0..400_i16).flat_map(|step| (step * 80).to_le_bytes()).collect();
    let plain = wav(1, 1, 8000, 16, &data);
    let with = |changes: &[(usize, u32)]| {
        let mut file = plain.clone();
        changes.iter().for_each(|&(at, number)| file[at..at + 4].copy_from_slice(&number.to_le_bytes()));
        file
    };
    let (riff, format, samples) = (&plain[..12], &plain[12..36], &plain[36..]);
    let (riff_size, format_size, byte_rate, block_and_bits, data_size) = (4, 16, 28, 32, 40);
    for (oddity, file) in [
        ("small RIFF size", with(&[(riff_size, 828)])),
        ("large RIFF size", with(&[(riff_size, 9000)])),
        ("large data size", with(&[(data_size, 9000)])),
        ("sizes that count the header", with(&[(riff_size, 880), (data_size, 844)])),
        ("sizes of 0", with(&[(riff_size, 0), (data_size, 0)])),
        ("sizes of -1", with(&[(riff_size, u32::MAX), (data_size, u32::MAX)])),
        ("sizes as sox streams them", with(&[(riff_size, 0x7fff_f024), (data_size, 0x7fff_f000)])),
        ("no rate or block size", with(&[(byte_rate, 0), (block_and_bits, 16 << 16)])),
        ("12 bits", with(&[(block_and_bits, 12 << 16 | 2)])),
        ("a long format", [&with(&[(format_size, 20)])[..36], b"\x02\0\0\0", samples].concat()),
        ("an odd format", [&with(&[(format_size, 17)])[..36], b"\0\0", samples].concat()),
        ("a chunk with no padding", [riff, format, b"note\x01\0\0\0a", samples].concat()),
        ("a broken list", [riff, b"LIST\x0c\0\0\0INFOINAM\xff\xff\0\0", format, samples].concat()),
        ("data first", [riff, samples, format].concat()),
        ("tags at both ends", [ID3, &plain, b"id3 \x09\0"].concat()),
    ] {
        let sound = Sound::load(file).unwrap_or_else(|why| panic!("{oddity}: {why}"));
        assert_eq!(decoded(&sound), decoded(&Sound::load(plain.clone()).unwrap()), "{oddity}");
        assert!(!sound.is_truncated(), "{oddity}");
    }
}

#[test]
fn an_ogg_with_an_odd_last_page_plays() {
    let whole = TONES[1].1;
    let last = whole.windows(4).rposition(|window| window == b"OggS").unwrap();
    let mut unmarked = whole.to_vec();
    unmarked[last + 5] = 0;
    ogg::update_checksum(&mut unmarked[last..]);
    let mut next = ogg_page(4, whole[last + 18] + 1, &[0; 40]);
    next[14..18].copy_from_slice(&whole[14..18]);
    for (oddity, file, has_lost_end) in [
        ("no mark", unmarked.clone(), false),
        ("written twice", [whole, &whole[last..]].concat(), false),
        ("a cut page", [&unmarked, &next[..50]].concat(), true),
        ("a wrong checksum", [&unmarked[..], &next].concat(), true),
        ("tags", [ID3, whole, b"TAG", &[0; 125]].concat(), false),
    ] {
        let sound = Sound::load(file).unwrap_or_else(|why| panic!("{oddity}: {why}"));
        assert_eq!((sound.frames(), sound.is_truncated()), (4000, has_lost_end), "{oddity}");
    }
    for granule in [0, 0xff] {
        let mut file = whole.to_vec();
        file[last + 6..last + 14].fill(granule);
        ogg::update_checksum(&mut file[last..]);
        assert!((4000..4600).contains(&Sound::load(file).unwrap().frames()), "{granule}");
    }
}

#[test]
fn tags_change_nothing_and_an_evicted_sound_comes_back() {
    for (format, whole) in TONES {
        let tagged = [ID3, whole, b"APETAGEX\xd0\x07\0\0\x20", &[0; 19], b"TAG", &[b' '; 125]].concat();
        let sound = Sound::load(tagged.clone()).unwrap();
        sound.evict(move || Some(tagged.clone()));
        assert_eq!(sound.bytes(), 0);
        assert_eq!(decoded(&sound), decoded(&Sound::load(whole.to_vec()).unwrap()), "{format}");
    }
}
