//! Named sets of nodes.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{NodeId, Tree, unique_version};

/// Groups that one node may be in. A node's own list is searched, so it has to stay short.
const MAX_GROUPS_OF_A_NODE: usize = 1024;

#[derive(Clone)]
pub(super) struct Group {
    /// In the order of joining. Leaving makes a gap, and gaps are closed when they are half of it.
    members: Vec<Option<NodeId>>,
    positions: FxHashMap<NodeId, usize>,
    /// Changes when a node leaves. A group that empties and fills again does not repeat it.
    pub departures: u64,
}

impl Default for Group {
    fn default() -> Self {
        Self { members: Vec::new(), positions: FxHashMap::default(), departures: unique_version() }
    }
}

impl Hash for Group {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.positions.len().hash(state);
        self.members.iter().flatten().for_each(|id| id.hash(state));
    }
}

impl Tree {
    /// Its members, in the order in which they joined.
    pub fn group(&self, name: &str) -> impl Iterator<Item = NodeId> + use<'_> {
        let members = self.groups.get(name).map_or(&[][..], |group| &group.members);
        members.iter().flatten().copied().filter(|&id| self.alive(id))
    }

    /// Those that joined after that member.
    pub fn group_after(&self, name: &str, member: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        let later =
            self.groups.get(name).and_then(|group| group.members.get(group.positions.get(&member)? + 1..));
        later.into_iter().flatten().flatten().copied().filter(|&id| self.alive(id))
    }

    pub fn groups_of(&self, id: NodeId) -> &[Rc<str>] {
        &self.common(id).groups
    }

    pub fn in_group(&self, id: NodeId, name: &str) -> bool {
        self.groups_of(id).iter().any(|group| &**group == name)
    }

    pub fn add_to_group(&mut self, id: NodeId, name: &str) -> Result<(), String> {
        if !self.in_group(id, name) {
            check_group_count(self.groups_of(id).len() + 1)?;
            let name = self.groups.get_key_value(name).map_or_else(|| name.into(), |(name, _)| name.clone());
            self.enrol(id, &name);
            self.common_mut(id).groups.push(name);
        }
        Ok(())
    }

    pub fn remove_from_group(&mut self, id: NodeId, name: &str) {
        if self.in_group(id, name) {
            self.withdraw(id, name);
            self.common_mut(id).groups.retain(|group| &**group != name);
        }
    }

    /// The node keeps its place in the groups that it is already in.
    pub fn set_groups(&mut self, id: NodeId, names: &[Rc<str>]) -> Result<(), String> {
        check_group_count(names.len())?;
        for left in self.node(id).common.clone().groups.iter().filter(|group| !names.contains(group)) {
            self.remove_from_group(id, left);
        }
        names.iter().try_for_each(|name| self.add_to_group(id, name))
    }

    pub(super) fn enrol(&mut self, id: NodeId, name: &Rc<str>) {
        let group = self.groups.entry(name.clone()).or_default();
        group.positions.insert(id, group.members.len());
        group.members.push(Some(id));
    }

    pub(super) fn withdraw(&mut self, id: NodeId, name: &str) {
        let Some(group) = self.groups.get_mut(name) else { return };
        let Some(position) = group.positions.remove(&id) else { return };
        group.members[position] = None;
        group.departures = unique_version();
        if group.positions.is_empty() {
            self.groups.remove(name);
        } else if group.members.len() > 2 * group.positions.len() {
            group.members.retain(Option::is_some);
            for (position, &member) in group.members.iter().flatten().enumerate() {
                group.positions.insert(member, position);
            }
        }
    }
}

fn check_group_count(count: usize) -> Result<(), String> {
    if count > MAX_GROUPS_OF_A_NODE {
        return Err(format!("a node can be in at most {MAX_GROUPS_OF_A_NODE} groups"));
    }
    Ok(())
}
