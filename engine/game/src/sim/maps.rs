//! Loading each TileMap's map, and spawning the map's objects as nodes.

use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Error, Result, Vm, error_from_problem, error_with_help};
use hotfoot_world::map::MapFile;
use hotfoot_world::{
    Blueprint, NodeId, Property, SceneEvent, TileMap, Value as Plain, place_objects, release_objects,
};

use super::nodes;
use crate::host::HostAccess;
use crate::load::maps::{TileMapContents, contents};

fn load_contents(
    vm: &Vm,
    id: NodeId,
    origin: Option<&Blueprint>,
) -> std::result::Result<TileMapContents, Vec<Problem>> {
    let (node, transform) = {
        let tree = &vm.state().tree;
        (tree.get::<TileMap>(id).clone(), tree.global_transform(id))
    };
    contents(&mut vm.project(), vm, &node, transform, origin)
}

/// Sets the node's map and places its objects. `field` reads a script's field, as in a scene reload.
fn install(
    vm: &Vm,
    id: NodeId,
    TileMapContents { map, objects }: TileMapContents,
    field: impl FnMut(NodeId, &str) -> Option<Plain>,
) -> Vec<SceneEvent> {
    let tree = &mut vm.state_mut().tree;
    tree.set_assets(&vm.project().assets.loaded);
    if tree.get::<TileMap>(id).map().map(Rc::as_ptr) != map.as_ref().map(Rc::as_ptr) {
        tree.change::<TileMap>(id).load(map);
    }
    place_objects(tree, id, objects, field)
}

/// Hot reloads a TileMap from its files. If they do not fit the node, it is left unchanged.
pub fn reload_map(vm: &Vm, id: NodeId, field: impl FnMut(NodeId, &str) -> Option<Plain>) -> Vec<SceneEvent> {
    let origin = vm.state().tree.blueprint(id).cloned();
    match load_contents(vm, id, origin.as_deref()) {
        Ok(contents) => install(vm, id, contents, field),
        Err(problems) => problems.into_iter().filter(Problem::is_error).map(SceneEvent::Failed).collect(),
    }
}

/// A problem with no location in a file is blamed on the running script.
fn first_error(problems: Vec<Problem>) -> Error {
    match problems.into_iter().find(Problem::is_error) {
        Some(problem) if problem.place.source().text().is_empty() => {
            error_with_help(problem.cause, problem.help)
        }
        Some(problem) => error_from_problem(problem),
        None => "the map does not load".into(),
    }
}

/// Returns the new objects, which have their scripts attached but have not had `ready`.
fn spawn_objects(vm: &Vm, id: NodeId, contents: TileMapContents) -> Result<Vec<NodeId>> {
    let mut roots = Vec::new();
    for event in install(vm, id, contents, |_, _| None) {
        match event {
            SceneEvent::Added(spawned) => {
                roots.push(spawned[0].0);
                nodes::attach_all(vm, &spawned)?;
            }
            SceneEvent::Failed(problem) => return Err(error_from_problem(problem)),
            _ => {}
        }
    }
    Ok(roots)
}

/// Gives a new TileMap its map and objects.
pub fn start(vm: &Vm, id: NodeId) -> Result<()> {
    spawn_objects(vm, id, load_contents(vm, id, None).map_err(first_error)?).map(drop)
}

/// Runs `assign`, which sets `property`. If that gives a TileMap another map or other objects, the old objects are
/// freed and the new ones made ready. On an error nothing is changed.
pub fn around_assignment(
    vm: &Vm,
    id: NodeId,
    property: &Property,
    assign: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let matters = |_: &&TileMap| {
        matches!(
            property.name,
            "map" | "level" | "objects" | "collision" | "tileset" | "tile_size" | "tile_layers"
        )
    };
    let Some(old) = vm.state().tree.data::<TileMap>(id).filter(matters).cloned() else { return assign() };
    assign()?;
    let is_the_same = {
        let mut state = vm.state_mut();
        let assets = state.tree.assets().clone();
        let node = state.tree.get_mut::<TileMap>(id);
        let file = node.file.as_ref().and_then(|path| assets.get::<MapFile>(path));
        // The previous file's level name must not make the new file fail to load.
        if node.file != old.file && file.is_some_and(|file| file.level(node.level.as_deref()).is_err()) {
            node.level = None;
        }
        (&node.file, &node.level, &node.objects) == (&old.file, &old.level, &old.objects)
            && (&node.tileset, node.tile_size, node.tile_layers())
                == (&old.tileset, old.tile_size, old.tile_layers())
    };
    let contents = load_contents(vm, id, None).map_err(|problems| {
        *vm.state_mut().tree.change::<TileMap>(id) = old;
        first_error(problems)
    })?;
    if is_the_same {
        return Ok(());
    }
    let gone = release_objects(&mut vm.state_mut().tree, id);
    gone.into_iter().for_each(|object| vm.state_mut().free(object));
    nodes::ready_roots(vm, &spawn_objects(vm, id, contents)?)
}
