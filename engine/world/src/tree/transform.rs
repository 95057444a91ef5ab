//! Local and global transforms, and their interpolation between fixed timesteps.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};

use super::pose::{Orientation, Transform, cos_sin, lerp};
use super::{HotNode, Tree};
use crate::simd::Affine;
use crate::{NodeId, check};

impl Tree {
    #[inline]
    pub fn local(&self, id: NodeId) -> Transform {
        self.cold(id).orientation.pose.at(self.position(id))
    }

    #[inline]
    pub fn position(&self, id: NodeId) -> DVec2 {
        self.hot(id).position
    }

    #[inline]
    pub fn rotation(&self, id: NodeId) -> f64 {
        self.cold(id).orientation.pose.rotation
    }

    #[inline]
    pub fn scale(&self, id: NodeId) -> DVec2 {
        self.cold(id).orientation.pose.scale
    }

    #[inline(always)]
    pub fn set_position(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        if check::finite_vector(position)? != self.position(id) {
            // The calls come last, so that the position need not be spilled from its register.
            self.start_move_without_physics(id).position = position;
            if self.physical_count(id) > 0 {
                self.mark_position_set(id);
            }
            self.cached_layout.get_mut().mark_moved(id);
        }
        Ok(())
    }

    #[inline]
    pub fn set_rotation(&mut self, id: NodeId, rotation: f64) -> Result<(), String> {
        if check::finite(rotation)? != self.rotation(id) {
            self.edit_orientation(id, |it| (it.pose.rotation, it.cos_sin) = (rotation, cos_sin(rotation)));
        }
        Ok(())
    }

    #[inline]
    pub fn set_scale(&mut self, id: NodeId, scale: DVec2) -> Result<(), String> {
        if check::finite_vector(scale)? != self.scale(id) {
            self.edit_orientation(id, |it| it.pose.scale = scale);
        }
        Ok(())
    }

    /// Sets `position`, and turns the node's interpolation off for the rest of this tick.
    pub fn teleport(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        self.set_position(id, position)?;
        self.reset_interpolation(id);
        Ok(())
    }

    /// Makes this tick's change of transform a teleport, for interpolation and for physics.
    pub(crate) fn reset_interpolation(&mut self, id: NodeId) {
        self.start_move(id).snaps = true;
        if self.physical_count(id) > 0 {
            self.mark_moved(id, true);
        }
    }

    /// Prepares for a change of transform: marks the node dirty for physics, invalidates cached global transforms, and
    /// saves the position that interpolation starts from.
    #[inline(always)]
    fn start_move(&mut self, id: NodeId) -> &mut HotNode {
        if self.physical_count(id) > 0 {
            self.mark_moved(id, false);
        }
        self.start_move_without_physics(id)
    }

    #[inline(always)]
    fn start_move_without_physics(&mut self, id: NodeId) -> &mut HotNode {
        let depth = self.depth(id);
        self.global_transforms.get_mut().invalidate(id, depth);
        let tick = self.tick;
        let hot = self.hot_mut(id);
        if hot.stamp != tick {
            (hot.previous_position, hot.stamp, hot.snaps) = (hot.position, tick, false);
        }
        hot
    }

    #[inline]
    fn edit_orientation(&mut self, id: NodeId, edit: impl FnOnce(&mut Orientation)) {
        self.start_move(id);
        let tick = self.tick;
        let node = self.cold_mut_dirty(id);
        let orientation = Rc::make_mut(&mut node.orientation);
        if node.pose_stamp != tick {
            (orientation.previous_pose, node.pose_stamp) = (orientation.pose, tick);
        }
        edit(orientation);
        let matrix = orientation.matrix();
        self.warm_mut(id).set_matrix(matrix, tick);
    }

    /// From the node's space to its parent's.
    #[inline]
    pub fn local_transform(&self, id: NodeId) -> DAffine2 {
        DAffine2 { matrix2: self.warm(id).matrix, translation: self.position(id) }
    }

