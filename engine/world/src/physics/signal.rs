//! The signals that physics gives, and their order.

use std::collections::VecDeque;

use crate::NodeId;

/// Something for the game to emit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// `entered(node)` on the area.
    Entered { area: NodeId, node: NodeId },
    /// `exited(node)` on the area.
    Exited { area: NodeId, node: NodeId },
    /// `crushed` on the mover.
    Crushed { mover: NodeId },
}

/// When a signal is sent, with the area that sends it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turn {
    Crushes,
    Exits(NodeId),
    Entries(NodeId),
    /// Bodies are numbered as they are freed. Each exits the areas that it is in, and then, if it is an area,
    /// its visitors exit it.
    Leaving {
        number: u64,
        is_area: bool,
        area: NodeId,
    },
}

/// The signals that have yet to be sent, in order of turn. It is empty between ticks.
#[derive(Clone, Default)]
pub(super) struct SignalQueue {
    waiting: VecDeque<(Turn, Signal)>,
    turn: Option<Turn>,
}

impl SignalQueue {
    /// That of the signal which is being sent, if one is.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// Drops what a script's error has left unsent.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.turn = None;
    }

    #[inline]
    pub fn push(&mut self, turn: Turn, signal: Signal) {
        self.waiting.push_back((turn, signal));
    }

    /// Adds a signal among those that are being sent, unless its turn has passed.
    pub fn insert_late(&mut self, turn: Turn, signal: Signal) {
        if self.turn.is_some_and(|now| now < turn) {
            self.waiting.insert(self.waiting.partition_point(|other| other.0 <= turn), (turn, signal));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Signal> {
        let next = self.waiting.pop_front();
        self.turn = next.map(|(turn, _)| turn);
        next.map(|(_, signal)| signal)
    }
}
