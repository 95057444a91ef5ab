//! Executes the inspector's queued commands.

use std::collections::BTreeSet;
use std::time::Instant;

use hotfoot_assets::Folder;
use hotfoot_player::terminal;
use hotfoot_world::NodeId;

use super::command::{InspectorCommand, LOOP_SECONDS, SPEEDS};
use super::editors::format_value;
use super::{Inspector, MESSAGE_TIME, disk, theme};
use crate::LiveGame;
use crate::inspect::WriteDestination;
use crate::recorder::SaveTestJob;

/// An optional message for the user, or the reason why the command failed.
pub(super) type CommandResult = Result<Option<String>, String>;

impl Inspector {
    /// Executes the commands that keys and clicks have queued since the last call.
    pub fn execute_commands(&mut self, game: &mut LiveGame, folder: &Folder) {
        for command in std::mem::take(&mut self.commands) {
            self.execute(command, game, folder)
                .transpose()
                .into_iter()
                .for_each(|outcome| self.show_toast(outcome));
        }
        if let Some(outcome) = self.saving.as_mut().and_then(SaveTestJob::take_outcome) {
            self.saving = None;
            outcome.iter().for_each(terminal::eprint);
            self.show_toast(outcome);
        }
        let is_dragging =
            self.visible_egui().is_some_and(|(context, _)| context.input(|input| input.pointer.any_down()));
        self.finish_edits(game, folder, is_dragging);
        if !is_dragging {
            game.finish_edit();
        }
        self.panel.reselect_after_restart(&game.inspect().tree());
        if let Some(selected) = self.panel.selected().filter(|&id| game.inspect().tree().alive(id)) {
            game.set_ghost_node(Some(selected));
        }
        self.update_debugger(game);
    }

    pub(super) fn show_toast(&mut self, outcome: Result<String, String>) {
        let (text, color) = outcome.map_or_else(|why| (why, theme::RED), |report| (report, theme::GREEN));
        self.message = Some((text, color, Instant::now() + MESSAGE_TIME));
    }

    fn execute(&mut self, command: InspectorCommand, game: &mut LiveGame, folder: &Folder) -> CommandResult {
        let now = game.current_tick();
        match command {
            InspectorCommand::TogglePanel => self.set_open(!self.is_open, game),
            InspectorCommand::TogglePicking => {
                self.set_open(true, game);
                self.panel.is_picking ^= true;
            }
            InspectorCommand::Select(node) => self.panel.select(game.inspect(), node),
            InspectorCommand::Set { node, name, value } => self.set_value(game, (node, name, value))?,
            InspectorCommand::Edit(command) => return self.execute_edit(command, game, folder),
            InspectorCommand::WriteBack { node, name, to } => {
                if to == WriteDestination::Scene {
                    super::edit_mode::save(game, folder)?;
                }
                let report = write_back(game, folder, node, &name, to)
                    .map_err(|why| format!("`{name}` is not saved: {why}"))?;
                self.panel.node.forget(node, name);
                return Ok(Some(report));
            }
            InspectorCommand::ShowError(why) => return Err(why),
            InspectorCommand::Debug(command) => return self.debug(command, game, folder),
            InspectorCommand::TogglePause if game.is_paused() => game.play(),
            InspectorCommand::TogglePause => game.pause(),
            InspectorCommand::StepBack => game.seek(now.saturating_sub(1)),
            InspectorCommand::StepForward => game.step(),
            InspectorCommand::Seek(tick) => game.seek(tick),
            InspectorCommand::Speed(speed) => game.set_speed(speed),
            InspectorCommand::NextSpeed => {
                let slower = SPEEDS.into_iter().map(|(speed, _)| speed).find(|&speed| speed < game.speed());
                game.set_speed(slower.unwrap_or(1.0));
            }
            InspectorCommand::ToggleLoop if game.is_looping() => game.clear_span(),
            InspectorCommand::ToggleLoop if game.span().is_some() => game.start_loop(),
            InspectorCommand::ToggleLoop => {
                let length = LOOP_SECONDS * u64::from(game.settings().game.tick_rate);
                return self.execute(InspectorCommand::Loop(now.saturating_sub(length), now), game, folder);
            }
            InspectorCommand::Loop(from, to) => {
                game.mark_span(from, to)?;
                self.panel.select_default(game.inspect());
                game.start_loop();
            }
            InspectorCommand::ClearSpan => game.clear_span(),
            InspectorCommand::SaveRecording => {
                if self.saving.is_none() {
                    self.saving = Some(SaveTestJob::begin(game, folder.root())?);
                }
                return Ok(Some("Saving the recording…".to_owned()));
            }
        }
        Ok(None)
    }
}

fn write_back(
    game: &mut LiveGame,
    folder: &Folder,
    node: NodeId,
    name: &str,
    to: WriteDestination,
) -> Result<String, String> {
    let rewrite = game.inspect().write_back(node, name, to)?;
    let path = rewrite.path();
    let member = game.inspect().member(node, name);
    disk::rewrite(folder, path, |on_disk| rewrite.apply(on_disk))?;
    // Reload without waiting for the file watcher, so that the next value can be written back straight away.
    game.reload(Some(BTreeSet::from([path.to_owned()])));
    let mut report = format!("Saved `{name}` to {path}.");
    if let Some(own) =
        member.filter(|it| to == WriteDestination::Script && it.is_overridden).and_then(|it| it.file_value)
    {
        report += &format!(" This node still overrides it with {}.", format_value(&own));
    }
    terminal::eprint(&report);
    Ok(report)
}
