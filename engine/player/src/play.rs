//! Playing a game from the command line, from its options to its exit code.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::Args;
use hotfoot_assets::MAX_FILE_BYTES;
use hotfoot_game::{Launch, Replay, Storage};

use crate::failure::{CommandError, outcome};
use crate::runner::Runner;
use crate::sound::AudioOutput;
use crate::storage::{DataFolder, StorageAccess};
use crate::window::{Desktop, DrawTimes, Pace};
use crate::{Session, interrupt, terminal};

// The options that an exported game and `hotfoot run` share. A doc comment here would be the program's help.
#[derive(Args)]
pub struct PlayOptions {
    /// Play with no window, GPU, pads or sound
    #[arg(long)]
    headless: bool,
    /// Run this many ticks as fast as possible, without reloading, then exit
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Save the last frame, at the design size
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Fix the random seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a recording back, and fail at the first tick that goes differently
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    replay: Option<PathBuf>,
}

impl PlayOptions {
    /// Whether somebody is playing, where a build script would not see a dialog.
    pub(crate) fn is_attended(&self) -> bool {
        !self.headless && self.ticks.is_none() && self.replay.is_none()
    }
}

/// One run of a game. It is opened before the game starts, so that a missing display is found first.
pub struct Playthrough<'a> {
    options: &'a PlayOptions,
    desktop: Option<Desktop>,
    replay: Option<Replay>,
}

/// How a game loop ended.
pub struct Ending {
    /// The game quit, or ran all the ticks that were asked for.
    pub is_complete: bool,
    /// `None` without a window.
    pub draw_times: Option<DrawTimes>,
}

impl<'a> Playthrough<'a> {
    /// If `verifies` is false, a replay's hashes are not checked.
    pub fn open(options: &'a PlayOptions, verifies: bool) -> Result<Self, CommandError> {
        let replay = options.replay.as_deref().map(read_replay).transpose()?;
        let replay = if verifies { replay } else { replay.map(Replay::unchecked) };
        terminal::report(&replay.as_ref().and_then(Replay::warning));
        let this = Self { options, desktop: (!options.headless).then(Desktop::connect).transpose()?, replay };
        interrupt::listen(this.waker()).map_err(|why| format!("cannot listen for Ctrl-C: {why}"))?;
        Ok(this)
    }

    /// Whether it runs a set number of ticks, as `--ticks` and `--replay` do.
    pub fn has_fixed_length(&self) -> bool {
        self.length().is_some()
    }

    fn length(&self) -> Option<u64> {
        self.options.ticks.or(self.replay.as_ref().map(Replay::ticks))
    }

    pub fn launch(&self) -> Launch {
        let seed = self.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Launch {
            seed,
            date: Some(crate::clock::date()),
            languages: crate::languages::system_languages(),
            replay: self.replay.clone(),
            ..Launch::default()
        }
    }

    pub fn storage(&self) -> Box<dyn Storage> {
        let access =
            if self.options.ticks.is_none() { StorageAccess::ReadWrite } else { StorageAccess::ReadOnly };
        Box::new(DataFolder::of_user(access))
    }

    /// A function that any thread can call to wake the game loop, which then calls [`Session::poll`].
    pub fn waker(&self) -> impl Fn() + Send + 'static + use<> {
        let (this_thread, of_window) = (std::thread::current(), self.desktop.as_ref().map(Desktop::waker));
        move || of_window.as_ref().map_or_else(|| this_thread.unpark(), |wake| wake())
    }

    /// Runs the game loop to its end, and writes the save data whatever ended it.
    pub fn run(&mut self, session: &mut dyn Session) -> Result<Ending, CommandError> {
        session.report();
        let (length, ticks) = (self.length(), self.options.ticks);
        let audio = self.desktop.is_some().then(AudioOutput::open);
        let mut runner = Runner { session, audio, last_tick: length.filter(|_| ticks.is_none()) };
        let mut draw_times = None;
        match (self.desktop.take(), length) {
            _ if runner.is_finished() => {}
            (Some(desktop), _) => {
                draw_times = Some(desktop.run(&mut runner, ticks.map_or(Pace::RealTime, Pace::Ticks)));
            }
            (None, Some(length)) => runner.run_ticks(length),
            (None, None) => runner.run_headless(),
        }
        runner.finish();
        let is_complete = session.game().has_quit() || Some(session.game().current_tick()) >= length;
        Ok(Ending { is_complete, draw_times: draw_times.transpose()? })
    }

    /// Takes the screenshot, and returns the command's result.
    pub fn finish(self, session: &dyn Session, ending: &Ending) -> Result<(), CommandError> {
        let game = session.game();
        if let Some(file) = self.options.screenshot.as_ref().filter(|_| !game.is_stopped_by_error()) {
            let draw = |view, list: &mut _| session.draw(view, 1.0, list);
            let image = hotfoot_render::screenshot(&game.settings().window, game.images(), draw)?;
            let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder
                .and_then(|()| std::fs::write(file, image.encode_png()))
                .map_err(|why| format!("cannot write `{}`: {why}", file.display()))?;
        }
        if interrupt::is_requested() && !ending.is_complete {
            // The exit code of such a run says that all of its ticks went well.
            return Err(format!("interrupted after tick {}", game.current_tick()).into());
        }
        outcome(game.has_errors() || (self.has_fixed_length() && game.has_survived_errors()))
    }
}

pub fn read_replay(file: &Path) -> Result<Replay, CommandError> {
    let read = || {
        let metadata = std::fs::metadata(file)?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            let cause = format!("it is not a file of at most {} MiB", MAX_FILE_BYTES >> 20);
            return Err(std::io::Error::other(cause));
        }
        std::fs::read(file)
    };
    let bytes = read().map_err(|why| format!("cannot read `{}`: {why}", file.display()))?;
    Replay::read(&file.to_string_lossy(), &bytes).map_err(|problem| {
        terminal::report([&*problem]);
        CommandError::Reported
    })
}
