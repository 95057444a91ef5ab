//! Snapping, and moving, turning and scaling several nodes together.

use glam::{DAffine2, DVec2};
use hotfoot_world::draw::View;
use hotfoot_world::{NodeId, Transform, Value};

use crate::editor::round_to;
use crate::inspect::Inspection;
use crate::inspector::command::Assignment;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Snap {
    Off,
    #[default]
    Pixel,
    /// The side of a cell, in pixels.
    Grid(u32),
}

impl Snap {
    /// Even with snapping off, numbers stay short enough to read in a file.
    pub fn length(self) -> f64 {
        match self {
            Self::Off => 0.01,
            Self::Pixel => 1.0,
            Self::Grid(side) => side.into(),
        }
    }

    /// The steps of a turn, in degrees, and of a scale.
    fn turn_and_scale(self) -> (f64, f64) {
        match self {
            Self::Off => (0.1, 0.01),
            Self::Pixel => (1.0, 0.05),
            Self::Grid(_) => (15.0, 0.25),
        }
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        point.map(|part| round_to(part, self.length()))
    }

    /// The position that puts a child of `parent` at a point of the screen.
    pub fn place_under(self, game: Inspection, parent: NodeId, view: View, at: DVec2) -> DVec2 {
        let tree = game.tree();
        let global = self.point(tree.global_to_screen(parent, view).inverse().transform_point2(at));
        tree.inverse_transform(parent)
            .map_or(DVec2::ZERO, |inverse| Self::Off.point(inverse.transform_point2(global)))
    }
}

struct Member {
    id: NodeId,
    local: Transform,
    /// From the space of its `position` to the world.
    parent: DAffine2,
}

impl Member {
    fn global(&self) -> DVec2 {
        self.parent.transform_point2(self.local.position)
    }

    fn placed_at(&self, global: DVec2) -> Assignment {
        let position = Snap::Off.point(self.parent.inverse().transform_point2(global));
        let is_unmoved = global.abs_diff_eq(self.global(), 1e-9);
        (self.id, "position".into(), if is_unmoved { self.local.position } else { position }.into())
    }
}

/// The selected nodes as they were when a drag began. Points are in the world.
pub struct Group {
    /// The first is the one that snaps.
    members: Vec<Member>,
    /// What they turn and scale about.
    pub pivot: DVec2,
}

impl Group {
    pub fn of(game: Inspection, selection: &[NodeId]) -> Result<Self, String> {
        let (mut nodes, tree) = (game.outermost(selection), game.tree());
        nodes.iter().try_for_each(|&id| game.require_in_file(id))?;
        nodes.sort_by_key(|id| Some(id) != selection.last());
        let member = |&id: &NodeId| Member { id, local: tree.local(id), parent: tree.parent_transform(id) };
        let origins = nodes.iter().map(|&id| tree.shown_transform(id).translation);
        let pivot = origins.sum::<DVec2>() / nodes.len() as f64;
        Ok(Self { members: nodes.iter().map(member).collect(), pivot })
    }

    pub fn shifted(&self, by: DVec2) -> Vec<Assignment> {
        self.members.iter().map(|member| member.placed_at(member.global() + by)).collect()
    }

    pub fn moved(&self, by: DVec2, snap: Snap) -> Vec<Assignment> {
        let first = self.members.first().map_or(DVec2::ZERO, Member::global);
        self.shifted(snap.point(first + by) - first)
    }

    pub fn turned(&self, from: DVec2, to: DVec2, snap: Snap) -> Vec<Assignment> {
        let turn = (to - self.pivot).to_angle() - (from - self.pivot).to_angle();
        let start = self.members.first().map_or(0.0, |first| first.local.rotation.to_degrees());
        let degrees = round_to(start + turn.to_degrees(), snap.turn_and_scale().0) - start;
        let arm = |arm: DVec2| DVec2::from_angle(degrees.to_radians()).rotate(arm);
        self.about_pivot(arm, "rotation_degrees", |member| {
            let own =
                member.local.rotation.to_degrees() + degrees * member.parent.matrix2.determinant().signum();
            round_to(180.0 - (180.0 - own).rem_euclid(360.0), 0.01).into()
        })
    }

    /// `axes` has 1 for each of the nodes' axes that stretches, and 0 for the other.
    pub fn scaled(&self, from: DVec2, to: DVec2, axes: DVec2, snap: Snap) -> Vec<Assignment> {
        let Some(first) = self.members.first() else { return Vec::new() };
        let (arm, step) = (from - self.pivot, snap.turn_and_scale().1);
        let own_axis = (first.parent * first.local.to_affine()).transform_vector2(axes);
        let way = if axes == DVec2::ONE { arm } else { own_axis };
        let start = if axes.x > 0.0 { first.local.scale.x } else { first.local.scale.y }.abs();
        let factor = round_to(start * (to - self.pivot).dot(way) / arm.dot(way), step).max(step) / start;
        let factor = if factor.is_finite() { factor } else { 1.0 };
        let factors = DVec2::ONE + axes * (factor - 1.0);
        self.about_pivot(
            |arm| arm * factor,
            "scale",
            |member| (member.local.scale * factors).map(|it| round_to(it, 1e-3)).into(),
        )
    }

    fn about_pivot(
        &self,
        arm: impl Fn(DVec2) -> DVec2,
        name: &str,
        value: impl Fn(&Member) -> Value,
    ) -> Vec<Assignment> {
        let orbiting = self.members.iter().filter(|_| self.members.len() > 1);
        let places = orbiting.map(|member| member.placed_at(self.pivot + arm(member.global() - self.pivot)));
        places.chain(self.members.iter().map(|member| (member.id, name.into(), value(member)))).collect()
    }
}
