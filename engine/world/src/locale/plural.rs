//! Each language's plural forms for a count, as Unicode's CLDR defines them.

use super::tags::base_language;

pub const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// One of [`PLURAL_FORMS`]. A language that is not named here counts as English does.
///
/// The form `many` of French, Spanish and their kin is for millions that are written as words, and is left out.
pub fn plural_form(tag: &str, count: f64) -> &'static str {
    let count = count.abs();
    let (n, is_whole) = (count as u64, count == libm::trunc(count));
    let (units, hundred) = (n % 10, n % 100);
    let (ends_in_one, is_teen) = (units == 1 && hundred != 11, (11..=19).contains(&hundred));
    let ends_in_few = (2..=4).contains(&units) && !is_teen;
    let is_in = |languages: &str| languages.split(' ').any(|language| language == base_language(tag));
    // Each list has the forms in the order in which they are tried.
    let rules: &[(bool, &str)] = match base_language(tag) {
        _ if is_in("bo dz id ig ja jv km ko lo ms my su th to vi wo yo yue zh") => &[],
        _ if is_in("ff fr hy kab pt") && tag != "pt-PT" => &[(n <= 1, "one")],
        _ if is_in("am as bn fa gu hi kn zu") => &[(count <= 1.0, "one")],
        "da" => &[(count > 0.0 && count < 2.0, "one")],
        "cs" | "sk" => &[(!is_whole, "many"), (n == 1, "one"), ((2..=4).contains(&n), "few")],
        "lt" => &[(!is_whole, "many"), (ends_in_one, "one"), (units >= 2 && !is_teen, "few")],
        "ro" => &[(count == 1.0, "one"), (!is_whole || n == 0 || (1..=19).contains(&hundred), "few")],
        "sl" => &[
            (!is_whole, "few"),
            (hundred == 1, "one"),
            (hundred == 2, "two"),
            (matches!(hundred, 3 | 4), "few"),
        ],
        "he" => &[(count > 0.0 && count <= 1.0, "one"), (count == 2.0, "two")],
        _ if !is_whole => &[],
        "ru" | "uk" | "be" => &[(ends_in_one, "one"), (ends_in_few, "few"), (true, "many")],
        "pl" => &[(n == 1, "one"), (ends_in_few, "few"), (true, "many")],
        "bs" | "hr" | "sr" | "sh" => &[(ends_in_one, "one"), (ends_in_few, "few")],
        "is" | "mk" => &[(ends_in_one, "one")],
        "lv" => &[(units == 0 || is_teen, "zero"), (ends_in_one, "one")],
        "ak" | "ln" | "mg" | "pa" | "si" | "ti" => &[(n <= 1, "one")],
        "fil" | "ceb" => &[(!matches!(units, 4 | 6 | 9), "one")],
        "ar" => &[
            (n == 0, "zero"),
            (n == 1, "one"),
            (n == 2, "two"),
            ((3..=10).contains(&hundred), "few"),
            (hundred >= 11, "many"),
        ],
        "cy" => &[(n == 0, "zero"), (n == 1, "one"), (n == 2, "two"), (n == 3, "few"), (n == 6, "many")],
        "ga" => &[
            (n == 1, "one"),
            (n == 2, "two"),
            ((3..=6).contains(&n), "few"),
            ((7..=10).contains(&n), "many"),
        ],
        "gd" => &[(n == 1 || n == 11, "one"), (n == 2 || n == 12, "two"), ((3..=19).contains(&n), "few")],
        "mt" => &[
            (n == 1, "one"),
            (n == 2, "two"),
            (n == 0 || (3..=10).contains(&hundred), "few"),
            (is_teen, "many"),
        ],
        _ => &[(n == 1, "one")],
    };
    rules.iter().find(|(applies, _)| *applies).map_or("other", |&(_, form)| form)
}

#[test]
fn counts_take_their_forms() {
    let counts = [0.0, 1.0, 1.5, 2.0, 5.0, 11.0, 12.0, 21.0, 22.0, 101.0];
    let cases = [
        ("en-GB", "other one other other other other other other other other"),
        ("fr", "one one one other other other other other other other"),
        ("pt-PT", "other one other other other other other other other other"),
        ("ja", "other other other other other other other other other other"),
        ("ru", "many one other few many many many one few one"),
        ("pl", "many one other few many many many many few many"),
        ("cs", "other one many few other other other other other other"),
        ("ar", "zero one other two few many many many many other"),
    ];
    for (language, forms) in cases {
        assert_eq!(counts.map(|count| plural_form(language, count)).join(" "), forms, "{language}");
    }
}
