//! Finds the characters in a project's texts that none of its fonts has.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_game::project::lexer::{Token, scan};
use hotfoot_game::project::{FileKind, Project, has_data_extension, is_test, kind_by_extension};
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_world::text::Font;

/// How many of a file's missing characters a warning names.
const MAX_LISTED: usize = 12;

/// The strings of a script that may be shown: all but those in statements that print.
fn script_strings(source: &Source) -> Vec<(Place, &str)> {
    let (mut strings, mut is_printing) = (Vec::new(), false);
    scan(source.text(), |token, span| match token {
        Token::Word("print" | "debug") => is_printing = true,
        Token::Symbol(b';') | Token::Word("fn") => is_printing = false,
        Token::Text(text) if !is_printing && !text.is_ascii() => strings.push((source.place(span), text)),
        _ => {}
    });
    strings
}

/// Collects the characters that the built-in fonts lack, by file, each with its first place.
#[derive(Default)]
struct Candidates(BTreeMap<String, BTreeMap<char, Place>>);

impl Candidates {
    fn add(&mut self, place: &Place, text: &str) {
        let built_in = Font::built_in();
        for letter in text.chars().filter(|letter| !letter.is_ascii() && !built_in.has(*letter)) {
            self.0
                .entry(place.source().path().to_owned())
                .or_default()
                .entry(letter)
                .or_insert_with(|| place.clone());
        }
    }

    fn add_value(&mut self, place: &Place, value: &hotfoot_world::Value) {
        value.as_text().inspect(|text| self.add(place, text));
        value.items().iter().for_each(|item| self.add_value(place, item));
    }

    fn add_lines(&mut self, source: &Source) {
        for line in source.text().lines().filter(|line| !line.is_ascii() && !line.starts_with('#')) {
            let start = line.as_ptr().addr() - source.text().as_ptr().addr();
            self.add(&source.place(start..start + line.len()), line);
        }
    }
}

/// One warning for each file. `checked` are the project's scripts, scenes and TOML data files.
///
/// Which font shows a text is known only as the game runs, so any font of the project counts.
pub(crate) fn missing_characters(project: &mut Project, checked: &BTreeSet<String>) -> Vec<Problem> {
    let mut candidates = Candidates::default();
    if let Some(table) = project.translations() {
        table.rows.iter().for_each(|row| row.texts.iter().for_each(|text| candidates.add(&row.place, text)));
    }
    let loaded: Vec<_> = project.assets.paths().map(|path| path.to_string()).collect();
    let is_data = |path: &&String| {
        has_data_extension(path) && project.assets.loaded.get::<hotfoot_script::Value>(path).is_some()
    };
    let data: Vec<_> = loaded.iter().filter(is_data).collect();
    for path in checked.iter().chain(data).filter(|path| !is_test(path)) {
        match project.kind_of(path) {
            Some(FileKind::Settings) => {}
            Some(FileKind::Script) => {
                let Ok(source) = project.text(path) else { continue };
                script_strings(&source).iter().for_each(|(place, text)| candidates.add(place, text));
            }
            Some(FileKind::Scene) => {
                for node in project.scenes.last_good(path).iter().flat_map(|scene| scene.nodes()) {
                    let texts =
                        node.properties().filter(|(it, _)| it.string_kind().is_none() && it.name != "name");
                    let settings = texts.map(|(_, setting)| setting).chain(node.tunables());
                    settings.for_each(|setting| candidates.add_value(&setting.value_place, &setting.value));
                }
            }
            None => project.files.source(path).iter().for_each(|source| candidates.add_lines(source)),
        }
    }
    if candidates.0.is_empty() {
        return Vec::new();
    }
    let mut paths = project.files.list("assets");
    paths.extend(project.required.iter().map(|path| path.to_string()));
    paths.retain(|path| kind_by_extension(path) == Some(Font::KIND));
    paths.iter().for_each(|path| drop(project.asset(Font::KIND, path)));
    let fonts: Vec<Rc<Font>> =
        paths.iter().chain(&loaded).filter_map(|path| project.assets.loaded.get_shared(path)).collect();
    let warning = |letters: BTreeMap<char, Place>| {
        let mut missing = Vec::from_iter(letters);
        missing.retain(|&(letter, _)| !fonts.iter().any(|font| font.has(letter)));
        missing.sort_by_key(|(_, place)| place.span().start);
        let name = |(letter, _): &(char, Place)| format!("`{letter}` (U+{:04X})", u32::from(*letter));
        let mut names = missing.iter().take(MAX_LISTED).map(name).collect::<Vec<_>>().join(", ");
        if missing.len() > MAX_LISTED {
            names += &format!(" and {} more", missing.len() - MAX_LISTED);
        }
        let help = "it shows as a box; add a font that has it to the list in `font`".to_owned();
        Some(Problem::warning(missing.first()?.1.clone(), format!("no font has {names}")).with_help(help))
    };
    candidates.0.into_values().filter_map(warning).collect()
}
