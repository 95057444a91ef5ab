//! Project-wide name resolution: which nodes a script is attached to, and what a member name may refer to.
//!
//! It queries the project's index of [`Fact`]s, and parses only the scenes and scripts that those point to.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::project::attachments::SceneNodeRef;
use hotfoot_game::project::facts::{Fact, file_name, root_name, with_arity};
use hotfoot_game::project::{FileKind, Project, is_test};
use hotfoot_script::api::Role;
use hotfoot_script::{Hook, Native, Text, Unit, Vm};
use hotfoot_world::NodeType;
use rustc_hash::FxHashMap;

use super::inferred_type::InferredType;
use super::nodes::{NodeSet, ResolvedMember};

pub(crate) struct NameResolver<'a> {
    pub project: &'a mut Project,
    vm: &'a Vm,
    /// The script being analysed.
    path: &'a str,
    /// Its unit, in a conservative analysis.
    unit: Option<&'a Rc<Unit>>,
    fact_cache: FxHashMap<(u8, Text), Rc<[Rc<str>]>>,
    /// Cached node sets: for `this`, for each global, and for `scene` by the member looked up.
    node_set_cache: FxHashMap<(&'static str, Text), Rc<NodeSet>>,
    pub any: Rc<NodeSet>,
}

fn is_script(path: &str) -> bool {
    FileKind::of(path) == Some(FileKind::Script)
}

impl<'a> NameResolver<'a> {
    /// For `check`: allows for all that could happen at run time, since a wrong answer would reject a valid game.
    pub fn conservative(project: &'a mut Project, vm: &'a Vm, unit: &'a Rc<Unit>) -> Self {
        Self::new(project, vm, unit.path(), Some(unit))
    }

    /// For an editor: goes by the nodes that the project's files show, and parses no script.
    pub fn optimistic(project: &'a mut Project, vm: &'a Vm, path: &'a str) -> Self {
        Self::new(project, vm, path, None)
    }

    pub(super) fn is_optimistic(&self) -> bool {
        self.unit.is_none()
    }

    fn new(project: &'a mut Project, vm: &'a Vm, path: &'a str, unit: Option<&'a Rc<Unit>>) -> Self {
        let any = Rc::new(NodeSet::any());
        Self {
            project,
            vm,
            path,
            unit,
            fact_cache: FxHashMap::default(),
            node_set_cache: FxHashMap::default(),
            any,
        }
    }

    pub fn files(&mut self, fact: Fact, word: &str) -> Rc<[Rc<str>]> {
        let answer = self.fact_cache.entry((fact as u8, word.into()));
        answer.or_insert_with(|| self.project.files_where(fact, word)).clone()
    }

    pub fn has_fact(&mut self, fact: Fact, word: &str) -> bool {
        !self.files(fact, word).is_empty()
    }

    fn is_named_by_script(&mut self, path: &str) -> bool {
        self.files(Fact::Names, file_name(path)).iter().any(|path| is_script(path))
    }

    pub fn is_imported(&mut self) -> bool {
        self.has_fact(Fact::Imports, file_name(self.path))
    }

    pub fn is_extended(&mut self) -> bool {
        self.has_fact(Fact::Extends, file_name(self.path))
    }

    /// The nodes' scripts, with all that those extend.
    pub fn scripts_with_bases(&mut self, nodes: &NodeSet) -> Rc<BTreeSet<Rc<str>>> {
        let find = || {
            let (mut all, mut pending) = (BTreeSet::new(), Vec::from_iter(nodes.scripts.iter().cloned()));
            while let Some(script) = pending.pop() {
                if all.insert(script.clone()) {
                    pending.extend(self.project.base_of(&script));
                }
            }
            Rc::new(all)
        };
        nodes.scripts_with_bases.get_or_init(find).clone()
    }

    fn cached(
        &mut self,
        role: &'static str,
        name: &str,
        find: impl FnOnce(&mut Self) -> NodeSet,
    ) -> Rc<NodeSet> {
        let key = (role, name.into());
        if !self.node_set_cache.contains_key(&key) {
            let nodes = find(self);
            self.node_set_cache.insert(key.clone(), Rc::new(nodes));
        }
        self.node_set_cache[&key].clone()
    }

