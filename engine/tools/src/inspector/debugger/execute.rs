//! Executes the debugger's commands, and the clicks on an error's card.

use std::collections::BTreeSet;

use hotfoot_assets::Folder;
use hotfoot_player::terminal;

use super::DebugTab;
use crate::debug::Rename;
use crate::inspect::FileRewrite;
use crate::inspector::command::DebugCommand;
use crate::inspector::execute::CommandResult;
use crate::inspector::{Inspector, disk};
use crate::overlay::CardAction;
use crate::{LiveGame, text_editor};

impl Inspector {
    /// Queues it for [`Inspector::execute_commands`].
    pub fn click_card(&mut self, action: CardAction) {
        self.commands.push(DebugCommand::Card(action).into());
    }

    pub(in crate::inspector) fn debug(
        &mut self,
        command: DebugCommand,
        game: &mut LiveGame,
        folder: &Folder,
    ) -> CommandResult {
        match command {
            DebugCommand::Toggle => {
                self.debugger.is_open = !(self.debugger.is_open && self.is_open);
                self.set_open(true, game);
            }
            DebugCommand::Plot { node, name } => {
                game.watch(node, &name)?;
                (self.debugger.is_open, self.debugger.tab) = (true, DebugTab::Why);
            }
            DebugCommand::Why => game.ask_why(game.current_tick()),
            DebugCommand::WhyUpTo(tick) => game.ask_why(tick),
            DebugCommand::ShowSource(node, tick) => {
                game.seek(tick);
                self.panel.select(game.inspect(), node);
                (self.debugger.tab, self.debugger.revealed) = (DebugTab::Source, None);
            }
            DebugCommand::Run { node, line } => {
                let outcome = game.run_line(node, &line);
                for (node, name, before) in outcome.iter().flat_map(|outcome| &outcome.edits) {
                    self.panel.node.remember(game.inspect(), *node, name, before);
                }
                self.debugger.console.record(line, outcome.map(|outcome| outcome.value));
            }
            DebugCommand::Card(CardAction::Open(place)) => text_editor::open(folder, &place)?,
            DebugCommand::Card(CardAction::Replay(tick)) => return Ok(Some(replay(game, tick))),
            DebugCommand::Card(CardAction::Rename(rename, tick)) => {
                let mut report = mend(game, folder, &rename)?;
                report.extend(tick.map(|tick| format!(" {}", replay(game, tick))));
                return Ok(Some(report));
            }
        }
        Ok(None)
    }

    /// Has the game work out what the debugger shows, and no more.
    pub(in crate::inspector) fn update_debugger(&self, game: &mut LiveGame) {
        if !self.is_open || !self.debugger.is_open {
            game.unwatch();
        } else if self.debugger.tab == DebugTab::Source
            && (game.is_paused() || game.is_stopped_by_error())
            && let Some(node) = self.panel.selected()
        {
            game.trace_source(node);
        }
    }
}

fn replay(game: &mut LiveGame, tick: u64) -> String {
    game.replay_from(tick);
    let report = format!("Replayed from tick {tick}.");
    terminal::eprint(&report);
    report
}

fn mend(game: &mut LiveGame, folder: &Folder, Rename { place, from, to }: &Rename) -> Result<String, String> {
    let rewrite = FileRewrite::replacing(place, to);
    disk::rewrite(folder, rewrite.path(), |on_disk| rewrite.apply(on_disk))?;
    game.reload(Some(BTreeSet::from([rewrite.path().to_owned()])));
    let report = format!("Renamed `{from}` to `{to}` in {}.", rewrite.path());
    terminal::eprint(&report);
    Ok(report)
}
