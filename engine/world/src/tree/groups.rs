//! Groups: named sets of nodes.

use std::rc::Rc;

use super::Tree;
use crate::NodeId;

/// The most groups that one node may be in. A node's own list is searched linearly, so it has to stay short.
const MAX_GROUPS_PER_NODE: usize = 1024;

impl Tree {
    /// A group's members, in the order in which they joined. Nodes that are queued for freeing are left out.
    pub fn group(&self, name: &str) -> impl Iterator<Item = NodeId> + use<'_> {
        let members = self.groups.get(name).map_or(&[][..], |group| &group.order);
        members.iter().flatten().copied().filter(|&id| self.alive(id))
    }

    /// The members that joined after `member`.
    pub fn group_after(&self, name: &str, member: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        let later =
            self.groups.get(name).and_then(|group| group.order.get(group.positions.get(&member)? + 1..));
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
            self.insert_member(id, &name);
            self.edit_common(id, |common| common.groups.push(name));
        }
        Ok(())
    }

    pub fn remove_from_group(&mut self, id: NodeId, name: &str) {
        if self.in_group(id, name) {
            self.remove_member(id, name);
            self.edit_common(id, |common| common.groups.retain(|group| &**group != name));
        }
    }

    /// The node keeps its place in the groups that it is already in.
    pub fn set_groups(&mut self, id: NodeId, names: &[Rc<str>]) -> Result<(), String> {
        check_group_count(names.len())?;
        for left in self.cold(id).common.clone().groups.iter().filter(|group| !names.contains(group)) {
            self.remove_from_group(id, left);
        }
        names.iter().try_for_each(|name| self.add_to_group(id, name))
    }

    pub(super) fn insert_member(&mut self, id: NodeId, name: &Rc<str>) {
        if self.is_queued_for_free(id) {
            return;
        }
        let group = self.groups.entry(name.clone()).or_default();
        group.positions.insert(id, group.order.len());
        group.order.push(Some(id));
    }

    pub(super) fn remove_member(&mut self, id: NodeId, name: &str) {
        let Some(group) = self.groups.get_mut(name) else { return };
        let Some(position) = group.positions.remove(&id) else { return };
        group.order[position] = None;
        group.removals = group.removals.wrapping_add(1);
        if group.positions.is_empty() {
            self.groups.remove(name);
        } else if group.order.len() > 2 * group.positions.len() {
            group.order.retain(Option::is_some);
            for (position, &member) in group.order.iter().flatten().enumerate() {
                group.positions.insert(member, position);
            }
        }
    }
}

fn check_group_count(count: usize) -> Result<(), String> {
    if count > MAX_GROUPS_PER_NODE {
        return Err(format!("a node can be in at most {MAX_GROUPS_PER_NODE} groups"));
    }
    Ok(())
}
