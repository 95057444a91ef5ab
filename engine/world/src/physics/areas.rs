//! Overlap tracking for areas, and their `entered` and `exited` signals. Only areas with listeners are tracked, since
//! the cost for a pile of overlapping areas is quadratic.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};

use glam::DVec2;

use super::piece::Piece;
use super::sensor::{Path, Sensor, follow_paths, signal_changes};
use super::signal::Signal;
use super::store::Store;
use crate::collision::Filter;
use crate::{Area, NodeId, Tree};

#[derive(Clone, Default)]
pub(super) struct Areas {
    sensors: BTreeMap<NodeId, Sensor>,
    /// A (node, area) pair for each overlap.
    visits: BTreeSet<(NodeId, NodeId)>,
    /// The segments along which bodies have moved in this tick.
    pub paths: Vec<Path>,
    /// The queue of unsent signals. It is empty between ticks.
    pub signals: VecDeque<Signal>,
    /// A version stamp that increases whenever an area's overlaps, or a body's settings, may have changed.
    pub version: u64,
}

impl Hash for Areas {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.visits.hash(state);
    }
}

impl Areas {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sensors.is_empty()
    }

    /// Syncs the settings of a new or changed body. Returns whether its mask has gained a layer.
    pub fn configure(&mut self, tree: &Tree, store: &Store, node: NodeId, body: u32) -> bool {
        self.version += 1;
        if let Some(sensor) = self.sensors.get_mut(&node) {
            let new = Sensor::new(tree, node, body).filter;
            let old = std::mem::replace(&mut sensor.filter, new);
            return new.layers & !old.layers != 0;
        }
        if tree.data::<Area>(node).is_some_and(|area| area.has_listeners) || store.has_tile_areas(body) {
            self.sensors.insert(node, Sensor::new(tree, node, body));
        }
        false
    }

    /// Sets an area's initial overlaps, which must be sorted. They emit no `entered`.
    pub fn start_with(&mut self, area: NodeId, inside: Vec<NodeId>) {
        if let Some(sensor) = self.sensors.get_mut(&area) {
            self.visits.extend(inside.iter().map(|&node| (node, area)));
            sensor.inside = inside;
        }
    }

    pub fn forget(&mut self, area: NodeId) {
        self.version += 1;
        for node in self.sensors.remove(&area).into_iter().flat_map(|sensor| sensor.inside) {
            self.visits.remove(&(node, area));
        }
    }

    /// The nodes that have entered an area and not exited, or `None` before its first sensor pass.
    pub fn inside(&self, area: NodeId) -> Option<&[NodeId]> {
        self.sensors.get(&area).filter(|sensor| sensor.has_sensed).map(|sensor| &sensor.inside[..])
    }

    /// Pops a signal. If an earlier callback has freed either node, an `entered` is dropped along with its `exited`.
    pub fn next_signal(&mut self, tree: &Tree) -> Option<Signal> {
        loop {
            match self.signals.pop_front()? {
                Signal::Entered { area, node } if !tree.is_staying(area) || !tree.is_staying(node) => {
                    self.signals.pop_front_if(|next| *next == Signal::Exited { area, node });
                    self.end_visit(node, area);
                }
                Signal::Crushed { mover } if !tree.is_staying(mover) => {}
                signal => return Some(signal),
            }
        }
    }

    fn end_visit(&mut self, node: NodeId, area: NodeId) {
        self.version += 1;
        self.visits.remove(&(node, area));
        if let Some(sensor) = self.sensors.get_mut(&area)
            && let Ok(index) = sensor.inside.binary_search(&node)
        {
            sensor.inside.remove(index);
        }
    }

    /// Ends every overlap that involves a node of this subtree, and queues its `exited`.
    pub fn exit_all(&mut self, tree: &Tree, root: NodeId) {
        self.signals.clear();
        if self.visits.is_empty() || !tree.alive(root) {
            return;
        }
        for leaving in tree.walk(root).filter(|&node| tree.body(node).is_some()) {
            let around =
                self.visits.range((leaving, tree.top())..).take_while(|visit| visit.0 == leaving).copied();
            let within = self.sensors.get(&leaving).into_iter().flat_map(|sensor| &sensor.inside);
            let ended: Vec<_> = around.chain(within.map(|&node| (node, leaving))).collect();
            for (node, area) in ended {
                self.end_visit(node, area);
                self.signals.push_back(Signal::Exited { area, node });
            }
        }
    }

    pub fn note_path(&mut self, node: Option<NodeId>, body: u32, from: DVec2, to: DVec2) {
        if !self.is_empty() {
            self.paths.push(Path { node, body, from, to });
        }
    }

    /// The sensor pass: updates every area's overlaps, and queues all the exits, then all the entries.
    pub fn sense(&mut self, store: &mut Store) {
        let mut sensed = Filter::default();
        for sensor in self.sensors.values() {
            sensed = Filter {
                layers: sensed.layers | sensor.filter.layers,
                kinds: sensed.kinds | sensor.filter.kinds,
            };
        }
        store.file(sensed);
        let has_tile_areas = self.sensors.values().any(|sensor| store.has_tile_areas(sensor.body));
        let filter_of = |area: &Piece| self.sensors.get(&area.body()).map(|sensor| sensor.filter);
        let passes = follow_paths(store, &self.paths, sensed, has_tile_areas, filter_of);
        let mut passed = passes.all.into_iter().peekable();
        let (mut inside, mut brief, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (&area, sensor) in &mut self.sensors {
            inside.clear();
            brief.clear();
            brief.extend(std::iter::from_fn(|| passed.next_if(|pass| pass.0 == area)).map(|pass| pass.1));
            sensor.look(store, passes.reach, &mut inside, &mut brief);
            sensor.has_sensed = true;
            if inside == sensor.inside && brief.is_empty() {
                continue;
            }
            signal_changes(area, &sensor.inside, &inside, &brief, |signal, is_with_entries| {
                match signal {
                    Signal::Entered { node, .. } => self.visits.insert((node, area)),
                    Signal::Exited { node, .. } => self.visits.remove(&(node, area)),
                    Signal::Crushed { .. } => false,
                };
                if is_with_entries { entries.push(signal) } else { self.signals.push_back(signal) }
            });
            sensor.inside.clone_from(&inside);
        }
        self.signals.extend(entries);
        self.paths.clear();
        self.version += 1;
        store.round = store.round.wrapping_add(1);
    }
}
