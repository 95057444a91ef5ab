//! Hot reload: updates the running game to the project's accepted files. What was edited takes its new value, and
//! everything else keeps its live one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::Migration;
use hotfoot_script::{Hook, Overrides, Result, Unit, Vm};
use hotfoot_world::{NodeId, NodeType, SceneEvent, Setting, Value as Plain, reload_scenes};

use super::nodes::{self, PropertyMap};
use super::renames::{self, successor};
use super::{keyframes, maps, scenes};
use crate::convert::{field_value, id_of, live_field, node_of, to_script, tunable_value};
use crate::host::HostAccess;

/// What an edit of a scene file does to one node's tunables.
enum TunableEdit {
    Set { tunable: Rc<Setting>, live: Option<Plain> },
    Removed(Rc<str>),
}

#[derive(Default)]
struct HotReload {
    tunable_edits: BTreeMap<NodeId, Vec<TunableEdit>>,
    /// Nodes that may need a script attached or detached.
    scripts_to_check: BTreeSet<NodeId>,
    /// Nodes whose scripts start afresh, and so get `ready`.
    fresh: BTreeSet<NodeId>,
    /// Nodes that run new code, and so get `reloaded`.
    code_changed: BTreeSet<NodeId>,
    /// The code changes already checked, as (old unit, new unit, node type).
    reviewed: BTreeSet<(*const Unit, *const Unit, NodeType)>,
    problems: Vec<Problem>,
}

/// Applies a hot reload. It reads only the state and the project, so it also works on a snapshot from before earlier
/// file changes. Notices, and edits that could not be applied, are added to `problems`.
pub fn hot_reload(vm: &Vm, problems: &mut Vec<Problem>) -> Result<()> {
    let mut reload = HotReload::default();
    scenes::apply_settings(vm)?;
    reload.apply_events(vm, renames::apply_renames(vm)?);
    reload.reload_scene_nodes(vm);
    for root in scenes::sync_autoloads(vm)? {
        reload.fresh.extend(vm.state().tree.walk(root));
    }
    vm.project().sync_assets(&mut vm.state_mut().tree);
    reload.reload_maps(vm);
    // The maps' objects have only now let go of files that were renamed.
    vm.project().sync_assets(&mut vm.state_mut().tree);
    reload.scripts_to_check.extend(vm.scripted_nodes().into_iter().map(id_of));
    for id in std::mem::take(&mut reload.scripts_to_check) {
        reload.reload_script(vm, id)?;
    }
    let mut migration = Migration::default();
    vm.state_mut().tasks.coroutines_mut().for_each(|coroutine| vm.migrate(coroutine, &mut migration));
    problems.append(&mut migration.notices);
    problems.append(&mut reload.problems);
    problems.extend(missing_scene_notice(vm).into_iter().chain(renames::orphan_notices(vm)));
    vm.script_host().order.take();
    vm.state_mut().canvases.retain(|&id, _| {
        vm.instance(node_of(id)).is_some_and(|instance| instance.unit().hook(Hook::Draw).is_some())
    });

    // Initialize every field before any script can read another node's.
    let in_order: Vec<_> = {
        let tree = &vm.state().tree;
        tree.walk_children_first(tree.top()).filter(|&id| tree.script(id).is_some()).collect()
    };
    let (fresh, existing): (Vec<_>, Vec<_>) = in_order.into_iter().partition(|id| reload.fresh.contains(id));
    existing.iter().try_for_each(|&id| vm.initialize(node_of(id)))?;
    nodes::ready_all(vm, &fresh)?;
    keyframes::show_edited(vm);
    existing
        .iter()
        .filter(|id| reload.code_changed.contains(id))
        .try_for_each(|&id| vm.call_hook(node_of(id), Hook::Reloaded, &mut []))
}

