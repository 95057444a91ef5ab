//! Loading audio files: WAV, AIFF, Ogg Vorbis, MP3 and FLAC. They are validated on load, and stay encoded in memory.

mod adpcm;
mod aiff;
mod chunks;
mod container;
mod errors;
mod ogg;
mod reader;
mod repaired;
mod wav;
mod wav_format;

use std::fmt;
use std::sync::Arc;

pub use reader::{SoundFrame, SoundReader};

use self::container::repair;
use self::repaired::Repaired;
use crate::evictable::Evictable;

/// The maximum length of a short sound, in frames: 11 seconds at 48 kHz, which take 4 MiB and decode in milliseconds.
const MAX_SHORT_FRAMES: usize = 1 << 19;
/// The maximum duration, one hour. Silence compresses so well that the file size does not bound it.
const MAX_SECONDS: usize = 3600;

/// An encoded sound, which is cheap to clone. Two are equal if they come from the same load.
#[derive(Clone)]
pub struct Sound {
    bytes: Evictable<[u8]>,
    sample_rate: u32,
    frames: usize,
    is_truncated: bool,
}

impl Sound {
    /// Validates the whole file, so that corruption is found on load and not during playback. The error is the cause.
    pub fn load(file: Vec<u8>) -> Result<Self, String> {
        let Repaired { bytes, is_truncated, max_frames } = repair(&file)?;
        drop(file);
        let bytes = Arc::<[u8]>::from(bytes);
        let mut reader = SoundReader::open(bytes.clone(), usize::MAX)?;
        let (rate, mut frames) = (reader.sample_rate(), 0);
        // Decoding a long track would stall the game, so past its start only its packets are checked.
        while let Some(count) = if frames <= MAX_SHORT_FRAMES {
            reader.decode()?.map(|frames| frames.len())
        } else {
            reader.skip()?
        } {
            frames += count;
            if frames > MAX_SECONDS * rate as usize {
                return Err(format!("the sound is too long: the limit is {} minutes", MAX_SECONDS / 60));
            }
        }
        let is_truncated = reader.frames_missing(frames)? > 0 || is_truncated;
        let frames = frames.min(max_frames);
        Ok(Self { bytes: Evictable::new(bytes), sample_rate: rate, frames, is_truncated })
    }

    /// Frees the encoded samples, in every clone. The next [`reader`](Self::reader) gets the file from `read`.
    pub fn evict(&self, read: impl Fn() -> Option<Vec<u8>> + Send + 'static) {
        self.bytes.evict(move || Some(repair(&read()?).ok()?.bytes.into()));
    }

    /// Its memory use in bytes, which is 0 while it is evicted.
    pub fn bytes(&self) -> usize {
        self.bytes.get_if_loaded().map_or(0, |bytes| bytes.len())
    }

    /// Whether a small part is known to be missing from the end of the file.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// The sample rate, in Hz.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The length in frames, which is never zero.
    pub fn frames(&self) -> usize {
        self.frames
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    /// Whether it is cheap to decode in full, instead of streaming it.
    pub fn is_short(&self) -> bool {
        self.frames <= MAX_SHORT_FRAMES
    }

    /// Opens a decoder at the start of the sound.
    pub fn reader(&self) -> Result<SoundReader, String> {
        SoundReader::open(self.bytes.get().ok_or("the file cannot be read again")?, self.frames)
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.bytes.ptr_eq(&other.bytes)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Sound({} frames at {} Hz)", self.frames, self.sample_rate)
    }
}

#[cfg(test)]
mod tests;
