//! Checks the translations for missing texts, plural forms and placeholders, and the keys that the game uses.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_game::project::Project;
use hotfoot_problem::{Problem, did_you_mean};
use hotfoot_world::locale::{PLURAL_FORMS, TranslationRow, Translations, placeholders, plural_form};
use hotfoot_world::text::Markup;
use hotfoot_world::{Blueprint, Value, ValueType};

use super::pass::Pass;
use super::script::Checker;
use crate::infer::inferred_type::InferredType;

/// How many of a language's missing keys a warning names.
const MAX_LISTED: usize = 100;
/// Every language's rules give all their forms for whole numbers below this.
const COUNTS: u32 = 200;

/// The key that `tr` is given for a row such as `apples.one`.
pub(crate) fn plural_key(key: &str) -> Option<&str> {
    key.rsplit_once('.').filter(|(_, form)| PLURAL_FORMS.contains(form)).map(|(key, _)| key)
}

fn plural_rows<'a>(table: &'a Translations, key: &str) -> Vec<&'a TranslationRow> {
    PLURAL_FORMS.iter().filter_map(|form| table.row(&format!("{key}.{form}"))).collect()
}

fn names_in<'a>(rows: &[&'a TranslationRow], language: usize) -> BTreeSet<&'a str> {
    rows.iter().flat_map(|row| placeholders(&row.texts[language])).map(|(_, name)| name).collect()
}

fn listed<'a>(names: impl IntoIterator<Item = &'a &'a str>) -> String {
    names.into_iter().map(|name| format!("`{{{name}}}`")).collect::<Vec<_>>().join(", ")
}

