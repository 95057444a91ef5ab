//! The arrays that `children`, `group` and `overlapping` give.

use hotfoot_script::{Kinds, Node, Result, Returned, Text, Value, Vm};
use hotfoot_world::NodeId;

use crate::convert::id_of;
use crate::stage::OnStage;

pub(super) struct Nodes(Value);

impl Returned for Nodes {
    const KINDS: Kinds = <Vec<Node> as Returned>::KINDS;

    fn name() -> String {
        <Vec<Node> as Returned>::name()
    }

    fn into_result(self) -> Result<Value> {
        Ok(self.0)
    }
}

pub(super) fn children(vm: &Vm, node: Node) -> Result<Nodes> {
    let (tree, id) = (&vm.state().tree, id_of(node));
    tree.check(id)?;
    let mut kept = vm.stage().node_lists.children.borrow_mut();
    kept.get(tree, id, Some(tree.children_stamp(id)), tree.children(id), |last| tree.later_siblings(last))
        .map(Nodes)
}

pub(super) fn group(vm: &Vm, name: Text) -> Result<Nodes> {
    let (tree, mut kept) = (&vm.state().tree, vm.stage().node_lists.groups.borrow_mut());
    let after = |last| tree.group_after(&name, last);
    kept.get(tree, name.clone(), Some(tree.group_stamp(&name)), tree.group(&name), after).map(Nodes)
}

/// `inside` is what the area holds now.
pub(super) fn overlapping(vm: &Vm, area: Node, inside: Vec<NodeId>) -> Result<Nodes> {
    let mut kept = vm.stage().node_lists.overlaps.borrow_mut();
    kept.get(&vm.state().tree, id_of(area), None, inside.into_iter(), |_| std::iter::empty()).map(Nodes)
}
