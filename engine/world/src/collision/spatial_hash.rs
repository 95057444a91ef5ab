//! The broad phase (broadphase): a hierarchical spatial hash that finds the items near an AABB or a swept path.
//!
//! There is one hash grid for each collision group and cell size in use. So a query never visits the groups
//! that it excludes, and tiny and huge items each lie in cells of a suitable size.

use glam::{DVec2, UVec2};

use super::buckets::Buckets;

/// Added to coordinates to make them positive. Its odd part keeps the cells' borders away from the
/// round numbers on which levels are laid out, so that fewer items straddle them.
const BIAS: f64 = 0x8555_5555_u32 as f64;

/// The default cell size is 64 pixels, which suits characters and tiles. Each larger size is four times the last.
const DEFAULT_SHIFT: u32 = 6;

/// Items up to `TINY_SIZE` pixels across go in 16-pixel cells, as a default cell could hold hundreds.
const TINY_SHIFT: u32 = 4;
const TINY_SIZE: u32 = 6;

/// An item that would cover more cells than this goes in larger ones.
const MAX_CELLS: u64 = 64;

/// Fibonacci hashing spreads rows evenly over the buckets. Cells within a row stay next to each other.
const ROW_STRIDE: u32 = 0x9e37_79b1;

/// An axis-aligned bounding box (AABB), rounded outward to whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridAabb {
    low: UVec2,
    high: UVec2,
}

impl GridAabb {
    pub const EMPTY: Self = Self { low: UVec2::MAX, high: UVec2::ZERO };

    #[inline]
    pub fn from_center(center: DVec2, extent: DVec2) -> Self {
        let center = center + BIAS;
        Self { low: (center - extent).as_uvec2(), high: (center + extent).as_uvec2() }
    }

    /// The swept AABB of a moving box.
    #[inline]
    pub fn swept(center: DVec2, extent: DVec2, motion: DVec2) -> Self {
        Self::from_center(center + motion * 0.5, extent + motion.abs() * 0.5)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.low.cmple(other.low).all() && other.high.cmple(self.high).all()
    }

    /// The top left and bottom right corners, in pixels.
    #[inline]
    pub fn corners(self) -> (DVec2, DVec2) {
        (self.low.as_dvec2() - BIAS, self.high.as_dvec2() + (1.0 - BIAS))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.low.x <= other.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.x <= self.high.x)
            & (other.low.y <= self.high.y)
    }

    /// The base-2 logarithm of the cell size for an item with this AABB.
    fn shift(self) -> u32 {
        let size = self.high.saturating_sub(self.low);
        if size.max_element() <= TINY_SIZE {
            return TINY_SHIFT;
        }
        let mut shift = DEFAULT_SHIFT;
        while u64::from((size.x >> shift) + 1) * u64::from((size.y >> shift) + 1) > MAX_CELLS {
            shift += 2;
        }
        shift
    }
}

/// An item's collision layers, and one bit for its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CollisionGroup {
    pub layers: u64,
    pub kind: u8,
}

/// A collision mask: it selects the groups that are on one of these layers and of one of these kinds.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionFilter {
    pub layers: u64,
    pub kinds: u8,
}

impl CollisionFilter {
    /// Among `kinds`, this selects groups whatever their layers, even if they have none.
    pub const ANY_LAYERS: u8 = 1 << 7;

    #[inline]
    pub fn accepts(self, group: CollisionGroup) -> bool {
        self.kinds & group.kind != 0
            && (self.layers & group.layers != 0 || self.kinds & Self::ANY_LAYERS != 0)
    }
}

/// The spatial hash. Items are ids that the caller chooses. The order of visits is deterministic.
#[derive(Clone, Default)]
pub struct SpatialHash {
    levels: Vec<GridLevel>,
}

