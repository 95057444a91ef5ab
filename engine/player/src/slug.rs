//! Names for a game's folders.

/// A game's name in a form that any system takes for a folder's.
pub fn slug(name: &str) -> String {
    /// In characters. It leaves room in an id for its random part.
    const LONGEST: usize = 40;
    let start = name.chars().take(LONGEST).collect::<String>().to_ascii_lowercase();
    let words: Vec<_> =
        start.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".into() } else { words.join("-") }
}
