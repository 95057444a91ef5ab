//! Reading and writing a node's member by its name, as tweens, tracks and watches do.

use hotfoot_script::ir::Path;
use hotfoot_script::{Node, Result, Value, Vm};
use hotfoot_world::NodeId;

use crate::convert::node_of;
use crate::host::HostAccess;
use crate::state::tasks::target::TweenTarget;

/// Parses a member's name, or a dotted chain such as `Sprite.tint.a`. A child's own name may contain dots.
pub(crate) fn path_to(vm: &Vm, node: Node, name: &str) -> Result<Path> {
    let is_chain = name.contains('.') && !vm.has_member(node, name)?;
    Ok(if is_chain { vm.path(name.split('.')) } else { vm.path([name]) })
}

#[inline]
pub(super) fn get(vm: &Vm, target: &TweenTarget, node: NodeId) -> Result<Value> {
    match target {
        TweenTarget::Own(own) => vm.with_node(node_of(node), |state, id| own.get(&state.tree, id)),
        TweenTarget::Path(path) => vm.get_path(node_of(node), path),
    }
}

#[inline]
pub(super) fn set(vm: &Vm, target: &TweenTarget, node: NodeId, value: Value) -> Result<()> {
    match target {
        TweenTarget::Own(own) => {
            Ok(vm.with_node(node_of(node), |state, id| own.set(&mut state.tree, id, &value))??)
        }
        TweenTarget::Path(path) => vm.set_path(node_of(node), path, value),
    }
}
