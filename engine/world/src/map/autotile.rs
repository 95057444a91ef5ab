//! Autotiling: painting cells with a terrain, and fitting their neighbours to them.

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::terrain::{TerrainSet, WangId, WangTile, pick};
use super::{Cell, Cells, TileGrid};

/// The lattice steps to the neighbours, in the order of a [`WangId`].
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// For each slot of a [`WangId`], the neighbours that share it: one for an edge, and three for a corner.
fn sharing(slot: usize) -> impl Iterator<Item = usize> + Clone {
    [slot, (slot + 7) % 8, (slot + 1) % 8].into_iter().take(1 + slot % 2 * 2)
}

struct Autotiler<'a> {
    set: &'a TerrainSet,
    terrain: u8,
    grid: &'a TileGrid,
    cells: &'a Cells,
    /// For each painted cell and each neighbour of one, by its place on the lattice.
    marks: FxHashMap<IVec2, Mark>,
    /// A cache of [`TerrainSet::nearest`].
    choices: FxHashMap<(WangId, Option<u8>), Vec<WangTile>>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_painted: bool,
    /// A bit for each of its neighbours that is painted.
    painted_neighbors: u8,
}

/// Returns the cells that change when these are painted with a terrain of the set, or erased with 0. Neighbours
/// outside the grid's span are among them.
pub(crate) fn autotile(
    set: &TerrainSet,
    terrain: u8,
    (grid, cells): (&TileGrid, &Cells),
    painted: &[IVec2],
) -> Vec<(IVec2, Cell)> {
    let mut marks = FxHashMap::<IVec2, Mark>::with_capacity_and_hasher(painted.len(), Default::default());
    let mut order = Vec::new();
    for at in painted.iter().map(|&cell| grid.lattice_of(cell)) {
        let mut mark = |at: IVec2, is_painted: bool, neighbor: u8| {
            let mark = marks.entry(at).or_insert_with(|| {
                order.push(at);
                Mark::default()
            });
            mark.is_painted |= is_painted;
            mark.painted_neighbors |= neighbor;
        };
        mark(at, true, 0);
        (0..8).for_each(|slot| mark(at - AROUND[slot], false, 1 << slot));
    }
    let mut autotiler = Autotiler { set, terrain, grid, cells, marks, choices: FxHashMap::default() };
    order.into_iter().filter_map(|at| Some((grid.cell_of(at), autotiler.new_cell(at)?))).collect()
}

impl Autotiler<'_> {
    /// `None` if the cell stays as it is.
    fn new_cell(&mut self, at: IVec2) -> Option<Cell> {
        let (mark, cell) = (self.marks[&at], self.cells.get(self.grid.cell_of(at)));
        let old = self.set.look_up(cell);
        if mark.is_painted && self.terrain == 0 {
            return Some(Cell::EMPTY);
        }
        let is_foreign = old.is_none() && !cell.is_empty();
        if !mark.is_painted && (is_foreign || (self.set.has_edges && old.is_none())) {
            return None;
        }
        let (old_id, old_center) = old.unwrap_or_default();
        let center = self.set.has_edges.then_some(if mark.is_painted { self.terrain } else { old_center });
        let wanted =
            center.map_or_else(|| self.corners(mark, old_id), |center| self.borders(at, mark, center));
        if wanted == old_id && center.is_none_or(|center| center == old_center) {
            return None;
        }
        if wanted == [0; 8] && center.is_none() {
            return Some(Cell::EMPTY);
        }
        let set = self.set;
        let tiles = self.choices.entry((wanted, center)).or_insert_with(|| set.nearest(wanted, center));
        // Unless the set has tiles that fade into nothing, the terrain ends at the edge of the cell.
        let is_beside_nothing =
            center.is_none() && wanted.iter().skip(1).step_by(2).any(|&corner| corner == 0);
        pick(tiles, self.grid.cell_of(at)).filter(|_| !is_beside_nothing || tiles[0].id == wanted)
    }

    /// In a corner set, as in Tiled, each corner of a painted cell gets the terrain. The border is in its neighbours.
    fn corners(&self, mark: Mark, mut id: WangId) -> WangId {
        for slot in [1, 3, 5, 7] {
            if mark.is_painted || sharing(slot).any(|neighbor| mark.painted_neighbors >> neighbor & 1 != 0) {
                id[slot] = self.terrain;
            }
        }
        id
    }

    /// In a set with edges, a cell connects to its neighbours of the same terrain. The border is in the cell itself.
    fn borders(&self, at: IVec2, mark: Mark, center: u8) -> WangId {
        let neighbors: [u8; 8] = std::array::from_fn(|slot| match mark.painted_neighbors >> slot & 1 {
            0 => self.set.look_up(self.cells.get(self.grid.cell_of(at + AROUND[slot]))).map_or(0, |it| it.1),
            _ => self.terrain,
        });
        std::array::from_fn(|slot| match slot.is_multiple_of(2) || self.set.has_corners {
            true => sharing(slot)
                .map(|it| neighbors[it])
                .find(|&it| !self.set.joins(center, it))
                .unwrap_or(center),
            false => 0,
        })
    }
}
