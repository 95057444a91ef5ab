//! Decodes a sound for kira, either a packet at a time (streaming) or all at once.

use hotfoot_assets::{Sound, SoundReader};
use kira::Frame;

/// The frame nearest to that time, among those that the sound has.
pub(super) fn frame_at(sound: &Sound, seconds: f64) -> usize {
    ((seconds * f64::from(sound.sample_rate())).round() as usize).min(sound.frames() - 1)
}

pub(super) struct StreamDecoder {
    sound: Sound,
    /// Opened lazily by the first `decode`, which does not run on the game's thread.
    reader: Option<SoundReader>,
    /// The frames to leave out before the next one that it gives.
    skipped: usize,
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
            skipped: 0,
        }
    }

    fn packet(&mut self) -> Option<Vec<Frame>> {
        if self.reader.is_none() {
            self.reader = self.sound.reader().ok();
            self.skipped -= self.reader.as_mut()?.seek_ahead(self.skipped);
        }
        let frames = self.reader.as_mut()?.decode().ok()??;
        let skipped = self.skipped.min(frames.len());
        self.skipped -= skipped;
        Some(frames.skip(skipped).map(|[left, right]| Frame::new(left, right)).collect())
    }

    /// Silence stands in for an unloaded sound whose file has gone, as kira cannot loop over no frames.
    pub fn frames_from(mut self, first: usize) -> impl Iterator<Item = Frame> {
        self.skipped = first;
        let (count, silence) = (self.sound.frames() - first, std::iter::repeat(Frame::ZERO));
        std::iter::from_fn(move || self.packet()).flatten().chain(silence).take(count)
    }
}

#[cfg(not(target_family = "wasm"))]
impl kira::sound::streaming::Decoder for StreamDecoder {
    type Error = std::convert::Infallible;

    fn sample_rate(&self) -> u32 {
        self.sound.sample_rate()
    }

    fn num_frames(&self) -> usize {
        self.sound.frames()
    }

    /// Kira keeps calling until it has the frame that it wants, so this returns silence after the end.
    fn decode(&mut self) -> Result<Vec<Frame>, Self::Error> {
        /// The length of one MP3 packet.
        const SILENCE_FRAMES: usize = 1152;
        let frames = self.packet().unwrap_or_else(|| vec![Frame::ZERO; SILENCE_FRAMES]);
        #[cfg(test)]
        self.progress.decoded(frames.len());
        Ok(frames)
    }

    /// The first call is on the game's thread, so the work is left to `decode`.
    fn seek(&mut self, frame: usize) -> Result<usize, Self::Error> {
        (self.reader, self.skipped) = (None, frame);
        Ok(frame)
    }
}
