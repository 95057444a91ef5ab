//! The cells of one tile layer, in sparse copy-on-write chunks. Empty chunks are not allocated.

use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2};

/// The width and height of a chunk, in cells.
const CHUNK_SIZE: usize = 16;

/// The maximum number of cells along one side of a map.
pub const MAX_SIDE: i32 = 1 << 16;

/// The maximum number of cells in one layer: a map 4,096 cells square.
const MAX_LAYER_CELLS: usize = 1 << 24;

/// A tile's number, with Tiled's flip bits above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    /// Swaps X and Y. It is applied before the other two flips.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// Turns a hexagon by 120 degrees. There, the diagonal flip's bit turns it by 60.
    pub const TURN_HEXAGON: u32 = 1 << 28;
    const NUMBER_MASK: u32 = (1 << 28) - 1;

    #[inline]
    pub fn number(self) -> u32 {
        self.0 & Self::NUMBER_MASK
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.number() == 0
    }

    #[inline]
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    pub fn with_number(self, number: u32) -> Self {
        Self(self.0 & !Self::NUMBER_MASK | number)
    }

    /// Returns the transform from the unit square to a box, with the cell's flips applied.
    #[inline]
    pub fn flipped_into(self, corner: DVec2, size: DVec2) -> DAffine2 {
        let mirrors = glam::BVec2::new(self.has(Self::FLIP_X), self.has(Self::FLIP_Y));
        let (start, size) =
            (DVec2::select(mirrors, corner + size, corner), DVec2::select(mirrors, -size, size));
        let (across, down) = (DVec2::new(size.x, 0.0), DVec2::new(0.0, size.y));
        match self.has(Self::FLIP_DIAGONAL) {
            true => DAffine2::from_cols(down, across, start),
            false => DAffine2::from_cols(across, down, start),
        }
    }
}

/// A rectangle of cells, from `low` up to but not including `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellRect {
    pub low: IVec2,
    pub high: IVec2,
}

impl CellRect {
    pub fn size(self) -> IVec2 {
        self.high - self.low
    }

