//! Tests of the image decoders. The samples are 16 x 8, red on the left and blue on the right, encoded by ImageMagick.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

const BASELINE: &[u8] = include_bytes!("samples/baseline.jpg");
const LOSSLESS: &[u8] = include_bytes!("samples/lossless.webp");
const LOSSY: &[u8] = include_bytes!("samples/lossy.webp");
const OPAQUE: [[u8; 4]; 2] = [[255, 0, 0, 255], [0, 0, 255, 255]];
const TRANSLUCENT: [[u8; 4]; 2] = [[255, 0, 0, 128], [0, 0, 255, 128]];
const SAMPLES: [(&[u8], [[u8; 4]; 2]); 8] = [
    (BASELINE, OPAQUE),
    (include_bytes!("samples/progressive.jpg"), OPAQUE),
    (include_bytes!("samples/cmyk.jpg"), OPAQUE),
    (include_bytes!("samples/grey.jpg"), [[54, 54, 54, 255], [18, 18, 18, 255]]),
    (LOSSY, OPAQUE),
    (LOSSLESS, TRANSLUCENT),
    (include_bytes!("samples/lossy_alpha.webp"), TRANSLUCENT),
    (include_bytes!("samples/animated.webp"), OPAQUE),
];

fn is_near(pixel: [u8; 4], expected: [u8; 4]) -> bool {
    pixel.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 6)
}

/// Fuzzes a decoder: no truncation may give a wrong image, and no bit flip a panic or a malformed message.
pub(crate) fn fuzz_decoder(file: &[u8]) {
    let whole = Image::decode(file).unwrap();
    for length in 0..file.len() {
        assert!(Image::decode(&file[..length]).ok().is_none_or(|image| image == whole), "cut at {length}");
    }
    assert_eq!(Image::decode(&file[..file.len() * 3 / 4]), Err(ImageError::Truncated));
    let (mut random, mut refused) = (Pcg32::seed_from_u64(1), 0);
    for _ in 0..400 {
        let mut damaged = file.to_vec();
        for _ in 0..=random.next_u32() % 3 {
            damaged[random.next_u32() as usize % file.len()] ^= 1 << (random.next_u32() % 8);
        }
        if let Err(error) = Image::decode(&damaged) {
            assert!(error.to_string().starts_with("the ") && !error.to_string().contains('\n'), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 0);
}

#[test]
fn every_kind_of_jpeg_and_webp_gives_its_picture() {
    for (number, (file, [left, right])) in SAMPLES.into_iter().enumerate() {
        let image = Image::decode(file).unwrap();
        assert_eq!(image.size(), [16, 8]);
        let found = [image.pixel(2, 4), image.pixel(13, 4)];
        assert!(is_near(found[0], left) && is_near(found[1], right), "{number}: {found:?}");
    }
}

#[test]
fn truncated_and_corrupt_files_are_refused_clearly() {
    SAMPLES.into_iter().for_each(|(file, _)| fuzz_decoder(file));
    fuzz_decoder(&Image::decode(LOSSY).unwrap().encode_png());
}

#[test]
fn a_huge_size_is_refused_before_any_pixel_is_read() {
    let with = |file: &[u8], at: usize, bytes: &[u8]| {
        Image::decode(&[&file[..at], bytes, &file[at + bytes.len()..]].concat())
    };
    let frame_header = BASELINE.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    let too_large = |side| Err(ImageError::TooLarge { width: side, height: side });
    assert_eq!(with(BASELINE, frame_header + 5, &[0xff; 4]), too_large(65535));
    assert_eq!(with(LOSSY, 26, &[0xff, 0x3f, 0xff, 0x3f]), too_large(16383));
    assert_eq!(with(LOSSLESS, 21, &(9999u32 << 14 | 9999).to_le_bytes()), too_large(10000));
}

#[test]
fn a_jpeg_is_rotated_by_its_exif_orientation() {
    for (orientation, size, top_left) in [(1, [16, 8], 0), (3, [16, 8], 1), (6, [8, 16], 0), (8, [8, 16], 1)]
    {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file = [&BASELINE[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &BASELINE[2..]].concat();
        let image = Image::decode(&file).unwrap();
        assert!(image.size() == size && is_near(image.pixel(1, 1), OPAQUE[top_left]), "{orientation}");
    }
}
