//! Slugs: folder names made from a game's name.

/// Converts a game's name to a folder name that is valid on any system.
pub fn slug(name: &str) -> String {
    /// In characters. It leaves room in an id for its random part.
    const MAX_LENGTH: usize = 40;
    let start = name.chars().take(MAX_LENGTH).collect::<String>().to_ascii_lowercase();
    let words: Vec<_> =
        start.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".into() } else { words.join("-") }
}