    pub fn count(self) -> usize {
        self.size().x as usize * self.size().y as usize
    }

    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.low).all() && cell.cmplt(self.high).all()
    }

    #[inline]
    pub fn clip(self, low: IVec2, high: IVec2) -> Self {
        let low = low.clamp(self.low, self.high);
        Self { low, high: high.clamp(low, self.high) }
    }

    /// The smallest rectangle round the cells of both.
    pub fn union(self, other: Self) -> Self {
        match (self.size().min_element(), other.size().min_element()) {
            (_, 0) => self,
            (0, _) => other,
            _ => Self { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    /// Whether a layer may be this large.
    pub fn check_size(self) -> Result<(), String> {
        let IVec2 { x, y } = self.size();
        if x.max(y) > MAX_SIDE || x as u64 * y as u64 > MAX_LAYER_CELLS as u64 {
            let limit = format!("{MAX_LAYER_CELLS} cells, and {MAX_SIDE} on a side");
            return Err(format!("{x} by {y} cells is too large: the limit is {limit}"));
        }
        Ok(())
    }

    /// Iterates in row-major order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.low.y..self.high.y).flat_map(move |y| (self.low.x..self.high.x).map(move |x| IVec2::new(x, y)))
    }
}

type CellChunk = [Cell; CHUNK_SIZE * CHUNK_SIZE];
type ChunkRow = Rc<[Option<Rc<CellChunk>>]>;

#[derive(Clone, Default)]
pub struct Cells {
    span: CellRect,
    rows: Rc<[ChunkRow]>,
}

impl Cells {
    pub fn new(span: CellRect) -> Self {
        let blocks = |cells: i32| (cells as usize).div_ceil(CHUNK_SIZE);
        let empty: ChunkRow = vec![None; blocks(span.size().x)].into();
        Self { span, rows: vec![empty; blocks(span.size().y)].into() }
    }

    /// Makes room for a span, in whole chunks. The cells must have started with none.
    pub(crate) fn grow(&mut self, span: CellRect) {
        let last = CHUNK_SIZE as i32 - 1;
        let span = self.span.union(CellRect { low: span.low & !last, high: (span.high + last) & !last });
        if span != self.span {
            let (mut grown, first) = (Self::new(span), (self.span.low - span.low) / CHUNK_SIZE as i32);
            for (y, row) in self.rows.iter().enumerate() {
                let new = Rc::make_mut(&mut Rc::make_mut(&mut grown.rows)[first.y as usize + y]);
                new[first.x as usize..][..row.len()].clone_from_slice(row);
            }
            *self = grown;
        }
    }

    /// Whether neither has been changed since one was cloned from the other.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.rows, &other.rows)
    }

    /// The cells that are not empty, chunk by chunk.
    pub fn used(&self) -> Vec<IVec2> {
        self.differences(&Self::new(self.span))
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.iter().flat_map(|row| row.iter().flatten()).count() * size_of::<CellChunk>()
    }

    /// Returns the chunk's row, the chunk's index in that row, and the cell's index in the chunk.
    #[inline]
    fn address(&self, at: IVec2) -> Option<(usize, usize, usize)> {
        self.span.contains(at).then(|| {
            let (x, y) = ((at.x - self.span.low.x) as usize, (at.y - self.span.low.y) as usize);
            (y / CHUNK_SIZE, x / CHUNK_SIZE, y % CHUNK_SIZE * CHUNK_SIZE + x % CHUNK_SIZE)
        })
    }

    /// Returns an empty cell outside the span.
    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        let cell =
            self.address(at).and_then(|(row, block, index)| Some(self.rows[row][block].as_ref()?[index]));
        cell.unwrap_or_default()
    }

    /// Does nothing outside the span.
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        self.set_run(at, &[cell]);
    }

    /// Sets cells from `at` to the right, as far as the span goes.
    pub fn set_run(&mut self, mut at: IVec2, mut cells: &[Cell]) {
        while let Some((row, block, index)) = self.address(at).filter(|_| !cells.is_empty()) {
            let count =
                (CHUNK_SIZE - index % CHUNK_SIZE).min(cells.len()).min((self.span.high.x - at.x) as usize);
            let (part, rest) = cells.split_at(count);
            if self.rows[row][block].is_some() || part.iter().any(|cell| !cell.is_empty()) {
                let slot = &mut Rc::make_mut(&mut Rc::make_mut(&mut self.rows)[row])[block];
                let block =
                    Rc::make_mut(slot.get_or_insert_with(|| Rc::new([Cell::EMPTY; CHUNK_SIZE * CHUNK_SIZE])));
                block[index..index + count].copy_from_slice(part);
            }
            (at.x, cells) = (at.x + count as i32, rest);
        }
    }

    /// Returns the cells that differ from another copy of the same layer. Shared chunks are skipped.
    pub fn differences(&self, other: &Self) -> Vec<IVec2> {
        let mut found = Vec::new();
        let rows = self.rows.iter().zip(other.rows.iter()).enumerate();
        for (y, (ours, theirs)) in rows.filter(|(_, (ours, theirs))| !Rc::ptr_eq(ours, theirs)) {
            for (x, (ours, theirs)) in ours.iter().zip(theirs.iter()).enumerate() {
                if ours.as_ref().map(Rc::as_ptr) != theirs.as_ref().map(Rc::as_ptr) {
                    let low = self.span.low + IVec2::new(x as i32, y as i32) * CHUNK_SIZE as i32;
                    let block = CellRect { low, high: low + CHUNK_SIZE as i32 };
                    found.extend(block.cells().filter(|&at| self.get(at) != other.get(at)));
                }
            }
        }
        found
    }
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cells({} to {})", self.span.low, self.span.high)
    }
}
