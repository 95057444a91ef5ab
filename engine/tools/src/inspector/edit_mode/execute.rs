//! Executes the edit mode's commands, and keeps its selection and the panel's in line.

use std::time::Duration;

use glam::DVec2;
use hotfoot_assets::Folder;
use hotfoot_player::terminal;
use hotfoot_world::{NodeId, NodeType, Value};

use super::import;
use super::transforms::Group;
use crate::LiveGame;
use crate::editor::Change;
use crate::history::assign::value_of;
use crate::inspect::MemberKind;
use crate::inspector::command::{Assignment, EditCommand};
use crate::inspector::{Inspector, disk};

/// The pointer's place is unknown during a drag from another program, and is reported just after the drop.
const DROP_DELAY: Duration = Duration::from_millis(150);

impl Inspector {
    pub(in crate::inspector) fn execute_edit(
        &mut self,
        command: EditCommand,
        game: &mut LiveGame,
        folder: &Folder,
    ) -> Result<Option<String>, String> {
        if !matches!(command, EditCommand::Preview(_) | EditCommand::Cancel) {
            self.store_previewed(game)?;
        }
        self.panel.data.invalidate();
        let mut selection = self.edit_mode.selection.clone();
        selection.retain(|&id| game.inspect().tree().alive(id));
        match command {
            EditCommand::Toggle => {
                self.set_open(true, game);
                self.set_editing(!self.edit_mode.is_on);
                let unsaved = game.documents().unsaved().next().filter(|_| !self.edit_mode.is_on);
                return Ok(unsaved.map(|path| format!("{path} has unsaved edits. F10 returns to them.")));
            }
            EditCommand::Preview(values) => values.into_iter().try_for_each(|it| self.preview(game, it))?,
            EditCommand::Cancel if self.edit_mode.gesture.take().is_some() => self.restore_previewed(game),
            EditCommand::Cancel => self.edit_mode.selection.clear(),
            EditCommand::Select { node, toggles } => self.edit_mode.select(node, toggles),
            EditCommand::Add { parent, new, position } => {
                self.apply(game.inspect().add(parent, &new, position)?, game)?
            }
            EditCommand::Move { node, parent, before } => {
                let nodes = if selection.contains(&node) { selection } else { vec![node] };
                self.apply(game.inspect().move_nodes(&nodes, parent, before)?, game)?;
            }
            EditCommand::Nudge(way) => {
                let step = way * self.edit_mode.snap.length().max(1.0);
                let moved = Group::of(game.inspect(), &selection)?.shifted(step);
                return self.execute_edit(EditCommand::Preview(moved), game, folder);
            }
            EditCommand::Rename(node, name) => self.apply(game.inspect().rename(node, &name)?, game)?,
            EditCommand::Duplicate => self.apply(game.inspect().duplicate(&selection)?, game)?,
            EditCommand::Delete => self.apply(game.inspect().delete(&selection)?, game)?,
            EditCommand::Copy => self.clipboard.set_text(game.inspect().copy(&selection)?),
            EditCommand::Cut => {
                self.clipboard.set_text(game.inspect().copy(&selection)?);
                self.apply(game.inspect().delete(&selection)?, game)?;
            }
            EditCommand::Paste => {
                let (inspection, tree) = (game.inspect(), game.inspect().tree());
                let beside =
                    selection.last().filter(|&&id| tree.depth(id) > 1).and_then(|&id| tree.parent(id));
                drop(tree);
                let parent = beside.or(inspection.scene_root()).ok_or(NO_SCENE)?;
                let change = inspection.paste(parent, &self.clipboard.text())?;
                self.apply(change, game)?;
            }
            EditCommand::Apply(change) => self.apply(change, game)?,
            EditCommand::Undo => game.step_changes(true)?,
            EditCommand::Redo => game.step_changes(false)?,
            EditCommand::Save => return save(game, folder),
            EditCommand::Frame => {
                let view = self.game_view.map(|game_view| game_view.view);
                self.edit_mode.camera = view.zip(selection.last()).map(|(mut view, &id)| {
                    view.origin += game.inspect().tree().global_position(id) - view.to_world(view.size / 2.0);
                    view
                });
            }
        }
        Ok(None)
    }

    pub(in crate::inspector) fn set_editing(&mut self, is_on: bool) {
        let mode = &mut self.edit_mode;
        (mode.is_on, mode.camera, mode.gesture, mode.add_list) = (is_on, None, None, None);
        (mode.selection, self.panel.is_picking) = (Vec::from_iter(self.panel.selected()), false);
    }

    /// Sets a value from the panel. In edit mode, it is an edit of the scene if a scene can hold it.
    pub(in crate::inspector) fn set_value(
        &mut self,
        game: &mut LiveGame,
        value: Assignment,
    ) -> Result<(), String> {
        let (node, name, new) = &value;
        let is_in_file = self.edit_mode.is_on && game.inspect().require_in_file(*node).is_ok();
        let member = if is_in_file { game.inspect().member(*node, name) } else { None };
        match member.map(|member| member.kind) {
            None | Some(MemberKind::Field) => game.edit(*node, name, new.clone()),
            Some(MemberKind::Common) if let ("name", Some(text)) = (&**name, new.as_text()) => {
                self.apply(game.inspect().rename(*node, text)?, game)
            }
            Some(_) => {
                // A polygon with no points would have no handles.
                let needs_points = game.inspect().tree().node_type(*node) == NodeType::CollisionShape
                    && ["polygon", "segment"].map(Value::from).contains(new)
                    && game
                        .inspect()
                        .member(*node, "points")
                        .is_some_and(|points| points.value.items().is_empty());
                if needs_points && &**name == "shape" {
                    let points = [[-16.0, 16.0], [0.0, -16.0], [16.0, 16.0]].map(DVec2::from_array);
                    self.preview(game, (*node, "points".into(), Value::list(points)))?;
                }
                self.preview(game, value)
            }
        }
    }

