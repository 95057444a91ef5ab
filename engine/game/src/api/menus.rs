//! The focus and scrolling of UI controls.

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
    native.node_types = NodeType::FOCUSABLE.iter().fold(0, |bits, &it| bits | 1 << it as u32);
    api.declare(native);
    api.function("focused_control()", "The control that has the focus, or `()`.", |vm: &Vm| {
        let state = vm.state();
        state.menus.focused_control(&state.tree).map(node_of)
    });
    api.function(
        "node.scroll_into_view()",
        "Scrolls each Scroll above it just so far that it shows.",
        |vm: &Vm, node: Node| vm.with_node(node, |state, id| drop(state.tree.scroll_into_view(id))),
    );
}
