//! The web's player as `cross/web/pack` leaves it: a WebAssembly module, and two last sections for the export.

use std::io;

/// The JavaScript that wasm-bindgen made for the module.
const GLUE_SECTION: &[u8] = b"\x0chotfoot-glue";
/// A line for each function that only one decoder needs: the format, and the start and the end of its body.
const DECODERS_SECTION: &[u8] = b"\x10hotfoot-decoders";
/// What comes before a section's name: its kind, and its size.
const SECTION_HEADER_BYTES: usize = 6;

/// What comes before the last section of that name, and its text.
fn split_section<'a>(player: &'a [u8], name: &[u8]) -> io::Result<(&'a [u8], &'a str)> {
    let parts = player.windows(name.len()).rposition(|window| window == name).and_then(|at| {
        Some((
            &player[..at.checked_sub(SECTION_HEADER_BYTES)?],
            str::from_utf8(&player[at + name.len()..]).ok()?,
        ))
    });
    parts.ok_or_else(not_whole)
}

fn not_whole() -> io::Error {
    io::Error::other("the web's player is not whole: make it with `./dev players`")
}

/// The WebAssembly module, and its JavaScript.
pub(super) fn split(player: &[u8]) -> io::Result<(&[u8], &str)> {
    let (rest, glue) = split_section(player, GLUE_SECTION)?;
    Ok((split_section(rest, DECODERS_SECTION)?.0, glue))
}

/// The decoder that a file could reach, of those that can be left out. Images are known by their first bytes.
pub(crate) fn decoder_for(file: &[u8]) -> Option<&'static str> {
    match file {
        [0xff, 0xd8, ..] => Some("jpeg"),
        [b'R', b'I', b'F', b'F', ..] if file.get(8..12).is_none_or(|kind| kind == b"WEBP") => Some("webp"),
        _ => None,
    }
}

/// Blanks the functions of the other decoders, so that they compress to nothing.
pub(crate) fn keep_decoders(player: &mut [u8], formats: &[&str]) -> io::Result<()> {
    let lines = split_section(split_section(player, GLUE_SECTION)?.0, DECODERS_SECTION)?.1.to_owned();
    for line in lines.lines() {
        let [format, start, end] = line.split(' ').collect::<Vec<_>>()[..] else { return Err(not_whole()) };
        let body = start
            .parse()
            .ok()
            .zip(end.parse().ok())
            .and_then(|(start, end): (usize, usize)| player.get_mut(start..end));
        // The first zero is the number of locals, and each other is `unreachable`. The last byte stays `end`.
        let (_, code) = body.and_then(|body| body.split_last_mut()).ok_or_else(not_whole)?;
        if !formats.contains(&format) {
            code.fill(0);
        }
    }
    Ok(())
}
