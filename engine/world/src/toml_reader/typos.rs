//! Diagnoses common TOML syntax errors, such as syntax from another language, and suggests a fix.

use std::ops::Range;

use crate::literal::{quoted, toml_key};

/// An error message and a suggested fix.
pub(super) type Explanation = (String, String);

/// File extensions that mark a string as a path.
const FILE_EXTENSIONS: [&str; 24] = [
    "png", "jpg", "jpeg", "webp", "ase", "aseprite", "wav", "ogg", "mp3", "flac", "ttf", "otf", "tmx", "tmj",
    "tsx", "tsj", "world", "ldtk", "toml", "rhai", "json", "csv", "txt", "*",
];

/// One line, roughly lexed into code and strings without parsing it.
struct TomlLine<'a> {
    text: &'a str,
    /// The text before any comment, with `"` for each byte of a string.
    code: String,
    /// The byte range of each string, including its quotes.
    strings: Vec<Range<usize>>,
    ends_in_string: bool,
}

impl<'a> TomlLine<'a> {
    fn new(text: &'a str) -> Self {
        let (mut code, mut strings, mut open, mut is_escaped) = (String::new(), Vec::new(), None, false);
        for (at, char) in text.char_indices() {
            match open {
                None if char == '#' => break,
                None if char == '"' || char == '\'' => open = Some((at, char)),
                None => {
                    code.push(char);
                    continue;
                }
                Some((start, quote)) if char == quote && !is_escaped => {
                    strings.push(start..at + 1);
                    open = None;
                }
                Some((_, quote)) => is_escaped = !is_escaped && char == '\\' && quote == '"',
            }
            code.extend(std::iter::repeat_n('"', char.len_utf8()));
        }
        strings.extend(open.map(|(start, _)| start..text.len()));
        Self { text, code, strings, ends_in_string: open.is_some() }
    }

