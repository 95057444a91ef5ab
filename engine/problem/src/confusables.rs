use crate::Place;

/// Names a confusable Unicode character (a homoglyph) at a syntax error. Pasted text often has these.
pub fn confusable_at(place: &Place) -> Option<String> {
    let (before, from) = place.source().text().split_at(place.span().start);
    let (found, kind, meant) = from.chars().take(1).chain(before.chars().next_back()).find_map(|char| {
        let (kind, meant) = match char {
            '“' | '”' | '„' | '‘' | '’' => ("a curly quote", "type a straight one"),
            '−' | '–' | '—' => ("a long dash", "type `-`"),
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "delete it"),
            _ if char.is_whitespace() && !char.is_ascii() => ("a special space", "type a plain one"),
            _ => return None,
        };
        Some((char, kind, meant))
    })?;
    Some(format!("there is {kind} here (U+{:04X}): {meant}", u32::from(found)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn only_a_look_alike_at_the_place_is_named() {
        let at = |text, start| confusable_at(&Source::new("a", text).place(start..start));
        assert!(at("name\u{a0}= 1", 4).unwrap().contains("special space here (U+00A0)"));
        assert!(at("name\u{a0}= 1", 6).unwrap().contains("special space"));
        assert!(at("name = “a”", 7).unwrap().contains("curly quote"));
        assert_eq!(at("name = \"“a”\" 1", 17), None);
    }
}
