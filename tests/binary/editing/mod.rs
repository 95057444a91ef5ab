//! Editing scenes and data files in the running game.

mod random;
mod texts;

use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;

fn start(files: &MemoryFiles, scene: &str) -> LiveGame {
    let launch = Launch { live: true, scene: Some(scene.into()), ..Launch::default() };
    let game = LiveGame::new(Arc::new(files.clone()), launch, |_| {});
    assert!(!game.has_errors(), "{:?}", game.problems());
    game
}

fn save(game: &mut LiveGame, files: &MemoryFiles) -> Result<(), String> {
    let saved = game.save_changes(|path, old, new| {
        assert_eq!(files.read(path)?, old);
        files.write(path, new);
        Ok(())
    });
    saved.map(drop)
}
