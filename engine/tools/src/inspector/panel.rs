//! The side panel: its tabs, and the selected node.

use egui::{Button, Frame, Panel, TextEdit, Ui};
use hotfoot_world::{NodeId, NodeType, Tree};

use super::command::{EditCommand, InspectorCommand};
use super::data_view::DataView;
use super::input_view::InputView;
use super::node_view::NodeView;
use super::profiler_view::ProfilerView;
use super::theme;
use super::tree_view::TreeView;
use crate::LiveGame;
use crate::inspect::Inspection;

/// The fraction of the panel's height that the tree starts with.
const TREE_HEIGHT_FRACTION: f32 = 0.24;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Scene,
    Data,
    Input,
    Speed,
}

struct SelectedNode {
    id: NodeId,
    /// The root and the path find the node again after its scene restarts.
    root: NodeId,
    path: String,
}

#[derive(Default)]
pub struct SidePanel {
    pub tab: Tab,
    /// Whether the next click in the game selects a node, even if the game uses clicks.
    pub is_picking: bool,
    pub node: NodeView,
    pub profiler: ProfilerView,
    input: InputView,
    pub tree: TreeView,
    pub data: DataView,
    selected: Option<SelectedNode>,
}

impl SidePanel {
    /// The selected node. It may have been freed, or may not exist yet at this point of the timeline.
    pub fn selected(&self) -> Option<NodeId> {
        self.selected.as_ref().map(|selected| selected.id)
    }

    pub fn select(&mut self, game: Inspection, id: NodeId) {
        let tree = game.tree();
        if tree.alive(id) {
            self.set_selected(&tree, id);
            self.tree.reveal(&tree, id);
            self.tab = Tab::Scene;
        }
    }

    pub fn deselect(&mut self) {
        self.selected = None;
    }

    fn set_selected(&mut self, tree: &Tree, id: NodeId) {
        let root = tree.ancestry(id).find(|&above| tree.depth(above) == 1).unwrap_or(id);
        self.selected = Some(SelectedNode { id, root, path: tree.path(id) });
    }

    /// If no live node is selected, selects the likeliest player: a mover or a node with tunables, preferably one that
    /// is named "player".
    pub fn select_default(&mut self, game: Inspection) {
        let tree = game.tree();
        let rank = |&id: &NodeId| {
            let is_mover = tree.node_type(id) == NodeType::CharacterMover;
            let has_tunables = game.has_tunables(id);
            (
                !has_tunables && !is_mover,
                !tree.name(id).eq_ignore_ascii_case("player"),
                !has_tunables,
                !is_mover,
            )
        };
        if self.selected().is_none_or(|id| !tree.alive(id))
            && let Some(scene) = tree.children(tree.top()).last()
            && let Some(id) = tree.walk(scene).min_by_key(rank)
        {
            self.select(game, id);
        }
    }

    pub fn reselect_after_restart(&mut self, tree: &Tree) {
        let lost =
            self.selected.as_ref().filter(|selected| !tree.alive(selected.id) && !tree.alive(selected.root));
        if let Some(id) = lost.and_then(|selected| tree.find(tree.top(), &selected.path)) {
            self.set_selected(tree, id);
            self.tree.reveal(tree, id);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        live: &LiveGame,
        is_typing: bool,
        commands: &mut Vec<InspectorCommand>,
    ) {
        let game = live.inspect();
        ui.horizontal(|ui| {
            for (tab, title) in
                [(Tab::Scene, "Scene"), (Tab::Data, "Data"), (Tab::Input, "Input"), (Tab::Speed, "Speed")]
            {
                ui.selectable_value(&mut self.tab, tab, title);
            }
            let hint = if is_typing { "Esc ends typing" } else { "F1 closes" };
            theme::right_aligned(ui, |ui| ui.label(theme::small(hint)));
        });
        ui.add_space(2.0);
        match self.tab {
            Tab::Scene => self.scene(ui, game, commands),
            Tab::Data => self.data.show(ui, live, commands),
            Tab::Input => self.input.show(ui, &game.input()),
            Tab::Speed => self.profiler.show(ui, game.tree().node_count()),
        }
    }

    fn scene(&mut self, ui: &mut Ui, game: Inspection, commands: &mut Vec<InspectorCommand>) {
        let tree = game.tree();
        ui.horizontal(|ui| {
            theme::right_aligned(ui, |ui| {
                let edit = ui.add(Button::new("Edit").selected(self.tree.selection.is_some()));
                if edit.on_hover_text("Move, add and delete nodes, and save the scene (F10)").clicked() {
                    commands.push(EditCommand::Toggle.into());
                }
                let pick = ui.add(Button::new("Pick").selected(self.is_picking));
                if pick.on_hover_text("Select a node by clicking it in the game (F2)").clicked() {
                    commands.push(InspectorCommand::TogglePicking);
                }
                let search = TextEdit::singleline(&mut self.tree.search).char_limit(200);
                let search = search.hint_text("Search by name, type or script").desired_width(f32::INFINITY);
                self.tree.is_search_new |= ui.add(search).changed();
            });
        });
        let height = ui.available_height();
        let frame = Frame::new().inner_margin(egui::Margin { bottom: 6, ..Default::default() });
        let list =
            Panel::top("tree").frame(frame).resizable(true).default_size(height * TREE_HEIGHT_FRACTION);
        let selected = self.selected();
        let clicked =
            list.size_range(height * 0.1..=height * 0.8).show(ui, |ui| self.tree.show(ui, &tree, selected));
        if let Some(id) = clicked.inner {
            self.set_selected(&tree, id);
        }
        ui.add_space(6.0);
        match &self.selected {
            Some(selected) if tree.alive(selected.id) => self.node.show(ui, game, selected.id, commands),
            Some(selected) => _ = theme::note(ui, format!("{} is not there at this moment.", selected.path)),
            None => _ = theme::note(ui, "Select a node above, or click one in the game."),
        }
    }
}
