//! Mutation fuzzers for the formats whose parsers are the engine's own. That of maps is in `maps`. Nothing may panic
//! or hang, in the parser or in a game that uses what it has accepted.

mod aseprite;
mod assets;
mod bundles;
mod markup;
mod recordings;
mod records;

use hotfoot_game::Game;
use hotfoot_world::draw::{DrawList, View};

use crate::support::expect_readable;

/// Draws the game as its window would, and checks its problems.
fn show(game: &Game, list: &mut DrawList) {
    game.draw(View::new(game.settings().window.size.as_dvec2()), 0.5, list);
    game.problems().iter().for_each(expect_readable);
}
