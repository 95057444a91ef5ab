//! The process order: the nodes that have `update` and `draw`, in tree order. Adding and freeing nodes patches the
//! cached lists, so a game that fires a bullet in each tick does not walk its whole tree in each tick.

use std::cmp::Ordering;
use std::rc::Rc;

use hotfoot_script::{Hook, Vm};
use hotfoot_world::{NodeId, Tree};

use crate::convert::node_of;

/// Inserting one new node costs about as much as walking this many.
const INSERT_COST: usize = 16;

#[derive(Clone, Default)]
pub struct ProcessLists {
    pub updated: Rc<Vec<NodeId>>,
    pub drawn: Rc<Vec<NodeId>>,
}

#[derive(Default)]
pub struct ProcessOrder {
    /// The tree's structure version that this accounts for. Any change other than those recorded here forces a rebuild.
    pub structure_version: u64,
    pub lists: ProcessLists,
    /// Roots of subtrees that are not in the lists yet. Each was its parent's last child.
    pub added: Vec<NodeId>,
    pub has_freed: bool,
    /// Sort keys, by node slot. Of two siblings, the earlier has the lower rank.
    ranks: Vec<u64>,
    last_rank: u64,
}

impl ProcessOrder {
    pub fn is_worth_patching(&self, tree: &Tree) -> bool {
        self.structure_version == tree.structure_version()
            && self.added.len() * INSERT_COST <= tree.node_count()
    }

    pub fn of(vm: &Vm, tree: &Tree) -> Self {
        let mut order = Self { structure_version: tree.structure_version(), ..Self::default() };
        let mut found = Default::default();
        tree.children(tree.top()).for_each(|root| order.collect_subtree(vm, tree, root, &mut found));
        let [updated, drawn] = found.map(Rc::new);
        Self { lists: ProcessLists { updated, drawn }, ..order }
    }

    /// Ranks a subtree's nodes, and appends those with `update` and those with `draw`.
    fn collect_subtree(
        &mut self,
        vm: &Vm,
        tree: &Tree,
        root: NodeId,
        [updated, drawn]: &mut [Vec<NodeId>; 2],
    ) {
        self.ranks.resize(self.ranks.len().max(tree.slot_count()), 0);
        for id in tree.walk(root) {
            self.last_rank += 1;
            self.ranks[id.index()] = self.last_rank;
            if let Some(instance) = vm.instance(node_of(id)) {
                updated.extend(instance.unit().hook(Hook::Update).map(|_| id));
                drawn.extend(instance.unit().hook(Hook::Draw).map(|_| id));
            }
        }
    }

    pub fn patch(&mut self, vm: &Vm, tree: &Tree) {
        if std::mem::take(&mut self.has_freed) {
            for list in [&mut self.lists.updated, &mut self.lists.drawn] {
                Rc::make_mut(list).retain(|&id| tree.alive(id));
            }
        }
        let (mut found, last_old_rank) = (Default::default(), self.last_rank);
        for root in std::mem::take(&mut self.added) {
            let is_collected = self.ranks.get(root.index()).is_some_and(|&rank| rank > last_old_rank);
            if tree.alive(root) && !is_collected {
                self.collect_subtree(vm, tree, root, &mut found);
            }
        }
        for (list, new) in [&mut self.lists.updated, &mut self.lists.drawn].into_iter().zip(found) {
            if !new.is_empty() {
                *list = Rc::new(merge(list, new, |a, b| compare(tree, &self.ranks, a, b)));
            }
        }
    }
}

fn merge(
    mut old: &[NodeId],
    mut new: Vec<NodeId>,
    compare: impl Fn(NodeId, NodeId) -> Ordering,
) -> Vec<NodeId> {
    new.sort_by(|&a, &b| compare(a, b));
    let mut merged = Vec::with_capacity(old.len() + new.len());
    for id in new {
        let (earlier, later) = old.split_at(old.partition_point(|&other| compare(other, id).is_lt()));
        merged.extend_from_slice(earlier);
        merged.push(id);
        old = later;
    }
    merged.extend_from_slice(old);
    merged
}

/// Tree order is pre-order: a parent comes before its descendants.
fn compare(tree: &Tree, ranks: &[u64], a: NodeId, b: NodeId) -> Ordering {
    let depth = tree.depth(a).min(tree.depth(b));
    let from_that_depth = |id| tree.ancestry(id).skip(tree.depth(id) - depth);
    match from_that_depth(a).zip(from_that_depth(b)).take_while(|(a, b)| a != b).last() {
        Some((a, b)) => ranks[a.index()].cmp(&ranks[b.index()]),
        None => tree.depth(a).cmp(&tree.depth(b)),
    }
}
