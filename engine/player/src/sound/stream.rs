//! Decodes a sound for kira, either a packet at a time (streaming) or all at once.

use std::convert::Infallible;
use std::sync::Arc;

use hotfoot_assets::{Sound, SoundReader};
use kira::Frame;
use kira::sound::streaming::Decoder;

/// The frames of silence that replace a packet that fails to decode: the length of one MP3 packet.
const SILENCE_FRAMES: usize = 1152;

pub(super) struct StreamDecoder {
    sound: Sound,
    /// Opened lazily by the first `decode`, which does not run on the game's thread.
    reader: Option<SoundReader>,
    #[cfg(test)]
    progress: super::tests::pace::DecodeProgress,
}

impl StreamDecoder {
    pub fn new(sound: Sound) -> Self {
        Self {
            #[cfg(test)]
            progress: super::tests::pace::DecodeProgress::new(sound.sample_rate()),
            sound,
            reader: None,
        }
    }

    fn packet(&mut self) -> Option<Vec<Frame>> {
        if self.reader.is_none() {
            self.reader = self.sound.reader().ok();
        }
        let frames = self.reader.as_mut()?.decode().ok()??;
        Some(frames.map(|[left, right]| Frame::new(left, right)).collect())
    }

    /// Silence stands in for an unloaded sound whose file has gone, as kira cannot loop over no frames.
    pub fn decode_all(mut self) -> Arc<[Frame]> {
        let (count, silence) = (self.sound.frames(), std::iter::repeat(Frame::ZERO));
        std::iter::from_fn(|| self.packet()).flatten().chain(silence).take(count).collect()
    }
}

impl Decoder for StreamDecoder {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.sound.sample_rate()
    }

    fn num_frames(&self) -> usize {
        self.sound.frames()
    }

    /// Kira keeps calling until it has the frame that it wants, so this returns silence after the end.
    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        let frames = self.packet().unwrap_or_else(|| vec![Frame::ZERO; SILENCE_FRAMES]);
        #[cfg(test)]
        self.progress.decoded(frames.len());
        Ok(frames)
    }

    /// Rewinds to the start, and kira decodes forward from there. That is sample-accurate in every format, so loops are
    /// gapless.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        self.reader = None;
        Ok(0)
    }
}
