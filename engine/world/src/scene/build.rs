//! Builds a blueprint from a scene file: validates its tables, and applies their overrides to instanced scenes.

use std::cell::RefCell;
use std::rc::Rc;

use hotfoot_problem::{did_you_mean, nearest};
use rustc_hash::FxHashMap;

use super::document::{NodeTable, SceneEntry};
use super::loader::SceneLoader;
use crate::toml_reader::decimal_comma_help;
use crate::tree::check_name;
use crate::{
    Blueprint, FileKey, MAX_DEPTH, MAX_NODES, NodeId, NodeType, Property, ReferencedFile, Setting, Value,
    ValueType,
};

/// The most keys in one table. Lookups are linear searches, so there have to be few.
const MAX_KEYS: usize = 1024;
/// The most keys and children that one load may copy from instanced scenes: eight for each node that may exist. This
/// stops an exponential expansion while it is still small.
const MAX_COPIES: usize = 8 * MAX_NODES;
/// The keys that say what a node is, rather than set something on it.
pub const STRUCTURE_KEYS: [FileKey; 2] = [
    FileKey::new("type", ValueType::Text, "The node's type. Without one it is a plain `Node`."),
    FileKey::new("scene", ValueType::Path, "A scene to instance here. The keys beside it override its root."),
];