    /// The nodes that this script, or a script that imports it, is attached to.
    pub fn this(&mut self) -> Rc<NodeSet> {
        self.cached("this", "", |resolver| {
            let (mut nodes, mut seen) = (NodeSet::default(), BTreeSet::new());
            let mut scripts: Vec<Rc<str>> = vec![resolver.path.into()];
            while let Some(script) = scripts.pop() {
                if seen.insert(script.clone()) {
                    resolver.add_attached(&script, &mut nodes);
                    scripts.extend(resolver.files(Fact::Imports, file_name(&script)).iter().cloned());
                }
            }
            if nodes.types == 0 {
                nodes = NodeSet { is_unused: true, scripts: seen, ..NodeSet::any() };
            }
            if resolver.is_optimistic() { nodes.without_runtime_nodes() } else { nodes }
        })
    }

    fn add_attached(&mut self, script: &Rc<str>, nodes: &mut NodeSet) {
        let naming = self.files(Fact::Names, file_name(script));
        for root in self.enclosing_roots(naming.to_vec()) {
            match root {
                Some(root) => self
                    .project
                    .attachments
                    .of(script, &root)
                    .iter()
                    .for_each(|scene_node| nodes.add(scene_node.clone())),
                None => self.add_anywhere(script, nodes),
            }
        }
        if self.project.settings.autoloads.iter().any(|autoload| autoload.file.path == **script) {
            nodes.add_runtime_node(NodeType::Node);
            nodes.scripts.insert(script.clone());
        }
        if is_test(script) || self.is_named_by_script(script) || self.has_fact(Fact::Computed, "script") {
            self.add_anywhere(script, nodes);
        }
    }

    fn add_anywhere(&self, script: &Rc<str>, nodes: &mut NodeSet) {
        nodes.add_any_type();
        nodes.scripts.insert(script.clone());
    }

    /// The roots of the scenes among these files, and of all scenes that instance them. A scene that cannot be read
    /// gives `None`.
    fn enclosing_roots(&mut self, mut paths: Vec<Rc<str>>) -> Vec<Option<Rc<SceneNodeRef>>> {
        let (mut roots, mut seen) = (Vec::new(), BTreeSet::new());
        paths.reverse();
        while let Some(path) = paths.pop() {
            if is_script(&path) || !seen.insert(path.clone()) {
                continue;
            }
            let naming = self.files(Fact::Names, file_name(&path));
            // Any other file may belong to another tool, and loading it would make it part of the game.
            let is_scene = FileKind::by_location(&path).is_some()
                || !naming.is_empty()
                || self.project.scenes.last_good(&path).is_some();
            roots.push(is_scene.then(|| self.root(&path)).flatten());
            paths.extend(naming.iter().cloned());
        }
        roots
    }

    fn root(&mut self, scene: &str) -> Option<Rc<SceneNodeRef>> {
        self.project.scene_if_it_parses(scene).map(SceneNodeRef::root)
    }

    pub fn global(&mut self, name: &str) -> Rc<NodeSet> {
        self.cached("global", name, |resolver| {
            let settings = resolver.project.settings.clone();
            let Some(autoload) = settings.autoloads.iter().find(|autoload| autoload.name == name) else {
                return NodeSet { is_scene: name == "scene", ..NodeSet::any() };
            };
            let (path, mut nodes) = (autoload.file.path.as_str(), NodeSet::default());
            if is_script(path) {
                nodes.add_runtime_node(NodeType::Node);
                nodes.scripts.insert(path.into());
            } else if let Some(root) = resolver.root(path) {
                nodes.add(root);
            } else {
                nodes.add_any();
            }
            nodes
        })
    }

