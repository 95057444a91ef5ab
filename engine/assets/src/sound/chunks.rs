//! What WAV and AIFF files share: named chunks, and numbers in either byte order.

use std::borrow::Cow;

pub(super) fn starts_with_chunk_id(bytes: &[u8]) -> bool {
    bytes.get(..4).is_some_and(|name| name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' '))
}

#[derive(Clone, Copy)]
pub(super) struct ByteOrder {
    pub is_big_endian: bool,
}

impl ByteOrder {
    pub fn number(self, bytes: &[u8], at: usize, length: usize) -> Option<usize> {
        let (bytes, join) = (bytes.get(at..at + length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if self.is_big_endian { bytes.fold(0, join) } else { bytes.rev().fold(0, join) })
    }
}

/// The samples, each of `size` bytes, as a WAV file has them.
pub(super) fn little_endian(data: &[u8], size: u16, order: ByteOrder) -> Cow<'_, [u8]> {
    let mut data = Cow::from(data);
    if order.is_big_endian {
        data.to_mut().chunks_exact_mut(size.into()).for_each(<[u8]>::reverse);
    }
    data
}
