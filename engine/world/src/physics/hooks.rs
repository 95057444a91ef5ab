//! What rapier cannot know by itself: masks, one-way shapes, and where walls join.

use std::f64::consts::FRAC_PI_3;

use glam::DVec2;
use rapier2d_f64::prelude::{
    self as rapier, ContactModificationContext, PairFilterContext, PhysicsHooks, Pose, Rotation, SolverFlags,
};

use super::piece::{Piece, kind};
use super::store::{Collider, Store};
use crate::collision::{Filter, GRAZE, Hull, Region};

/// How far to each side of a contact the wall is looked at, in pixels.
const SEAM_REACH: f64 = 0.25;

/// A contact deeper than this counts wherever it is, in pixels, so that nothing sinks in at a joint.
const SEAM_DEPTH: f64 = 0.05;

/// A fast body whose path cuts no deeper than this into a shape is passing by, in pixels. It is
/// more than a body sinks into the floor that it slides on.
const PASSING_DEPTH: f64 = 0.25;

/// A contact's normal within this cosine of the wall's own, about 6 degrees, is made the wall's.
const FLUSH_COSINE: f64 = 0.995;

const ONE_WAY: u128 = 1 << 32;

/// What the hooks need to know of a shape: its body, and in the upper half its one-way side.
pub(super) fn user_data(piece: &Piece) -> u128 {
    let top = ONE_WAY | u128::from(libm::atan2(piece.top.y, piece.top.x).to_bits()) << 64;
    u128::from(piece.owner) | if piece.is_one_way { top } else { 0 }
}

pub(super) fn body_of(shape: &rapier::Collider) -> u32 {
    shape.user_data as u32
}

/// In the shape's own frame.
fn one_way_side(shape: &rapier::Collider) -> Option<DVec2> {
    (shape.user_data & ONE_WAY != 0)
        .then(|| DVec2::from_angle(f64::from_bits((shape.user_data >> 64) as u64)))
}

/// After a step, rapier sweeps each fast body and cuts its travel short at the lightest touch, such as
/// that of the next tile of a floor. Returns whether this is such a sweep, and of a shape not in the way.
fn is_passing_by(context: &PairFilterContext) -> Option<bool> {
    let (body, other) = (&context.bodies[context.rigid_body1?], &context.bodies[context.rigid_body2?]);
    // Outside a sweep, a dynamic body is at its next position already.
    let travel = body.next_position().translation - body.translation();
    let way = travel.try_normalize().filter(|_| body.is_dynamic())?;
    let (moving, fixed) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
    if one_way_side(fixed).is_some_and(|top| way.dot(fixed.position().rotation * top) >= 0.0) {
        return Some(true);
    }
    let path = Pose::from_parts(body.translation(), Rotation::from_cos_sin_unchecked(way.x, way.y)).inverse();
    let span_across_path = |shape: &rapier::Collider, pose: &Pose| {
        let bounds = shape.shape().compute_aabb(&(path * *pose * *shape.position_wrt_parent()?));
        Some((bounds.mins.y, bounds.maxs.y))
    };
    let (start, end) =
        (span_across_path(moving, body.position())?, span_across_path(moving, body.next_position())?);
    let (low, high) = span_across_path(fixed, other.next_position())?;
    Some(start.1.max(end.1) - low <= PASSING_DEPTH || high - start.0.min(end.0) <= PASSING_DEPTH)
}

/// What is wrong with a contact between a body and a wall.
enum Correction {
    /// It is with a part of the wall that the next wall covers.
    OnSeam,
    /// Against a small tile rapier may take the body's own normal, and the least tilt then trips the body.
    Normal(DVec2),
}

/// The store's walls must be filed.
pub(super) struct Hooks<'a>(pub &'a Store);

