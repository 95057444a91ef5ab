//! Reflection for the inspector: a node's tunables, fields and properties, from their declarations.

use std::rc::Rc;

use hotfoot_game::convert::{node_of, to_plain};
use hotfoot_game::host::HostAccess;
use hotfoot_script::unit::{self, Field};
use hotfoot_script::{Overrides, Value, Vm};
use hotfoot_world::{NodeId, NodeType, Property, Tree, Uniform, Value as Plain, ValueType};

use super::Inspection;

/// The maximum length of a value's summary. A field can hold millions of items.
const SUMMARY_LENGTH: usize = 120;
const MAX_WAITING_SHOWN: usize = 32;
pub(crate) const UNIFORM_PREFIX: &str = "uniforms.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Tunable,
    Field,
    /// A function that is at an `await`, or one of its variables.
    Waiting,
    /// One of its shader's. Its name begins with [`UNIFORM_PREFIX`].
    Uniform,
    /// A property of the node's own type.
    Property,
    /// A property that every node has.
    Common,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MemberLimits {
    None,
    /// The range applies to each component of a vector and each item of a list.
    Range(f64, f64),
    Choices(Vec<Plain>),
}

#[derive(Clone, Debug)]
pub struct NodeMember {
    pub name: Rc<str>,
    pub kind: MemberKind,
    pub help: String,
    /// `Nothing` for a field that has a `summary`.
    pub value: Plain,
    /// The start of a field's array, map or closure, as a script would print it.
    pub summary: Option<String>,
    /// `None` if it cannot be edited.
    pub value_type: Option<ValueType>,
    pub limits: MemberLimits,
    /// The value that the node was created with, or else a tunable's default.
    pub file_value: Option<Plain>,
    /// Whether `file_value` was set for this node by a scene, a map or a script.
    pub is_overridden: bool,
}

impl Inspection<'_> {
    /// The members of the node's script in file order, and then the properties that they do not shadow.
    pub fn members(self, id: NodeId) -> Vec<NodeMember> {
        let mut members = Vec::new();
        if let Some(instance) = self.vm.instance(node_of(id)) {
            let (fields, overrides) = (instance.unit().fields.iter().enumerate(), instance.overrides());
            members
                .extend(fields.map(|(index, field)| self.field(&overrides, field, &instance.field(index))));
        }
        let node_type = self.tree().node_type(id);
        let is_unhidden = |property: &&Property| members.iter().all(|field| *field.name != *property.name);
        let properties: Vec<_> = node_type.properties().filter(is_unhidden).collect();
        members.extend(properties.into_iter().map(|property| self.property(id, property)));
        members.extend(self.uniforms(id));
        members
    }

    /// The one of [`members`](Self::members) with that name.
    pub fn member(self, id: NodeId, name: &str) -> Option<NodeMember> {
        if let Some(instance) = self.vm.instance(node_of(id))
            && let Some(index) = instance.unit().field(name)
        {
            return Some(self.field(
                &instance.overrides(),
                &instance.unit().fields[index],
                &instance.field(index),
            ));
        }
        match self.tree().node_type(id).property(name) {
            Some(property) => Some(self.property(id, property)),
            None => self.uniforms(id).into_iter().find(|uniform| *uniform.name == *name),
        }
    }

    fn uniforms(self, id: NodeId) -> Vec<NodeMember> {
        let tree = self.tree();
        let setting = tree.blueprint(id).and_then(|it| it.setting("uniforms"));
        let row = |(uniform, (name, value)): (&Uniform, (Rc<str>, Plain))| {
            let given =
                setting.and_then(|setting| setting.value.entries().iter().find(|entry| entry.0 == name));
            NodeMember {
                name: format!("{UNIFORM_PREFIX}{name}").into(),
                kind: MemberKind::Uniform,
                help: uniform.help.clone(),
                limits: if value.as_float().is_some() {
                    MemberLimits::Range(uniform.range.0, uniform.range.1)
                } else {
                    MemberLimits::None
                },
                value,
                summary: None,
                value_type: Some(uniform.value_type()),
                file_value: Some(given.map_or(&uniform.default, |(_, value)| value).clone()),
                is_overridden: given.is_some(),
            }
        };
        tree.shader(id).iter().flat_map(|shader| &shader.uniforms).zip(tree.uniforms(id)).map(row).collect()
    }

    /// The node's functions that are at an `await`, each followed by its variables.
    pub fn waiting(self, id: NodeId) -> Vec<NodeMember> {
        let row = |name: String, help: String, summary: String| NodeMember {
            name: name.into(),
            kind: MemberKind::Waiting,
            help,
            value: Plain::Nothing,
            summary: Some(summary),
            value_type: None,
            limits: MemberLimits::None,
            file_value: None,
            is_overridden: false,
        };
        let mut rows = Vec::new();
        for coroutine in self.vm.state().tasks.coroutines_of(id).take(MAX_WAITING_SHOWN) {
            let place = coroutine.place();
            let line = place.source().text()[place.span().start..].lines().next().unwrap_or_default();
            rows.push(row(
                coroutine.title().replace('`', ""),
                place.to_string(),
                format!("line {}: {}", place.line(), line.trim_end_matches(';')),
            ));
            rows.extend(
                coroutine
                    .variables()
                    .map(|(name, value)| row(format!("  {name}"), String::new(), summary(self.vm, &value))),
            );
        }
        rows
    }

    pub fn has_tunables(self, id: NodeId) -> bool {
        let instance = self.vm.instance(node_of(id));
        instance.is_some_and(|instance| instance.unit().fields.iter().any(|field| field.tunable.is_some()))
    }

    fn property(self, id: NodeId, property: &Property) -> NodeMember {
        let tree = self.tree();
        let setting = tree.blueprint(id).and_then(|blueprint| blueprint.setting(property.name));
        let is_common = NodeType::Node.property(property.name).is_some();
        NodeMember {
            name: property.name.into(),
            kind: if is_common { MemberKind::Common } else { MemberKind::Property },
            help: property.help.to_owned(),
            value: property.get(&tree, id),
            summary: None,
            value_type: (!property.is_read_only() && !property.fixed).then_some(property.value_type),
            limits: match property.value_type {
                ValueType::Choice(names) => {
                    MemberLimits::Choices(names.iter().map(|&name| name.into()).collect())
                }
                _ if tree.node_type(id) == NodeType::AnimationPlayer => animation_limits(&tree, id, property),
                _ => MemberLimits::None,
            },
            file_value: setting.map(|setting| setting.value.clone()),
            is_overridden: setting.is_some(),
        }
    }

    fn field(self, overrides: &Overrides, field: &Field, value: &Value) -> NodeMember {
        let is_collection = matches!(value, Value::Array(_) | Value::Map(_));
        let plain = (field.tunable.is_some() || !is_collection).then(|| to_plain(value)).flatten();
        let member = NodeMember {
            name: field.name.as_str().into(),
            kind: MemberKind::Field,
            help: String::new(),
            summary: plain.is_none().then(|| summary(self.vm, value)),
            value_type: plain.as_ref().and_then(ValueType::of),
            value: plain.unwrap_or_default(),
            limits: MemberLimits::None,
            file_value: None,
            is_overridden: false,
        };
        let Some(tunable) = &field.tunable else { return member };
        let default = field.default.get().and_then(to_plain);
        let given =
            overrides.iter().rfind(|(name, _)| *name == field.name).and_then(|(_, value)| to_plain(value));
        NodeMember {
            kind: MemberKind::Tunable,
            help: tunable.help.clone(),
            value_type: member.value_type.and(default.as_ref().and_then(ValueType::of)),
            limits: match tunable.limits.get() {
                Some(&unit::Limits::Range(min, max)) => MemberLimits::Range(min, max),
                Some(unit::Limits::Choices(all)) => {
                    MemberLimits::Choices(all.iter().filter_map(to_plain).collect())
                }
                Some(unit::Limits::None) | None => MemberLimits::None,
            },
            is_overridden: given.is_some(),
            file_value: given.or(default),
            ..member
        }
    }
}

