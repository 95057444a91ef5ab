//! Decoding source files as UTF-8.

use hotfoot_problem::Source;

/// Decodes a file as UTF-8. The error says why the bytes are not valid text.
pub fn decode_text(path: &str, bytes: &[u8]) -> Result<Source, String> {
    let is_utf_16 = matches!(
        bytes,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..]
    );
    if is_utf_16 {
        return Err(format!("`{path}` is saved as UTF-16; save it as UTF-8"));
    }
    if bytes.contains(&0) {
        return Err(format!("`{path}` holds binary data, not text"));
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok(Source::new(path, text)),
        Err(error) => {
            let (good, bad) = bytes.split_at(error.valid_up_to());
            let good = Source::new(path, &String::from_utf8_lossy(good));
            let place = good.place(usize::MAX..usize::MAX);
            Err(format!("the byte {:#04x} at {place} is not valid UTF-8; save the file as UTF-8", bad[0]))
        }
    }
}
