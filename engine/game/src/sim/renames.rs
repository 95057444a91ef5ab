//! Hot reload of renamed files. Nodes keep their state if their file was renamed, but not if it was replaced.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Hook, Result, Unit, Value, Vm};
use hotfoot_world::{Blueprint, NodeId, NodeType, Property, SceneEvent, reload_renamed};
use rustc_hash::FxHashSet;

use super::nodes::set_property;
use crate::convert::{live_field, node_of};
use crate::host::HostAccess;
use crate::load;
use crate::project::FileKind;
use crate::state::RootNode;

/// The unit that inherits `old`'s fields on a node that is to run the script at `path`. A script counts as renamed only
/// if its old file is gone and the new one has the same `ready`.
pub(super) fn successor(vm: &Vm, old: &Rc<Unit>, path: &str) -> Option<Rc<Unit>> {
    let new = vm.project().loaded_script(path).cloned();
    if path == old.path() {
        return Some(new.unwrap_or_else(|| old.clone()));
    }
    new.filter(|new| is_missing(vm, old.path()) && !vm.is_hook_edited(Hook::Ready, old, new))
}

/// An unreadable file, such as a half-written one, does not count as missing.
pub(super) fn is_missing(vm: &Vm, path: &str) -> bool {
    !vm.project().files.exists(path)
}

/// Points live nodes at their files' new names.
pub(super) fn apply_renames(vm: &Vm) -> Result<Vec<SceneEvent>> {
    let mut events = apply_settings_renames(vm)?;
    let nodes: Vec<_> = vm.state().tree.walk(vm.state().tree.top()).collect();
    retarget_assets(vm, &nodes);
    for id in nodes {
        let renamed = |path: Option<Rc<str>>| vm.project().renamed(&path?);
        if let Some(path) = renamed(scene_file(vm, id))
            && retarget_scene(vm, id, &path, &mut events)
            && let Some(scene) = vm.state_mut().scene.as_mut().filter(|scene| scene.node == id)
        {
            scene.file = path;
        }
        if let Some(path) = renamed(script_file(vm, id)) {
            retarget_script(vm, id, &path)?;
        }
    }
    Ok(events)
}

/// Points the nodes at renamed images and fonts. Reloading a scene would miss those that a script has set.
fn retarget_assets(vm: &Vm, nodes: &[NodeId]) {
    let renames = vm.project().renamed_assets();
    if renames.is_empty() {
        return;
    }
    for &id in nodes {
        let node_type = vm.state().tree.node_type(id);
        for property in node_type.properties().filter(|property| property.asset.is_some()) {
            let old = property.get(&vm.state().tree, id);
            if let Some(new) = old.as_text().and_then(|old| renames.get(old)) {
                // If the new file does not load, the node keeps the old one, whose error is shown.
                let _ = set_property(vm, id, property, &Value::from(&**new), Property::set);
            }
        }
    }
}

fn scene_file(vm: &Vm, id: NodeId) -> Option<Rc<str>> {
    let tree = &vm.state().tree;
    tree.alive(id).then(|| tree.blueprint(id)?.file().cloned())?
}

fn script_file(vm: &Vm, id: NodeId) -> Option<Rc<str>> {
    let tree = &vm.state().tree;
    tree.alive(id).then(|| tree.script(id).cloned())?
}

/// A notice for each deleted file that live nodes still use. The current scene has a separate notice.
pub(super) fn orphan_notices(vm: &Vm) -> Vec<Problem> {
    let (state, mut starts) = (vm.state(), BTreeMap::new());
    for id in state.tree.walk(state.tree.top()) {
        let is_scene = state.scene.as_ref().is_some_and(|scene| scene.node == id);
        if let Some((file, blueprint)) =
            scene_file(vm, id).zip(state.tree.blueprint(id)).filter(|_| !is_scene)
        {
            starts.entry(file).or_insert_with(|| blueprint.place.clone());
        }
        if let Some((file, instance)) = script_file(vm, id).zip(vm.instance(node_of(id))) {
            starts.entry(file).or_insert_with(|| instance.unit().source.start());
        }
    }
    let notice = |(file, place)| {
        Problem::notice(
            place,
            format!("`{file}` has gone, so the live nodes that use it keep its old version"),
        )
        .with_help("F5 restarts the scene".to_owned())
    };
    starts.into_iter().filter(|(file, _)| vm.project().is_deleted(file)).map(notice).collect()
}

