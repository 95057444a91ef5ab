//! Resolves a node's children: those in its scene, and the objects that a map places.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_world::map::MapFile;
use hotfoot_world::{Blueprint, Value};

use super::SymbolInfo;
use super::lookup::Lookup;
use crate::infer::nodes::NodeSet;

impl Lookup<'_> {
    /// Lists each child once, however many instances share it.
    pub fn children(&mut self, nodes: &NodeSet) -> Vec<SymbolInfo> {
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        for spot in nodes.scene_nodes.iter().filter(|spot| seen.insert(Rc::as_ptr(&spot.node))) {
            let placed = self.placed(&spot.node);
            entries.extend(spot.node.children.iter().chain(&placed).map(|child| SymbolInfo::of_child(child)));
        }
        entries
    }

    pub fn children_named(&mut self, nodes: &NodeSet, name: &str) -> NodeSet {
        let mut children = nodes.children(name);
        for spot in &nodes.scene_nodes {
            for node in self.placed(&spot.node).into_iter().filter(|node| &*node.name == name) {
                children.add(Rc::new(SceneNodeRef { node, parent: Some(spot.clone()) }));
            }
        }
        children
    }

    /// The nodes at a path such as `../Door`.
    pub fn find(&mut self, from: &Rc<NodeSet>, path: &str) -> Rc<NodeSet> {
        path.split('/').fold(from.clone(), |nodes, name| {
            let mut found = NodeSet::default();
            match name {
                "" | "." => return nodes,
                ".." => nodes
                    .scene_nodes
                    .iter()
                    .filter_map(|spot| spot.parent.clone())
                    .for_each(|it| found.add(it)),
                _ => found = self.children_named(&nodes, name),
            }
            Rc::new(if found.types == 0 { NodeSet::any() } else { found })
        })
    }

    /// The first object of each name, if the node is a TileMap.
    fn placed(&mut self, node: &Blueprint) -> Vec<Rc<Blueprint>> {
        let value =
            |name: &str| Some(&node.properties().find(|(property, _)| property.name == name)?.1.value);
        let (Some(Value::Text(path)), Some(Value::Table(scenes))) = (value("map"), value("objects")) else {
            return Vec::new();
        };
        let file = self
            .project
            .asset(MapFile::KIND, path)
            .ok()
            .and_then(|assets| assets.get_shared::<MapFile>(path));
        let level = value("level").and_then(Value::as_text).map(|level| &**level);
        let Some(map) = file.as_ref().and_then(|file| file.level(level).ok()) else { return Vec::new() };
        let (mut placed, mut seen) = (Vec::new(), BTreeSet::new());
        for object in map.objects.iter().filter(|object| seen.insert((&object.name, &object.class))) {
            let scene = scenes.iter().find(|(kind, _)| Some(kind) == object.kind());
            let Some(root) = scene.and_then(|(_, scene)| self.blueprint(scene.as_text()?)) else { continue };
            let mut node = root.for_object(object, "", Vec::new());
            // The blueprint's name is a key for hot reload. The name that scripts use is among its properties.
            let named = node.properties().find(|(property, _)| property.name == "name");
            let Some(name) = named.and_then(|(_, setting)| setting.value.as_text().cloned()) else {
                continue;
            };
            node.name = name;
            placed.push(Rc::new(node));
        }
        placed
    }
}
