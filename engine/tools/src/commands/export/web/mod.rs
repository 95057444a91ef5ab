//! A game for the web: one page with everything in it, or a zip of a page and the files that it fetches.

mod player;

use std::io::{self, Read, Seek, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use quick_xml::escape::escape;

pub(super) use self::player::{decoder_for, keep_decoders};
use super::archive;
use super::identity::Identity;

/// How every page begins, by which an earlier export is known.
const MARK: &str = "<!doctype html>\n<!-- Exported by Hotfoot -->\n";

const PARTS: [&str; 2] = ["player.wasm", "game.pack"];

pub(super) fn is_page(file: &mut (impl Read + Seek)) -> bool {
    let mut start = [0; MARK.len()];
    file.rewind().and_then(|()| file.read_exact(&mut start)).is_ok() && start == MARK.as_bytes()
}

/// `game` is a bundle of the game's files, with no runtime before it.
pub(super) fn write_page(
    mut to: impl Write,
    player: &[u8],
    game: &[u8],
    identity: &Identity,
) -> io::Result<()> {
    let (module, glue) = player::split(player)?;
    let mut parts = String::new();
    // A bundle's files are compressed already.
    for (name, (contents, level)) in
        PARTS.into_iter().zip([(module, Compression::default()), (game, Compression::none())])
    {
        let mut packed = GzEncoder::new(Vec::new(), level);
        packed.write_all(contents)?;
        // A string in JavaScript has a limit, which a large game's one element would pass.
        for piece in packed.finish()?.chunks(3 << 20) {
            parts += &format!(
                "<script type=\"text/plain\" data-part=\"{name}\">{}</script>\n",
                BASE64_STANDARD.encode(piece)
            );
        }
    }
    to.write_all(page(identity, &parts, glue).as_bytes())
}

pub(super) fn write_zip(
    to: impl Write + Seek,
    player: &[u8],
    game: &[u8],
    identity: &Identity,
) -> io::Result<()> {
    let (module, glue) = player::split(player)?;
    let files = PARTS.into_iter().zip([module, game]);
    // The checksum in the address keeps a browser's cache from mixing two versions.
    let link = |(name, contents): (&str, &[u8])| {
        let mut crc = flate2::Crc::new();
        crc.update(contents);
        format!(
            "<script type=\"text/plain\" data-part=\"{name}\" data-address=\"{name}?{:08x}\" data-size=\"{}\"></script>\n",
            crc.sum(),
            contents.len()
        )
    };
    let index = page(identity, &files.clone().map(link).collect::<String>(), glue);
    let all = [("index.html", index.as_bytes())].into_iter().chain(files);
    archive::write(to, all.map(|(name, contents)| (name.to_owned(), contents, false)))
}

fn page(identity: &Identity, parts: &str, glue: &str) -> String {
    // Even an empty icon keeps the browser from asking for /favicon.ico.
    let icon =
        identity.icons([64]).map(|[icon]| BASE64_STANDARD.encode(icon.encode_png())).unwrap_or_default();
    let (title, script) =
        (escape(&identity.name), concat!(include_str!("page.js"), include_str!("typing.js")));
    let html = format!(
        include_str!("page.html"),
        title = title,
        icon = icon,
        style = include_str!("page.css"),
        parts = parts,
        glue = glue,
        script = script
    );
    [MARK, &html].concat()
}
