//! Where nodes are: in their parent, in the world, and between two ticks.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};

use super::{Node, NodeId, Tree};
use crate::NodeData;
use crate::property::check;

/// A node's place in its parent, as it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Transform {
    pub position: DVec2,
    pub rotation: f64,
    pub scale: DVec2,
}

crate::impl_hash!(Transform { ; floats: position, rotation, scale });

impl Transform {
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE };

    #[inline]
    pub fn to_affine(self) -> DAffine2 {
        self.with_turn(turn_of(self.rotation))
    }

    #[inline]
    fn with_turn(self, turn: DVec2) -> DAffine2 {
        DAffine2::from_cols(turn * self.scale.x, turn.perp() * self.scale.y, self.position)
    }

    #[inline]
    fn position_towards(self, to: Self, alpha: f64) -> DVec2 {
        to.position + (self.position - to.position) * (1.0 - alpha)
    }

    /// Turns the short way. A scale that changes sign is a flip, so it snaps.
    #[inline]
    fn towards(self, to: Self, alpha: f64) -> Self {
        let rest = 1.0 - alpha;
        let scale = |from: f64, to: f64| if from * to < 0.0 { to } else { to + (from - to) * rest };
        let turned = self.rotation - to.rotation;
        Self {
            position: self.position_towards(to, alpha),
            rotation: to.rotation + if turned == 0.0 { 0.0 } else { libm::remainder(turned, TAU) * rest },
            scale: DVec2::new(scale(self.scale.x, to.scale.x), scale(self.scale.y, to.scale.y)),
        }
    }
}

#[inline]
fn turn_of(rotation: f64) -> DVec2 {
    if rotation == 0.0 {
        return DVec2::X;
    }
    let (sin, cos) = libm::sincos(rotation);
    DVec2::new(cos, sin)
}

impl Tree {
    #[inline]
    pub fn local(&self, id: NodeId) -> Transform {
        self.node(id).local
    }

    #[inline]
    pub fn position(&self, id: NodeId) -> DVec2 {
        self.node(id).local.position
    }

    #[inline]
    pub fn rotation(&self, id: NodeId) -> f64 {
        self.node(id).local.rotation
    }

    #[inline]
    pub fn scale(&self, id: NodeId) -> DVec2 {
        self.node(id).local.scale
    }

    #[inline]
    pub fn set_position(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        if check::finite_vector(position)? != self.position(id) {
            self.start_move(id).local.position = position;
        }
        Ok(())
    }

    #[inline]
    pub fn set_rotation(&mut self, id: NodeId, rotation: f64) -> Result<(), String> {
        if check::finite(rotation)? != self.rotation(id) {
            let node = self.start_move(id);
            node.local.rotation = rotation;
            node.turn = turn_of(rotation);
        }
        Ok(())
    }

    #[inline]
    pub fn set_scale(&mut self, id: NodeId, scale: DVec2) -> Result<(), String> {
        if check::finite_vector(scale)? != self.scale(id) {
            self.start_move(id).local.scale = scale;
        }
        Ok(())
    }

    /// Sets `position`, and for the rest of this tick the node is drawn without a glide.
    pub fn teleport(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        self.set_position(id, position)?;
        self.cut_motion(id);
        Ok(())
    }

    /// Makes this tick's change of transform a jump, for drawing and for collision.
    pub(crate) fn cut_motion(&mut self, id: NodeId) {
        let node = self.start_move(id);
        node.snaps = true;
        if node.physical > 0 {
            self.note_moved(id, true);
        }
    }

    /// Does all that must come with a change of a node's transform.
    #[inline]
    pub(super) fn start_move(&mut self, id: NodeId) -> &mut Node {
        if self.node(id).physical > 0 {
            self.note_moved(id, false);
        }
        self.start_unheard_move(id)
    }

    #[inline]
    fn start_unheard_move(&mut self, id: NodeId) -> &mut Node {
        let depth = self.node(id).depth;
        let lineage = self.lineage.get_mut();
        if lineage.get(usize::from(depth)).is_some_and(|(cached, _)| *cached == id) {
            lineage.truncate(depth.into());
        }
        let tick = self.tick;
        let node = self.node_mut(id);
        if node.stamp != tick {
            (node.previous, node.stamp, node.snaps) = (node.local, tick, false);
        }
        node
    }

    /// From the node's space to its parent's.
    #[inline]
    pub fn local_transform(&self, id: NodeId) -> DAffine2 {
        let node = self.node(id);
        node.local.with_turn(node.turn)
    }

    /// From the node's space to the world.
    #[inline]
    pub fn global_transform(&self, id: NodeId) -> DAffine2 {
        self.parent_transform(id) * self.local_transform(id)
    }

    #[inline]
    pub fn global_position(&self, id: NodeId) -> DVec2 {
        self.parent_transform(id).transform_point2(self.position(id))
    }

    pub fn set_global_position(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        let local = self.in_parent_space(id, check::finite_vector(position)?);
        if !local.is_finite() {
            return Err(format!(
                "an ancestor of `{}` has a scale of zero, or one too extreme",
                self.name(id)
            ));
        }
        self.set_position(id, local)
    }

