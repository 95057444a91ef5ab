//! Debounces file events: decides when a file is completely written, and which changes form one batch. It reads neither
//! the clock nor the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

/// The delay after a file is closed, in case the tool writes another file next.
const AFTER_CLOSE: Duration = Duration::from_millis(3);
/// The delay after a write on a system that does not report closing. It is longer than the gaps between an editor's
/// writes.
const AFTER_WRITE: Duration = Duration::from_millis(35);
/// The delay after a file is removed, because many editors save by removing a file and creating it again.
const AFTER_REMOVAL: Duration = Duration::from_millis(100);
/// The delay after a write to a file that is still open. The tool may never close it.
const WHILE_OPEN: Duration = Duration::from_millis(250);
/// This many files are a burst, such as a branch switch. Latency matters less then, so the batch waits for more files
/// as long as it would after a removal, and so includes its removals.
const BURST_SIZE: usize = 4;
/// The longest that continuous writing can delay a change.
const MAX_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileEvent {
    /// The file is new, and a `Finished` should follow.
    Created,
    /// The file is being written, and a `Finished` should follow.
    Writing,
    /// The file was written to, and the system does not report whether more will follow.
    Written,
    Finished,
    /// Only its permissions or times changed.
    Touched,
    Removed,
}

impl FileEvent {
    fn delay(self) -> Duration {
        match self {
            Self::Created | Self::Writing => WHILE_OPEN,
            Self::Written => AFTER_WRITE,
            Self::Finished | Self::Touched => AFTER_CLOSE,
            Self::Removed => AFTER_REMOVAL,
        }
    }
}

struct PendingFile {
    first_seen: Instant,
    ready: Instant,
    is_new: bool,
    has_finished: bool,
}

#[derive(Default)]
pub(super) struct Debouncer {
    pending: BTreeMap<String, PendingFile>,
    /// When a file last joined the batch or first finished. Repeated writes, as to a log file, do not count.
    last_activity: Option<Instant>,
}

impl Debouncer {
    pub fn record(&mut self, path: &str, change: FileEvent, now: Instant) {
        match (change, self.pending.get(path)) {
            (FileEvent::Touched, Some(_)) => return,
            // The file was created and removed within one batch, as an editor's temporary files are.
            (FileEvent::Removed, Some(PendingFile { is_new: true, .. })) => {
                self.pending.remove(path);
                return;
            }
            _ => {}
        }
        let pending = self.pending.entry(path.into()).or_insert_with(|| {
            self.last_activity = Some(now);
            PendingFile {
                first_seen: now,
                ready: now,
                is_new: change == FileEvent::Created,
                has_finished: false,
            }
        });
        pending.ready = (now + change.delay()).min(pending.first_seen + MAX_DELAY);
        if change == FileEvent::Finished && !pending.has_finished {
            pending.has_finished = true;
            self.last_activity = Some(now);
        }
    }

    /// When `take` will next have a batch, unless more happens first.
    pub fn deadline(&self) -> Option<Instant> {
        let first_ready = self.pending.values().map(|pending| pending.ready).min()?;
        let quiet = if self.pending.len() < BURST_SIZE { AFTER_CLOSE } else { AFTER_REMOVAL };
        Some((self.last_activity? + quiet).clamp(first_ready, first_ready + MAX_DELAY))
    }

    /// Files that are still being written stay for a later batch.
    pub fn take(&mut self, now: Instant) -> Option<BTreeSet<String>> {
        let is_due = self.deadline()? <= now;
        is_due.then(|| self.pending.extract_if(.., |_, it| it.ready <= now).map(|(path, _)| path).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::FileEvent::*;
    use super::*;

    /// Feeds in events at their times in milliseconds, and returns each batch with its time.
    fn batches<P: AsRef<str>>(changes: &[(u64, P, FileEvent)]) -> Vec<(u64, String)> {
        let (mut debouncer, start) = (Debouncer::default(), Instant::now());
        let mut batches = Vec::new();
        for at in 0..4000 {
            let now = start + Duration::from_millis(at);
            for (_, path, change) in changes.iter().filter(|change| change.0 == at) {
                debouncer.record(path.as_ref(), *change, now);
            }
            batches.extend(debouncer.take(now).map(|paths| (at, Vec::from_iter(paths).join(" "))));
        }
        assert_eq!(debouncer.deadline(), None);
        batches
    }

    #[test]
    fn a_file_written_in_chunks_is_one_batch_after_the_close() {
        let events = [
            (0, "a", Writing),
            (20, "a", Writing),
            (21, "a", Touched),
            (40, "a", Writing),
            (45, "a", Finished),
        ];
        assert_eq!(batches(&events), [(48, "a".into())]);
        assert_eq!(batches(&[0, 20, 40].map(|at| (at, "a", Written))), [(75, "a".into())]);
    }

    #[test]
    fn a_slow_write_ends_with_a_batch_and_an_open_file_is_not_forgotten() {
        let events = [(0, "a", Writing), (400, "a", Writing), (800, "a", Writing), (805, "a", Finished)];
        assert_eq!(batches(&events), [250, 650, 808].map(|at| (at, "a".into())));
    }

    #[test]
    fn replacing_a_file_is_one_batch_and_never_shows_it_missing() {
        assert_eq!(
            batches(&[(0, "a", Removed), (30, "a", Created), (31, "a", Finished)]),
            [(34, "a".into())]
        );
        let by_rename =
            [(0, "sed1", Created), (1, "sed1", Finished), (2, "sed1", Removed), (2, "a", Finished)];
        assert_eq!(batches(&by_rename), [(5, "a".into())]);
        assert_eq!(batches(&[(0, "a", Removed)]), [(100, "a".into())]);
    }

    #[test]
    fn a_branch_switch_is_one_batch_despite_its_pauses() {
        let change = |file: u64| if file % 10 == 9 { Removed } else { Finished };
        let files: Vec<_> =
            (0..200).map(|file| (file + file / 50 * 40, file.to_string(), change(file))).collect();
        let sizes: Vec<_> = batches(&files).iter().map(|(_, paths)| paths.split(' ').count()).collect();
        assert_eq!(sizes, [200]);
    }

    #[test]
    fn a_busy_log_file_does_not_delay_an_edit() {
        for log_change in [Writing, Finished] {
            let mut changes: Vec<_> = (0..900).map(|at| (at, "log", log_change)).collect();
            changes.push((500, "a", Finished));
            assert_eq!(batches(&changes)[0], (503, "a".into()));
        }
    }

    #[test]
    fn a_stream_of_new_files_delays_a_batch_for_a_second_at_most() {
        let frames: Vec<_> = (0..2000).map(|at| (at, at.to_string(), Finished)).collect();
        assert_eq!(batches(&frames)[0].0, 1003);
    }
}
