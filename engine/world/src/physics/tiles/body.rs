//! The physics body of one TileMap: its chunks of colliders, and broad-phase queries over them.

use super::rules::transformed;
use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};

use super::chunk::{CellBox, ChunkColliders, ColliderChunk, SIDE};
use super::navigation::NavigationCache;
use super::rules::{ShapeSink, TileCollisionRules};
use crate::collision::{CollisionFilter, CollisionGroup, GridAabb, SpatialHash, in_range};
use crate::map::{self, CellRect, Cells};
use crate::physics::collider::{Collider, kind};
use crate::{Layers, NodeId, Solidity, TileMap};

/// The number of chunks in a map of 1,024 by 1,024 cells.
const MAX_PREBUILT_CHUNKS: usize = 1 << 14;

/// The colliders of map objects. They can have any size and position, so they are in a spatial hash, not in chunks.
#[derive(Default)]
struct ObjectColliders {
    grid: SpatialHash,
    all: Vec<Collider>,
}

#[derive(Clone)]
pub(in crate::physics) struct TileMapBody {
    pub body: u32,
    /// The id of its first collider, or `None` if the ids have run out.
    pub first_id: Option<u32>,
    node: NodeId,
    pub rules: Rc<TileCollisionRules>,
    pub(super) cells: Vec<Cells>,
    pub transform: DAffine2,
    /// Transforms world space to cells, counted from the first chunk's top left.
    to_cells: DAffine2,
    /// The grid of chunks. Its origin is at `origin` in the map's square space.
    layout: map::TileGrid,
    origin: DVec2,
    /// How far a chunk's colliders can stick out of it, in cells, to the top left and to the bottom right.
    overhang: (DVec2, DVec2),
    chunks: Rc<[ColliderChunk]>,
    /// Each chunk has `1 << shift` collider ids. The objects' ids follow the last chunk's.
    shift: u32,
    objects: Rc<ObjectColliders>,
    /// The corners of the bounding box of all colliders, in world space.
    corners: (DVec2, DVec2),
    pub(super) navigation: NavigationCache,
}

/// The area that a query has covered.
struct ChunkQuery {
    region: GridAabb,
    cells: CellBox,
    chunks: CellRect,
}

#[inline]
fn in_chunk((low, high): CellBox, chunk: IVec2) -> CellBox {
    let corner = (chunk * SIDE).as_dvec2();
    (low - corner, high - corner)
}

impl TileMapBody {
    /// `None` if there is no map, or it is scaled to nothing or out of range.
    pub fn new(body: u32, node: NodeId, data: &TileMap, transform: DAffine2) -> Option<Self> {
        Self::with_rules(body, node, Rc::new(TileCollisionRules::new(data)?), data, transform)
    }

    fn with_rules(
        body: u32,
        node: NodeId,
        rules: Rc<TileCollisionRules>,
        data: &TileMap,
        transform: DAffine2,
    ) -> Option<Self> {
        let grid = rules.map.grid;
        let count = ((grid.span.size() + SIDE - 1) / SIDE).max(IVec2::ONE);
        let layout = map::TileGrid::orthogonal(
            grid.pitch() * f64::from(SIDE),
            CellRect { low: IVec2::ZERO, high: count },
        );
        let from_square = transform * grid.projection();
        let (origin, end) = (grid.corner(grid.span.low), grid.corner(grid.span.low + count * SIDE));
        let (mut overhang, mut max_colliders) = ((DVec2::ZERO, DVec2::ZERO), 1.0);
        for &(index, _) in &rules.layers {
            let (size, (low, high)) = (rules.layer(index).1.grid.pitch(), rules.cell_bounds(index));
            // A cell belongs to the chunk that its top left would be in, were the layer not offset.
            let slack = if size == grid.pitch() { size } else { DVec2::ZERO };
            overhang = (overhang.0.max(-low), overhang.1.max(high - slack));
            max_colliders += (layout.cell_size / size).ceil().element_product() * rules.max_colliders as f64;
        }
        let corners = transformed(&from_square, (origin - overhang.0, end + overhang.1));
        if !transform.matrix2.determinant().is_normal() || !in_range(corners.0) || !in_range(corners.1) {
            return None;
        }
        let mut tile_map = Self {
            body,
            first_id: None,
            node,
            rules,
            cells: data.cells().to_vec(),
            transform,
            to_cells: (from_square * DAffine2::from_translation(origin) * DAffine2::from_scale(grid.pitch()))
                .inverse(),
            layout,
            origin,
            overhang: (overhang.0 / grid.pitch(), overhang.1 / grid.pitch()),
            chunks: vec![ColliderChunk::default(); layout.span.count()].into(),
            shift: (max_colliders.min(f64::from(1 << 30)) as u32).next_power_of_two().ilog2(),
            objects: Rc::default(),
            corners,
            navigation: NavigationCache::default(),
        };
        let mut objects = ObjectColliders::default();
        tile_map.build_colliders(&mut objects.all, |sink| tile_map.rules.object_shapes(sink));
        for (index, collider) in (0..).zip(&objects.all) {
            objects.grid.insert(
                index,
                CollisionGroup { layers: Layers::ALL, kind: collider.kind },
                collider.aabb(),
            );
            let (center, extent) = collider.bounds();
            tile_map.corners =
                (tile_map.corners.0.min(center - extent), tile_map.corners.1.max(center + extent));
        }
        tile_map.objects = Rc::new(objects);
        Some(tile_map)
    }

