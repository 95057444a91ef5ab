//! Syncs the body store with the tree: applies the additions, removals, edits and moves of bodies and shapes.

use glam::{DAffine2, DMat2, DVec2};

use super::Physics;
use super::collider::{NONE, kind};
use super::records::{PhysicsHandle, ShapeRecord};
use super::store::Body;
use crate::collision::{CollisionGroup, LINEAR_SLOP, in_range};
use crate::{CollisionShape, NodeId, NodeType, PhysicsChange, Tree};

/// Carrying a mover moves its descendant bodies, which may carry other movers in turn. After this many passes the
/// rest waits for the next sync, so that a cycle cannot hang the game.
const MAX_SYNC_PASSES: usize = 8;

/// After a sync that adds more bodies and shapes than this, its list of changes is freed.
const MAX_ADDITIONS_TO_REUSE: usize = 8192;

/// A mover with a half thickness below this, in pixels, is inflated. Otherwise it could tunnel through a line.
pub(super) const MIN_HALF_THICKNESS: f64 = LINEAR_SLOP * 2.0;

fn kind_of(node_type: NodeType) -> u8 {
    match node_type {
        NodeType::CharacterMover => kind::MOVER,
        NodeType::DynamicBody => kind::DYNAMIC,
        NodeType::Area => kind::AREA,
        _ => kind::WALL,
    }
}

impl Physics {
    /// Applies the tree's pending changes. Walls that have moved carry and push movers at this point. Every other
    /// method that takes the tree mutably calls this first.
    #[inline]
    pub fn sync(&mut self, tree: &mut Tree) {
        if tree.has_physics_changes() {
            self.apply_changes(tree, false);
        }
    }

    /// `is_step` is true if the dynamic bodies were moved by rapier, not by a script.
    #[inline(never)]
    pub(super) fn apply_changes(&mut self, tree: &mut Tree, is_step: bool) {
        let mut changes = std::mem::take(&mut self.changes);
        for _ in 0..MAX_SYNC_PASSES {
            tree.drain_physics_changes(&mut changes);
            self.handles.resize(self.handles.len().max(tree.slot_count()), None);
            self.apply_removals(&changes);
            changes.retain(|change| !change.removed);
            self.apply_edits(tree, &changes);
            self.apply_moves(tree, &changes, is_step);
            if !tree.has_physics_changes() {
                break;
            }
        }
        // The buffer is reused, unless a whole level's additions have made it far larger than a tick needs.
        if changes.iter().filter(|change| change.added).count() <= MAX_ADDITIONS_TO_REUSE {
            changes.clear();
            self.changes = changes;
        }
    }

    #[inline]
    pub(super) fn body_of(&self, node: NodeId) -> Option<u32> {
        if let Some(PhysicsHandle::Body(body)) = self.handles.get(node.index())? { Some(*body) } else { None }
    }

    fn shape_of(&self, node: NodeId) -> Option<u32> {
        if let Some(PhysicsHandle::Shape(shape)) = self.handles.get(node.index())? {
            Some(*shape)
        } else {
            None
        }
    }

    fn apply_removals(&mut self, changes: &[PhysicsChange]) {
        let removed = || changes.iter().filter(|change| change.removed).map(|change| change.node);
        // Shapes are removed first, while their bodies still exist.
        for node in removed() {
            if let Some(shape) = self.shape_of(node) {
                self.clear_shape(shape);
                let owner = self.shapes.remove(shape).owner;
                self.store.bodies[owner].shape_count -= 1;
                self.colliders_changed(owner);
            }
        }
        for node in removed() {
            if let Some(PhysicsHandle::Body(body)) = self.handles[node.index()].take() {
                self.store.remove_body(body);
                self.areas.remove(node);
                if let Some(dynamics) = &mut self.dynamics {
                    dynamics.remove(body);
                }
            }
        }
    }

    /// Grows each array once for a whole level. Repeated doubling would leave as much memory again behind.
    fn reserve_for_additions(&mut self, tree: &Tree, changes: &[PhysicsChange]) {
        let (mut bodies, mut shapes) = (0, 0);
        for change in changes.iter().filter(|change| change.added) {
            if tree.body(change.node).is_some() { bodies += 1 } else { shapes += 1 }
        }
        self.store.bodies.reserve(bodies);
        self.store.colliders.reserve(shapes);
        self.shapes.reserve(shapes);
    }

