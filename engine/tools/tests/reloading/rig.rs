use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;
use hotfoot_world::input::{InputEvent, Key};

pub const SETTINGS: &str = "project.toml";
pub const SCENE: &str = "assets/main.toml";
pub const SCRIPT: &str = "scripts/main.rhai";
pub const BARE_SETTINGS: &str = "[game]\nmain_scene = \"assets/main.toml\"\n";

pub struct Rig {
    pub files: MemoryFiles,
    pub game: LiveGame,
    printed: Rc<RefCell<Vec<String>>>,
}

pub fn files(given: &[(&str, &str)]) -> MemoryFiles {
    let usual = [(SETTINGS, BARE_SETTINGS), (SCENE, "script = \"scripts/main.rhai\"\n")];
    MemoryFiles::new(usual.iter().chain(given).copied())
}

impl Rig {
    /// Unless the files say otherwise, the scene is one node that runs `SCRIPT`.
    pub fn new(given: &[(&str, &str)]) -> Self {
        Self::start(files(given))
    }

    pub fn script(script: &str) -> Self {
        Self::new(&[(SCRIPT, script)])
    }

    pub fn start(files: MemoryFiles) -> Self {
        let printed = Rc::<RefCell<Vec<String>>>::default();
        let (sink, launch) = (printed.clone(), Launch { live: true, ..Launch::default() });
        let game =
            LiveGame::new(Arc::new(files.clone()), launch, move |line| sink.borrow_mut().push(line.into()));
        Self { files, game, printed }
    }

    pub fn read(&self, path: &str) -> String {
        String::from_utf8(self.files.read(path).unwrap()).unwrap()
    }

    /// Gives the files that are reloaded.
    pub fn notice(&mut self, paths: &[&str]) -> Vec<String> {
        self.game.reload(Some(paths.iter().map(|&path| path.to_owned()).collect()))
    }

    pub fn save(&mut self, path: &str, contents: impl AsRef<[u8]>) -> Vec<String> {
        self.files.write(path, contents);
        self.notice(&[path])
    }

    #[track_caller]
    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> Vec<String> {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.save(path, text.replacen(old, new, 1))
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
        self.notice(&[path]);
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.files.write(new, self.files.read(old).unwrap());
        self.files.remove(old);
        self.notice(&[old, new]);
    }

    pub fn key(&mut self, name: &str, down: bool) {
        self.game.input(InputEvent::Key { key: Key::named(name).unwrap(), down });
    }

    /// Goes back to that tick, for play to go on from there.
    pub fn play_from(&mut self, tick: u64) {
        self.game.seek(tick);
        self.game.play();
    }

    /// Gives the lines printed since the last call, joined by commas.
    pub fn run(&mut self, ticks: u32) -> String {
        (0..ticks).for_each(|_| self.game.tick());
        self.printed.take().join(", ")
    }

    /// Checks what is printed up to the end of those ticks, and that the game is not paused.
    #[track_caller]
    pub fn expect(&mut self, ticks: u32, printed: &str) {
        assert_eq!(self.run(ticks), printed, "{}", self.problems());
        assert!(!self.game.is_stopped_by_error(), "{}", self.problems());
    }

    pub fn problems(&self) -> String {
        self.game.problems().iter().map(|problem| format!("{problem}\n")).collect()
    }

    #[track_caller]
    pub fn expect_problem(&self, text: &str) {
        assert!(self.problems().contains(text), "no `{text}` in:\n{}", self.problems());
    }

    #[track_caller]
    pub fn expect_pause(&self, text: &str) {
        assert!(self.game.is_stopped_by_error(), "it plays on:\n{}", self.problems());
        self.expect_problem(text);
    }

    #[track_caller]
    pub fn expect_no_problems(&self) {
        assert!(self.game.problems().is_empty(), "{}", self.problems());
    }
}