    /// From the node's space to the world.
    #[inline(always)]
    pub fn global_transform(&self, id: NodeId) -> DAffine2 {
        Affine::pack(&self.parent_transform(id)).after(Affine::pack(&self.local_transform(id))).unpack()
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

    /// Applies a move that physics made. Physics is not told of it, unless other bodies move `with_others`. Returns
    /// false, and does nothing, where `set_global_position` gives an error.
    #[inline(always)]
    pub(crate) fn place_for_physics(&mut self, id: NodeId, position: DVec2, with_others: bool) -> bool {
        let local = self.in_parent_space(id, position);
        if local.is_finite() {
            let hot = if with_others { self.start_move(id) } else { self.start_move_without_physics(id) };
            hot.position = local;
        }
        local.is_finite()
    }

    #[inline(always)]
    fn in_parent_space(&self, id: NodeId, point: DVec2) -> DVec2 {
        let parent = self.parent_transform(id);
        let offset = point - parent.translation;
        if parent.matrix2 == DMat2::IDENTITY {
            return offset;
        }
        let (x_axis, y_axis) = (parent.matrix2.x_axis, parent.matrix2.y_axis);
        DVec2::new(offset.perp_dot(y_axis), x_axis.perp_dot(offset)) / x_axis.perp_dot(y_axis)
    }

    /// From the space of the node's `position` to the world.
    #[inline(always)]
    pub fn parent_transform(&self, id: NodeId) -> DAffine2 {
        let Some(parent) = self.parent(id) else { return DAffine2::IDENTITY };
        if let Some(&transform) = self.global_transforms.borrow().get(parent, self.depth(id) - 1) {
            return transform;
        }
        self.compute_global_transform(parent)
    }

    fn compute_global_transform(&self, id: NodeId) -> DAffine2 {
        let (local, is_control) = (|id| self.local_transform(id), |id| self.as_control(id).is_some());
        let cached =
            self.global_transforms.borrow_mut().compute(self.ancestry(id), self.depth(id), local, is_control);
        cached.unwrap_or_else(|| self.laid_out_transform(id))
    }

    pub(crate) fn count_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
    }

    /// Where it was when this tick began; or, if it was added or teleported since, where it is.
    #[inline]
    pub fn previous_local(&self, id: NodeId) -> Transform {
        let (hot, node) = (self.hot(id), self.cold(id));
        match hot.is_interpolated(self.tick) {
            true if node.pose_stamp == self.tick => node.orientation.previous_pose.at(hot.previous_position),
            true => node.orientation.pose.at(hot.previous_position),
            false => node.orientation.pose.at(hot.position),
        }
    }

    /// Where to draw it, from the start of this tick (`alpha` 0) to now (1).
    #[inline(always)]
    pub fn interpolated_local(&self, id: NodeId, alpha: f64) -> Transform {
        let node = self.cold(id);
        if node.pose_stamp == self.tick {
            self.previous_local(id).interpolate(self.local(id), alpha)
        } else {
            node.orientation.pose.at(self.interpolated_position(id, alpha))
        }
    }

    /// [`interpolated_local`](Self::interpolated_local) as a matrix, with no sine unless it is turning.
    #[inline(never)]
    pub fn interpolated_transform(&self, id: NodeId, alpha: f64) -> DAffine2 {
        let (orientation, between) = (&self.cold(id).orientation, self.interpolated_local(id, alpha));
        if between.rotation == orientation.pose.rotation {
            between.to_affine_with(orientation.cos_sin)
        } else {
            between.to_affine()
        }
    }

    #[inline(always)]
    pub(crate) fn interpolated_position(&self, id: NodeId, alpha: f64) -> DVec2 {
        self.hot(id).interpolated_position(self.tick, alpha)
    }

    /// From the node's space to the world, as it is drawn.
    pub fn interpolated_global(&self, id: NodeId, alpha: f64) -> DAffine2 {
        let at = |alpha| {
            self.ancestry(id)
                .fold(DAffine2::IDENTITY, |below, id| self.interpolated_transform(id, alpha) * below)
        };
        let mut transform = at(alpha);
        if self.is_under_control(id) {
            // Layout is not interpolated.
            transform.translation += self.global_position(id) - at(1.0).translation;
        }
        transform
    }

    /// Whether its scale, or an ancestor's, has changed noticeably in this tick.
    pub(crate) fn is_scaling(&self, id: NodeId) -> bool {
        /// A smoothed scale never quite arrives.
        const SETTLED: f64 = 1e-3;
        self.ancestry(id).any(|id| {
            self.cold(id).pose_stamp == self.tick
                && !self.previous_local(id).scale.abs_diff_eq(self.scale(id), SETTLED)
        })
    }

    pub(super) fn is_under_control(&self, id: NodeId) -> bool {
        self.ancestry(id).skip(1).any(|above| self.as_control(above).is_some())
    }

    /// Whether its rotation or scale was set in this tick or the last.
    pub(super) fn has_just_rotated_or_scaled(&self, id: NodeId) -> bool {
        self.tick.wrapping_sub(self.cold(id).pose_stamp) <= 1
    }

    /// Whether it was added or teleported in this tick.
    #[inline]
    pub(crate) fn snaps(&self, id: NodeId) -> bool {
        let hot = self.hot(id);
        hot.stamp == self.tick && hot.snaps
    }
}

impl HotNode {
    #[inline(always)]
    fn is_interpolated(&self, tick: u32) -> bool {
        self.stamp == tick && !self.snaps
    }

    #[inline(always)]
    pub(super) fn interpolated_position(&self, tick: u32, alpha: f64) -> DVec2 {
        if self.is_interpolated(tick) {
            lerp(self.previous_position, self.position, alpha)
        } else {
            self.position
        }
    }
}
