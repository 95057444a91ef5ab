//! Length-prefixed byte chunks, used to serialise both records and their values, and the size limit of save data.

/// The maximum size of a save file. The whole file is rewritten at each change.
pub const MAX_SAVE_BYTES: usize = 64 << 20;

pub(super) fn too_large() -> String {
    format!("save data takes at most {} MiB in all", MAX_SAVE_BYTES >> 20)
}

/// Appends the length, then the bytes.
pub(super) fn write_chunk(out: &mut Vec<u8>, chunk: &[u8]) {
    out.extend((chunk.len() as u32).to_le_bytes());
    out.extend(chunk);
}

pub(super) fn read_bytes<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

pub(super) fn read_chunk<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(read_bytes(bytes)?);
    bytes.split_off(..length as usize)
}

pub(super) fn read_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(read_chunk(bytes)?).ok()
}
