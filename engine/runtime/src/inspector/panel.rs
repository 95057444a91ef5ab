//! The side panel: its tabs, and which node is chosen.

use egui::{Button, Frame, Panel, TextEdit, Ui};
use hotfoot_game::inspect::Inspection;
use hotfoot_world::{NodeId, NodeType, Tree};

use super::command::Command;
use super::input_view::InputView;
use super::node_view::NodeView;
use super::speed_view::SpeedView;
use super::theme;
use super::tree_view::TreeView;

/// The part of the panel's height that the tree starts with.
const TREE_SHARE: f32 = 0.24;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Scene,
    Input,
    Speed,
}

struct Chosen {
    id: NodeId,
    /// These find it again once its scene has been restarted.
    root: NodeId,
    path: String,
}

#[derive(Default)]
pub struct SidePanel {
    pub tab: Tab,
    /// The next click in the game chooses a node, even if the game has a use for it.
    pub is_picking: bool,
    pub node: NodeView,
    pub speed: SpeedView,
    input: InputView,
    tree: TreeView,
    chosen: Option<Chosen>,
}

impl SidePanel {
    /// It may have been freed, or not be there yet at this point of the timeline.
    pub fn chosen(&self) -> Option<NodeId> {
        self.chosen.as_ref().map(|chosen| chosen.id)
    }

    pub fn choose(&mut self, game: Inspection, id: NodeId) {
        let tree = game.tree();
        if tree.alive(id) {
            self.remember(&tree, id);
            self.tree.reveal(&tree, id);
            self.tab = Tab::Scene;
        }
    }

    fn remember(&mut self, tree: &Tree, id: NodeId) {
        let root = tree.ancestry(id).find(|&above| tree.depth(above) == 1).unwrap_or(id);
        self.chosen = Some(Chosen { id, root, path: tree.path(id) });
    }

    /// Chooses what is likeliest to be the scene's player: a mover or a node with tunables, by that name if possible.
    pub fn choose_if_none(&mut self, game: Inspection) {
        let tree = game.tree();
        let unlikeliness = |&id: &NodeId| {
            let is_mover = tree.node_type(id) == NodeType::CharacterMover;
            let has_tunables = game.has_tunables(id);
            (
                !has_tunables && !is_mover,
                !tree.name(id).eq_ignore_ascii_case("player"),
                !has_tunables,
                !is_mover,
            )
        };
        if self.chosen().is_none_or(|id| !tree.alive(id))
            && let Some(scene) = tree.children(tree.top()).last()
            && let Some(id) = tree.walk(scene).min_by_key(unlikeliness)
        {
            self.choose(game, id);
        }
    }

    pub fn follow_restart(&mut self, tree: &Tree) {
        let lost = self.chosen.as_ref().filter(|chosen| !tree.alive(chosen.id) && !tree.alive(chosen.root));
        if let Some(id) = lost.and_then(|chosen| tree.find(tree.top(), &chosen.path)) {
            self.remember(tree, id);
            self.tree.reveal(tree, id);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, game: Inspection, is_typing: bool, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            for (tab, title) in [(Tab::Scene, "Scene"), (Tab::Input, "Input"), (Tab::Speed, "Speed")] {
                ui.selectable_value(&mut self.tab, tab, title);
            }
            let hint = if is_typing { "Esc ends typing" } else { "F1 closes" };
            theme::from_right(ui, |ui| ui.label(theme::small(hint)));
        });
        ui.add_space(2.0);
        match self.tab {
            Tab::Scene => self.scene(ui, game, commands),
            Tab::Input => self.input.show(ui, &game.input()),
            Tab::Speed => self.speed.show(ui, game.tree().node_count()),
        }
    }

    fn scene(&mut self, ui: &mut Ui, game: Inspection, commands: &mut Vec<Command>) {
        let tree = game.tree();
        ui.horizontal(|ui| {
            theme::from_right(ui, |ui| {
                let pick = ui.add(Button::new("Pick").selected(self.is_picking));
                if pick.on_hover_text("Choose a node by clicking it in the game (F2)").clicked() {
                    commands.push(Command::TogglePicking);
                }
                let search = TextEdit::singleline(&mut self.tree.search).char_limit(200);
                let search = search.hint_text("Search by name, type or script").desired_width(f32::INFINITY);
                self.tree.is_search_new |= ui.add(search).changed();
            });
        });
        let height = ui.available_height();
        let frame = Frame::new().inner_margin(egui::Margin { bottom: 6, ..Default::default() });
        let list = Panel::top("tree").frame(frame).resizable(true).default_size(height * TREE_SHARE);
        let chosen = self.chosen();
        let clicked =
            list.size_range(height * 0.1..=height * 0.8).show(ui, |ui| self.tree.show(ui, &tree, chosen));
        if let Some(id) = clicked.inner {
            self.remember(&tree, id);
        }
        ui.add_space(6.0);
        match &self.chosen {
            Some(chosen) if tree.alive(chosen.id) => self.node.show(ui, game, chosen.id, commands),
            Some(chosen) => _ = theme::note(ui, format!("{} is not there at this moment.", chosen.path)),
            None => _ = theme::note(ui, "Choose a node above, or click one in the game."),
        }
    }
}
