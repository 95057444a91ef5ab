//! Areas that no script heeds, in a crowd. They do not sense, since a heap of them would cost its square.
//!
//! No game can tell. When one wakes, it senses late, in a copy of the store that has been taken back to when
//! the others did.

use std::collections::BTreeMap;

use super::journal::Journal;
use super::sensor::{BODIES, Passes, Path, Sensor, follow_paths, signal_changes};
use super::signal::{Signal, SignalQueue, Turn};
use super::store::Store;
use crate::collision::Filter;
use crate::{Layers, NodeId};

/// The bodies that have been freed, each with its number in [`Turn::Leaving`].
type Departures = BTreeMap<NodeId, u64>;

#[derive(Clone, Default)]
pub(super) struct Resting {
    /// Nothing is inside any of them.
    pub sensors: BTreeMap<NodeId, Sensor>,
    /// Since areas last sensed, like the store's journal.
    pub departures: Departures,
    last_tick: LastTick,
    copies: Copies,
}

/// What led up to the last sensing. It is kept only until the signals of that have been sent.
#[derive(Clone, Default)]
struct LastTick {
    journal: Journal,
    departures: Departures,
    paths: Vec<Path>,
}

/// Each is made for the first area that needs it, and serves all that wake until the next sensing.
#[derive(Default)]
struct Copies {
    at_sensing: Option<Store>,
    a_tick_before: Option<(Store, Passes)>,
}

/// They can be made again, so history need not hold them.
impl Clone for Copies {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What an area in a copy of the store senses. One that senses walls does not rest.
fn filter_in(store: &Store, body: u32) -> Filter {
    Filter { layers: store.colliders[body].mask, kinds: BODIES }
}

impl Resting {
    /// Areas have just sensed, along these paths. It takes those.
    pub fn start_afresh(&mut self, journal: &mut Journal, paths: &mut Vec<Path>) {
        self.forget_last_tick();
        std::mem::swap(&mut self.last_tick.journal, journal);
        std::mem::swap(&mut self.last_tick.departures, &mut self.departures);
        std::mem::swap(&mut self.last_tick.paths, paths);
        self.copies = Copies::default();
    }

    pub fn forget_last_tick(&mut self) {
        self.last_tick.journal.clear();
        self.last_tick.departures.clear();
        self.last_tick.paths.clear();
    }

    /// Gives an area's sensor as it would be had it never rested, and queues the signals that would be waiting.
    pub fn wake(&mut self, area: NodeId, store: &Store, queue: &mut SignalQueue) -> Option<Sensor> {
        let mut sensor = self.sensors.remove(&area)?;
        let (Copies { at_sensing, a_tick_before }, last_tick) = (&mut self.copies, &self.last_tick);
        let in_copy = |copy: &Store| Sensor::new(sensor.body, filter_in(copy, sensor.body));
        let then = at_sensing.get_or_insert_with(|| store.before(&store.journal));
        let mut inside = in_copy(then).overlaps(then);

        if matches!(queue.turn(), Some(Turn::Crushes | Turn::Exits(_) | Turn::Entries(_))) {
            let (earlier, passes) = a_tick_before.get_or_insert_with(|| {
                let any = Filter { layers: Layers::ALL, kinds: BODIES };
                let passes = follow_paths(then, &last_tick.paths, any, false, |copy, area| {
                    Some(filter_in(copy, area.owner))
                });
                (then.before(&last_tick.journal), passes)
            });
            let mut before = in_copy(earlier).overlaps(earlier);
            before.retain(|node| !last_tick.departures.contains_key(node));
            let first = passes.all.partition_point(|pass| pass.0 < area);
            let own = passes.all[first..].iter().take_while(|pass| pass.0 == area);
            let mut brief = own.map(|pass| pass.1).collect();
            in_copy(then).look(then, passes.reach, &mut Vec::new(), &mut brief);
            signal_changes(area, &before, &inside, &brief, |turn, signal| queue.insert_late(turn, signal));
        }

        inside.retain(|&node| {
            let turn_of = |leaving, is_area| {
                self.departures.get(&leaving).map(|&number| Turn::Leaving { number, is_area, area })
            };
            let first = turn_of(node, false).into_iter().chain(turn_of(area, true)).min();
            first.inspect(|&turn| queue.insert_late(turn, Signal::Exited { area, node })).is_none()
        });
        sensor.inside = inside;
        Some(sensor)
    }
}
