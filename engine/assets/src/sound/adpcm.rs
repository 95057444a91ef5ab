//! WAV files in IMA or Microsoft ADPCM. Symphonia decodes only whole blocks, and takes their padding for sound.

use super::errors::{INCOMPLETE, unsupported};
use super::repaired::Repaired;
use super::wav_format::{Format, check_channels};

pub(super) const MICROSOFT: u16 = 2;
pub(super) const IMA: u16 = 0x11;

/// `stated_frames` is from the `fact` chunk.
pub(super) fn rewrite(
    format: Format,
    data: &[u8],
    declared_size: usize,
    stated_frames: Option<usize>,
) -> Result<Repaired, String> {
    if format.bits != 4 {
        return Err(unsupported(&format!("{}-bit ADPCM", format.bits)));
    }
    let (channels, block) = (usize::from(check_channels(format.channels)?), usize::from(format.block));
    // A block has a header for each channel, with its first frames. Then the channels take turns of `turn` bytes.
    // Symphonia wants the format's extension to have its usual size, but does not read it.
    let (header, first_frames, turn, extension) = match (format.tag, channels) {
        (IMA, 1) => (4, 1, 1, &[0; 2][..]),
        (IMA, _) => (8, 1, 8, &[0; 2][..]),
        _ => (7 * channels, 2, 1, &[0; 32][..]),
    };
    let frames_in = |bytes: usize| first_frames + (bytes - header) / turn * turn * 2 / channels;
    if block <= header {
        return Err(INCOMPLETE.into());
    }
    let last = Some(data.len() % block).filter(|&bytes| bytes >= header);
    let whole_blocks = data.len() / block;
    let frames = whole_blocks * frames_in(block) + last.map_or(0, frames_in);
    let mut padded = data.to_vec();
    padded.resize((whole_blocks + usize::from(last.is_some())) * block, 0);
    let file = Format { extension, ..format }.file(&padded, declared_size - data.len() + padded.len())?;
    // Some programs count bytes, or each channel's samples. A true count ends in the last block.
    let stated = stated_frames.filter(|&stated| stated <= frames && frames - stated < frames_in(block));
    Ok(Repaired { max_frames: stated.unwrap_or(frames).max(1), ..file })
}