impl SpatialHash {
    pub fn insert(&mut self, item: u32, group: CollisionGroup, region: GridAabb) {
        let index = self.level_index(group, region).unwrap_or_else(|| {
            self.levels.push(GridLevel::new(group, region.shift(), 16));
            self.levels.len() - 1
        });
        self.levels[index].insert(item, region);
    }

    /// Removes an item, given the group and AABB that it was inserted with.
    pub fn remove(&mut self, item: u32, group: CollisionGroup, region: GridAabb) {
        if let Some(index) = self.level_index(group, region) {
            self.levels[index].remove(item, region);
            if self.levels[index].used == 0 {
                self.levels.remove(index);
            }
        }
    }

    /// Removes every item, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        self.levels.retain(|level| level.used > 0);
        for level in &mut self.levels {
            level.buckets.clear();
            (level.bounds, level.used) = (GridAabb::EMPTY, 0);
        }
    }

    /// Updates an item's AABB.
    pub fn relocate(&mut self, item: u32, group: CollisionGroup, from: GridAabb, to: GridAabb) {
        match self.level_index(group, from) {
            Some(index) if self.levels[index].shift == to.shift() => {
                self.levels[index].remove(item, from);
                self.levels[index].insert(item, to);
            }
            _ => {
                self.remove(item, group, from);
                self.insert(item, group, to);
            }
        }
    }

    /// Visits each item whose AABB intersects this one, once.
    #[inline]
    pub fn query_aabb(&self, filter: CollisionFilter, region: GridAabb, mut visit: impl FnMut(u32)) {
        for table in &self.levels {
            if filter.accepts(table.group) {
                table.query_aabb(region, |entry| visit(entry.item));
            }
        }
    }

    /// False only if no query with this filter can find anything.
    pub fn may_contain(&self, filter: CollisionFilter) -> bool {
        self.levels.iter().any(|table| filter.accepts(table.group))
    }

    /// Collects what `query_aabb` would visit. It is branchless for each item, as such a branch would often be
    /// mispredicted. `scratch` is a scratch buffer that only grows.
    #[inline]
    pub fn query_into<'a>(
        &self,
        filter: CollisionFilter,
        region: GridAabb,
        scratch: &'a mut Vec<u32>,
    ) -> &'a mut [u32] {
        let mut count = 0;
        for table in self.levels.iter().filter(|table| filter.accepts(table.group)) {
            if scratch.len() <= count + table.used {
                scratch.resize(count + table.used + 1, 0);
            }
            let scratch = &mut scratch[..];
            table.visit_candidates(region, |entry, counts| {
                scratch[count] = entry.item;
                count += usize::from(counts);
            });
        }
        &mut scratch[..count]
    }

    /// Visits, once, each item that a box may hit when swept in a unit direction. `visit` returns the new
    /// maximum distance, so the query ends soon after the first hit.
    pub fn query_sweep(
        &self,
        filter: CollisionFilter,
        (center, extent): (DVec2, DVec2),
        direction: DVec2,
        mut length: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for table in self.levels.iter().filter(|table| filter.accepts(table.group)) {
            let step = extent.max_element().max((1u64 << table.shift) as f64);
            let (mut start, mut seen) = (0.0, GridAabb::EMPTY);
            // Once stepping has cost as much as a linear scan would, scan the rest.
            let mut steps_left = table.used / 4;
            while start <= length {
                let end = if steps_left == 0 { f64::INFINITY } else { start + step };
                let motion = direction * (end.min(length) - start);
                let region = GridAabb::swept(center + direction * start, extent, motion);
                if seen.intersects(table.bounds) && !region.intersects(table.bounds) {
                    break;
                }
                table.query_aabb(region, |entry| {
                    if !entry.region.intersects(seen) {
                        length = length.min(visit(entry.item));
                    }
                });
                (start, seen, steps_left) = (end, region, steps_left.saturating_sub(1));
            }
        }
    }

    fn level_index(&self, group: CollisionGroup, region: GridAabb) -> Option<usize> {
        let shift = region.shift();
        self.levels.iter().position(|table| table.group == group && table.shift == shift)
    }
}

