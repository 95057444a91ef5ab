//! Node lifecycle: spawning nodes, attaching their scripts, `ready`, and freeing.

use std::rc::Rc;

use hotfoot_script::{Hook, Overrides, Result, Text, Unit, Value, Vm, error_from_problem};
use hotfoot_world::text::Markup;
use hotfoot_world::{
    AssetKind, Blueprint, NodeId, NodeType, Property, SpriteSheet, Value as Plain, ValueType,
};

use super::recovery::recover;
use super::{keyframes, maps, process_order, signals};
use crate::convert::{field_value, node_of, to_plain, tunable_value};
use crate::host::HostAccess;
use crate::load;
use crate::project::reserved::is_reserved;
use crate::unknown::{unknown_member, unknown_type};

/// The map of properties and fields passed to `add` or `instantiate`.
pub type PropertyMap = Box<[(Text, Value)]>;

/// Adds a node of that type and runs its `ready`.
pub fn add(vm: &Vm, parent: NodeId, node_type: &str, given: PropertyMap) -> Result<NodeId> {
    let node_type = NodeType::from_name(node_type).ok_or_else(|| unknown_type(node_type))?;
    let id = process_order::adding(vm, || {
        let id = vm.state_mut().tree.add(parent, node_type)?;
        undo_on_error(vm, id, || attach(vm, id, None, given)).map(|()| id)
    })?;
    ready(vm, id)?;
    Ok(id)
}

/// Instantiates a scene and attaches its scripts, without running `ready`.
pub fn build(vm: &Vm, parent: NodeId, file: &str, given: PropertyMap) -> Result<NodeId> {
    process_order::adding(vm, || spawn(vm, parent, file, given))
}

fn spawn(vm: &Vm, parent: NodeId, file: &str, given: PropertyMap) -> Result<NodeId> {
    let blueprint = load::scene(&mut vm.project(), vm, file)?;
    for file in blueprint.referenced_files() {
        file.asset.map(|kind| load_asset(vm, kind, &file.path)).transpose()?;
    }
    // Checking the scene has loaded the images in its markup.
    vm.state_mut().tree.set_assets(&vm.project().assets.loaded);
    let spawned = hotfoot_world::spawn(&mut vm.state_mut().tree, parent, &blueprint)?;
    let root = spawned[0].0;
    undo_on_error(vm, root, || {
        attach(vm, root, Some(&blueprint), given)?;
        attach_all(vm, &spawned[1..])
    })?;
    Ok(root)
}

pub(crate) fn attach_all(vm: &Vm, spawned: &[(NodeId, Rc<Blueprint>)]) -> Result<()> {
    spawned.iter().try_for_each(|(id, blueprint)| attach(vm, *id, Some(blueprint), PropertyMap::default()))
}

fn undo_on_error(vm: &Vm, root: NodeId, work: impl FnOnce() -> Result<()>) -> Result<()> {
    work().inspect_err(|_| remove(vm, root))
}

/// Sets the given properties, and attaches the node's script with the given fields.
pub fn attach(vm: &Vm, id: NodeId, blueprint: Option<&Blueprint>, given: PropertyMap) -> Result<()> {
    let node_type = vm.state().tree.node_type(id);
    let mut fields = Vec::new();
    for (name, value) in given {
        match node_type.property(&name).filter(|_| is_reserved(node_type, &name)) {
            Some(property) => set_property(vm, id, property, &value, Property::initialize)?,
            None => fields.push((name, value)),
        }
    }
    let script = vm.state().tree.script(id).cloned();
    let unit = script.map(|path| load::script(&mut vm.project(), vm, &path)).transpose()?;
    let is_scenes_own =
        |unit: &Unit| blueprint.and_then(Blueprint::script).is_some_and(|(path, _)| **path == *unit.path());

    let mut overrides = match (&unit, blueprint) {
        (Some(unit), Some(blueprint)) if is_scenes_own(unit) => scene_overrides(vm, unit, blueprint),
        (Some(unit), _) => match load::shadowed_properties(vm, unit, node_type).into_iter().next() {
            Some(problem) => return Err(error_from_problem(problem)),
            None => Overrides::new(),
        },
        (None, _) => Overrides::new(),
    };
    for (name, value) in fields {
        if let Some(property) = node_type.property(&name)
            && unit.as_ref().is_none_or(|unit| unit.field(&name).is_none())
        {
            set_property(vm, id, property, &value, Property::initialize)?;
            continue;
        }
        let fitted = unit.as_ref().and_then(|unit| field_value(vm, unit, &name, value));
        let value = fitted.ok_or_else(|| unknown_member(node_type, unit.as_deref(), &name))??;
        overrides.push((name, value));
    }
    if let Some(unit) = unit {
        vm.attach(node_of(id), node_type as u32, &unit, overrides);
    }
    if node_type == NodeType::TileMap {
        maps::start(vm, id)?;
    }
    Ok(())
}