    fn apply_edits(&mut self, tree: &Tree, changes: &[PhysicsChange]) {
        self.reserve_for_additions(tree, changes);
        for change in changes.iter().filter(|change| change.added || change.changed) {
            let Some(settings) = tree.body(change.node) else { continue };
            let body = self.body_of(change.node).unwrap_or_else(|| self.add_body(tree, change));
            let kind = self.store.bodies[body].group.kind;
            // A body queued for freeing stays in the store, so that its own script can use it. Clearing its layers
            // hides it from all queries.
            let is_staying = tree.is_in_game(change.node);
            let layers = if is_staying { settings.layers } else { 0 };
            self.store.set_layers(body, layers);
            self.store.bodies[body].mask =
                if is_staying || kind != kind::DYNAMIC { settings.mask } else { 0 };
            self.store.sync_tile_map(tree, body);
            self.fault_candidates.extend(self.store.has_too_many_colliders(body).then_some(change.node));
            self.areas.configure(tree, &self.store, change.node, body);
            if change.enabled && !change.added {
                self.mark_enabled(body, !change.was_off_its_layers);
            }
            self.mark_proxy_dirty(body);
        }
        // A shape may have been disabled and enabled again since the last sync. This applies the first half.
        for change in changes.iter().filter(|change| change.enabled) {
            if let Some(shape) = self.shape_of(change.node) {
                self.clear_shape(shape);
                self.shapes[shape].geometry = None;
            }
        }
        for change in changes.iter().filter(|change| change.added || change.changed || change.moved_locally) {
            if let Some(settings) = tree.data::<CollisionShape>(change.node) {
                self.edit_shape(tree, change, settings);
            }
        }
    }

    fn add_body(&mut self, tree: &Tree, change: &PhysicsChange) -> u32 {
        let (node, kind) = (change.node, kind_of(tree.node_type(change.node)));
        // A node that existed before this tick and has already moved starts at its old transform, so that the move is
        // applied here too.
        let transform =
            if change.moved { tree.transform_at_tick_start(node) } else { tree.global_transform(node) };
        let body = self.store.bodies.insert(Body {
            position: transform.translation,
            group: CollisionGroup { layers: 0, kind },
            first_collider: NONE,
            node: Some(node),
            added_in: self.store.sensor_pass,
            is_provisional: tree.snaps(node),
            ..Body::default()
        });
        self.store.bodies[body].set_matrix(transform.matrix2);
        self.handles[node.index()] = Some(PhysicsHandle::Body(body));
        if kind == kind::DYNAMIC {
            self.start_dynamics();
        }
        body
    }

    fn edit_shape(&mut self, tree: &Tree, change: &PhysicsChange, settings: &CollisionShape) {
        let node = change.node;
        let Some(owner) = tree.parent(node).and_then(|parent| self.body_of(parent)) else {
            if change.added {
                self.fault_candidates.push(node);
            }
            return;
        };
        let shape = self.shape_of(node).unwrap_or_else(|| {
            self.store.bodies[owner].shape_count += 1;
            self.shapes.insert(ShapeRecord { owner, first_collider: NONE, geometry: None })
        });
        self.handles[node.index()] = Some(PhysicsHandle::Shape(shape));
        if change.added || change.changed {
            let figure = (!settings.disabled && !tree.is_queued_itself(node)).then(|| settings.geometry());
            let is_part_of_making = change.added && self.store.is_new(owner);
            if matches!(figure, Some(Ok(_))) && self.shapes[shape].geometry.is_none() && !is_part_of_making {
                self.mark_enabled(owner, self.store.bodies[owner].first_collider != NONE);
            }
            if matches!(figure, Some(Err(_))) {
                self.fault_candidates.push(node);
            }
            self.shapes[shape].geometry = figure.and_then(Result::ok);
        }
        self.build_shape(tree, node, shape);
        self.colliders_changed(owner);
    }

    fn colliders_changed(&mut self, body: u32) {
        if self.store.bodies[body].group.kind == kind::MOVER {
            self.store.update_bounds(body);
        }
        self.mark_proxy_dirty(body);
    }

    fn clear_shape(&mut self, shape: u32) {
        let mut id = std::mem::replace(&mut self.shapes[shape].first_collider, NONE);
        while self.store.colliders.get(id).is_some_and(|collider| collider.shape == shape) {
            id = self.store.remove_collider(id);
        }
    }

    fn build_shape(&mut self, tree: &Tree, node: NodeId, shape: u32) {
        self.clear_shape(shape);
        self.place_hulls(tree, node, shape, None);
    }

