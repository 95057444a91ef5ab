//! The set of nodes that an expression may refer to. A member is unknown only if none of them has it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_script::{Native, Text, Unit};
use hotfoot_world::{NodeType, Property, StringKind};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct NodeSet {
    /// A bit for each type, as in [`Native::node_types`].
    pub types: u64,
    pub scripts: BTreeSet<Rc<str>>,
    /// The nodes of the set that are declared in scene files.
    pub scene_nodes: Vec<Rc<SceneNodeRef>>,
    /// Whether one of the nodes is in no scene file, and so may have any parent.
    pub has_runtime_nodes: bool,
    pub has_any_script: bool,
    /// Whether one of them may have the children of any node in any scene file.
    pub has_any_children: bool,
    /// Whether this is the `scene` global, whose possible roots depend on the member being looked up.
    pub is_scene: bool,
    /// Whether this is the `this` of a script that nothing is known to use.
    pub is_unused: bool,
    /// A cache of `scripts` with all that those extend.
    pub scripts_with_bases: std::cell::OnceCell<Rc<BTreeSet<Rc<str>>>>,
    /// A cache of member lookups.
    pub members: RefCell<FxHashMap<Text, Rc<[ResolvedMember]>>>,
}

/// One thing that `.name` may resolve to.
pub(crate) enum ResolvedMember {
    Property(Rc<Native>),
    Field(Rc<Unit>, usize),
    Child(Rc<NodeSet>),
    /// A field of a script that has not been parsed.
    Unknown,
}

impl NodeSet {
    pub fn any() -> Self {
        let mut nodes = Self::default();
        nodes.add_any();
        nodes
    }

    pub fn add(&mut self, scene_node: Rc<SceneNodeRef>) {
        self.types |= 1 << scene_node.node.node_type as u32;
        self.scripts.extend(scene_node.node.script().map(|(path, _)| path.clone()));
        self.scene_nodes.push(scene_node);
    }

    /// Adds a node of that type that is in no scene file.
    pub fn add_runtime_node(&mut self, node_type: NodeType) {
        self.types |= 1 << node_type as u32;
        self.has_runtime_nodes = true;
    }

    /// Adds a node of which nothing is known, except that its script is one of `scripts`.
    pub fn add_any_type(&mut self) {
        NodeType::ALL.iter().for_each(|&node_type| self.add_runtime_node(node_type));
        self.has_any_children = true;
    }

    pub fn add_any(&mut self) {
        self.add_any_type();
        self.has_any_script = true;
    }

    /// Only the nodes that are in scene files. If there are none, the set keeps its types.
    pub fn without_runtime_nodes(self) -> Self {
        let mut nodes = Self { scripts: self.scripts, ..Self::default() };
        self.scene_nodes.into_iter().for_each(|node| nodes.add(node));
        if nodes.scene_nodes.is_empty() {
            nodes.types = self.types;
        }
        nodes
    }

    pub fn types(&self) -> impl Iterator<Item = NodeType> {
        NodeType::ALL.iter().copied().filter(|&node_type| self.types >> node_type as u32 & 1 != 0)
    }

    /// The one script that the nodes may have.
    pub fn only_script(&self) -> Option<&Rc<str>> {
        self.scripts.first().filter(|_| self.scripts.len() == 1 && !self.has_any_script)
    }

    pub fn may_have(&self, native: &Native) -> bool {
        native.node_types & self.types != 0
    }

    /// Whether one of the nodes creates its own children, as a TileMap does for its objects.
    pub fn makes_children(&self) -> bool {
        let names_scenes = |property: &Property| property.string_kind() == Some(StringKind::Scene);
        !self.has_any_children && self.types().any(|node_type| node_type.properties().any(names_scenes))
    }

    /// The start of a message, as in "Sprite `Hero` has no".
    pub fn has_no(&self) -> String {
        let mut types = self.types();
        match (&*self.scene_nodes, types.next(), types.next()) {
            _ if self.has_any_script && self.has_any_children => "no node has a".to_owned(),
            ([first, ..], ..) if !self.has_runtime_nodes => {
                format!("{} `{}` has no", first.node.node_type, first.node.name)
            }
            (_, Some(only), None) => format!("this {only} has no"),
            _ => "this node has no".to_owned(),
        }
    }
}
