//! The gizmos that are drawn over the game: the ghost paths, and an outline round the selected node.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2};
use glam::DVec2;
use hotfoot_render::Viewport;
use hotfoot_world::draw::{ScreenBounds, View};
use hotfoot_world::{NodeId, NodeType};

use super::theme::{BLUE, LOOP};
use crate::LiveGame;
use crate::inspect::Inspection;

/// A dark border behind every line, so that the line shows on any background.
pub const HALO: Color32 = Color32::from_black_alpha(140);
const PREVIOUS: Color32 = Color32::from_rgb(235, 238, 250);
/// Dots per second along a path. Their spacing shows the node's speed.
const DOT_RATE: u32 = 10;
/// Coordinates are clamped to this many points, because an `f32` is too imprecise beyond that.
const MAX_COORDINATE: f64 = 1e5;

/// Where the game is in the window, and what its camera sees.
#[derive(Clone, Copy)]
pub struct GameView {
    /// The part of the window that is left for the game, in points.
    pub game_area: Rect,
    pub pixels_per_point: f32,
    pub viewport: Viewport,
    pub view: View,
}

impl GameView {
    pub fn to_points(self, window_pixel: DVec2) -> Pos2 {
        let point = (window_pixel / f64::from(self.pixels_per_point)).max(DVec2::splat(-MAX_COORDINATE));
        pos2(point.x.min(MAX_COORDINATE) as f32, point.y.min(MAX_COORDINATE) as f32)
    }

    pub fn points_to_screen(self, at: Pos2) -> DVec2 {
        self.viewport.to_screen(glam::vec2(at.x, at.y).as_dvec2() * f64::from(self.pixels_per_point))
    }

    /// The screen units in one point of the UI.
    pub fn units_per_point(self) -> f64 {
        f64::from(self.pixels_per_point) / self.viewport.scale
    }

    pub fn screen_to_points(self, on_screen: DVec2) -> Pos2 {
        self.to_points(self.viewport.corner.as_dvec2() + on_screen * self.viewport.scale)
    }

    pub fn viewport_rect(self) -> Rect {
        Rect::from_two_pos(
            self.screen_to_points(DVec2::ZERO),
            self.screen_to_points(self.viewport.screen_size),
        )
    }
}

pub fn draw_ghost_paths(painter: &Painter, game: &LiveGame, game_view: GameView) {
    let Some(ghost) = game.ghost() else { return };
    let tree = game.inspect().tree();
    let node = game.ghost_node().filter(|&id| tree.alive(id)).unwrap_or(tree.top());
    let to_screen = tree.global_to_screen(node, game_view.view);
    let ticks_per_dot = (game.settings().game.tick_rate / DOT_RATE).max(1) as usize;
    for (path, color, width) in [(&ghost.previous, PREVIOUS, 1.6), (&ghost.points, LOOP, 3.0)] {
        let mut points: Vec<_> =
            path.iter().map(|&point| game_view.screen_to_points(to_screen.transform_point2(point))).collect();
        let mut dots: Vec<_> = points.iter().copied().step_by(ticks_per_dot).collect();
        // Drop repeated points, because a segment of zero length has no direction.
        for points in [&mut points, &mut dots] {
            points.dedup_by(|next, last| next.distance(*last) < 1.0);
        }
        painter.line(points.clone(), Stroke::new(width + 2.0, HALO));
        painter.line(points, Stroke::new(width, color));
        painter.extend(dots.into_iter().map(|dot| Shape::circle_filled(dot, width / 2.0 + 1.4, color)));
    }
}

/// A node's box. If it has no size of its own, those of its child shapes or sprites.
pub fn selection_boxes(game: Inspection, node: NodeId, view: View, alpha: f64) -> Vec<ScreenBounds> {
    /// Only this many children are considered, so that the parent of a crowd does not outline all of it.
    const MAX_PARTS: usize = 8;
    let tree = game.tree();
    let footprint = |id| game.footprint(id, view, alpha);
    let mut boxes = vec![footprint(node)];
    if boxes[0].area() == 0.0 {
        let of_type = |types: &'static [NodeType]| {
            let parts = tree.children(node).take(MAX_PARTS).filter(|&id| types.contains(&tree.node_type(id)));
            parts.map(footprint).collect::<Vec<_>>()
        };
        let shapes = of_type(&[NodeType::CollisionShape]);
        let parts =
            if shapes.is_empty() { of_type(&[NodeType::Sprite, NodeType::AnimatedSprite]) } else { shapes };
        boxes = if parts.is_empty() { boxes } else { parts };
    }
    boxes
}

pub fn draw_selection(painter: &Painter, game: &LiveGame, node: NodeId, game_view: GameView, alpha: f64) {
    let boxes = selection_boxes(game.inspect(), node, game_view.view, alpha);
    for corners in
        boxes.iter().map(|footprint| footprint.corners().map(|corner| game_view.screen_to_points(corner)))
    {
        for stroke in [Stroke::new(4.0, HALO), Stroke::new(2.0, BLUE)] {
            painter.add(match corners[0].distance(corners[2]) < 1.0 {
                true => Shape::circle_stroke(corners[0], 2.5, stroke),
                false => Shape::closed_line(corners.to_vec(), stroke),
            });
        }
    }
}
