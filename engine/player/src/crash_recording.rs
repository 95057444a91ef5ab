//! An exported game's session. It keeps all input, so that a script error leaves a recording which its author can replay.
//! It takes no hashes, which would slow every tick.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hotfoot_game::recording::Recording;
use hotfoot_game::recording::input_log::InputLog;
use hotfoot_game::{Game, GameEvent, RECORDING_EXTENSION, SoundCommand};
use hotfoot_problem::Problem;

use crate::{Session, WindowHooks, atomic_file, terminal};

const PREFIX: &str = "error-";
/// Older ones are deleted.
const KEPT_FILES: usize = 3;
/// For the input in memory, and for one file: hours of play.
const MAX_BYTES: usize = 32 << 20;

pub(crate) struct RecordedGame {
    game: Game,
    /// Where recordings go. `None` if there are to be none.
    folder: Option<PathBuf>,
    queued: Vec<GameEvent>,
    log: InputLog,
    /// This launch's file, once there is one.
    file: Option<PathBuf>,
    /// The tick of the latest error, unless the file has it.
    unwritten: Option<u64>,
}

impl RecordedGame {
    pub fn new(game: Game, folder: Option<PathBuf>) -> Self {
        let folder = folder.filter(|_| game.launch().replay.is_none());
        Self { game, folder, queued: Vec::new(), log: InputLog::default(), file: None, unwritten: None }
    }

    fn write(&mut self) {
        let (Some(tick), Some(folder), Some(start)) =
            (self.unwritten.take(), &self.folder, self.game.started_from())
        else {
            return;
        };
        let input_log = self.log.slice(0, tick.min(self.log.last));
        let recording = Recording { start: start.clone(), input_log, hashes: Vec::new(), fields: Vec::new() };
        let text =
            (tick <= self.log.last).then(|| recording.to_text()).filter(|text| text.len() <= MAX_BYTES);
        let file = self.file.get_or_insert_with(|| next_file(folder));
        let outcome = text.ok_or_else(|| io::Error::other("the play is too long")).and_then(|text| {
            fs::create_dir_all(folder)?;
            atomic_file::replace(file, |draft| {
                atomic_file::write_with_permissions_of(fs::File::create_new(draft)?, file, text.as_bytes())
            })
        });
        terminal::eprint(match outcome {
            Ok(_) => format!(
                "The play up to tick {tick} is in {}.\n",
                file.file_name().unwrap_or_default().display()
            ),
            Err(why) => format!("There is no recording of tick {tick}: {why}.\n"),
        });
        numbers_in(folder)
            .into_iter()
            .rev()
            .skip(KEPT_FILES)
            .for_each(|old| _ = fs::remove_file(file_of(folder, old)));
    }
}

fn file_of(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{PREFIX}{number}.{RECORDING_EXTENSION}"))
}

/// Of the recordings that games have left there, in order.
fn numbers_in(folder: &Path) -> Vec<u64> {
    let number = |entry: fs::DirEntry| {
        let number = entry.path().file_stem()?.to_str()?.strip_prefix(PREFIX)?.parse().ok()?;
        (entry.path() == file_of(folder, number)).then_some(number)
    };
    let mut numbers: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

fn next_file(folder: &Path) -> PathBuf {
    file_of(folder, numbers_in(folder).last().map_or(1, |last| last.saturating_add(1)))
}

impl Session for RecordedGame {
    fn game(&self) -> &Game {
        &self.game
    }

    fn send(&mut self, event: GameEvent) {
        event.push_onto(&mut self.queued);
    }

    fn tick(&mut self) {
        if self.folder.is_some() && self.log.bytes() < MAX_BYTES {
            self.log.push_tick(&self.queued);
        }
        self.queued.drain(..).for_each(|event| self.game.send(event));
        self.game.tick();
    }

    fn flush(&mut self) {
        self.game.flush();
        self.write();
    }

    fn take_sounds(&mut self) -> Vec<SoundCommand> {
        self.game.take_sounds()
    }

    /// The first error is written at once, as a player may kill a broken game. Later ones wait for the end of play.
    fn report(&mut self) {
        let problems = self.game.take_new_problems();
        terminal::report(&problems);
        if problems.iter().any(Problem::is_error) {
            self.unwritten = Some(self.game.current_tick());
            if self.file.is_none() {
                self.write();
            }
        }
    }
}

impl WindowHooks for RecordedGame {}
