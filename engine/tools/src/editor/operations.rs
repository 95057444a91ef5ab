//! What a user does to live nodes, as changes to their scene file.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::DVec2;
use hotfoot_game::host::HostAccess;
use hotfoot_problem::Source;
use hotfoot_world::{Blueprint, NodeId, NodeType, Value, project_path, quoted};

use super::outline::{Outline, header};
use super::{Change, FileEdit, NodeKeys};
use crate::inspect::{Inspection, locate_in_scene};

#[derive(Clone, Debug, PartialEq)]
pub enum NewNode {
    Type(NodeType),
    /// An instance of this file.
    Scene(String),
    /// A sprite that shows this file.
    Image(String),
}

impl NewNode {
    pub fn name(&self) -> Rc<str> {
        match self {
            Self::Type(node_type) => node_type.name().into(),
            Self::Scene(path) | Self::Image(path) => hotfoot_world::root_name(path),
        }
    }

    /// A node that would show nothing gets something to see and to drag.
    fn keys(&self) -> String {
        let node_type = match self {
            Self::Scene(path) => return format!("\nscene = {}", quoted(path)),
            Self::Image(path) => return format!("\ntype = \"Sprite\"\ntexture = {}", quoted(path)),
            Self::Type(NodeType::Node) => return String::new(),
            Self::Type(node_type) => node_type,
        };
        let start = match node_type {
            NodeType::Polygon => "\npoints = [[-32, -32], [32, -32], [32, 32], [-32, 32]]",
            NodeType::Line => "\npoints = [[0, 0], [64, 0]]",
            NodeType::Label | NodeType::Button | NodeType::Checkbox => "\ntext = \"Text\"",
            NodeType::Panel => "\nsize = [128, 64]",
            _ => "",
        };
        format!("\ntype = \"{node_type}\"{start}")
    }
}

/// A node, as its scene file has it.
pub(super) struct FileNode {
    pub id: NodeId,
    pub path: Rc<str>,
    pub keys: NodeKeys,
    pub blueprint: Rc<Blueprint>,
}

impl FileNode {
    fn child(&self, name: Rc<str>) -> NodeKeys {
        [&self.keys[..], &[name]].concat()
    }

    /// The keys for a new child: `Slime`, or else `Slime2` and so on. `taken` has the names given so far.
    fn new_child(&self, wanted: &str, taken: &mut BTreeSet<Rc<str>>) -> NodeKeys {
        taken.extend(self.blueprint.children.iter().map(|child| child.name.clone()));
        let stem = wanted.trim_end_matches(|it: char| it.is_ascii_digit());
        let names =
            std::iter::once(wanted.to_owned()).chain((2..).map(|number: u64| format!("{stem}{number}")));
        self.child(names.map(Rc::from).find(|name: &Rc<str>| taken.insert(name.clone())).unwrap_or_default())
    }
}

fn descend<'a>(root: &'a Rc<Blueprint>, keys: &[Rc<str>]) -> Option<&'a Rc<Blueprint>> {
    keys.iter().try_fold(root, |blueprint, key| blueprint.child(key))
}

