//! Cached arrays that scripts read: children, groups, overlapping nodes and save keys.

use std::marker::PhantomData;

use hotfoot_script::{Kinds, Node, Result, Returned, Text, Value, Vm};

use super::strings::GroupName;
use crate::convert::id_of;
use crate::host::HostAccess;

/// A prebuilt script array, with its item type for the API's signatures.
pub(super) struct ArrayOf<Item>(Value, PhantomData<Item>);

impl<Item> ArrayOf<Item> {
    pub fn new(array: Value) -> Self {
        Self(array, PhantomData)
    }
}

impl<Item> Returned for ArrayOf<Item>
where
    Vec<Item>: Returned,
{
    const KINDS: Kinds = <Vec<Item> as Returned>::KINDS;

    fn name() -> String {
        <Vec<Item> as Returned>::name()
    }

    fn into_result(self) -> Result<Value> {
        Ok(self.0)
    }
}

pub(super) fn children(vm: &Vm, node: Node) -> Result<ArrayOf<Node>> {
    let (tree, id) = (&vm.state().tree, id_of(node));
    tree.check(id)?;
    vm.script_host().node_lists.children(tree, id).map(ArrayOf::new)
}

pub(super) fn group(vm: &Vm, name: GroupName) -> Result<ArrayOf<Node>> {
    vm.script_host().node_lists.group(&vm.state().tree, &name).map(ArrayOf::new)
}

pub(super) fn overlapping(vm: &Vm, area: Node) -> Result<ArrayOf<Node>> {
    let lists = &vm.script_host().node_lists;
    vm.with_node(area, |state, id| lists.overlapping(&mut state.physics, &mut state.tree, id))?
        .map(ArrayOf::new)
}

pub(super) fn save_keys(vm: &Vm) -> Result<ArrayOf<Text>> {
    vm.script_host().save_keys.borrow_mut().get(&vm.state().save).map(ArrayOf::new)
}
