//! Lists and tables as trees, whose values can be edited.

use std::ops::Range;

use egui::{CollapsingHeader, Label, Ui};
use hotfoot_world::{NodeId, Value, ValueType};

use super::editors::edit;
use super::theme;
use crate::editor::{ValueKey, with_item};
use crate::inspect::{Inspection, MemberKind, MemberLimits, NodeMember};

/// A longer list is split into ranges, so that a frame lays out few rows.
const MAX_ROWS: usize = 50;
const NAME_WIDTH_FRACTION: f32 = 0.36;

/// The way to the value that was edited, and its new value or why the input is invalid.
pub type ItemEdit = (Vec<ValueKey>, Result<Value, String>);

/// Shows the tree of a member that is a list or a table. After an edit, it returns the member's whole new value.
pub fn below(
    ui: &mut Ui,
    game: Inspection,
    node: NodeId,
    member: &NodeMember,
) -> Option<Result<Value, String>> {
    let is_collection_field = member.kind != MemberKind::Waiting
        && member.summary.as_ref().is_some_and(|summary| summary.starts_with(['(', '#']));
    // A list of names, such as layers, is easier to edit in its row.
    let is_of_names = member.value.items().iter().all(|item| item.as_text().is_some());
    if !is_collection_field
        && member.value.entries().is_empty()
        && (is_of_names && member.kind != MemberKind::Tunable || member.value.items().is_empty())
    {
        return None;
    }
    let tree = CollapsingHeader::new(theme::small("items")).show(ui, |ui| {
        let (whole, is_editable) = match is_collection_field {
            true => game.collection(node, &member.name).map_err(|why| theme::note(ui, why)).ok()?,
            false => (member.value.clone(), member.value_type.is_some()),
        };
        let (at, new) = show(ui, &whole, is_editable)?;
        Some(new.map(|new| with_item(&whole, &at, &new)))
    });
    tree.body_returned.flatten()
}

pub fn show(ui: &mut Ui, value: &Value, is_editable: bool) -> Option<ItemEdit> {
    rows(ui, value, 0..value.items().len() + value.entries().len(), is_editable)
}

fn rows(ui: &mut Ui, value: &Value, range: Range<usize>, is_editable: bool) -> Option<ItemEdit> {
    let mut step = 1;
    while range.len().div_ceil(step) > MAX_ROWS {
        step *= MAX_ROWS;
    }
    let mut edited = None;
    for start in range.clone().step_by(step) {
        let end = range.end.min(start + step);
        let outcome = ui.push_id(start, |ui| match step {
            1 => row(ui, value, start, is_editable),
            _ => branch(ui, format!("{start} to {}", end - 1), |ui| rows(ui, value, start..end, is_editable)),
        });
        edited = edited.or(outcome.inner);
    }
    edited
}

fn branch(ui: &mut Ui, title: String, add: impl FnOnce(&mut Ui) -> Option<ItemEdit>) -> Option<ItemEdit> {
    CollapsingHeader::new(title).id_salt("branch").show(ui, add).body_returned.flatten()
}

fn row(ui: &mut Ui, above: &Value, index: usize, is_editable: bool) -> Option<ItemEdit> {
    let (key, name, item) = match above.entries().get(index) {
        Some((name, item)) => (ValueKey::Name(name.clone()), name.to_string(), item),
        None => (ValueKey::Index(index), index.to_string(), &above.items()[index]),
    };
    let (mut at, new) = if let Value::List(_) | Value::Table(_) = item {
        // A record's first text is usually its name.
        let hint = item
            .entries()
            .iter()
            .find_map(|(_, value)| value.as_text())
            .filter(|_| above.entries().is_empty());
        let hint: String = hint.into_iter().flat_map(|text| text.chars().take(24)).collect();
        branch(ui, format!("{name}  {hint}"), |ui| show(ui, item, is_editable))?
    } else {
        let leaf = NodeMember {
            name: name.into(),
            kind: MemberKind::Field,
            help: String::new(),
            value: item.clone(),
            summary: None,
            value_type: ValueType::of(item).filter(|_| is_editable),
            limits: MemberLimits::None,
            file_value: None,
            is_overridden: false,
        };
        let width = ui.available_width() * NAME_WIDTH_FRACTION;
        let editor = ui.horizontal(|ui| {
            theme::cell(ui, width, |ui| ui.add(Label::new(&*leaf.name).truncate()));
            edit(ui, &leaf)
        });
        (Vec::new(), editor.inner?)
    };
    at.insert(0, key);
    Some((at, new))
}
