//! Attaches Joint nodes to their bodies, and keeps up with changes to either. `dynamics/joints.rs` simulates them.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use rapier2d_f64::prelude::{ImpulseJointHandle, Rotation};

use super::{Physics, rapier_bridge};
use crate::collision::in_range;
use crate::{Joint, JointKind, NodeId, NodeType, Transform, Tree, Value};

/// One end of an attached joint.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    /// Its node and its id in the store. `None` is the world.
    pub body: Option<(NodeId, u32)>,
    /// The joint's position in the body's own space, and its rotation relative to the body's pose.
    pub point: DVec2,
    pub rotation: Rotation,
}

#[derive(Clone)]
pub(super) struct JointRecord {
    /// The node's properties and local transform, as last seen. Sharing the first makes any edit a copy (copy-on-write),
    /// so one comparison of pointers tells that there was none.
    pub settings: Rc<Joint>,
    local: Transform,
    /// `None` while it is not attached.
    anchors: Option<[Anchor; 2]>,
    pub handle: Option<ImpulseJointHandle>,
    /// Dirty flag: rapier's joint must be set up again.
    pub is_dirty: bool,
}

pub(super) type JointRecords = BTreeMap<NodeId, JointRecord>;

impl JointRecord {
    #[inline]
    pub fn anchors(&self) -> Option<[Anchor; 2]> {
        let [a, b] = self.anchors?;
        let point = if self.settings.kind.has_length() { self.settings.b_offset } else { b.point };
        Some([a, Anchor { point, ..b }])
    }

    #[inline]
    fn bodies(&self) -> impl Iterator<Item = (NodeId, u32)> + '_ {
        self.anchors.as_ref().map_or(&[][..], |anchors| anchors).iter().filter_map(|anchor| anchor.body)
    }
}

/// The nodes that a joint's `a` and `b` name, or why it cannot join them.
fn find_ends(tree: &Tree, node: NodeId) -> Result<[Option<NodeId>; 2], String> {
    let find = |key: &str, value: &Value| {
        if *value == Value::Nothing || value.as_text().is_some_and(|path| path.is_empty()) {
            return Ok(None);
        }
        match tree.named_by(node, value).filter(|&end| tree.is_in_game(end)) {
            None => Err(format!("its `{key}` leads to no node")),
            Some(end) if tree.body(end).is_some() && tree.node_type(end) != NodeType::Area => Ok(Some(end)),
            Some(end) => Err(format!(
                "its `{key}` must be a DynamicBody, CharacterMover, StaticBody or TileMap, but `{}` is of type {}",
                tree.name(end),
                tree.node_type(end)
            )),
        }
    };
    let joint = tree.get::<Joint>(node);
    match [find("a", &joint.a)?, find("b", &joint.b)?] {
        [_, None] => Err("it needs a `b`".into()),
        [a, b] if a == b => Err("its `a` and `b` are the same body".into()),
        ends if ends.iter().flatten().any(|&end| tree.node_type(end) == NodeType::DynamicBody) => Ok(ends),
        _ => Err("a joint moves only a DynamicBody, and neither of its ends is one".into()),
    }
}

fn has_unused_settings(joint: &Joint) -> bool {
    !joint.kind.has_free_axis() && (joint.limits.is_some() || joint.motor_speed.is_some())
}

impl Physics {
    /// Syncs every joint, before a step.
    pub(super) fn sync_joints(&mut self, tree: &mut Tree) {
        tree.edited_joints.clear();
        let mut records = std::mem::take(&mut self.joints);
        let mut is_stale = false;
        records.retain(|&node, record| {
            if !tree.is_in_game(node) {
                is_stale |= self.detach(record);
            }
            tree.is_in_game(node)
        });
        let mut known = records.iter().peekable();
        let needs_sync = |&node: &NodeId| {
            known
                .next_if(|(known, _)| **known == node)
                .is_none_or(|(_, record)| !self.is_current(tree, node, record))
        };
        let nodes = tree.listed(NodeType::Joint).filter(needs_sync).collect();
        self.joints = records;
        self.sync_some_joints(tree, nodes, is_stale);
    }

    /// Whether the joint is attached, and neither it nor its bodies have changed.
    #[inline]
    fn is_current(&self, tree: &Tree, node: NodeId, record: &JointRecord) -> bool {
        Rc::ptr_eq(&record.settings, tree.shared::<Joint>(node))
            && record.anchors.is_some()
            && !record.settings.broken
            && record.local == tree.local(node)
            && !self.has_lost_a_body(tree, record)
    }

    #[inline]
    fn has_lost_a_body(&self, tree: &Tree, record: &JointRecord) -> bool {
        record.bodies().any(|(end, body)| !tree.is_in_game(end) || self.body_of(end) != Some(body))
    }

    /// Syncs the joints that are new or have other ends, before a mover could be stopped by what it is joined to.
    #[cold]
    pub(super) fn sync_edited_joints(&mut self, tree: &mut Tree) {
        let nodes = std::mem::take(&mut tree.edited_joints).into_iter().collect();
        self.sync_some_joints(tree, nodes, false);
    }

