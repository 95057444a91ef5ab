//! Tells whoever keeps a copy of a node's children, or of a group, that it need only add the newcomers.

use super::Tree;
use crate::NodeId;

/// The same for as long as a list has changed only by gaining nodes at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RosterStamp {
    edition: u64,
    departures: u64,
}

impl Tree {
    pub fn children_stamp(&self, id: NodeId) -> RosterStamp {
        RosterStamp { edition: self.edition.0, departures: self.node(id).links.departures.into() }
    }

    pub fn group_stamp(&self, name: &str) -> RosterStamp {
        let departures = self.groups.get(name).map_or(0, |group| group.departures);
        RosterStamp { edition: self.edition.0, departures }
    }
}
