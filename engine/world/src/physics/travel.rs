//! Classifies each transform change as continuous motion (travel) or a teleport. A body that travels is swept against
//! areas, and carries and pushes movers. A teleport does neither.

use rustc_hash::FxHashSet;

use super::Physics;
use super::collider::kind;
use super::platforms::PlatformMove;
use crate::collision::{DISTANCE_EPSILON, in_range};
use crate::{CharacterMover, NodeId, PhysicsChange, Tree};

impl Physics {
    /// Records that a body has gained a shape or a layer, or an area a mask bit. Its earlier motion in this tick is
    /// not swept. A wall that `was_solid` already is left alone, or it would drop its riders.
    pub(super) fn mark_enabled(&mut self, body: u32, was_solid: bool) {
        let body_data = &mut self.store.bodies[body];
        if body_data.group.kind != kind::WALL || !was_solid {
            let rare = body_data.rare.get_or_insert_default();
            (rare.enabled_in, rare.paths_before) =
                (Some(self.store.sensor_pass), self.areas.paths.len() as u32);
            self.reset_travel(body);
        }
    }

    /// The movers and dynamic bodies whose position has been set directly, which teleports their descendant bodies
    /// too.
    fn teleported_parents(&self, tree: &Tree, changes: &[PhysicsChange], is_step: bool) -> FxHashSet<NodeId> {
        let kinds = if is_step { kind::MOVER } else { kind::MOVER | kind::DYNAMIC };
        let is_placed = |&node: &NodeId| {
            self.body_of(node).is_some_and(|body| {
                let body_data = &self.store.bodies[body];
                body_data.group.kind & kinds != 0
                    && self.has_descendant_bodies(tree, node, body)
                    && !body_data.position.abs_diff_eq(tree.global_position(node), DISTANCE_EPSILON)
            })
        };
        changes.iter().filter(|change| change.moved).map(|change| change.node).filter(is_placed).collect()
    }

    pub(super) fn apply_moves(&mut self, tree: &mut Tree, changes: &[PhysicsChange], is_step: bool) {
        let (mut shifts, mut exempt) = (Vec::new(), Vec::new());
        let placed = self.teleported_parents(tree, changes, is_step);
        for change in changes.iter().filter(|change| change.moved) {
            let node = change.node;
            let Some(body) = self.body_of(node) else { continue };
            self.fix_provisional_transform(tree, node, body);
            let body_data = &self.store.bodies[body];
            let (from, to, kind) = (body_data.transform(), tree.global_transform(node), body_data.group.kind);
            let is_teleport = change.teleported
                || tree.snaps(node)
                || (!placed.is_empty() && tree.ancestry(node).any(|above| placed.contains(&above)))
                || !in_range(from.translation)
                || !in_range(to.translation);
            match kind {
                kind::MOVER => {
                    // The tree also reports a mover's own moves when it has descendant bodies.
                    if !from.translation.abs_diff_eq(to.translation, DISTANCE_EPSILON) {
                        self.mover_was_placed(tree, node, body, change.teleported);
                        if is_teleport || !change.moved_locally {
                            exempt.push(body);
                        }
                    }
                    self.set_transform(tree, body, to);
                }
                kind::DYNAMIC if is_step && !is_teleport => {
                    shifts.extend((from != to).then_some(PlatformMove { body, from, to }))
                }
                _ if is_teleport || kind == kind::DYNAMIC || self.store.is_newly_enabled(body) => {
                    self.set_transform(tree, body, to);
                    self.reset_travel(body);
                }
                kind::AREA => {
                    let from = tree.after_flip(node, from, to);
                    self.set_transform(tree, body, to);
                    self.record_travel(body, from.translation, to.translation);
                }
                _ => {
                    let start = tree.after_flip(node, from, to);
                    if start != from {
                        self.set_transform(tree, body, start);
                        self.reset_travel(body);
                    }
                    shifts.extend((start != to).then_some(PlatformMove { body, from: start, to }));
                }
            }
        }
        if !shifts.is_empty() {
            exempt.sort_unstable();
            self.move_platforms(tree, shifts, &exempt);
        }
    }

    /// A query may have synced a new body before a script had positioned it. Its first travel starts from where it
    /// was at the end of that tick.
    #[inline]
    fn fix_provisional_transform(&mut self, tree: &Tree, node: NodeId, body: u32) {
        let body_data = &mut self.store.bodies[body];
        if body_data.is_provisional && !tree.snaps(node) {
            body_data.is_provisional = false;
            if body_data.group.kind & (kind::AREA | kind::WALL) != 0 && self.store.is_new(body) {
                self.set_transform(tree, body, tree.transform_at_tick_start(node));
                self.reset_travel(body);
            }
        }
    }

    /// A script has set a mover's position, so the results of its last move may be stale.
    fn mover_was_placed(&mut self, tree: &mut Tree, node: NodeId, body: u32, teleported: bool) {
        self.reset_travel(body);
        let body_data = &mut self.store.bodies[body];
        body_data.is_crushed = false;
        if teleported {
            body_data.floor = None;
        }
        if body_data.floor.is_some() {
            tree.get_mut::<CharacterMover>(node).last_move.follows_slope = false;
        }
    }
}
