//! Overlap tracking for areas, and their `entered` and `exited` signals. Only areas with listeners are tracked, since
//! the cost for a pile of overlapping areas is quadratic.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};

use glam::DVec2;

use super::collider::Collider;
use super::sensor::{Sensor, TravelSegment, diff_overlaps, sweep_paths};
use super::signal::Signal;
use super::store::BodyStore;
use crate::collision::CollisionFilter;
use crate::{Area, NodeId, Tree};

#[derive(Clone, Default)]
pub(super) struct Areas {
    sensors: BTreeMap<NodeId, Sensor>,
    /// A (node, area) pair for each overlap.
    overlap_pairs: BTreeSet<(NodeId, NodeId)>,
    /// The segments along which bodies have moved in this tick.
    pub paths: Vec<TravelSegment>,
    /// The queue of unsent signals. It is empty between ticks.
    pub signals: VecDeque<Signal>,
    /// A version stamp that increases whenever an area's overlaps, or a body's settings, may have changed.
    pub version: u64,
}

impl Hash for Areas {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.overlap_pairs.hash(state);
    }
}

impl Areas {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sensors.is_empty()
    }

    /// Syncs the settings of a new or changed body.
    pub fn configure(&mut self, tree: &Tree, store: &BodyStore, node: NodeId, body: u32) {
        self.version += 1;
        if let Some(sensor) = self.sensors.get_mut(&node) {
            sensor.filter = Sensor::new(tree, node, body).filter;
        } else if tree.data::<Area>(node).is_some_and(|area| area.has_listeners) || store.has_tile_areas(body)
        {
            self.sensors.insert(node, Sensor::new(tree, node, body));
        }
    }

    /// Sets an area's initial overlaps, which must be sorted. They emit no `entered`.
    pub fn set_initial_overlaps(&mut self, area: NodeId, inside: Vec<NodeId>) {
        if let Some(sensor) = self.sensors.get_mut(&area) {
            self.overlap_pairs.extend(inside.iter().map(|&node| (node, area)));
            sensor.inside = inside;
        }
    }

    pub fn remove(&mut self, area: NodeId) {
        self.version += 1;
        for node in self.sensors.remove(&area).into_iter().flat_map(|sensor| sensor.inside) {
            self.overlap_pairs.remove(&(node, area));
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
                Signal::Entered { area, node } if !tree.is_in_game(area) || !tree.is_in_game(node) => {
                    self.signals.pop_front_if(|next| *next == Signal::Exited { area, node });
                    self.end_overlap(node, area);
                }
                Signal::Crushed { mover: node } | Signal::Broke { joint: node, .. }
                    if !tree.is_in_game(node) => {}
                // What a bullet has hit still hears of it, though the bullet has freed itself.
                Signal::Collided(touch) if !tree.is_in_game(touch.body) => {}
                signal => return Some(signal),
            }
        }
    }

    fn end_overlap(&mut self, node: NodeId, area: NodeId) {
        self.version += 1;
        self.overlap_pairs.remove(&(node, area));
        if let Some(sensor) = self.sensors.get_mut(&area)
            && let Ok(index) = sensor.inside.binary_search(&node)
        {
            sensor.inside.remove(index);
        }
    }

    /// Ends every overlap that involves a node of this subtree, and queues its `exited`.
    pub fn exit_all(&mut self, tree: &Tree, root: NodeId) {
        self.signals.clear();
        if self.overlap_pairs.is_empty() || !tree.alive(root) {
            return;
        }
        for leaving in tree.walk(root).filter(|&node| tree.body(node).is_some()) {
            let around = self
                .overlap_pairs
                .range((leaving, tree.top())..)
                .take_while(|visit| visit.0 == leaving)
                .copied();
            let within = self.sensors.get(&leaving).into_iter().flat_map(|sensor| &sensor.inside);
            let ended: Vec<_> = around.chain(within.map(|&node| (node, leaving))).collect();
            for (node, area) in ended {
                self.end_overlap(node, area);
                self.signals.push_back(Signal::Exited { area, node });
            }
        }
    }

    pub fn record_path(&mut self, node: Option<NodeId>, body: u32, from: DVec2, to: DVec2) {
        if !self.is_empty() {
            self.paths.push(TravelSegment { node, body, from, to });
        }
    }

    /// The sensor pass: updates every area's overlaps, and queues all the exits, then all the entries.
    pub fn update_overlaps(&mut self, store: &mut BodyStore) {
        let mut sensed = CollisionFilter::default();
        for sensor in self.sensors.values() {
            sensed = CollisionFilter {
                layers: sensed.layers | sensor.filter.layers,
                kinds: sensed.kinds | sensor.filter.kinds,
            };
        }
        store.update_broad_phase(sensed);
        let has_tile_areas = self.sensors.values().any(|sensor| store.has_tile_areas(sensor.body));
        let filter_of = |area: &Collider| self.sensors.get(&area.body_node()).map(|sensor| sensor.filter);
        let passes = sweep_paths(store, &self.paths, sensed, has_tile_areas, filter_of);
        let mut passed = passes.all.into_iter().peekable();
        let (mut inside, mut brief, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (&area, sensor) in &mut self.sensors {
            inside.clear();
            brief.clear();
            brief.extend(std::iter::from_fn(|| passed.next_if(|pass| pass.0 == area)).map(|pass| pass.1));
            sensor.find_overlaps(store, passes.max_short_step, &mut inside, &mut brief);
            sensor.has_sensed = true;
            if inside == sensor.inside && brief.is_empty() {
                continue;
            }
            diff_overlaps(area, &sensor.inside, &inside, &brief, |signal, is_with_entries| {
                match signal {
                    Signal::Entered { node, .. } => self.overlap_pairs.insert((node, area)),
                    Signal::Exited { node, .. } => self.overlap_pairs.remove(&(node, area)),
                    _ => false,
                };
                if is_with_entries { entries.push(signal) } else { self.signals.push_back(signal) }
            });
            sensor.inside.clone_from(&inside);
        }
        self.signals.extend(entries);
        self.paths.clear();
        self.version += 1;
        store.sensor_pass = store.sensor_pass.wrapping_add(1);
    }
}
