//! `hotfoot why`: each change of a value in a recording, with what made it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use hotfoot_assets::{Files, Folder};
use hotfoot_game::Launch;
use hotfoot_player::failure::{CommandError, outcome};
use hotfoot_player::{read_replay, terminal};

use crate::LiveGame;
use crate::debug::observer::observe;
use crate::debug::watched::{Probe, Watched};
use crate::debug::watchpoint::Watchpoint;

/// For a traced tick. It has already run compiled within the usual limit, and tracing is far slower.
const TRACE_TIME_LIMIT: Duration = Duration::from_secs(600);

#[derive(Args)]
pub(super) struct WhyOptions {
    /// A recording of the project
    #[arg(value_hint = clap::ValueHint::FilePath)]
    recording: PathBuf,
    /// A node and one of its properties or fields, such as Player.hp
    #[arg(value_parser = |text: &str| Watched::parse(text).map(|_| text.to_owned()))]
    value: String,
}

pub(super) fn why(folder: Folder, options: &WhyOptions) -> Result<(), CommandError> {
    let (replay, watched) = (read_replay(&options.recording)?, Watched::parse(&options.value)?);
    let (ticks, files): (_, Arc<dyn Files>) = (replay.ticks(), Arc::new(folder));
    terminal::report(&replay.warning());
    let launch = |replay| Launch { replay: Some(replay), ..Launch::default() };
    // The scout runs each tick first, compiled, so that only those which change the value are traced.
    let mut game = LiveGame::unstarted(files.clone(), launch(replay.clone().unchecked()), None, |_| {});
    let mut scout = LiveGame::new(files, launch(replay), |_| {});
    let mut probe = Probe::new(&scout.vm, watched.clone());
    let mut was_there = probe.value.is_some();
    if was_there {
        print_change(&mut game, &watched, 0, LiveGame::start);
    } else {
        game.start();
    }
    // A wrong name is explained at a moment when the node is there, if there is one.
    let (mut absence, mut has_seen_node) = (watched.why_absent(&scout.vm), probe.has_node());
    while scout.current_tick() < ticks && !scout.has_quit() && !scout.is_stopped_by_error() {
        scout.tick();
        if probe.update(&scout.vm).is_some() {
            was_there = true;
            print_change(&mut game, &watched, scout.current_tick(), LiveGame::tick);
        } else if !scout.is_stopped_by_error() {
            game.tick();
        }
        if !has_seen_node && probe.has_node() {
            (absence, has_seen_node) = (watched.why_absent(&scout.vm), true);
        }
    }
    terminal::report(&scout.take_new_problems());
    if !was_there && !scout.has_errors() {
        return Err(format!("`{}` is at no tick of the recording: {absence}", watched.title).into());
    }
    outcome(scout.has_errors())
}

fn print_change(game: &mut LiveGame, watched: &Watched, tick: u64, work: fn(&mut LiveGame)) {
    let vm = game.vm.clone();
    let watchpoint = Watchpoint::new(&vm, watched, tick);
    let (watchpoint, ..) =
        observe(&vm, watchpoint, "the launch", || vm.with_time_limit(TRACE_TIME_LIMIT, || work(game)));
    terminal::print(watchpoint.change);
}
