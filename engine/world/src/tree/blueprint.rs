//! A validated scene with its instances resolved: a prefab, or what Godot calls a PackedScene.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::Place;
use rustc_hash::FxHashSet;

use super::prototype::Prototype;
use crate::{AssetKind, Layers, NodeType, Property, Value};

/// One `key = value` of a node.
#[derive(Debug)]
pub struct Setting {
    pub name: Rc<str>,
    /// Coerced and checked for a property; as written for a tunable.
    pub value: Value,
    /// The position of the key.
    pub place: Place,
    pub value_place: Place,
    /// `None` for a tunable.
    pub property: Option<&'static Property>,
    /// 0 where the node is first defined, and one more for each file that overrides it.
    pub(crate) level: usize,
}

impl Setting {
    /// The property or tunable that it sets. `rotation_degrees` and `rotation` have the same target.
    pub(crate) fn target(&self) -> &str {
        self.property.and_then(|property| property.view_of).unwrap_or(&self.name)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

/// A script, an image or another file that a property names.
#[derive(Clone, Debug)]
pub struct ReferencedFile {
    pub path: Rc<str>,
    /// The name of that property: `script`, `texture`.
    pub property: &'static str,
    /// `None` for a script.
    pub asset: Option<AssetKind>,
    /// Where it is first named.
    pub place: Place,
}

/// Facts about a whole scene, stored on its root.
#[derive(Default)]
pub(crate) struct SceneManifest {
    pub file: Rc<str>,
    pub scenes: Rc<BTreeSet<Rc<str>>>,
    pub named: BTreeMap<(Rc<str>, &'static str), ReferencedFile>,
    /// The longest chain of scenes that instance each other, this one included.
    pub nesting: usize,
}

/// One node of a prefab (Godot's PackedScene). Instances share the nodes that they do not override.
pub struct Blueprint {
    /// Its table's key; for a root, the file's stem in PascalCase.
    pub name: Rc<str>,
    pub node_type: NodeType,
    /// The position of its table's key, in the last file that mentions it.
    pub place: Place,
    pub children: Vec<Rc<Blueprint>>,
    pub(crate) settings: Vec<Rc<Setting>>,
    /// See [`Setting::level`].
    pub(crate) level: usize,
    pub(crate) is_instance: bool,
    pub(crate) node_count: usize,
    pub(crate) height: usize,
    /// Set in the draft of a scene with errors, if a key was left out.
    pub(crate) is_partial: bool,
    /// Set in such a draft if its type, its script or the scene that it instances is unknown.
    pub(crate) is_unknown: bool,
    pub(crate) manifest: Option<Box<SceneManifest>>,
    /// A cache, filled on first use and again if the layers change.
    pub(crate) prototype: RefCell<Option<(Rc<Layers>, Prototype)>>,
}

impl Blueprint {
    /// Whether it has everything that its file says. Checks that span several keys need that.
    pub fn is_complete(&self) -> bool {
        !self.is_partial && !self.is_unknown
    }

    pub fn properties(&self) -> impl Iterator<Item = (&'static Property, &Setting)> {
        self.settings.iter().filter_map(|setting| Some((setting.property?, &**setting)))
    }

    /// The keys that are not properties. Only the script can tell whether they are right.
    pub fn tunables(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(Rc::as_ref).filter(|setting| setting.property.is_none())
    }

    /// Its setting of the property of that name.
    pub fn setting(&self, property: &str) -> Option<&Setting> {
        self.properties().find(|(known, _)| known.name == property).map(|(_, setting)| setting)
    }

    pub fn script(&self) -> Option<(&Rc<str>, &Place)> {
        let setting = self.setting("script")?;
        Some((setting.value.as_text()?, &setting.value_place))
    }

    pub fn child(&self, name: &str) -> Option<&Rc<Self>> {
        self.children.iter().find(|child| &*child.name == name)
    }

    /// Whether it is the root of an instanced scene.
    pub fn is_instance(&self) -> bool {
        self.is_instance
    }

    /// How many nodes spawning it makes.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// It and its descendants, parents first. A node that instances share is listed once.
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
    pub fn referenced_files(&self) -> impl Iterator<Item = &ReferencedFile> {
        self.manifest.iter().flat_map(|manifest| manifest.named.values())
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} `{}` at {}", self.node_type, self.name, self.place)
    }
}