    /// For a move that collision has made, and need not hear of unless other bodies go along.
    /// Returns false, and does nothing, where `set_global_position` gives an error.
    #[inline]
    pub(crate) fn place_for_physics(&mut self, id: NodeId, position: DVec2, with_others: bool) -> bool {
        let local = self.in_parent_space(id, position);
        if local.is_finite() {
            let node = if with_others { self.start_move(id) } else { self.start_unheard_move(id) };
            node.local.position = local;
        }
        local.is_finite()
    }

    #[inline]
    fn in_parent_space(&self, id: NodeId, point: DVec2) -> DVec2 {
        let parent = self.parent_transform(id);
        let offset = point - parent.translation;
        if parent.matrix2 == DMat2::IDENTITY {
            return offset;
        }
        let (x_axis, y_axis) = (parent.matrix2.x_axis, parent.matrix2.y_axis);
        DVec2::new(offset.perp_dot(y_axis), x_axis.perp_dot(offset)) / x_axis.perp_dot(y_axis)
    }

    /// From the space of the node's `position` to the world. Asked in tree order, it takes constant time.
    #[inline]
    pub fn parent_transform(&self, id: NodeId) -> DAffine2 {
        let Some(parent) = self.parent(id) else { return DAffine2::IDENTITY };
        if let Some(&(cached, transform)) = self.lineage.borrow().get(self.depth(id) - 1)
            && cached == parent
        {
            return transform;
        }
        self.trace_lineage(parent)
    }

    /// Always multiplies from the top down, so the result does not depend on what was cached.
    fn trace_lineage(&self, id: NodeId) -> DAffine2 {
        let mut lineage = self.lineage.borrow_mut();
        let mut known = lineage.len().min(self.depth(id));
        lineage.resize(self.depth(id) + 1, (id, DAffine2::IDENTITY));
        for ancestor in self.ancestry(id) {
            let depth = self.depth(ancestor);
            if depth < known && lineage[depth].0 == ancestor {
                break;
            }
            lineage[depth].0 = ancestor;
            known = known.min(depth);
        }
        let mut transform = known.checked_sub(1).map_or(DAffine2::IDENTITY, |depth| lineage[depth].1);
        for (ancestor, cached) in &mut lineage[known..] {
            transform *= self.local_transform(*ancestor);
            *cached = transform;
        }
        transform
    }

    /// From now on, changes glide from where nodes are now.
    pub fn begin_tick(&mut self) {
        self.settle_cameras();
        self.tick = self.tick.wrapping_add(1);
    }

    /// Where it was when this tick began; or, if it was added or teleported since, where it is.
    #[inline]
    pub fn previous_local(&self, id: NodeId) -> Transform {
        let node = self.node(id);
        if self.glides(node) { node.previous } else { node.local }
    }

    /// Where to draw it, from the start of this tick (`alpha` 0) to now (1).
    #[inline]
    pub fn interpolated_local(&self, id: NodeId, alpha: f64) -> Transform {
        let node = self.node(id);
        if self.glides(node) { node.previous.towards(node.local, alpha) } else { node.local }
    }

    /// [`interpolated_local`](Self::interpolated_local) as a matrix, with no sine unless it is turning.
    #[inline(always)]
    pub fn interpolated_transform(&self, id: NodeId, alpha: f64) -> DAffine2 {
        let (node, between) = (self.node(id), self.interpolated_local(id, alpha));
        if between.rotation == node.local.rotation {
            between.with_turn(node.turn)
        } else {
            between.to_affine()
        }
    }

    #[inline(always)]
    pub(crate) fn interpolated_position(&self, id: NodeId, alpha: f64) -> DVec2 {
        let node = self.node(id);
        if self.glides(node) {
            node.previous.position_towards(node.local, alpha)
        } else {
            node.local.position
        }
    }

    /// Whether two Sprites still share all that they were made with, and are turned and scaled alike
    /// throughout this tick.
    #[inline(always)]
    pub(crate) fn differs_only_in_position(&self, id: NodeId, other: NodeId) -> bool {
        let (node, other) = (self.node(id), self.node(other));
        let is_alike =
            |pose: &Transform| pose.rotation == other.local.rotation && pose.scale == other.local.scale;
        let is_steady = |node: &Node| !self.glides(node) || is_alike(&node.previous);
        matches!((&node.data, &other.data), (NodeData::Sprite(a), NodeData::Sprite(b)) if Rc::ptr_eq(a, b))
            && Rc::ptr_eq(&node.common, &other.common)
            && is_alike(&node.local)
            && is_steady(node)
            && is_steady(other)
    }

    /// From the node's space to the world, as it is drawn.
    pub fn interpolated_global(&self, id: NodeId, alpha: f64) -> DAffine2 {
        self.ancestry(id).fold(DAffine2::IDENTITY, |below, id| self.interpolated_transform(id, alpha) * below)
    }

    /// Whether it was added or teleported in this tick.
    #[inline]
    pub(crate) fn snaps(&self, id: NodeId) -> bool {
        let node = self.node(id);
        node.stamp == self.tick && node.snaps
    }

    #[inline]
    fn glides(&self, node: &Node) -> bool {
        node.stamp == self.tick && !node.snaps
    }
}
