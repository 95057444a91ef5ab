//! The pointer over the game in edit mode: panning, zooming, picking and dragging.
//!
//! It reads the events one by one, because a slow frame can hold a whole drag.

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Ui};
use glam::{DAffine2, DVec2};
use hotfoot_world::draw::View;
use hotfoot_world::{NodeId, NodeType, Tree, Value};

use super::EditMode;
use super::add_list::AddList;
use super::handles::{Grip, Handle};
use super::transforms::Group;
use crate::LiveGame;
use crate::inspect::Inspection;
use crate::inspector::command::{EditCommand, InspectorCommand};
use crate::inspector::gizmos::GameView;

// In points.
const HANDLE_REACH: f64 = 7.0;
const PICK_REACH: f64 = 4.0;
/// A press that moves less is a click.
const DRAG_THRESHOLD: f64 = 3.0;

const ZOOM_PER_NOTCH: f64 = 1.2;
const ZOOM_RANGE: (f64, f64) = (1.0 / 64.0, 64.0);

pub struct Gesture {
    button: PointerButton,
    /// On the screen.
    pub from: DVec2,
    pub to: DVec2,
    pub is_drag: bool,
    pub kind: GestureKind,
}

pub enum GestureKind {
    /// From this view.
    Pan(View),
    BoxSelect,
    /// `next` is the node that a click, as opposed to a drag, selects.
    Handle {
        handle: Handle,
        group: Result<Group, String>,
        to_world: DAffine2,
        next: Option<NodeId>,
    },
}

/// What the pointer's events are handled with.
struct Canvas<'a> {
    game: &'a LiveGame,
    view: GameView,
    alpha: f64,
    commands: &'a mut Vec<InspectorCommand>,
}

