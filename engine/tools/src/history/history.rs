//! The rewind history: occasional keyframes (snapshots), and a log of the input and edits between them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hotfoot_game::Snapshot;
use hotfoot_game::recording::input_log::Track;

use super::devices::Devices;
use super::edit::Edit;
use super::era::Era;

/// The seconds of game time that the history covers, memory permitting.
const MOST_SECONDS: u64 = 120;
/// Keyframes are spaced so that this many seconds fit: a minute, and some slack for a game that grows.
const SECONDS_TO_FIT: u64 = 75;
/// The memory budget for keyframes, by their own estimates. With [`TRACK_BYTES`] and what the estimates miss, the
/// history stays within 256 MiB.
const KEYFRAME_BYTES: usize = 144 << 20;
/// Each hot reload in the history keeps the old scripts and their machine code alive, which no estimate covers. This
/// many is a minute for an editor that saves every second.
const MOST_SAVES: u64 = 64;
/// The memory budget for input, which is hours of play. Within it nothing is dropped, since a recording begins at the
/// first tick.
const TRACK_BYTES: usize = 16 << 20;
/// The next keyframe is due once ticks have taken this many times as long as a keyframe does. Keyframes then add a
/// thirtieth to the tick time, and about as much again in copy-on-write during the next tick.
const WORK_PER_KEYFRAME: u32 = 30;
/// A seek costs the simulation time between two keyframes. Less than this is not noticeable.
const LEAST_WORK: Duration = Duration::from_millis(4);
/// Rather than make seeks longer than this, a game with a huge state keeps fewer seconds.
const MOST_WORK: Duration = Duration::from_secs(1);
/// After more edits than this between two ticks, a keyframe is taken instead. A slider makes one edit a frame.
const MOST_EDITS_A_TICK: usize = 8;

/// The outside influences on a state: files, input and edits. It is stored and restored with that state.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// The version of the files that the state runs on.
    pub era: Rc<Era>,
    /// The devices' state after the input that the game has received.
    pub devices: Devices,
    /// The state has had the edits up to this number, apart from the pending ones, whose nodes have not appeared yet.
    pub edits_seen: u64,
    pub edits_waiting: Vec<u64>,
}

pub(crate) struct Keyframe {
    pub snapshot: Snapshot,
    pub context: Context,
    bytes: usize,
    /// The size of old versions of fonts and maps that only earlier keyframes hold, and that are freed with them.
    replaced_bytes: usize,
}

impl Keyframe {
    pub fn new(snapshot: Snapshot, context: &Context, earlier: Option<&Self>) -> Rc<Self> {
        let bytes = snapshot.bytes(earlier.map(|earlier| &earlier.snapshot));
        let assets = snapshot.state.tree.assets();
        let replaced_bytes =
            earlier.map_or(0, |earlier| earlier.snapshot.state.tree.assets().bytes_missing_from(assets));
        Rc::new(Self { snapshot, context: context.clone(), bytes, replaced_bytes })
    }

    pub fn tick(&self) -> u64 {
        self.snapshot.tick()
    }
}

/// Between two keyframes, only the logged input and edits change the game, so those ticks run on the same files.
#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    keyframes: VecDeque<Rc<Keyframe>>,
    pub track: Track,
    /// Keeps the whole input log regardless of its budget, as a recording needs.
    pub keeps_all_input: bool,
    /// In order, each with the tick that it came after.
    edits: VecDeque<(u64, Rc<Edit>)>,
    /// A dirty flag: the latest state cannot be resimulated from the last keyframe.
    owes_keyframe: bool,
    keyframe_cost: Duration,
    /// The time that the ticks since the last keyframe took.
    pub work: Duration,
}

impl History {
    pub fn starting_at(keyframe: Rc<Keyframe>, track: Track) -> Self {
        Self { keyframes: [keyframe].into(), track, ..Self::default() }
    }

    pub fn reach(&self) -> RangeInclusive<u64> {
        self.keyframes.front().map_or(self.track.last, |first| first.tick())..=self.track.last
    }

    pub fn bytes(&self) -> usize {
        let replaced = self.keyframes.iter().skip(1).map(|keyframe| keyframe.replaced_bytes);
        self.keyframes.iter().map(|keyframe| keyframe.bytes).chain(replaced).sum()
    }

    /// Call this when the game has been changed by something that the history does not log.
    pub fn owe_keyframe(&mut self) {
        self.owes_keyframe = true;
    }