/// The tunables that the scene sets. The scene's check has already rejected invalid values.
pub(crate) fn scene_overrides(vm: &Vm, unit: &Rc<Unit>, blueprint: &Blueprint) -> Overrides {
    let fitted = |setting: &hotfoot_world::Setting| {
        Some(((*setting.name).into(), tunable_value(vm, unit, &setting.name, &setting.value).ok()?))
    };
    blueprint.tunables().filter_map(fitted).collect()
}

type PropertySetter =
    fn(&Property, &mut hotfoot_world::Tree, NodeId, Plain) -> std::result::Result<(), String>;

/// Assigns a script value to a property. If the value is an asset's path, the asset is loaded first.
pub fn set_property(
    vm: &Vm,
    id: NodeId,
    property: &Property,
    value: &Value,
    assign: PropertySetter,
) -> Result<()> {
    let plain = to_plain(value).ok_or_else(|| {
        property.error_message(&format!("expected {}, found {}", property.value_type, vm.type_name(value)))
    })?;
    if let Some(kind) = property.asset {
        property.files_in(&plain).iter().try_for_each(|path| load_asset(vm, kind, path))?;
        if property.name == "uniforms"
            && let Some(shader) = vm.state().tree.shader(id)
        {
            shader.check(&plain).map_err(|why| property.error_message(&why))?;
        }
    }
    if let (ValueType::Caption, Plain::Text(text)) = (property.value_type, &plain) {
        for path in Markup::images_in(text) {
            // It is loaded in any case, as `markup` may be set afterwards.
            let loaded = load_asset(vm, SpriteSheet::KIND, &path);
            if vm.state().tree.has_markup(id) {
                loaded?;
            }
        }
    }
    assign(property, &mut vm.state_mut().tree, id, plain)?;
    keyframes::on_property_set(vm, id, property.name);
    Ok(())
}

/// Loads the asset if needed, and makes it available to the tree's nodes. `path` is normalised.
pub(crate) fn load_asset(vm: &Vm, kind: AssetKind, path: &str) -> Result<()> {
    vm.state_mut().tree.set_assets(vm.project().asset(kind, path)?);
    Ok(())
}

/// The nodes with scripts in a subtree, children first.
fn scripted(vm: &Vm, root: NodeId) -> Vec<NodeId> {
    let tree = &vm.state().tree;
    if tree.alive(root) {
        tree.walk_children_first(root).filter(|&id| tree.script(id).is_some()).collect()
    } else {
        Vec::new()
    }
}

/// Runs initializers and `ready` in a new subtree.
pub fn ready(vm: &Vm, root: NodeId) -> Result<()> {
    ready_all(vm, &scripted(vm, root))
}

/// Runs `ready` in several new subtrees. They are listed first, as one's `ready` may add nodes to a later one.
pub(crate) fn ready_roots(vm: &Vm, roots: &[NodeId]) -> Result<()> {
    ready_all(vm, &roots.iter().flat_map(|&root| scripted(vm, root)).collect::<Vec<_>>())
}

pub(crate) fn ready_all(vm: &Vm, nodes: &[NodeId]) -> Result<()> {
    nodes.iter().try_for_each(|&id| {
        while let Err(error) = vm.initialize(node_of(id)) {
            recover(vm, error)?;
            vm.skip_initializer(node_of(id));
        }
        vm.call_hook(node_of(id), Hook::Ready, &mut []).or_else(|error| recover(vm, error))
    })
}

/// Empties the free queue, including nodes that scripts queue for freeing in the meantime.
pub(crate) fn flush_free_queue(vm: &Vm) -> Result<()> {
    let next = || vm.state().free_queue.first().copied();
    while let Some(root) = next() {
        free(vm, root)?;
        vm.state_mut().free_queue.remove(&root);
    }
    Ok(())
}

/// Frees a subtree immediately. Areas' `exited` signals and `freed` hooks run while it is still intact.
pub fn free(vm: &Vm, root: NodeId) -> Result<()> {
    {
        let state = &mut *vm.state_mut();
        state.physics.exits_before_free(&state.tree, root);
    }
    signals::emit_physics(vm)?;
    scripted(vm, root).into_iter().try_for_each(|id| {
        vm.call_hook(node_of(id), Hook::Freed, &mut []).or_else(|error| recover(vm, error))
    })?;
    remove(vm, root);
    Ok(())
}

/// Removes a subtree without running any script.
pub fn remove(vm: &Vm, root: NodeId) {
    let removed = process_order::removing(vm, || vm.state_mut().tree.remove(root));
    clean_up_removed(vm, &removed);
}

/// Drops the script instances, tasks, sounds, captures and canvases of nodes that have left the tree.
pub fn clean_up_removed(vm: &Vm, removed: &[NodeId]) {
    let mut state = vm.state_mut();
    for &id in removed {
        vm.detach(node_of(id));
        state.tasks.on_node_freed(id);
        state.audio.on_node_freed(id);
        state.cancel_captures(|_, callback| callback.node() == node_of(id));
        state.canvases.remove(&id);
    }
}
