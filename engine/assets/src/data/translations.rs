//! A CSV file of translations: a `key` column, and one for each language.

use std::collections::BTreeMap;

use hotfoot_problem::{Problem, Severity, Source};
use hotfoot_world::locale::{TranslationRow, Translations, language_tag};
use hotfoot_world::text::check_text;
use unicode_normalization::UnicodeNormalization;

use super::table::{Sheet, place_of, read_sheet, row_error};

const HEADER_HELP: &str =
    "the first row is such as `key,en,de,pt-BR`; the name of a column of notes starts with `_`";
/// Far more than any game has languages. Each is compared with every other, and may get a warning that quotes them all.
const MAX_COLUMNS: usize = 256;

/// Godot calls the column `keys`.
fn is_key_column(name: &str) -> bool {
    ["key", "keys"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub fn read_translations(source: &Source, warnings: &mut Vec<Problem>) -> Result<Translations, Box<Problem>> {
    let empty = || Problem::error(source.start(), "the file is empty").with_help(HEADER_HELP.to_owned());
    let Sheet { header, rows, .. } = read_sheet(source)?.ok_or_else(empty)?;
    let in_header = |cause: String| row_error(source, &header, cause, HEADER_HELP);
    if header.len() > MAX_COLUMNS {
        return Err(in_header(format!(
            "translations have at most {MAX_COLUMNS} columns, not {}",
            header.len()
        )));
    }
    let key_column =
        header.iter().position(is_key_column).ok_or_else(|| in_header("no column is named `key`".into()))?;
    let (mut columns, mut languages) = (Vec::new(), Vec::new());
    for (column, name) in header.iter().enumerate() {
        match language_tag(name) {
            _ if column == key_column || name.is_empty() || name.starts_with('_') => {}
            None => {
                let warning =
                    *in_header(format!("`{name}` is not a language's code, so its column is left out"));
                warnings.push(Problem { severity: Severity::Warning, ..warning });
            }
            Some(tag) if languages.contains(&tag) => {
                return Err(in_header(format!("two columns are for the language `{tag}`")));
            }
            Some(tag) => {
                columns.push(column);
                languages.push(tag);
            }
        }
    }
    if languages.is_empty() {
        return Err(in_header("no column is named by a language's code".into()));
    }
    let (mut table, mut by_key) = (Vec::new(), BTreeMap::new());
    for row in &rows {
        // A spreadsheet makes a line break inside a cell hard to type.
        let text = |&column: &usize| row.get(column).unwrap_or_default().replace("\\n", "\n").nfc().collect();
        let texts: Vec<Box<str>> = columns.iter().map(text).collect();
        let key: String = row.get(key_column).unwrap_or_default().nfc().collect();
        let error = |cause: String, help: &str| Err(row_error(source, row, cause, help));
        if key.is_empty() && texts.iter().all(|text| text.is_empty()) {
            continue;
        } else if key.is_empty() {
            return error("this row has no key".into(), "put notes in a column whose name starts with `_`");
        } else if let Some(earlier) = by_key.insert(key.clone(), row) {
            let cause = format!("the key `{key}` is also on line {}", place_of(source, earlier).line());
            return error(cause, "a key has one row");
        } else if let Err(why) = texts.iter().try_for_each(|text| check_text(text)) {
            return error(why, "split it among several keys");
        }
        table.push(TranslationRow { key: key.into(), place: place_of(source, row), texts });
    }
    Ok(Translations::new(languages, table))
}
