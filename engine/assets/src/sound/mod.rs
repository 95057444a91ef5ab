//! Sound files: WAV, Ogg Vorbis, MP3 and FLAC. They are checked when loaded, and kept encoded.

mod reader;

use std::fmt;
use std::sync::Arc;

pub use reader::{SoundFrame, SoundReader};

/// The most frames of a short sound: 11 seconds at 48 kHz, which are 4 MiB and take milliseconds to decode.
const SHORT_FRAMES: usize = 1 << 19;
/// An hour. Silence compresses so well that the size of the file is no limit.
const MOST_SECONDS: usize = 3600;

/// Cheap to clone. Two are equal if they come from the same load.
#[derive(Clone)]
pub struct Sound {
    bytes: Arc<[u8]>,
    rate: u32,
    frames: usize,
}

impl Sound {
    /// Reads the whole file, so that damage is found now and not while it plays. An error is the cause.
    pub fn load(bytes: Vec<u8>) -> Result<Self, String> {
        let bytes = Arc::<[u8]>::from(bytes);
        let mut reader = SoundReader::open(bytes.clone())?;
        let (rate, mut frames) = (reader.rate(), 0);
        // Decoding a long piece would stall the game, so past its start only its packets are checked.
        while let Some(count) = if frames <= SHORT_FRAMES {
            reader.decode()?.map(|frames| frames.len())
        } else {
            reader.skip()?
        } {
            frames += count;
            if frames > MOST_SECONDS * rate as usize {
                return Err(format!("the sound is too long: the limit is {} minutes", MOST_SECONDS / 60));
            }
        }
        reader.check_whole(frames)?;
        Ok(Self { bytes, rate, frames })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Never zero.
    pub fn frames(&self) -> usize {
        self.frames
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// Whether it can be decoded whole at little cost.
    pub fn is_short(&self) -> bool {
        self.frames <= SHORT_FRAMES
    }

    /// Decodes it from the start.
    pub fn reader(&self) -> Result<SoundReader, String> {
        SoundReader::open(self.bytes.clone())
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Sound({} frames at {} Hz)", self.frames, self.rate)
    }
}

#[cfg(test)]
mod tests;
