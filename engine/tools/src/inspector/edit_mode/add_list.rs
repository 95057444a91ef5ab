//! The searchable list of node types, scenes and images that can be added.

use egui::{Button, Id, Key, Popup, PopupCloseBehavior, Pos2, ScrollArea, TextEdit, Ui};
use glam::DVec2;
use hotfoot_world::{NodeId, NodeType};

use crate::LiveGame;
use crate::editor::NewNode;
use crate::inspect::ListedFile;
use crate::inspector::command::{EditCommand, InspectorCommand};
use crate::inspector::theme::{self, ROW_HEIGHT};

// In points.
const WIDTH: f32 = 300.0;
const LIST_HEIGHT: f32 = 280.0;

pub struct AddList {
    parent: NodeId,
    /// The new node's.
    position: DVec2,
    corner: Pos2,
    search: String,
    all: Vec<NewNode>,
    is_new: bool,
}

/// Where it comes from, or what it is.
fn detail(new: &NewNode) -> &str {
    match new {
        NewNode::Type(_) => "",
        NewNode::Scene(path) | NewNode::Image(path) => path,
    }
}

impl AddList {
    pub fn new(game: &LiveGame, parent: NodeId, position: DVec2, corner: Pos2) -> Self {
        let files = |kind| game.inspect().list_files(&*game.documents().files(), kind).into_iter();
        let types = NodeType::ALL.iter().copied().map(NewNode::Type);
        let all = types
            .chain(files(ListedFile::Scene).map(NewNode::Scene))
            .chain(files(ListedFile::Image).map(NewNode::Image));
        Self { parent, position, corner, search: String::new(), all: all.collect(), is_new: true }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) -> bool {
        let (id, tree) = (Id::unique("add list"), game.inspect().tree());
        let open = self.is_new.then_some(egui::SetOpenCommand::Bool(true));
        // The click that opens it is outside it.
        let closing = if self.is_new {
            PopupCloseBehavior::IgnoreClicks
        } else {
            PopupCloseBehavior::CloseOnClickOutside
        };
        let popup = Popup::new(id, ui.ctx().clone(), self.corner, ui.layer_id())
            .open_memory(open)
            .close_behavior(closing);
        let shown = popup.width(WIDTH).show(|ui| {
            ui.set_width(WIDTH);
            theme::note(
                ui,
                format!(
                    "Add to {}",
                    tree.alive(self.parent).then(|| tree.name(self.parent)).map_or("", |name| name)
                ),
            );
            self.list(ui)
        });
        self.is_new = false;
        if let Some(new) = shown.and_then(|shown| shown.inner) {
            commands.push(EditCommand::Add { parent: self.parent, new, position: self.position }.into());
            Popup::close_id(ui.ctx(), id);
        }
        Popup::is_id_open(ui.ctx(), id)
    }

    fn list(&mut self, ui: &mut Ui) -> Option<NewNode> {
        let search = TextEdit::singleline(&mut self.search).hint_text("Search types, scenes and images");
        ui.add(search.char_limit(200).desired_width(f32::INFINITY)).request_focus();
        let search = self.search.trim().to_lowercase();
        let has_words = |new: &&NewNode| {
            let text = format!("{} {}", new.name(), detail(new)).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        let mut rows: Vec<_> = self.all.iter().filter(has_words).collect();
        rows.sort_by_cached_key(|new| {
            let name = new.name().to_lowercase();
            (name != search, !name.starts_with(&search))
        });
        let mut chosen = rows.first().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for index in visible {
                let new = rows[index];
                let button = Button::selectable(index == 0 && !search.is_empty(), &*new.name()).truncate();
                let path = theme::small(detail(new).trim_start_matches("assets/"));
                let mut response =
                    ui.add(button.right_text(path).min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)));
                if let NewNode::Type(node_type) = new {
                    response = response.on_hover_text(node_type.help());
                }
                chosen = chosen.or(response.clicked().then_some(new));
            }
        });
        chosen.cloned()
    }
}
