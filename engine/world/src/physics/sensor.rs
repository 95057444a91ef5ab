//! Overlap detection for one area (a sensor), with sweeps for the bodies that pass right through it in a tick.

use glam::DVec2;

use super::piece::{Piece, kind};
use super::signal::Signal;
use super::store::Store;
use crate::collision::{Filter, Region};
use crate::{Area, Layers, NodeId, Tree};

/// The kinds that an area senses, unless it senses walls too.
const BODIES: u8 = kind::ANY & !(kind::WALL | kind::TILE_AREA);

const AREAS: Filter = Filter { layers: Layers::ALL, kinds: kind::AREA | TILE_AREAS.kinds };
const TILE_AREAS: Filter = Filter { layers: Layers::ALL, kinds: kind::TILE_AREA | Filter::ANY_LAYERS };

/// A body that moves no further than this in a tick, in pixels, does not sweep for areas. The areas widen their own
/// queries instead, which saves one query for each body of a crowd.
const SHORT_STEP: f64 = 8.0;

#[derive(Clone, Default)]
pub(super) struct Sensor {
    pub body: u32,
    pub filter: Filter,
    /// Whether it has had a sensor pass. Until then, `inside` is not valid.
    pub has_sensed: bool,
    /// The nodes that overlap it, sorted.
    pub inside: Vec<NodeId>,
}

/// One straight segment of a body's motion in this tick.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub node: Option<NodeId>,
    pub body: u32,
    pub from: DVec2,
    pub to: DVec2,
}

pub(super) struct Passes {
    /// Sorted pairs of an area and a node whose path entered it.
    pub all: Vec<(NodeId, NodeId)>,
    /// The length of the longest short step. Short steps are not swept, so they are missing from `all`.
    pub reach: f64,
}

/// Whether `collider`, with its body going from `from` by `motion`, enters `other`.
fn enters(collider: &Piece, from: DVec2, motion: DVec2, other: &Piece) -> bool {
    let (direction, length) = motion.normalize_and_length();
    let impact =
        (length > 0.0).then(|| other.against(&collider.hull, from).sweep(direction, length)).flatten();
    impact.is_some_and(|impact| (0.0..length).contains(&impact.deep_distance))
}

/// Whether two colliders touched during this tick, assuming that both moved in a straight line.
fn met(store: &Store, collider: &Piece, other: &Piece) -> bool {
    let motion = store.colliders[collider.owner].travel() - store.colliders[other.owner].travel();
    enters(collider, collider.position - motion, motion, other)
}

/// Sweeps each path against the areas. `sensed` is the union of all areas' filters, and `filter_of` gives the filter
/// of a collider's area.
pub(super) fn follow_paths(
    store: &mut Store,
    paths: &[Path],
    sensed: Filter,
    has_tile_areas: bool,
    filter_of: impl Fn(&Piece) -> Option<Filter>,
) -> Passes {
    let (mut passes, mut reach) = (Vec::new(), 0.0_f64);
    for (index, &Path { node, body, from, to }) in (0..).zip(paths) {
        let was_off = store.is_newly_enabled(body)
            && store.colliders[body].rare.as_ref().is_some_and(|rare| index < rare.paths_before);
        let body_data = &mut store.colliders[body];
        let (group, step) = (body_data.group, (to - from).abs().max_element());
        if body_data.node != node || was_off || !sensed.accepts(group) {
            continue;
        }
        let mut sought = AREAS;
        if let Some(body_motion) = &mut body_data.drift
            && step <= SHORT_STEP
            && (body_data.position, body_motion.travel) == (to, to - from)
        {
            (body_motion.is_short, reach, sought) = (true, reach.max(step), TILE_AREAS);
            if !has_tile_areas {
                continue;
            }
        }
        store.file(sought);
        let (direction, length) = (to - from).normalize_and_length();
        for collider in store.pieces_of(body) {
            store.along(
                sought,
                (from + collider.hull.centre(), collider.hull.extent()),
                direction,
                length,
                |id| {
                    let area = store.piece(id);
                    let is_still = store.colliders[area.owner].travel() == DVec2::ZERO;
                    if area.owner != body
                        && filter_of(area).is_some_and(|filter| filter.accepts(group))
                        && if is_still {
                            enters(collider, from, to - from, area)
                        } else {
                            met(store, collider, area)
                        }
                    {
                        passes.push((area.body(), collider.body()));
                    }
                    length
                },
            );
        }
    }
    passes.sort_unstable();
    Passes { all: passes, reach }
}