    fn preview(&mut self, game: &mut LiveGame, (node, name, value): Assignment) -> Result<(), String> {
        let Some(before) = value_of(game.inspect().vm, node, &name).filter(|live| *live != value) else {
            return Ok(());
        };
        game.edit(node, &name, value)?;
        self.edit_mode.previewed.entry((node, name)).or_insert(before);
        Ok(())
    }

    fn restore_previewed(&mut self, game: &mut LiveGame) {
        for ((node, name), before) in std::mem::take(&mut self.edit_mode.previewed) {
            // The node may have gone.
            let _ = game.edit(node, &name, before);
        }
    }

    /// Makes one undo step of all that a drag has set.
    fn store_previewed(&mut self, game: &mut LiveGame) -> Result<(), String> {
        let vm = game.inspect().vm;
        let previewed = &mut self.edit_mode.previewed;
        previewed
            .retain(|(node, name), before| value_of(vm, *node, name).is_some_and(|live| live != *before));
        let members: Vec<_> = previewed.keys().cloned().collect();
        if members.is_empty() {
            return Ok(());
        }
        let stored = game.inspect().store(&members).and_then(|change| game.apply_change(change));
        if stored.is_err() {
            self.restore_previewed(game);
        }
        self.edit_mode.previewed.clear();
        members.into_iter().for_each(|(node, name)| self.panel.node.forget(node, name));
        stored.map(drop)
    }

    fn apply(&mut self, change: Change, game: &mut LiveGame) -> Result<(), String> {
        let new_nodes = game.apply_change(change)?;
        if !new_nodes.is_empty() {
            self.edit_mode.selection = new_nodes;
        }
        Ok(())
    }

    /// Call it after the commands.
    pub(in crate::inspector) fn finish_edits(
        &mut self,
        game: &mut LiveGame,
        folder: &Folder,
        is_dragging: bool,
    ) {
        let mut errors = Vec::from_iter(game.take_conflict().inspect(|why| terminal::eprint(why)));
        if !is_dragging && self.edit_mode.gesture.is_none() {
            errors.extend(self.store_previewed(game).err());
        }
        let is_due = |(_, time): &mut (_, std::time::Instant)| time.elapsed() > DROP_DELAY;
        for (file, _) in self.edit_mode.dropped.extract_if(.., is_due).collect::<Vec<_>>() {
            errors.extend(self.add_dropped(&file, game, folder).err());
        }
        errors.into_iter().for_each(|why| self.show_toast(Err(why)));
        self.sync_selection(game);
    }

    fn add_dropped(
        &mut self,
        file: &std::path::Path,
        game: &mut LiveGame,
        folder: &Folder,
    ) -> Result<(), String> {
        let (parent, view) = game.inspect().scene_root().zip(self.game_view).ok_or(NO_SCENE)?;
        let new = import::import(folder, file)?;
        if !self.edit_mode.is_on {
            self.set_editing(true);
        }
        let at = view.viewport.to_screen(self.routing.pointer).clamp(DVec2::ZERO, view.view.size);
        let position = self.edit_mode.snap.place_under(game.inspect(), parent, view.view, at);
        self.apply(game.inspect().add(parent, &new, position)?, game)
    }

    fn sync_selection(&mut self, game: &LiveGame) {
        let (mode, panel) = (&mut self.edit_mode, &mut self.panel);
        let commands = std::mem::take(&mut panel.tree.commands);
        panel.tree.selection = None;
        if !mode.is_on {
            return;
        }
        if panel.selected() != mode.shown && commands.is_empty() {
            mode.selection = Vec::from_iter(panel.selected());
        }
        for command in commands {
            match command {
                EditCommand::Select { node, toggles } => mode.select(node, toggles),
                other => self.commands.push(other.into()),
            }
        }
        mode.selection.retain(|&id| game.inspect().tree().alive(id));
        match mode.selection.last() {
            Some(&id) if panel.selected() != Some(id) => panel.select(game.inspect(), id),
            Some(_) => {}
            None => panel.deselect(),
        }
        (mode.shown, panel.tree.selection) = (panel.selected(), Some(mode.selection.clone()));
    }
}

impl super::EditMode {
    pub(super) fn select(&mut self, node: NodeId, toggles: bool) {
        let was_selected = toggles && self.selection.contains(&node);
        self.selection.retain(|&other| toggles && other != node);
        self.selection.extend((!was_selected).then_some(node));
    }
}

const NO_SCENE: &str = "no scene is running";

pub(in crate::inspector) fn save(game: &mut LiveGame, folder: &Folder) -> Result<Option<String>, String> {
    let saved = game.save_changes(|path, old, new| {
        let newer = || format!("`{path}` was saved from elsewhere just now");
        disk::rewrite(folder, path, |on_disk| if on_disk == old { Ok(new.to_vec()) } else { Err(newer()) })
    });
    let paths = saved.map_err(|why| format!("Not saved: {why}."))?;
    Ok((!paths.is_empty())
        .then(|| format!("Saved {}.", paths.join(", ")))
        .inspect(|report| terminal::eprint(report)))
}