/// These give an AnimationPlayer a list to pick from, and a slider to scrub with.
fn animation_limits(tree: &Tree, id: NodeId, property: &Property) -> MemberLimits {
    match property.name {
        "animation" if let Some(library) = tree.animation_library(id) => {
            MemberLimits::Choices(library.clips.iter().map(|clip| clip.name.clone().into()).collect())
        }
        "seconds" if let Some(clip) = tree.current_clip(id) => MemberLimits::Range(0.0, clip.length),
        _ => MemberLimits::None,
    }
}

pub(crate) fn summary(vm: &Vm, value: &Value) -> String {
    let mut text = value.items().map(|items| format!("({}) ", items.len())).unwrap_or_default();
    if summarize(vm, value, &mut text).is_none() {
        text.push('…');
    }
    text
}

/// Returns `None`, and stops early, once the text is long enough.
fn summarize(vm: &Vm, value: &Value, text: &mut String) -> Option<()> {
    let separator = |index: usize| if index == 0 { "" } else { ", " };
    if let Some(items) = value.items() {
        append(text, "[")?;
        for (index, item) in items.enumerate() {
            append(text, separator(index))?;
            summarize(vm, &item, text)?;
        }
        append(text, "]")
    } else if let Some(entries) = value.entries() {
        append(text, "#{")?;
        for (index, (key, item)) in entries.enumerate() {
            [separator(index), &key.to_string(), ": "].into_iter().try_for_each(|part| append(text, part))?;
            summarize(vm, &item, text)?;
        }
        append(text, "}")
    } else if let Value::Text(string) = value {
        ["\"", string.as_str(), "\""].into_iter().try_for_each(|part| append(text, part))
    } else {
        append(text, &vm.debug(value))
    }
}

fn append(text: &mut String, part: &str) -> Option<()> {
    let fits = part.floor_char_boundary(SUMMARY_LENGTH.saturating_sub(text.len()));
    text.push_str(&part[..fits]);
    (fits == part.len()).then_some(())
}
