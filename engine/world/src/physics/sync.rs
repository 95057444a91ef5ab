//! Keeps the store in step with the tree.

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::FxHashSet;

use super::Physics;
use super::piece::{NONE, kind};
use super::platforms::Shift;
use super::records::{Place, ShapeRecord};
use super::store::Collider;
use crate::collision::{GRAZE, Group, ROUNDING, in_range};
use crate::{CharacterMover, CollisionShape, NodeId, NodeType, PhysicsChange, Tree};

/// Carrying a mover moves the bodies below it in the tree, which may carry others in turn. After
/// this many rounds the rest waits for the next call, so that a loop of them cannot hang.
const MAX_ROUNDS: usize = 8;

/// A mover thinner than this, in pixels, is made thicker, or it could graze its way through a line.
pub(super) const MIN_HALF_THICKNESS: f64 = GRAZE * 2.0;

fn kind_of(node_type: NodeType) -> u8 {
    match node_type {
        NodeType::CharacterMover => kind::MOVER,
        NodeType::DynamicBody => kind::DYNAMIC,
        NodeType::Area => kind::AREA,
        _ => kind::WALL,
    }
}

fn start_of_tick(tree: &Tree, node: NodeId) -> DAffine2 {
    tree.ancestry(node).fold(DAffine2::IDENTITY, |below, id| tree.previous_local(id).to_affine() * below)
}

impl Physics {
    /// Catches up with the tree. Walls that have moved carry and push movers now. Every other method
    /// that takes the tree mutably does this first.
    #[inline]
    pub fn sync(&mut self, tree: &mut Tree) {
        if tree.has_physics_changes() {
            self.catch_up(tree);
        }
    }

    #[inline(never)]
    fn catch_up(&mut self, tree: &mut Tree) {
        let mut changes = std::mem::take(&mut self.changes);
        for _ in 0..MAX_ROUNDS {
            tree.drain_physics_changes(&mut changes);
            self.places.resize(self.places.len().max(tree.slot_count()), None);
            self.apply_removals(&changes);
            changes.retain(|change| !change.removed);
            self.apply_edits(tree, &changes);
            self.apply_moves(tree, &changes);
            if !tree.has_physics_changes() {
                break;
            }
        }
        self.changes = changes;
    }

    #[inline]
    pub(super) fn body_of(&self, node: NodeId) -> Option<u32> {
        if let Some(Place::Body(body)) = self.places.get(node.index())? { Some(*body) } else { None }
    }

    fn shape_of(&self, node: NodeId) -> Option<u32> {
        if let Some(Place::Shape(shape)) = self.places.get(node.index())? { Some(*shape) } else { None }
    }

    fn apply_removals(&mut self, changes: &[PhysicsChange]) {
        let removed = || changes.iter().filter(|change| change.removed).map(|change| change.node);
        // Shapes go first, while their bodies are still there.
        for node in removed() {
            if let Some(shape) = self.shape_of(node) {
                self.clear_shape(shape);
                let owner = self.shapes.remove(shape).owner;
                self.store.colliders[owner].shape_count -= 1;
                self.pieces_changed(owner);
            }
        }
        for node in removed() {
            if let Some(Place::Body(body)) = self.places[node.index()].take() {
                self.store.remove_body(body);
                self.areas.forget(node);
                if let Some(dynamics) = &mut self.dynamics {
                    dynamics.remove(body);
                }
            }
        }
    }

    fn apply_edits(&mut self, tree: &Tree, changes: &[PhysicsChange]) {
        for change in changes.iter().filter(|change| change.added || change.changed) {
            let Some(settings) = tree.body(change.node) else { continue };
            let body = self.body_of(change.node).unwrap_or_else(|| self.add_body(tree, change));
            self.store.set_layers(body, settings.layers);
            self.store.set_mask(body, settings.mask);
            self.store.follow_tile_map(tree, body);
            self.suspects.extend(self.store.is_left_out(body).then_some(change.node));
            self.areas.configure(tree, &self.store, change.node, body);
            self.mirror_again(body);
        }
        for change in changes.iter().filter(|change| change.added || change.changed || change.moved_locally) {
            if let Some(settings) = tree.data::<CollisionShape>(change.node) {
                self.edit_shape(tree, change, settings);
            }
        }
    }