    /// Narrows `scene` to the main scene's root and every other root that may have the member, since any scene can be
    /// played.
    pub fn narrowed(&mut self, nodes: &Rc<NodeSet>, name: &str) -> Rc<NodeSet> {
        let api = self.vm.api();
        let mut natives = api.named(name, Role::Getter).chain(api.named(name, Role::Function));
        if !nodes.is_scene || natives.any(|native| native.node_types != 0) {
            return nodes.clone();
        }
        self.cached("scene", name, |resolver| {
            let mut scenes = resolver.files(Fact::InScene, name).to_vec();
            for script in [resolver.files(Fact::Field, name), resolver.files(Fact::Function, name)].concat() {
                scenes.extend(resolver.files(Fact::Names, file_name(&script)).iter().cloned());
            }
            let main =
                resolver.project.settings.game.main_scene.clone().map(|main| resolver.root(&main.path));
            let mut roots = NodeSet::default();
            for root in [main.flatten()].into_iter().chain(resolver.enclosing_roots(scenes)) {
                match root {
                    Some(root) => roots.add(root),
                    None => roots.add_any(),
                }
            }
            roots
        })
    }

    /// Whether the fact is true of a script that one of the nodes may have.
    fn has_fact_in(&mut self, nodes: &NodeSet, fact: Fact, word: &str) -> bool {
        let files = self.files(fact, word);
        let scripts = self.scripts_with_bases(nodes);
        let is_open = nodes.has_any_script || scripts.iter().any(|script| !self.project.has_facts_of(script));
        files.iter().any(|file| is_open || scripts.contains(file))
    }

    pub fn has_function(&mut self, nodes: &NodeSet, name: &str, arguments: Option<usize>) -> bool {
        match arguments {
            Some(count) => self.has_fact_in(nodes, Fact::Arity, &with_arity(name, count)),
            None => self.has_fact_in(nodes, Fact::Function, name),
        }
    }

    /// The names for which the fact is true in the nodes' scripts.
    pub fn words(&mut self, nodes: &NodeSet, fact: Fact) -> BTreeSet<String> {
        let scripts = self.scripts_with_bases(nodes);
        self.project.words_where(fact, |path| nodes.has_any_script || scripts.contains(path))
    }

    /// The functions of the nodes' scripts. Hooks come last, as scripts seldom call them.
    pub fn function_names(&mut self, nodes: &NodeSet) -> Vec<String> {
        let mut names = Vec::from_iter(self.words(nodes, Fact::Function));
        names.sort_by_key(|name| Hook::named(name).is_some());
        names
    }

    /// The names of children that the nodes' scene files do not show.
    pub fn added_names(&mut self, nodes: &NodeSet) -> BTreeSet<String> {
        let mut names = self.project.words_where(Fact::NodeName, |_| true);
        let in_scenes = self.project.words_where(Fact::InScene, |_| nodes.has_any_children);
        names.extend(in_scenes.into_iter().filter(|word| word.starts_with(char::is_uppercase)));
        names
    }

    /// Everything that `.name` may resolve to on those nodes.
    pub fn member(&mut self, nodes: &NodeSet, name: &Text) -> Rc<[ResolvedMember]> {
        if let Some(found) = nodes.members.borrow().get(name) {
            return found.clone();
        }
        let getters = self.vm.api().named(name, Role::Getter).filter(|getter| nodes.may_have(getter));
        let getters: Vec<_> = getters.cloned().collect();
        let lacking = getters
            .iter()
            .fold(nodes.types, |types, getter| types & (!getter.node_types | getter.hideable_on));
        let is_hidden = getters.iter().any(|getter| getter.hideable_on & nodes.types != 0)
            && (self.field(nodes, name).is_some()
                || self.children_named(nodes, name).types != 0
                || self.has_fact(Fact::NodeName, name));
        let stays =
            |getter: &Rc<Native>| !is_hidden || getter.node_types & !getter.hideable_on & nodes.types != 0;
        let mut found: Vec<_> = getters.into_iter().filter(stays).map(ResolvedMember::Property).collect();
        if lacking != 0 {
            found.extend(self.field(nodes, name));
            let mut children = self.children_named(nodes, name);
            if found.is_empty() && !self.is_optimistic() && self.may_gain_child(nodes, name) {
                children.add_any();
            }
            found.extend((children.types != 0).then(|| ResolvedMember::Child(Rc::new(children))));
        }
        nodes.members.borrow_mut().entry(name.clone()).or_insert(found.into()).clone()
    }

