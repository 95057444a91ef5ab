//! What `--profile` prints at exit.

use std::time::Duration;

use hotfoot_game::Game;

use crate::terminal::remark;

fn milliseconds(time: Duration) -> String {
    format!("{:>10.2}", time.as_secs_f64() * 1e3)
}

pub(super) fn print(game: &Game) {
    let (phases, functions) = game.profile();
    remark("        ms  stage, with the scripts that it runs");
    phases
        .iter()
        .for_each(|(phase, time)| remark(format_args!("{}  {}", milliseconds(*time), phase.title())));
    remark("\n        ms       calls  function, without the script functions that it calls");
    for function in functions {
        let note = function.interpreted.map(|why| format!(" (interpreted: {why})")).unwrap_or_default();
        remark(format_args!(
            "{}  {:>10}  {}{note}",
            milliseconds(function.time),
            function.calls,
            function.name
        ));
    }
}
