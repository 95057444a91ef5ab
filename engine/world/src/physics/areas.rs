//! What is in each Area, and the signals when that changes.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use glam::DVec2;

use super::piece::{Piece, kind};
use super::signal::Signal;
use super::store::Store;
use crate::collision::{Filter, Region};
use crate::{Area, Layers, NodeId, Tree};

const AREAS: Filter = Filter { layers: Layers::ALL, kinds: kind::AREA | kind::TILE_AREA };
const TILE_AREAS: Filter = Filter { layers: Layers::ALL, kinds: kind::TILE_AREA };

/// A body that goes no farther in a tick, in pixels, does not search for the areas on its way. They look that
/// much wider instead, which spares a crowd one search each.
const SHORT_STEP: f64 = 8.0;

/// Among more bodies than this, areas that no script heeds stop sensing: in a heap they cost its square.
const CROWD: usize = 256;

/// A new area senses for this many ticks in any case, so that its first `update` can still ask.
const GRACE: u8 = 2;

#[derive(Clone, Default)]
pub(super) struct Areas {
    /// An area that rests has none.
    sensors: BTreeMap<NodeId, Sensor>,
    /// Each node with each area that it is in.
    visits: BTreeSet<(NodeId, NodeId)>,
    /// The straight stretches that bodies have covered in this tick.
    paths: Vec<Path>,
}

#[derive(Clone, Default)]
struct Sensor {
    body: u32,
    filter: Filter,
    /// The ticks for which it has sensed, up to `GRACE`.
    age: u8,
    /// It is known to be heeded, or is a TileMap.
    never_rests: bool,
    /// In order.
    inside: Vec<NodeId>,
}

#[derive(Clone)]
struct Path {
    node: Option<NodeId>,
    body: u32,
    from: DVec2,
    to: DVec2,
}

impl Hash for Areas {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.visits.hash(state);
    }
}

/// Whether `piece`, with its body going from `from` by `motion`, enters `other`.
fn enters(piece: &Piece, from: DVec2, motion: DVec2, other: &Piece) -> bool {
    let (direction, length) = motion.normalize_and_length();
    let impact = (length > 0.0).then(|| other.against(&piece.hull, from).sweep(direction, length)).flatten();
    impact.is_some_and(|impact| (0.0..length).contains(&impact.deep_distance))
}

/// Whether two pieces met on the way to where they are, both taken to have gone straight.
fn met(store: &Store, piece: &Piece, other: &Piece) -> bool {
    let motion = store.colliders[piece.owner].travel() - store.colliders[other.owner].travel();
    enters(piece, piece.position - motion, motion, other)
}

