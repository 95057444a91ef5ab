//! The live scene tree, with search. The list is virtualised (only visible rows are laid out), and its rows are cached
//! until the tree changes.

use std::collections::BTreeSet;

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};
use hotfoot_world::{NodeId, Tree};

use super::command::EditCommand;
use super::theme::{self, BLUE, BODY_SIZE, DIM, INSET, RAISED, ROUNDING, SELECTED, SMALL_SIZE, TEXT};

// In points.
const ROW_HEIGHT: f32 = 18.0;
const INDENT: f32 = 13.0;
/// Deeper rows are indented no further, or their names would leave the panel.
const MAX_INDENTS: usize = 12;

#[derive(Default)]
pub struct TreeView {
    pub search: String,
    /// Whether the list scrolls to the top in the next frame.
    pub is_search_new: bool,
    /// In edit mode, all selected nodes. Rows can then be dragged.
    pub selection: Option<Vec<NodeId>>,
    /// What clicks and drags ask of the edit mode.
    pub commands: Vec<EditCommand>,
    /// The nodes that are not in their default state. The last root (the scene's) starts expanded, and others
    /// collapsed.
    toggled: BTreeSet<NodeId>,
    rows: Vec<NodeId>,
    /// The cache key of `rows`: the tree's version stamp and the search text.
    cache_key: Option<(u64, String)>,
    /// The node to scroll into view in the next frame.
    scroll_target: Option<NodeId>,
}

impl TreeView {
    /// Expands a node's ancestors and scrolls to it.
    pub fn reveal(&mut self, tree: &Tree, id: NodeId) {
        tree.ancestry(id).skip(1).for_each(|above| self.set_expanded(tree, above, true));
        if !matches(tree, id, &words(&self.search)) {
            self.search.clear();
        }
        self.scroll_target = Some(id);
    }

    fn is_expanded(&self, tree: &Tree, id: NodeId) -> bool {
        (tree.depth(id) <= 1 && tree.next_sibling(id).is_none()) != self.toggled.contains(&id)
    }

    fn set_expanded(&mut self, tree: &Tree, id: NodeId, open: bool) {
        if self.is_expanded(tree, id) != open && !self.toggled.remove(&id) {
            self.toggled.insert(id);
        }
        self.cache_key = None;
    }

    fn update_rows(&mut self, tree: &Tree) {
        let wanted = Some((tree.structure_version(), self.search.clone()));
        if self.cache_key == wanted {
            return;
        }
        self.cache_key = wanted;
        self.rows.clear();
        let (words, mut walk) = (words(&self.search), tree.walk(tree.top()));
        walk.next();
        while let Some(id) = walk.next() {
            if matches(tree, id, &words) {
                self.rows.push(id);
            }
            if words.is_empty() && !self.is_expanded(tree, id) {
                walk.skip_children();
            }
        }
    }

