//! Detecting an audio format from its content, and normalising the file into the strict form that symphonia reads.

use super::errors::unsupported;
use super::repaired::Repaired;
use super::{aiff, ogg, wav};

/// Strips ID3v2 tags. Tag editors put them before any format, and cover art in one can look like MP3 frames.
fn strip_leading_tags(mut file: &[u8]) -> &[u8] {
    const HEADER: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = file.first_chunk::<HEADER>() {
        let size = size.iter().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { HEADER };
        let Some(rest) = file.get(HEADER + size + footer..) else { break };
        file = rest;
    }
    file
}

/// Strips ID3v1 and APE tags. ID3v1 has a fixed size. An APE tag comes before it, and its footer holds its size.
fn strip_trailing_tags(file: &[u8]) -> &[u8] {
    const APE_HEADER: usize = 32;
    const HAS_HEADER: u8 = 0x80;
    let file =
        file.split_last_chunk::<128>().filter(|(_, tag)| tag.starts_with(b"TAG")).map_or(file, |it| it.0);
    let Some(footer) = file.last_chunk::<APE_HEADER>().filter(|footer| footer.starts_with(b"APETAGEX"))
    else {
        return file;
    };
    let size = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]) as usize;
    let header = if footer[23] & HAS_HEADER == 0 { 0 } else { APE_HEADER };
    &file[..file.len().checked_sub(size.max(APE_HEADER).saturating_add(header)).unwrap_or(file.len())]
}

fn unsupported_codec(file: &[u8]) -> Option<&'static str> {
    let has = |mark: &str| file.windows(mark.len()).any(|window| window == mark.as_bytes());
    let first_of = |marks: &[(&str, &'static str)]| marks.iter().find(|(mark, _)| has(mark)).map(|it| it.1);
    let signatures: [(&[u8], _); 12] = [
        (b"FORM", "Amiga IFF"),
        (b"caff", "Core Audio (CAF)"),
        (b"\x30\x26\xb2\x75", "WMA"),
        (b"MThd", "MIDI"),
        (b"#!AMR", "AMR"),
        (b".snd", "Sun AU"),
        (b"wvpk", "WavPack"),
        (b"MAC ", "Monkey's Audio"),
        (b"riff", "Wave64"),
        (b"\x0b\x77", "AC-3"),
        (b"Extended Module", "an XM module"),
        (b"IMPM", "an IT module"),
    ];
    match file {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => {
            first_of(&[("mp4a", "AAC (M4A)"), ("alac", "ALAC (M4A)"), ("dOps", "Opus (MP4)")]).or(Some("MP4"))
        }
        [0x1a, 0x45, 0xdf, 0xa3, ..] => {
            first_of(&[("A_OPUS", "Opus (WebM)"), ("A_AAC", "AAC (Matroska)")]).or(Some("WebM or Matroska"))
        }
        // MPEG's frames share a sync word, and the two bits after it give the layer.
        [0xff, second, ..] if second & 0xf6 == 0xf0 => Some("AAC"),
        [0xff, second, ..] if second & 0xe6 == 0xe4 => Some("MP2"),
        _ => signatures.into_iter().find(|(start, _)| file.starts_with(start)).map(|(_, name)| name),
    }
}

pub(super) fn repair(file: &[u8]) -> Result<Repaired, String> {
    let file = strip_leading_tags(file);
    if wav::is_wav(file) {
        wav::rewrite(file)
    } else if aiff::is_aiff(file) {
        aiff::rewrite(file)
    } else if file.starts_with(ogg::SIGNATURE) {
        ogg::rewrite(file)
    } else if let Some(codec) = unsupported_codec(file) {
        Err(unsupported(codec))
    } else {
        Ok(Repaired::new(strip_trailing_tags(file).into(), false))
    }
}
