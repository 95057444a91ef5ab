//! Why a sound is refused.

pub(super) const FORMATS: &str = "WAV (PCM, float or ADPCM), AIFF, Ogg Vorbis, MP3 or FLAC";
pub(super) const INCOMPLETE: &str = "the sound is cut short or damaged";

pub(super) fn unsupported(codec: &str) -> String {
    format!("the sound is encoded as {codec}, which is not supported; convert it to {FORMATS}")
}

pub(super) fn wrong_channels(count: usize) -> String {
    format!("the sound has {count} channels, and must be mono or stereo")
}

/// Whether a truncated sound is still playable. With over a quarter missing, it counts as a half-written file.
pub(super) fn is_slight_loss(present: u64, promised: u64) -> bool {
    present >= promised - promised / 4
}
