//! The methods of animated sprites, animation players and paths.

use glam::{DAffine2, DVec2};
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Node, Result, Vm};
use hotfoot_world::{AnimatedSprite, AnimationPlayer, NodeType, Path};

use super::properties::{method_of, method_of_any};
use super::strings::AnimationName;
use crate::convert::id_of;
use crate::host::HostAccess;
use crate::sim::awaiting::duration;
use crate::sim::keyframes;
use crate::state::tasks::callback::TaskHandle as Task;

const ANIMATED: &[NodeType] = &[NodeType::AnimatedSprite, NodeType::AnimationPlayer];

fn is_player(vm: &Vm, node: Node) -> Result<bool> {
    vm.with_node(node, |state, id| state.tree.node_type(id) == NodeType::AnimationPlayer)
}

fn play_with_fade(vm: &Vm, node: Node, name: AnimationName, fade: f64) -> Result<Task> {
    keyframes::play(vm, vm.with_node(node, |_, id| id)?, &name, duration(fade)?).map(|task| Task(task.0))
}

fn play(vm: &Vm, node: Node, name: AnimationName) -> Result<Option<Task>> {
    if is_player(vm, node)? {
        return play_with_fade(vm, node, name, 0.0).map(Some);
    }
    Ok(vm.state_mut().tree.play(id_of(node), &name).map(|()| None)?)
}

fn stop(vm: &Vm, node: Node) -> Result<()> {
    match is_player(vm, node)? {
        true => keyframes::stop(vm, id_of(node)),
        false => vm.state_mut().tree.stop(id_of(node)),
    }
    Ok(())
}

fn has_animation(vm: &Vm, node: Node, name: AnimationName) -> Result<bool> {
    vm.with_node(node, |state, id| {
        let tree = &state.tree;
        let library = tree.data::<AnimationPlayer>(id).and_then(|_| tree.animation_library(id));
        library.is_some_and(|library| library.clip(&name).is_some())
            || tree
                .data::<AnimatedSprite>(id)
                .is_some_and(|it| it.has_animation(tree.sprite_sheet(id), &name))
    })
}

/// The point and the direction at that distance, in the path's own space, and the transform to the world.
fn sample(vm: &Vm, node: Node, distance: f64) -> Result<((DVec2, DVec2), DAffine2)> {
    if !distance.is_finite() {
        return Err(format!("{distance} is not a distance").into());
    }
    vm.with_node(node, |state, id| {
        (state.tree.get::<Path>(id).sample(distance), state.tree.shown_transform(id))
    })
}

pub(super) fn declare(api: &mut Api) {
    api.section("Nodes", Availability::Game);
    let help = "Starts that animation. One that is playing is left alone, so this can be called in every tick. An AnimationPlayer gives a task.";
    method_of_any(api, ANIMATED, "node.play(animation)", help, play);
    let help = "The same, with a cross-fade of that many seconds.";
    method_of(api, NodeType::AnimationPlayer, "node.play(animation, fade)", help, play_with_fade);
    method_of_any(api, ANIMATED, "node.stop()", "Goes back to the animation's start, and stays there.", stop);
    let help =
        "Whether it is an AnimatedSprite or an AnimationPlayer that can play an animation of that name.";
    api.function("node.has_animation(name)", help, has_animation);

    method_of(
        api,
        NodeType::Path,
        "node.point_at(distance)",
        "The point of the world that far along it. A closed path goes round, and any other stops at its ends.",
        |vm: &Vm, node: Node, distance: f64| {
            sample(vm, node, distance).map(|((point, _), to_world)| to_world.transform_point2(point))
        },
    );
    method_of(
        api,
        NodeType::Path,
        "node.direction_at(distance)",
        "The way that it runs there, as a unit vector in the world.",
        |vm: &Vm, node: Node, distance: f64| {
            sample(vm, node, distance)
                .map(|((_, way), to_world)| to_world.transform_vector2(way).normalize_or(way))
        },
    );
    method_of(
        api,
        NodeType::Path,
        "node.distance_along(point)",
        "How far along it comes nearest to that point of the world.",
        |vm: &Vm, node: Node, point: DVec2| -> Result<f64> {
            let point =
                vm.with_node(node, |state, id| state.tree.inverse_transform(id))??.transform_point2(point);
            Ok(vm.state().tree.get::<Path>(id_of(node)).nearest_distance(point))
        },
    );
    method_of(
        api,
        NodeType::Path,
        "node.baked_points()",
        "The corners of the straight pieces that it is made of, in its own space, as a Line takes them.",
        |vm: &Vm, node: Node| {
            vm.with_node(node, |state, id| state.tree.get::<Path>(id).baked_points().collect::<Vec<_>>())
        },
    );
}
