//! The arrays that `children` and `group` give. Long ones are kept while they are true, and scripts share
//! arrays until they change them, so `this.children[i]` and `group("coins").len()` cost little in a loop.

use std::cell::RefCell;
use std::hash::Hash;

use hotfoot_script::{Kinds, Node, Result, Returned, Text, Value, Vm};
use hotfoot_world::NodeId;
use rustc_hash::FxHashMap;

use crate::stage::{OnStage, id_of, node_of};

/// A shorter array is as quick to make as to look up.
const SHORTEST_KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct NodeLists {
    children: RefCell<Kept<NodeId>>,
    groups: RefCell<Kept<Text>>,
}

/// Arrays for one shape of the tree, each with the version of what else it depends on.
struct Kept<Key> {
    structure_version: u64,
    arrays: FxHashMap<Key, (u64, Value)>,
}

impl<Key> Default for Kept<Key> {
    fn default() -> Self {
        Self { structure_version: 0, arrays: FxHashMap::default() }
    }
}

impl<Key: Hash + Eq> Kept<Key> {
    fn get(&mut self, vm: &Vm, key: Key, version: u64, nodes: impl Iterator<Item = NodeId>) -> Result<Nodes> {
        let structure_version = vm.state().tree.structure_version();
        if self.structure_version != structure_version {
            *self = Self { structure_version, ..Self::default() };
        }
        if let Some((_, array)) = self.arrays.get(&key).filter(|(kept, _)| *kept == version) {
            return Ok(Nodes(array.clone()));
        }
        let mut count = 0;
        let array = Value::array(nodes.inspect(|_| count += 1).map(|id| Value::Node(node_of(id))))?;
        if count >= SHORTEST_KEPT {
            self.arrays.insert(key, (version, array.clone()));
        }
        Ok(Nodes(array))
    }
}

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
    vm.stage().node_lists.children.borrow_mut().get(vm, id, 0, tree.children(id))
}

pub(super) fn group(vm: &Vm, name: Text) -> Result<Nodes> {
    let tree = &vm.state().tree;
    vm.stage().node_lists.groups.borrow_mut().get(
        vm,
        name.clone(),
        tree.group_version(&name),
        tree.group(&name),
    )
}