impl Areas {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sensors.is_empty()
    }

    /// Takes the settings of a body that is new or has changed, if it is an area or has tiles that are.
    pub fn configure(&mut self, tree: &Tree, node: NodeId, body: u32, has_tile_areas: bool) {
        let area = tree.data::<Area>(node);
        if area.is_some() || has_tile_areas || self.sensors.contains_key(&node) {
            let senses_walls = area.is_some_and(|area| area.senses_walls);
            let kinds = if senses_walls { kind::ANY } else { kind::ANY & !(kind::WALL | kind::TILE_AREA) };
            let layers = tree.body(node).map_or(0, |settings| settings.mask);
            let sensor = self.sensors.entry(node).or_default();
            (sensor.body, sensor.filter) = (body, Filter { layers, kinds });
        }
    }

    pub fn forget(&mut self, area: NodeId) {
        for node in self.sensors.remove(&area).map(|sensor| sensor.inside).unwrap_or_default() {
            self.visits.remove(&(node, area));
        }
    }

    pub fn is_sensing(&self, area: NodeId) -> bool {
        self.sensors.contains_key(&area)
    }

    pub fn inside(&self, area: NodeId) -> &[NodeId] {
        self.sensors.get(&area).map_or(&[], |sensor| &sensor.inside)
    }

    /// Ends every visit in which a node of this subtree has a part.
    pub fn exit_all(&mut self, tree: &Tree, root: NodeId) -> Vec<Signal> {
        let Self { sensors, visits, .. } = self;
        let mut signals = Vec::new();
        if visits.is_empty() || !tree.alive(root) {
            return signals;
        }
        for leaving in tree.walk(root).filter(|&node| tree.body(node).is_some()) {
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
                signals.push(Signal::Exited { area, node });
            }
        }
        signals
    }

    pub fn note_path(&mut self, node: Option<NodeId>, body: u32, from: DVec2, to: DVec2) {
        if !self.is_empty() {
            self.paths.push(Path { node, body, from, to });
        }
    }

    pub fn rest_unheeded(&mut self, tree: &Tree, store: &Store) {
        let mut idle = Vec::new();
        for (&node, sensor) in self.sensors.iter_mut().filter(|(_, sensor)| !sensor.never_rests) {
            sensor.never_rests = tree.data::<Area>(node).is_none_or(|area| area.is_heeded);
            if sensor.age < GRACE {
                sensor.age += 1;
            } else if !sensor.never_rests && store.colliders.count() > CROWD {
                idle.push(node);
            }
        }
        idle.into_iter().for_each(|node| self.forget(node));
    }

    /// Has a resting area sense again. What it overlaps now is inside it, without a signal.
    pub fn wake(&mut self, tree: &Tree, store: &mut Store, area: NodeId, body: u32) {
        self.configure(tree, area, body, false);
        let Some(sensor) = self.sensors.get_mut(&area) else { return };
        let mut inside = Vec::new();
        store.file(sensor.filter);
        sensor.look(store, 0.0, &mut inside, &mut Vec::new());
        self.visits.extend(inside.iter().map(|&node| (node, area)));
        sensor.inside = inside;
    }

    /// Adds all the exits, then all the entries. A node that passed right through exits at once.
    pub fn sense(&mut self, store: &mut Store, signals: &mut Vec<Signal>) {
        let mut sensed = Filter::default();
        for sensor in self.sensors.values() {
            sensed = Filter {
                layers: sensed.layers | sensor.filter.layers,
                kinds: sensed.kinds | sensor.filter.kinds,
            };
        }
        store.file(sensed);
        let (passes, reach) = self.follow_paths(store, sensed);
        let mut passed = passes.into_iter().peekable();
        let (mut inside, mut brief, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (&area, sensor) in &mut self.sensors {
            inside.clear();
            brief.clear();
            brief.extend(std::iter::from_fn(|| passed.next_if(|pass| pass.0 == area)).map(|pass| pass.1));
            sensor.look(store, reach, &mut inside, &mut brief);
            if inside == sensor.inside && brief.is_empty() {
                continue;
            }
            let is_in = |nodes: &[NodeId], node| nodes.binary_search(&node).is_ok();
            for &node in sensor.inside.iter().filter(|&&node| !is_in(&inside, node)) {
                self.visits.remove(&(node, area));
                signals.push(Signal::Exited { area, node });
            }
            for &node in brief.iter().filter(|&&node| !is_in(&inside, node) && !is_in(&sensor.inside, node)) {
                entries.extend([Signal::Entered { area, node }, Signal::Exited { area, node }]);
            }
            for &node in inside.iter().filter(|&&node| !is_in(&sensor.inside, node)) {
                self.visits.insert((node, area));
                entries.push(Signal::Entered { area, node });
            }
            sensor.inside.clone_from(&inside);
        }
        signals.append(&mut entries);
    }

    /// Each area with each node whose path led into it, in order; and the longest of the short steps, which are left out.
    fn follow_paths(&mut self, store: &mut Store, sensed: Filter) -> (Vec<(NodeId, NodeId)>, f64) {
        let (mut passes, mut reach) = (Vec::new(), 0.0_f64);
        let has_tile_areas = self.sensors.values().any(|sensor| store.has_tile_areas(sensor.body));
        for Path { node, body, from, to } in self.paths.drain(..) {
            let collider = &mut store.colliders[body];
            let (group, step) = (collider.group, (to - from).abs().max_element());
            if collider.node != node || !sensed.accepts(group) {
                continue;
            }
            let mut sought = AREAS;
            if let Some(drift) = &mut collider.drift
                && step <= SHORT_STEP
                && (collider.position, drift.travel) == (to, to - from)
            {
                (drift.is_short, reach, sought) = (true, reach.max(step), TILE_AREAS);
                if !has_tile_areas {
                    continue;
                }
            }
            store.file(sought);
            let (direction, length) = (to - from).normalize_and_length();
            for piece in store.pieces_of(body) {
                store.along(
                    sought,
                    (from + piece.hull.centre(), piece.hull.extent()),
                    direction,
                    length,
                    |id| {
                        let area = store.piece(id);
                        let is_still = store.colliders[area.owner].travel() == DVec2::ZERO;
                        if area.owner != body
                            && self
                                .sensors
                                .get(&area.body())
                                .is_some_and(|sensor| sensor.filter.accepts(group))
                            && if is_still {
                                enters(piece, from, to - from, area)
                            } else {
                                met(store, piece, area)
                            }
                        {
                            passes.push((area.body(), piece.body()));
                        }
                        length
                    },
                );
            }
        }
        passes.sort_unstable();
        (passes, reach)
    }
}

impl Sensor {
    /// Adds what the area overlaps to `inside`, and to `brief` what it met on its way here or what passed it in a
    /// short step, of at most `reach`. Sorts both.
    fn look(&self, store: &Store, reach: f64, inside: &mut Vec<NodeId>, brief: &mut Vec<NodeId>) {
        let (direction, length) = (-store.colliders[self.body].travel()).normalize_and_length();
        for (other, tile) in store.near_tiles(self.body, kind::TILE_AREA, self.filter, 0.0) {
            inside.extend(other.against(&tile.hull, tile.position).overlaps().then(|| other.body()));
        }
        let is_short =
            |other: &Piece| store.colliders[other.owner].drift.as_ref().is_some_and(|drift| drift.is_short);
        // A TileMap's own shapes are walls.
        for piece in store.pieces_of(self.body).filter(|piece| piece.kind == kind::AREA) {
            let mut visit = |id| {
                let other = store.piece(id);
                if other.owner != self.body {
                    if other.against(&piece.hull, piece.position).overlaps() {
                        inside.push(other.body());
                    } else if (length > 0.0 || (reach > 0.0 && is_short(other))) && met(store, piece, other) {
                        brief.push(other.body());
                    }
                }
            };
            let (centre, extent) = piece.bounds();
            if length > 0.0 {
                store.along(self.filter, (centre, extent + reach), direction, length, |id| {
                    visit(id);
                    length
                });
            } else {
                store.within(self.filter, Region::around(centre, extent + reach), visit);
            }
        }
        for nodes in [inside, brief] {
            nodes.sort_unstable();
            nodes.dedup();
        }
    }
}
