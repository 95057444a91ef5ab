//! The selection's handles: where they are, and what dragging one sets.

use std::rc::Rc;

use glam::{DAffine2, DVec2, dvec2};
use hotfoot_world::draw::View;
use hotfoot_world::{NodeData, NodeId, NodeType, ShapeKind, Tree, Value};

use super::EditMode;
use super::transforms::{Group, Snap};
use crate::inspect::{Inspection, MemberKind};
use crate::inspector::command::Assignment;
use crate::inspector::gizmos::{GameView, selection_boxes};

// In points.
const TURN_ARM: f64 = 26.0;
/// Handles keep this far from the middle, so that a small node can still be grabbed.
const MIN_REACH: f64 = 14.0;
/// A box that reaches less far has handles only at its corners.
const SMALL_REACH: f64 = 24.0;

#[derive(Clone)]
pub enum Grip {
    Move,
    Turn,
    /// Along these axes.
    Scale(DVec2),
    /// A size that reaches `1 / factor` of itself from the origin. A zero leaves that side alone.
    Size {
        size: DVec2,
        factor: DVec2,
    },
    /// A number that is `factor` times the handle's distance from the origin.
    Length {
        name: &'static str,
        factor: f64,
    },
    /// A vector, or one of a list. A new one lies between two, and is in the list once it is dragged.
    Point {
        name: Rc<str>,
        list: Option<Rc<[DVec2]>>,
        index: usize,
        is_new: bool,
    },
}

#[derive(Clone)]
pub struct Handle {
    pub node: NodeId,
    pub grip: Grip,
    /// On the screen.
    pub at: DVec2,
    /// From the space of the value that it sets to the world.
    pub space: DAffine2,
}

impl Handle {
    /// The values for a drag between two points of the world. `start` is where the handle was.
    pub fn dragged(&self, group: &Group, [start, from, to]: [DVec2; 3], snap: Snap) -> Vec<Assignment> {
        let local = self.space.inverse().transform_point2(start + to - from);
        let length = |length: f64| snap.point(DVec2::splat(length.abs())).x.max(snap.length());
        let (name, value): (&str, Value) = match &self.grip {
            Grip::Move => return group.moved(to - from, snap),
            Grip::Turn => return group.turned(from, to, snap),
            Grip::Scale(axes) => return group.scaled(from, to, *axes, snap),
            Grip::Size { size, factor } => (
                "size",
                DVec2::select(factor.cmpeq(DVec2::ZERO), *size, (local * *factor).map(length)).into(),
            ),
            Grip::Length { name, factor } => (name, length(local.length() * factor).into()),
            Grip::Point { name, list, index, is_new } => {
                let point = self.space.inverse().transform_point2(snap.point(start + to - from));
                let point =
                    if matches!(snap, Snap::Grid(_)) { Snap::Off.point(point) } else { snap.point(local) };
                let with_point = |list: &Rc<[DVec2]>| {
                    Value::list([&list[..*index], &[point], &list[index + usize::from(!is_new)..]].concat())
                };
                (name, list.as_ref().map_or(point.into(), with_point))
            }
        };
        vec![(self.node, name.into(), value)]
    }
}

impl EditMode {
    /// Of those that overlap, the last is on top.
    pub(super) fn handles(&mut self, game: Inspection, view: GameView, alpha: f64) -> Vec<Handle> {
        let tree = game.tree();
        let Some(&node) = self.selection.last().filter(|&&id| game.require_in_file(id).is_ok()) else {
            return Vec::new();
        };
        // A root that is only a container is seldom meant to be moved.
        if tree.depth(node) == 1 && tree.node_type(node) == NodeType::Node {
            return self.place_handles(game, node, view.view);
        }
        let (to_screen, space) = (tree.global_to_screen(node, view.view), tree.shown_transform(node));
        let is_alone = self.selection.len() == 1;
        let own = if is_alone { own_grips(game, node) } else { Vec::new() };
        let mut handles = Vec::new();
        let mut add = |grip, at| handles.push(Handle { node, grip, at, space });

        let [top_left, top_right, _, bottom_left] = self.frame(game, view, alpha);
        let (across, down) = ((top_right - top_left) / 2.0, (bottom_left - top_left) / 2.0);
        let (middle, point) = (top_left + across + down, view.units_per_point());
        let axes = if is_alone { (to_screen * space).matrix2 } else { glam::DMat2::IDENTITY };
        let reach = |half: DVec2, axis: DVec2| {
            half.normalize_or(axis.normalize_or_zero()) * half.length().max(MIN_REACH * point)
        };
        let is_small = across.length().max(down.length()) < SMALL_REACH * point;
        let (across, down) = (reach(across, axes.x_axis), reach(down, axes.y_axis));
        add(Grip::Turn, middle - down - down.normalize_or_zero() * TURN_ARM * point);
        if own.is_empty() {
            for side in sides().filter(|side| is_alone && !is_small || side.abs() == DVec2::ONE) {
                add(Grip::Scale(side.abs()), middle + across * side.x + down * side.y);
            }
        }
        if is_alone {
            add(Grip::Move, to_screen.transform_point2(space.translation));
        }
        let is_side = |grip: &Grip| matches!(grip, Grip::Size { factor, .. } if factor.min_element() == 0.0);
        own.into_iter()
            .filter(|(grip, _)| !is_small || !is_side(grip))
            .for_each(|(grip, at)| add(grip, (to_screen * space).transform_point2(at)));
        if is_alone {
            handles.splice(..0, self.place_handles(game, node, view.view));
        }
        handles.retain(|handle| handle.at.is_finite());
        handles
    }

