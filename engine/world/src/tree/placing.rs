//! The changes that place a node without a `teleport`: enabling a body, setting the position of one that physics moves,
//! and flips. What is placed has not travelled, so it leaves neither a sweep nor a trail.

use glam::{DAffine2, DMat2, DVec2};

use super::Tree;
use crate::collision::{DISTANCE_EPSILON, in_range};
use crate::{BodySettings, CollisionShape, NodeId, NodeType};

/// Whether a node has flipped: a scale has changed sign, or it has rotated by over a quarter turn.
fn is_flip(from: DMat2, to: DMat2) -> bool {
    from != to
        && (from.determinant() * to.determinant() < 0.0
            || from.x_axis.dot(to.x_axis).min(from.y_axis.dot(to.y_axis)) < -DISTANCE_EPSILON)
}

impl Tree {
    pub(crate) fn set_shape_disabled(&mut self, id: NodeId, disabled: bool) {
        if std::mem::replace(&mut self.change::<CollisionShape>(id).disabled, disabled) && !disabled {
            self.mark_enabled(id, false);
        }
    }

    /// Edits the layers or the mask of a body. Other nodes are ignored.
    pub(crate) fn edit_body(&mut self, id: NodeId, edit: impl FnOnce(&mut BodySettings)) {
        let is_area = self.node_type(id) == NodeType::Area;
        let Some(body) = self.body_mut(id) else { return };
        let (layers, mask) = (body.layers, body.mask);
        edit(body);
        if body.layers & !layers != 0 || (is_area && body.mask & !mask != 0) {
            let was_off_its_layers = body.layers & layers == 0;
            self.mark_enabled(id, was_off_its_layers);
        }
    }

    /// Records that a body, or the body of a shape, is placed in this tick.
    pub(super) fn mark_body_placed(&mut self, id: NodeId) {
        let body = if self.node_type(id) == NodeType::CollisionShape { self.parent(id) } else { Some(id) };
        if let Some(body) = body.filter(|&body| self.body(body).is_some()) {
            self.tracking[body.index()].placed_in = self.tick;
        }
    }

    /// The world position from which a node has travelled in this tick. One that was placed has not left `end`, its
    /// global transform.
    pub(crate) fn travel_start(&self, id: NodeId, end: DAffine2) -> DVec2 {
        if self.ancestry(id).any(|above| self.tracking[above.index()].placed_in == self.tick) {
            return end.translation;
        }
        self.after_flip(id, self.interpolated_global(id, 0.0), end).translation
    }

    pub(crate) fn transform_at_tick_start(&self, id: NodeId) -> DAffine2 {
        self.ancestry(id).fold(DAffine2::IDENTITY, |below, id| self.previous_local(id).to_affine() * below)
    }

    /// The transform from which a node's travel starts. A flip is a teleport, and only the motion of its pivot node
    /// counts as travel. The pivot is the rotated or scaled node, among this one and its ancestors, that gives the
    /// least motion.
    #[inline]
    pub(crate) fn after_flip(&self, id: NodeId, from: DAffine2, to: DAffine2) -> DAffine2 {
        if !is_flip(from.matrix2, to.matrix2) {
            return from;
        }
        let back = from * to.inverse();
        let pivots = self
            .ancestry(id)
            .filter(|&id| self.has_just_rotated_or_scaled(id))
            .map(|id| self.global_position(id));
        let steps = pivots.map(|pivot| pivot - back.transform_point2(pivot)).filter(|&step| in_range(step));
        let shortest = steps.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let step = shortest.filter(|step| step.length() > DISTANCE_EPSILON).unwrap_or(DVec2::ZERO);
        DAffine2 { translation: to.translation - step, ..to }
    }
}
