//! A priority index of the nodes that claim what only one can have: the UI focus, or the current camera.

use super::Tree;
use crate::{NodeId, NodeType};

impl Tree {
    /// The live nodes of a type that make a claim, each with its priority, lowest first and then in order of handle.
    pub(crate) fn claims(&self, node_type: NodeType) -> impl DoubleEndedIterator<Item = (u64, NodeId)> + '_ {
        let claims = self.claims.get(&node_type).into_iter().flatten();
        claims.copied().filter(|&(_, id)| self.alive(id))
    }

    /// The only way to change what `NodeClass::activation_priority` returns.
    pub(crate) fn edit_claim(&mut self, id: NodeId, edit: impl FnOnce(&mut Self)) {
        self.remove_claim(id);
        edit(self);
        self.insert_claim(id);
    }

    pub(super) fn insert_claim(&mut self, id: NodeId) {
        if let Some(strength) = self.node_data(id).activation_priority() {
            self.claims.entry(self.node_type(id)).or_default().insert((strength, id));
        }
    }

    pub(super) fn remove_claim(&mut self, id: NodeId) {
        if let Some(strength) = self.node_data(id).activation_priority() {
            self.claims.entry(self.node_type(id)).or_default().remove(&(strength, id));
        }
    }
}
