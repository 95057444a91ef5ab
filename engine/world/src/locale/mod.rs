//! Languages: the table of translations, matching language tags, and plural rules.

mod plural;
mod tags;
mod translations;

pub use plural::{PLURAL_FORMS, plural_form};
pub use tags::{best_language, language_tag};
pub use translations::{TranslationRow, Translations, Translator, placeholders};