impl Hooks<'_> {
    /// Whether a contact is with a side or a corner of a wall that the next wall covers.
    fn is_buried(&self, wall: &rapier::Collider, point: DVec2, normal: DVec2, mask: u64) -> bool {
        let sides = [1.0, -1.0].map(|sign| point + normal.perp() * (sign * SEAM_REACH));
        let (mut goes_on, mut is_covered) = ([false; 2], [false; 2]);
        let walls = Filter { layers: mask, kinds: kind::WALL };
        self.0.within(walls, Region::around(point, DVec2::splat(SEAM_REACH * 2.0)), |id| {
            let piece = self.0.piece(id);
            let gap = |at| piece.against(Hull::point(), at).separation().distance;
            for (index, side) in sides.into_iter().enumerate() {
                goes_on[index] |= piece.owner == body_of(wall) && gap(side).abs() < GRAZE;
                is_covered[index] |=
                    (!piece.is_one_way || one_way_side(wall).is_some()) && gap(side + normal * GRAZE) < 0.0;
            }
        });
        is_covered != [false; 2] && (0..2).all(|index| is_covered[index] || !goes_on[index])
    }

    /// The normal of the walls, taken as one, just off a contact.
    fn surface_normal(&self, point: DVec2, normal: DVec2, mask: u64) -> Option<DVec2> {
        let (above, mut nearest) = (point + normal * SEAM_REACH, (SEAM_REACH * 2.0, None));
        let walls = Filter { layers: mask, kinds: kind::WALL };
        self.0.within(walls, Region::around(point, DVec2::splat(SEAM_REACH * 2.0)), |id| {
            let gap = self.0.piece(id).against(Hull::point(), above).separation();
            if gap.distance < nearest.0 {
                nearest = (gap.distance, Some(gap.normal));
            }
        });
        nearest.1.filter(|surface| surface.dot(normal) > FLUSH_COSINE)
    }

    fn correction(&self, context: &ContactModificationContext) -> Option<Correction> {
        let shapes = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let bodies = shapes.map(|shape| &self.0.colliders[body_of(shape)]);
        let side = bodies.iter().position(|body| body.group.kind == kind::WALL)?;
        let (wall, mask) = (shapes[side], bodies[1 - side].mask);
        // A moving wall is a step further on in the store.
        let lead = wall
            .parent()
            .map_or(DVec2::ZERO, |copy| bodies[side].position - context.bodies[copy].translation());
        let manifold = context.rigid()?.manifold;
        let normal = wall.position().rotation * [manifold.local_n1, manifold.local_n2][side];
        let place = |point: &rapier::Contact| wall.position() * [point.local_p1, point.local_p2][side] + lead;
        let deepest = manifold.points.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
        // Rapier keeps a contact while the body goes straight into it, however thin the overlap is.
        let is_sliver = matches!(&manifold.points[..], [a, b] if place(a).distance(place(b)) < SEAM_DEPTH);
        if (is_sliver || deepest.dist > -SEAM_DEPTH)
            && manifold.points.iter().all(|point| self.is_buried(wall, place(point), normal, mask))
        {
            return Some(Correction::OnSeam);
        }
        let surface = self.surface_normal(place(deepest), normal, mask)?;
        Some(Correction::Normal(if side == 0 { surface } else { -surface }))
    }
}

impl PhysicsHooks for Hooks<'_> {
    /// Rapier's own groups have too few layers.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] = [context.collider1, context.collider2]
            .map(|handle| &self.0.colliders[body_of(&context.colliders[handle])]);
        let meets = |body: &Collider, other: &Collider| {
            body.group.kind == kind::DYNAMIC && body.mask & other.group.layers != 0
        };
        let may_touch = meets(first, second) || meets(second, first);
        (may_touch && is_passing_by(context) != Some(true)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let shapes = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let [first_turn, second_turn] = shapes.map(|shape| shape.position().rotation);
        let of_second = || Some(first_turn.inverse() * (second_turn * -one_way_side(shapes[1])?));
        // A seam comes first: a one-way shape that is met from the side would let the body fall from then on.
        match (self.correction(context), context.rigid_mut()) {
            (Some(Correction::OnSeam), Some(contacts)) => return contacts.solver_contacts.clear(),
            (Some(Correction::Normal(normal)), Some(contacts)) => *contacts.normal = normal,
            _ => {}
        }
        if let Some(allowed) = one_way_side(shapes[0]).or_else(of_second) {
            context.update_as_oneway_platform(allowed, FRAC_PI_3);
        }
    }
}
