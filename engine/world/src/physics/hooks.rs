//! What rapier cannot know by itself: masks, one-way shapes, where walls join, and which bounces are not its own.

use std::f64::consts::FRAC_PI_3;

use glam::DVec2;
use rapier2d_f64::prelude::{
    self as rapier, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverContact, SolverFlags,
};

use super::piece::{Piece, kind};
use super::store::{Collider, Store};
use crate::collision::{Filter, GRAZE, Hull, Region};

/// How far to each side of a contact the wall is looked at, in pixels.
const SEAM_REACH: f64 = 0.25;

/// A contact deeper than this counts wherever it is, in pixels, so that nothing sinks in at a joint.
const SEAM_DEPTH: f64 = 0.05;

/// A one-way shape stops what meets it within this angle of its top.
pub(super) const ONE_WAY_ANGLE: f64 = FRAC_PI_3;

/// A moving body that is this much deeper in a one-way shape than a step can explain came in another way, in pixels.
const ENTRY_DEPTH: f64 = 0.5;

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

/// Whether a dynamic body's mask makes the two collide.
pub(super) fn meet(first: &Collider, second: &Collider) -> bool {
    let meets = |body: &Collider, other: &Collider| {
        body.group.kind == kind::DYNAMIC && body.mask & other.group.layers != 0
    };
    meets(first, second) || meets(second, first)
}

/// What is wrong with a contact between a body and a wall.
enum Correction {
    /// It is with a part of the wall that the next wall covers.
    OnSeam,
    /// Against a small tile rapier may take the body's own normal, and the least tilt then trips the body.
    Normal(DVec2),
}

/// The store's walls must be filed.
pub(super) struct Hooks<'a> {
    pub store: &'a Store,
    pub gravity: DVec2,
    /// The length of the step, in seconds.
    pub dt: f64,
    /// Takes two bodies and how far they would close in this step. Returns whether that is a bounce which
    /// continuous collision will see to.
    pub defer_bounce: &'a dyn Fn([u32; 2], f64) -> bool,
    /// The part of a body's spin that rapier does not know of in this step.
    pub hidden_spin: &'a dyn Fn(u32) -> f64,
}

impl Hooks<'_> {
    /// Whether a contact is with a side or a corner of a wall that the next wall covers.
    fn is_buried(&self, wall: &rapier::Collider, point: DVec2, normal: DVec2, mask: u64) -> bool {
        let sides = [1.0, -1.0].map(|sign| point + normal.perp() * (sign * SEAM_REACH));
        let (mut goes_on, mut is_covered) = ([false; 2], [false; 2]);
        let walls = Filter { layers: mask, kinds: kind::WALL };
        self.store.within(walls, Region::around(point, DVec2::splat(SEAM_REACH * 2.0)), |id| {
            let piece = self.store.piece(id);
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
        self.store.within(walls, Region::around(point, DVec2::splat(SEAM_REACH * 2.0)), |id| {
            let gap = self.store.piece(id).against(Hull::point(), above).separation();
            if gap.distance < nearest.0 {
                nearest = (gap.distance, Some(gap.normal));
            }
        });
        nearest.1.filter(|surface| surface.dot(normal) > FLUSH_COSINE)
    }

    fn correction(&self, context: &ContactModificationContext) -> Option<Correction> {
        let shapes = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let bodies = shapes.map(|shape| &self.store.colliders[body_of(shape)]);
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
            .map(|handle| &self.store.colliders[body_of(&context.colliders[handle])]);
        meet(first, second).then(SolverFlags::default)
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
        let (Some(first), Some(second), Some(contacts)) =
            (context.rigid_body1, context.rigid_body2, context.rigid())
        else {
            return;
        };
        let (first, second, normal) = (&context.bodies[first], &context.bodies[second], *contacts.normal);
        let motion = |contact: &SolverContact| {
            (first.velocity_at_point(contact.anchor1) - second.velocity_at_point(contact.anchor2)) * self.dt
        };
        let one_way = one_way_side(shapes[0]).or_else(of_second);
        if let Some(allowed) = one_way {
            let is_inside = contacts.solver_contacts.iter().any(|contact| {
                let motion = motion(contact);
                motion.length() > ENTRY_DEPTH && -contact.dist > ENTRY_DEPTH + motion.dot(normal).max(0.0)
            });
            // No normal is near a zero one. That bars a new contact, and leaves one that holds already.
            context.update_as_oneway_platform(if is_inside { DVec2::ZERO } else { allowed }, ONE_WAY_ANGLE);
        }
        let Some(contacts) = context.rigid_mut() else { return };
        if *contacts.restitution > 0.0 {
            contacts.solver_contacts.retain(|contact| {
                (one_way.is_some() && contact.dist < 0.0)
                    || !(self.defer_bounce)(shapes.map(body_of), motion(contact).dot(normal))
            });
            // A bounce that gravity undoes within a step would only keep a pile from coming to rest.
            let scale =
                [first, second].map(|body| if body.is_dynamic() { body.gravity_scale().abs() } else { 0.0 });
            let fall = self.gravity.length() * scale[0].max(scale[1]) * self.dt * self.dt;
            let is_slight = |contact| motion(contact).dot(normal).abs() < fall;
            if *contacts.restitution < 1.0 && contacts.solver_contacts.iter().all(is_slight) {
                *contacts.restitution = 0.0;
            }
        }
        let spins = shapes.map(|shape| (self.hidden_spin)(body_of(shape)));
        for contact in contacts.solver_contacts.iter_mut() {
            let rims = (contact.anchor1 - first.center_of_mass()).perp() * spins[0]
                - (contact.anchor2 - second.center_of_mass()).perp() * spins[1];
            contact.tangent_velocity = normal.perp() * rims.dot(normal.perp());
        }
    }
}
