//! Maps: their formats, damage to them, their pixels, and their hot reload. All start from `tests/games/maps`.

mod classes;
mod formats;
mod fuzz;
mod looks;
mod pixels;
mod reloading;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;

use crate::support::{project_in_memory, repository};

const MAP: &str = "assets/maps/test.tmx";
const YARD: &str = "assets/maps/yard.tmx";
const TILESET: &str = "assets/maps/tiles.tsx";
const SCENE: &str = "assets/scenes/yard.toml";

fn fixtures() -> MemoryFiles {
    project_in_memory(&repository().join("tests/games/maps"))
}

/// A map of 2 by 2 cells with the usual tileset.
fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        "<map {attributes} orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>\n\
         <tileset firstgid='1' source='tiles.tsx'/>\n{layers}\n</map>"
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    format!("<layer {attributes} width='2' height='2'><data encoding='csv'>{cells}</data></layer>")
}

/// A live game in this process, on files in memory.
struct Play {
    files: MemoryFiles,
    game: LiveGame,
    printed: Rc<RefCell<String>>,
}

impl Play {
    fn new(files: MemoryFiles) -> Self {
        let printed = Rc::new(RefCell::new(String::new()));
        let sink = printed.clone();
        let launch = Launch { live: true, ..Launch::default() };
        let game =
            LiveGame::new(Arc::new(files.clone()), launch, move |line| *sink.borrow_mut() = line.into());
        Self { files, game, printed }
    }

    /// A scene whose root is a TileMap of that file, with `more` lines.
    fn of_map(files: MemoryFiles, path: &str, more: &str) -> Self {
        files.write(SCENE, format!("type = 'TileMap'\nmap = '{path}'\n{more}"));
        Self::new(files)
    }

    fn of_text(map: &str) -> Self {
        let files = fixtures();
        files.write(MAP, map);
        Self::of_map(files, MAP, "")
    }

    /// Gives the files that the game has taken up.
    fn save(&mut self, path: &str, text: &str) -> Vec<String> {
        self.files.write(path, text);
        self.game.reload(Some([path.to_owned()].into()))
    }

    #[track_caller]
    fn edit(&mut self, path: &str, old: &str, new: &str) -> Vec<String> {
        let source = self.files.source(path).unwrap();
        assert!(source.text().contains(old), "{path} has no `{old}`");
        self.save(path, &source.text().replacen(old, new, 1))
    }

    /// One a line, as `path:line:column: cause (help)`.
    fn problems(&self) -> String {
        let line = |problem: &hotfoot_problem::Problem| {
            let help = problem.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            format!("{}: {}{help}\n", problem.place, problem.cause)
        };
        self.game.problems().iter().map(line).collect()
    }

    #[track_caller]
    fn expect_problem(&self, parts: &[&str]) {
        let problems = self.problems();
        assert!(parts.iter().all(|part| problems.contains(part)), "{parts:?} are not all in:\n{problems}");
    }
}
