//! Executes the inspector's queued commands.

use std::collections::BTreeSet;
use std::time::Instant;

use hotfoot_assets::Folder;
use hotfoot_player::terminal;
use hotfoot_world::NodeId;

use super::command::{Command, LOOP_SECONDS, SPEEDS};
use super::editors::brief;
use super::{Inspector, MESSAGE_TIME, disk, theme};
use crate::LiveGame;
use crate::inspect::Destination;
use crate::recorder::SavingTest;

/// An optional message for the user, or the reason why the command failed.
type Outcome = Result<Option<String>, String>;

impl Inspector {
    /// Executes the commands that keys and clicks have queued since the last call.
    pub fn obey(&mut self, game: &mut LiveGame, folder: &Folder) {
        for command in std::mem::take(&mut self.commands) {
            self.carry_out(command, game, folder)
                .transpose()
                .into_iter()
                .for_each(|outcome| self.tell(outcome));
        }
        if let Some(outcome) = self.saving.as_mut().and_then(SavingTest::take_outcome) {
            self.saving = None;
            outcome.iter().for_each(terminal::remark);
            self.tell(outcome);
        }
        if !self.interface_shown().is_some_and(|(context, _)| context.input(|input| input.pointer.any_down()))
        {
            game.finish_edit();
        }
        self.panel.follow_restart(&game.inspect().tree());
        if let Some(selected) = self.panel.chosen().filter(|&id| game.inspect().tree().alive(id)) {
            game.set_ghost_node(Some(selected));
        }
    }

    fn tell(&mut self, outcome: Result<String, String>) {
        let (text, color) = outcome.map_or_else(|why| (why, theme::RED), |report| (report, theme::GREEN));
        self.message = Some((text, color, Instant::now() + MESSAGE_TIME));
    }

    fn carry_out(&mut self, command: Command, game: &mut LiveGame, folder: &Folder) -> Outcome {
        let now = game.current_tick();
        match command {
            Command::TogglePanel => self.set_open(!self.is_open, game),
            Command::TogglePicking => {
                self.set_open(true, game);
                self.panel.is_picking ^= true;
            }
            Command::Choose(node) => self.panel.choose(game.inspect(), node),
            Command::Set { node, name, value } => game.edit(node, &name, value)?,
            Command::WriteBack { node, name, to } => {
                let report = write_back(game, folder, node, &name, to)
                    .map_err(|why| format!("`{name}` is not saved: {why}"))?;
                self.panel.node.forget(node, name);
                return Ok(Some(report));
            }
            Command::Complain(why) => return Err(why),
            Command::TogglePause if game.is_paused() => game.play(),
            Command::TogglePause => game.pause(),
            Command::StepBack => game.seek(now.saturating_sub(1)),
            Command::StepForward => game.step(),
            Command::Seek(tick) => game.seek(tick),
            Command::Speed(speed) => game.set_speed(speed),
            Command::NextSpeed => {
                let slower = SPEEDS.into_iter().map(|(speed, _)| speed).find(|&speed| speed < game.speed());
                game.set_speed(slower.unwrap_or(1.0));
            }
            Command::ToggleLoop if game.is_looping() => game.clear_span(),
            Command::ToggleLoop if game.span().is_some() => game.start_loop(),
            Command::ToggleLoop => {
                let length = LOOP_SECONDS * u64::from(game.settings().game.tick_rate);
                return self.carry_out(Command::Loop(now.saturating_sub(length), now), game, folder);
            }
            Command::Loop(from, to) => {
                game.mark_span(from, to)?;
                self.panel.choose_if_none(game.inspect());
                game.start_loop();
            }
            Command::ClearSpan => game.clear_span(),
            Command::SaveRecording => {
                if self.saving.is_none() {
                    self.saving = Some(SavingTest::begin(game, folder.root())?);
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
    to: Destination,
) -> Result<String, String> {
    let rewrite = game.inspect().write_back(node, name, to)?;
    let path = rewrite.path();
    let member = game.inspect().members(node).into_iter().find(|member| *member.name == *name);
    disk::rewrite(folder, path, |on_disk| rewrite.apply(on_disk))?;
    // Reload without waiting for the file watcher, so that the next value can be written back straight away.
    game.reload(Some(BTreeSet::from([path.to_owned()])));
    let mut report = format!("Saved `{name}` to {path}.");
    if let Some(own) =
        member.filter(|it| to == Destination::Script && it.is_overridden).and_then(|it| it.filed)
    {
        report += &format!(" This node still overrides it with {}.", brief(&own));
    }
    terminal::remark(&report);
    Ok(report)
}
