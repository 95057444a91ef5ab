//! Collision response for continuous collision: the restitution and friction impulses of one impact.

use glam::DVec2;
use rapier2d_f64::prelude::PhysicsWorld;

use super::proxy::BodyProxy;
use super::time_of_impact::ToiHit;
use super::trajectory::Trajectory;
use crate::Contact;
use crate::physics::touches::{Closeness, TOUCH_GAP, Touch, Touches};

/// After this many impacts in a step, a body waits where it is until the next. It keeps its velocity.
const MAX_IMPACTS: u32 = 64;

/// A body is braced against an impact whose normal is within this cosine of its support's, unless it is leaving the
/// support faster than `SUPPORT_SPEED`, in pixels per second.
const SUPPORT_COSINE: f64 = 0.95;
const SUPPORT_SPEED: f64 = 1.0;

/// A body during the impacts of one step.
#[derive(Clone, Copy)]
pub(super) struct ToiBody {
    pub path: Trajectory,
    pub impacts: u32,
    /// The normal and the velocity of something immovable that it has just come to rest against. Passing that on
    /// (shock propagation) settles a row of bodies with one impact each.
    support: Option<(DVec2, DVec2)>,
    /// Whether it has bounced off a moving wall or mover. A second bounce means that it is being crushed, and would
    /// repeat for ever.
    has_hit_kinematic: bool,
    is_waiting: bool,
}

impl ToiBody {
    pub fn new(path: Trajectory) -> Self {
        Self { path, impacts: 0, support: None, has_hit_kinematic: false, is_waiting: false }
    }

    /// Its motion for the rest of the step.
    pub fn path(&self) -> Trajectory {
        if self.is_waiting { self.path.stopped() } else { self.path }
    }

    /// Whether its support keeps an impact from pushing it in the direction `outward`.
    fn is_braced(&self, outward: DVec2, hit: &ToiHit) -> bool {
        self.support.is_some_and(|(normal, velocity)| {
            normal.dot(outward) > SUPPORT_COSINE
                && (self.path.velocity_at(hit.point, hit.time) - velocity).dot(outward) < SUPPORT_SPEED
        })
    }

    fn wait(&mut self, time: f64, dt: f64) {
        if self.path().inverse_mass > 0.0 {
            self.path.advance(time, dt);
            (self.impacts, self.is_waiting) = (self.impacts + 1, true);
        }
    }

    pub fn write_back(&self, proxy: &BodyProxy, world: &mut PhysicsWorld) {
        let time = if self.is_waiting { self.path.since } else { world.integration_parameters.dt };
        self.path.write_back(proxy, world, time);
    }
}

/// Resolves an impact in a step of `dt` seconds, and increments the impact count of each body that it changes.
/// Returns the impulse along the normal.
pub(super) fn resolve_impact(
    bodies: &mut [ToiBody; 2],
    proxies: [&BodyProxy; 2],
    hit: &ToiHit,
    dt: f64,
) -> f64 {
    let (ToiHit { time, point, normal, .. }, outward) = (*hit, [-hit.normal, hit.normal]);
    let is_kinematic_hit = !proxies[1].is_dynamic && bodies[1].path.is_moving();
    let bounce = if is_kinematic_hit && bodies[0].has_hit_kinematic {
        0.0
    } else {
        proxies[0].bounce.max(proxies[1].bounce)
    };
    let friction = if proxies[1].is_dynamic {
        proxies[0].friction.min(proxies[1].friction)
    } else {
        proxies[0].friction
    };
    let is_fixed = [0, 1].map(|side| {
        let is_dead_stop = proxies[0].bounce.max(proxies[1].bounce) == 0.0;
        bodies[side].path.inverse_mass == 0.0 || (is_dead_stop && bodies[side].is_braced(outward[side], hit))
    });
    if is_fixed == [true; 2] || bodies.iter().any(|body| body.is_waiting || body.impacts >= MAX_IMPACTS) {
        bodies.iter_mut().for_each(|body| body.wait(time, dt));
        return 0.0;
    }
    let mut paths =
        [0, 1].map(|side| if is_fixed[side] { bodies[side].path.immovable() } else { bodies[side].path });
    paths.iter_mut().for_each(|path| path.advance(time, dt));
    let slip = |[first, second]: &[Trajectory; 2]| {
        first.impact_velocity(point, dt) - second.impact_velocity(point, dt)
    };
    let mobility = |paths: &[Trajectory; 2], direction| {
        paths[0].inverse_effective_mass(point, direction) + paths[1].inverse_effective_mass(point, direction)
    };
    let push = |[first, second]: &mut [Trajectory; 2], impulse: DVec2| {
        first.apply_impulse(impulse, point);
        second.apply_impulse(-impulse, point);
    };
    // Whatever the bounce, gravity must not bring them into each other again in this step.
    let closing = (paths[1].velocity_at(point, time) - paths[0].velocity_at(point, time)).dot(normal);
    let impulse =
        (-slip(&paths).dot(normal) * (1.0 + bounce)).max(closing).max(0.0) / mobility(&paths, normal);
    push(&mut paths, normal * impulse);
    let (along, limit) = (normal.perp(), friction * impulse);
    let friction_impulse = (-slip(&paths).dot(along) / mobility(&paths, along)).max(-limit).min(limit);
    push(&mut paths, along * friction_impulse);

    bodies[0].has_hit_kinematic |= is_kinematic_hit;
    for side in (0..2).filter(|&side| !is_fixed[side]) {
        let (body, other) = (&mut bodies[side], 1 - side);
        let is_supported = is_fixed[other] && bounce == 0.0;
        body.support = is_supported.then(|| (outward[other], paths[other].velocity_at(point, time)));
        (body.path, body.impacts) = (paths[side], body.impacts + 1);
    }
    impulse
}

/// Records a resolved impact for each of its bodies that is listened to.
pub(super) fn record_touches(
    bodies: &[ToiBody; 2],
    proxies: [&BodyProxy; 2],
    hit: &ToiHit,
    impulse: f64,
    dt: f64,
    touches: &mut Touches,
) {
    for side in (0..2).filter(|&side| proxies[side].has_listeners) {
        let Some((body, node)) = proxies[side].node.zip(proxies[1 - side].node) else { continue };
        let [first, second] = bodies.map(|body| body.path.impact_velocity(hit.point, dt));
        let has_parted = proxies[0].bounce.max(proxies[1].bounce) > 0.0
            && (first - second).dot(hit.normal) * dt > TOUCH_GAP;
        let contact = Contact { node, point: hit.point, normal: hit.normal * [1.0, -1.0][side] + 0.0 };
        touches.add(
            Touch { body, contact, impulse },
            if has_parted { Closeness::Rebounded } else { Closeness::Pressed },
        );
    }
}
