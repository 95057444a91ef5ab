//! What is in each Area, and the signals when that changes.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use glam::DVec2;

use super::moves::wrong_type;
use super::store::{Piece, Store, kind};
use super::{Physics, Signal};
use crate::collision::{Filter, Region};
use crate::{Area, Layers, NodeId, NodeType, TileMap, Tree};

const AREAS: Filter = Filter { layers: Layers::ALL, kinds: kind::AREA | kind::TILE_AREA };

#[derive(Clone, Default)]
pub(super) struct Areas {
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

    pub fn note_path(&mut self, node: Option<NodeId>, body: u32, from: DVec2, to: DVec2) {
        if !self.is_empty() {
            self.paths.push(Path { node, body, from, to });
        }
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
        let mut passed = self.follow_paths(store, sensed).into_iter().peekable();
        let (mut inside, mut brief, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (&area, sensor) in &mut self.sensors {
            inside.clear();
            brief.clear();
            brief.extend(std::iter::from_fn(|| passed.next_if(|pass| pass.0 == area)).map(|pass| pass.1));
            sensor.look(store, &mut inside, &mut brief);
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

    /// Each area with each node whose path led into it, in order.
    fn follow_paths(&mut self, store: &mut Store, sensed: Filter) -> Vec<(NodeId, NodeId)> {
        let mut passes = Vec::new();
        for Path { node, body, from, to } in self.paths.drain(..) {
            let group = store.colliders[body].group;
            if store.colliders[body].node != node || !sensed.accepts(group) {
                continue;
            }
            store.file(AREAS);
            let (direction, length) = (to - from).normalize_and_length();
            for piece in store.pieces_of(body) {
                store.along(
                    AREAS,
                    (from + piece.hull.centre(), piece.hull.extent()),
                    direction,
                    length,
                    |id| {
                        let area = store.piece(id);
                        let is_still = store.colliders[area.owner].travel() == DVec2::ZERO;
                        if area.owner != body
                            && if is_still {
                                enters(piece, from, to - from, area)
                            } else {
                                met(store, piece, area)
                            }
                            && self.sensors[&area.body()].filter.accepts(group)
                        {
                            passes.push((area.body(), piece.body()));
                        }
                        length
                    },
                );
            }
        }
        passes.sort_unstable();
        passes
    }
}

impl Sensor {
    /// Adds what the area overlaps to `inside`, and what it met on its way here to `brief`. Sorts both.
    fn look(&self, store: &Store, inside: &mut Vec<NodeId>, brief: &mut Vec<NodeId>) {
        let (direction, length) = (-store.colliders[self.body].travel()).normalize_and_length();
        for (other, tile) in store.near_tiles(self.body, kind::TILE_AREA, self.filter, 0.0) {
            inside.extend(other.against(&tile.hull, tile.position).overlaps().then(|| other.body()));
        }
        // A TileMap's own shapes are walls.
        for piece in store.pieces_of(self.body).filter(|piece| piece.kind == kind::AREA) {
            let mut visit = |id| {
                let other = store.piece(id);
                if other.owner != self.body {
                    if other.against(&piece.hull, piece.position).overlaps() {
                        inside.push(other.body());
                    } else if length > 0.0 && met(store, piece, other) {
                        brief.push(other.body());
                    }
                }
            };
            if length > 0.0 {
                store.along(self.filter, piece.bounds(), direction, length, |id| {
                    visit(id);
                    length
                });
            } else {
                let (centre, extent) = piece.bounds();
                store.within(self.filter, Region::around(centre, extent), visit);
            }
        }
        for nodes in [inside, brief] {
            nodes.sort_unstable();
            nodes.dedup();
        }
    }
}

impl Physics {
    /// What an Area held when its signals were last sent: all that has entered and not exited.
    pub fn overlapping(&self, tree: &Tree, area: NodeId) -> Result<Vec<NodeId>, String> {
        if tree.data::<Area>(area).is_none() && tree.data::<TileMap>(area).is_none() {
            return Err(wrong_type(tree, area, "overlapping", NodeType::Area));
        }
        let inside = self.areas.sensors.get(&area).map_or(&[][..], |sensor| &sensor.inside);
        Ok(inside.iter().copied().filter(|&node| tree.alive(node)).collect())
    }

    /// The `exited` signals that are due because a node and all below it are about to be removed: both
    /// for such nodes in areas, and for what is in such areas. Each is given once. Takes any handle.
    pub fn exits_before_free(&mut self, tree: &Tree, root: NodeId) -> Vec<Signal> {
        let Areas { sensors, visits, .. } = &mut self.areas;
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
}
