//! The methods of every node: hierarchy, groups, instantiating and freeing.

use glam::DVec2;
use hotfoot_script::Text;
use hotfoot_script::api::{Availability, IntoNative, Role};
use hotfoot_script::{Api, Node, Result, Unit, Value, Vm};
use hotfoot_world::project_path;
use hotfoot_world::{NodeId, Tree};

use super::strings::ModuleFile;
use super::strings::{GroupName, MemberPath, NodePath, NodeTypeName, OptionalMember, SceneFile};
use crate::convert::{id_of, node_of};
use crate::host::HostAccess;
use crate::sim::members::path_to;
use crate::sim::nodes::{self, PropertyMap};

/// Hides the tree's top node from scripts.
fn script_visible(tree: &Tree, id: Option<NodeId>) -> Option<Node> {
    id.filter(|&id| id != tree.top()).map(node_of)
}

fn add(vm: &Vm, parent: Node, node_type: NodeTypeName, given: PropertyMap) -> Result<Node> {
    nodes::add(vm, id_of(parent), &node_type, given).map(node_of)
}

fn instantiate(vm: &Vm, parent: Node, file: SceneFile, given: PropertyMap) -> Result<Node> {
    let root = nodes::build(vm, id_of(parent), &file, given)?;
    nodes::ready(vm, root)?;
    Ok(node_of(root))
}

/// A child queued for freeing can be reached by name until the tick ends, but `has` does not count it.
fn has(vm: &Vm, node: Node, OptionalMember(name): OptionalMember) -> Result<bool> {
    let is_freed_child = vm.with_node(node, |state, id| {
        let tree = &state.tree;
        tree.child(id, &name).is_some_and(|child| tree.is_queued_itself(child))
            && tree.node_type(id).property(&name).is_none()
    })?;
    if !is_freed_child {
        return vm.has_member(node, &name);
    }
    let in_script = |unit: &Unit| unit.field(&name).is_some() || unit.overloads(&name).next().is_some();
    Ok(vm.instance(node).is_some_and(|instance| in_script(instance.unit())))
}

fn runs(vm: &Vm, node: Node, ModuleFile(file): ModuleFile) -> Result<bool> {
    vm.with_node(node, |_, _| ())?;
    let Some(instance) = vm.instance(node) else { return Ok(false) };
    let has = |path: &str| {
        instance.unit().lineage().any(|it| it.path() == path || it.path().strip_suffix(".rhai") == Some(path))
    };
    // Most paths are written in their normal form already.
    Ok(has(&file)
        || ((file.contains('\\') || file.contains("./") || file.contains("//"))
            && has(&project_path(&file)?)))
}

fn declare_spaces(api: &mut Api) {
    let help = "Makes it the last child of another node, and keeps its place, turn and scale in the world.";
    api.function("node.reparent(parent)", help, |vm: &Vm, node: Node, parent: Node| {
        vm.with_node(node, |state, id| state.tree.reparent(id, id_of(parent)))
    });
    let help =
        "Its index in its parent's `children`. Setting it moves the node there, and -1 makes it the last.";
    api.getter("node.sibling_index", help, |vm: &Vm, node: Node| {
        vm.script_host().node_lists.sibling_index(&vm.state().tree, id_of(node)).map(|index| index as i64)
    });
    api.setter("node.sibling_index", |vm: &Vm, node: Node, index: i64| {
        vm.with_node(node, |state, id| state.tree.set_sibling_index(id, index))
    });
    api.function(
        "node.to_global(point)",
        "A point of its own space, in the world.",
        |vm: &Vm, node: Node, point: DVec2| {
            vm.with_node(node, |state, id| state.tree.shown_transform(id).transform_point2(point))
        },
    );
    api.function(
        "node.to_local(point)",
        "A point of the world, in its own space.",
        |vm: &Vm, node: Node, point: DVec2| {
            vm.with_node(node, |state, id| {
                state.tree.inverse_transform(id).map(|it| it.transform_point2(point))
            })
        },
    );
    api.function(
        "node.look_at(point)",
        "Turns it so that its x axis points at a point of the world.",
        |vm: &Vm, node: Node, point: DVec2| vm.with_node(node, |state, id| state.tree.look_at(id, point)),
    );
}

