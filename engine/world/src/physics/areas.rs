//! What is in each Area, and the signals when that changes.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use glam::DVec2;

use super::piece::{Piece, kind};
use super::resting::Resting;
use super::sensor::{BODIES, Path, Sensor, follow_paths, signal_changes};
use super::signal::{Signal, SignalQueue, Turn};
use super::store::Store;
use crate::collision::Filter;
use crate::{Area, NodeId, Tree};

/// Among more bodies than this, areas that no script heeds [rest](Resting).
const CROWD: usize = 256;

/// A new area senses for this many ticks in any case, so that its first `update` can ask without waking it.
const GRACE: u8 = 2;

#[derive(Clone, Default)]
pub(super) struct Areas {
    /// Of those that do not rest.
    sensors: BTreeMap<NodeId, Sensor>,
    resting: Resting,
    /// Each node with each area that it is in.
    visits: BTreeSet<(NodeId, NodeId)>,
    /// Of this tick.
    paths: Vec<Path>,
    /// The last number given to a [`Turn::Leaving`].
    departures: u64,
    pub signals: SignalQueue,
}

impl Hash for Areas {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.visits.hash(state);
    }
}

impl Areas {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sensors.is_empty() && self.resting.sensors.is_empty()
    }

    /// Takes the settings of a body that is new or has changed, if it is an area or has tiles that are.
    pub fn configure(&mut self, tree: &Tree, store: &Store, node: NodeId, body: u32) {
        let area = tree.data::<Area>(node);
        if area.is_some() || store.has_tile_areas(body) || self.sensors.contains_key(&node) {
            let senses_walls = area.is_some_and(|area| area.senses_walls);
            if senses_walls {
                self.wake(store, node);
            }
            let kinds = if senses_walls { kind::ANY } else { BODIES };
            let layers = tree.body(node).map_or(0, |settings| settings.mask);
            let resting = self.resting.sensors.get_mut(&node);
            let sensor = resting.unwrap_or_else(|| self.sensors.entry(node).or_default());
            (sensor.body, sensor.filter) = (body, Filter { layers, kinds });
        }
    }

    pub fn forget(&mut self, area: NodeId) {
        self.stop_sensing(area);
        self.resting.sensors.remove(&area);
    }

    /// Gives its sensor, emptied.
    fn stop_sensing(&mut self, area: NodeId) -> Option<Sensor> {
        let mut sensor = self.sensors.remove(&area)?;
        for node in std::mem::take(&mut sensor.inside) {
            self.visits.remove(&(node, area));
        }
        Some(sensor)
    }

    /// All that has entered an area and not exited, if it is awake and has sensed.
    pub fn inside(&self, area: NodeId) -> Option<&[NodeId]> {
        self.sensors.get(&area).filter(|sensor| sensor.age > 0).map(|sensor| &sensor.inside[..])
    }

    /// What an area that is awake overlaps just now.
    pub fn overlaps(&self, store: &mut Store, area: NodeId) -> Vec<NodeId> {
        let Some(sensor) = self.sensors.get(&area) else { return Vec::new() };
        store.file(sensor.filter);
        sensor.overlaps(store)
    }

    pub fn next_signal(&mut self) -> Option<Signal> {
        let next = self.signals.pop();
        if next.is_none() {
            self.resting.forget_last_tick();
        }
        next
    }

    /// Ends every visit in which a node of this subtree has a part.
    pub fn exit_all(&mut self, tree: &Tree, store: &Store, root: NodeId) {
        let Self { sensors, resting, visits, departures, signals, .. } = self;
        signals.clear();
        if (visits.is_empty() && !store.journal.is_kept) || !tree.alive(root) {
            return;
        }
        for leaving in tree.walk(root).filter(|&node| tree.body(node).is_some()) {
            *departures += 1;
            if store.journal.is_kept {
                resting.departures.entry(leaving).or_insert(*departures);
            }
            let around =
                visits.range((leaving, tree.top())..).take_while(|visit| visit.0 == leaving).copied();
            let within = sensors.get(&leaving).into_iter().flat_map(|sensor| &sensor.inside);
            let ended: Vec<_> = around.chain(within.map(|&node| (node, leaving))).collect();
            for (node, area) in ended {
                visits.remove(&(node, area));
                if let Some(sensor) = sensors.get_mut(&area)
                    && let Ok(index) = sensor.inside.binary_search(&node)
                {
                    sensor.inside.remove(index);
                }
                let turn = Turn::Leaving { number: *departures, is_area: area == leaving, area };
                signals.push(turn, Signal::Exited { area, node });
            }
        }
    }

    pub fn note_path(&mut self, node: Option<NodeId>, body: u32, from: DVec2, to: DVec2) {
        if !self.is_empty() {
            self.paths.push(Path { node, body, from, to });
        }
    }

    /// Tells whether any area is resting or soon may be, for which the store has to keep its journal.
    fn rest_unheeded(&mut self, tree: &Tree, store: &Store) -> bool {
        let (is_crowd, mut needs_journal) =
            (store.colliders.count() > CROWD, !self.resting.sensors.is_empty());
        let mut idle = Vec::new();
        for (&node, sensor) in self.sensors.iter_mut().filter(|(_, sensor)| !sensor.never_rests) {
            sensor.never_rests = tree.data::<Area>(node).is_none_or(|area| area.is_heeded);
            // The journal has no tiles, so it cannot bring back a tick in which the area sensed walls.
            let senses_walls = sensor.filter.kinds != BODIES;
            let may_rest = is_crowd && !sensor.never_rests && !senses_walls;
            needs_journal |= may_rest;
            if may_rest && sensor.age == GRACE && store.journal.is_kept {
                idle.push(node);
            }
            sensor.age = if senses_walls { 1 } else { GRACE.min(sensor.age + 1) };
        }
        for node in idle {
            let sensor = self.stop_sensing(node);
            self.resting.sensors.extend(sensor.map(|sensor| (node, sensor)));
        }
        needs_journal
    }

    /// Has an area sense again, if it is resting.
    pub fn wake(&mut self, store: &Store, area: NodeId) {
        if let Some(sensor) = self.resting.wake(area, store, &mut self.signals) {
            self.visits.extend(sensor.inside.iter().map(|&node| (node, area)));
            self.sensors.insert(area, sensor);
        }
    }

    /// Queues all the exits, then all the entries.
    pub fn sense(&mut self, tree: &Tree, store: &mut Store) {
        let needs_journal = self.rest_unheeded(tree, store);
        let mut sensed = Filter::default();
        for sensor in self.sensors.values() {
            sensed = Filter {
                layers: sensed.layers | sensor.filter.layers,
                kinds: sensed.kinds | sensor.filter.kinds,
            };
        }
        store.file(sensed);
        let has_tile_areas = self.sensors.values().any(|sensor| store.has_tile_areas(sensor.body));
        let filter_of = |_: &Store, area: &Piece| self.sensors.get(&area.body()).map(|sensor| sensor.filter);
        let passes = follow_paths(store, &self.paths, sensed, has_tile_areas, filter_of);
        let mut passed = passes.all.into_iter().peekable();
        let (mut inside, mut brief, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (&area, sensor) in &mut self.sensors {
            inside.clear();
            brief.clear();
            brief.extend(std::iter::from_fn(|| passed.next_if(|pass| pass.0 == area)).map(|pass| pass.1));
            sensor.look(store, passes.reach, &mut inside, &mut brief);
            if inside == sensor.inside && brief.is_empty() {
                continue;
            }
            signal_changes(area, &sensor.inside, &inside, &brief, |turn, signal| {
                match signal {
                    Signal::Entered { node, .. } => self.visits.insert((node, area)),
                    Signal::Exited { node, .. } => self.visits.remove(&(node, area)),
                    Signal::Crushed { .. } => false,
                };
                match turn {
                    Turn::Exits(_) => self.signals.push(turn, signal),
                    _ => entries.push((turn, signal)),
                }
            });
            sensor.inside.clone_from(&inside);
        }
        entries.into_iter().for_each(|(turn, signal)| self.signals.push(turn, signal));
        self.resting.start_afresh(&mut store.journal, &mut self.paths);
        store.journal.is_kept = needs_journal;
    }
}