    fn add_body(&mut self, tree: &Tree, change: &PhysicsChange) -> u32 {
        let (node, kind) = (change.node, kind_of(tree.node_type(change.node)));
        // One that was there before this tick and has moved already must make that move here too.
        let transform = if change.moved { start_of_tick(tree, node) } else { tree.global_transform(node) };
        let body = self.store.add_body(Collider {
            position: transform.translation,
            matrix: transform.matrix2,
            group: Group { layers: 0, kind },
            first_piece: NONE,
            node: Some(node),
            ..Collider::default()
        });
        self.places[node.index()] = Some(Place::Body(body));
        if kind == kind::DYNAMIC {
            self.start_dynamics();
        }
        body
    }

    fn edit_shape(&mut self, tree: &Tree, change: &PhysicsChange, settings: &CollisionShape) {
        let node = change.node;
        let Some(owner) = tree.parent(node).and_then(|parent| self.body_of(parent)) else {
            if change.added {
                self.suspects.push(node);
            }
            return;
        };
        let shape = self.shape_of(node).unwrap_or_else(|| {
            self.store.colliders[owner].shape_count += 1;
            self.shapes.insert(ShapeRecord { owner, first_piece: NONE, figure: None })
        });
        self.places[node.index()] = Some(Place::Shape(shape));
        if change.added || change.changed {
            let figure = (!settings.disabled).then(|| settings.figure());
            if matches!(figure, Some(Err(_))) {
                self.suspects.push(node);
            }
            self.shapes[shape].figure = figure.and_then(Result::ok);
        }
        self.build_shape(tree, node, shape);
        self.pieces_changed(owner);
    }

    fn pieces_changed(&mut self, body: u32) {
        if self.store.colliders[body].group.kind == kind::MOVER {
            self.store.measure(body);
        }
        self.mirror_again(body);
    }

    fn clear_shape(&mut self, shape: u32) {
        let mut id = std::mem::replace(&mut self.shapes[shape].first_piece, NONE);
        while self.store.pieces.get(id).is_some_and(|piece| piece.shape == shape) {
            id = self.store.remove_piece(id);
        }
    }

    fn build_shape(&mut self, tree: &Tree, node: NodeId, shape: u32) {
        self.clear_shape(shape);
        let ShapeRecord { owner, first_piece, figure: Some(figure) } = &mut self.shapes[shape] else {
            return;
        };
        let Collider { matrix, group, .. } = self.store.colliders[*owner];
        let transform = DAffine2::from_mat2(matrix) * tree.local_transform(node);
        let across = transform.matrix2.x_axis * transform.matrix2.determinant().signum();
        let one_way = tree.get::<CollisionShape>(node).one_way.then(|| -across.perp().normalize_or_zero());
        figure.hulls(&transform, |mut hull| {
            if !in_range(hull.centre().abs() + hull.extent()) {
                return self.suspects.push(node);
            }
            if group.kind == kind::MOVER && hull.half_thickness() < MIN_HALF_THICKNESS {
                hull = hull.grown(MIN_HALF_THICKNESS);
            }
            *first_piece = self.store.add_piece(*owner, shape, hull, one_way);
        });
    }