    /// The type of a property or a child of the nodes. A field's type depends on its script's code, and gives `None`.
    pub fn member_type(&mut self, nodes: &NodeSet, member: &ResolvedMember) -> Option<InferredType> {
        match member {
            ResolvedMember::Property(getter) if getter.name == "parent" => {
                Some(InferredType::node(self.parents(nodes)))
            }
            ResolvedMember::Property(getter) => Some(InferredType::returned_by(getter)),
            ResolvedMember::Child(children) => Some(InferredType::node(children.clone())),
            ResolvedMember::Field(..) | ResolvedMember::Unknown => None,
        }
    }

    fn field(&mut self, nodes: &NodeSet, name: &str) -> Option<ResolvedMember> {
        let only = nodes.scripts.first().filter(|_| nodes.scripts.len() == 1);
        if only.is_some_and(|only| **only == *self.path)
            && (nodes.is_unused || !nodes.has_any_script)
            && let Some(unit) = self.unit
            && let Some(index) = unit.field(name)
        {
            return Some(ResolvedMember::Field(unit.clone(), index));
        }
        if !self.has_fact_in(nodes, Fact::Field, name) {
            return None;
        }
        let script = nodes
            .only_script()
            .filter(|_| !self.is_optimistic())
            .map(|only| self.project.parse_script(self.vm, only));
        let unit = script.and_then(|script| script.ok()?.unit.clone());
        Some(
            unit.and_then(|unit| Some(ResolvedMember::Field(unit.clone(), unit.field(name)?)))
                .unwrap_or(ResolvedMember::Unknown),
        )
    }

    /// Whether the nodes could have a child of that name which their scene files do not show.
    fn may_gain_child(&mut self, nodes: &NodeSet, name: &str) -> bool {
        nodes.makes_children()
            || self.has_fact(Fact::NodeName, name)
            || (nodes.has_any_children && (self.has_fact(Fact::InScene, name) || self.may_be_in_a_map(name)))
            || self.may_be_instantiated(name)
            || (self.has_fact(Fact::Computed, "name") && self.may_be_built_from_strings(name))
    }

    /// This is a guess, because the names of objects in map files are not indexed.
    fn may_be_in_a_map(&mut self, name: &str) -> bool {
        name.starts_with(char::is_uppercase) && self.has_fact(Fact::InScene, "objects")
    }

    fn may_be_instantiated(&mut self, name: &str) -> bool {
        !name.starts_with(char::is_lowercase)
            && (self.files(Fact::Root, &root_name(name)).iter())
                .any(|scene| self.is_named_by_script(scene) || self.has_fact(Fact::Computed, "instantiate"))
    }

    /// Whether the name is a string of the project's, or starts or ends with one, as `"Slot" + index` does.
    pub fn may_be_built_from_strings(&mut self, name: &str) -> bool {
        /// Shorter fragments occur in too many words to mean anything.
        const SHORTEST: usize = 3;
        /// In bytes. Each split of a name costs a search, and a name this long is not treated as a typo.
        const LONGEST: usize = 64;
        let stem = name.trim_end_matches(|char: char| char.is_ascii_digit() || char == '_');
        let cuts = (1..name.len()).filter_map(|at| name.split_at_checked(at));
        let mut pieces = cuts.flat_map(|(start, end)| [start, end]).filter(|piece| piece.len() >= SHORTEST);
        name.len() > LONGEST
            || [name, stem]
                .iter()
                .any(|word| self.has_fact(Fact::Quoted, word) || self.has_fact(Fact::InScene, word))
            || pieces.any(|piece| self.has_fact(Fact::Quoted, piece))
    }

    /// Whether a script tests for the name, and so expects that it may be missing.
    pub fn is_guarded(&mut self, name: &str) -> bool {
        self.has_fact(Fact::Queried, name)
            || (self.has_fact(Fact::Computed, "has") && self.has_fact(Fact::Quoted, name))
    }

    /// Whether a map could hold a closure under that key.
    pub fn may_be_key(&mut self, name: &str) -> bool {
        self.has_fact(Fact::Key, name) || self.has_fact(Fact::Quoted, name)
    }
}
