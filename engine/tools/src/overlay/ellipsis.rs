//! Shortening a text to a number of characters.

/// At most `length` characters from the start, the last an ellipsis if some are left out.
pub(super) fn head(text: &str, length: usize) -> String {
    match text.chars().nth(length) {
        Some(_) => text.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// Like `head`, but keeps the end of the text.
pub(super) fn tail(text: &str, length: usize) -> String {
    let reversed: String = text.chars().rev().take(length + 1).collect();
    head(&reversed, length).chars().rev().collect()
}
