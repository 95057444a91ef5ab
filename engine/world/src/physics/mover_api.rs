//! The script API of a CharacterMover (`move_and_slide`, `move_and_collide`, `test_move`, `drop_through`).

use glam::DVec2;

use super::Physics;

use super::nearby::NearbyObstacles;
use crate::collision::{LINEAR_SLOP, MAX_COORDINATE, in_range};
use crate::mover::{
    MoveAndSlide, MoveContact, MoveSettings, ObstacleQuery, OverlapCause, SlideMotion, Stuck, SurfaceKind,
};
use crate::{CharacterMover, Contact, MoverMode, NodeId, NodeType, Tree, Value};

/// How far `drop_through` lowers a mover, in pixels. A one-way collider does not block a mover that is inside it.
const DROP_DEPTH: f64 = LINEAR_SLOP * 8.0;

/// The hit that ends `move_and_collide` or `test_move`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    pub contact: Contact,
    /// The part of the motion before the hit.
    pub travel: DVec2,
    /// The part after it.
    pub remainder: DVec2,
}

impl Collision {
    /// As scripts see it: a contact with `travel` and `remainder`.
    pub fn entries(self) -> [(&'static str, Value); 5] {
        let [node, point, normal] = self.contact.entries();
        [node, point, normal, ("travel", self.travel.into()), ("remainder", self.remainder.into())]
    }
}

/// A move that has been computed but not yet applied. Its path is in `Physics::move_record`.
struct MoveResult {
    /// The start position, after depenetration.
    start: Result<DVec2, Stuck>,
    end: DVec2,
    floor: Option<MoveContact>,
}

#[inline]
fn move_settings_of(mover: &CharacterMover) -> MoveSettings {
    let corner_nudge = mover.corner_nudge.min(MAX_COORDINATE);
    match mover.mode {
        MoverMode::TopDown => MoveSettings { corner_nudge, ..MoveSettings::default() },
        MoverMode::Platformer => MoveSettings {
            floor_cosine: Some(libm::cos(mover.floor_max_degrees.to_radians())),
            floor_snap: mover.floor_snap.min(MAX_COORDINATE),
            step_height: mover.step_height.min(MAX_COORDINATE),
            corner_nudge,
        },
    }
}

#[cold]
pub(super) fn wrong_type(tree: &Tree, node: NodeId, function: &str, wanted: NodeType) -> String {
    if let Err(freed) = tree.check(node) {
        return freed;
    }
    format!(
        "`{function}` needs a node of type {wanted}, but `{}` is of type {}",
        tree.name(node),
        tree.node_type(node)
    )
}

#[cold]
fn out_of_range(tree: &Tree, node: NodeId, position: DVec2, motion: DVec2) -> String {
    let (name, motion, position) = (tree.name(node), Value::from(motion), Value::from(position));
    format!(
        "`{name}` cannot move by {motion} from {position}: it must stay within {MAX_COORDINATE} pixels of the origin"
    )
}

impl Physics {
    /// Moves a CharacterMover by its velocity for `dt` seconds, sliding along what it meets.
    pub fn move_and_slide(&mut self, tree: &mut Tree, node: NodeId, dt: f64) -> Result<(), String> {
        let body = self.prepare_move(tree, node, "move_and_slide")?;
        let mover = tree.get::<CharacterMover>(node);
        let (rules, desired) = (move_settings_of(mover), mover.velocity);
        let dt = if dt > 0.0 { dt } else { 0.0 };
        let (body_data, motion) = (&self.store.bodies[body], desired * dt);
        if !in_range(body_data.position) || !in_range(body_data.position + motion) {
            return Err(out_of_range(tree, node, body_data.position, motion));
        }
        let last = &mover.last_move;
        let floor_normal = (last.on_floor && body_data.floor.is_some()).then_some(if last.follows_slope {
            last.floor_normal
        } else {
            DVec2::NEG_Y
        });

        let course = SlideMotion::straight(desired);
        let probe =
            NearbyObstacles::gather(&self.store, body, motion, rules.floor_snap, &mut self.candidates);
        if probe.0.is_clear() && floor_normal.is_none() {
            self.move_record.waypoints.push(body_data.position);
            let outcome =
                MoveResult { start: Ok(body_data.position), end: body_data.position + motion, floor: None };
            self.commit_move(tree, node, body, &outcome);
            return Ok(());
        }
        let start = probe.depenetrate(body_data.position, body_data.overlap_cause());
        let position = start.unwrap_or(body_data.position);
        let mut slide = MoveAndSlide {
            caster: &probe,
            settings: rules,
            position,
            velocity: desired,
            record: &mut self.move_record,
        };
        let floor = slide.run(course, dt, floor_normal);
        let (end, mut velocity) = (slide.position, slide.velocity);

        if self.dynamics.is_some() && tree.is_in_game(node) {
            velocity = self.push_bodies(tree, node, desired, velocity);
            floor.inspect(|floor| self.weigh_down(tree, floor));
        }
        self.commit_move(tree, node, body, &MoveResult { start, end, floor }).velocity = velocity;
        Ok(())
    }

    /// Moves a CharacterMover by `motion`, in pixels, or up to the first hit. Its velocity is left alone.
    pub fn move_and_collide(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        motion: DVec2,
    ) -> Result<Option<Collision>, String> {
        let body = self.prepare_move(tree, node, "move_and_collide")?;
        let (outcome, collision) = self.try_motion(tree, node, body, motion)?;
        if let Some(&hit) = self.move_record.contacts.first() {
            self.record_mover_touch(tree, node, &hit, 0.0);
        }
        self.commit_move(tree, node, body, &outcome);
        Ok(collision)
    }

