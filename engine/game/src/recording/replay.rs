//! Playing a recording back, and comparing each tick with its hash to detect a desync.

use std::fmt;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_problem::{Problem, Source};
use hotfoot_script::Vm;

use super::fields::{find_fields, removed_fields};
use super::format::{RECORDING_EXTENSION, SIGNATURE};
use super::{Recording, StartConditions, digest};
use crate::recording::input_log::GameEvent;

/// A recording that has been read.
#[derive(Clone)]
pub struct Replay {
    recording: Arc<Recording>,
    /// The file, for error locations. Without one, the hashes are not checked.
    source: Option<Source>,
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a replay of {} ticks", self.ticks())
    }
}

impl Replay {
    /// `path` is for messages.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Box<Problem>> {
        let source = Source::new(path, &String::from_utf8_lossy(bytes));
        match Recording::from_text(source.text()) {
            Ok(recording) => Ok(Self { recording: Arc::new(recording), source: Some(source) }),
            Err((cause, help)) => {
                Err(Problem::error(Source::new(path, "").start(), cause).with_help(help.to_owned()).into())
            }
        }
    }

    /// Whether a file is a recording, judging by its extension or else by its signature.
    pub fn is_recording(path: &str, read: impl FnOnce() -> Vec<u8>) -> bool {
        let has_signature = |bytes: Vec<u8>| {
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).starts_with(SIGNATURE.as_bytes())
        };
        path.rsplit('.').next() == Some(RECORDING_EXTENSION) || has_signature(read())
    }

    pub fn is_recording_file(files: &dyn Files, path: &str) -> bool {
        Self::is_recording(path, || files.read(path).unwrap_or_default())
    }

    pub fn unchecked_of(recording: Recording) -> Self {
        Self { recording: Arc::new(recording), source: None }
    }

    /// The same input, with no checking of hashes.
    pub fn unchecked(self) -> Self {
        Self { source: None, ..self }
    }

    pub fn ticks(&self) -> u64 {
        self.recording.input_log.last
    }

    /// A warning if the recording lacks hashes. If only the last tick's is missing, the game ended at an error, which
    /// needs no warning.
    pub fn warning(&self) -> Option<Problem> {
        let known = self.recording.hashes.len() as u64;
        let cause =
            format!("this recording has no hashes from tick {known} on, so those ticks are not checked");
        let help = "an exported game left it, or files, values or time changed while it was made and the game was \
                    then killed or failed; `--replay` with `--record` gives it hashes";
        let problem =
            self.problem_at(known, Problem::warning, cause).filter(|_| known < self.ticks().max(1))?;
        Some(problem.with_help(help.to_owned()))
    }

    pub fn start(&self) -> &StartConditions {
        &self.recording.start
    }

    pub(crate) fn input_of(&self, tick: u64) -> Vec<GameEvent> {
        self.recording.input_log.events_of(tick).filter(|&event| event != GameEvent::Restart).collect()
    }

    pub(crate) fn restarts_after(&self, tick: u64) -> usize {
        self.recording.input_log.events_of(tick).filter(|&event| event == GameEvent::Restart).count()
    }

    /// An error if the tick has a recorded hash and the game's hash differs.
    pub(crate) fn desync_at(&self, tick: u64, vm: &Vm) -> Option<Problem> {
        let Recording { hashes, fields, .. } = &*self.recording;
        let differs = |&&hash: &&u32| hash != digest(vm, |unit| find_fields(fields, unit));
        hashes.get(tick as usize).filter(|_| self.source.is_some()).filter(differs)?;
        let cause = format!("the replay goes differently: tick {tick} is the first that differs");
        let removal = vm.scripted_nodes().into_iter().find_map(|node| {
            let unit = vm.instance(node)?.unit().clone();
            let names = Some(removed_fields(fields, &unit)).filter(|names| !names.is_empty())?;
            Some(format!("{} no longer has `{}`, which the hashes cover", unit.path(), names.join("` or `")))
        });
        let reason = removal.map_or("if the game is meant to play differently now,".into(), |it| it + ":");
        let help = format!("{reason} `--replay` with `--record` takes new hashes");
        Some(self.problem_at(tick, Problem::error, cause)?.with_help(help))
    }

    fn problem_at(
        &self,
        tick: u64,
        make: fn(hotfoot_problem::Place, String) -> Problem,
        cause: String,
    ) -> Option<Problem> {
        let (source, number) = (self.source.as_ref()?, tick.to_string());
        let start = source.text().find(&format!("\n{number} "))? + 1;
        Some(make(source.place(start..start + number.len()), cause))
    }
}
