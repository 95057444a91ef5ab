//! Maintains the cached process order: which nodes get `update` and `draw`, in tree order.

use hotfoot_script::{Result, Vm};
use hotfoot_world::NodeId;

use crate::host::HostAccess;
use crate::host::process_order::{ProcessLists, ProcessOrder};

pub fn lists(vm: &Vm) -> ProcessLists {
    let (tree, mut known) = (&vm.state().tree, vm.script_host().order.borrow_mut());
    known.take_if(|order| !order.is_worth_patching(tree));
    let order = known.get_or_insert_with(|| ProcessOrder::of(vm, tree));
    order.patch(vm, tree);
    order.lists.clone()
}

/// Runs `work`, which adds one subtree as a last child and returns its root, and records that for patching.
pub(crate) fn adding(vm: &Vm, work: impl FnOnce() -> Result<NodeId>) -> Result<NodeId> {
    let before = vm.state().tree.structure_version();
    work().inspect(|&root| record_change(vm, before, |order| order.added.push(root)))
}

/// Runs `work`, which only removes nodes, and records that for patching.
pub fn removing<R>(vm: &Vm, work: impl FnOnce() -> R) -> R {
    let before = vm.state().tree.structure_version();
    let result = work();
    record_change(vm, before, |order| order.has_freed = true);
    result
}

fn record_change(vm: &Vm, before: u64, change: impl FnOnce(&mut ProcessOrder)) {
    if let Some(order) = vm.script_host().order.borrow_mut().as_mut()
        && order.structure_version == before
    {
        order.structure_version = vm.state().tree.structure_version();
        change(order);
    }
}
