//! The table of translations, and looking a key up in one language.

use std::ops::Range;
use std::rc::Rc;

use hotfoot_problem::Place;
use rustc_hash::FxHashMap;

use super::plural::plural_form;
use super::tags::{base_language, best_language};
use crate::AssetKind;
use crate::text::escape_markup;

pub struct TranslationRow {
    pub key: Rc<str>,
    pub place: Place,
    /// One for each language. An empty one is missing.
    pub texts: Vec<Box<str>>,
}

pub struct Translations {
    /// Their tags. There is one at least, and the first is the fallback for all.
    pub languages: Vec<String>,
    pub rows: Vec<TranslationRow>,
    by_key: FxHashMap<Rc<str>, usize>,
    /// For each language, those to try in order.
    fallbacks: Vec<Vec<usize>>,
}

impl Translations {
    pub const KIND: AssetKind = AssetKind("translations");

    pub fn new(languages: Vec<String>, rows: Vec<TranslationRow>) -> Self {
        let by_key = rows.iter().enumerate().map(|(index, row)| (row.key.clone(), index)).collect();
        let fallbacks = |(index, tag): (usize, &String)| {
            let base = languages.iter().position(|other| other != tag && other == base_language(tag));
            [index].into_iter().chain(base).chain([0]).collect()
        };
        Self { fallbacks: languages.iter().enumerate().map(fallbacks).collect(), languages, rows, by_key }
    }

    pub fn row(&self, key: &str) -> Option<&TranslationRow> {
        Some(&self.rows[*self.by_key.get(key)?])
    }

    /// The languages that stand in for one: itself, its language with no region, and last the first of all.
    pub fn fallbacks(&self, language: usize) -> &[usize] {
        &self.fallbacks[language]
    }

    /// That language's own text for the key.
    pub fn text(&self, key: &str, language: usize) -> Option<&str> {
        Some(&*self.row(key)?.texts[language]).filter(|text| !text.is_empty())
    }

    /// The first of the wanted languages that it has, or else its first.
    pub fn choose<'a>(&self, wanted: impl IntoIterator<Item = &'a str>) -> usize {
        wanted.into_iter().find_map(|tag| best_language(tag, &self.languages)).unwrap_or(0)
    }
}

/// The translations, in the language that the game is shown in.
#[derive(Clone)]
pub struct Translator {
    pub table: Rc<Translations>,
    /// An index into the table's languages.
    pub language: usize,
}

impl PartialEq for Translator {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.table, &other.table) && self.language == other.language
    }
}

impl Translator {
    pub fn tag(&self) -> &str {
        &self.table.languages[self.language]
    }

    /// The text for a key. With a count it is that of `key.one`, `key.other` or the like, if there is one.
    pub fn look_up(&self, key: &str, count: Option<f64>) -> Option<&str> {
        self.table.fallbacks(self.language).iter().find_map(|&language| {
            let plural = count.and_then(|count| {
                let form = plural_form(&self.table.languages[language], count);
                let mut forms = (count == 0.0).then_some("zero").into_iter().chain([form, "other"]);
                forms.find_map(|form| self.table.text(&format!("{key}.{form}"), language))
            });
            plural.or_else(|| self.table.text(key, language))
        })
    }

    /// Fills in the placeholders for which `value_of` has a value. No value can make a tag of markup.
    pub fn fill(text: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
        let (mut filled, mut copied) = (String::new(), 0);
        for (span, name) in placeholders(text) {
            let Some(value) = value_of(name) else { continue };
            filled.push_str(&text[copied..span.start]);
            let follows_bracket = filled.ends_with('[') || filled.ends_with("[/");
            filled.push_str(&escape_markup(&value, follows_bracket));
            copied = span.end;
        }
        filled + &text[copied..]
    }
}

/// Each `{name}` in a text, with its span.
pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let (name, after) = rest.split_at(rest.find(|it: char| !it.is_alphanumeric() && it != '_')?);
        (!name.is_empty() && after.starts_with('}')).then_some((start..start + name.len() + 2, name))
    })
}