/// Restarts the current scene, or starts the main one if the current scene's file has been deleted.
pub fn restart(vm: &Vm) -> Result<()> {
    vm.begin_stage("a restart");
    // The script that would have ended a pause or slow motion is freed with the scene.
    vm.state_mut().time.paused = false;
    vm.state_mut().time.set_scale(1.0);
    // A reload may have failed because of the old scene, so replace the scene before reloading.
    scenes::change(vm, &file_to_restart(vm).ok_or("there is no scene to restart")?)?;
    hot_reload(vm, &mut Vec::new())
}

fn file_to_restart(vm: &Vm) -> Option<Rc<str>> {
    let current = scenes::current_file(vm)?;
    Some(scenes::fallback_scene(vm, &current).map_or(current, |(main, _)| main))
}

fn missing_scene_notice(vm: &Vm) -> Option<Problem> {
    let current = scenes::current_file(vm)?;
    let (_, place) = scenes::fallback_scene(vm, &current)?;
    let cause = format!("the scene in play is from `{current}`, which has gone, so edits do not reach it");
    Some(Problem::notice(place, cause).with_help("F5 starts the main scene".to_owned()))
}

impl HotReload {
    fn reload_scene_nodes(&mut self, vm: &Vm) {
        let events = reload_scenes(&mut vm.state_mut().tree, &vm.project().scenes, |id, name| {
            live_field(vm, id, name)
        });
        self.apply_events(vm, events);
    }

    /// Reloads tile maps, parents first, since a map's objects may contain maps.
    fn reload_maps(&mut self, vm: &Vm) {
        let mut pending = vec![vm.state().tree.top()];
        while let Some(id) = pending.pop() {
            if vm.state().tree.node_type(id) == NodeType::TileMap {
                self.apply_events(vm, maps::reload_map(vm, id, |id, name| live_field(vm, id, name)));
            }
            pending.extend(vm.state().tree.children(id));
        }
    }

    fn apply_events(&mut self, vm: &Vm, events: Vec<SceneEvent>) {
        for event in events {
            match event {
                SceneEvent::Added(spawned) => {
                    self.scripts_to_check.extend(spawned.into_iter().map(|(id, _)| id))
                }
                // Every node with a script is checked anyway, stashed or not.
                SceneEvent::Stashed(_) | SceneEvent::Restored(_) => {}
                SceneEvent::Replaced { old, new, .. } => {
                    let state = &mut *vm.state_mut();
                    state
                        .scene
                        .iter_mut()
                        .chain(&mut state.autoloads)
                        .filter(|root| root.node == old)
                        .for_each(|root| root.node = new);
                    self.scripts_to_check.insert(new);
                }
                SceneEvent::Dropped(dropped) => nodes::clean_up_removed(vm, &dropped),
                SceneEvent::ScriptChanged { node, .. } => drop(self.scripts_to_check.insert(node)),
                SceneEvent::TunableSet { node, tunable, live } => {
                    self.tunable_edits.entry(node).or_default().push(TunableEdit::Set { tunable, live });
                }
                SceneEvent::TunableRemoved { node, name } => {
                    self.tunable_edits.entry(node).or_default().push(TunableEdit::Removed(name))
                }
                SceneEvent::Failed(problem) => self.problems.push(problem),
            }
        }
    }

