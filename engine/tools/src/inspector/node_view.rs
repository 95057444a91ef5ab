//! The property panel: the selected node's tunables, fields and properties.

use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, Ui};
use hotfoot_world::{NodeId, Value};

use super::command::InspectorCommand;
use super::editors::{edit, format_value};
use super::theme::{self, BLUE, GREEN, INSET, RED, TEXT, UNSAVED};
use crate::inspect::{Inspection, MemberKind, NodeMember, UNIFORM_PREFIX, WriteDestination};

/// The fraction of a row's width that the name takes.
const NAME_WIDTH_FRACTION: f32 = 0.38;

/// A property that was edited here and is not yet written back. Tunables need no record: they are compared with the
/// value in their file.
struct UnsavedEdit {
    before: Value,
    /// The value in the files at the time of the edit. If that changes, the edit is forgotten.
    file_value: Option<Value>,
}

#[derive(Default)]
pub struct NodeView {
    unsaved_edits: BTreeMap<(NodeId, Rc<str>), UnsavedEdit>,
}

/// What a row needs to draw a member.
struct RowContext<'a> {
    game: Inspection<'a>,
    node: NodeId,
    commands: &'a mut Vec<InspectorCommand>,
}

impl NodeView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: Inspection,
        node: NodeId,
        commands: &mut Vec<InspectorCommand>,
    ) {
        let tree = game.tree();
        let node_type = tree.node_type(node);
        ui.horizontal(|ui| {
            ui.add(Label::new(RichText::new(&**tree.name(node)).heading()).truncate())
                .on_hover_text(tree.path(node));
            ui.add(Label::new(theme::small(tree.script(node).map_or("", |path| path))).truncate());
        });
        let members = [game.members(node), game.waiting(node)].concat();
        let sections = [
            (MemberKind::Tunable, "Tunables"),
            (MemberKind::Field, "Fields"),
            (MemberKind::Waiting, "Waiting"),
            (MemberKind::Uniform, "Shader"),
            (MemberKind::Property, node_type.name()),
            (MemberKind::Common, "Node"),
        ];
        let mut row = RowContext { game, node, commands };
        ScrollArea::vertical().id_salt(node).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            // Leave room for the scroll bar.
            ui.set_width((ui.available_width() - 8.0).max(0.0));
            for (kind, title) in sections {
                let mut members = members.iter().filter(|member| member.kind == kind).peekable();
                if members.peek().is_none() {
                    continue;
                }
                CollapsingHeader::new(RichText::new(title).color(BLUE)).default_open(true).show_unindented(
                    ui,
                    |ui| {
                        for (index, member) in members.enumerate() {
                            // Only the rows of waiting functions can share a name.
                            let number = if kind == MemberKind::Waiting { index } else { 0 };
                            ui.push_id((node, &member.name, number), |ui| self.member(ui, member, &mut row));
                        }
                    },
                );
            }
        });
    }

    /// Offers to save or undo a property that was edited elsewhere.
    pub fn remember(&mut self, game: Inspection, node: NodeId, name: &Rc<str>, before: &Value) {
        let member = if game.tree().alive(node) { game.member(node, name) } else { None };
        let is_property = |it: &NodeMember| matches!(it.kind, MemberKind::Property | MemberKind::Common);
        if let Some(member) = member.filter(is_property) {
            let edit = UnsavedEdit { before: before.clone(), file_value: member.file_value };
            self.unsaved_edits.entry((node, member.name)).or_insert(edit);
        }
    }

    pub fn forget(&mut self, node: NodeId, name: Rc<str>) {
        self.unsaved_edits.remove(&(node, name));
    }

    fn member(&mut self, ui: &mut Ui, member: &NodeMember, row: &mut RowContext) {
        let key = (row.node, member.name.clone());
        if self.unsaved_edits.get(&key).is_some_and(|tuned| tuned.file_value != member.file_value) {
            self.unsaved_edits.remove(&key);
        }
        let is_tunable = member.kind == MemberKind::Tunable;
        let before = if is_tunable {
            member.file_value.clone()
        } else {
            self.unsaved_edits.get(&key).map(|tuned| tuned.before.clone())
        };
        let before = before.filter(|before| *before != member.value);
        let name_width = ui.available_width() * NAME_WIDTH_FRACTION;
        let edited = ui.horizontal(|ui| {
            let name = RichText::new(member.name.trim_start_matches(UNIFORM_PREFIX))
                .color(if before.is_some() { UNSAVED } else { TEXT });
            let label = Label::new(name).truncate().show_tooltip_when_elided(false);
            theme::cell(ui, name_width, |ui| ui.add(label)).on_hover_ui(|ui| member_tooltip(ui, member));
            super::debugger::ask_buttons(ui, ui.min_rect(), row.node, member, row.commands);
            match member.value {
                Value::Node(other) => {
                    link(ui, other, row);
                    None
                }
                _ => edit(ui, member),
            }
        });
        match edited.inner.or(super::value_tree::below(ui, row.game, row.node, member)) {
            Some(Ok(value)) => {
                if matches!(member.kind, MemberKind::Uniform | MemberKind::Property | MemberKind::Common) {
                    let first = || UnsavedEdit {
                        before: member.value.clone(),
                        file_value: member.file_value.clone(),
                    };
                    self.unsaved_edits.entry(key.clone()).or_insert_with(first);
                }
                row.commands.push(InspectorCommand::Set { node: row.node, name: member.name.clone(), value });
            }
            Some(Err(why)) => {
                row.commands.push(InspectorCommand::ShowError(format!("`{}`: {why}", member.name)))
            }
            None => {}
        }
        if is_tunable && !member.help.is_empty() {
            ui.add_space(-ui.spacing().item_spacing.y);
            theme::note(ui, &member.help);
        }
        if let Some(value) =
            before.filter(|before| ui.horizontal(|ui| save_buttons(ui, member, before, row)).inner)
        {
            row.commands.push(InspectorCommand::Set { node: row.node, name: member.name.clone(), value });
            self.unsaved_edits.remove(&key);
        }
        ui.add_space(if is_tunable { 2.0 } else { 0.0 });
    }
}

