//! Overlap detection for one area (a sensor), with sweeps for the bodies that pass right through it in a tick.

use glam::DVec2;

use super::collider::{Collider, kind};
use super::signal::Signal;
use super::store::BodyStore;
use crate::collision::{CollisionFilter, GridAabb};
use crate::{Area, Layers, NodeId, Tree};

/// The kinds that an area senses, unless it senses walls too.
const BODIES: u8 = kind::ANY & !(kind::WALL | kind::TILE_AREA);

const AREAS: CollisionFilter = CollisionFilter { layers: Layers::ALL, kinds: kind::AREA | TILE_AREAS.kinds };
const TILE_AREAS: CollisionFilter =
    CollisionFilter { layers: Layers::ALL, kinds: kind::TILE_AREA | CollisionFilter::ANY_LAYERS };

/// A body that moves no further than this in a tick, in pixels, does not sweep for areas. The areas widen their own
/// queries instead, which saves one query for each body of a crowd.
const MAX_SHORT_STEP: f64 = 8.0;

#[derive(Clone, Default)]
pub(super) struct Sensor {
    pub body: u32,
    pub filter: CollisionFilter,
    /// Whether it has had a sensor pass. Until then, `inside` is not valid.
    pub has_sensed: bool,
    /// The nodes that overlap it, sorted.
    pub inside: Vec<NodeId>,
}

/// One straight segment of a body's motion in this tick.
#[derive(Clone, Copy)]
pub(super) struct TravelSegment {
    pub node: Option<NodeId>,
    pub body: u32,
    pub from: DVec2,
    pub to: DVec2,
}

pub(super) struct AreaCrossings {
    /// Sorted pairs of an area and a node whose path entered it.
    pub all: Vec<(NodeId, NodeId)>,
    /// The length of the longest short step. Short steps are not swept, so they are missing from `all`.
    pub max_short_step: f64,
}

/// Whether `collider`, with its body going from `from` by `motion`, enters `other`.
fn enters(collider: &Collider, from: DVec2, motion: DVec2, other: &Collider) -> bool {
    let (direction, length) = motion.normalize_and_length();
    let impact =
        (length > 0.0).then(|| other.pair_with(&collider.hull, from).sweep(direction, length)).flatten();
    impact.is_some_and(|impact| (0.0..length).contains(&impact.deep_distance))
}

/// Whether two colliders touched during this tick, assuming that both moved in a straight line.
fn touched_in_motion(store: &BodyStore, collider: &Collider, other: &Collider) -> bool {
    let motion = store.bodies[collider.owner].travel() - store.bodies[other.owner].travel();
    enters(collider, collider.position - motion, motion, other)
}

/// Sweeps each path against the areas. `sensed` is the union of all areas' filters, and `filter_of` gives the filter
/// of a collider's area.
pub(super) fn sweep_paths(
    store: &mut BodyStore,
    paths: &[TravelSegment],
    sensed: CollisionFilter,
    has_tile_areas: bool,
    filter_of: impl Fn(&Collider) -> Option<CollisionFilter>,
) -> AreaCrossings {
    let (mut passes, mut reach) = (Vec::new(), 0.0_f64);
    for (index, &TravelSegment { node, body, from, to }) in (0..).zip(paths) {
        let was_off = store.is_newly_enabled(body)
            && store.bodies[body].rare.as_ref().is_some_and(|rare| index < rare.paths_before);
        let body_data = &mut store.bodies[body];
        let (group, step) = (body_data.group, (to - from).abs().max_element());
        if body_data.node != node || was_off || !sensed.accepts(group) {
            continue;
        }
        let mut sought = AREAS;
        if let Some(body_motion) = &mut body_data.motion
            && step <= MAX_SHORT_STEP
            && (body_data.position, body_motion.travel) == (to, to - from)
        {
            (body_motion.is_short_step, reach, sought) = (true, reach.max(step), TILE_AREAS);
            if !has_tile_areas {
                continue;
            }
        }
        store.update_broad_phase(sought);
        let (direction, length) = (to - from).normalize_and_length();
        for collider in store.colliders_of(body) {
            store.query_sweep(
                sought,
                (from + collider.hull.center(), collider.hull.half_extents()),
                direction,
                length,
                |id| {
                    let area = store.collider(id);
                    let is_still = store.bodies[area.owner].travel() == DVec2::ZERO;
                    if area.owner != body
                        && filter_of(area).is_some_and(|filter| filter.accepts(group))
                        && if is_still {
                            enters(collider, from, to - from, area)
                        } else {
                            touched_in_motion(store, collider, area)
                        }
                    {
                        passes.push((area.body_node(), collider.body_node()));
                    }
                    length
                },
            );
        }
    }
    passes.sort_unstable();
    AreaCrossings { all: passes, max_short_step: reach }
}

/// Emits the signals of an area that contained `before`, given the `inside` and `brief` from [`Sensor::find_overlaps`].
/// A node that passed right through enters and exits at once. The flag says whether a signal is sent in the batch of
/// entries.
#[inline]
pub(super) fn diff_overlaps(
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
        Self { body, filter: CollisionFilter { layers, kinds }, ..Self::default() }
    }

    /// The nodes that it overlaps at this moment, sorted.
    pub fn overlaps(&self, store: &mut BodyStore) -> Vec<NodeId> {
        store.update_broad_phase(self.filter);
        let mut inside = Vec::new();
        self.find_overlaps(store, 0.0, &mut inside, &mut Vec::new());
        inside
    }

    /// Adds the nodes that the area overlaps to `inside`. Adds to `brief` those that it touched while moving, or that
    /// crossed it in a short step of at most `reach`. Sorts both.
    pub fn find_overlaps(
        &self,
        store: &BodyStore,
        reach: f64,
        inside: &mut Vec<NodeId>,
        brief: &mut Vec<NodeId>,
    ) {
        let (direction, length) = (-store.bodies[self.body].travel()).normalize_and_length();
        for (other, tile) in store.tile_pairs(self.body, kind::TILE_AREA, self.filter, 0.0) {
            inside.extend(other.pair_with(&tile.hull, tile.position).overlaps().then(|| other.body_node()));
        }
        let is_short = |other: &Collider| {
            store.bodies[other.owner].motion.as_ref().is_some_and(|body_motion| body_motion.is_short_step)
        };
        // A TileMap's own shapes are walls.
        for collider in store.colliders_of(self.body).filter(|collider| collider.kind == kind::AREA) {
            let mut visit = |id| {
                let other = store.collider(id);
                if other.owner != self.body {
                    if other.pair_with(&collider.hull, collider.position).overlaps() {
                        inside.push(other.body_node());
                    } else if (length > 0.0 || (reach > 0.0 && is_short(other)))
                        && touched_in_motion(store, collider, other)
                    {
                        brief.push(other.body_node());
                    }
                }
            };
            let (center, extent) = collider.bounds();
            if length > 0.0 {
                store.query_sweep(self.filter, (center, extent + reach), direction, length, |id| {
                    visit(id);
                    length
                });
            } else {
                store.query_aabb(self.filter, GridAabb::from_center(center, extent + reach), visit);
            }
        }
        for nodes in [inside, brief] {
            nodes.sort_unstable();
            nodes.dedup();
        }
    }
}
