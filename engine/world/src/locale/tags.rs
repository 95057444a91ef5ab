//! Language tags, as in BCP 47: `en`, `pt-BR`, `zh-Hant`.

/// The tag in its usual spelling, if it is one. It takes any letter case, and POSIX names such as `pt_BR.UTF-8`.
pub fn language_tag(written: &str) -> Option<String> {
    let mut parts = written.trim().split(['.', '@']).next()?.split(['-', '_']);
    let is_language =
        |part: &&str| (2..=3).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphabetic());
    let mut tag = parts.next().filter(is_language)?.to_ascii_lowercase();
    for part in parts {
        if !(1..=8).contains(&part.len()) || !part.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        // A region is in capitals, and a script starts with one.
        let (head, tail) = part.split_at(match part.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        });
        tag += &format!("-{}{}", head.to_ascii_uppercase(), tail.to_ascii_lowercase());
    }
    Some(tag)
}

/// The language without its script or region. Where it has two codes, they give the same.
pub(super) fn base_language(tag: &str) -> &str {
    match tag.split('-').next().unwrap_or(tag) {
        "no" | "nn" => "nb",
        "iw" => "he",
        "in" => "id",
        "tl" => "fil",
        language => language,
    }
}

/// The script that the tag names, or for Chinese the one that its region uses.
fn script(tag: &str) -> Option<&str> {
    let mut parts = tag.split('-').skip(1);
    let is_traditional = parts.clone().any(|part| ["TW", "HK", "MO"].contains(&part));
    let implied = (base_language(tag) == "zh").then_some(if is_traditional { "Hant" } else { "Hans" });
    parts.find(|part| part.len() == 4).or(implied)
}

/// The index of the available tag that is nearest to the wanted one, if any has its language.
pub fn best_language(wanted: &str, available: &[String]) -> Option<usize> {
    let same_language =
        (0..available.len()).filter(|&at| base_language(&available[at]) == base_language(wanted));
    same_language.min_by_key(|&at| {
        let tag = &available[at];
        let is_other_script = script(tag).zip(script(wanted)).is_some_and(|(one, other)| one != other);
        let has_own_parts = tag.split('-').skip(1).any(|part| !wanted.split('-').any(|known| known == part));
        (tag != wanted, is_other_script, has_own_parts, usize::MAX - tag.split('-').count())
    })
}

#[test]
fn a_tag_finds_its_nearest_language() {
    let available = ["en", "pt-BR", "pt", "zh-CN", "zh-Hant", "no", "es-MX"].map(String::from);
    let cases = [
        ("en_GB.UTF-8", "en"),
        ("PT-br", "pt-BR"),
        ("pt-PT", "pt"),
        ("zh-TW", "zh-Hant"),
        ("zh-Hans-SG", "zh-CN"),
        ("zh", "zh-CN"),
        ("nb-NO", "no"),
        ("es", "es-MX"),
    ];
    for (wanted, expected) in cases {
        assert_eq!(available[best_language(&language_tag(wanted).unwrap(), &available).unwrap()], expected);
    }
    assert_eq!(best_language("de", &available), None);
    assert_eq!(["C", "POSIX", "English", "en-", "é"].map(language_tag), [const { None }; 5]);
}
