//! Physics on a real tree, driven as the game drives it.

mod areas;
mod bodies;
mod joints;
mod oracle;
mod platformer;
mod platforms;
mod queries;
mod random_worlds;
mod top_down;

use glam::{DVec2, dvec2};

use crate::{
    CharacterMover, CollisionShape, LastMove, MoverMode, NodeId, NodeType, Physics, ShapeKind, Signal, Tree,
};

const DT: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 1200.0;

#[derive(Clone, Default)]
struct PhysicsFixture {
    tree: Tree,
    physics: Physics,
    signals: Vec<Signal>,
}

fn circle(radius: f64) -> CollisionShape {
    CollisionShape { shape: ShapeKind::Circle, radius, ..CollisionShape::default() }
}

fn rectangle(width: f64, height: f64) -> CollisionShape {
    CollisionShape { size: dvec2(width, height), ..CollisionShape::default() }
}

fn capsule(radius: f64, height: f64) -> CollisionShape {
    CollisionShape { shape: ShapeKind::Capsule, height, ..circle(radius) }
}

fn polygon(points: &[(f64, f64)]) -> CollisionShape {
    let points = points.iter().copied().map(DVec2::from).collect();
    CollisionShape { shape: ShapeKind::Polygon, points, ..CollisionShape::default() }
}

fn segments(points: &[(f64, f64)]) -> CollisionShape {
    CollisionShape { shape: ShapeKind::Segment, ..polygon(points) }
}

fn one_way(shape: CollisionShape) -> CollisionShape {
    CollisionShape { one_way: true, ..shape }
}

/// Shapes for a character, each 16 high.
fn characters() -> [CollisionShape; 3] {
    [rectangle(12.0, 16.0), circle(8.0), capsule(6.0, 16.0)]
}

#[track_caller]
fn assert_near(actual: DVec2, expected: impl Into<DVec2>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}

impl PhysicsFixture {
    fn add(&mut self, node_type: NodeType, position: impl Into<DVec2>, shape: CollisionShape) -> NodeId {
        self.add_under(self.tree.top(), node_type, position, shape)
    }

    fn add_under(
        &mut self,
        parent: NodeId,
        node_type: NodeType,
        position: impl Into<DVec2>,
        shape: CollisionShape,
    ) -> NodeId {
        let body = self.tree.add(parent, node_type).unwrap();
        self.tree.set_position(body, position.into()).unwrap();
        self.add_shape(body, shape);
        self.physics.start_sensing(&mut self.tree, body);
        body
    }

    fn add_shape(&mut self, body: NodeId, shape: CollisionShape) -> NodeId {
        let node = self.tree.add(body, NodeType::CollisionShape).unwrap();
        *self.tree.change(node) = shape;
        node
    }

    fn wall(&mut self, position: impl Into<DVec2>, shape: CollisionShape) -> NodeId {
        self.add(NodeType::StaticBody, position, shape)
    }

    /// A wall from its top left corner to its bottom right.
    fn block(&mut self, low: (f64, f64), high: (f64, f64)) -> NodeId {
        self.wall((DVec2::from(low) + DVec2::from(high)) / 2.0, rectangle(high.0 - low.0, high.1 - low.1))
    }

    fn mover(&mut self, position: impl Into<DVec2>, shape: CollisionShape) -> NodeId {
        self.add(NodeType::CharacterMover, position, shape)
    }

    fn platformer(&mut self, position: impl Into<DVec2>, shape: CollisionShape) -> NodeId {
        let node = self.mover(position, shape);
        self.settings(node).mode = MoverMode::Platformer;
        node
    }

    fn settings(&mut self, mover: NodeId) -> &mut CharacterMover {
        self.tree.get_mut(mover)
    }

    fn last(&self, mover: NodeId) -> &LastMove {
        &self.tree.get::<CharacterMover>(mover).last_move
    }

    fn velocity(&self, mover: NodeId) -> DVec2 {
        self.tree.get::<CharacterMover>(mover).velocity
    }

    fn at(&self, node: NodeId) -> DVec2 {
        self.tree.global_position(node)
    }

    fn shift(&mut self, node: NodeId, by: impl Into<DVec2>) {
        self.tree.set_position(node, self.tree.position(node) + by.into()).unwrap();
    }

    fn tick(&mut self, update: impl FnOnce(&mut Self)) {
        self.tree.begin_tick();
        update(self);
        self.physics.finish_tick(&mut self.tree, dvec2(0.0, GRAVITY), DT);
        self.take_signals();
    }

    fn take_signals(&mut self) {
        self.signals.extend(std::iter::from_fn(|| self.physics.next_signal(&self.tree)));
    }

    fn slide(&mut self, mover: NodeId, velocity: impl Into<DVec2>) {
        self.settings(mover).velocity = velocity.into();
        self.physics.move_and_slide(&mut self.tree, mover, DT).unwrap();
    }

    /// What a platformer's script does.
    fn fall(&mut self, mover: NodeId, across: f64) {
        self.slide(mover, (across, self.velocity(mover).y + GRAVITY * DT));
    }

    fn hold(&mut self, mover: NodeId, velocity: impl Into<DVec2> + Copy, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|world| world.slide(mover, velocity)));
    }

    fn walk(&mut self, mover: NodeId, across: f64, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|world| world.fall(mover, across)));
    }

    fn wait(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|_| {}));
    }
}
