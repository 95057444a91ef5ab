//! The methods of cameras and particle emitters.

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Node, Result, Vm};
use hotfoot_world::{Camera, NodeType};

use super::properties::method_of;
use crate::host::HostAccess;

pub(super) fn declare(api: &mut Api) {
    api.section("Nodes", Availability::Game);
    method_of(
        api,
        NodeType::Camera,
        "node.shake(strength, seconds)",
        "Jolts the view by up to `strength` screen pixels, fading to nothing over that time.",
        |vm: &Vm, node: Node, strength: f64, seconds: f64| -> Result<()> {
            Ok(vm.with_node(node, |state, id| state.tree.get_mut::<Camera>(id).shake(strength, seconds))??)
        },
    );
    method_of(
        api,
        NodeType::Camera,
        "node.to_screen(point)",
        "Where it shows a point of the world on the screen, also through a Viewport.",
        |vm: &Vm, node: Node, point: DVec2| {
            vm.with_node(node, |state, id| {
                let (view, to_screen) = state.tree.camera_on_screen(id);
                (to_screen * view.world_to_screen()).transform_point2(point)
            })
        },
    );
    method_of(
        api,
        NodeType::Camera,
        "node.to_world(point)",
        "The point of the world that it shows at a point of the screen.",
        |vm: &Vm, node: Node, point: DVec2| {
            vm.with_node(node, |state, id| {
                let (view, to_screen) = state.tree.camera_on_screen(id);
                view.to_world(to_screen.inverse().transform_point2(point))
            })
        },
    );
    method_of(
        api,
        NodeType::Particles,
        "node.burst(count)",
        "Sends out that many particles at once, whether or not it is emitting.",
        |vm: &Vm, node: Node, count: i64| -> Result<()> {
            Ok(vm.with_node(node, |state, id| state.tree.burst(id, count))??)
        },
    );
}