pub(super) fn declare(api: &mut Api) {
    api.section("Nodes", Availability::Game);
    api.getter(
        "node.parent",
        "The node above it. The scene's root and autoloads have `()`.",
        |vm: &Vm, node: Node| {
            vm.with_node(node, |state, id| script_visible(&state.tree, state.tree.parent(id)))
        },
    );
    api.getter("node.type", "The name of its type, such as `\"Area\"`.", |vm: &Vm, node: Node| {
        vm.with_node(node, |state, id| Text::from(state.tree.node_type(id).name()))
    });
    api.getter(
        "node.children",
        "The nodes directly below it, in order, without those that have been freed.",
        super::lists::children,
    );
    let help = "False from the moment that it, or a node above it, is freed. It can be asked of any handle.";
    let mut alive = (|vm: &Vm, node: Node| vm.state().is_staying(id_of(node))).into_native(
        Role::Getter,
        "node.alive",
        help,
    );
    alive.outlives_node = true;
    api.declare(alive);

    api.function(
        "node.find(path)",
        "The node at a path such as `\"Hud/Score\"` or `\"../Door\"`.",
        |vm: &Vm, node: Node, path: NodePath| {
            vm.with_node(node, |state, id| script_visible(&state.tree, state.tree.find(id, &path)))
        },
    );
    let help = "Whether it has a property, field, child or function of that name.";
    api.function("node.has(name)", help, has);
    api.function("node.runs(script)", "Whether its script is that one, or extends it.", runs);
    api.function(
        "node.get(name)",
        "Reads a property, field or child by its name, or by a chain such as `\"Sprite.tint.a\"`.",
        |vm: &Vm, node: Node, name: MemberPath| vm.get_path(node, &path_to(vm, node, &name)?),
    );
    api.function(
        "node.set(name, value)",
        "Assigns to a property or field by its name, or by such a chain.",
        |vm: &Vm, node: Node, name: MemberPath, value: Value| {
            vm.set_path(node, &path_to(vm, node, &name)?, value)
        },
    );
    api.function(
        "node.in_group(group)",
        "Whether it is in the group.",
        |vm: &Vm, node: Node, group: GroupName| {
            vm.with_node(node, |state, id| state.tree.in_group(id, &group))
        },
    );
    api.function(
        "node.add_to_group(group)",
        "Puts it in the group.",
        |vm: &Vm, node: Node, group: GroupName| {
            vm.with_node(node, |state, id| state.tree.add_to_group(id, &group))
        },
    );
    api.function(
        "node.remove_from_group(group)",
        "Takes it out of the group.",
        |vm: &Vm, node: Node, group: GroupName| {
            vm.with_node(node, |state, id| state.tree.remove_from_group(id, &group))
        },
    );
    api.function(
        "node.teleport(position)",
        "Sets `position`, and is drawn there at once, without a glide.",
        |vm: &Vm, node: Node, position: DVec2| {
            vm.with_node(node, |state, id| state.tree.teleport(id, position))
        },
    );
    declare_spaces(api);
    let help = "Takes it and all below it out of the game at once. Its handle works until the end of this tick. Freeing it again does nothing.";
    api.function("node.free()", help, |vm: &Vm, node: Node| vm.state_mut().free(id_of(node)));

    let help = "Adds a child of that type, and gives it, ready.";
    api.function("node.add(type)", help, |vm: &Vm, parent: Node, node_type: NodeTypeName| {
        add(vm, parent, node_type, PropertyMap::default())
    });
    api.function(
        "node.add(type, properties)",
        "The same, with properties and, if one is `script`, that script's fields.",
        add,
    );
    let help = "Adds a scene as a child, and gives its root, ready.";
    api.function("node.instantiate(scene_file)", help, |vm: &Vm, parent: Node, file: SceneFile| {
        instantiate(vm, parent, file, PropertyMap::default())
    });
    api.function(
        "node.instantiate(scene_file, properties)",
        "The same, with properties and fields for its root.",
        instantiate,
    );
}