    /// Shrinks a range to exclude leading and trailing whitespace.
    fn trim(&self, range: Range<usize>) -> Range<usize> {
        let part = self.code[range.clone()].trim_end();
        range.start + part.len() - part.trim_start().len()..range.start + part.len()
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+']);
    digits.starts_with(|char: char| char.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}

fn explained(cause: impl Into<String>, written: impl std::fmt::Display) -> Option<Explanation> {
    Some((cause.into(), format!("write `{written}`")))
}

/// Detects a path with backslashes in a string literal, given with its quotes. `\t` and `\n` are valid escapes, so this
/// can occur in valid TOML.
pub(super) fn backslash_in_path(written: &str) -> Option<Explanation> {
    let inner = written.strip_prefix('"')?.strip_suffix('"')?;
    let (folder, _) = inner.split_once('\\').filter(|_| inner.replace("\\\\", "").contains('\\'))?;
    let (_, extension) = inner.rsplit_once('.')?;
    let is_path =
        !folder.contains([' ', '"']) && FILE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
    is_path.then(|| backslash(inner))
}

fn backslash(inner: &str) -> Explanation {
    let cause = "a backslash starts an escape in a string, so it cannot separate folders".to_owned();
    (cause, format!("use forward slashes: `\"{}\"`", inner.replace("\\\\", "/").replace('\\', "/")))
}

/// Detects decimal commas, as in `[1,5, 2,5]`, which is valid TOML but has too many items.
pub(crate) fn decimal_comma_help(written: &str) -> Option<String> {
    let inner = written.strip_prefix('[')?.strip_suffix(']').filter(|inner| inner.contains(", "))?;
    let numbers: Vec<_> = inner.split(", ").map(|item| item.trim().replace(',', ".")).collect();
    (numbers.iter().all(|number| is_number(number)) && numbers.join(", ") != inner.trim()).then(|| {
        format!("a comma separates items, and decimals take a point: write `[{}]`", numbers.join(", "))
    })
}

/// Explains a line's syntax error. `at` is the byte offset in the line where the parser stopped.
pub(super) fn explain(text: &str, at: usize) -> Option<Explanation> {
    if text.contains('\r') {
        let cause = "a line ends with a carriage return alone, as on old Macs";
        return Some((cause.into(), "save the file with LF or CRLF line endings".into()));
    }
    if text.trim_start().starts_with("```") {
        return Some((
            "this is a Markdown fence, copied along with the TOML".into(),
            "delete the line".into(),
        ));
    }
    let line = TomlLine::new(text);
    if let Some(explanation) = in_strings(&line, at) {
        return Some(explanation);
    }
    let whole = line.trim(0..line.code.len());
    let code = &line.code[whole.clone()];
    let has_comment = |mark: &&str| code.starts_with(*mark) || code.contains(&format!(" {mark}"));
    let mark = ["//", "/*", "-- ", "; "].into_iter().find(has_comment);
    if let Some(mark) =
        mark.or(code.starts_with(';').then_some(";")).or(code.contains("\"//").then_some("//"))
    {
        return Some((
            format!("`{}` does not start a comment in TOML", mark.trim()),
            "start it with `#`".into(),
        ));
    }
    if code.contains(';') {
        let fix = if code.ends_with(';') {
            "delete it"
        } else {
            "put each key on a line of its own, and `,` between items"
        };
        return Some(("a semicolon has no meaning in TOML".into(), fix.into()));
    }
    match code.find(['=', ':']).map(|at| whole.start + at) {
        Some(sign) if code.starts_with('[') && line.code[..sign].contains(']') => {
            Some(("a header takes a line of its own".into(), "start the key on the next line".into()))
        }
        None if code.starts_with('[') && !code.contains(',') => header(&line, whole),
        None if code.starts_with(char::is_alphabetic) && !code.contains(',') => {
            let (key, value) = text[whole].split_once(' ')?;
            explained("a key and its value need `=` between them", format!("{key} = {}", value.trim()))
        }
        None => words(&line, whole),
        Some(sign) => {
            let (key, value) = (line.trim(whole.start..sign), line.trim(sign + 1..whole.end));
            if line.code[sign..].starts_with(':') || line.code[sign..].starts_with("==") {
                let cause = "a key and its value take one `=` between them, not `:` or `==`";
                return explained(
                    cause,
                    format!("{} = {}", &text[key], text[value].trim_start_matches(['=', ' '])),
                );
            }
            bare_key(&line, key.clone(), ["", " = …"])
                .filter(|_| at <= sign)
                .or_else(|| line.code.split('=').skip(1).find_map(decimal_comma))
                .or_else(|| self::value(&line, value))
        }
    }
}

fn in_strings(line: &TomlLine, at: usize) -> Option<Explanation> {
    let string =
        &line.text[line.strings.iter().find(|range| (range.start..=range.end).contains(&at))?.clone()];
    let is_escape = |after: &str| after.starts_with(['b', 't', 'n', 'f', 'r', 'e', '"']);
    let has_bad_escape = string.replace("\\\\", "").split('\\').skip(1).any(|after| !is_escape(after));
    if string.starts_with('"') && (has_bad_escape || (line.ends_in_string && string.ends_with("\\\""))) {
        let (cause, fix) = backslash(string.trim_matches('"'));
        return Some((cause, format!("{fix}; for a backslash itself, write `\\\\`")));
    }
    let is_open =
        line.ends_in_string && string.len() > 1 && line.code.trim_end_matches('"').trim_end().ends_with('=');
    is_open.then(|| ("this string has no closing quote".into(), format!("end it with `{}`", &string[..1])))
}

fn header(line: &TomlLine, whole: Range<usize>) -> Option<Explanation> {
    let code = &line.code[whole.clone()];
    if !code.contains(']') {
        return explained("this header has no closing bracket", format!("{}]", &line.text[whole]));
    }
    bare_key(line, whole.start + 1..whole.start + code.find(']')?, ["[", "]"])
        .filter(|_| !code.starts_with("[["))
}

/// Detects a dotted name with a part that needs quotes.
fn bare_key(line: &TomlLine, key: Range<usize>, [before, after]: [&str; 2]) -> Option<Explanation> {
    let needs_quotes = |char: &char| !char.is_ascii_alphanumeric() && !"_-\"".contains(*char);
    let (mut start, mut parts, mut invalid) = (key.start, Vec::new(), None);
    for part in line.code[key].split('.') {
        let written = line.text[start..start + part.len()].trim();
        invalid = invalid.or(part.trim().chars().find(needs_quotes));
        parts.push(if part.contains('"') { written.to_owned() } else { toml_key(written) });
        start += part.len() + 1;
    }
    let invalid = invalid.map(|char| if char == ' ' { "a space".into() } else { format!("`{char}`") })?;
    let cause =
        format!("a name with {invalid} needs quotes: a bare one has only A to Z, digits, `_` and `-`");
    explained(cause, format!("{before}{}{after}", parts.join(".")))
}

fn value(line: &TomlLine, range: Range<usize>) -> Option<Explanation> {
    let (code, written) = (&line.code[range.clone()], &line.text[range.clone()]);
    let comment = line.text[line.code.len()..].split([' ', ',', ']', '}']).next().unwrap_or_default();
    if comment.parse::<crate::Color>().is_ok() && (code.is_empty() || code.ends_with(['=', '[', ','])) {
        return explained("a colour needs quotes, since `#` starts a comment", quoted(comment));
    }
    let items: Vec<_> = code.split(',').map(str::trim).collect();
    if code.is_empty() {
        Some(("this key has no value".into(), "give it one on the same line, or delete the line".into()))
    } else if code.starts_with('"')
        && code.ends_with('"')
        && code.contains(char::is_alphanumeric)
        && !code.contains([',', '='])
    {
        Some((
            "a quote inside a string ends it".into(),
            "write it as `\\\"`, or put the string in the other kind of quotes".into(),
        ))
    } else if let Some((name, inner)) = written.strip_suffix(')').and_then(|call| call.split_once('('))
        && name.chars().all(char::is_alphanumeric)
    {
        let is_one_string = inner.starts_with('"') && !code.contains(',');
        let fix = if is_one_string { inner.to_owned() } else { format!("[{inner}]") };
        explained("TOML has no round brackets or calls: a vector or a list takes square brackets", fix)
    } else if items.len() > 1 && items.iter().all(|item| is_number(item)) {
        explained("a vector or a list needs square brackets", format!("[{}]", items.join(", ")))
    } else if code.starts_with('{') && code.contains(':') {
        explained("a key and its value take `=` between them, not `:`", written.replace(':', " ="))
    } else if code.starts_with('{') && items.iter().all(|item| is_number(item.trim_matches(['{', '}', ' '])))
    {
        explained(
            "a vector or a list takes square brackets",
            format!("[{}]", code.trim_matches(['{', '}', ' '])),
        )
    } else if code.contains(['[', '{', '"', ',']) || !code.contains(' ') {
        words(line, range.clone()).or_else(|| separators(code, written))
    } else if code.split(' ').all(|word| is_number(word) || ["+", "-", "*", "/"].contains(&word)) {
        Some((
            "a value is one number, and TOML does no arithmetic".into(),
            "write the result, or `[x, y]`".into(),
        ))
    } else {
        explained("a string needs quotes", quoted(written))
    }
}

/// Detects a decimal comma at the start of the code that follows an `=`, which may be inside an inline table.
fn decimal_comma(after_sign: &str) -> Option<Explanation> {
    let mut items = after_sign.split('}').next()?.split(',');
    let (whole, fraction) = (items.next()?.trim_start(), items.next()?.trim_end());
    let is_decimal = whole.parse::<i64>().is_ok()
        && is_number(fraction)
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && !items.any(|item| is_number(item.trim()));
    let fix = format!("write `{whole}.{fraction}`, or `[{whole}, {fraction}]` for a vector");
    is_decimal.then(|| ("a decimal number takes a point, not a comma".into(), fix))
}

fn separators(code: &str, written: &str) -> Option<Explanation> {
    let is_whole = code.matches(['[', '{']).count() == code.matches([']', '}']).count();
    if code.ends_with(',') && is_whole {
        return explained("a line takes no comma at its end", written.trim_end_matches(','));
    }
    let inner = code.strip_prefix('[')?.strip_suffix(']')?;
    let has_gap =
        inner.split(',').any(|item| !item.contains(['[', '{', '}', ']']) && item.trim().contains(' '));
    has_gap
        .then(|| ("the items of a list need commas between them".into(), "write them as in `[1, 2]`".into()))
}

/// Explains the first bare word of a value that is not a number or a boolean.
fn words(line: &TomlLine, range: Range<usize>) -> Option<Explanation> {
    let code = &line.code[range];
    if code.contains('(') {
        return explained(
            "TOML has no round brackets or calls: a vector or a list takes square brackets",
            "[1, 2]",
        );
    }
    let values = code.split([',', '[', ']', '{', '}']).filter_map(|item| item.rsplit('=').next());
    values.flat_map(str::split_whitespace).filter(|word| !word.contains('"')).find_map(word)
}

fn word(word: &str) -> Option<Explanation> {
    if toml::de::DeValue::parse(word).is_ok() {
        return None;
    }
    let (lower, unit) = (
        word.to_lowercase(),
        word.trim_end_matches(|char: char| char.is_alphabetic() || "%°".contains(char)),
    );
    match (&*lower, word.parse::<f64>().ok().filter(|number| number.is_finite())) {
        ("true" | "yes" | "on", _) => {
            explained(format!("`{word}` is no boolean: those are `true` and `false`"), true)
        }
        ("false" | "no" | "off", _) => {
            explained(format!("`{word}` is no boolean: those are `true` and `false`"), false)
        }
        ("null" | "nil", _) => {
            Some((format!("TOML has no `{word}`"), "leave the key out, or write `\"\"`".into()))
        }
        (_, Some(number))
            if word.split('.').any(|side| !side.contains(|char: char| char.is_ascii_digit())) =>
        {
            explained("a decimal point needs a digit on each side", format!("{number:?}"))
        }
        (_, Some(number)) => explained("a number cannot start with a needless 0", number),
        _ if is_number(unit) => explained("a number takes no unit or suffix", unit),
        _ => explained("a string needs quotes", quoted(&word.replace('\\', "/"))),
    }
}
