//! A scene, checked and with its instances resolved, and the making of nodes from it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::Place;
use rustc_hash::FxHashSet;

use crate::tree::Prototype;
use crate::{AssetKind, Layers, NodeData, NodeId, NodeType, Property, Tree, Value};

/// One `key = value` of a node.
#[derive(Debug)]
pub struct Setting {
    pub name: Rc<str>,
    /// Coerced and checked for a property; as written for a tunable.
    pub value: Value,
    /// Of the key.
    pub place: Place,
    pub value_place: Place,
    /// `None` for a tunable.
    pub property: Option<&'static Property>,
    /// 0 where the node is first defined, and one more for each file that overrides it.
    pub(super) level: usize,
}

impl Setting {
    /// What it sets. `rotation_degrees` and `rotation` set the same thing.
    pub(super) fn target(&self) -> &str {
        self.property.and_then(|property| property.view_of).unwrap_or(&self.name)
    }

    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

/// A script, an image or another file that a property names.
#[derive(Clone, Debug)]
pub struct NamedFile {
    pub path: Rc<str>,
    /// The name of that property: `script`, `texture`.
    pub property: &'static str,
    /// `None` for a script.
    pub asset: Option<AssetKind>,
    /// Where it is first named.
    pub place: Place,
}

/// What the root of a scene knows about the whole.
#[derive(Default)]
pub(super) struct Manifest {
    pub file: Rc<str>,
    pub scenes: Rc<BTreeSet<Rc<str>>>,
    pub named: BTreeMap<(Rc<str>, &'static str), NamedFile>,
    /// The longest chain of scenes that instance each other, this one included.
    pub nesting: usize,
}

/// One node of a scene. Instances share the nodes that they do not override.
pub struct Blueprint {
    /// Its table's key; for a root, the file's stem in PascalCase.
    pub name: Rc<str>,
    pub node_type: NodeType,
    /// Of its table's key, in the last file that mentions it.
    pub place: Place,
    pub children: Vec<Rc<Blueprint>>,
    pub(super) settings: Vec<Rc<Setting>>,
    /// See [`Setting::level`].
    pub(super) level: usize,
    pub(super) node_count: usize,
    pub(super) height: usize,
    pub(super) manifest: Option<Box<Manifest>>,
    /// Made on first use, and again if the layers change.
    pub(super) prototype: RefCell<Option<(Rc<Layers>, Prototype)>>,
}

/// New nodes, parents first, each with the blueprint that it was made from.
pub type Spawned = Vec<(NodeId, Rc<Blueprint>)>;

impl Blueprint {
    pub fn properties(&self) -> impl Iterator<Item = (&'static Property, &Setting)> {
        self.settings.iter().filter_map(|setting| Some((setting.property?, &**setting)))
    }

    /// The keys that are not properties. Only the script can tell whether they are right.
    pub fn tunables(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(Rc::as_ref).filter(|setting| setting.property.is_none())
    }

    pub fn script(&self) -> Option<(&Rc<str>, &Place)> {
        let (_, setting) = self.properties().find(|(property, _)| property.name == "script")?;
        Some((setting.value.as_text()?, &setting.value_place))
    }

    pub fn child(&self, name: &str) -> Option<&Rc<Self>> {
        self.children.iter().find(|child| &*child.name == name)
    }

    /// How many nodes spawning it makes.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// It and all below it, parents first. A node that instances share comes once.
    pub fn nodes(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        let mut seen = FxHashSet::default();
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.children.iter().rev().filter(|child| seen.insert(Rc::as_ptr(child))));
            Some(node)
        })
    }

    /// The scene file, if this is the root of one.
    pub fn file(&self) -> Option<&Rc<str>> {
        self.manifest.as_ref().map(|manifest| &manifest.file)
    }

    /// For a root, every scene file that it was built from, its own included.
    pub fn scene_files(&self) -> Option<&Rc<BTreeSet<Rc<str>>>> {
        self.manifest.as_ref().map(|manifest| &manifest.scenes)
    }

    /// For a root, the other files that those scenes name.
    pub fn named_files(&self) -> impl Iterator<Item = &NamedFile> {
        self.manifest.iter().flat_map(|manifest| manifest.named.values())
    }

    /// What a new node of it holds. `tree` gives the layers.
    pub fn data(&self, tree: &Tree) -> Result<NodeData, String> {
        self.prototype(tree).map(|prototype| prototype.data)
    }

    fn prototype(&self, tree: &Tree) -> Result<Prototype, String> {
        if let Some((layers, prototype)) = &*self.prototype.borrow()
            && Rc::ptr_eq(layers, tree.layers())
        {
            return Ok(prototype.clone());
        }
        let mut scratch = tree.scratch();
        let id = scratch.add(scratch.top(), self.node_type)?;
        scratch.set_name(id, self.name.clone())?;
        self.apply(&mut scratch, id, |_| true)?;
        let prototype = scratch.prototype_of(id, self.node_type);
        self.prototype.replace(Some((tree.layers().clone(), prototype.clone())));
        Ok(prototype)
    }

    fn apply(&self, tree: &mut Tree, id: NodeId, wanted: fn(&Property) -> bool) -> Result<(), String> {
        self.properties().filter(|(property, _)| wanted(property)).try_for_each(|(property, setting)| {
            let result = property.initialize(tree, id, setting.value.clone());
            result.map_err(|why| format!("{why} ({})", setting.value_place))
        })
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} `{}` at {}", self.node_type, self.name, self.place)
    }
}

/// Builds a blueprint's nodes as the last child of `parent`: all of them, or none.
pub fn spawn(tree: &mut Tree, parent: NodeId, blueprint: &Rc<Blueprint>) -> Result<Spawned, String> {
    tree.check_room(parent, blueprint.node_count, blueprint.height)?;
    let mut spawned = Vec::with_capacity(blueprint.node_count);
    let result = spawn_into(tree, parent, blueprint, &mut spawned);
    if let (Err(_), Some(&(root, _))) = (&result, spawned.first()) {
        tree.remove(root);
    }
    result.map(|()| spawned)
}

fn spawn_into(
    tree: &mut Tree,
    parent: NodeId,
    blueprint: &Rc<Blueprint>,
    spawned: &mut Spawned,
) -> Result<(), String> {
    let id = tree.insert(parent, &blueprint.prototype(tree)?);
    tree.set_blueprint(id, blueprint.clone());
    spawned.push((id, blueprint.clone()));
    // The one property that a prototype cannot hold, as it depends on the parent.
    blueprint.apply(tree, id, |property| property.view_of == Some("position"))?;
    blueprint.children.iter().try_for_each(|child| spawn_into(tree, id, child, spawned))
}
