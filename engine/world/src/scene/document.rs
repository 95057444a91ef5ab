//! Parses a scene file into nested tables of keys and values, each with its source location.

use std::rc::Rc;

use hotfoot_problem::{Place, Problem, Source};
use toml::de::{DeTable, DeValue};

use crate::toml_reader::{self, TomlItem, TomlReader, entries};
use crate::{Value, ValueType};

#[derive(Clone)]
pub(super) struct SceneEntry {
    pub key: Rc<str>,
    pub place: Place,
    /// `None` if a scene cannot hold this value. The error has already been reported.
    pub value: Option<Value>,
    pub value_place: Place,
}

pub(super) struct NodeTable {
    pub name: Rc<str>,
    pub place: Place,
    pub entries: Vec<SceneEntry>,
    pub children: Vec<NodeTable>,
    /// The byte offset where the file first mentions the table. `[A.B]` may come before `[A]`.
    first_mention: usize,
}

impl NodeTable {
    pub fn entry(&self, key: &str) -> Option<&SceneEntry> {
        self.entries.iter().find(|entry| &*entry.key == key)
    }

    /// Converts the table to the entry that an inline table would give.
    pub fn to_entry(&self) -> SceneEntry {
        let mut entries: Vec<_> =
            self.entries.iter().cloned().chain(self.children.iter().map(Self::to_entry)).collect();
        entries.sort_by_key(|entry| entry.place.span().start);
        let value = entries.into_iter().map(|entry| Some((entry.key, entry.value?))).collect::<Option<_>>();
        let place = self.place.clone();
        SceneEntry {
            key: self.name.clone(),
            value: value.map(Value::Table),
            value_place: place.clone(),
            place,
        }
    }
}

/// Returns `None` if the text is not valid TOML.
pub(super) fn parse(source: &Source, problems: &mut Vec<Problem>) -> Option<NodeTable> {
    let mut reader = TomlReader::new(source);
    let root = reader.parse().map(|root| table(&mut reader, root_name(source.path()), source.start(), &root));
    problems.extend(reader.into_problems());
    root
}

/// `assets/big_slime.toml` gives `BigSlime`.
pub fn root_name(path: &str) -> Rc<str> {
    let file = path.rsplit('/').next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let mut name = String::new();
    for word in stem.split(['_', '-', ' ', '.']) {
        let mut letters = word.chars();
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    if name.is_empty() { "Scene".into() } else { name.into() }
}

fn table(reader: &mut TomlReader, name: Rc<str>, place: Place, items: &DeTable) -> NodeTable {
    let source = reader.source;
    let (mut values, mut children) = (Vec::new(), Vec::new());
    for toml_reader::TomlEntry { key, key_span, item } in entries(items) {
        let place = source.place(key_span.clone());
        match item.get_ref() {
            DeValue::Table(items) if is_node(source, item) => {
                children.push(table(reader, key.into(), place, items))
            }
            DeValue::Array(items) if items.iter().any(|item| is_node(source, item)) => {
                let help = format!("give each node a name of its own: `[{key}1]`, `[{key}2]`");
                reader.error(key_span, format!("`[[{key}]]` has no meaning in a scene"), help);
            }
            _ => {
                let value = reader.value(key, item, ValueType::Any);
                values.push(SceneEntry {
                    key: key.into(),
                    place,
                    value,
                    value_place: source.place(item.span()),
                });
            }
        }
    }
    children.sort_by_key(|child| child.first_mention);
    let first_mention = children.iter().map(|child| child.first_mention).fold(place.span().start, usize::min);
    NodeTable { name, place, entries: values, children, first_mention }
}

/// Whether the item is a table that is not inline. The parser does not record that, so this checks the text.
pub(super) fn is_node(source: &Source, item: &TomlItem) -> bool {
    item.get_ref().is_table() && source.text().as_bytes().get(item.span().start) != Some(&b'{')
}