    /// The box round the selection, on the screen and clockwise from its top left.
    fn frame(&self, game: Inspection, view: GameView, alpha: f64) -> [DVec2; 4] {
        let boxes: Vec<_> =
            self.selection.iter().flat_map(|&id| selection_boxes(game, id, view.view, alpha)).collect();
        if let [node] = self.selection[..] {
            // A body's shape is often much smaller than its picture, which the handles would then cover.
            let tree = game.tree();
            let is_sprite =
                |&id: &NodeId| matches!(tree.node_type(id), NodeType::Sprite | NodeType::AnimatedSprite);
            let sprite = tree.children(node).find(is_sprite).filter(|_| tree.body(node).is_some());
            let all = boxes.iter().copied().chain(sprite.map(|id| game.footprint(id, view.view, alpha)));
            return all
                .max_by(|a, b| a.area().total_cmp(&b.area()))
                .map(|it| it.corners())
                .unwrap_or_default();
        }
        let corners = boxes.iter().flat_map(|it| it.corners());
        let (low, high) =
            corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        [low, low.with_x(high.x), high, low.with_y(high.y)]
    }

    /// Nothing says what a vector tunable means. One that is nearer to zero than to its node is taken for an offset.
    fn place_handles(&mut self, game: Inspection, node: NodeId, view: View) -> Vec<Handle> {
        let (origin, to_screen) =
            (game.tree().global_position(node), game.tree().global_to_screen(node, view));
        let mut handles = Vec::new();
        for member in game.members(node).into_iter().filter(|member| member.kind == MemberKind::Tunable) {
            let list: Option<Rc<[DVec2]>> = member.value.items().iter().map(Value::as_vector).collect();
            let list = list.filter(|list| !list.is_empty());
            let Some(first) = member.value.as_vector().or(list.as_ref().map(|list| list[0])) else {
                continue;
            };
            let guess = first.length() < first.distance(origin);
            let is_offset = *self.is_offset.entry((node, member.name.clone())).or_insert(guess);
            let space = DAffine2::from_translation(if is_offset { origin } else { DVec2::ZERO });
            let grips = match list {
                Some(list) => point_grips(&member.name, &list, false),
                None => vec![(Grip::Point { name: member.name, list: None, index: 0, is_new: false }, first)],
            };
            let handle =
                |(grip, at)| Handle { node, grip, at: (to_screen * space).transform_point2(at), space };
            handles.extend(grips.into_iter().map(handle));
        }
        handles
    }
}

/// The corners and the middles of the sides of a square from -1 to 1.
fn sides() -> impl Iterator<Item = DVec2> {
    let all = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| dvec2(x, y)));
    all.filter(|&side| side != DVec2::ZERO)
}

/// The grips for a node's own size or points, each with its place in the node's space.
fn own_grips(game: Inspection, id: NodeId) -> Vec<(Grip, DVec2)> {
    let tree = game.tree();
    let round = |name, factor: f64, length: f64, way: DVec2| {
        [way, -way].map(|way| (Grip::Length { name, factor }, way * length / factor))
    };
    let circle =
        |radius| [DVec2::X, DVec2::Y].into_iter().flat_map(|way| round("radius", 1.0, radius, way)).collect();
    let sized = |size: DVec2, factor: f64, side: DVec2| {
        (Grip::Size { size, factor: side.abs() * factor }, side * size / factor)
    };
    let points = || -> Rc<[DVec2]> {
        property(&tree, id, "points").items().iter().filter_map(Value::as_vector).collect()
    };
    match tree.node_data(id) {
        NodeData::CollisionShape(it) => match it.shape {
            ShapeKind::Circle => circle(it.radius),
            ShapeKind::Rectangle => sides().map(|side| sized(it.size, 2.0, side)).collect(),
            ShapeKind::Capsule => {
                [round("radius", 1.0, it.radius, DVec2::X), round("height", 2.0, it.height, DVec2::Y)]
                    .concat()
            }
            ShapeKind::Polygon | ShapeKind::Segment => {
                point_grips("points", &it.points, it.shape == ShapeKind::Polygon)
            }
        },
        NodeData::Light(_) => circle(light_radius(&tree, id)),
        NodeData::Polygon(_) => point_grips("points", &points(), true),
        NodeData::Line(_) => point_grips("points", &points(), false),
        _ => {
            let of_control = tree.node_type(id).property("size").filter(|size| size.as_assigned.is_some());
            let size = of_control.and_then(|size| size.get(&tree, id).as_vector());
            let corner = |size| (Grip::Size { size, factor: DVec2::ONE }, size);
            size.map(corner).into_iter().collect()
        }
    }
}

fn property(tree: &Tree, id: NodeId, name: &str) -> Value {
    tree.node_type(id).property(name).map(|property| property.get(tree, id)).unwrap_or_default()
}

pub(super) fn light_radius(tree: &Tree, id: NodeId) -> f64 {
    property(tree, id, "radius").as_float().unwrap_or_default()
}

fn point_grips(name: &str, list: &Rc<[DVec2]>, is_closed: bool) -> Vec<(Grip, DVec2)> {
    let name = Rc::<str>::from(name);
    let grip = |index, is_new| Grip::Point { name: name.clone(), list: Some(list.clone()), index, is_new };
    let gaps = 1..list.len() + usize::from(is_closed);
    let middles = gaps.map(|index| (grip(index, true), list[index - 1].midpoint(list[index % list.len()])));
    middles.chain(list.iter().enumerate().map(|(index, &at)| (grip(index, false), at))).collect()
}
