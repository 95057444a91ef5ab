//! The profiler's report, which `--profile` prints at exit.

use std::time::Duration;

use hotfoot_game::Game;
use hotfoot_player::DrawTimes;
use hotfoot_player::terminal::eprint;

fn milliseconds(time: Duration) -> String {
    format!("{:>10.2}", time.as_secs_f64() * 1e3)
}

pub(super) fn print(game: &Game, drawing: Option<DrawTimes>) {
    let (phases, functions) = game.profile();
    eprint("        ms  stage, with the scripts that it runs");
    let drawing = drawing.into_iter().flat_map(|DrawTimes { list, vertices, gpu }| {
        [("draw list", list), ("vertices", vertices), ("graphics driver", gpu)]
    });
    for (title, time) in phases.into_iter().map(|(phase, time)| (phase.title(), time)).chain(drawing) {
        eprint(format_args!("{}  {title}", milliseconds(time)));
    }
    eprint("\n        ms       calls  function, without the script functions that it calls");
    for function in functions {
        let note = function.interpreted.map(|why| format!(" (interpreted: {why})")).unwrap_or_default();
        eprint(format_args!(
            "{}  {:>10}  {}{note}",
            milliseconds(function.time),
            function.calls,
            function.name
        ));
    }
}