/// The inherited node that a table overrides.
#[derive(Clone, Copy)]
pub(super) enum Base<'a> {
    None,
    /// The table adds a new child to this node of an instanced scene, so its name may be a misspelt override.
    NewChildOf(&'a Blueprint),
    Node(&'a Blueprint),
    /// The table may override a node of a scene that failed to load.
    Unknown,
}

impl SceneLoader<'_> {
    /// Builds one node. It recovers from errors where it safely can, and then returns a partial node. Returns `None` if
    /// a limit is exceeded.
    pub(super) fn node(&mut self, table: &NodeTable, base: Base, depth: usize) -> Option<Blueprint> {
        if self.copies > MAX_COPIES || !self.check_limits(table, 1, depth + 1) {
            return None;
        }
        let instanced = table.entry("scene").map(|entry| self.instanced(table, entry, base, depth));
        let base =
            match instanced.as_ref().map_or(base, |root| root.as_deref().map_or(Base::Unknown, Base::Node)) {
                Base::Node(original) if original.is_unknown => Base::Unknown,
                base => base,
            };
        let is_base_unknown = matches!(base, Base::Unknown);
        let original = if let Base::Node(original) = base { Some(original) } else { None };
        self.copies += original.map_or(0, |original| original.children.len() + original.settings.len());
        if self.copies > MAX_COPIES {
            self.report(&table.place, too_many_nodes(), None);
            self.limit_exceeded = true;
            return None;
        }

        let node_type = self.node_type(table, original, is_base_unknown);
        let level = original.map_or(0, |original| original.level + 1);
        let (values, nodes): (Vec<_>, Vec<_>) =
            table.children.iter().partition(|child| is_value(child, node_type));
        let values: Vec<_> = values.into_iter().map(NodeTable::to_entry).collect();
        let is_setting = |entry: &&SceneEntry| STRUCTURE_KEYS.iter().all(|key| key.name != &*entry.key);
        let entries: Vec<_> = table.entries.iter().filter(is_setting).chain(&values).collect();
        let mut own_settings = self.settings(table, &entries, node_type, base, level);
        let is_partial =
            own_settings.len() < entries.len() || original.is_some_and(|original| original.is_partial);
        let has_lost_script =
            table.entry("script").is_some() && own_settings.iter().all(|it| &*it.name != "script");
        let is_unknown = is_base_unknown || node_type.is_none() || has_lost_script;
        // With an unknown type or script, we cannot tell which keys are tunables, or of which script.
        own_settings.retain(|setting| setting.property.is_some() || !is_unknown);
        let children = self.children(&nodes, node_type, original, is_base_unknown, depth)?;

        let node_count = 1 + children.iter().map(|child| child.node_count).sum::<usize>();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        (!self.limit_exceeded && self.check_limits(table, node_count, depth + height)).then_some(Blueprint {
            name: table.name.clone(),
            node_type: node_type.unwrap_or(NodeType::Node),
            place: table.place.clone(),
            children,
            settings: apply_overrides(original, own_settings, instanced.is_some()),
            level,
            is_instance: instanced.is_some() || original.is_some_and(|original| original.is_instance),
            node_count,
            height,
            is_partial,
            is_unknown,
            manifest: None,
            prototype: RefCell::new(None),
        })
    }

    fn check_limits(&mut self, table: &NodeTable, node_count: usize, depth: usize) -> bool {
        let cause = if node_count > MAX_NODES {
            too_many_nodes()
        } else if depth > MAX_DEPTH {
            format!("nodes are nested too deeply: the limit is {MAX_DEPTH} levels")
        } else if table.entries.len() > MAX_KEYS {
            format!("a node has at most {MAX_KEYS} keys")
        } else {
            return true;
        };
        self.report(&table.place, cause, None);
        self.limit_exceeded = true;
        false
    }

    fn instanced(
        &mut self,
        table: &NodeTable,
        entry: &SceneEntry,
        base: Base,
        depth: usize,
    ) -> Option<Rc<Blueprint>> {
        if let Base::Node(original) = base {
            let cause =
                format!("`{}` is defined at {}, so it cannot be another scene", table.name, original.place);
            self.report(&entry.place, cause, "give the new node a name of its own".to_owned());
            return None;
        }
        let path = self.coerce(entry, ValueType::Path)?;
        self.instance(path.as_text()?, &entry.value_place, depth)
    }

    fn coerce(&mut self, entry: &SceneEntry, value_type: ValueType) -> Option<Value> {
        let coerced = value_type.coerce(entry.value.clone()?);
        coerced.map_err(|why| self.report(&entry.value_place, format!("`{}`: {why}", entry.key), None)).ok()
    }

    fn node_type(
        &mut self,
        table: &NodeTable,
        original: Option<&Blueprint>,
        is_base_unknown: bool,
    ) -> Option<NodeType> {
        let Some(entry) = table.entry("type") else {
            return (!is_base_unknown)
                .then(|| original.map_or(NodeType::Node, |original| original.node_type));
        };
        let name = self.coerce(entry, ValueType::Text)?;
        let name = name.as_text()?;
        let Some(node_type) = NodeType::from_name(name) else {
            let names = || NodeType::ALL.iter().map(|node_type| node_type.name());
            let all = || format!("the types are {}", names().collect::<Vec<_>>().join(", "));
            let help = did_you_mean(name, names()).unwrap_or_else(all);
            self.report(&entry.value_place, format!("there is no node type `{name}`"), help);
            return None;
        };
        if let Some(original) = original.filter(|original| original.node_type != node_type) {
            let cause = format!("an instance cannot change the type of this {}", original.node_type);
            self.report(&entry.value_place, cause, format!("it is defined at {}", original.place));
            return None;
        }
        Some(node_type)
    }

    /// If the type is unknown, only the properties common to all nodes can be checked.
    fn settings(
        &mut self,
        table: &NodeTable,
        entries: &[&SceneEntry],
        node_type: Option<NodeType>,
        base: Base,
        level: usize,
    ) -> Vec<Rc<Setting>> {
        let takes_tunables = match (table.entry("script"), base) {
            (Some(entry), _) => entry.value != Some("".into()),
            (None, Base::Node(original)) => original.script().is_some(),
            (None, base) => matches!(base, Base::Unknown),
        };
        let script = match (table.entry("script"), base) {
            (Some(entry), _) => entry.value.as_ref().and_then(Value::as_text),
            (None, Base::Node(original)) => original.script().map(|(path, _)| path),
            (None, _) => None,
        };
        let checked_type = node_type.unwrap_or(NodeType::Node);
        let scratch_node =
            self.scratch.add(self.scratch.top(), checked_type).expect("the scratch tree is empty");
        let mut settings: Vec<Rc<Setting>> = Vec::new();
        for entry in entries {
            let property = checked_type.property(&entry.key).filter(|property| {
                !takes_tunables
                    || self.is_reserved(checked_type, property.name)
                    || script.is_some_and(|script| !self.has_field(script, property.name))
            });
            let value = match (property, node_type) {
                (Some(property), _) => self.property_value(entry, property, scratch_node),
                (None, Some(node_type)) if !takes_tunables => {
                    let cause = format!("a {node_type} has no property `{}`", entry.key);
                    self.report(&entry.place, cause, unknown_key_help(table, entry, node_type, base));
                    None
                }
                (None, _) => entry.value.clone(),
            };
            let Some(value) = value else { continue };
            let (place, value_place) = (entry.place.clone(), entry.value_place.clone());
            let setting = Setting { name: entry.key.clone(), value, place, value_place, property, level };
            if let Some(earlier) = settings.iter().find(|earlier| earlier.target() == setting.target()) {
                let cause = format!("`{}` and `{}` set the same thing", earlier.name, setting.name);
                self.report(&entry.place, cause, "keep one of them".to_owned());
            }
            settings.push(Rc::new(setting));
        }
        self.scratch.remove(scratch_node);
        self.scratch.drain_physics_changes(&mut Vec::new());
        settings
    }

    fn property_value(
        &mut self,
        entry: &SceneEntry,
        property: &'static Property,
        scratch_node: NodeId,
    ) -> Option<Value> {
        let result = property.initialize(&mut self.scratch, scratch_node, entry.value.clone()?);
        let place = if property.is_read_only() { &entry.place } else { &entry.value_place };
        let written = &place.source().text()[place.span()];
        result.map_err(|why| self.report(place, why, decimal_comma_help(written))).ok()?;
        let value = self.coerce(entry, property.value_type)?;
        let paths = match property.value_type {
            ValueType::Path | ValueType::Optional(ValueType::Path) => {
                Vec::from_iter(value.as_text().cloned())
            }
            _ => property.files_in(&value),
        };
        for path in paths {
            let file = ReferencedFile {
                path: path.clone(),
                property: property.name,
                asset: property.asset,
                place: place.clone(),
            };
            self.manifest().named.entry((path.clone(), property.name)).or_insert(file);
        }
        Some(value)
    }

    /// Returns the inherited children, with overrides applied in place, followed by the new ones.
    fn children(
        &mut self,
        tables: &[&NodeTable],
        node_type: Option<NodeType>,
        original: Option<&Blueprint>,
        is_base_unknown: bool,
        depth: usize,
    ) -> Option<Vec<Rc<Blueprint>>> {
        let inherited = original.map_or(&[][..], |original| &original.children);
        let mut children = inherited.to_vec();
        let mut positions = FxHashMap::default();
        if !tables.is_empty() {
            positions.extend(inherited.iter().enumerate().map(|(position, child)| (&child.name, position)));
        }
        let mut complete = true;
        for child in tables {
            let position = positions.get(&child.name).copied();
            let base = match (position, original) {
                (Some(position), _) => Base::Node(&inherited[position]),
                (None, Some(original)) => Base::NewChildOf(original),
                (None, None) if is_base_unknown => Base::Unknown,
                (None, None) => Base::None,
            };
            if !self.check_child_name(child, node_type.unwrap_or(NodeType::Node)) {
                continue;
            }
            match (self.node(child, base, depth + 1), position) {
                (Some(built), Some(position)) => children[position] = Rc::new(built),
                (Some(built), None) => children.push(Rc::new(built)),
                (None, _) => complete = false,
            }
        }
        complete.then_some(children)
    }

    /// Returns false if the table is probably not a node, but a property written the wrong way.
    fn check_child_name(&mut self, child: &NodeTable, parent_type: NodeType) -> bool {
        if let Err(why) = check_name(&child.name) {
            self.report(&child.place, why, None);
        }
        let reserved = parent_type.property(&child.name).filter(|it| self.is_reserved(parent_type, it.name));
        let Some(property) = reserved else { return true };
        let name = &child.name;
        let cause = format!("a child named `{name}` would be hidden by its parent's property of that name");
        let help =
            format!("rename it; or, to set the property, write `{name} = ` and {}", property.value_type);
        self.report(&child.place, cause, help);
        false
    }
}

