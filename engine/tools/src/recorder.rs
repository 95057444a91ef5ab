//! Writing input recordings (replays) to disk: the file of `--record`, and saving the timeline as a test.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use hotfoot_game::{RECORDING_EXTENSION, RecordingWriter, Replay};
use hotfoot_player::atomic_file;
use hotfoot_player::terminal::{self, pluralize};

use crate::{LiveGame, RecordingDraft};

const ALTERED_NOTE: &str =
    "Files or values changed during play, so it holds the same input on the files as they are now.";

/// Leaves the file valid after every tick, so that a game which is killed still leaves a playable recording.
pub struct Recorder {
    path: PathBuf,
    /// The open file, or the error that stopped the recording.
    file: Result<File, String>,
    written: RecordingWriter,
    /// Whether the file was created by this recorder.
    is_new: bool,
}

fn cannot_write(path: &Path, why: &io::Error) -> String {
    format!("cannot write `{}`: {why}", path.display())
}

/// Atomically replaces the file's contents, and returns it open.
fn replace(path: &Path, text: &str) -> io::Result<File> {
    atomic_file::replace(path, |draft| {
        atomic_file::write_with_permissions_of(File::create_new(draft)?, path, text.as_bytes())
    })
}

/// Whether the file is safe to overwrite, because it is empty or a recording.
fn is_replaceable(path: &Path, file: &File) -> io::Result<bool> {
    /// The number of bytes to read, which is more than a recording's signature has.
    const START: u64 = 64;
    let mut start = Vec::new();
    file.take(START).read_to_end(&mut start)?;
    Ok(start.is_empty() || Replay::is_recording(&path.to_string_lossy(), || start))
}

impl Recorder {
    /// Opens the file. An existing recording is untouched until the first write, and any other file is refused.
    pub fn open(path: &Path) -> Result<Self, String> {
        let open = || {
            let metadata = fs::metadata(path).ok();
            if metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
                return Err(io::Error::other("it is not a file"));
            }
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if !is_replaceable(path, &file)? {
                return Err(io::Error::other("it holds something other than a recording"));
            }
            let is_new = metadata.is_none();
            Ok(Self {
                path: path.canonicalize()?,
                file: Ok(file),
                written: RecordingWriter::default(),
                is_new,
            })
        };
        open().map_err(|why| cannot_write(path, &why))
    }

    /// Writes what has changed since the last call. A write error stops the recording, but not the game.
    pub fn update(&mut self, game: &LiveGame) {
        if let Some((place, text)) = game.update_recording(&mut self.written) {
            self.write(place, &text);
        }
    }

    fn write(&mut self, place: u64, text: &str) {
        let Ok(file) = &mut self.file else { return };
        let mut write = || {
            if place == 0 {
                *file = replace(&self.path, text)?;
                return Ok(());
            }
            file.seek(SeekFrom::Start(place))?;
            file.write_all(text.as_bytes())?;
            file.set_len(place + text.len() as u64)
        };
        if let Err(why) = write() {
            terminal::eprint(format_args!("The recording ends here: {why}."));
            self.file = Err(cannot_write(&self.path, &why));
        }
    }

    /// Finishes the file, replaying the game if needed to compute the missing state hashes.
    pub fn finish(mut self, game: &LiveGame) -> Result<(), String> {
        self.update(game);
        if let Some(draft) = game.draft_missing_hashes().filter(|_| self.file.is_ok()) {
            let note = if draft.is_altered { ALTERED_NOTE } else { "" };
            terminal::eprint(format!("Playing the recording once more, for its hashes. {note}").trim_end());
            let finished = draft.finish();
            self.write(0, &finished.text);
            if let Some(error) = finished.error {
                terminal::eprint(format_args!("Its hashes end at an error: {}.", error.cause));
            }
        }
        self.file.as_ref().map(drop).map_err(String::clone)
    }
}

/// Deletes a new file that is still empty because the game never started. It would fail as a test.
impl Drop for Recorder {
    fn drop(&mut self) {
        if self.is_new && fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A background job that replays the timeline and saves it as a new file under `tests/`. Dropping the job joins its
/// thread.
pub struct SaveTestJob(Option<JoinHandle<Result<String, String>>>);

impl SaveTestJob {
    /// Starts saving the result of [`LiveGame::draft_recording`]. `root` is the project's folder.
    pub fn begin(game: &LiveGame, root: &Path) -> Result<Self, String> {
        let (draft, root) = (game.draft_recording()?, root.to_owned());
        let thread = std::thread::Builder::new().name("recording".to_owned());
        thread.spawn(move || save_test(draft, &root)).map(Some).map(Self).map_err(|why| why.to_string())
    }

    /// Polls the job. When it has finished, returns once a message for the user that names the file, or the error.
    pub fn take_outcome(&mut self) -> Option<Result<String, String>> {
        let thread = self.0.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err("the recording could not be played".to_owned())))
    }
}

impl Drop for SaveTestJob {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

fn save_test(draft: RecordingDraft, root: &Path) -> Result<String, String> {
    let (is_altered, finished) = (draft.is_altered, draft.finish());
    let folder = root.join("tests");
    fs::create_dir_all(&folder).map_err(|why| cannot_write(&folder, &why))?;
    let name = (1..)
        .map(|number: u64| format!("recording-{number}.{RECORDING_EXTENSION}"))
        .find_map(|name| match File::create_new(folder.join(&name)) {
            Err(why) if why.kind() == ErrorKind::AlreadyExists => None,
            file => Some(file.and_then(|mut file| file.write_all(finished.text.as_bytes())).map(|()| name)),
        })
        .unwrap_or_else(|| Err(ErrorKind::AlreadyExists.into()))
        .map_err(|why| cannot_write(&folder, &why))?;
    let mut sentences =
        vec![format!("Saved {} as tests/{name}.", pluralize(finished.ticks as usize, "tick"))];
    sentences.extend(is_altered.then(|| ALTERED_NOTE.to_owned()));
    sentences.extend(finished.error.map(|error| format!("It fails for now: {}.", error.cause)));
    Ok(sentences.join(" "))
}
