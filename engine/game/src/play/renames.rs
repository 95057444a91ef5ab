//! Telling a file that has been renamed from one that has been replaced, so that its nodes keep their state.

use std::rc::Rc;

use hotfoot_script::{Hook, Result, Unit, Vm};
use hotfoot_world::{Blueprint, NodeType, SceneEvent, reload_renamed};
use rustc_hash::FxHashSet;

use crate::check::load;
use crate::convert::{live_field, node_of};
use crate::project::FileKind;
use crate::stage::OnStage;
use crate::state::Root;

/// The code that takes over from `old` and its fields, on a node that is to run the script at `path`.
/// A script has only been renamed if its old file has gone, and the new one has the same `ready`.
pub(super) fn successor(vm: &Vm, old: &Rc<Unit>, path: &str) -> Option<Rc<Unit>> {
    let project = vm.project();
    let new = project.loaded_script(path);
    if path == old.path() {
        return Some(new.unwrap_or(old).clone());
    }
    new.filter(|new| !project.files.exists(old.path()) && !vm.is_hook_edited(Hook::Ready, old, new)).cloned()
}

/// Points the scene in play and the autoloads at their files' new names.
pub(super) fn follow(vm: &Vm) -> Result<Vec<SceneEvent>> {
    let (settings, mut events) = (vm.project().settings.clone(), Vec::new());
    let (mut scene, mut autoloads) = (vm.state().scene.clone(), vm.state().autoloads.clone());
    if let Some(root) = scene.as_mut().filter(|root| is_orphan(vm, root)) {
        let main = settings.game.main_scene.as_ref().map(|main| main.path.as_str());
        let named = main.filter(|_| root.is_in_settings);
        if !named.is_some_and(|main| follow_scene(vm, root, main, &mut events))
            && let Some(twin) = only_twin(vm, root)
        {
            follow_scene(vm, root, &twin, &mut events);
        }
        root.is_in_settings |= main == Some(&root.file);
    }
    for root in autoloads.iter_mut().filter(|root| is_orphan(vm, root)) {
        let Some(autoload) = settings.autoloads.iter().find(|it| it.name == *root.name) else { continue };
        let path = autoload.file.path.as_str();
        match [&*root.file, path].map(FileKind::of) {
            [Some(FileKind::Script), Some(FileKind::Script)] => follow_script(vm, root, path)?,
            _ => _ = follow_scene(vm, root, path, &mut events),
        }
    }
    let state = &mut *vm.state_mut();
    (state.scene, state.autoloads) = (scene, autoloads);
    Ok(events)
}

/// Whether it is in play, and its file has gone.
fn is_orphan(vm: &Vm, root: &Root) -> bool {
    vm.state().tree.alive(root.node) && vm.project().text(&root.file).is_err()
}

/// The node only gets the script's name here. Its code is replaced as any other node's is.
fn follow_script(vm: &Vm, root: &mut Root, path: &str) -> Result<()> {
    if vm.instance(node_of(root.node)).is_some_and(|old| successor(vm, old.unit(), path).is_some()) {
        let script = NodeType::Node.property("script").expect("every node has it");
        script.initialize(&mut vm.state_mut().tree, root.node, path.into())?;
        root.file = path.into();
    }
    Ok(())
}

/// Gives whether the scene at `path` is the root's own.
fn follow_scene(vm: &Vm, root: &mut Root, path: &str, events: &mut Vec<SceneEvent>) -> bool {
    let old = vm.state().tree.blueprint(root.node).cloned();
    let new = load::scene(&mut vm.project(), vm, path).ok();
    let Some((_, new)) = old.zip(new).filter(|(old, new)| resembles(vm, old, new)) else { return false };
    let field = |id, name: &str| live_field(vm, id, name);
    events.extend(reload_renamed(&mut vm.state_mut().tree, root.node, &new, field));
    root.file = path.into();
    true
}

/// The root has its type, its script unless that has gone too, and at least half of its children.
fn resembles(vm: &Vm, old: &Blueprint, new: &Blueprint) -> bool {
    let [old_script, new_script] = [old, new].map(|root| root.script().map(|(path, _)| path));
    let has_gone = |path: &Rc<str>| !vm.project().files.exists(path);
    let names: FxHashSet<_> = new.children.iter().map(|child| &child.name).collect();
    let kept = old.children.iter().filter(|child| names.contains(&child.name)).count();
    old.node_type == new.node_type
        && (old_script == new_script || old_script.is_some_and(has_gone))
        && kept * 2 >= old.children.len()
}

/// The scene file that has the very text that the root's had, if there is just one.
fn only_twin(vm: &Vm, root: &Root) -> Option<String> {
    let old = vm.state().tree.blueprint(root.node)?.place.source().clone();
    let files = vm.project().files.clone();
    let mut twins = files.list("").into_iter().filter(|path| {
        FileKind::of(path) == Some(FileKind::Scene)
            && files.source(path).is_ok_and(|new| new.text() == old.text())
    });
    twins.next().filter(|_| twins.next().is_none())
}