/// Whether a table made by dotted keys or a header is a property's value, rather than a child node.
fn is_value(table: &NodeTable, parent: Option<NodeType>) -> bool {
    let takes_table = |node_type: &NodeType| {
        node_type.property(&table.name).is_some_and(|property| property.value_type == ValueType::Table)
    };
    let is_node = STRUCTURE_KEYS.iter().any(|key| table.entry(key.name).is_some());
    !is_node && parent.as_ref().map_or_else(|| NodeType::ALL.iter().any(takes_table), takes_table)
}

fn too_many_nodes() -> String {
    format!("this scene expands to too many nodes: a game has at most {MAX_NODES}")
}

/// Returns the inherited settings that are not overridden, followed by the table's own.
pub(super) fn apply_overrides(
    original: Option<&Blueprint>,
    own: Vec<Rc<Setting>>,
    is_instance: bool,
) -> Vec<Rc<Setting>> {
    let Some(original) = original else { return own };
    let old_script = original.script().map(|(path, _)| path);
    let other_script = own.iter().any(|own| &*own.name == "script" && own.value.as_text() != old_script);
    let is_inherited = |setting: &&Rc<Setting>| {
        let renamed = is_instance && &*setting.name == "name";
        let for_old_script = other_script && setting.property.is_none();
        !renamed && !for_old_script && own.iter().all(|own| own.target() != setting.target())
    };
    original.settings.iter().filter(is_inherited).chain(&own).cloned().collect()
}

fn unknown_key_help(table: &NodeTable, entry: &SceneEntry, node_type: NodeType, base: Base) -> String {
    let key = &*entry.key;
    if let Base::NewChildOf(parent) = base
        && table.entry("type").is_none()
        && let Some(name) = nearest(&table.name, parent.children.iter().map(|child| &child.name))
    {
        return format!("`{}` adds a new node; did you mean to override `{name}`?", table.name);
    }
    let settable =
        |node_type: NodeType| node_type.properties().filter(|it| !it.is_read_only()).map(|it| it.name);
    if let Some(owner) = NodeType::ALL.iter().find(|&&other| settable(other).any(|name| name == key)) {
        return format!("a node with `type = \"{owner}\"` has that property");
    }
    let keys = settable(node_type).chain(STRUCTURE_KEYS.map(|key| key.name));
    did_you_mean(key, keys).unwrap_or_else(|| match entry.value {
        Some(Value::Table(_)) => format!("a child needs a header of its own, such as `[{key}]`"),
        _ => "if this is a tunable, the node needs a `script`".into(),
    })
}
