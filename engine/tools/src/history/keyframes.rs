//! The rewind history: occasional keyframes (snapshots), and a log of the input and edits between them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hotfoot_game::GameSnapshot;
use hotfoot_game::recording::input_log::InputLog;

use super::devices::DeviceTracker;
use super::edit::LiveEdit;
use super::epoch::ReloadEpoch;

/// The seconds of game time that the history covers, memory permitting.
const MAX_SECONDS: u64 = 120;
/// Keyframes are spaced so that this many seconds fit: a minute, and some slack for a game that grows.
const TARGET_SECONDS: u64 = 75;
/// The memory budget for keyframes, by their own estimates. With [`MAX_INPUT_LOG_BYTES`] and what the estimates miss,
/// the history stays within 256 MiB.
const MAX_KEYFRAME_BYTES: usize = 144 << 20;
/// Each hot reload in the history keeps the old scripts and their machine code alive, which no estimate covers. This
/// many is a minute for an editor that saves every second.
const MAX_RELOADS: u64 = 64;
/// The memory budget for input, which is hours of play. Within it nothing is dropped, since a recording begins at the
/// first tick.
const MAX_INPUT_LOG_BYTES: usize = 16 << 20;
/// The next keyframe is due once ticks have taken this many times as long as a keyframe does. Keyframes then add a
/// thirtieth to the tick time, and about as much again in copy-on-write during the next tick.
const WORK_PER_KEYFRAME: u32 = 30;
/// A seek costs the simulation time between two keyframes. Less than this is not noticeable.
const MIN_WORK: Duration = Duration::from_millis(4);
/// Rather than make seeks longer than this, a game with a huge state keeps fewer seconds.
const MAX_WORK: Duration = Duration::from_secs(1);
/// After more edits than this between two ticks, a keyframe is taken instead. A slider makes one edit a frame.
const MAX_EDITS_PER_TICK: usize = 8;

/// The outside influences on a state: files, input and edits. It is stored and restored with that state.
#[derive(Clone, Default)]
pub(crate) struct ReplayContext {
    /// The version of the files that the state runs on.
    pub epoch: Rc<ReloadEpoch>,
    /// The devices' state after the input that the game has received.
    pub devices: DeviceTracker,
    /// The state has had the edits up to this number, apart from the pending ones, whose nodes have not appeared yet.
    pub edits_seen: u64,
    pub pending_edits: Vec<u64>,
}

pub(crate) struct Keyframe {
    pub snapshot: GameSnapshot,
    pub context: ReplayContext,
    bytes: usize,
    /// The size of old versions of fonts and maps that only earlier keyframes hold, and that are freed with them.
    replaced_bytes: usize,
}

impl Keyframe {
    pub fn new(snapshot: GameSnapshot, context: &ReplayContext, earlier: Option<&Self>) -> Rc<Self> {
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
    pub input_log: InputLog,
    /// Keeps the whole input log regardless of its budget, as a recording needs.
    pub keeps_all_input: bool,
    /// In order, each with the tick that it came after.
    edits: VecDeque<(u64, Rc<LiveEdit>)>,
    /// A dirty flag: the latest state cannot be resimulated from the last keyframe.
    needs_keyframe: bool,
    keyframe_cost: Duration,
    /// The time that the ticks since the last keyframe took.
    pub work: Duration,
}

impl History {
    pub fn starting_at(keyframe: Rc<Keyframe>, input_log: InputLog) -> Self {
        Self { keyframes: [keyframe].into(), input_log, ..Self::default() }
    }

    pub fn seekable_range(&self) -> RangeInclusive<u64> {
        self.keyframes.front().map_or(self.input_log.last, |first| first.tick())..=self.input_log.last
    }

    pub fn bytes(&self) -> usize {
        let replaced = self.keyframes.iter().skip(1).map(|keyframe| keyframe.replaced_bytes);
        self.keyframes.iter().map(|keyframe| keyframe.bytes).chain(replaced).sum()
    }

    /// Call this when the game has been changed by something that the history does not log.
    pub fn request_keyframe(&mut self) {
        self.needs_keyframe = true;
    }

    pub fn record_restart(&mut self) {
        self.input_log.push_restart();
    }

    pub fn record_edit(&mut self, tick: u64, edit: Rc<LiveEdit>) {
        let earlier = self.edits.iter().rev().take_while(|(at, _)| *at == tick).count();
        let is_in_keyframe = self.keyframes.back().is_none_or(|last| last.tick() == tick);
        self.needs_keyframe |= is_in_keyframe || earlier >= MAX_EDITS_PER_TICK;
        if !self.needs_keyframe {
            self.push_edit(tick, edit);
        }
    }