    /// Syncs the transform and the changed cells. Returns false if anything else has changed, which needs a rebuild.
    pub fn sync(&mut self, data: &TileMap, transform: DAffine2) -> bool {
        if !self.rules.is_up_to_date(data) {
            return false;
        }
        if transform != self.transform {
            let moved = Self::with_rules(self.body, self.node, self.rules.clone(), data, transform);
            let Some(moved) = moved.filter(|moved| moved.id_count() == self.id_count()) else { return false };
            *self = Self { first_id: self.first_id, ..moved };
            return true;
        }
        for &(index, _) in &self.rules.layers {
            let grid = self.rules.layer(index).1.grid;
            for at in data.cells()[index].differences(&self.cells[index]) {
                let (chunk, reach) = (
                    self.layout.cell_at(grid.corner(at) - self.origin),
                    self.overhang.0.max(self.overhang.1),
                );
                let around = (reach / f64::from(SIDE)).ceil().as_ivec2();
                // A neighbour's cells may be blocked by a collider that sticks out of this chunk.
                for near in self.layout.span.clip(chunk - around, chunk + around + 1).cells() {
                    let slot = self.slot(near);
                    Rc::make_mut(&mut self.chunks)[slot] = ColliderChunk::default();
                }
            }
        }
        if !self.cells.iter().zip(data.cells()).all(|(ours, theirs)| ours.is_clone_of(theirs)) {
            self.navigation.invalidate();
        }
        data.cells().clone_into(&mut self.cells);
        true
    }

    /// Builds every chunk in advance, so that no later move stalls on one. A very large map is built lazily instead.
    pub fn build_all_chunks(&self) {
        if self.chunks.len() <= MAX_PREBUILT_CHUNKS {
            // One scratch buffer serves all chunks. One each would fragment the heap, and scatter the nodes made
            // later.
            let mut scratch = Vec::new();
            self.layout
                .span
                .cells()
                .for_each(|at| drop(self.chunk(at).colliders.set(self.build_chunk(at, &mut scratch))));
        }
    }

    pub fn id_count(&self) -> u64 {
        ((self.chunks.len() as u64) << self.shift) + self.objects.all.len() as u64
    }

    #[inline]
    pub fn kinds(&self) -> u8 {
        if self.rules.has_areas { kind::WALL | kind::TILE_AREA } else { kind::WALL }
    }