impl Inspection<'_> {
    /// The root of the current scene.
    pub fn scene_root(self) -> Option<NodeId> {
        self.vm.state().scene.as_ref().map(|scene| scene.node)
    }

    pub(crate) fn node_in_file(self, path: &str, keys: &[Rc<str>]) -> Option<NodeId> {
        let tree = self.tree();
        let child = |parent, is_wanted: &dyn Fn(&Blueprint) -> bool| {
            tree.children(parent).filter(|&id| tree.blueprint(id).is_some_and(|it| is_wanted(it))).last()
        };
        let root = child(tree.top(), &|it| it.file().is_some_and(|file| **file == *path))?;
        keys.iter().try_fold(root, |id, key| child(id, &|it| it.name == *key && it.file().is_none()))
    }

    fn file_node(self, id: NodeId) -> Result<FileNode, String> {
        let tree = self.tree();
        tree.check(id)?;
        let refusal = |why: String| format!("`{}` cannot be edited here: {why}", tree.name(id));
        let (path, keys) = locate_in_scene(&tree, id).map_err(refusal)?;
        let blueprint = self.vm.project().scenes.last_good(&path).and_then(|it| descend(it, &keys)).cloned();
        let blueprint = blueprint.ok_or_else(|| refusal("a script has given it another parent".into()))?;
        Ok(FileNode { id, path, keys, blueprint })
    }

    /// Fails, with the reason, if no scene file could hold this node's values.
    pub fn require_in_file(self, id: NodeId) -> Result<(), String> {
        self.file_node(id).map(drop)
    }

    /// Whether its table has a `scene` key.
    pub fn is_instance(self, id: NodeId) -> bool {
        let Ok(node) = self.file_node(id) else { return false };
        node.blueprint.is_instance()
    }

    /// The instanced scene that defines the node, if the file of `outline` does not.
    fn inherited_from(self, outline: &Outline, keys: &[Rc<str>]) -> Option<String> {
        (0..keys.len()).find_map(|depth| {
            let scene = project_path(outline.instanced_scene(&keys[..depth])?).ok()?;
            descend(self.vm.project().scenes.last_good(&scene)?, &keys[depth..]).map(|_| scene.clone())
        })
    }

    /// The nodes that have no ancestor among the others, in tree order.
    pub fn outermost(self, nodes: &[NodeId]) -> Vec<NodeId> {
        let (tree, wanted) = (self.tree(), BTreeSet::from_iter(nodes));
        let (mut walk, mut found) = (tree.walk(tree.top()), Vec::new());
        while let Some(id) = walk.next() {
            if wanted.contains(&id) {
                found.push(id);
                walk.skip_children();
            }
        }
        found
    }

    /// Builds a change from nodes that one file itself defines.
    fn change_tables(
        self,
        nodes: &[NodeId],
        mut edit: impl FnMut(&Outline, FileNode) -> Result<Vec<FileEdit>, String>,
    ) -> Result<Change, String> {
        let nodes: Vec<_> =
            self.outermost(nodes).into_iter().map(|id| self.file_node(id)).collect::<Result<_, _>>()?;
        let path = nodes.first().ok_or("no node is selected")?.path.clone();
        let source = self.vm.project().text(&path)?;
        let (outline, mut edits) = (Outline::parse(source.text())?, Vec::new());
        for node in nodes {
            let name = &node.blueprint.name;
            if node.path != path {
                return Err(DIFFERENT_FILES.into());
            } else if node.keys.is_empty() {
                return Err(format!("`{name}` is the scene's root, which is the file itself"));
            } else if let Some(scene) = self.inherited_from(&outline, &node.keys) {
                return Err(format!("`{name}` is part of `{scene}`, so do this in that scene"));
            }
            edits.extend(edit(&outline, node)?);
        }
        Ok(Change { path, edits })
    }

    fn parent_of(self, node: &FileNode) -> Result<FileNode, String> {
        let parent = self.tree().parent(node.id);
        self.file_node(parent.ok_or("it has no parent")?)
    }

    /// `position` is in the parent's space.
    pub fn add(self, parent: NodeId, new: &NewNode, position: DVec2) -> Result<Change, String> {
        let parent = self.file_node(parent)?;
        let node = parent.new_child(&new.name(), &mut BTreeSet::new());
        let mut tables = header(&node) + new.keys().as_str();
        if position != DVec2::ZERO && *new != NewNode::Type(NodeType::Screen) {
            tables = format!("{tables}\nposition = {}", Value::from(position).to_toml(true));
        }
        Ok(Change { path: parent.path, edits: vec![FileEdit::Insert { node, before: None, tables }] })
    }

    pub fn delete(self, nodes: &[NodeId]) -> Result<Change, String> {
        self.change_tables(nodes, |_, node| Ok(vec![FileEdit::Remove(node.keys)]))
    }

    /// Each copy comes just after its original.
    pub fn duplicate(self, nodes: &[NodeId]) -> Result<Change, String> {
        let mut taken = BTreeSet::new();
        self.change_tables(nodes, |outline, original| {
            let (parent, name) = (self.parent_of(&original)?, &original.blueprint.name);
            let mut later = parent.blueprint.children.iter().skip_while(|child| child.name != *name);
            let (before, node) =
                (later.nth(1).map(|next| next.name.clone()), parent.new_child(name, &mut taken));
            Ok(vec![FileEdit::Insert { tables: outline.copy(&original.keys, &node)?, node, before }])
        })
    }

    /// The text of a scene that has these nodes as its children.
    pub fn copy(self, nodes: &[NodeId]) -> Result<String, String> {
        let (mut copies, mut taken) = (Vec::new(), BTreeSet::new());
        self.change_tables(nodes, |outline, node| {
            let name = node.blueprint.name.clone();
            let name = if taken.insert(name.clone()) { name } else { node.keys.concat().into() };
            copies.push(outline.copy(&node.keys, &[name])?);
            Ok(Vec::new())
        })?;
        Ok(copies.join("\n\n") + "\n")
    }

    /// Adds the nodes of a scene's text, as [`copy`](Self::copy) gives it.
    pub fn paste(self, parent: NodeId, text: &str) -> Result<Change, String> {
        const NO_NODES: &str = "the clipboard does not hold the tables of nodes";
        let (parent, source) = (self.file_node(parent)?, Source::new("", text));
        let (outline, mut taken) = (Outline::parse(source.text()).map_err(|_| NO_NODES)?, BTreeSet::new());
        let insert = |name: Rc<str>| {
            let node = parent.new_child(&name, &mut taken);
            Ok(FileEdit::Insert { tables: outline.copy(&[name], &node)?, node, before: None })
        };
        let edits =
            outline.top_names().ok_or(NO_NODES)?.into_iter().map(insert).collect::<Result<_, String>>()?;
        Ok(Change { path: parent.path, edits })
    }

    pub fn rename(self, id: NodeId, name: &str) -> Result<Change, String> {
        let (node, name) = (self.file_node(id)?, name.trim());
        // Its name is a key, and not its table's.
        if node.keys.is_empty() || node.blueprint.setting("name").is_some() {
            let edit = FileEdit::Set { node: node.keys, key: "name".into(), value: name.into(), short: true };
            return Ok(Change { path: node.path, edits: vec![edit] });
        }
        self.change_tables(&[id], |_, node| match self.parent_of(&node)? {
            _ if *node.blueprint.name == *name => Ok(Vec::new()),
            parent if parent.blueprint.child(name).is_some() => Err(format!("a sibling is named `{name}`")),
            parent => Ok(vec![FileEdit::Rename { node: node.keys, to: parent.child(name.into()) }]),
        })
    }

    /// Makes the nodes children of `parent`, before its child `before` or else last. They keep their places in the world.
    pub fn move_nodes(
        self,
        nodes: &[NodeId],
        parent: NodeId,
        before: Option<NodeId>,
    ) -> Result<Change, String> {
        let (parent, tree, mut taken) = (self.file_node(parent)?, self.tree(), BTreeSet::new());
        if tree.ancestry(parent.id).any(|above| nodes.contains(&above)) {
            return Err("a node cannot be moved into itself".into());
        }
        let later = std::iter::successors(before, |&id| tree.next_sibling(id));
        let before = later.filter(|id| !nodes.contains(id)).find_map(|id| self.file_node(id).ok());
        self.change_tables(nodes, |outline, node| {
            if node.path != parent.path {
                return Err(DIFFERENT_FILES.into());
            }
            if let Some(scene) = before.as_ref().and_then(|it| self.inherited_from(outline, &it.keys)) {
                return Err(format!("the nodes of `{scene}` come before any that are added to it"));
            }
            let is_reordered = tree.parent(node.id) == Some(parent.id);
            let to = if is_reordered {
                node.keys.clone()
            } else {
                parent.new_child(&node.blueprint.name, &mut taken)
            };
            let mut edits = self.keep_in_place(&node, parent.id, &to);
            let before = before.as_ref().map(|it| it.blueprint.name.clone());
            edits.insert(0, FileEdit::Move { node: node.keys, to, before });
            Ok(edits)
        })
    }

    /// The change that stores the live values of these members.
    pub fn store(self, members: &[(NodeId, Rc<str>)]) -> Result<Change, String> {
        let mut change: Option<Change> = None;
        for (id, name) in members {
            let (path, edit) = self.scene_edit(*id, name)?;
            match change.get_or_insert_with(|| Change { path: path.clone(), edits: Vec::new() }) {
                change if change.path == path => change.edits.push(edit),
                _ => return Err(DIFFERENT_FILES.into()),
            }
        }
        change.ok_or_else(|| "nothing has changed".into())
    }
}

const DIFFERENT_FILES: &str = "these nodes are in different scene files";
