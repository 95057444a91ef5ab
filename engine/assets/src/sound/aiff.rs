//! Reading AIFF and AIFF-C files, by rewriting them as WAV files.

use super::chunks::{ByteOrder, little_endian, starts_with_chunk_id};
use super::errors::{INCOMPLETE, unsupported};
use super::repaired::Repaired;
use super::wav_format::{A_LAW, FLOAT, Format, MU_LAW, PCM, check_channels};

const BIG_ENDIAN: ByteOrder = ByteOrder { is_big_endian: true };

pub(super) fn is_aiff(file: &[u8]) -> bool {
    file.starts_with(b"FORM") && matches!(file.get(8..12), Some(b"AIFF" | b"AIFC"))
}

/// The body of the first chunk of that name, or as much of it as the file has.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = &file[12..];
    loop {
        let (size, body) = (BIG_ENDIAN.number(rest, 4, 4)?, &rest[8..]);
        if rest.starts_with(wanted) {
            // A program that writes to a pipe leaves the size at 0.
            return Some(body.get(..size).filter(|_| size > 0).unwrap_or(body));
        }
        rest = body.get(size..)?;
        if size % 2 == 1 && !starts_with_chunk_id(rest) {
            rest = rest.get(1..)?;
        }
    }
}

pub(super) fn rewrite(file: &[u8]) -> Result<Repaired, String> {
    /// More than any file that loads has. A program that writes to a pipe may put such a size.
    const UNKNOWN_SIZES: usize = 1 << 30;
    let (common, sound) = chunk(file, b"COMM").zip(chunk(file, b"SSND")).ok_or(INCOMPLETE)?;
    let field = |at, length| BIG_ENDIAN.number(common, at, length).ok_or(INCOMPLETE);
    let (channels, frames, bits) = (check_channels(field(0, 2)? as u16)?, field(2, 4)?, field(6, 2)? as u16);
    // The rate is an 80-bit float. The top half of its mantissa is enough.
    let rate = (field(10, 4)? as f64 * 2_f64.powi(field(8, 2)? as i32 - 16383 - 31)).round() as u32;
    let codec =
        common.get(18..22).filter(|_| &file[8..12] == b"AIFC").unwrap_or(b"NONE").to_ascii_lowercase();
    let (tag, size) = match (&codec[..], bits.div_ceil(8)) {
        (b"none" | b"twos" | b"sowt" | b"in24" | b"in32" | b"raw ", size @ 1..=4) => (PCM, size),
        (b"fl32", _) => (FLOAT, 4),
        (b"fl64", _) => (FLOAT, 8),
        (b"alaw", _) => (A_LAW, 1),
        (b"ulaw", _) => (MU_LAW, 1),
        _ => return Err(unsupported(&format!("{bits}-bit `{}` in an AIFF file", codec.escape_ascii()))),
    };
    let offset = BIG_ENDIAN.number(sound, 0, 4).ok_or(INCOMPLETE)?;
    let data = sound.get(offset.saturating_add(8)..).ok_or(INCOMPLETE)?;
    let declared_size = Some(frames.saturating_mul((size * channels).into()))
        .filter(|bytes| (1..UNKNOWN_SIZES).contains(bytes))
        .unwrap_or(data.len());
    let order = ByteOrder { is_big_endian: codec != b"sowt" };
    let mut data = little_endian(&data[..declared_size.min(data.len())], size, order);
    // Samples of one byte are signed here, and unsigned in a WAV file.
    if (tag, size) == (PCM, 1) && codec != b"raw " {
        data.to_mut().iter_mut().for_each(|sample| *sample ^= 0x80);
    }
    Format { tag, channels, rate, block: size * channels, bits: size * 8, extension: &[] }
        .file(&data, declared_size)
}
