//! Keyboard and pad focus for UI controls.

use hotfoot_script::api::{Availability, IntoNative, Role};
use hotfoot_script::{Api, Node, Vm};
use hotfoot_world::NodeType;

use crate::convert::node_of;
use crate::host::HostAccess;

pub(super) fn declare(api: &mut Api) {
    api.section("Menus", Availability::Game);
    let grab = |vm: &Vm, node: Node| vm.with_node(node, |state, id| state.tree.set_focus(Some(id)));
    let help = "Takes the focus, so that the `ui_*` actions go to it. Hidden or disabled, it loses it again.";
    let mut native = grab.into_native(Role::Function, "node.grab_focus()", help);
    native.node_types = 1 << NodeType::Button as u32 | 1 << NodeType::Slider as u32;
    api.declare(native);
    api.function("focused_control()", "The button or slider that has the focus, or `()`.", |vm: &Vm| {
        vm.state().tree.focused_control().map(node_of)
    });
}