fn member_tooltip(ui: &mut Ui, member: &NodeMember) {
    ui.monospace(&*member.name);
    if !member.help.is_empty() {
        ui.label(&member.help);
    }
    match &member.file_value {
        Some(filed) if member.is_overridden => {
            _ = theme::note(ui, format!("This node is given {}.", format_value(filed)))
        }
        Some(filed) => _ = theme::note(ui, format!("Its default is {}.", format_value(filed))),
        None if member.kind == MemberKind::Field => {
            theme::note(ui, "With `export let` it would be a tunable, which can be saved.");
        }
        None => {}
    }
}

fn link(ui: &mut Ui, other: NodeId, row: &mut RowContext) {
    let tree = row.game.tree();
    if !tree.alive(other) {
        ui.weak("a freed node");
    } else if ui.link(&**tree.name(other)).on_hover_text(tree.path(other)).clicked() {
        row.commands.push(InspectorCommand::Select(other));
    }
}

/// Shows an edited value's Save and Undo buttons, and returns whether Undo was clicked. The highlighted button writes
/// to the file that the value comes from.
fn save_buttons(ui: &mut Ui, member: &NodeMember, before: &Value, row: &mut RowContext) -> bool {
    let script = (
        WriteDestination::Script,
        "Save to script",
        "As the default, for every node that does not override it.",
    );
    let scene = (WriteDestination::Scene, "Save to scene", "For this node alone.");
    let destinations = match (member.kind, member.is_overridden) {
        (MemberKind::Tunable, false) => &[script, scene][..],
        (MemberKind::Tunable, true) => &[scene, script],
        _ => &[scene],
    };
    for (index, &(to, title, help)) in destinations.iter().enumerate() {
        let button = match index {
            0 => Button::new(RichText::new(title).color(INSET)).fill(UNSAVED),
            _ => Button::new(title),
        };
        let response = ui.add(button).on_hover_ui(|ui| {
            ui.label(help);
            preview(ui, member, to, row);
        });
        if response.clicked() {
            row.commands.push(InspectorCommand::WriteBack { node: row.node, name: member.name.clone(), to });
        }
    }
    ui.button("Undo").on_hover_text(format!("Back to {}.", format_value(before))).clicked()
}

fn preview(ui: &mut Ui, member: &NodeMember, to: WriteDestination, row: &RowContext) {
    match row.game.write_back(row.node, &member.name, to) {
        Err(why) => _ = ui.colored_label(RED, format!("It cannot be saved there: {why}.")),
        Ok(rewrite) => {
            theme::note(ui, rewrite.path());
            let Some((old, new)) = rewrite.preview() else {
                ui.label("The file says so already.");
                return;
            };
            for (lines, sign, color) in [(old, '-', RED), (new, '+', GREEN)] {
                for line in lines.lines() {
                    ui.label(RichText::new(format!("{sign} {line}")).monospace().color(color));
                }
            }
        }
    }
}
