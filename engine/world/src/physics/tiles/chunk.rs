//! The colliders of one chunk of cells. On a large map each pointer followed is a cache miss, so a chunk's row and
//! column index is stored inline in the map's array of chunks.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::{DVec2, UVec2};

use crate::physics::collider::Collider;

/// Cells along each side of a chunk, which gives each cell one bit of a `u64`.
pub(super) const SIDE: i32 = crate::map::WALL_CHUNK_SIZE;

/// A collider that ends this close to the start of a cell, in cells, is not indexed under that cell.
const EDGE_EPSILON: f64 = 1e-9;

/// A bit set of colliders. Collider `i` maps to bit `i % BITS`, so several may share a bit.
type ColliderMask = u16;

/// The corners of a box, in cells from a chunk's top left.
pub(super) type CellBox = (DVec2, DVec2);

#[derive(Clone, Default)]
pub(super) struct ColliderChunk {
    pub colliders: OnceCell<ChunkColliders>,
    /// The obstacle bits for [`find_path`](crate::map::find_path). Boxed, as most chunks are never used for
    /// pathfinding.
    pub walls: OnceCell<Box<[u64; 3]>>,
}

#[derive(Clone)]
pub(super) struct ChunkColliders {
    pub all: Rc<[Collider]>,
    /// The colliders that overlap each column and each row. The outermost columns and rows extend to infinity.
    columns: [ColliderMask; SIDE as usize],
    rows: [ColliderMask; SIDE as usize],
}

#[inline]
fn lines((low, high): CellBox) -> [std::ops::Range<usize>; 2] {
    let [low, high] = [low, high].map(|corner| corner.as_uvec2().min(UVec2::splat(SIDE as u32 - 1)));
    [low.x.min(high.x) as usize..high.x as usize + 1, low.y.min(high.y) as usize..high.y as usize + 1]
}

impl ChunkColliders {
    pub fn new(all: Rc<[Collider]>, cells_of: impl Fn(&Collider) -> CellBox) -> Self {
        let (mut columns, mut rows) = ([0; SIDE as usize], [0; SIDE as usize]);
        for (index, (low, high)) in all.iter().map(cells_of).enumerate() {
            let [across, down] = lines((low, high - EDGE_EPSILON));
            for picks in columns[across].iter_mut().chain(&mut rows[down]) {
                *picks |= 1 << (index % ColliderMask::BITS as usize);
            }
        }
        Self { all, columns, rows }
    }

    /// A superset of the colliders that overlap the box.
    #[inline]
    pub fn candidates(&self, cells: CellBox) -> ColliderMask {
        let ([across, down], any) =
            (lines(cells), |lines: &[ColliderMask]| lines.iter().fold(0, |all, picks| all | picks));
        any(&self.columns[across]) & any(&self.rows[down])
    }

    /// Visits each collider of a set, with its index and its bit.
    #[inline]
    pub fn for_each(&self, mut picks: ColliderMask, mut visit: impl FnMut(usize, ColliderMask, &Collider)) {
        while picks != 0 {
            let first = picks.trailing_zeros() as usize;
            for index in (first..self.all.len()).step_by(ColliderMask::BITS as usize) {
                visit(index, 1 << first, &self.all[index]);
            }
            picks &= picks - 1;
        }
    }
}
