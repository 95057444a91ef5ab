//! Repairing malformed WAV files, by rewriting them with a canonical header that symphonia accepts.

use super::adpcm;
use super::chunks::{ByteOrder, little_endian, starts_with_chunk_id};
use super::container::repair;
use super::errors::{INCOMPLETE, unsupported};
use super::repaired::Repaired;
use super::wav_format::{A_LAW, FLOAT, Format, MU_LAW, PCM, check_channels};

const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot know a chunk's size, so it writes 0 or a value at least this large.
const UNKNOWN_SIZES: usize = 0x7000_0000;

pub(super) fn is_wav(file: &[u8]) -> bool {
    matches!(file.first_chunk(), Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64"))
        && file.get(8..12) == Some(b"WAVE")
}

fn codec_name(tag: u16) -> String {
    match tag {
        0x10 | 0x14 | 0x17 | 0x20 | 0x40 | 0x45 | 0x61 | 0x62 | 0x64 | 0x69 | 0x200 | 0x28f => {
            "a kind of ADPCM other than IMA's or Microsoft's"
        }
        0x31 | 0x32 => "GSM",
        0x50 => "MP2",
        0xff | 0x1600..=0x1610 | 0x706d => "AAC",
        0x160..=0x163 => "WMA",
        0x2000 => "AC-3",
        0x566f | 0x674f..=0x6771 => "Vorbis in a WAV file",
        0x704f => "Opus",
        0xf1ac => "FLAC in a WAV file",
        _ => return format!("WAV codec number {tag:#06x}"),
    }
    .into()
}

/// The `fmt `, `data` and `fact` chunks, which are the only ones needed.
struct Chunks<'a> {
    format: &'a [u8],
    data: &'a [u8],
    /// The data's declared size, in bytes.
    declared_size: usize,
    frames: Option<usize>,
}

/// Scans chunks up to the end of the file, because the RIFF size is often wrong.
fn chunks(file: &[u8], order: ByteOrder) -> Option<Chunks<'_>> {
    let (mut format, mut data, mut declared_size, mut large_size) = (None, None, 0, None);
    let (mut rest, mut frames) = (&file[12..], None);
    while let Some((name, body)) = rest.first_chunk::<4>().zip(rest.get(8..)) {
        let mut size = order.number(rest, 4, 4)?;
        match name {
            b"fmt " => format = format.or(Some(body.get(..size)?)),
            b"fact" => frames = order.number(body, 0, 4),
            b"ds64" => large_size = order.number(body, 8, 4),
            b"data" if data.is_none() => {
                size = large_size.unwrap_or(size);
                let is_empty = starts_with_chunk_id(body) && order.number(body, 4, 4)? <= body.len();
                let ends_with_the_file = order.number(file, 4, 4)? <= file.len();
                if size >= UNKNOWN_SIZES
                    || (size == 0 && !is_empty)
                    || (size > body.len() && ends_with_the_file)
                {
                    size = body.len();
                }
                (data, declared_size) = (Some(&body[..size.min(body.len())]), size);
            }
            _ => {}
        }
        rest = body.get(size..).unwrap_or_default();
        // Some programs leave out the byte that pads a chunk of odd size.
        if size % 2 == 1 && !starts_with_chunk_id(rest) {
            rest = rest.get(1..).unwrap_or_default();
        }
        if format.is_some() && data.is_some() {
            break;
        }
    }
    Some(Chunks { format: format?, data: data?, declared_size, frames })
}

pub(super) fn rewrite(file: &[u8]) -> Result<Repaired, String> {
    let order = ByteOrder { is_big_endian: file.starts_with(b"RIFX") };
    let Chunks { format, data, declared_size, frames } = chunks(file, order).ok_or(INCOMPLETE)?;
    let field = |at| order.number(format, at, 2).map(|number| number as u16).ok_or(INCOMPLETE);
    let tag = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
    let (channels, block, bits) = (field(2)?, field(12)?, field(14).unwrap_or(8));
    let rate = order.number(format, 4, 4).ok_or(INCOMPLETE)? as u32;
    let stated = Format { tag, channels, rate, block, bits, extension: &[] };
    let sample = match (tag, bits.div_ceil(8)) {
        (MP3, _) if !is_wav(data) && !data.starts_with(b"ID3") => return repair(data),
        (adpcm::MICROSOFT | adpcm::IMA, _) => return adpcm::rewrite(stated, data, declared_size, frames),
        (A_LAW | MU_LAW, _) => 1,
        (PCM, 3) if Some(block) == channels.checked_mul(4) => 4,
        (PCM, bytes @ 1..=4) | (FLOAT, bytes @ (4 | 8)) => bytes,
        (PCM, _) => return Err(unsupported(&format!("{bits}-bit PCM"))),
        (FLOAT, _) => return Err(unsupported(&format!("{bits}-bit float"))),
        _ => return Err(unsupported(&codec_name(tag))),
    };
    Format { block: sample * check_channels(channels)?, bits: sample * 8, ..stated }
        .file(&little_endian(data, sample, order), declared_size)
}