    /// Reloads one node's script. If the node loses its script or is stashed, its fields are stashed until it returns.
    fn reload_script(&mut self, vm: &Vm, id: NodeId) -> Result<()> {
        let node = node_of(id);
        let (wanted, blueprint, node_type) = {
            let tree = &vm.state().tree;
            if !tree.alive(id) {
                vm.set_shelved(node, true);
                return Ok(());
            }
            (tree.script(id).cloned(), tree.blueprint(id).cloned(), tree.node_type(id))
        };
        vm.set_shelved(node, false);
        let existing = vm.instance(node).and_then(|instance| {
            let unit = successor(vm, instance.unit(), wanted.as_deref().unwrap_or(instance.unit().path()));
            if unit.is_none() {
                vm.state_mut().tasks.cancel_owned_by(id);
            }
            Some((instance, unit?))
        });
        let Some((instance, unit)) = existing else {
            self.fresh.insert(id);
            return nodes::attach(vm, id, blueprint.as_deref(), PropertyMap::default());
        };

        let old = instance.unit();
        let edits = self.tunable_edits.remove(&id).unwrap_or_default();
        let has_new_code = !Rc::ptr_eq(old, &unit);
        if has_new_code || !edits.is_empty() {
            let from_scene =
                blueprint.map(|blueprint| nodes::scene_overrides(vm, &unit, &blueprint)).unwrap_or_default();
            let mut overrides = refit(vm, &unit, instance.overrides(), &from_scene);
            edits.iter().for_each(|edit| edit.apply(vm, &unit, &mut overrides));
            vm.refresh(node, node_type as u32, &unit, overrides);
            edits.iter().for_each(|edit| edit.restore_live_value(vm, id));
        }
        if has_new_code {
            self.code_changed.insert(id);
            self.check_code_change(vm, id, old, &unit, node_type)?;
        }
        vm.set_shelved(node, wanted.is_none());
        Ok(())
    }

    fn check_code_change(
        &mut self,
        vm: &Vm,
        id: NodeId,
        old: &Rc<Unit>,
        new: &Rc<Unit>,
        node_type: NodeType,
    ) -> Result<()> {
        if !self.reviewed.insert((Rc::as_ptr(old), Rc::as_ptr(new), node_type)) {
            return Ok(());
        }
        if old.path() != new.path() {
            self.problems.extend(vm.replace_unit(old, new));
        }
        // A node added by a script is in no scene file, so no scene check has looked for this.
        if let Some(problem) = crate::load::shadowed_properties(vm, new, node_type).into_iter().next() {
            return Err(hotfoot_script::error_from_problem(problem));
        }
        if let Some(ready) = new.hook(Hook::Ready).filter(|_| vm.is_hook_edited(Hook::Ready, old, new)) {
            let ready = new.function_at(ready);
            let notice = Problem::notice(
                ready.unit.place(ready.position),
                "`ready` has changed, but does not run again on live nodes",
            );
            let state = vm.state();
            let help = match state.autoloads.iter().any(|root| state.tree.is_within(id, root.node)) {
                true => {
                    "an autoload starts afresh only when the game is run again; `reloaded` runs at each save"
                }
                false => "F5 restarts the scene",
            };
            self.problems.push(notice.with_help(help.to_owned()));
        }
        Ok(())
    }
}

/// Converts the overrides to the new script's field types. One whose field is gone is retained in case it returns.
fn refit(vm: &Vm, unit: &Unit, overrides: Overrides, from_scene: &Overrides) -> Overrides {
    let refit = |(name, value): (hotfoot_script::Text, hotfoot_script::Value)| {
        let in_scene = || from_scene.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone());
        let value =
            field_value(vm, unit, &name, value.clone()).unwrap_or(Ok(value)).ok().or_else(in_scene)?;
        Some((name, value))
    };
    overrides.into_iter().filter_map(refit).collect()
}

impl TunableEdit {
    fn apply(&self, vm: &Vm, unit: &Unit, overrides: &mut Overrides) {
        let (name, value) = match self {
            Self::Removed(name) => (name, None),
            Self::Set { tunable, .. } => {
                (&tunable.name, tunable_value(vm, unit, &tunable.name, &tunable.value).ok())
            }
        };
        overrides.retain(|(known, _)| known.as_str() != &**name);
        overrides.extend(value.map(|value| ((**name).into(), value)));
    }

    fn restore_live_value(&self, vm: &Vm, id: NodeId) {
        let (Self::Set { tunable, live: Some(live) }, Some(instance)) = (self, vm.instance(node_of(id)))
        else {
            return;
        };
        let index = instance.unit().field(&tunable.name);
        if let Some((index, Ok(value))) = index
            .map(|index| (index, to_script(live).and_then(|live| vm.fit_field(instance.unit(), index, live))))
        {
            instance.set_field(index, value);
        }
    }
}