    pub fn note_restart(&mut self) {
        self.track.push_restart();
    }

    pub fn note_edit(&mut self, tick: u64, edit: Rc<Edit>) {
        let earlier = self.edits.iter().rev().take_while(|(at, _)| *at == tick).count();
        let is_in_keyframe = self.keyframes.back().is_none_or(|last| last.tick() == tick);
        self.owes_keyframe |= is_in_keyframe || earlier >= MOST_EDITS_A_TICK;
        if !self.owes_keyframe {
            self.push_edit(tick, edit);
        }
    }

    /// For a history that takes no more keyframes, and so has to keep every edit.
    pub fn push_edit(&mut self, tick: u64, edit: Rc<Edit>) {
        self.edits.push_back((tick, edit));
    }

    /// Takes a keyframe of the last tick, `now`, if one is due. `rate` is in ticks a second.
    pub fn settle(&mut self, now: u64, rate: u64, context: &Context, take: impl FnOnce() -> Snapshot) {
        if !self.owes_keyframe && !self.is_keyframe_due(now, rate) {
            return;
        }
        let start = Instant::now();
        self.keyframes.pop_back_if(|last| last.tick() == now);
        self.keyframes.push_back(Keyframe::new(take(), context, self.keyframes.back().map(|last| &**last)));
        self.forget_oldest(now, rate);
        // A keyframe that was slow by chance must not delay the next for long, which would make seeks slow.
        self.keyframe_cost = start.elapsed().min(self.keyframe_cost * 2 + LEAST_WORK / WORK_PER_KEYFRAME);
        (self.owes_keyframe, self.work) = (false, Duration::ZERO);
    }

    fn is_keyframe_due(&self, now: u64, rate: u64) -> bool {
        let Some(last) = self.keyframes.back() else { return true };
        let ticks = now - last.tick();
        let fits = ticks * KEYFRAME_BYTES as u64 >= SECONDS_TO_FIT * rate * last.bytes as u64;
        let is_worth_it = self.work >= LEAST_WORK.max(self.keyframe_cost * WORK_PER_KEYFRAME);
        // Old ticks are evicted a keyframe at a time, so even an idle game needs keyframes.
        ticks >= rate * MOST_SECONDS / 12 || (is_worth_it && (fits || self.work >= MOST_WORK))
    }

    fn forget_oldest(&mut self, now: u64, rate: u64) {
        let (oldest, mut bytes) = (now.saturating_sub(MOST_SECONDS * rate), self.bytes());
        let reloads = self.keyframes.back().map_or(0, |last| last.context.era.number);
        while let (Some(first), Some(next)) = (self.keyframes.front(), self.keyframes.get(1))
            && (next.tick() <= oldest
                || bytes > KEYFRAME_BYTES
                || first.context.era.number + MOST_SAVES < reloads)
        {
            bytes -= first.bytes + next.replaced_bytes;
            self.keyframes.pop_front();
        }
        let first = *self.reach().start();
        self.edits.drain(..self.edits.partition_point(|(tick, _)| *tick <= first));
        if self.track.bytes() > TRACK_BYTES && self.track.first < first && !self.keeps_all_input {
            self.track = self.track.part(first, self.track.last);
        }
    }

    /// The last keyframe at or before a seekable tick.
    pub fn keyframe_for(&self, tick: u64) -> &Keyframe {
        let after = self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick);
        &self.keyframes[after.saturating_sub(1)]
    }

    /// In order, each with the tick that it came after.
    pub fn edits_after(&self, tick: u64) -> impl Iterator<Item = &(u64, Rc<Edit>)> {
        self.edits.range(self.edits.partition_point(|(at, _)| *at <= tick)..)
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.keyframes.truncate(self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick));
        self.edits.truncate(self.edits.partition_point(|(at, _)| *at <= tick));
        self.track.cut_after(tick);
    }

    /// Replaces everything from the first tick of `other` on with `other`, truncated after `tick`.
    pub fn graft(&mut self, mut other: Self, tick: u64) {
        other.cut_after(tick);
        let first = other.track.first;
        self.keyframes.retain(|keyframe| keyframe.tick() < first);
        self.edits.retain(|(at, _)| *at < first);
        self.keyframes.append(&mut other.keyframes);
        self.edits.append(&mut other.edits);
        self.track.graft(other.track);
    }

    /// Afterwards, no earlier tick is seekable.
    pub fn forget_keyframes(&mut self) {
        self.keyframes.clear();
        self.edits.clear();
    }
}