/// One group's items at one cell size. Several cells may hash to one bucket; the AABBs tell their items apart.
#[derive(Clone)]
struct GridLevel {
    group: CollisionGroup,
    shift: u32,
    /// Covers every item that was ever inserted.
    bounds: GridAabb,
    /// Their number is a power of two.
    buckets: Buckets<BucketEntry>,
    /// The total number of entries in all buckets.
    used: usize,
}

/// One item in one bucket.
#[derive(Clone, Copy)]
struct BucketEntry {
    region: GridAabb,
    item: u32,
}

impl GridLevel {
    fn new(group: CollisionGroup, shift: u32, buckets: usize) -> Self {
        Self { group, shift, bounds: GridAabb::EMPTY, buckets: Buckets::new(buckets), used: 0 }
    }

    #[inline]
    fn bucket(&self, x: u32, y: u32) -> usize {
        let row = (u64::from(y.wrapping_mul(ROW_STRIDE)) * self.buckets.count() as u64) >> 32;
        (row as usize + x as usize) & (self.buckets.count() - 1)
    }

    /// Visits every entry. The flag is set for one entry of each item: that of its top left cell.
    #[inline(always)]
    fn visit_all(&self, mut visit: impl FnMut(&BucketEntry, bool)) {
        for index in 0..self.buckets.count() {
            for entry in self.buckets.get(index) {
                let first = entry.region.low >> self.shift;
                visit(entry, self.bucket(first.x, first.y) == index);
            }
        }
    }

    fn insert(&mut self, item: u32, region: GridAabb) {
        if self.used > self.buckets.count() {
            let larger = Self::new(self.group, self.shift, self.buckets.count() * 2);
            std::mem::replace(self, larger).visit_all(|entry, is_first| {
                if is_first {
                    self.insert(entry.item, entry.region);
                }
            });
        }
        self.bounds =
            GridAabb { low: self.bounds.low.min(region.low), high: self.bounds.high.max(region.high) };
        let (low, high) = (region.low >> self.shift, region.high >> self.shift);
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let index = self.bucket(x, y);
                if self.buckets.get(index).last().is_none_or(|entry| entry.item != item) {
                    self.buckets.push(index, BucketEntry { region, item });
                    self.used += 1;
                }
            }
        }
    }

    fn remove(&mut self, item: u32, region: GridAabb) {
        let (low, high) = (region.low >> self.shift, region.high >> self.shift);
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let index = self.bucket(x, y);
                if let Some(place) = self.buckets.get(index).iter().position(|entry| entry.item == item) {
                    self.buckets.swap_remove(index, place);
                    self.used -= 1;
                }
            }
        }
    }

    #[inline]
    fn query_aabb(&self, region: GridAabb, mut visit: impl FnMut(&BucketEntry)) {
        self.visit_candidates(region, |entry, counts| {
            if counts {
                visit(entry)
            }
        });
    }

    /// Visits candidate entries. The flag is true for exactly one entry of each item that intersects the AABB.
    #[inline(always)]
    fn visit_candidates(&self, region: GridAabb, mut visit: impl FnMut(&BucketEntry, bool)) {
        let (low, high) = (region.low >> self.shift, region.high >> self.shift);
        let span = high.saturating_sub(low);
        if u64::from(span.x + 1) * u64::from(span.y + 1) > self.buckets.count() as u64 {
            return self
                .visit_all(|entry, is_first| visit(entry, is_first & entry.region.intersects(region)));
        }
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                for entry in self.buckets.get(self.bucket(x, y)) {
                    // An item in several cells is reported from the one where the overlap begins.
                    let begins = entry.region.low.max(region.low) >> self.shift;
                    visit(entry, entry.region.intersects(region) & (begins.x == x) & (begins.y == y));
                }
            }
        }
    }
}
