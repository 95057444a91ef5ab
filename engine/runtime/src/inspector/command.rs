//! What the interface asks for. It only reads the game while it is laid out, and these change it afterwards.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_assets::Folder;
use hotfoot_game::Game;
use hotfoot_game::inspect::Destination;
use hotfoot_world::{NodeId, Value};

use super::editors::brief;
use super::{Inspector, disk};
use crate::recording::SavingTest;
use crate::terminal;

/// What a loop covers if no span is marked: one move, and the moment that it takes to reach for the key.
pub const LOOP_SECONDS: u64 = 3;
/// Shares of real time, each with its button.
pub const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½"), (0.25, "¼"), (0.125, "⅛")];

#[derive(Clone, Debug)]
pub enum Command {
    TogglePanel,
    TogglePicking,
    Choose(NodeId),
    Set {
        node: NodeId,
        name: Rc<str>,
        value: Value,
    },
    WriteBack {
        node: NodeId,
        name: Rc<str>,
        to: Destination,
    },
    Complain(String),
    TogglePause,
    StepBack,
    StepForward,
    Seek(u64),
    Speed(f64),
    NextSpeed,
    ToggleLoop,
    /// Between two ticks, in either order.
    Loop(u64, u64),
    ClearSpan,
    SaveRecording,
}

/// What to tell the user, if anything, or why nothing was done.
type Outcome = Result<Option<String>, String>;

impl Inspector {
    pub(super) fn carry_out(&mut self, command: Command, game: &mut Game, folder: &Folder) -> Outcome {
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
    game: &mut Game,
    folder: &Folder,
    node: NodeId,
    name: &str,
    to: Destination,
) -> Result<String, String> {
    let rewrite = game.inspect().write_back(node, name, to)?;
    let path = rewrite.path();
    let member = game.inspect().members(node).into_iter().find(|member| *member.name == *name);
    disk::rewrite(folder, path, |on_disk| rewrite.apply(on_disk))?;
    // Without waiting for the watcher, so that the next value can be written straight away.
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
