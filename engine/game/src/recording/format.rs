//! The file format of a recording: its version, the start conditions, a line for each tick, and a checksum.
//!
//! ```text
//! hotfoot recording 2
//! seed 7
//! scene assets/main.toml
//! date 1799020800,3600
//! platform linux
//! languages de-DE,en
//! save 686f7466…
//! bindings 686f7466…
//! fields speed,lives scripts/player.rhai
//! 0 5be01c77
//! 1 0c9f3a12 +d pointer=10.0,20.5
//! 2 - -d
//! end 3f2a9c01
//! ```
//!
//! `date` is the clock in Unix seconds, with its offset from UTC. It, `platform` and the system's `languages` may be
//! left out. `save` and `bindings` are those files in hexadecimal, and are left out if empty. A tick has its hash, or
//! `-` if that is not known, and then its events. Before the first hash that covers a script comes a line with its
//! fields. Version 1 is the same without those lines, and without dates, platforms, languages and touches.

use std::fmt::Write;

use hotfoot_world::locale::language_tag;

use super::event_text::{format_date, parse_date};
use super::event_text::{format_event, parse_event};
use super::{FieldList, Recording, StartConditions};
use crate::recording::input_log::{GameEvent, InputLog};
use crate::state::save_data::{Records, SaveFile};

pub(super) const SIGNATURE: &str = "hotfoot recording ";
/// The format version. Increase it with any change to this layout, to the events' text or to the digest. Older versions
/// must keep opening.
const VERSION: u64 = 2;
pub const RECORDING_EXTENSION: &str = "replay";

/// Writes a recording incrementally, by tracking how much of it is already in the file.
#[derive(Default)]
pub struct RecordingWriter {
    /// The revision of the `RecordingState` that was written. Real revisions are never 0.
    revision: u64,
    next_tick: u64,
    field_lists: usize,
    /// The length and the checksum of all that comes before that tick.
    bytes: u64,
    checksum: crc32fast::Hasher,
    has_failed_tick: bool,
}

fn write_start(
    text: &mut String,
    StartConditions { seed, scene, date, platform, languages, save_data }: &StartConditions,
) {
    let _ = writeln!(text, "{SIGNATURE}{VERSION}\nseed {seed}\nscene {scene}");
    let _ = date.iter().try_for_each(|&date| writeln!(text, "date {}", format_date(date)));
    let _ = platform.iter().try_for_each(|platform| writeln!(text, "platform {}", platform.name()));
    if !languages.is_empty() {
        let _ = writeln!(text, "languages {}", languages.join(","));
    }
    for (file, records) in SaveFile::ALL.into_iter().zip([&save_data.save, &save_data.bindings]) {
        if records.iter().next().is_some() {
            let _ = write!(text, "{} ", file.name());
            let _ = records.to_bytes().iter().try_for_each(|byte| write!(text, "{byte:02x}"));
            text.push('\n');
        }
    }
}

fn write_tick(text: &mut String, tick: u64, hash: Option<&u32>, mut events: impl Iterator<Item = GameEvent>) {
    let _ = match hash {
        Some(hash) => write!(text, "{tick} {hash:08x}"),
        None => write!(text, "{tick} -"),
    };
    let _ = events.try_for_each(|event| write!(text, " {}", format_event(event)));
    text.push('\n');
}

impl RecordingWriter {
    /// Returns a file offset, and the text that replaces everything from there on. `failed` is the input of an
    /// unfinished tick after the input log's end.
    pub fn next_chunk(
        &mut self,
        revision: u64,
        start: &StartConditions,
        input_log: &InputLog,
        hashes: &[u32],
        fields: &[FieldList],
        failed: Option<&[GameEvent]>,
    ) -> Option<(u64, String)> {
        let mut text = String::new();
        if self.revision != revision {
            *self = Self { revision, ..Self::default() };
            write_start(&mut text, start);
        } else if self.next_tick > input_log.last && self.has_failed_tick == failed.is_some() {
            return None;
        }
        for FieldList { script, names } in &fields[self.field_lists..] {
            let _ = writeln!(text, "fields {} {script}", names.join(","));
        }
        self.field_lists = fields.len();
        for tick in self.next_tick..=input_log.last {
            write_tick(&mut text, tick, hashes.get(tick as usize), input_log.events_of(tick));
        }
        let (offset, committed) = (self.bytes, text.len());
        self.checksum.update(text.as_bytes());
        self.bytes += committed as u64;
        (self.next_tick, self.has_failed_tick) = (input_log.last + 1, failed.is_some());

        if let Some(events) = failed {
            write_tick(&mut text, self.next_tick, None, events.iter().copied());
        }
        let mut checksum = self.checksum.clone();
        checksum.update(&text.as_bytes()[committed..]);
        let _ = writeln!(text, "end {:08x}", checksum.finalize());
        Some((offset, text))
    }
}