impl EditMode {
    /// Returns the view after any panning and zooming.
    pub(in crate::inspector) fn interact(
        &mut self,
        ui: &Ui,
        game: &LiveGame,
        (view, alpha): (GameView, f64),
        is_typing: bool,
        commands: &mut Vec<InspectorCommand>,
    ) -> GameView {
        self.selection.retain(|&id| game.inspect().tree().alive(id));
        let mut canvas = Canvas { game, view, alpha, commands };
        // The margin is the panel's resize handle.
        let is_free = |at| view.game_area.shrink(4.0).contains(at) && !is_typing;
        let (events, hovered) = ui.input(|input| (input.events.clone(), input.pointer.hover_pos()));
        let hovered = hovered.filter(|&at| is_free(at)).map(|at| view.points_to_screen(at));
        for event in events {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_free(pos) && self.gesture.is_none() =>
                {
                    let from = view.points_to_screen(pos);
                    let kind = match button {
                        PointerButton::Primary => self.press(&canvas, from, modifiers),
                        _ => GestureKind::Pan(canvas.view.view),
                    };
                    self.gesture = Some(Gesture { button, from, to: from, is_drag: false, kind });
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    if let Some(gesture) = self.gesture.take_if(|gesture| gesture.button == button) {
                        self.release(&mut canvas, gesture, pos, modifiers);
                    }
                }
                Event::PointerMoved(pos) => self.drag(&mut canvas, view.points_to_screen(pos)),
                Event::MouseWheel { unit, delta, .. } if let Some(at) = hovered => {
                    let notches = f64::from(delta.y) / if unit == MouseWheelUnit::Point { 50.0 } else { 1.0 };
                    self.zoom(canvas.view.view, at, ZOOM_PER_NOTCH.powf(notches));
                }
                Event::Zoom(factor) if let Some(at) = hovered => {
                    self.zoom(canvas.view.view, at, factor.into())
                }
                Event::WindowFocused(false) => self.gesture = None,
                _ => {}
            }
            canvas.view.view = self.view(view.view);
        }
        // The game may be moving the node, so it is put back in every frame, and last at the drag's end.
        if let Some(gesture) = &self.gesture {
            self.preview_drag(&mut canvas, gesture);
        }
        canvas.view
    }

    fn zoom(&mut self, mut view: View, at: DVec2, factor: f64) {
        let anchor = view.to_world(at);
        view.zoom = (view.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        view.origin += anchor - view.to_world(at);
        self.camera = Some(view).filter(|_| self.gesture.is_none()).or(self.camera);
    }

    fn press(&mut self, canvas: &Canvas, at: DVec2, modifiers: Modifiers) -> GestureKind {
        if modifiers.shift || modifiers.command {
            return GestureKind::BoxSelect;
        }
        let (game, view) = (canvas.game.inspect(), canvas.view);
        let nodes = pickable_at(game, view, at);
        let selected = nodes.iter().position(|id| self.selection.contains(id));
        let handle = handle_at(&self.handles(game, view, canvas.alpha), view, at).cloned();
        let (handle, next) = match (handle, selected) {
            (Some(handle), _) if !matches!(handle.grip, Grip::Move) => (handle, None),
            // Clicking again cycles through the nodes under the pointer.
            (handle, Some(index)) => {
                let next = if self.selection.len() > 1 { index } else { (index + 1) % nodes.len() };
                (handle.unwrap_or_else(|| body_handle(nodes[index], at)), Some(nodes[next]))
            }
            (Some(handle), None) => (handle, None),
            (None, None) => {
                let Some(&node) = nodes.first() else { return GestureKind::BoxSelect };
                self.select(node, false);
                (body_handle(node, at), None)
            }
        };
        // The node that was grabbed is the one that snaps.
        let grabbed: Vec<_> = self.selection.iter().copied().chain([handle.node]).collect();
        let to_world = game.tree().global_to_screen(handle.node, view.view).inverse();
        GestureKind::Handle { handle, group: Group::of(game, &grabbed), to_world, next }
    }

    fn drag(&mut self, canvas: &mut Canvas, to: DVec2) {
        let Some(gesture) = &mut self.gesture else { return };
        let was_drag = gesture.is_drag;
        gesture.to = to;
        gesture.is_drag |= to.distance(gesture.from) > DRAG_THRESHOLD * canvas.view.units_per_point();
        match &gesture.kind {
            _ if !gesture.is_drag => {}
            GestureKind::Pan(view) => {
                self.camera = Some(View {
                    origin: view.origin + view.to_world(gesture.from) - view.to_world(to),
                    ..*view
                });
            }
            GestureKind::Handle { group: Err(why), .. } if !was_drag => {
                canvas.commands.push(InspectorCommand::ShowError(why.clone()));
            }
            // A camera that follows the node would run away from the pointer.
            _ => self.camera = Some(canvas.view.view),
        }
    }

    fn preview_drag(&self, canvas: &mut Canvas, gesture: &Gesture) {
        if let GestureKind::Handle { handle, group: Ok(group), to_world, .. } = &gesture.kind
            && gesture.is_drag
        {
            let points = [handle.at, gesture.from, gesture.to].map(|point| to_world.transform_point2(point));
            canvas.commands.push(EditCommand::Preview(handle.dragged(group, points, self.snap)).into());
        }
    }

    fn release(&mut self, canvas: &mut Canvas, gesture: Gesture, pos: egui::Pos2, modifiers: Modifiers) {
        self.preview_drag(canvas, &gesture);
        let (game, view, adds) = (canvas.game.inspect(), canvas.view, modifiers.shift || modifiers.command);
        match gesture.kind {
            GestureKind::Handle { next: Some(next), .. } if !gesture.is_drag => self.select(next, false),
            GestureKind::BoxSelect if gesture.is_drag => {
                let inside =
                    inside_box(game, view.view, gesture.from.min(gesture.to), gesture.from.max(gesture.to));
                self.selection.retain(|id| adds && !inside.contains(id));
                self.selection.extend(inside);
            }
            GestureKind::BoxSelect => match pickable_at(game, view, gesture.from).first() {
                Some(&node) => self.select(node, adds),
                None => self.selection.retain(|_| adds),
            },
            GestureKind::Pan(_) if !gesture.is_drag && gesture.button == PointerButton::Secondary => {
                self.right_click(canvas, gesture.from, pos);
            }
            _ => {}
        }
    }

    fn right_click(&mut self, canvas: &mut Canvas, at: DVec2, pos: egui::Pos2) {
        let (game, view) = (canvas.game.inspect(), canvas.view);
        match handle_at(&self.handles(game, view, canvas.alpha), view, at) {
            Some(Handle {
                node, grip: Grip::Point { name, list: Some(list), index, is_new: false }, ..
            }) if list.len() > 2 => {
                let rest = Value::list([&list[..*index], &list[index + 1..]].concat());
                canvas.commands.push(EditCommand::Preview(vec![(*node, name.clone(), rest)]).into());
            }
            Some(Handle { node, grip: Grip::Point { name, .. }, .. }) => {
                self.is_offset.entry((*node, name.clone())).and_modify(|is_offset| *is_offset ^= true);
            }
            _ => {
                let open = |root| {
                    AddList::new(canvas.game, root, self.snap.place_under(game, root, view.view, at), pos)
                };
                self.add_list = game.scene_root().map(open);
            }
        }
    }
}