    /// `is_stale` says that the bodies' marks must be made again from all joints.
    fn sync_some_joints(&mut self, tree: &mut Tree, nodes: Vec<NodeId>, mut is_stale: bool) {
        let mut records = std::mem::take(&mut self.joints);
        for node in nodes {
            if !tree.is_in_game(node) {
                continue;
            }
            let (settings, local, mut is_new) = (tree.shared::<Joint>(node), tree.local(node), false);
            let record = records.entry(node).or_insert_with(|| {
                is_new = true;
                JointRecord { settings: settings.clone(), local, anchors: None, handle: None, is_dirty: true }
            });
            let (old, is_edited) = (&record.settings, record.settings != *settings);
            if (is_edited && (old.a != settings.a || old.b != settings.b || old.broken != settings.broken))
                || old.broken
                || record.local != local
                || self.has_lost_a_body(tree, record)
            {
                is_stale |= self.detach(record);
            }
            // A script lets go by clearing `b`, and that is no mistake.
            if is_new || (is_edited && settings.b != Value::Nothing) {
                self.fault_candidates.push(node);
            }
            if is_edited {
                is_stale |= record.settings.ends_collide() != settings.ends_collide();
                record.is_dirty = true;
            }
            (record.settings, record.local) = (settings.clone(), local);
            if record.anchors.is_none() && !record.settings.broken {
                self.attach(tree, node, record, is_new && !tree.snaps(node));
                self.mark_bodies_of(record);
            }
        }
        if is_stale {
            self.store.ignored_pairs.clear();
            records.values().for_each(|record| self.mark_bodies_of(record));
        }
        self.joints = records;
    }

    /// `is_late` is for a joint that was made before this tick, whose bodies scripts may have moved on since.
    fn attach(&mut self, tree: &mut Tree, node: NodeId, record: &mut JointRecord, is_late: bool) {
        let Ok(ends) = find_ends(tree, node) else { return };
        let transform =
            |id| if is_late { tree.transform_at_tick_start(id) } else { tree.global_transform(id) };
        let (own, spaces) = (transform(node), ends.map(|end| end.map_or(DAffine2::IDENTITY, transform)));
        let axis = own.matrix2.x_axis.normalize_or(DVec2::X);
        let [a, b] = [0, 1].map(|side| {
            let point = spaces[side].inverse().transform_point2(own.translation);
            let body = ends[side].and_then(|end| Some((end, self.body_of(end)?)));
            let rotation = rapier_bridge::rotation_of(spaces[side].matrix2).inverse()
                * Rotation::from_cos_sin_unchecked(axis.x, axis.y);
            // A body with a scale of zero has no space of its own.
            in_range(point).then_some(Anchor { body, point, rotation })
        });
        let Some((a, b)) = a.zip(b) else { return };
        (record.anchors, record.is_dirty) = (Some([a, b]), true);
        let length = Some(spaces[1].transform_point2(record.settings.b_offset).distance(own.translation));
        tree.get_mut::<Joint>(node).initial_length = length;
        record.settings = tree.shared::<Joint>(node).clone();
    }

    /// Returns whether it was attached.
    fn detach(&mut self, record: &mut JointRecord) -> bool {
        if let Some((dynamics, handle)) = self.dynamics.as_mut().zip(record.handle.take()) {
            dynamics.remove_joint(handle);
        }
        for (node, body) in record.bodies() {
            // Another body may have taken the id of one that has gone.
            let body_data = &mut self.store.bodies[body];
            body_data.is_jointed &= body_data.node != Some(node);
        }
        record.anchors.take().is_some()
    }

    fn mark_bodies_of(&mut self, record: &JointRecord) {
        for (node, body) in record.bodies() {
            // A mover has a proxy only while it needs one.
            if self.store.bodies[body].node == Some(node)
                && !std::mem::replace(&mut self.store.bodies[body].is_jointed, true)
                && let Some(dynamics) = &mut self.dynamics
            {
                dynamics.mark_moved(body);
            }
        }
        if let Some([Some((_, a)), Some((_, b))]) = record.anchors.map(|ends| ends.map(|end| end.body))
            && !record.settings.ends_collide()
        {
            self.store.ignored_pairs.extend([[a, b], [b, a]]);
        }
    }

    /// Why a joint does not do what its properties ask, if it does not.
    pub(super) fn joint_fault(&self, tree: &Tree, node: NodeId) -> Option<String> {
        let (joint, name) = (tree.get::<Joint>(node), tree.name(node));
        if has_unused_settings(joint) {
            let kind = JointKind::NAMES[joint.kind as usize];
            return Some(format!(
                "Joint `{name}` is a {kind}, but only a pin or a slider has limits or a motor"
            ));
        }
        self.joints.get(&node).filter(|record| record.anchors.is_none() && !joint.broken)?;
        find_ends(tree, node).err().map(|why| format!("Joint `{name}` does nothing: {why}"))
    }
}
