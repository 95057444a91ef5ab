//! Converting between a node's space and the world, as scripts ask for it. A control is where layout shows it.

use glam::{DAffine2, DMat2, DVec2};

use super::Tree;
use crate::{NodeId, check};

impl Tree {
    /// From the node's space to the world.
    pub fn shown_transform(&self, id: NodeId) -> DAffine2 {
        if self.as_control(id).is_some() { self.laid_out_transform(id) } else { self.global_transform(id) }
    }

    /// From the world to the node's space.
    pub fn inverse_transform(&self, id: NodeId) -> Result<DAffine2, String> {
        let transform = self.shown_transform(id);
        let determinant = transform.matrix2.determinant();
        let no_scale =
            || format!("`{}` or an ancestor has a scale of zero, or one too extreme", self.name(id));
        (determinant.is_finite() && determinant != 0.0)
            .then(|| transform.inverse())
            .filter(DAffine2::is_finite)
            .ok_or_else(no_scale)
    }

    pub fn global_rotation(&self, id: NodeId) -> f64 {
        turned(self.parent_transform(id).matrix2, self.rotation(id))
    }

    pub fn set_global_rotation(&mut self, id: NodeId, rotation: f64) -> Result<(), String> {
        self.set_rotation(id, turned(self.to_parent_space(id)?, check::finite(rotation)?))
    }

    /// Turns the node's x axis toward a point of the world. At that very point it stays as it is.
    pub fn look_at(&mut self, id: NodeId, point: DVec2) -> Result<(), String> {
        let way = self.to_parent_space(id)? * (check::finite_vector(point)? - self.shown_position(id));
        if way == DVec2::ZERO { Ok(()) } else { self.set_rotation(id, libm::atan2(way.y, way.x)) }
    }

    /// For directions.
    fn to_parent_space(&self, id: NodeId) -> Result<DMat2, String> {
        self.parent(id).map_or(Ok(DMat2::IDENTITY), |parent| Ok(self.inverse_transform(parent)?.matrix2))
    }
}

/// The angle of that direction after the transform. One that turns nothing leaves the very number.
fn turned(transform: DMat2, angle: f64) -> f64 {
    if transform == DMat2::IDENTITY {
        return angle;
    }
    let (sin, cos) = libm::sincos(angle);
    let direction = transform * DVec2::new(cos, sin);
    libm::atan2(direction.y, direction.x)
}
