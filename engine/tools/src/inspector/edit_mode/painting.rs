//! What edit mode draws over the game: the grid, collision shapes, the selection and its handles.

use std::f64::consts::TAU;

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, dvec2};
use hotfoot_world::{NodeData, NodeId, ShapeKind};

use super::EditMode;
use super::canvas::{Gesture, GestureKind, handle_at};
use super::handles::{Grip, Handle, light_radius};
use super::transforms::Snap;
use crate::LiveGame;
use crate::inspect::Inspection;
use crate::inspector::gizmos::{GameView, HALO, draw_selection};
use crate::inspector::theme::{BLUE, GREEN, SMALL_SIZE, UNSAVED};

/// In points. A finer grid is drawn with every second line left out, and so on.
const MIN_CELL: f64 = 8.0;
/// Beyond these, outlines would only slow the frame down.
const MAX_OUTLINES: usize = 1000;

impl EditMode {
    pub(in crate::inspector) fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        game: &LiveGame,
        view: GameView,
        alpha: f64,
    ) {
        let inspection = game.inspect();
        if let Snap::Grid(side) = self.snap {
            draw_grid(painter, view, side.into());
        }
        let tree = inspection.tree();
        let shapes = tree
            .walk(tree.top())
            .filter_map(|id| outline(inspection, id, view, self.selection.contains(&id)));
        let shown = shapes.filter(|points| Rect::from_points(points).intersects(painter.clip_rect()));
        let stroke = Stroke::new(1.0, GREEN.gamma_multiply(0.7));
        painter.extend(shown.take(MAX_OUTLINES).map(|points| Shape::line(points, stroke)));
        self.selection
            .iter()
            .take(MAX_OUTLINES)
            .for_each(|&id| draw_selection(painter, game, id, view, alpha));

        // A handle at the picture's edge stays whole.
        let painter = &ui.painter().with_clip_rect(view.game_area);
        let handles = self.handles(inspection, view, alpha);
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|&at| view.game_area.contains(at));
        let hovered = pointer.and_then(|at| handle_at(&handles, view, view.points_to_screen(at)));
        for handle in &handles {
            draw_handle(painter, handle, view, hovered.is_some_and(|it| std::ptr::eq(it, handle)));
        }
        match &self.gesture {
            Some(Gesture { kind: GestureKind::BoxSelect, from, to, is_drag: true, .. }) => {
                let rect = Rect::from_two_pos(view.screen_to_points(*from), view.screen_to_points(*to));
                painter.rect(rect, 0, BLUE.gamma_multiply(0.15), Stroke::new(1.0, BLUE), StrokeKind::Inside);
            }
            Some(Gesture { is_drag: true, .. }) => ui.set_cursor_icon(CursorIcon::Grabbing),
            _ if hovered.is_some() => ui.set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
    }
}

fn draw_grid(painter: &Painter, view: GameView, mut side: f64) {
    while side * view.view.zoom < MIN_CELL * view.units_per_point()
        && side.is_finite()
        && view.view.zoom > 0.0
    {
        side *= 2.0;
    }
    let ((low, high), to_screen) = (view.view.bounds(), view.view.world_to_screen());
    let lines = |low: f64, high: f64| {
        ((low / side).ceil() as i64..=(high / side) as i64).take(4096).map(move |it| it as f64 * side)
    };
    let upright = lines(low.x, high.x).map(|x| [low.with_x(x), high.with_x(x)]);
    for ends in upright.chain(lines(low.y, high.y).map(|y| [low.with_y(y), high.with_y(y)])) {
        let ends = ends.map(|end| view.screen_to_points(to_screen.transform_point2(end)));
        painter.line_segment(ends, Stroke::new(1.0, Color32::from_rgba_unmultiplied(160, 160, 160, 40)));
    }
}

/// The line round a collision shape, or round the reach of a selected light.
fn outline(game: Inspection, id: NodeId, view: GameView, is_selected: bool) -> Option<Vec<Pos2>> {
    const SIDES: u32 = 32;
    let capsule = |radius: f64, height: f64| {
        let ways =
            (0..=SIDES).map(|step| DVec2::from_angle((f64::from(step) + 0.5) * TAU / f64::from(SIDES)));
        ways.map(|way| way * radius + dvec2(0.0, (height / 2.0 - radius).max(0.0) * way.y.signum())).collect()
    };
    let tree = game.tree();
    let points: Vec<DVec2> = match tree.node_data(id) {
        NodeData::Light(_) if is_selected => capsule(light_radius(&tree, id), 0.0),
        NodeData::CollisionShape(it) => match it.shape {
            ShapeKind::Circle => capsule(it.radius, 0.0),
            ShapeKind::Capsule => capsule(it.radius, it.height),
            ShapeKind::Rectangle => [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]]
                .map(|side| DVec2::from_array(side) * it.size / 2.0)
                .into(),
            ShapeKind::Polygon => it.points.iter().chain(it.points.first()).copied().collect(),
            ShapeKind::Segment => it.points.to_vec(),
        },
        _ => return None,
    };
    let to_screen = tree.global_to_screen(id, view.view) * tree.global_transform(id);
    Some(points.into_iter().map(|point| view.screen_to_points(to_screen.transform_point2(point))).collect())
}

fn draw_handle(painter: &Painter, handle: &Handle, view: GameView, is_hovered: bool) {
    let (at, border) = (view.screen_to_points(handle.at), Stroke::new(1.5, HALO));
    let color = |usual| if is_hovered { UNSAVED } else { usual };
    match &handle.grip {
        Grip::Move => {
            for stroke in [Stroke::new(4.0, HALO), Stroke::new(1.5, color(Color32::WHITE))] {
                painter.extend(
                    [vec2(5.0, 0.0), vec2(0.0, 5.0)]
                        .map(|arm| Shape::line_segment([at - arm, at + arm], stroke)),
                );
            }
        }
        Grip::Turn => _ = painter.circle(at, 4.5, HALO, Stroke::new(2.0, color(BLUE))),
        Grip::Scale(_) | Grip::Size { .. } | Grip::Length { .. } => {
            let fill = color(if matches!(handle.grip, Grip::Scale(_)) { Color32::WHITE } else { GREEN });
            painter.rect(Rect::from_center_size(at, vec2(6.0, 6.0)), 0, fill, border, StrokeKind::Outside);
        }
        Grip::Point { name, index, is_new, .. } => {
            painter.circle(at, if *is_new { 2.5 } else { 4.5 }, color(GREEN), border);
            if *index == 0 && &**name != "points" {
                let font = FontId::proportional(SMALL_SIZE);
                for (offset, color) in [(vec2(9.0, 1.0), Color32::BLACK), (vec2(8.0, 0.0), GREEN)] {
                    painter.text(at + offset, Align2::LEFT_CENTER, name, font.clone(), color);
                }
            }
        }
    }
}
