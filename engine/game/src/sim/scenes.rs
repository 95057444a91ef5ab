//! The roots of the tree: starting the game, autoloads, and changing scene.

use std::rc::Rc;

use hotfoot_problem::Place;
use hotfoot_script::{Result, Value, Vm};
use hotfoot_world::NodeId;
use hotfoot_world::settings::{Autoload, SETTINGS_FILE};

use super::bindings;
use super::nodes::{self, PropertyMap};
use crate::convert::node_of;
use crate::host::HostAccess;
use crate::load;
use crate::project::FileKind;
use crate::state::RootNode;

/// Builds the autoloads and that scene, or else the main one, and makes them ready in that order.
pub fn start(vm: &Vm, scene: Option<&str>) -> Result<()> {
    load::file(&mut vm.project(), vm, SETTINGS_FILE, FileKind::Settings)?;
    let settings = vm.project().settings.clone();
    let scene = scene
        .or(settings.game.main_scene.as_ref().map(|scene| scene.path.as_str()))
        .ok_or("the project has no main scene")?;
    apply_settings(vm)?;
    let mut roots = sync_autoloads(vm)?;
    roots.push(build_scene(vm, scene)?);
    nodes::ready_roots(vm, &roots)?;
    super::keyframes::show_new(vm);
    nodes::flush_free_queue(vm)
}

/// Applies the settings to the game state, except for the autoloads.
pub(crate) fn apply_settings(vm: &Vm) -> Result<()> {
    let (settings, mut state) = (vm.project().settings.clone(), vm.state_mut());
    state.tree.set_layer_names(&settings.physics.layers)?;
    state.tree.screen_size = state.local.view_size.unwrap_or(settings.window.size.as_dvec2());
    state.time.set_rate(settings.game.tick_rate);
    let theme = vm.project().theme();
    state.tree.set_assets(&vm.project().assets.loaded);
    state.tree.set_theme(theme);
    drop(state);
    bindings::apply_rebindings(vm);
    super::locale::apply_language(vm);
    Ok(())
}

/// Syncs the autoloads with the settings, and returns the new ones, which have not had `ready`. A removed autoload is
/// stashed, so that it keeps its state if it is put back.
pub(crate) fn sync_autoloads(vm: &Vm) -> Result<Vec<NodeId>> {
    let settings = vm.project().settings.clone();
    let is = |root: &RootNode, autoload: &Autoload| {
        *root.name == autoload.name && *root.file == autoload.file.path
    };
    let (known, top, scene) = {
        let state = vm.state();
        (
            state.autoloads.clone(),
            state.tree.top(),
            state.scene.as_ref().map(|scene| scene.node).filter(|&id| state.tree.alive(id)),
        )
    };
    let (mut roots, mut new) = (Vec::new(), Vec::new());
    for autoload in &settings.autoloads {
        let root = match known.iter().find(|root| is(root, autoload)) {
            Some(root) => root.clone(),
            None => {
                new.push(build_autoload(vm, top, autoload)?);
                RootNode {
                    name: autoload.name.as_str().into(),
                    file: autoload.file.path.as_str().into(),
                    node: new[new.len() - 1],
                    is_in_settings: true,
                }
            }
        };
        let tree = &mut vm.state_mut().tree;
        if tree.is_stashed(root.node) {
            tree.restore(root.node, top, None);
        }
        if tree.alive(root.node) {
            tree.move_before(root.node, scene);
        }
        roots.push(root);
    }
    let mut state = vm.state_mut();
    for gone in known.into_iter().filter(|root| !settings.autoloads.iter().any(|autoload| is(root, autoload)))
    {
        if state.tree.alive(gone.node) {
            state.tree.stash(gone.node).into_iter().for_each(|id| vm.set_shelved(node_of(id), true));
        }
        roots.push(gone);
    }
    state.autoloads = roots;
    Ok(new)
}

fn build_autoload(vm: &Vm, top: NodeId, Autoload { name, file }: &Autoload) -> Result<NodeId> {
    let name = ("name".into(), Value::from(name.as_str()));
    if FileKind::of(&file.path) != Some(FileKind::Script) {
        return nodes::build(vm, top, &file.path, Box::new([name]));
    }
    let id = vm.state_mut().tree.add(top, hotfoot_world::NodeType::Node)?;
    nodes::attach(vm, id, None, Box::new([name, ("script".into(), file.path.as_str().into())]))?;
    Ok(id)
}

fn build_scene(vm: &Vm, file: &str) -> Result<NodeId> {
    let top = vm.state().tree.top();
    let node = nodes::build(vm, top, file, PropertyMap::default())?;
    let is_in_settings = vm.project().settings.game.main_scene.as_ref().is_some_and(|main| main.path == file);
    vm.state_mut().scene = Some(RootNode { name: "scene".into(), file: file.into(), node, is_in_settings });
    Ok(node)
}

/// Frees the scene and starts that one.
pub fn change(vm: &Vm, file: &str) -> Result<()> {
    load::scene(&mut vm.project(), vm, file)?;
    let old = vm.state().scene.as_ref().map(|scene| scene.node);
    old.map_or(Ok(()), |old| nodes::free(vm, old))?;
    nodes::ready(vm, build_scene(vm, file)?)?;
    // A node that frees itself in `ready`, such as a coin collected earlier, must never be drawn or collided with.
    nodes::flush_free_queue(vm)
}

pub(crate) fn current_file(vm: &Vm) -> Option<Rc<str>> {
    vm.state().scene.as_ref().map(|scene| scene.file.clone())
}

/// The main scene and where the settings name it, if the file `current` is missing, as after a rename.
pub fn fallback_scene(vm: &Vm, current: &str) -> Option<(Rc<str>, Place)> {
    let main = vm.project().settings.game.main_scene.clone()?;
    super::renames::is_missing(vm, current).then(|| (main.path.as_str().into(), main.place))
}
