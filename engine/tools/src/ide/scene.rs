//! Completion and hover in a scene file.

use std::rc::Rc;

use hotfoot_game::convert::name_of;
use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_problem::Source;
use hotfoot_world::{Blueprint, NodeType, Property, STRUCTURE_KEYS, StringKind, Tree, Value, project_path};

use super::lookup::{Cursor, Lookup, NameSite};
use super::slots::{SlotRole, TomlSlot, has_key, slots, value_of};
use super::{SymbolInfo, SymbolKind};
use crate::infer::nodes::NodeSet;

/// The node that a TOML table describes, from its own keys and the scenes that it instances.
struct TableNode {
    node_type: NodeType,
    script: Option<Rc<str>>,
    /// The node of another scene that it overrides.
    base: Option<Rc<Blueprint>>,
}

/// The settable properties, the type's own first. Each signature shows the default.
pub(super) fn settable_properties(node_type: NodeType) -> Vec<SymbolInfo> {
    let mut tree = Tree::new();
    let fresh = tree.add(tree.top(), node_type).ok();
    let entry = |property: &Property| {
        let default = fresh.filter(|_| property.name != "name").map(|id| property.get(&tree, id));
        let default = default.filter(|value| *value != Value::Nothing).map(|value| format!(" = {value}"));
        let signature =
            format!("{}: {}{}", property.name, name_of(property.value_type), default.unwrap_or_default());
        SymbolInfo::new(SymbolKind::Property, property.name, signature, property.help)
    };
    let properties = node_type.own_properties().chain(NodeType::Node.properties());
    properties.filter(|property| !property.is_read_only()).map(entry).collect()
}

impl Lookup<'_> {
    pub fn in_scene(&mut self, source: &Source, cursor: Cursor) -> Option<NameSite> {
        let text = cursor.text(source.text());
        let mut slots = slots(&text);
        let (slot, site) = cursor.take(&mut slots, source.text())?;
        let table = self.table(&slots, &slot.table);
        let mut nodes = NodeSet { scripts: table.script.iter().cloned().collect(), ..NodeSet::default() };
        nodes.add_runtime_node(table.node_type);
        match (slot.role, &*slot.keys) {
            (SlotRole::Table, _) if cursor.is_typing => {
                let is_sibling = |it: &&TomlSlot| it.role == SlotRole::Table && it.table == slot.table;
                let written =
                    slots.iter().filter(is_sibling).map(|it| SymbolInfo::plain(SymbolKind::Node, it.text));
                let inherited = table
                    .base
                    .iter()
                    .flat_map(|base| &base.children)
                    .map(|child| SymbolInfo::of_child(child));
                Some(site.with_symbols(inherited.chain(written)))
            }
            (SlotRole::Table, _) => {
                let TableNode { node_type, base, .. } =
                    self.table(&slots, &[&slot.table[..], &[slot.text]].concat());
                let entry = SymbolInfo::new(
                    SymbolKind::Node,
                    slot.text,
                    format!("{}: {node_type}", slot.text),
                    node_type.help(),
                );
                Some(site.with_symbols([entry.at(base.map(|base| base.place.clone()))]))
            }
            (SlotRole::Key, []) => {
                let keys = STRUCTURE_KEYS.iter().map(SymbolInfo::of_key).chain(self.tunables(&nodes));
                let keys = keys.chain(settable_properties(table.node_type));
                Some(
                    site.with_symbols(
                        keys.filter(|key| !cursor.is_typing || !has_key(&slots, &slot, &key.name)),
                    ),
                )
            }
            (SlotRole::Value, ["type"]) => Some(self.complete_string(site, StringKind::NodeType, &nodes)),
            (SlotRole::Value, ["scene"]) => {
                let mut site = self.complete_string(site, StringKind::Scene, &nodes);
                site.entries.retain(|entry| entry.name != source.path());
                Some(site)
            }
            (SlotRole::Value, [key, ..]) => {
                let loaded = self.project.scenes.last_good(source.path());
                let loaded = slot.table.iter().fold(loaded, |node, name| node?.child(name)).cloned();
                nodes.scene_nodes.extend(loaded.or(table.base).map(SceneNodeRef::root));
                let scripts = self.scripts_of(&nodes);
                let referent = scripts
                    .iter()
                    .find_map(|script| script.referent(script.declared(SymbolKind::Field, key)?));
                if referent == Some("node_path") && (site.span.start..=site.span.end).contains(&cursor.offset)
                {
                    let mut from = NodeSet::default();
                    let root = self.project.scenes.last_good(source.path()).cloned().map(SceneNodeRef::root);
                    from.add(slot.table.iter().fold(root, |node, name| {
                        node.as_ref()?.node.child(name).and_then(|it| Some(node.as_ref()?.below(it)))
                    })?);
                    return Some(self.node_paths(&site, source.text(), cursor.offset, &Rc::new(from)));
                }
                // A tunable may hold a path.
                let may_be_path = site.name.contains('/');
                let blank = NameSite::new(source.text(), site.span.clone(), site.spelling);
                let values = self.values_of(site, &nodes, key);
                values.or_else(|| may_be_path.then(|| self.complete_string(blank, StringKind::File, &nodes)))
            }
            _ => None,
        }
    }

    fn table(&mut self, slots: &[TomlSlot], path: &[&str]) -> TableNode {
        let mut base = None::<Rc<Blueprint>>;
        for depth in 0..=path.len() {
            base = match value_of(slots, &path[..depth], "scene") {
                Some(scene) => self.resolver().blueprint(scene),
                None => base.and_then(|parent| parent.child(path[depth - 1]).cloned()),
            };
        }
        let node_type = value_of(slots, path, "type").and_then(NodeType::from_name);
        let script = match value_of(slots, path, "script") {
            Some(script) => project_path(script).ok().map(Rc::from),
            None => base.as_ref().and_then(|base| Some(base.script()?.0.clone())),
        };
        let node_type = node_type.or(base.as_ref().map(|base| base.node_type)).unwrap_or(NodeType::Node);
        TableNode { node_type, script, base }
    }
}
