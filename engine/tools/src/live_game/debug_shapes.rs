//! Debug drawing: collision shapes, joints, contacts and normals, drawn over the game.

use glam::DVec2;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::{Color, NodeType};

use super::LiveGame;
use hotfoot_game::host::HostAccess;
use hotfoot_game::state::GameState;

/// In screen units.
const LINE_WIDTH: f64 = 1.0;
const NORMAL_LENGTH: f64 = 14.0;
const CONTACT_SIZE: f64 = 4.0;

const CONTACT: Color = Color::new(1.0, 0.25, 0.3, 1.0);

fn color_of(body: NodeType) -> Color {
    match body {
        NodeType::CharacterMover => Color::new(0.4, 1.0, 0.45, 1.0),
        NodeType::DynamicBody => Color::new(1.0, 0.65, 0.2, 1.0),
        NodeType::Joint => Color::new(1.0, 1.0, 0.4, 1.0),
        NodeType::Area => Color::new(1.0, 0.5, 1.0, 1.0),
        _ => Color::new(0.3, 0.85, 1.0, 1.0),
    }
}

impl LiveGame {
    /// Adds the shapes to a list that [`Game::draw`](hotfoot_game::Game::draw) has just built.
    pub fn draw_collision_shapes(&self, view: View, alpha: f64, list: &mut DrawList) {
        let state = self.game.vm.state();
        draw(&state, state.tree.camera_view(view, alpha), list);
    }
}

fn draw(GameState { tree, physics, .. }: &GameState, view: View, list: &mut DrawList) {
    let (low, high) = view.bounds();
    for outline in physics.outlines(tree, low, high) {
        let (color, points) = (color_of(tree.node_type(outline.node)), &outline.points);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            list.line(from, to, color, LINE_WIDTH);
        }
        if let Some(side) = outline.one_way {
            let center = points.iter().sum::<DVec2>() / points.len() as f64;
            list.line(center, center + side * NORMAL_LENGTH / view.zoom, color, LINE_WIDTH);
        }
    }
    for contact in physics.contacts(tree) {
        let half = DVec2::X * CONTACT_SIZE / 2.0 / view.zoom;
        list.line(contact.point - half, contact.point + half, CONTACT, CONTACT_SIZE);
        list.line(
            contact.point,
            contact.point + contact.normal * NORMAL_LENGTH / view.zoom,
            CONTACT,
            LINE_WIDTH,
        );
    }
}
