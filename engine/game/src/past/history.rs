//! The way back to past ticks: an occasional keyframe, and all that has reached the game since.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::devices::Devices;
use super::edit::Edit;
use super::era::Era;
use super::snapshot::Snapshot;
use super::track::Track;

/// Seconds of game time that are kept, memory permitting.
const MOST_SECONDS: u64 = 120;
/// Keyframes are spaced so that this many seconds fit: a minute, and some slack for a game that grows.
const SECONDS_TO_FIT: u64 = 75;
/// Bytes for keyframes, by their own estimates. With [`TRACK_BYTES`] and what they miss, it stays within 256 MiB.
const KEYFRAME_BYTES: usize = 144 << 20;
/// Each save that can be gone back over keeps the old scripts and their machine code, which no estimate covers.
/// This many is a minute for an editor that saves every second.
const MOST_SAVES: u64 = 64;
/// Bytes of input. Up to here all is kept, since a recording begins at the start: hours of play.
const TRACK_BYTES: usize = 16 << 20;
/// Ticks take this many times as long as a keyframe before the next is due. Keyframes then add a thirtieth to
/// them, and about as much again in what they make the next tick copy.
const WORK_PER_KEYFRAME: u32 = 30;
/// The work between keyframes is what a seek costs. Less than this is not noticed.
const LEAST_WORK: Duration = Duration::from_millis(4);
/// Rather than make seeks longer than this, a game with a huge state keeps fewer seconds.
const MOST_WORK: Duration = Duration::from_secs(1);
/// More edits than this between two ticks give way to a keyframe. A slider makes one a frame.
const MOST_EDITS_A_TICK: usize = 8;

/// What has gone into a state from outside. It is kept and restored with that state.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// The files that it follows.
    pub era: Rc<Era>,
    /// As its input has left them.
    pub devices: Devices,
    /// It has had the edits up to this number, apart from those that wait for their nodes to appear.
    pub edits_seen: u64,
    pub edits_waiting: Vec<u64>,
}

pub(crate) struct Keyframe {
    pub snapshot: Snapshot,
    pub context: Context,
    bytes: usize,
    /// Old versions of fonts and maps that only earlier keyframes hold. They go with those.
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

/// Only what it holds has changed the game between two keyframes, so they follow the same files.
#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    keyframes: VecDeque<Rc<Keyframe>>,
    pub track: Track,
    /// However much that is, as a recording needs.
    pub keeps_all_input: bool,
    /// In order, each with the tick that it came after.
    edits: VecDeque<(u64, Rc<Edit>)>,
    /// The state at the end cannot be reached from the last keyframe.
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

    /// The game has been changed by something that the history does not hold.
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
        // One that was slow by chance must not put the next far off, which would make seeks long.
        self.keyframe_cost = start.elapsed().min(self.keyframe_cost * 2 + LEAST_WORK / WORK_PER_KEYFRAME);
        (self.owes_keyframe, self.work) = (false, Duration::ZERO);
    }

    fn is_keyframe_due(&self, now: u64, rate: u64) -> bool {
        let Some(last) = self.keyframes.back() else { return true };
        let ticks = now - last.tick();
        let fits = ticks * KEYFRAME_BYTES as u64 >= SECONDS_TO_FIT * rate * last.bytes as u64;
        let is_worth_it = self.work >= LEAST_WORK.max(self.keyframe_cost * WORK_PER_KEYFRAME);
        // The oldest ticks go a keyframe at a time, so even an idle game needs some.
        ticks >= rate * MOST_SECONDS / 12 || (is_worth_it && (fits || self.work >= MOST_WORK))
    }

    fn forget_oldest(&mut self, now: u64, rate: u64) {
        let (oldest, mut bytes) = (now.saturating_sub(MOST_SECONDS * rate), self.bytes());
        let saves = self.keyframes.back().map_or(0, |last| last.context.era.number);
        while let (Some(first), Some(next)) = (self.keyframes.front(), self.keyframes.get(1))
            && (next.tick() <= oldest
                || bytes > KEYFRAME_BYTES
                || first.context.era.number + MOST_SAVES < saves)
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

    /// The last at or before a tick within reach.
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

    /// Puts `other`, up to that tick, in place of all from its first tick on.
    pub fn graft(&mut self, mut other: Self, tick: u64) {
        other.cut_after(tick);
        let first = other.track.first;
        self.keyframes.retain(|keyframe| keyframe.tick() < first);
        self.edits.retain(|(at, _)| *at < first);
        self.keyframes.append(&mut other.keyframes);
        self.edits.append(&mut other.edits);
        self.track.graft(other.track);
    }

    /// Nothing before the end can be reached any more.
    pub fn forget_keyframes(&mut self) {
        self.keyframes.clear();
        self.edits.clear();
    }
}