    /// Returns the node that was clicked.
    pub fn show(&mut self, ui: &mut Ui, tree: &Tree, selected: Option<NodeId>) -> Option<NodeId> {
        self.update_rows(tree);
        ui.painter().rect_filled(ui.available_rect_before_wrap(), ROUNDING, INSET);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("tree").auto_shrink(false).min_scrolled_height(0.0);
        if std::mem::take(&mut self.is_search_new) {
            area = area.vertical_scroll_offset(0.0);
        }
        if let Some(row) =
            self.scroll_target.take().and_then(|id| self.rows.iter().position(|&row| row == id))
        {
            let centered = (row as f32 + 0.5) * ROW_HEIGHT - ui.available_height() / 2.0;
            area = area.vertical_scroll_offset(centered.max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, visible| {
            for id in visible.map(|row| self.rows[row]).collect::<Vec<_>>() {
                clicked = clicked.or(self
                    .row(
                        ui,
                        tree,
                        id,
                        self.selection.as_ref().map_or(selected == Some(id), |all| all.contains(&id)),
                    )
                    .then_some(id));
            }
            if self.rows.is_empty() && !self.search.is_empty() {
                ui.add_space(ROW_HEIGHT);
                ui.vertical_centered(|ui| theme::note(ui, "No node has such a name, type or script."));
            }
        });
        clicked
    }

    /// Draws one row, and returns whether it was clicked.
    fn row(&mut self, ui: &mut Ui, tree: &Tree, id: NodeId, is_selected: bool) -> bool {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let sense = if self.selection.is_some() { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(rect, ui.scope_id().with(id), sense);
        let painter = ui.painter_at(rect);
        if is_selected || response.hovered() {
            painter.rect_filled(
                rect,
                ROUNDING,
                if is_selected { SELECTED.gamma_multiply(0.7) } else { RAISED },
            );
        }
        let is_searching = !self.search.trim().is_empty();
        let indents = if is_searching { 0 } else { (tree.depth(id) - 1).min(MAX_INDENTS) };
        let left = rect.left() + INDENT * (indents as f32 + 1.4);
        let mut is_on_arrow = false;
        if !is_searching && tree.first_child(id).is_some() {
            let is_open = self.is_expanded(tree, id);
            let arrow = Rect::from_center_size(pos2(left - INDENT * 0.7, rect.center().y), vec2(7.0, 6.0));
            let turn = if is_open { 0.0 } else { -std::f32::consts::FRAC_PI_2 };
            painter.add(Shape::rotated_triangle(arrow, turn, DIM));
            is_on_arrow = response.interact_pointer_pos().is_some_and(|pointer| pointer.x < left);
            if (response.clicked() && is_on_arrow) || response.double_clicked() {
                self.set_expanded(tree, id, !is_open);
            }
        }
        let text = |x, align, text: &str, size, color| {
            painter.text(pos2(x, rect.center().y), align, text, FontId::proportional(size), color)
        };
        let name = text(
            left,
            Align2::LEFT_CENTER,
            tree.name(id),
            BODY_SIZE,
            if tree.visible(id) { TEXT } else { DIM },
        );
        let mut after = name.right() + 7.0;
        if tree.script(id).is_some() {
            painter.circle(pos2(after + 1.0, rect.center().y + 0.5), 2.5, BLUE, Stroke::NONE);
            after += 10.0;
        }
        let parent = tree.parent(id).filter(|_| is_searching && tree.depth(id) > 1);
        let place = parent.map(|parent| format!(" in {}", tree.path(parent))).unwrap_or_default();
        text(after, Align2::LEFT_CENTER, &format!("{}{place}", tree.node_type(id)), SMALL_SIZE, DIM);
        let is_clicked = response.clicked() && !is_on_arrow;
        if self.selection.is_some() {
            let toggles = ui.input(|input| input.modifiers.command || input.modifiers.shift);
            self.commands.extend(is_clicked.then_some(EditCommand::Select { node: id, toggles }));
            self.drag_and_drop(ui, tree, id, &response, left);
        }
        is_clicked
    }

    /// A node that is dropped on a row's middle becomes its child, and on its top or bottom edge its sibling.
    fn drag_and_drop(&mut self, ui: &Ui, tree: &Tree, id: NodeId, row: &egui::Response, left: f32) {
        row.dnd_set_drag_payload(id);
        let dragged = row.dnd_hover_payload::<NodeId>().map(|node| *node).filter(|&node| node != id);
        let Some((node, pointer)) = dragged.zip(ui.input(|input| input.pointer.interact_pos())) else {
            return;
        };
        let (rect, stroke) = (row.rect.with_min_x(left), Stroke::new(2.0, BLUE));
        let (parent, before, edge) =
            match (tree.parent(id).filter(|_| tree.depth(id) > 1), (pointer.y - rect.top()) / ROW_HEIGHT) {
                (Some(parent), ..0.28) => (parent, Some(id), Some(rect.top())),
                (_, 0.72..) if self.is_expanded(tree, id) && tree.first_child(id).is_some() => {
                    (id, tree.first_child(id), Some(rect.bottom()))
                }
                (Some(parent), 0.72..) => (parent, tree.next_sibling(id), Some(rect.bottom())),
                _ => (id, None, None),
            };
        match edge {
            Some(y) => ui.painter().hline(rect.x_range(), y, stroke),
            None => ui.painter().rect_stroke(row.rect, ROUNDING, stroke, egui::StrokeKind::Inside),
        };
        self.commands.extend(row.dnd_release_payload::<NodeId>().map(|_| EditCommand::Move {
            node,
            parent,
            before,
        }));
    }
}

fn words(search: &str) -> Vec<String> {
    search.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether each word is in the node's name, type or script.
fn matches(tree: &Tree, id: NodeId, words: &[String]) -> bool {
    words.iter().all(|word| {
        contains(tree.name(id), word)
            || contains(tree.node_type(id).name(), word)
            || tree.script(id).is_some_and(|script| contains(script, word))
    })
}

/// A case-insensitive search for `word`, which is in lower case. ASCII text needs no allocation.
fn contains(text: &str, word: &str) -> bool {
    match text.is_ascii() {
        true => text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes())),
        false => text.to_lowercase().contains(word),
    }
}

#[cfg(test)]
mod tests {
    use hotfoot_world::NodeType;

    use super::*;

    #[test]
    fn of_fifty_thousand_nodes_a_search_lists_those_that_match_and_a_frame_draws_the_visible_ones() {
        let mut tree = Tree::new();
        let root = tree.add(tree.top(), NodeType::Node).unwrap();
        let crowd = tree.add(root, NodeType::Node).unwrap();
        let all: Vec<_> = (0..50_000).map(|_| tree.add(crowd, NodeType::Sprite).unwrap()).collect();
        tree.set_name(all[40_000], "Élan Vital".into()).unwrap();
        let mut view = TreeView::default();
        let mut rows = |search: &str| {
            view.search = search.to_owned();
            view.update_rows(&tree);
            view.rows.clone()
        };
        assert_eq!(rows(""), [root, crowd]);
        assert_eq!(rows("SPRITE"), all);
        assert_eq!(rows(" sprite éLAN "), [all[40_000]]);

        view.reveal(&tree, all[7]);
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(300.0, 200.0)));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = egui::Context::default().run_ui(input, |ui| _ = view.show(ui, &tree, None));
        output.textures_delta.clear();
        assert_eq!((view.search.as_str(), view.rows.len()), ("", 50_002));
        assert!((10..100).contains(&output.shapes.len()), "{}", output.shapes.len());
    }
}
