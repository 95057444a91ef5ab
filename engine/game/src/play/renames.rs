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
    let new = vm.project().loaded_script(path).cloned();
    if path == old.path() {
        return Some(new.unwrap_or_else(|| old.clone()));
    }
    new.filter(|new| has_gone(vm, old.path()) && !vm.is_hook_edited(Hook::Ready, old, new))
}

/// A file that cannot be read, as one that is half written, is still there.
pub(super) fn has_gone(vm: &Vm, path: &str) -> bool {
    !vm.project().files.exists(path)
}

/// Points the scene in play and the autoloads at their files' new names.
pub(super) fn follow(vm: &Vm) -> Result<Vec<SceneEvent>> {
    let (settings, mut events) = (vm.project().settings.clone(), Vec::new());
    let (mut scene, mut autoloads) = (vm.state().scene.clone(), vm.state().autoloads.clone());
    if let Some(root) = &mut scene {
        let main = settings.game.main_scene.as_ref().map(|main| main.path.as_str());
        if !is_orphan(vm, root) {
            root.is_in_settings = main == Some(&root.file);
        } else if let Some(main) = main.filter(|_| root.is_in_settings) {
            follow_scene(vm, root, main, &mut events);
        }
    }
    for root in autoloads.iter_mut().filter(|root| is_orphan(vm, root)) {
        let Some(autoload) = settings.autoloads.iter().find(|it| it.name == *root.name) else { continue };
        let path = autoload.file.path.as_str();
        match [&*root.file, path].map(FileKind::of) {
            [Some(FileKind::Script), Some(FileKind::Script)] => follow_script(vm, root, path)?,
            _ => follow_scene(vm, root, path, &mut events),
        }
    }
    let state = &mut *vm.state_mut();
    (state.scene, state.autoloads) = (scene, autoloads);
    Ok(events)
}

/// Whether it is in play, and its file has gone.
fn is_orphan(vm: &Vm, root: &Root) -> bool {
    vm.state().tree.alive(root.node) && has_gone(vm, &root.file)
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

/// Unless the scene at `path` is another than the root's own.
fn follow_scene(vm: &Vm, root: &mut Root, path: &str, events: &mut Vec<SceneEvent>) {
    let old = vm.state().tree.blueprint(root.node).cloned();
    let new = load::scene(&mut vm.project(), vm, path).ok();
    let Some((_, new)) = old.zip(new).filter(|(old, new)| resembles(vm, old, new)) else { return };
    let field = |id, name: &str| live_field(vm, id, name);
    events.extend(reload_renamed(&mut vm.state_mut().tree, root.node, &new, field));
    root.file = path.into();
}

/// The root has its type, its script unless that has gone too, and at least half of its children.
fn resembles(vm: &Vm, old: &Blueprint, new: &Blueprint) -> bool {
    let [old_script, new_script] = [old, new].map(|root| root.script().map(|(path, _)| path));
    let names: FxHashSet<_> = new.children.iter().map(|child| &child.name).collect();
    let kept = old.children.iter().filter(|child| names.contains(&child.name)).count();
    old.node_type == new.node_type
        && (old_script == new_script || old_script.is_some_and(|path| has_gone(vm, path)))
        && kept * 2 >= old.children.len()
}
