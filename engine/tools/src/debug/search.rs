//! Searching the history backwards, a keyframe at a time, for the last change of a value.

use super::past::Past;
use super::watched::Watched;
use super::watchpoint::{Change, Watchpoint, Write, Writer};

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// It has at least one write.
    Changed(Change),
    /// Since this tick, with which the history begins.
    Unchanged(u64),
}

pub(crate) struct Search {
    pub watched: Watched,
    /// The latest tick that has not been looked at.
    pub last: u64,
}

impl Search {
    /// Looks at the ticks back to one more keyframe. `None` means that there is more to do.
    pub fn advance(&mut self, past: &Past) -> Option<Answer> {
        if self.last <= past.first_tick() {
            return Some(Answer::Unchanged(past.first_tick()));
        }
        let (mut tick, mut changes) = (0, Vec::new());
        self.last = past.scan(&self.watched, self.last, |reading| {
            if let Some(old) = reading.old {
                if std::mem::replace(&mut tick, reading.tick) != reading.tick {
                    changes.clear();
                }
                changes.push((reading.agent, old, reading.value.cloned()));
            }
        });
        let mut change = Change { tick, ..Change::default() };
        for (agent, old, new) in changes {
            let trace = || past.trace(tick, || Watchpoint::new(past.vm, &self.watched, tick));
            match agent.is_none().then(trace).flatten() {
                Some(traced) if traced.error.is_none() && !traced.observer.change.writes.is_empty() => {
                    change = traced.observer.change;
                }
                _ => {
                    let by = Writer::Engine(agent.unwrap_or("something in a tick that is too slow to trace"));
                    change.writes.push_back(Write::new(past.vm, old.as_ref(), new.as_ref(), by, 0));
                }
            }
        }
        (!change.writes.is_empty()).then_some(Answer::Changed(change))
    }
}
