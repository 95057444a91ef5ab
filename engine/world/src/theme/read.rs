//! Reads and checks a theme file.

use hotfoot_problem::{Problem, Source, did_you_mean};

use super::{ControlState, Theme, ThemeValue, theme_key};
use crate::toml_reader::{TomlEntry, TomlReader, entries};
use crate::{NodeType, ReferencedFile, Tree};

struct ThemeReader<'a, 'w> {
    toml: TomlReader<'a>,
    theme: Theme,
    warnings: &'w mut Vec<Problem>,
}

impl Theme {
    pub fn read(source: &Source, warnings: &mut Vec<Problem>) -> Result<Self, Vec<Problem>> {
        let mut reader = ThemeReader { toml: TomlReader::new(source), theme: Self::default(), warnings };
        let root = reader.toml.parse();
        root.iter().flat_map(entries).for_each(|entry| reader.control_type(&entry));
        let problems = reader.toml.into_problems();
        if problems.is_empty() { Ok(reader.theme) } else { Err(problems) }
    }
}

impl ThemeReader<'_, '_> {
    fn control_type(&mut self, entry: &TomlEntry) {
        let (key, span) = (entry.key, entry.key_span.clone());
        let names = || NodeType::CONTROLS.iter().map(|it| it.name());
        match NodeType::from_name(key).filter(|it| NodeType::CONTROLS.contains(it)) {
            Some(node_type) => self.rule(entry, node_type, "", None),
            None if !entry.item.get_ref().is_table() => {
                let help =
                    "put it under one, such as `[Button]`; a font under `[Screen]` is inherited by all";
                self.toml.error(span, format!("`{key}` is not under a type of control"), help.to_owned());
            }
            None => {
                let help = did_you_mean(key, names())
                    .unwrap_or_else(|| format!("a style goes under its type, as in `[Button.{key}]`"));
                self.toml.error(span, format!("there is no type of control `{key}`"), help);
            }
        }
    }

    fn rule(&mut self, table: &TomlEntry, node_type: NodeType, style: &str, state: Option<usize>) {
        let mut values = Vec::new();
        for entry in self.toml.table(table) {
            if entry.item.get_ref().is_table() {
                self.nested_rule(&entry, node_type, style, state.is_some());
            } else {
                values.extend(self.value(&entry, node_type));
            }
        }
        let rules = self.theme.rules.entry(node_type).or_default().entry(style.into()).or_default();
        state.map_or(&mut rules.always, |state| &mut rules.in_state[state]).extend(values);
    }

    fn nested_rule(&mut self, entry: &TomlEntry, node_type: NodeType, style: &str, is_in_state: bool) {
        let (key, span) = (entry.key, entry.key_span.clone());
        let needs_focus =
            |state| [ControlState::Focused, ControlState::Disabled].iter().any(|&it| it as usize == state);
        let typo = did_you_mean(key, Theme::STATES);
        match Theme::STATES.iter().position(|state| *state == key) {
            _ if is_in_state => {
                let help = format!("a state comes last, as in `[{node_type}.danger.hovered]`");
                self.toml.error(span, format!("`{key}` cannot be under a state"), help);
            }
            Some(state) if needs_focus(state) && !node_type.takes_focus() => {
                self.toml.error(span, format!("a {node_type} is never `{key}`"), None);
            }
            Some(state) => self.rule(entry, node_type, style, Some(state)),
            None if style.is_empty() => {
                if typo.is_some() {
                    let cause = format!("`{key}` is no state, so it names a style");
                    self.warnings.push(Problem::warning(self.toml.source.place(span), cause).with_help(typo));
                }
                self.rule(entry, node_type, key, None);
            }
            None => {
                let help = typo.unwrap_or_else(|| format!("the states are {}", Theme::STATES.join(", ")));
                self.toml.error(span, format!("there is no state `{key}`"), help);
            }
        }
    }

    fn value(&mut self, entry: &TomlEntry, node_type: NodeType) -> Option<ThemeValue> {
        let Some(property) = Theme::properties(node_type).find(|it| it.name == entry.key) else {
            let names: Vec<_> = Theme::properties(node_type).map(|it| it.name).collect();
            let help =
                did_you_mean(entry.key, &names).unwrap_or_else(|| format!("it can set {}", names.join(", ")));
            let cause = format!("a theme cannot set `{}` on a {node_type}", entry.key);
            self.toml.error(entry.key_span.clone(), cause, help);
            return None;
        };
        let value = self.toml.value(entry.key, entry.item, property.value_type)?;
        let mut scratch = Tree::new();
        let tried = scratch
            .add(scratch.top(), node_type)
            .and_then(|id| property.set(&mut scratch, id, value.clone()));
        self.toml.check(entry.item.span(), tried)?;
        let place = self.toml.source.place(entry.item.span());
        let named = |path| ReferencedFile {
            path,
            property: property.name,
            asset: property.asset,
            place: place.clone(),
        };
        self.theme.files.extend(property.files_in(&value).into_iter().map(named));
        Some(ThemeValue { key: theme_key(property.name), property, value })
    }
}
