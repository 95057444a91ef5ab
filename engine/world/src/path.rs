//! Normalising and validating the paths of project files.

use unicode_normalization::UnicodeNormalization;

/// Normalises a path as a user wrote it to the one form used everywhere else: relative to the project's root,
/// with forward slashes, and without `.` or `..`.
pub fn project_path(written: &str) -> Result<String, String> {
    if written.contains(char::is_control) {
        return Err(format!(
            "the path `{}` holds a control character; separate folders with `/`, not `\\`",
            written.escape_debug()
        ));
    }
    if let Some(rest) = written.strip_prefix("res://") {
        return Err(format!("paths are relative to the project's root: write `{rest}`, without `res://`"));
    }
    if written.starts_with("user://") {
        return Err(
            "a game has no files of its own: use `save.get(key, fallback)` and `save.set(key, value)`".into(),
        );
    }
    let has_drive = matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if has_drive || written.starts_with(['/', '\\']) || written.starts_with("~/") {
        return Err(format!("`{written}` is an absolute path, but paths are relative to the project's root"));
    }
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop().ok_or_else(|| {
                    format!("`{written}` leaves the project; paths start at its root and stay inside it")
                })?;
            }
            // On Windows such a part names a drive, and replaces whatever it is joined to.
            _ if part.contains(':') => {
                return Err(format!("`{written}` holds a `:`, which some systems do not allow in a name"));
            }
            _ => parts.push(part),
        }
    }
    if parts.is_empty() {
        return Err(format!("the path `{written}` names no file"));
    }
    Ok(composed(parts.join("/")))
}

/// In Unicode's composed form (NFC), as people type names. macOS may store `é` as `e` and an accent, and takes either.
pub fn composed(name: String) -> String {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::project_path;

    #[test]
    fn every_spelling_of_a_file_gives_one_path() {
        for written in ["my art/hé.png", "./my art//hé.png", "my art\\hé.png", "maps/../my art/./hé.png"]
        {
            assert_eq!(project_path(written).as_deref(), Ok("my art/hé.png"));
        }
    }

    #[test]
    fn paths_outside_the_project_are_refused_with_their_cause() {
        for (written, cause) in [
            ("/a.png", "absolute"),
            ("C:\\a.png", "absolute"),
            ("~/a.png", "absolute"),
            ("./C:/a.png", "`:`"),
            ("../a.png", "leaves"),
            ("a/../../a.png", "leaves"),
            ("res://a.png", "write `a.png`"),
            ("scripts\top.rhai", "control"),
            ("", "no file"),
            ("a/..", "no file"),
        ] {
            let error = project_path(written).unwrap_err();
            assert!(error.contains(cause), "{written}: {error}");
        }
    }
}
