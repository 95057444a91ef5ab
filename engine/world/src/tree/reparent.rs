//! Moving a live node to another parent, or to another place among its siblings.

use glam::{DMat2, DVec2};

use super::Tree;
use crate::{NodeId, NodeType};

impl Tree {
    /// Makes it the last child of `parent`, where it is in the world. A skew cannot be kept.
    pub fn reparent(&mut self, id: NodeId, parent: NodeId) -> Result<(), String> {
        let old_parent = self.check_reparent(id, parent)?;
        if old_parent == parent {
            return Ok(());
        }
        let (position, before) = (self.shown_position(id), self.parent_transform(id).matrix2);
        let to_parent = self.inverse_transform(parent)?.matrix2;
        let (rotation, scale) = match self.shown_transform(parent).matrix2 == before {
            true => (self.rotation(id), self.scale(id)),
            false => decompose(
                to_parent * before * self.local_transform(id).matrix2,
                self.scale(id),
                self.rotation(id),
            ),
        };
        // A shape belongs to the body above it.
        let is_shape = self.node_type(id) == NodeType::CollisionShape;
        is_shape.then(|| self.mark_removed(id));
        self.detach(id);
        self.attach(id, parent, None);
        self.settle_under_parent(id);
        is_shape.then(|| self.mark_added(id));

        if self.blueprint(id).is_some_and(|blueprint| blueprint.file().is_none()) {
            self.parents_in_file.entry(id).or_insert(old_parent);
        }
        self.set_rotation(id, rotation).and_then(|()| self.set_scale(id, scale))?;
        self.set_shown_position(id, position)?;
        self.reset_interpolation(id);
        if self.physical_count(id) > 0 && self.is_under_control(id) {
            for body in self.walk(id).filter(|&id| self.body(id).is_some()).collect::<Vec<_>>() {
                self.laid_out_bodies.insert(body, self.parent_transform(body));
            }
        }
        Ok(())
    }

    /// Gives the parent that it has now.
    fn check_reparent(&self, id: NodeId, parent: NodeId) -> Result<NodeId, String> {
        if let Some(freed) = [id, parent].into_iter().find(|&id| !self.is_in_game(id)) {
            return Err(self.freed_message(freed));
        }
        let old_parent = self.parent(id).filter(|&above| above != self.top() && parent != self.top());
        let old_parent =
            old_parent.ok_or("the scene's root and the autoloads have no parent, and cannot be given one")?;
        if self.ancestry(parent).any(|above| above == id) {
            return Err(format!("`{}` cannot be put under itself or a node below it", self.name(id)));
        }
        let deepest = self.walk(id).map(|below| self.depth(below)).max().unwrap_or(0);
        self.check_limits(parent, 0, deepest + 1 - self.depth(id)).map(|()| old_parent)
    }

    /// Updates what depends on the ancestors of a subtree that has just been attached.
    pub(super) fn settle_under_parent(&mut self, root: NodeId) {
        let mut has_control = self.is_under_control(root);
        for id in self.walk(root).collect::<Vec<_>>() {
            self.hot_mut(id).depth = self.parent(id).map_or(0, |parent| self.hot(parent).depth + 1);
            has_control |= self.as_control(id).is_some();
        }
        self.global_transforms.get_mut().clear();
        has_control.then(|| self.cached_layout.get_mut().clear());
    }

    /// Moves it to that index among the children that are not freed. A negative one counts from the end.
    pub fn set_sibling_index(&mut self, id: NodeId, index: i64) -> Result<(), String> {
        let parent = self.parent(id).filter(|&parent| parent != self.top());
        let parent = parent.ok_or("the scene's root and the autoloads keep their order")?;
        let count = self.children_stamp(parent).count as i64;
        if !(-count..count).contains(&index) {
            return Err(format!("`sibling_index` must be from {} to {}, not {index}", -count, count - 1));
        }
        let index = index.rem_euclid(count);
        let is_other = |&other: &NodeId| other != id && !self.is_queued_itself(other);
        let before = (index + 1 < count).then(|| self.children(parent).filter(is_other).nth(index as usize));
        self.move_before(id, before.flatten());
        Ok(())
    }
}

/// The rotation and scale of a matrix. Of the two answers, it gives the one whose `x` has the sign of `scale`'s.
fn decompose(matrix: DMat2, scale: DVec2, rotation: f64) -> (f64, DVec2) {
    let x = matrix.x_axis.length().copysign(scale.x);
    if x == 0.0 {
        return (rotation, DVec2::new(0.0, matrix.y_axis.length().copysign(scale.y)));
    }
    let axis = matrix.x_axis / x;
    (libm::atan2(axis.y, axis.x), DVec2::new(x, matrix.determinant() / x))
}