/// Emits the signals of an area that contained `before`, given the `inside` and `brief` from [`Sensor::look`]. A node
/// that passed right through enters and exits at once. The flag says whether a signal is sent in the batch of
/// entries.
#[inline]
pub(super) fn signal_changes(
    area: NodeId,
    before: &[NodeId],
    inside: &[NodeId],
    brief: &[NodeId],
    mut signal: impl FnMut(Signal, bool),
) {
    let is_in = |nodes: &[NodeId], node| nodes.binary_search(&node).is_ok();
    for &node in before.iter().filter(|&&node| !is_in(inside, node)) {
        signal(Signal::Exited { area, node }, false);
    }
    for &node in brief.iter().filter(|&&node| !is_in(inside, node) && !is_in(before, node)) {
        signal(Signal::Entered { area, node }, true);
        signal(Signal::Exited { area, node }, true);
    }
    for &node in inside.iter().filter(|&&node| !is_in(before, node)) {
        signal(Signal::Entered { area, node }, true);
    }
}

impl Sensor {
    /// For an Area or a TileMap.
    pub fn new(tree: &Tree, node: NodeId, body: u32) -> Self {
        let senses_walls = tree.data::<Area>(node).is_some_and(|area| area.senses_walls);
        let kinds = if senses_walls { kind::ANY } else { BODIES };
        let layers = tree.body(node).map_or(0, |settings| settings.mask);
        Self { body, filter: Filter { layers, kinds }, ..Self::default() }
    }

    /// The nodes that it overlaps at this moment, sorted.
    pub fn overlaps(&self, store: &mut Store) -> Vec<NodeId> {
        store.file(self.filter);
        let mut inside = Vec::new();
        self.look(store, 0.0, &mut inside, &mut Vec::new());
        inside
    }

    /// Adds the nodes that the area overlaps to `inside`. Adds to `brief` those that it touched while moving, or that
    /// crossed it in a short step of at most `reach`. Sorts both.
    pub fn look(&self, store: &Store, reach: f64, inside: &mut Vec<NodeId>, brief: &mut Vec<NodeId>) {
        let (direction, length) = (-store.colliders[self.body].travel()).normalize_and_length();
        for (other, tile) in store.near_tiles(self.body, kind::TILE_AREA, self.filter, 0.0) {
            inside.extend(other.against(&tile.hull, tile.position).overlaps().then(|| other.body()));
        }
        let is_short = |other: &Piece| {
            store.colliders[other.owner].drift.as_ref().is_some_and(|body_motion| body_motion.is_short)
        };
        // A TileMap's own shapes are walls.
        for collider in store.pieces_of(self.body).filter(|collider| collider.kind == kind::AREA) {
            let mut visit = |id| {
                let other = store.piece(id);
                if other.owner != self.body {
                    if other.against(&collider.hull, collider.position).overlaps() {
                        inside.push(other.body());
                    } else if (length > 0.0 || (reach > 0.0 && is_short(other)))
                        && met(store, collider, other)
                    {
                        brief.push(other.body());
                    }
                }
            };
            let (center, extent) = collider.bounds();
            if length > 0.0 {
                store.along(self.filter, (center, extent + reach), direction, length, |id| {
                    visit(id);
                    length
                });
            } else {
                store.within(self.filter, Region::around(center, extent + reach), visit);
            }
        }
        for nodes in [inside, brief] {
            nodes.sort_unstable();
            nodes.dedup();
        }
    }
}
