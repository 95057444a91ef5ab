//! Repairing Ogg files by keeping only their intact pages. Recorders and downloads often leave the last page
//! truncated, or without its end-of-stream flag.

use std::collections::BTreeMap;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::errors::{INCOMPLETE, unsupported};
use super::repaired::Repaired;

pub(super) const SIGNATURE: &[u8] = b"OggS";
/// Offsets in a page's header, which ends with its number of segments.
const FLAGS: usize = 5;
const GRANULE: usize = 6;
const SERIAL: usize = 14;
const SEQUENCE: usize = 18;
const CHECKSUM: usize = 22;
const HEADER: usize = 27;
const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;
/// The maximum number of frames in a page: 255 packets of Vorbis's longest block.
const MAX_PAGE_FRAMES: i64 = 255 * 4096;
/// Each false page signature costs a checksum, so a file with more than this many is rejected.
const MAX_BAD_PAGES: usize = 64;

fn number(page: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([page[at], page[at + 1], page[at + 2], page[at + 3]])
}

/// The page's granule position: the number of frames up to its end.
fn granule(page: &[u8]) -> i64 {
    i64::from(number(page, GRANULE + 4)) << 32 | i64::from(number(page, GRANULE))
}

fn checksum(page: &[u8]) -> u32 {
    let mut crc = Crc32::new(0);
    [&page[..CHECKSUM], &[0; 4], &page[CHECKSUM + 4..]].iter().for_each(|part| crc.process_buf_bytes(part));
    crc.crc()
}

/// Recomputes a page's checksum.
pub(super) fn update_checksum(page: &mut [u8]) {
    let sum = checksum(page);
    page[CHECKSUM..CHECKSUM + 4].copy_from_slice(&sum.to_le_bytes());
}

/// The page at the start of `bytes`, if it is intact.
fn first_page(bytes: &[u8]) -> Option<&[u8]> {
    let segments = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    let body: usize = segments.iter().map(|&length| usize::from(length)).sum();
    bytes.get(..HEADER + segments.len() + body).filter(|page| checksum(page) == number(page, CHECKSUM))
}

fn unsupported_codec(page: &[u8]) -> Option<&'static str> {
    let packet = &page[HEADER + usize::from(page[HEADER - 1])..];
    let codecs = [("OpusHead", "Opus"), ("Speex", "Speex"), ("CELT", "CELT"), ("PCM", "Ogg PCM")];
    codecs.into_iter().find(|(start, _)| packet.starts_with(start.as_bytes())).map(|(_, name)| name)
}

pub(super) fn rewrite(mut file: &[u8]) -> Result<Repaired, String> {
    let (mut bytes, mut last_start, mut granule_before) = (Vec::with_capacity(file.len()), None, 0);
    let (mut sequences, mut bad_pages, mut is_truncated) = (BTreeMap::new(), 0, false);
    while let Some(start) = file.windows(SIGNATURE.len()).position(|window| window == SIGNATURE) {
        let Some(page) = first_page(&file[start..]) else {
            (file, bad_pages, is_truncated) = (&file[start + 1..], bad_pages + 1, true);
            if bad_pages > MAX_BAD_PAGES {
                return Err(INCOMPLETE.into());
            }
            continue;
        };
        // Skip a page that repeats the previous one.
        if bytes.ends_with(page) {
            file = &file[start + page.len()..];
            continue;
        }
        let (is_first, sequence) = (page[FLAGS] & FIRST_PAGE != 0, number(page, SEQUENCE));
        if let Some(codec) = unsupported_codec(page).filter(|_| is_first) {
            return Err(unsupported(codec));
        }
        // Symphonia would silently skip a page that is missing from the middle.
        let before = sequences.insert(number(page, SERIAL), sequence);
        let is_next = before.is_some_and(|before: u32| sequence <= before.saturating_add(1));
        if !is_first && !is_next && (start > 0 || is_truncated) {
            return Err(INCOMPLETE.into());
        }
        granule_before = last_start.map_or(0, |start: usize| granule(&bytes[start..]).max(granule_before));
        (file, last_start, is_truncated) = (&file[start + page.len()..], Some(bytes.len()), false);
        bytes.extend(page);
    }
    let last = &mut bytes[last_start.ok_or(INCOMPLETE)?..];
    is_truncated &= last[FLAGS] & LAST_PAGE == 0;
    last[FLAGS] |= LAST_PAGE;
    // Symphonia trims the last page to its granule position, so one that was never filled in would silence it.
    if granule(last) <= granule_before && last[HEADER - 1] > 0 {
        last[GRANULE..SERIAL].copy_from_slice(&granule_before.saturating_add(MAX_PAGE_FRAMES).to_le_bytes());
    }
    update_checksum(last);
    Ok(Repaired::new(bytes, is_truncated))
}