/// What each language lacks. A game that is still being translated must run, so these are warnings of `check` alone.
pub(crate) fn incomplete_translations(table: &Translations) -> Vec<Problem> {
    // Rows such as `level.one` and `level.two` are no plural forms unless there is a `level.other`.
    let is_plural = |key: &&str| {
        let rows = plural_rows(table, key);
        let has_count =
            (0..table.languages.len()).any(|language| names_in(&rows, language).contains("count"));
        has_count || (rows.len() > 1 && table.row(&format!("{key}.other")).is_some())
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in &table.rows {
        let plural = plural_key(&row.key).filter(is_plural);
        groups.entry((plural.unwrap_or(&row.key), plural.is_some())).or_default().push(row);
    }
    // A row with no text at all is a heading.
    groups.retain(|_, rows| rows.iter().flat_map(|row| &row.texts).any(|text| !text.is_empty()));
    let mut problems = Vec::new();
    for (language, tag) in table.languages.iter().enumerate() {
        let forms: BTreeSet<_> = (0..COUNTS).map(|count| plural_form(tag, count.into())).collect();
        let (_, own) = table.fallbacks(language).split_last().unwrap_or((&0, &[]));
        let has = |key: &str| own.iter().any(|&language| table.text(key, language).is_some());
        let mut missing = Vec::new();
        for (&(key, is_plural), rows) in &groups {
            let keys = match is_plural {
                true => forms.iter().map(|form| format!("{key}.{form}")).collect(),
                false => vec![key.to_owned()],
            };
            missing.extend(keys.into_iter().filter(|key| !has(key)).map(|key| (key, &rows[0].place)));
            problems.extend(other_placeholders(table, key, rows, language, is_plural));
        }
        missing.sort_by_key(|(_, place)| place.span().start);
        if let Some(&(_, place)) = missing.first() {
            let keys: Vec<_> = missing.iter().take(MAX_LISTED).map(|(key, _)| format!("`{key}`")).collect();
            let more = missing.len().checked_sub(MAX_LISTED).filter(|&more| more > 0);
            let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
            problems.push(Problem::warning(
                place.clone(),
                format!("`{tag}` has no text for {}{more}", keys.join(", ")),
            ));
        }
    }
    for row in &table.rows {
        // A placeholder may give a tag its value.
        let mistakes = row.texts.iter().flat_map(|text| Markup::problems_in(text, &row.place));
        problems.extend(mistakes.filter(|problem| placeholders(&problem.cause).next().is_none()));
    }
    problems
}

/// A warning if a language's placeholders for a key are not those of the first language.
fn other_placeholders(
    table: &Translations,
    key: &str,
    rows: &[&TranslationRow],
    language: usize,
    is_plural: bool,
) -> Option<Problem> {
    let row_with_text = |language: usize| rows.iter().find(|row| !row.texts[language].is_empty());
    let (row, _) = row_with_text(language).zip(row_with_text(0))?;
    let (expected, found) = (names_in(rows, 0), names_in(rows, language));
    let (tag, first) = (&table.languages[language], &table.languages[0]);
    let lacking = listed(expected.difference(&found));
    let extra = listed(found.difference(&expected).filter(|&&name| !(is_plural && name == "count")));
    let cause = match (lacking.is_empty(), extra.is_empty()) {
        (true, true) => return None,
        (false, true) => format!("in `{tag}`, `{key}` lacks {lacking}, which `{first}` has"),
        (true, false) => format!("in `{tag}`, `{key}` has {extra}, which `{first}` lacks"),
        (false, false) => format!("in `{tag}`, `{key}` has {extra} where `{first}` has {lacking}"),
    };
    Some(Problem::warning(row.place.clone(), cause))
}

fn keys(table: &Translations) -> impl Iterator<Item = &str> {
    table.rows.iter().map(|row| plural_key(&row.key).unwrap_or(&row.key))
}

/// Warns of texts that are written as keys are, such as `menu.quit`, and that are none.
pub(super) fn in_scene(project: &mut Project, scene: &Rc<Blueprint>) -> Vec<Problem> {
    let Some(table) = project.translations() else { return Vec::new() };
    let is_translated = |node: &&Rc<Blueprint>| {
        !node
            .properties()
            .any(|(it, setting)| it.name == "auto_translate" && setting.value == Value::Bool(false))
    };
    let settings = scene.nodes().filter(is_translated).flat_map(|node| node.properties());
    let warning = |setting: &hotfoot_world::Setting| {
        let text = setting.value.as_text().filter(|text| table.row(text).is_none())?;
        let is_in_key = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
        let (group, rest) = text.split_once(['.', '_']).filter(|_| text.chars().all(is_in_key))?;
        let is_like_a_key = [group, rest].iter().all(|part| part.starts_with(char::is_alphabetic));
        let help = is_like_a_key.then(|| did_you_mean(text, table.rows.iter().map(|row| &*row.key)))?;
        let has_group = keys(&table).any(|key| key.split(['.', '_']).next() == Some(group));
        let cause = format!("the translations have no key `{text}`");
        (has_group || help.is_some())
            .then(|| Problem::warning(setting.value_place.clone(), cause).with_help(help))
    };
    settings
        .filter(|(it, _)| it.value_type == ValueType::Caption)
        .filter_map(|(_, setting)| warning(setting))
        .collect()
}

impl Checker<'_> {
    /// Checks a call of `tr`.
    pub fn translation(&mut self, key: &InferredType, values: Option<&InferredType>) {
        let Some(name) = key.text().filter(|_| self.pass == Pass::Certain) else { return };
        let Some(table) = self.resolver.project.translations() else {
            if self.resolver.project.settings.game.translations.is_none() {
                let help = "name a CSV file with `translations` under `[game]`".to_owned();
                self.warn(key.position, "the game has no translations", help);
            }
            return;
        };
        let given = values.map_or(Some(Rc::default()), InferredType::parts);
        let is_given =
            |name: &str| given.as_ref().is_none_or(|it| it.iter().any(|(key, _)| key.as_str() == name));
        let (plain, plural) = (table.row(name), plural_rows(&table, name));
        let rows =
            if plural.is_empty() || !is_given("count") { Vec::from_iter(plain) } else { plural.clone() };
        if rows.is_empty() && plural.is_empty() {
            let cause = format!("the translations have no key `{name}`");
            self.warn(key.position, cause, did_you_mean(name, keys(&table)));
        } else if rows.is_empty() {
            let help = format!("write `tr(\"{name}\", #{{ count: 3 }})`");
            self.warn(key.position, format!("`{name}` has plural forms, so it needs a `count`"), help);
        } else {
            let lacking = listed(names_in(&rows, 0).iter().filter(|name| !is_given(name)));
            if !lacking.is_empty() {
                self.warn(key.position, format!("`{name}` is given no value for {lacking}"), None);
            }
        }
    }
}
