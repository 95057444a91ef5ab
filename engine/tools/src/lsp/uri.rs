//! Converts between paths and `file:` URIs, in the forms that editors use.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn encode(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

pub(super) fn decode(part: &str) -> Option<String> {
    Some(percent_decode_str(part).decode_utf8().ok()?.into_owned())
}

/// Returns `None` if the URI does not name a file on this computer.
pub(super) fn to_path(uri: &str) -> Option<String> {
    to_path_on(cfg!(windows), uri)
}

fn to_path_on(is_windows: bool, uri: &str) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = decode(rest)?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let is_drive = |name: &str| matches!(name.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    if !is_windows {
        return (is_local && path.starts_with('/')).then(|| path.to_owned());
    }
    let (first, _) = path.strip_prefix('/')?.split_once('/').unwrap_or_default();
    let path = match (is_local, is_drive(host)) {
        (true, _) => is_drive(first).then(|| path[1..].to_owned())?,
        (_, true) => format!("{host}{path}"),
        _ => (!first.is_empty()).then(|| format!("//{host}{path}"))?,
    };
    Some(path.replace('/', "\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editors_spelling_gives_the_path() {
        for (is_windows, uri, path) in [
            (false, "file:///home/zo%C3%AB/my%20game/", Some("/home/zoë/my game/")),
            (false, "file:///home/zoë/100%/a%23b.rhai", Some("/home/zoë/100%/a#b.rhai")),
            (false, "FILE://localhost/game/", Some("/game/")),
            (false, "file:/game/", Some("/game/")),
            (false, "file://elsewhere/game/", None),
            (false, "file://", None),
            (false, "file:///%FF/", None),
            (false, "untitled:Untitled-1", None),
            (true, "file:///c%3A/Users/Zo%C3%AB/", Some(r"c:\Users\Zoë\")),
            (true, "file:///C:/game/a.rhai", Some(r"C:\game\a.rhai")),
            (true, "file:///C:/", Some(r"C:\")),
            (true, "file://C:/game/", Some(r"C:\game\")),
            (true, "file://wsl.localhost/Debian/game/", Some(r"\\wsl.localhost\Debian\game\")),
            (true, "file://server/", None),
            (true, "file:///", None),
        ] {
            assert_eq!(to_path_on(is_windows, uri).as_deref(), path, "{uri}");
        }
    }

    #[test]
    fn a_path_comes_back_from_its_encoding() {
        let path = "my art/hé #1 100%?.png";
        assert_eq!(encode(path), "my%20art/h%C3%A9%20%231%20100%25%3F.png");
        assert_eq!(decode(&encode(path)).as_deref(), Some(path));
    }
}
