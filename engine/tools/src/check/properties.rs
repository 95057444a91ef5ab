//! Checks property values, and the property maps passed to `add` and `instantiate`.

use hotfoot_game::convert::{coercible_kinds, field_value, to_plain};
use hotfoot_game::project::FileKind;
use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::reserved::is_reserved;
use hotfoot_problem::did_you_mean;
use hotfoot_script::{Kind, Position, Text, Value};
use hotfoot_world::{Property, StringKind, Value as Plain, ValueType};

use super::actions::missing_action;
use super::script::Checker;
use crate::infer::inferred_type::InferredType;
use crate::infer::nodes::{NodeSet, ResolvedMember};

impl Checker<'_> {
    pub fn property_value(&mut self, property: &Property, value: &InferredType) {
        if property.value_type == ValueType::Float {
            self.check_integer_division(value, property.name);
        }
        let outcome = match value.value().and_then(to_plain) {
            Some(plain) => {
                property.value_type.coerce(plain).and_then(|plain| self.named_in(property, &plain))
            }
            None if value.kinds.meets(coercible_kinds(property.value_type)) => Ok(()),
            None => Err(format!("expected {}, found {}", property.value_type, value.type_name())),
        };
        if let Err(why) = outcome {
            self.fail(value.position, property.error_message(&why));
        }
    }

    /// Checks the file, the layer or the action that the value names.
    fn named_in(&mut self, property: &Property, value: &Plain) -> Result<(), String> {
        let kind = property.string_kind();
        match (property.value_type, value) {
            (
                ValueType::Path | ValueType::Optional(ValueType::Path) | ValueType::TableOrPath,
                Plain::Text(path),
            ) => self.file(path, (kind == Some(StringKind::Script)).then_some(FileKind::Script)),
            _ if let Some(find) = property.find_mistakes => {
                find(value).first().map_or(Ok(()), |it| Err(it.to_string()))
            }
            (ValueType::Optional(ValueType::Paths), _) => {
                property.files_in(value).iter().try_for_each(|path| self.file(path, None))
            }
            _ if kind == Some(StringKind::Layer) => {
                self.resolver.project.blank_tree.layers().bits(value).map(drop)
            }
            (_, Plain::Text(name)) if kind == Some(StringKind::Style) => {
                self.resolver.project.check_style(name, hotfoot_world::NodeType::CONTROLS)
            }
            (_, Plain::Text(name)) if kind == Some(StringKind::Action) => {
                missing_action(&self.resolver.project.settings.actions, name).map_or(Ok(()), Err)
            }
            _ => Ok(()),
        }
    }

    /// Checks the map of properties that a new node is given.
    pub fn check_new_node(&mut self, nodes: &NodeSet, properties: &InferredType) {
        let Some(entries) = properties.parts() else { return };
        for (key, value) in entries.iter() {
            let position = self.key_position(properties.position, key);
            let is_unplaced = value.position == properties.position;
            self.given(
                nodes,
                key,
                position,
                &value.clone().at(if is_unplaced { position } else { value.position }),
            );
        }
    }

    fn given(&mut self, nodes: &NodeSet, key: &Text, position: Position, value: &InferredType) {
        let Some(node_type) = nodes.types().next() else { return };
        let is_hidden = !is_reserved(node_type, key)
            && matches!(
                self.resolver.member(nodes, key).first(),
                Some(ResolvedMember::Field(..) | ResolvedMember::Unknown)
            );
        match node_type.property(key).filter(|_| !is_hidden) {
            Some(property) if property.is_read_only() => {
                return self.error(position, format!("`{key}` is read-only"), None);
            }
            Some(property) => return self.property_value(property, value),
            None => {}
        }
        match self.resolver.member(nodes, key).first() {
            Some(ResolvedMember::Field(unit, index)) => match value.value() {
                Some(literal) => {
                    if let Some(Err(error)) = field_value(self.vm, unit, key, literal.clone()) {
                        self.fail(value.position, error);
                    }
                }
                // As in a scene, a vector may be given as `[x, y]`.
                None if value.kinds.contains(Kind::Array)
                    && matches!(unit.fields[*index].default.get(), Some(Value::Vector(_))) => {}
                None => self.write_field(unit, *index, value),
            },
            Some(ResolvedMember::Unknown) => {}
            _ => {
                let fields = self.resolver.words(nodes, Fact::Field);
                let properties = node_type.properties().filter(|it| !it.is_read_only()).map(|it| it.name);
                let help = did_you_mean(key, fields.iter().map(String::as_str).chain(properties));
                self.error(position, format!("this {node_type} has no property or field `{key}`"), help);
            }
        }
    }

    /// Finds a key in the text of the map that starts at `map`, since Rhai records no position for keys.
    pub fn key_position(&self, map: Position, key: &str) -> Position {
        let (text, start) = (self.unit.source.text(), self.unit.place(map).span().start);
        let is_key = |&(at, _): &(usize, &str)| {
            let (before, after) = (&text[start..start + at], &text[start + at + key.len()..]);
            before.trim_end_matches('"').trim_end().ends_with(['{', ','])
                && after.trim_start_matches('"').trim_start().starts_with(':')
        };
        let found = text[start..].starts_with("#{").then(|| text[start..].match_indices(key).find(is_key));
        let Some((at, _)) = found.flatten() else { return map };
        let place = self.unit.source.place(start + at..start + at);
        Position::new(place.line() as u16, place.column() as u16)
    }
}
