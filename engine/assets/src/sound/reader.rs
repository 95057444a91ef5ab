//! Streaming audio decoding through symphonia, one packet at a time.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::errors::{FORMATS, INCOMPLETE, is_slight_loss, wrong_channels};

/// A left and a right sample, each from -1 to 1.
pub type SoundFrame = [f32; 2];

/// The supported sample rates in Hz, from below a telephone's to above a studio's.
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=384_000;

pub struct SoundReader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    /// The frame count that the file declares, if that is exact.
    declared_frames: Option<u64>,
    /// How many more frames it gives at most.
    frames_left: usize,
    /// The packet at which a seek has stopped.
    pending: Option<Packet>,
    samples: Vec<f32>,
}

/// Calls symphonia and catches its panics, since a corrupt file can trip its assertions.
fn catch_decoder_errors<R>(work: impl FnOnce() -> Result<R, Error>) -> Result<R, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(result)) => Ok(result),
        Ok(Err(Error::IoError(error))) if error.kind() == ErrorKind::UnexpectedEof => Err(INCOMPLETE.into()),
        Ok(Err(Error::Unsupported(_))) => Err(format!("this is not a sound in {FORMATS}")),
        Ok(Err(Error::ResetRequired)) => Err("several sounds chained in one file are not supported".into()),
        Ok(Err(error)) => Err(format!("the sound is damaged ({error})")),
        Err(_) => Err("the sound is damaged".into()),
    }
}

impl SoundReader {
    pub(super) fn open(bytes: Arc<[u8]>, frames_left: usize) -> Result<Self, String> {
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        let is_ogg = bytes.starts_with(super::ogg::SIGNATURE);
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let format = catch_decoder_errors(|| {
            probe.probe(&Default::default(), source, Default::default(), Default::default())
        })?;
        let track = format.default_track(TrackType::Audio);
        let Some((track, Some(CodecParameters::Audio(codec)))) =
            track.map(|track| (track, &track.codec_params))
        else {
            return Err(format!("this is not a sound in {FORMATS}"));
        };
        let rate = codec.sample_rate.unwrap_or_default();
        if !SAMPLE_RATES.contains(&rate) {
            return Err(format!(
                "the sample rate is {rate} Hz, not from {} to {}",
                SAMPLE_RATES.start(),
                SAMPLE_RATES.end()
            ));
        }
        if let Some(count) =
            codec.channels.as_ref().map(|channels| channels.count()).filter(|&count| count > 2)
        {
            return Err(wrong_channels(count));
        }
        let decoder = catch_decoder_errors(|| {
            symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())
        })?;
        // Without the encoder's tag, an MP3's length is an estimate. An Ogg's pages have already been checked.
        let is_exact = !is_ogg && (codec.codec != CODEC_ID_MP3 || track.delay.is_some());
        let declared_frames = track.num_frames.filter(|_| is_exact);
        Ok(Self {
            track: track.id,
            format,
            decoder,
            sample_rate: rate,
            declared_frames,
            frames_left,
            pending: None,
            samples: Vec::new(),
        })
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn packet(&mut self) -> Result<Option<Packet>, String> {
        if self.pending.is_some() {
            return Ok(self.pending.take());
        }
        loop {
            let next = catch_decoder_errors(|| match self.format.next_packet() {
                // Treat this as the end. The frame count shows later whether the file is truncated.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                result => result,
            });
            match next {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                result => return result,
            }
        }
    }

    /// Decodes the next packet, which may have no frames. Returns `None` at the end, or if the last packet is
    /// corrupt.
    pub fn decode(&mut self) -> Result<Option<impl ExactSizeIterator<Item = SoundFrame>>, String> {
        let Some(packet) = self.packet()? else { return Ok(None) };
        let channels = catch_decoder_errors(|| {
            let buffer = self.decoder.decode(&packet)?;
            buffer.copy_to_vec_interleaved(&mut self.samples);
            Ok(buffer.num_planes().max(1))
        });
        let channels = match channels {
            Err(_) if matches!(self.packet(), Ok(None)) => return Ok(None),
            result => result?,
        };
        let count = self.take_frames(self.samples.len() / channels);
        // One NaN in a float file would silence the whole mix.
        let sanitize = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        Ok(Some(
            self.samples
                .chunks_exact(channels)
                .take(count)
                .map(move |frame| [frame[0], frame[channels - 1]].map(sanitize)),
        ))
    }

    /// Skips the next packet without decoding it, and returns its number of frames.
    pub(super) fn skip(&mut self) -> Result<Option<usize>, String> {
        Ok(self.packet()?.map(|packet| self.take_frames(self.frames_in(&packet))))
    }

    /// Goes on by up to `frames`, to the start of a packet, and returns how far that is. It counts packets, which is
    /// exact in every format, and decodes only the last few.
    pub fn seek_ahead(&mut self, frames: usize) -> usize {
        /// A Vorbis packet overlaps the one before, and an MP3 packet may keep its bits in the ten before.
        const PRE_ROLL_FRAMES: usize = 1 << 14;
        let mut position = 0;
        while position < frames
            && let Ok(Some(packet)) = self.packet()
        {
            let end = position + self.frames_in(&packet);
            if end > frames {
                self.pending = Some(packet);
                break;
            }
            if end + PRE_ROLL_FRAMES > frames {
                let _ = catch_decoder_errors(|| self.decoder.decode(&packet).map(drop));
            }
            position = end;
        }
        self.take_frames(position)
    }

    fn frames_in(&self, packet: &Packet) -> usize {
        // Only an MP3 packet's duration counts the encoder's padding.
        let is_mp3 = self.decoder.codec_params().codec == CODEC_ID_MP3;
        let padding = if is_mp3 { packet.trim_start.get() + packet.trim_end.get() } else { 0 };
        packet.dur.get().saturating_sub(padding) as usize
    }

    fn take_frames(&mut self, wanted: usize) -> usize {
        let count = wanted.min(self.frames_left);
        self.frames_left -= count;
        count
    }

    /// Compares `frames` with the declared count. Symphonia silently drops a packet with a bad checksum, so only the
    /// count reveals the loss.
    pub(super) fn frames_missing(&self, frames: usize) -> Result<u64, String> {
        let declared_frames = self.declared_frames.unwrap_or_default();
        match frames as u64 {
            frames if !is_slight_loss(frames, declared_frames) => Err(INCOMPLETE.into()),
            0 => Err("the sound is cut short, or has no samples".into()),
            frames => Ok(declared_frames.saturating_sub(frames)),
        }
    }
}