/// Takes the new paths of the main scene and the autoloads from the settings, even if no rename was detected.
fn apply_settings_renames(vm: &Vm) -> Result<Vec<SceneEvent>> {
    let (settings, mut events) = (vm.project().settings.clone(), Vec::new());
    let (mut scene, mut autoloads) = (vm.state().scene.clone(), vm.state().autoloads.clone());
    if let Some(root) = &mut scene {
        let main = settings.game.main_scene.as_ref().map(|main| main.path.as_str());
        if !is_orphan(vm, root) {
            root.is_in_settings = main == Some(&root.file);
        } else if let Some(main) = main.filter(|_| root.is_in_settings)
            && retarget_scene(vm, root.node, main, &mut events)
        {
            root.file = main.into();
        }
    }
    for root in autoloads.iter_mut().filter(|root| is_orphan(vm, root)) {
        let Some(autoload) = settings.autoloads.iter().find(|it| it.name == *root.name) else { continue };
        let path = autoload.file.path.as_str();
        let has_followed = match [&*root.file, path].map(FileKind::of) {
            [Some(FileKind::Script), Some(FileKind::Script)] => retarget_script(vm, root.node, path)?,
            _ => retarget_scene(vm, root.node, path, &mut events),
        };
        if has_followed {
            root.file = path.into();
        }
    }
    let state = &mut *vm.state_mut();
    (state.scene, state.autoloads) = (scene, autoloads);
    Ok(events)
}

/// Whether the root is alive and its file is missing.
fn is_orphan(vm: &Vm, root: &RootNode) -> bool {
    vm.state().tree.alive(root.node) && is_missing(vm, &root.file)
}

/// Points the node at the renamed script, and returns whether it did. Only the path changes here: the code is swapped
/// later, as for any other node.
fn retarget_script(vm: &Vm, id: NodeId, path: &str) -> Result<bool> {
    let has_loaded = load::script(&mut vm.project(), vm, path).is_ok();
    let follows =
        has_loaded && vm.instance(node_of(id)).is_some_and(|old| successor(vm, old.unit(), path).is_some());
    if follows {
        let script = NodeType::Node.property("script").expect("every node has it");
        script.initialize(&mut vm.state_mut().tree, id, path.into())?;
    }
    Ok(follows)
}

/// Points the root at the renamed scene, and returns whether it did: the scene at `path` may be unrelated.
fn retarget_scene(vm: &Vm, root: NodeId, path: &str, events: &mut Vec<SceneEvent>) -> bool {
    let old = vm.state().tree.blueprint(root).cloned();
    let new = load::scene(&mut vm.project(), vm, path).ok();
    let Some((_, new)) = old.zip(new).filter(|(old, new)| is_similar_scene(vm, old, new)) else {
        return false;
    };
    let field = |id, name: &str| live_field(vm, id, name);
    events.extend(reload_renamed(&mut vm.state_mut().tree, root, &new, field));
    true
}

/// Whether `new` has the same root type, the same script (unless that is gone too) and at least half of the children.
fn is_similar_scene(vm: &Vm, old: &Blueprint, new: &Blueprint) -> bool {
    let [old_script, new_script] = [old, new].map(|root| root.script().map(|(path, _)| path));
    let names: FxHashSet<_> = new.children.iter().map(|child| &child.name).collect();
    let shared = old.children.iter().filter(|child| names.contains(&child.name)).count();
    old.node_type == new.node_type
        && (old_script == new_script || old_script.is_some_and(|path| is_missing(vm, path)))
        && shared * 2 >= old.children.len()
}