fn body_handle(node: NodeId, at: DVec2) -> Handle {
    Handle { node, grip: Grip::Move, at, space: DAffine2::IDENTITY }
}

pub(super) fn handle_at(handles: &[Handle], view: GameView, at: DVec2) -> Option<&Handle> {
    let near = handles.iter().rev().filter(|it| it.at.distance(at) <= HANDLE_REACH * view.units_per_point());
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
}

/// Whether the node is a backdrop, or cannot be seen. Those are selected in the tree, or every click would hit one.
fn is_passed_over(game: Inspection, tree: &Tree, id: NodeId, view: View) -> bool {
    use NodeType::{Screen, TileMap, TouchButton, TouchStick};
    let fills_screen = tree.node_type(id).property("anchor").is_some()
        && game.footprint(id, view, 1.0).area() > view.size.element_product() / 2.0;
    let is_clear = |id| tree.tint(id).to_bytes()[3] == 0 || !tree.visible(id);
    tree.depth(id) <= 1
        || matches!(tree.node_type(id), TileMap | Screen | TouchButton | TouchStick)
        || fills_screen
        || tree.ancestry(id).any(is_clear)
}

/// The outermost instance that the node is part of, unless that is a backdrop such as a whole level.
fn instance_of(game: Inspection, tree: &Tree, id: NodeId, view: View) -> Option<NodeId> {
    let is_instance = |&above: &NodeId| game.is_instance(above) && !is_passed_over(game, tree, above, view);
    tree.ancestry(id).filter(is_instance).last()
}

fn pickable_at(game: Inspection, view: GameView, at: DVec2) -> Vec<NodeId> {
    let tree = game.tree();
    let mut hits = game.nodes_at(at, PICK_REACH * view.units_per_point(), view.view);
    hits.retain(|&id| !is_passed_over(game, &tree, id, view.view));
    // What a script or a map has put there cannot be moved, so it must not hide what can.
    hits.sort_by_cached_key(|&id| game.require_in_file(id).is_err());
    let mut seen = std::collections::BTreeSet::new();
    let nodes =
        hits.into_iter().flat_map(|id| instance_of(game, &tree, id, view.view).into_iter().chain([id]));
    nodes.filter(|&id| seen.insert(id)).collect()
}

/// The outermost nodes of the scene's file whose origins are in a box on the screen.
fn inside_box(game: Inspection, view: View, low: DVec2, high: DVec2) -> Vec<NodeId> {
    let (tree, mut found) = (game.tree(), Vec::new());
    let mut walk = tree.walk(game.scene_root().unwrap_or(tree.top()));
    while let Some(id) = walk.next() {
        let at = tree.global_to_screen(id, view).transform_point2(tree.shown_transform(id).translation);
        // A plain node at its parent's origin only groups others.
        let is_folder = tree.node_type(id) == NodeType::Node && tree.position(id) == DVec2::ZERO;
        let is_inside = at.clamp(low, high) == at && !is_folder;
        if is_inside && !is_passed_over(game, &tree, id, view) && game.require_in_file(id).is_ok() {
            found.push(id);
            walk.skip_children();
        }
    }
    found
}