    /// A rigid body turns in almost every tick, so it keeps the collider of a convex shape.
    fn turn_shape(&mut self, tree: &Tree, node: NodeId, shape: u32) {
        let ShapeRecord { owner, first_collider, ref geometry } = self.shapes[shape];
        let keeps_collider = self.store.bodies[owner].group.kind == kind::DYNAMIC
            && first_collider != NONE
            && geometry.as_ref().is_some_and(|figure| figure.is_convex());
        if !keeps_collider {
            self.build_shape(tree, node, shape);
        } else if self.place_hulls(tree, node, shape, Some(first_collider)).is_some() {
            self.clear_shape(shape);
        }
    }

    /// Gives each of the shape's hulls a collider: `spare`, or else a new one. Returns `spare` if it was not needed.
    fn place_hulls(&mut self, tree: &Tree, node: NodeId, shape: u32, mut spare: Option<u32>) -> Option<u32> {
        let ShapeRecord { owner, first_collider, geometry: Some(figure) } = &mut self.shapes[shape] else {
            return spare;
        };
        let (matrix, group) = (self.store.bodies[*owner].matrix(), self.store.bodies[*owner].group);
        let transform = DAffine2::from_mat2(matrix) * tree.local_transform(node);
        let across = transform.matrix2.x_axis * transform.matrix2.determinant().signum();
        let one_way = tree.get::<CollisionShape>(node).one_way.then(|| -across.perp().normalize_or_zero());
        figure.hulls(&transform, |mut hull| {
            if !in_range(hull.center().abs() + hull.half_extents()) {
                return self.fault_candidates.push(node);
            }
            if group.kind == kind::MOVER && hull.half_thickness() < MIN_HALF_THICKNESS {
                hull = hull.inflated(MIN_HALF_THICKNESS);
            }
            match spare.take() {
                Some(collider) => self.store.reshape_collider(collider, hull, one_way),
                None => *first_collider = self.store.add_collider(*owner, shape, hull, one_way),
            }
        });
        spare
    }

    pub(super) fn set_transform(&mut self, tree: &Tree, body: u32, transform: DAffine2) {
        self.store.set_position(body, transform.translation);
        let body_data = &mut self.store.bodies[body];
        if let Some(node) = body_data.node.filter(|_| body_data.matrix() != transform.matrix2) {
            let turn = [body_data.matrix(), transform.matrix2];
            body_data.set_matrix(transform.matrix2);
            for child in tree.children(node) {
                if let Some(shape) = self
                    .shape_of(child)
                    .filter(|&shape| !self.is_rotation_invariant(tree, child, shape, turn))
                {
                    self.turn_shape(tree, child, shape);
                }
            }
            if self.store.bodies[body].group.kind == kind::MOVER {
                self.store.update_bounds(body);
            }
        }
        if self.store.bodies[body].group.kind == kind::WALL {
            self.store.sync_tile_map(tree, body);
            if let Some(node) = self.store.bodies[body].node.filter(|_| self.store.has_tile_areas(body)) {
                self.areas.configure(tree, &self.store, node, body);
            }
        }
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.mark_moved(body);
        }
    }

    /// Whether a shape's colliders stay the same when its body's matrix changes, as a centred circle's do.
    fn is_rotation_invariant(&self, tree: &Tree, node: NodeId, shape: u32, turn: [DMat2; 2]) -> bool {
        let [from, to] = turn.map(|matrix| DAffine2::from_mat2(matrix) * tree.local_transform(node));
        self.shapes[shape].geometry.as_ref().is_some_and(|figure| figure.is_rotated_circle(&from, &to))
            && !tree.get::<CollisionShape>(node).one_way
    }

    #[inline]
    pub(super) fn has_descendant_bodies(&self, tree: &Tree, node: NodeId, body: u32) -> bool {
        tree.physical_count(node) != self.store.bodies[body].shape_count as usize + 1
    }

    /// Moves a mover in the store and in the tree, unless an ancestor has a scale of zero.
    #[inline(always)]
    pub(super) fn place_mover(&mut self, tree: &mut Tree, node: NodeId, body: u32, position: DVec2) {
        if self.store.bodies[body].position == position || !in_range(position) {
            return;
        }
        if tree.place_for_physics(node, position, self.has_descendant_bodies(tree, node, body)) {
            self.store.set_position(body, position);
            if let Some(dynamics) = &mut self.dynamics {
                dynamics.mark_moved(body);
            }
        }
    }
}