    fn apply_moves(&mut self, tree: &mut Tree, changes: &[PhysicsChange]) {
        let (mut shifts, mut exempt) = (Vec::new(), Vec::new());
        // Setting a mover's position is a jump, and so it is for the bodies below it.
        let mut placed = FxHashSet::default();
        for change in changes.iter().filter(|change| change.moved) {
            let Some(body) = self.body_of(change.node) else { continue };
            let collider = &self.store.colliders[body];
            let (from, to, kind) =
                (collider.transform(), tree.global_transform(change.node), collider.group.kind);
            let jumps = change.teleported
                || tree.snaps(change.node)
                || (!placed.is_empty() && tree.ancestry(change.node).any(|above| placed.contains(&above)))
                || !in_range(from.translation)
                || !in_range(to.translation);
            if kind == kind::MOVER {
                // The mover's own moves come back here when it has bodies below it in the tree.
                if !from.translation.abs_diff_eq(to.translation, ROUNDING) {
                    self.mover_was_placed(tree, change.node, body, change.teleported);
                    if self.has_bodies_below(tree, change.node, body) {
                        placed.insert(change.node);
                    }
                    if jumps || !change.moved_locally {
                        exempt.push(body);
                    }
                }
                self.set_transform(tree, body, to);
            } else if jumps {
                self.set_transform(tree, body, to);
                self.forget_travel(body);
            } else if kind == kind::AREA {
                let is_early = !self.asked_early.is_empty() && self.asked_early.remove(&change.node);
                let start = is_early.then(|| start_of_tick(tree, change.node).translation);
                self.set_transform(tree, body, to);
                self.note_travel(
                    body,
                    start.filter(|&start| in_range(start)).unwrap_or(from.translation),
                    to.translation,
                );
            } else if from != to {
                shifts.push(Shift { body, from, to });
            }
        }
        if !shifts.is_empty() {
            exempt.sort_unstable();
            self.shift(tree, shifts, &exempt);
        }
    }

    /// A script has set a mover's position, so what its last move found may no longer hold.
    fn mover_was_placed(&mut self, tree: &mut Tree, node: NodeId, body: u32, teleported: bool) {
        self.forget_travel(body);
        let collider = &mut self.store.colliders[body];
        collider.is_crushed = false;
        if teleported {
            collider.floor = None;
        }
        if collider.floor.is_some() {
            tree.get_mut::<CharacterMover>(node).last_move.follows_slope = false;
        }
    }

    pub(super) fn set_transform(&mut self, tree: &Tree, body: u32, transform: DAffine2) {
        self.store.set_position(body, transform.translation);
        let collider = &mut self.store.colliders[body];
        if let Some(node) = collider.node.filter(|_| collider.matrix != transform.matrix2) {
            let turn = [std::mem::replace(&mut collider.matrix, transform.matrix2), transform.matrix2];
            for child in tree.children(node) {
                if let Some(shape) =
                    self.shape_of(child).filter(|&shape| !self.only_spins(tree, child, shape, turn))
                {
                    self.build_shape(tree, child, shape);
                }
            }
            if self.store.colliders[body].group.kind == kind::MOVER {
                self.store.measure(body);
            }
        }
        if self.store.colliders[body].group.kind == kind::WALL {
            self.store.follow_tile_map(tree, body);
            if let Some(node) = self.store.colliders[body].node.filter(|_| self.store.has_tile_areas(body)) {
                self.areas.configure(tree, &self.store, node, body);
            }
        }
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.note_moved(body);
        }
    }

    /// Whether a change from one matrix of its body to another leaves a shape's pieces as they are.
    fn only_spins(&self, tree: &Tree, node: NodeId, shape: u32, turn: [DMat2; 2]) -> bool {
        let [from, to] = turn.map(|matrix| DAffine2::from_mat2(matrix) * tree.local_transform(node));
        self.shapes[shape].figure.as_ref().is_some_and(|figure| figure.only_spins(&from, &to))
            && !tree.get::<CollisionShape>(node).one_way
    }

    #[inline]
    fn has_bodies_below(&self, tree: &Tree, node: NodeId, body: u32) -> bool {
        tree.physical_count(node) != self.store.colliders[body].shape_count as usize + 1
    }

    /// Moves a mover in the store and in the tree, unless an ancestor has scaled it to nothing.
    #[inline(always)]
    pub(super) fn place_mover(&mut self, tree: &mut Tree, node: NodeId, body: u32, position: DVec2) {
        if self.store.colliders[body].position == position || !in_range(position) {
            return;
        }
        if tree.place_for_physics(node, position, self.has_bodies_below(tree, node, body)) {
            self.store.set_position(body, position);
            if let Some(dynamics) = &mut self.dynamics {
                dynamics.note_moved(body);
            }
        }
    }
}
