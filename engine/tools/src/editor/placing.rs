//! Keeping a node where it is in the world when it gets another parent.

use glam::{DAffine2, DMat2, DVec2};
use hotfoot_world::{NodeId, Value};

use super::operations::FileNode;
use super::{FileEdit, NodeKeys};
use crate::inspect::Inspection;

/// The nearest multiple of `step`, without the trailing digits that binary fractions bring.
pub fn round_to(number: f64, step: f64) -> f64 {
    ((number / step).round() * step * 1e4).round() / 1e4 + 0.0
}

impl Inspection<'_> {
    /// The edits for a node that has moved to the table `to`. They start from the file's values, since the game may have
    /// moved the live node.
    pub(super) fn keep_in_place(self, node: &FileNode, parent: NodeId, to: &NodeKeys) -> Vec<FileEdit> {
        let tree = self.tree();
        // Layout places a control.
        let is_control = tree.node_type(node.id).property("anchor").is_some();
        let Some(to_parent) = tree.inverse_transform(parent).ok().filter(|_| !is_control) else {
            return Vec::new();
        };
        let shift: DAffine2 = to_parent * tree.parent_transform(node.id);
        let given = |key| node.blueprint.setting(key).map(|setting| &setting.value);
        let tidy = |vector: DVec2| vector.map(|part| round_to(part, 0.01));
        let mut values: Vec<(&str, Value)> = Vec::new();

        let position = given("position").and_then(Value::as_vector).unwrap_or_default();
        if given("global_position").is_none() && tidy(shift.transform_point2(position)) != tidy(position) {
            values.push(("position", tidy(shift.transform_point2(position)).into()));
        }
        if !shift.matrix2.abs_diff_eq(DMat2::IDENTITY, 1e-9) {
            let (radians, degrees) = (given("rotation"), given("rotation_degrees"));
            let angle =
                radians.and_then(Value::as_float).or(degrees.and_then(Value::as_float).map(f64::to_radians));
            let (angle, scale) =
                (angle.unwrap_or(0.0), given("scale").and_then(Value::as_vector).unwrap_or(DVec2::ONE));
            let DMat2 { x_axis, y_axis } = shift.matrix2 * DMat2::from_scale_angle(scale, angle);
            let new_scale = DVec2::new(x_axis.length(), x_axis.normalize_or(DVec2::X).perp_dot(y_axis));
            if (x_axis.to_angle() - angle).abs() > 1e-6 && given("global_rotation").is_none() {
                values.push(match radians {
                    Some(_) => ("rotation", round_to(x_axis.to_angle(), 1e-4).into()),
                    None => ("rotation_degrees", round_to(x_axis.to_angle().to_degrees(), 0.01).into()),
                });
            }
            if !new_scale.abs_diff_eq(scale, 1e-6) {
                values.push(("scale", new_scale.map(|part| round_to(part, 1e-4)).into()));
            }
        }
        let set = |(key, value): (&str, Value)| FileEdit::Set {
            node: to.clone(),
            key: key.into(),
            value,
            short: true,
        };
        values.into_iter().map(set).collect()
    }
}
