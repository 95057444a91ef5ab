//! Resolves scenes, parents and children: the nodes in scene files, and the objects that a map places.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::project::FileKind;
use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_game::project::facts::Fact;
use hotfoot_world::map::MapFile;
use hotfoot_world::{Blueprint, Value, project_path};
use rustc_hash::FxHashSet;

use super::nodes::NodeSet;
use super::resolver::NameResolver;

impl NameResolver<'_> {
    /// The scene at a path as it is written. If it does not parse, an optimistic analysis takes it as it last loaded.
    pub fn blueprint(&mut self, written: &str) -> Option<Rc<Blueprint>> {
        let path = project_path(written).ok().filter(|path| FileKind::Scene.require(path).is_ok())?;
        let current = self.project.scene_if_it_parses(&path);
        current.or_else(|| self.project.scenes.last_good(&path).filter(|_| self.is_optimistic()).cloned())
    }

    pub fn scene_root(&mut self, written: &str) -> Option<Rc<SceneNodeRef>> {
        self.blueprint(written).map(SceneNodeRef::root)
    }

    pub fn parents(&mut self, nodes: &NodeSet) -> NodeSet {
        let (mut parents, mut seen) = (NodeSet::default(), FxHashSet::default());
        let found = nodes.scene_nodes.iter().filter_map(|node| node.parent.as_ref());
        found.filter(|parent| seen.insert(Rc::as_ptr(parent))).for_each(|parent| parents.add(parent.clone()));
        if self.is_optimistic() {
            return if parents.types == 0 { NodeSet::any() } else { parents };
        }
        let has_root = |nodes: &NodeSet| nodes.scene_nodes.iter().any(|node| node.parent.is_none());
        if nodes.has_runtime_nodes || has_root(nodes) {
            return NodeSet::any();
        }
        // `instantiate` can give a scene's root another script.
        parents.has_any_script = has_root(&parents) && self.has_fact(Fact::Key, "script");
        parents
    }

    /// Lists each child once, however many instances share it.
    pub fn children(&mut self, nodes: &NodeSet) -> Vec<Rc<Blueprint>> {
        let (mut children, mut seen) = (Vec::new(), BTreeSet::new());
        for parent in nodes.scene_nodes.iter().filter(|parent| seen.insert(Rc::as_ptr(&parent.node))) {
            children.extend(parent.node.children.iter().cloned().chain(self.map_objects(&parent.node)));
        }
        children
    }

    pub fn children_named(&mut self, nodes: &NodeSet, name: &str) -> NodeSet {
        let mut children = NodeSet::default();
        for parent in &nodes.scene_nodes {
            if let Some(child) = parent.node.child(name) {
                children.add(parent.below(child));
            }
            for node in self.map_objects(&parent.node).into_iter().filter(|node| &*node.name == name) {
                children.add(Rc::new(SceneNodeRef { node, parent: Some(parent.clone()) }));
            }
        }
        children
    }

    /// The nodes at a path such as `../Door`.
    pub fn find(&mut self, from: &Rc<NodeSet>, path: &str) -> Rc<NodeSet> {
        path.split('/').fold(from.clone(), |nodes, name| {
            let found = match name {
                "" | "." => return nodes,
                ".." => self.parents(&nodes),
                // A script may give that name to any node.
                _ if !self.is_optimistic() && self.has_fact(Fact::NodeName, name) => NodeSet::any(),
                _ => self.children_named(&nodes, name),
            };
            Rc::new(if found.types == 0 { NodeSet::any() } else { found })
        })
    }

    /// The first object of each name, if the node is a TileMap. A conservative analysis loads no map, and allows
    /// for any child instead.
    fn map_objects(&mut self, node: &Blueprint) -> Vec<Rc<Blueprint>> {
        if !self.is_optimistic() {
            return Vec::new();
        }
        let value = |name: &str| Some(&node.setting(name)?.value);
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
            let Some(name) = node.setting("name").and_then(|setting| setting.value.as_text().cloned()) else {
                continue;
            };
            node.name = name;
            placed.push(Rc::new(node));
        }
        placed
    }
}