    /// What [`move_and_collide`](Self::move_and_collide) would return, without moving.
    pub fn test_move(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        motion: DVec2,
    ) -> Result<Option<Collision>, String> {
        let body = self.prepare_move(tree, node, "test_move")?;
        Ok(self.try_motion(tree, node, body, motion)?.1)
    }

    /// Lets a CharacterMover fall through the one-way platform underfoot. Returns whether there is one,
    /// with nothing solid beside it that holds the mover up.
    pub fn drop_through(&mut self, tree: &mut Tree, node: NodeId) -> Result<bool, String> {
        let body = self.prepare_move(tree, node, "drop_through")?;
        let position = self.store.bodies[body].position;
        let probe = NearbyObstacles::gather(&self.store, body, DVec2::ZERO, DROP_DEPTH, &mut self.candidates);
        let Some(hit) = probe.sweep(position, DVec2::Y, LINEAR_SLOP) else { return Ok(false) };
        let lowered = position - hit.impact.normal * DROP_DEPTH;
        if probe.0.obstacle(hit.obstacle).one_way.is_none()
            || probe.depenetrate(lowered, OverlapCause::Crushed).ok() != Some(lowered)
        {
            return Ok(false);
        }
        self.place_mover(tree, node, body, lowered);
        let mover = tree.get_mut::<CharacterMover>(node);
        // A descending platform must not get below the mover again. So it carries the mover until the next move, and
        // the mover takes on its speed.
        mover.velocity.y = mover.velocity.y.max(mover.last_move.floor_velocity.y);
        mover.last_move.leave_floor();
        Ok(true)
    }

    #[inline(always)]
    fn prepare_move(&mut self, tree: &mut Tree, node: NodeId, function: &str) -> Result<u32, String> {
        self.sync(tree);
        if !tree.edited_joints.is_empty() {
            self.sync_edited_joints(tree);
        }
        let Some(body) = tree.data::<CharacterMover>(node).and_then(|_| self.body_of(node)) else {
            return Err(wrong_type(tree, node, function, NodeType::CharacterMover));
        };
        let body_data = &mut self.store.bodies[body];
        if body_data.shape_count == 0 && !std::mem::replace(&mut body_data.has_warned_no_shape, true) {
            self.fault_candidates.push(node);
        }
        let filter = body_data.obstacle_filter();
        self.store.update_broad_phase(filter);
        self.move_record.clear();
        Ok(body)
    }

    fn try_motion(
        &mut self,
        tree: &Tree,
        node: NodeId,
        body: u32,
        motion: DVec2,
    ) -> Result<(MoveResult, Option<Collision>), String> {
        let body_data = &self.store.bodies[body];
        if !in_range(body_data.position) || !in_range(body_data.position + motion) {
            return Err(out_of_range(tree, node, body_data.position, motion));
        }
        let (direction, length) = motion.normalize_and_length();
        let probe = NearbyObstacles::gather(&self.store, body, motion, 0.0, &mut self.candidates);
        let start = probe.depenetrate(body_data.position, body_data.overlap_cause());
        let position = start.unwrap_or(body_data.position);
        self.move_record.waypoints.push(position);
        let Some(hit) = (length > 0.0).then(|| probe.sweep(position, direction, length)).flatten() else {
            return Ok((MoveResult { start, end: position + motion, floor: None }, None));
        };
        let travel = direction * hit.impact.distance;
        let surface = move_settings_of(tree.get(node)).surface(hit.impact.normal);
        let touch = probe.contact(&hit, position + travel, surface);
        self.move_record.contacts.push(touch);
        let contact = Contact {
            node: self.store.collider(hit.obstacle).body_node(),
            point: touch.point,
            normal: touch.normal,
        };
        let outcome = MoveResult {
            start,
            end: position + travel,
            floor: (surface == SurfaceKind::Floor).then_some(touch),
        };
        Ok((outcome, Some(Collision { contact, travel, remainder: motion - travel })))
    }

    /// Applies a move, and writes its results to the mover's `last_move`.
    #[inline(always)]
    fn commit_move<'t>(
        &mut self,
        tree: &'t mut Tree,
        node: NodeId,
        body: u32,
        outcome: &MoveResult,
    ) -> &'t mut CharacterMover {
        if !self.areas.is_empty() {
            for index in 0..self.move_record.waypoints.len() {
                let to = self.move_record.waypoints.get(index + 1).copied().unwrap_or(outcome.end);
                self.record_travel(body, self.move_record.waypoints[index], to);
            }
        }
        self.place_mover(tree, node, body, outcome.end);
        self.set_crushed(node, body, outcome.start.is_err_and(|stuck| stuck.in_wall));

        let mover = tree.get_mut::<CharacterMover>(node);
        let last = &mut mover.last_move;
        last.clear();
        for touch in &self.move_record.contacts {
            match touch.surface {
                SurfaceKind::Wall => (last.on_wall, last.wall_normal) = (true, touch.normal + 0.0),
                SurfaceKind::Ceiling => last.on_ceiling = true,
                SurfaceKind::Floor => {}
            }
            let node = self.store.collider(touch.obstacle).body_node();
            last.add_contact(Contact { node, point: touch.point, normal: touch.normal + 0.0 });
        }
        self.store.bodies[body].floor = outcome.floor.map(|floor| {
            let collider = self.store.collider(floor.obstacle);
            (last.on_floor, last.follows_slope, last.floor_normal) = (true, true, floor.normal + 0.0);
            last.floor_velocity = self.store.bodies[collider.owner].velocity_at(floor.point);
            collider.body_node()
        });
        mover
    }

    #[inline]
    pub(super) fn set_crushed(&mut self, node: NodeId, body: u32, is_crushed: bool) {
        if !std::mem::replace(&mut self.store.bodies[body].is_crushed, is_crushed) && is_crushed {
            self.crushed.push(node);
        }
    }
}
