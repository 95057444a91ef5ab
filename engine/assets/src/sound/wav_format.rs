//! The format of a WAV file's samples, and writing them under a canonical header.

use super::errors::{INCOMPLETE, is_slight_loss, wrong_channels};
use super::repaired::Repaired;

pub(super) const PCM: u16 = 1;
pub(super) const FLOAT: u16 = 3;
pub(super) const A_LAW: u16 = 6;
pub(super) const MU_LAW: u16 = 7;

/// What a `fmt ` chunk says.
#[derive(Clone, Copy)]
pub(super) struct Format<'a> {
    pub tag: u16,
    pub channels: u16,
    pub rate: u32,
    /// The bytes of a frame, or of a block of ADPCM.
    pub block: u16,
    pub bits: u16,
    pub extension: &'a [u8],
}

impl Format<'_> {
    /// A WAV file with the samples, which are the first part of `declared_size` bytes.
    pub fn file(self, data: &[u8], declared_size: usize) -> Result<Repaired, String> {
        /// A size that counts the header or the tags by mistake is off by less than this many bytes.
        const MISCOUNT: usize = 4096;
        if !is_slight_loss(data.len() as u64, declared_size as u64) {
            return Err(INCOMPLETE.into());
        }
        let Self { tag, channels, rate, block, bits, extension } = self;
        let data = &data[..data.len() - data.len() % usize::from(block)];
        let parts: [&[u8]; 15] = [
            b"RIFF",
            &((data.len() + extension.len()) as u32 + 38).to_le_bytes(),
            b"WAVEfmt ",
            &(extension.len() as u32 + 18).to_le_bytes(),
            &tag.to_le_bytes(),
            &channels.to_le_bytes(),
            &rate.to_le_bytes(),
            &rate.saturating_mul(block.into()).to_le_bytes(),
            &block.to_le_bytes(),
            &bits.to_le_bytes(),
            &(extension.len() as u16).to_le_bytes(),
            extension,
            b"data",
            &(data.len() as u32).to_le_bytes(),
            data,
        ];
        Ok(Repaired::new(parts.concat(), declared_size > data.len() + MISCOUNT))
    }
}

pub(super) fn check_channels(count: u16) -> Result<u16, String> {
    if (1..=2).contains(&count) { Ok(count) } else { Err(wrong_channels(count.into())) }
}