    /// The centre and half extents of the bounding box of all colliders.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        ((self.corners.0 + self.corners.1) / 2.0, (self.corners.1 - self.corners.0) / 2.0)
    }

    #[inline]
    fn slot(&self, at: IVec2) -> usize {
        (at.y * self.layout.span.high.x + at.x) as usize
    }

    pub(super) fn chunk(&self, at: IVec2) -> &ColliderChunk {
        &self.chunks[self.slot(at)]
    }

    /// `id` must come from a query, which has built its chunk.
    #[inline]
    pub fn collider(&self, id: u32) -> &Collider {
        match self.chunks.get((id >> self.shift) as usize).and_then(|chunk| chunk.colliders.get()) {
            Some(colliders) => &colliders.all[(id & ((1 << self.shift) - 1)) as usize],
            None => &self.objects.all[id as usize - (self.chunks.len() << self.shift)],
        }
    }

    fn build_colliders(&self, colliders: &mut Vec<Collider>, shapes: impl FnOnce(ShapeSink)) {
        let (matrix, position) = (self.transform.matrix2, self.transform.translation);
        let top = -(matrix.x_axis * matrix.determinant().signum()).perp().normalize_or_zero();
        shapes(&mut |figure, placement, solidity| {
            let kind = if solidity == Solidity::Area { kind::TILE_AREA } else { kind::WALL };
            let one_way = (solidity == Solidity::OneWay).then_some(top);
            figure.hulls(&(DAffine2::from_mat2(matrix) * placement), |hull| {
                if in_range(hull.center().abs() + hull.half_extents()) {
                    colliders.push(Collider::tile(hull, position, (self.body, self.node), kind, one_way));
                }
            });
        });
    }

    #[cold]
    fn build_chunk(&self, at: IVec2, scratch: &mut Vec<Collider>) -> ChunkColliders {
        self.build_colliders(scratch, |sink| {
            for &layer in &self.rules.layers {
                let grid = self.rules.layer(layer.0).1.grid;
                let first =
                    |chunk| ((self.origin + self.layout.corner(chunk)) / grid.pitch()).ceil().as_ivec2();
                self.rules.shapes_in(
                    layer,
                    &self.cells[layer.0],
                    grid.span.clip(first(at), first(at + 1)),
                    sink,
                );
            }
        });
        ChunkColliders::new(scratch.drain(..).collect(), |collider| {
            let (center, extent) = collider.bounds();
            in_chunk(self.in_cells((center - extent, center + extent)), at)
        })
    }

    /// Converts a world-space box to an AABB in cells, counted from the first chunk's top left.
    #[inline]
    fn in_cells(&self, corners: (DVec2, DVec2)) -> CellBox {
        transformed(&self.to_cells, corners)
    }

    /// Visits each collider of those kinds that touches the region, at least once.
    #[inline]
    pub fn query_aabb(&self, kinds: u8, region: GridAabb, visit: impl FnMut(u32)) {
        self.query_chunks(kinds, region, None, visit);
    }

    /// Skips the colliders that the `earlier` query has visited.
    #[inline]
    fn query_chunks(
        &self,
        kinds: u8,
        region: GridAabb,
        earlier: Option<&ChunkQuery>,
        mut visit: impl FnMut(u32),
    ) -> ChunkQuery {
        let cells = self.in_cells(region.corners());
        let (low, high) =
            ((cells.0 - self.overhang.1) / f64::from(SIDE), (cells.1 + self.overhang.0) / f64::from(SIDE));
        // The cast floors every value that is not clipped, without a call into libm.
        let search = ChunkQuery {
            region,
            cells,
            chunks: self.layout.span.clip(low.as_ivec2(), (high + 1.0).as_ivec2()),
        };
        if self.first_id.is_none() {
            return search;
        }
        let was_met =
            |collider: &Collider| earlier.is_some_and(|earlier| collider.aabb().intersects(earlier.region));
        for at in search.chunks.cells() {
            let colliders = self.chunk(at).colliders.get_or_init(|| self.build_chunk(at, &mut Vec::new()));
            let earlier = earlier.filter(|earlier| earlier.chunks.contains(at));
            let seen = earlier.map_or(0, |earlier| colliders.candidates(in_chunk(earlier.cells, at)));
            colliders.for_each(colliders.candidates(in_chunk(cells, at)), |index, bit, collider| {
                if collider.kind & kinds != 0
                    && collider.aabb().intersects(region)
                    && !(seen & bit != 0 && was_met(collider))
                {
                    visit((self.slot(at) << self.shift | index) as u32);
                }
            });
        }
        self.objects.grid.query_aabb(CollisionFilter { layers: Layers::ALL, kinds }, region, |index| {
            if !was_met(&self.objects.all[index as usize]) {
                visit(((self.chunks.len() as u32) << self.shift) + index);
            }
        });
        search
    }

    /// As [`SpatialHash::query_sweep`]. Returns the sweep's length, which `visit` may have shortened.
    pub fn query_sweep(
        &self,
        kinds: u8,
        (center, extent): (DVec2, DVec2),
        direction: DVec2,
        mut length: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) -> f64 {
        /// However far apart a map's objects lie, a sweep crosses the map in at most this many steps.
        const MAX_STEPS: f64 = 4096.0;
        let (middle, half) = self.bounds();
        let (ahead, depth) = ((middle - center).dot(direction), (half + extent + 1.0).dot(direction.abs()));
        let chunk_size = (self.transform.matrix2.abs() * self.layout.cell_size).max_element();
        let step = chunk_size.max(extent.max_element()).max(depth * 2.0 / MAX_STEPS);
        let (mut start, mut seen) = ((ahead - depth).max(0.0), None);
        while start <= length.min(ahead + depth) {
            let region =
                GridAabb::swept(center + direction * start, extent, direction * step.min(length - start));
            seen = Some(self.query_chunks(kinds, region, seen.as_ref(), |id| length = length.min(visit(id))));
            start += step;
        }
        length
    }
}
