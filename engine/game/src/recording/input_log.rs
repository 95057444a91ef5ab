//! The input log: the events that have reached the game from outside, tick by tick.

use glam::DVec2;
use hotfoot_world::input::InputEvent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEvent {
    Input(InputEvent),
    ViewSize(DVec2),
    /// The machine's clock, when the game's own count has drifted from it.
    Date(crate::Date),
    /// The player has left fullscreen by the browser's own means.
    LeftFullscreen,
    /// The user has restarted the scene. Unlike the other events, this comes after its tick.
    Restart,
}

impl GameEvent {
    /// Queues it. Only the last of a run of pointer moves is kept, since a stopped game can get them for hours.
    pub fn push_onto(self, queue: &mut Vec<Self>) {
        if let Self::Date(_) = self {
            queue.retain(|event| !matches!(event, Self::Date(_)));
        }
        queue.pop_if(|last| last.is_pointer_move() && self.is_pointer_move());
        queue.push(self);
    }

    fn is_pointer_move(self) -> bool {
        matches!(self, Self::Input(InputEvent::PointerMoved(_)))
    }
}

/// The events that lead from tick `first` to tick `last`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputLog {
    pub first: u64,
    pub last: u64,
    /// In order, each with its tick.
    events: Vec<(u64, GameEvent)>,
}

impl InputLog {
    /// The index of the first event after that tick.
    fn end_of(&self, tick: u64) -> usize {
        self.events.partition_point(|&(at, _)| at <= tick)
    }

    pub fn events_of(&self, tick: u64) -> impl Iterator<Item = GameEvent> + Clone {
        let start = self.events.partition_point(|&(at, _)| at < tick);
        self.events[start..self.end_of(tick)].iter().map(|&(_, event)| event)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.events)
    }

    pub fn push_tick(&mut self, events: &[GameEvent]) {
        self.last += 1;
        self.events.extend(events.iter().map(|&event| (self.last, event)));
    }

    pub fn push_restart(&mut self) {
        self.events.push((self.last, GameEvent::Restart));
    }

    pub fn slice(&self, first: u64, last: u64) -> Self {
        Self { first, last, events: self.events[self.end_of(first)..self.end_of(last)].to_vec() }
    }

    pub fn truncate_after(&mut self, tick: u64) {
        self.events.truncate(self.end_of(tick));
        self.last = tick;
    }

    /// Replaces everything after the first tick of `other` with `other`.
    pub fn splice(&mut self, other: Self) {
        if other.first < self.first {
            *self = other;
            return;
        }
        self.truncate_after(other.first);
        self.events.extend(other.events);
        self.last = other.last;
    }
}