fn from_hexadecimal(text: &str) -> Option<Vec<u8>> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok()).collect()
}

fn parse_fields(line: &str) -> Option<FieldList> {
    let (names, script) = line.strip_prefix("fields ")?.split_once(' ')?;
    Some(FieldList {
        script: script.to_owned(),
        names: names.split_terminator(',').map(String::from).collect(),
    })
}

impl Recording {
    pub fn to_text(&self) -> String {
        let Self { start, input_log, hashes, fields } = self;
        RecordingWriter::default().next_chunk(1, start, input_log, hashes, fields, None).unwrap_or_default().1
    }

    /// `text` must have no CRLF. An error holds the cause and the help text.
    pub(crate) fn from_text(text: &str) -> Result<Self, (String, &'static str)> {
        let again = "record it again, or get it back from version control";
        let damaged = || ("this recording is damaged".to_owned(), again);
        let cut_short = || ("this recording is cut short".to_owned(), again);
        let Some(rest) = text.strip_prefix(SIGNATURE) else {
            let other = ("this is not a recording".to_owned(), "`hotfoot run --record FILE` makes one");
            return Err(if SIGNATURE.starts_with(text) { cut_short() } else { other });
        };
        match rest.split_once('\n').ok_or_else(cut_short)?.0.parse() {
            Ok(1..=VERSION) => {}
            Ok(version) if version > VERSION => {
                let cause = format!(
                    "this recording has version {version} of the format, which is newer than {VERSION}"
                );
                return Err((cause, "play it with the release of Hotfoot that made it, or a later one"));
            }
            _ => return Err(damaged()),
        }
        let end = text.rfind("\nend ").ok_or_else(cut_short)?;
        let (body, last_line) = text.split_at(end + 1);
        let expected = format!("end {:08x}", crc32fast::hash(body.as_bytes()));
        match last_line.trim_end() {
            line if line == expected => Self::parse(body).ok_or_else(damaged),
            line => Err(if expected.starts_with(line) { cut_short() } else { damaged() }),
        }
    }

    fn parse(body: &str) -> Option<Self> {
        let mut lines = body.lines().skip(1).peekable();
        let mut take = |key: &str| lines.next_if(|line| line.starts_with(key))?.get(key.len() + 1..);
        let mut start = StartConditions {
            seed: take("seed")?.parse().ok()?,
            scene: take("scene")?.to_owned(),
            ..StartConditions::default()
        };
        if let Some(text) = take("date") {
            start.date = Some(parse_date(text)?);
        }
        if let Some(name) = take("platform") {
            start.platform = Some(crate::Platform::named(name)?);
        }
        if let Some(tags) = take("languages") {
            start.languages = tags.split(',').map(language_tag).collect::<Option<_>>()?;
        }
        for file in SaveFile::ALL {
            if let Some(text) = take(file.name()) {
                *start.save_data.file(file) = Records::from_bytes(&from_hexadecimal(text)?).ok()?;
            }
        }
        let (mut input_log, mut hashes) = (InputLog::default(), Vec::new());
        let (lists, ticks): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("fields "));
        let fields = lists.into_iter().map(parse_fields).collect::<Option<_>>()?;
        ticks.first()?;
        for (tick, line) in ticks.into_iter().enumerate() {
            let mut words = line.split(' ');
            words.next().filter(|word| word.parse() == Ok(tick))?;
            match words.next()? {
                "-" => {}
                hash => hashes.push(u32::from_str_radix(hash, 16).ok().filter(|_| hashes.len() == tick)?),
            }
            let events = words.map(parse_event).collect::<Option<Vec<_>>>()?;
            match tick {
                0 => events
                    .iter()
                    .try_for_each(|&event| (event == GameEvent::Restart).then(|| input_log.push_restart()))?,
                _ => input_log.push_tick(&events),
            }
        }
        Some(Self { start, input_log, hashes, fields })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str =
        include_str!("../../../../tests/binary/fixtures/version-1/game/tests/played.replay");

    const VERSION_2: &str = include_str!("../../../../tests/binary/fixtures/version-2/played.replay");

    #[test]
    fn a_file_round_trips() {
        assert_eq!(Recording::from_text(VERSION_2).unwrap().to_text(), VERSION_2);
    }

    #[test]
    fn truncation_and_corruption_are_detected() {
        for at in 0..VERSION_1.trim_end().len() {
            assert_eq!(
                Recording::from_text(&VERSION_1[..at]).err().unwrap().0,
                "this recording is cut short"
            );
            let mut bytes = VERSION_1.as_bytes().to_vec();
            bytes[at] ^= 1;
            assert!(Recording::from_text(&String::from_utf8_lossy(&bytes)).is_err());
        }
    }
}
