//! Scene hot reload: applies edited scenes to live nodes. Edited keys take their new values, and the others keep their
//! runtime values.

use std::mem::take;
use std::rc::Rc;

use hotfoot_problem::{Place, Problem};
use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::{SettingEdit, diff_settings};
use super::{SceneCache, Spawned, spawn};
use crate::{Blueprint, NodeId, NodeType, Property, Setting, Tree, Value};

/// A change made by a reload that the game has to react to. Lists of nodes have parents first.
#[derive(Debug)]
pub enum SceneEvent {
    /// New nodes, as [`spawn`] gives them.
    Added(Spawned),
    /// These nodes are out of the tree, but a later edit may restore them, so the game must keep their state.
    Stashed(Vec<NodeId>),
    /// These stashed nodes are back, as they were. Edits made meanwhile follow as separate events.
    Restored(Vec<NodeId>),
    /// A node's type changed. `old` is stashed, and `new` has its place and its children. If `restored`, `new` is the
    /// node that had this type before; otherwise it is new, and [`Tree::blueprint`] has its tunables.
    Replaced { old: NodeId, new: NodeId, restored: bool },
    /// These nodes were stashed for too long, and are freed for good.
    Dropped(Vec<NodeId>),
    /// [`Tree::script`] has the new script. This event comes before those for the node's tunables.
    ScriptChanged { node: NodeId, old: Option<Rc<str>> },
    /// An override is new or edited. If it was removed and is restored unchanged, the field takes `live` instead.
    TunableSet { node: NodeId, tunable: Rc<Setting>, live: Option<Value> },
    /// An override is gone, so the field returns to the script's default.
    TunableRemoved { node: NodeId, name: Rc<str> },
    /// One edit could not be applied. The others were.
    Failed(Problem),
}

/// Updates every live instance of every scene to its last good version. `field` reads a script's field, so that a
/// tunable whose override is removed and then restored gets its runtime value back.
///
/// Each node records the version that it was made from, so this also works on a tree restored from a snapshot.
pub fn reload_scenes(
    tree: &mut Tree,
    scenes: &SceneCache,
    mut field: impl FnMut(NodeId, &str) -> Option<Value>,
) -> Vec<SceneEvent> {
    let top = tree.top();
    let mut reload = SceneReload::new(tree, &mut field);
    let mut updated = false;
    let mut next = Some(top);
    while let Some(mut id) = next {
        if let Some(old) = reload.tree.blueprint(id)
            && let Some(new) = old.file().and_then(|file| scenes.last_good(file))
            && !Rc::ptr_eq(old, new)
        {
            id = reload.update(id, new);
            updated = true;
        }
        next = reload.tree.next_in_walk(top, id, true);
    }
    reload.finish(updated)
}

/// Reloads one instance whose file has been renamed. From then on it tracks the file of `new`.
pub fn reload_renamed(
    tree: &mut Tree,
    root: NodeId,
    new: &Rc<Blueprint>,
    mut field: impl FnMut(NodeId, &str) -> Option<Value>,
) -> Vec<SceneEvent> {
    let mut reload = SceneReload::new(tree, &mut field);
    reload.update(root, new);
    reload.finish(true)
}

pub(super) struct SceneReload<'a> {
    tree: &'a mut Tree,
    field: &'a mut dyn FnMut(NodeId, &str) -> Option<Value>,
    number: u64,
    events: Vec<SceneEvent>,
    /// The nodes that scripts have reparented, by their parents in the file.
    reparented: FxHashMap<NodeId, Vec<NodeId>>,
}

impl<'a> SceneReload<'a> {
    pub fn new(tree: &'a mut Tree, field: &'a mut dyn FnMut(NodeId, &str) -> Option<Value>) -> Self {
        let mut reparented = FxHashMap::<_, Vec<_>>::default();
        tree.parents_in_file.iter().for_each(|(&id, &parent)| reparented.entry(parent).or_default().push(id));
        Self { number: tree.reload_count() + 1, tree, field, events: Vec::new(), reparented }
    }

    /// Stashed nodes expire after a number of reloads. Only a reload that has `updated` something counts.
    pub fn finish(mut self, updated: bool) -> Vec<SceneEvent> {
        let dropped = if updated { self.tree.end_reload() } else { Vec::new() };
        if !dropped.is_empty() {
            self.events.push(SceneEvent::Dropped(dropped));
        }
        self.events
    }

    /// Returns the updated node, which is another one if its type changed.
    fn update(&mut self, mut id: NodeId, new: &Rc<Blueprint>) -> NodeId {
        let Some(old) = self.tree.blueprint(id).filter(|old| !Rc::ptr_eq(old, new)).cloned() else {
            return id;
        };
        if old.node_type == new.node_type {
            self.update_settings(id, &old.settings, &new.settings, new);
        } else if let Some(successor) = self.replace(id, &old, new) {
            id = successor;
        } else {
            return id;
        }
        self.update_children(id, &old, new, None);
        self.tree.set_blueprint(id, new.clone());
        id
    }

    fn replace(&mut self, id: NodeId, old: &Blueprint, new: &Rc<Blueprint>) -> Option<NodeId> {
        let successor =
            self.tree.replace(id, new.node_type).map_err(|why| self.report_failure(&new.place, why)).ok()?;
        let former = self.tree.blueprint(successor).cloned();
        self.events.push(SceneEvent::Replaced { old: id, new: successor, restored: former.is_some() });
        if let Some(former) = former {
            self.update_settings(successor, &former.settings, &new.settings, new);
        } else {
            // The new node has inherited the common properties. Its script starts afresh, so that needs no events.
            let properties_of = |blueprint: &Blueprint, node_type: NodeType| -> Vec<_> {
                let settings = blueprint.settings.iter().filter(|setting| setting.property.is_some());
                settings.filter(|setting| node_type.property(&setting.name).is_some()).cloned().collect()
            };
            let (old, wanted) = (properties_of(old, NodeType::Node), properties_of(new, new.node_type));
            self.apply_edits(successor, &old, &wanted, new);
        }
        Some(successor)
    }

