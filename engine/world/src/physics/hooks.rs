//! Rapier's contact hooks: collision masks, one-way shapes, ghost collisions at the seams of walls, and bounces that
//! are deferred to continuous collision.

use std::f64::consts::FRAC_PI_3;

use glam::DVec2;
use rapier2d_f64::prelude::{
    self as rapier, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverContact, SolverFlags,
};

use super::collider::{Collider, kind};
use super::store::{Body, BodyStore};
use crate::collision::{CollisionFilter, GridAabb, Hull, LINEAR_SLOP};

/// How far to each side of a contact the wall is probed for a seam, in pixels.
const SEAM_PROBE_DISTANCE: f64 = 0.25;

/// A contact deeper than this, in pixels, is not discarded as a ghost collision, so that nothing sinks in at a seam.
const SEAM_DEPTH: f64 = 0.05;

/// A one-way shape blocks contacts whose normal is within this angle of its solid side's.
pub(super) const ONE_WAY_ANGLE: f64 = FRAC_PI_3;

/// A moving body that is this many pixels deeper in a one-way shape than one step explains did not enter from the
/// solid side.
const ENTRY_DEPTH: f64 = 0.5;

/// A contact normal within this cosine (about 6 degrees) of the wall's surface normal is snapped to it.
const NORMAL_SNAP_COSINE: f64 = 0.995;

const ONE_WAY: u128 = 1 << 32;

/// Packs a rapier collider's user data: its body's id, and in the upper half the angle of its one-way normal.
pub(super) fn user_data(collider: &Collider) -> u128 {
    let top = ONE_WAY
        | u128::from(libm::atan2(collider.one_way_normal.y, collider.one_way_normal.x).to_bits()) << 64;
    u128::from(collider.owner) | if collider.is_one_way { top } else { 0 }
}

pub(super) fn body_of(shape: &rapier::Collider) -> u32 {
    shape.user_data as u32
}

/// The one-way normal, in the shape's local space.
fn one_way_side(shape: &rapier::Collider) -> Option<DVec2> {
    (shape.user_data & ONE_WAY != 0)
        .then(|| DVec2::from_angle(f64::from_bits((shape.user_data >> 64) as u64)))
}

/// Whether a dynamic body's mask makes the two collide, and no joint prevents it.
pub(super) fn should_collide(store: &BodyStore, pair: [u32; 2]) -> bool {
    let [first, second] = pair.map(|body| &store.bodies[body]);
    let meets = |body: &Body, other: &Body| {
        // A jointed body bears its rider's weight, so it must be free to lift the rider again.
        let is_rider = body.is_jointed && other.floor == body.node;
        body.group.kind == kind::DYNAMIC && body.mask & other.group.layers != 0 && !is_rider
    };
    (meets(first, second) || meets(second, first)) && !store.is_ignored(pair)
}

/// What is wrong with a contact between a body and a wall.
enum ContactCorrection {
    /// A ghost collision: the contact is with a part of the wall that an adjacent wall covers.
    OnSeam,
    /// The normal to use instead. Against a small tile rapier may use the body's own face normal, and the slightest
    /// tilt then trips the body.
    Normal(DVec2),
}

/// The broad phase must be up to date for walls.
pub(super) struct ContactHooks<'a> {
    pub store: &'a BodyStore,
    pub gravity: DVec2,
    /// The length of the step, in seconds.
    pub dt: f64,
    /// Takes two bodies and how far they would approach in this step. Returns whether that is a bounce which
    /// continuous collision will resolve.
    pub defer_bounce: &'a dyn Fn([u32; 2], f64) -> bool,
    /// The part of a body's angular velocity that is hidden from rapier in this step.
    pub hidden_spin: &'a dyn Fn(u32) -> f64,
}

impl ContactHooks<'_> {
    /// Whether a contact is with an internal edge or corner of a wall, which an adjacent wall covers.
    fn is_ghost_collision(&self, wall: &rapier::Collider, point: DVec2, normal: DVec2, mask: u64) -> bool {
        let sides = [1.0, -1.0].map(|sign| point + normal.perp() * (sign * SEAM_PROBE_DISTANCE));
        let (mut goes_on, mut is_covered) = ([false; 2], [false; 2]);
        let walls = CollisionFilter { layers: mask, kinds: kind::WALL };
        self.store.query_aabb(
            walls,
            GridAabb::from_center(point, DVec2::splat(SEAM_PROBE_DISTANCE * 2.0)),
            |id| {
                let collider = self.store.collider(id);
                let gap = |at| collider.pair_with(Hull::point(), at).separation().distance;
                for (index, side) in sides.into_iter().enumerate() {
                    goes_on[index] |= collider.owner == body_of(wall) && gap(side).abs() < LINEAR_SLOP;
                    is_covered[index] |= (!collider.is_one_way || one_way_side(wall).is_some())
                        && gap(side + normal * LINEAR_SLOP) < 0.0;
                }
            },
        );
        is_covered != [false; 2] && (0..2).all(|index| is_covered[index] || !goes_on[index])
    }

    /// The surface normal of the union of the walls, just outside a contact.
    fn surface_normal(&self, point: DVec2, normal: DVec2, mask: u64) -> Option<DVec2> {
        let (above, mut nearest) = (point + normal * SEAM_PROBE_DISTANCE, (SEAM_PROBE_DISTANCE * 2.0, None));
        let walls = CollisionFilter { layers: mask, kinds: kind::WALL };
        self.store.query_aabb(
            walls,
            GridAabb::from_center(point, DVec2::splat(SEAM_PROBE_DISTANCE * 2.0)),
            |id| {
                let gap = self.store.collider(id).pair_with(Hull::point(), above).separation();
                if gap.distance < nearest.0 {
                    nearest = (gap.distance, Some(gap.normal));
                }
            },
        );
        nearest.1.filter(|surface| surface.dot(normal) > NORMAL_SNAP_COSINE)
    }

    fn correction(&self, context: &ContactModificationContext) -> Option<ContactCorrection> {
        let shapes = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let bodies = shapes.map(|shape| &self.store.bodies[body_of(shape)]);
        let side = bodies.iter().position(|body| body.group.kind == kind::WALL)?;
        let (wall, mask) = (shapes[side], bodies[1 - side].mask);
        // The store's position of a moving wall is a step ahead of its proxy's.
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
            && manifold.points.iter().all(|point| self.is_ghost_collision(wall, place(point), normal, mask))
        {
            return Some(ContactCorrection::OnSeam);
        }
        let surface = self.surface_normal(place(deepest), normal, mask)?;
        Some(ContactCorrection::Normal(if side == 0 { surface } else { -surface }))
    }
}

impl PhysicsHooks for ContactHooks<'_> {
    /// Rapier's own groups have too few layers.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2].map(|handle| body_of(&context.colliders[handle]));
        should_collide(self.store, pair).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let shapes = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let [first_turn, second_turn] = shapes.map(|shape| shape.position().rotation);
        let of_second = || Some(first_turn.inverse() * (second_turn * -one_way_side(shapes[1])?));
        // Seams are handled first: a ghost collision with the side of a one-way shape would let the body fall through
        // from then on.
        match (self.correction(context), context.rigid_mut()) {
            (Some(ContactCorrection::OnSeam), Some(contacts)) => return contacts.solver_contacts.clear(),
            (Some(ContactCorrection::Normal(normal)), Some(contacts)) => *contacts.normal = normal,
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
            // No normal matches a zero vector, so passing one rejects a new contact but preserves an existing one.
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
