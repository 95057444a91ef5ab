//! What a web page says when the game has ended, or cannot run.

use hotfoot_game::Game;

use super::error::WindowError;
use crate::browser::page;

pub(crate) fn show_failure(cause: impl std::fmt::Display) {
    page::end(false, &format!("The game cannot run: {cause}."));
}

pub(crate) fn show_ending(error: Option<&WindowError>, game: Option<&Game>) {
    match error {
        Some(WindowError::Gpu(hotfoot_render::GpuError::NoAdapter)) => {
            show_failure("it needs WebGL 2, which this browser lacks or has turned off");
        }
        Some(error) => show_failure(error),
        None if game.is_some_and(Game::has_errors) => {
            page::end(false, "An error has stopped the game. The browser's console says more.");
        }
        None => page::end(!game.is_some_and(Game::has_survived_errors), "The game has ended."),
    }
}