    fn update_settings(
        &mut self,
        id: NodeId,
        old: &[Rc<Setting>],
        new: &[Rc<Setting>],
        blueprint: &Blueprint,
    ) {
        let (script, first_event) = (self.tree.script(id).cloned(), self.events.len());
        self.apply_edits(id, old, new, blueprint);
        if self.tree.script(id) != script.as_ref() {
            self.events.insert(first_event, SceneEvent::ScriptChanged { node: id, old: script });
        }
    }

    fn apply_edits(&mut self, id: NodeId, old: &[Rc<Setting>], new: &[Rc<Setting>], blueprint: &Blueprint) {
        // Runtime values are read and written through the underlying property: `rotation`, not `rotation_degrees`.
        let plain = |setting: &Setting| setting.property.and(blueprint.node_type.property(setting.target()));
        let mut withdrawn = self.tree.edit_stash(id, |aside| take(&mut aside.removed_settings));
        let edits = diff_settings(old, new, &mut withdrawn, self.number, |setting| match plain(setting) {
            Some(property) => Some(property.get(self.tree, id)),
            None => (self.field)(id, &setting.name),
        });
        self.tree.edit_stash(id, |aside| aside.removed_settings = withdrawn);

        let start = self.tree.local(id);
        for edit in edits {
            match edit {
                SettingEdit::Remove(setting) => self.remove(id, &setting, plain(&setting), blueprint),
                SettingEdit::Set { setting, live } => self.set(id, plain(&setting), setting, live),
            }
        }
        if self.tree.local(id) != start {
            self.tree.reset_interpolation(id);
        }
    }

    fn remove(&mut self, node: NodeId, setting: &Setting, plain: Option<&Property>, blueprint: &Blueprint) {
        let result = match plain {
            Some(property) if property.name == "name" => self.tree.set_name(node, blueprint.name.clone()),
            Some(property) => property.reset(self.tree, node),
            None => return self.events.push(SceneEvent::TunableRemoved { node, name: setting.name.clone() }),
        };
        result.unwrap_or_else(|why| self.report_failure(&blueprint.place, why));
    }

    fn set(&mut self, node: NodeId, plain: Option<&Property>, setting: Rc<Setting>, live: Option<Value>) {
        let Some((property, plain)) = setting.property.zip(plain) else {
            return self.events.push(SceneEvent::TunableSet { node, tunable: setting, live });
        };
        if live.is_none_or(|live| plain.initialize(self.tree, node, live).is_err()) {
            let result = property.initialize(self.tree, node, setting.value.clone());
            result.unwrap_or_else(|why| self.report_failure(&setting.value_place, why));
        }
    }

    /// Children are matched by their key in the scene file, so a script may rename them. They are put after `previous`,
    /// or first.
    pub fn update_children(
        &mut self,
        parent: NodeId,
        old: &Blueprint,
        new: &Blueprint,
        mut previous: Option<NodeId>,
    ) {
        let key_of = |tree: &Tree, id| {
            tree.blueprint(id)
                .filter(|blueprint| blueprint.file().is_none())
                .map(|blueprint| blueprint.name.clone())
        };
        let tree = &*self.tree;
        let moved = self.reparented.get(&parent).into_iter().flatten().copied().filter(|&id| tree.alive(id));
        let own = tree.children(parent).filter(|id| !tree.parents_in_file.contains_key(id)).chain(moved);
        let live: FxHashMap<_, _> = own.filter_map(|id| Some((key_of(tree, id)?, id))).collect();
        let wanted: FxHashSet<_> = new.children.iter().map(|child| &child.name).collect();
        let (mut stashed, mut freed) =
            self.tree.edit_stash(parent, |aside| (take(&mut aside.children), take(&mut aside.freed)));

        for child in &old.children {
            match live.get(&child.name) {
                None => drop(freed.insert(child.name.clone(), self.number)),
                Some(&id) if !wanted.contains(&child.name) => {
                    self.events.push(SceneEvent::Stashed(self.tree.stash(id)));
                    stashed.insert(child.name.clone(), (id, self.number));
                }
                Some(_) => {}
            }
        }

        for child in &new.children {
            let id = if let Some(&id) = live.get(&child.name) {
                self.update(id, child)
            } else if let Some((id, _)) = stashed.remove(&child.name) {
                self.events.push(SceneEvent::Restored(self.tree.restore(id, parent, None)));
                self.update(id, child)
            } else if freed.remove(&child.name).is_none()
                && let Some(id) = self.add(parent, child)
            {
                id
            } else {
                continue;
            };
            if self.tree.parent(id) != Some(parent) {
                continue;
            }
            let place = previous.map_or(self.tree.first_child(parent), |id| self.tree.next_sibling(id));
            self.tree.move_before(id, place);
            previous = Some(id);
        }
        self.tree.edit_stash(parent, |aside| (aside.children, aside.freed) = (stashed, freed));
    }

    fn add(&mut self, parent: NodeId, child: &Rc<Blueprint>) -> Option<NodeId> {
        let spawned =
            spawn(self.tree, parent, child).map_err(|why| self.report_failure(&child.place, why)).ok()?;
        let (id, _) = *spawned.first()?;
        self.events.push(SceneEvent::Added(spawned));
        Some(id)
    }

    fn report_failure(&mut self, place: &Place, why: String) {
        self.events.push(SceneEvent::Failed(Problem::error(place.clone(), why)));
    }
}