    /// For a history that takes no more keyframes, and so has to keep every edit.
    pub fn push_edit(&mut self, tick: u64, edit: Rc<LiveEdit>) {
        self.edits.push_back((tick, edit));
    }

    /// Takes a keyframe of the last tick, `now`, if one is due. `rate` is in ticks a second.
    pub fn take_keyframe_if_due(
        &mut self,
        now: u64,
        rate: u64,
        context: &ReplayContext,
        take: impl FnOnce() -> GameSnapshot,
    ) {
        if !self.needs_keyframe && !self.is_keyframe_due(now, rate) {
            return;
        }
        let start = Instant::now();
        self.keyframes.pop_back_if(|last| last.tick() == now);
        self.keyframes.push_back(Keyframe::new(take(), context, self.keyframes.back().map(|last| &**last)));
        self.evict_oldest(now, rate);
        // A keyframe that was slow by chance must not delay the next for long, which would make seeks slow.
        self.keyframe_cost = start.elapsed().min(self.keyframe_cost * 2 + MIN_WORK / WORK_PER_KEYFRAME);
        (self.needs_keyframe, self.work) = (false, Duration::ZERO);
    }

    fn is_keyframe_due(&self, now: u64, rate: u64) -> bool {
        let Some(last) = self.keyframes.back() else { return true };
        let ticks = now - last.tick();
        let fits = ticks * MAX_KEYFRAME_BYTES as u64 >= TARGET_SECONDS * rate * last.bytes as u64;
        let is_worth_it = self.work >= MIN_WORK.max(self.keyframe_cost * WORK_PER_KEYFRAME);
        // Old ticks are evicted a keyframe at a time, so even an idle game needs keyframes.
        ticks >= rate * MAX_SECONDS / 12 || (is_worth_it && (fits || self.work >= MAX_WORK))
    }

    fn evict_oldest(&mut self, now: u64, rate: u64) {
        let (oldest, mut bytes) = (now.saturating_sub(MAX_SECONDS * rate), self.bytes());
        let reloads = self.keyframes.back().map_or(0, |last| last.context.epoch.number);
        while let (Some(first), Some(next)) = (self.keyframes.front(), self.keyframes.get(1))
            && (next.tick() <= oldest
                || bytes > MAX_KEYFRAME_BYTES
                || first.context.epoch.number + MAX_RELOADS < reloads)
        {
            bytes -= first.bytes + next.replaced_bytes;
            self.keyframes.pop_front();
        }
        let first = *self.seekable_range().start();
        self.edits.drain(..self.edits.partition_point(|(tick, _)| *tick <= first));
        if self.input_log.bytes() > MAX_INPUT_LOG_BYTES
            && self.input_log.first < first
            && !self.keeps_all_input
        {
            self.input_log = self.input_log.slice(first, self.input_log.last);
        }
    }

    /// The last keyframe at or before a seekable tick.
    pub fn keyframe_for(&self, tick: u64) -> &Keyframe {
        let after = self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick);
        &self.keyframes[after.saturating_sub(1)]
    }

    /// In order, each with the tick that it came after.
    pub fn edits_after(&self, tick: u64) -> impl Iterator<Item = &(u64, Rc<LiveEdit>)> {
        self.edits.range(self.edits.partition_point(|(at, _)| *at <= tick)..)
    }

    pub fn truncate_after(&mut self, tick: u64) {
        self.keyframes.truncate(self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick));
        self.edits.truncate(self.edits.partition_point(|(at, _)| *at <= tick));
        self.input_log.truncate_after(tick);
    }

    /// Replaces everything from the first tick of `other` on with `other`, truncated after `tick`.
    pub fn splice(&mut self, mut other: Self, tick: u64) {
        other.truncate_after(tick);
        let first = other.input_log.first;
        self.keyframes.retain(|keyframe| keyframe.tick() < first);
        self.edits.retain(|(at, _)| *at < first);
        self.keyframes.append(&mut other.keyframes);
        self.edits.append(&mut other.edits);
        self.input_log.splice(other.input_log);
    }

    /// Afterwards, no earlier tick is seekable.
    pub fn clear_keyframes(&mut self) {
        self.keyframes.clear();
        self.edits.clear();
    }
}
