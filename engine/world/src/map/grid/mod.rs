//! Where cells lie, in each of Tiled's orientations.
//!
//! Two other spaces make the orientations alike. In *square space* every grid is one of rectangles, which a projection
//! takes to the map. On the *lattice*, neighbours are always the same steps apart, even where rows are staggered.

use glam::{DAffine2, DMat2, DVec2, IVec2, dvec2};

use super::{Cell, CellRect, Tile};
use crate::Rectangle;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Orientation {
    #[default]
    Orthogonal,
    /// Diamonds. `top` is the x of the top corner of cell 0, 0.
    Isometric {
        top: f64,
    },
    /// Parallelograms. Each row is `skew.x` to the right of the one before, and each column `skew.y` lower.
    Oblique {
        skew: DVec2,
    },
    Staggered(Stagger),
}

/// Diamonds or hexagons, where every other row or column is shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stagger {
    pub shifts_columns: bool,
    pub shifts_even: bool,
    /// The length of a hexagon's two straight sides. Diamonds have none.
    pub hex_side: Option<f64>,
}

impl Stagger {
    /// Swaps the axes if columns are shifted, so that the same code serves both.
    fn as_rows<T: glam::Vec2Swizzles>(self, vector: T) -> T {
        if self.shifts_columns { vector.yx() } else { vector }
    }

    fn is_shifted(self, row: i32) -> bool {
        (row & 1 == 0) == self.shifts_even
    }

    /// As rows: half a cell's width, and the heights of its tip and of its straight side. Tiled rounds them down.
    fn measures(self, cell_size: DVec2) -> (f64, f64, f64) {
        let (size, side) = (self.as_rows(cell_size), self.hex_side.unwrap_or(0.0));
        (
            (size.x / 2.0).floor().max(0.5),
            ((size.y - side) / 2.0).floor().max(if side > 0.0 { 0.0 } else { 0.5 }),
            side,
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    pub cell_size: DVec2,
    pub span: CellRect,
    pub orientation: Orientation,
}

impl TileGrid {
    pub fn orthogonal(cell_size: DVec2, span: CellRect) -> Self {
        Self { cell_size, span, orientation: Orientation::Orthogonal }
    }

    #[inline]
    pub fn is_orthogonal(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal)
    }

    #[inline]
    pub fn stagger(&self) -> Option<Stagger> {
        if let Orientation::Staggered(stagger) = self.orientation { Some(stagger) } else { None }
    }

    pub fn is_hexagonal(&self) -> bool {
        self.stagger().is_some_and(|stagger| stagger.hex_side.is_some())
    }

    /// The size of a cell in square space.
    #[inline]
    pub fn pitch(&self) -> DVec2 {
        self.stagger().map_or(self.cell_size, |stagger| {
            let (half, tip, side) = stagger.measures(self.cell_size);
            stagger.as_rows(dvec2(half * 2.0, tip + side))
        })
    }

    /// A cell's top left in square space.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> DVec2 {
        cell.as_dvec2() * self.pitch()
    }

    /// The transform from square space to the map. Staggered cells stick out of their rectangles.
    pub fn projection(&self) -> DAffine2 {
        let DVec2 { x: width, y: height } = self.cell_size;
        match self.orientation {
            Orientation::Orthogonal | Orientation::Staggered(_) => DAffine2::IDENTITY,
            Orientation::Isometric { top } => DAffine2::from_cols(
                dvec2(0.5, height / width / 2.0),
                dvec2(-width / height / 2.0, 0.5),
                dvec2(top, 0.0),
            ),
            Orientation::Oblique { skew } => {
                DAffine2::from_cols(dvec2(1.0, skew.y / width), dvec2(skew.x / height, 1.0), DVec2::ZERO)
            }
        }
    }

    /// Returns the cell that contains a point. It may be outside the span.
    #[inline]
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal => (point / self.cell_size).floor().as_ivec2(),
            Orientation::Staggered(stagger) => self.staggered_cell_at(stagger, point),
            _ => (self.projection().inverse().transform_point2(point) / self.cell_size).floor().as_ivec2(),
        }
    }

    fn staggered_cell_at(&self, stagger: Stagger, point: DVec2) -> IVec2 {
        let ((half, tip, side), point) = (stagger.measures(self.cell_size), stagger.as_rows(point));
        let across = |row: i32| (point.x / half - f64::from(stagger.is_shifted(row))) / 2.0;
        let row = (point.y / (tip + side)).floor() as i32;
        // Beside a cell's tip are the cells of the row above.
        let from_middle = (across(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        let row = row.saturating_sub(i32::from(point.y - f64::from(row) * (tip + side) < tip * from_middle));
        stagger.as_rows(IVec2::new(across(row).floor() as i32, row))
    }

    #[inline]
    pub fn center(&self, cell: IVec2) -> DVec2 {
        match self.orientation {
            Orientation::Orthogonal => self.corner(cell) + self.cell_size / 2.0,
            Orientation::Staggered(stagger) => {
                let (half, tip, side) = stagger.measures(self.cell_size);
                let shift = if stagger.is_shifted(stagger.as_rows(cell).y) { half } else { 0.0 };
                self.corner(cell) + stagger.as_rows(dvec2(shift + half, tip + side / 2.0))
            }
            _ => self.projection().transform_point2(self.corner(cell) + self.cell_size / 2.0),
        }
    }

    /// The point that a cell's tile is drawn from.
    #[inline]
    pub fn bottom_left(&self, cell: IVec2) -> DVec2 {
        match self.orientation {
            Orientation::Orthogonal => (cell + IVec2::Y).as_dvec2() * self.cell_size,
            Orientation::Oblique { .. } => self.projection().transform_point2(self.corner(cell + IVec2::Y)),
            _ => self.center(cell) + self.half_extents() * dvec2(-1.0, 1.0),
        }
    }

    /// Half the size of the box round a cell.
    pub fn half_extents(&self) -> DVec2 {
        match self.orientation {
            Orientation::Staggered(stagger) => {
                let (half, tip, side) = stagger.measures(self.cell_size);
                stagger.as_rows(dvec2(half, tip + side / 2.0))
            }
            Orientation::Oblique { skew } => (self.cell_size + skew.abs()) / 2.0,
            _ => self.cell_size / 2.0,
        }
    }

    /// The corners of a cell, from its centre.
    pub(crate) fn outline(&self) -> Vec<DVec2> {
        let Some(stagger) = self.stagger() else {
            let matrix = self.projection().matrix2 * DMat2::from_diagonal(self.cell_size / 2.0);
            return [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|it| matrix * DVec2::from(it))
                .into();
        };
        let (half, tip, side) = stagger.measures(self.cell_size);
        let right = [dvec2(0.0, -tip - side / 2.0), dvec2(half, -side / 2.0), dvec2(half, side / 2.0)];
        let mut corners: Vec<_> = right
            .into_iter()
            .chain(right.map(|corner| -corner))
            .map(|corner| stagger.as_rows(corner))
            .collect();
        corners.dedup();
        corners
    }

    /// Returns the transform from the unit square to a tile in a cell with that bottom left.
    #[inline]
    pub fn placement(&self, tile: &Tile, cell: Cell, bottom_left: DVec2) -> DAffine2 {
        if self.is_hexagonal() {
            tile.hexagonal_placement(cell, bottom_left)
        } else {
            tile.placement(cell, bottom_left)
        }
    }

    /// Returns the cells that overlap a box. Unless the grid is orthogonal, others round them come too.
    pub fn cells_within(&self, low: DVec2, high: DVec2) -> CellRect {
        let corners = [low, high, low.with_x(high.x), low.with_y(high.y)].map(|corner| self.cell_at(corner));
        let (low, high) =
            corners.iter().fold((IVec2::MAX, IVec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let margin = IVec2::splat(self.stagger().is_some().into());
        self.span.clip(low.saturating_sub(margin), high.saturating_add(margin + 1))
    }

    /// The box round a rectangle of cells.
    pub fn bounds_of(&self, cells: CellRect) -> Rectangle {
        if self.is_orthogonal() || cells.count() == 0 {
            return Rectangle { position: self.corner(cells.low), size: self.corner(cells.size()) };
        }
        // The outermost two of each side include a shifted row and a plain one.
        let lines =
            |low: i32, high: i32| [low, low + 1, high - 2, high - 1].map(|line| line.clamp(low, high - 1));
        let centers = lines(cells.low.y, cells.high.y)
            .into_iter()
            .flat_map(|y| lines(cells.low.x, cells.high.x).map(|x| self.center(IVec2::new(x, y))));
        let (low, high) =
            centers.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Rectangle { position: low - self.half_extents(), size: high - low + self.half_extents() * 2.0 }
    }

    /// Visits cells from the back to the front, as Tiled draws them. `order` is [`Map::draw_order`](super::Map).
    #[inline]
    pub(crate) fn in_draw_order(&self, cells: CellRect, order: IVec2, mut visit: impl FnMut(IVec2)) {
        let CellRect { low, high } = cells;
        match self.orientation {
            Orientation::Isometric { .. } => {
                for row in low.element_sum()..high.element_sum() {
                    (low.x.max(row - high.y + 1)..high.x.min(row - low.y + 1))
                        .for_each(|x| visit(IVec2::new(x, row - x)));
                }
            }
            Orientation::Staggered(stagger @ Stagger { shifts_columns: true, .. }) => {
                for (y, is_lower) in (low.y..high.y).flat_map(|y| [(y, false), (y, true)]) {
                    let first = low.x + i32::from(stagger.is_shifted(low.x) != is_lower);
                    (first..high.x).step_by(2).for_each(|x| visit(IVec2::new(x, y)));
                }
            }
            _ => {
                let order = if self.stagger().is_some() { IVec2::ONE } else { order };
                let first = IVec2::select(order.cmpgt(IVec2::ZERO), low, high - 1);
                for step in (CellRect { low: IVec2::ZERO, high: cells.size() }).cells() {
                    visit(first + step * order);
                }
            }
        }
    }

    /// On a staggered grid the lattice's X runs to the bottom right and its Y to the bottom left, as on an isometric one.
    #[inline]
    pub(crate) fn lattice_of(&self, cell: IVec2) -> IVec2 {
        let Some(stagger) = self.stagger() else { return cell };
        let IVec2 { x, y } = stagger.as_rows(cell);
        let halves =
            stagger.as_rows(IVec2::new(2 * x + if stagger.shifts_even { -(y & 1) } else { y & 1 }, y));
        IVec2::new(halves.x + halves.y, halves.y - halves.x) / 2
    }

    #[inline]
    pub(crate) fn cell_of(&self, lattice: IVec2) -> IVec2 {
        let Some(stagger) = self.stagger() else { return lattice };
        let IVec2 { x, y } = stagger.as_rows(IVec2::new(lattice.x - lattice.y, lattice.x + lattice.y));
        stagger.as_rows(IVec2::new((x + i32::from(stagger.shifts_even)) >> 1, y))
    }

    /// The transform from the lattice to the centres of the cells.
    pub(crate) fn lattice_to_map(&self) -> DAffine2 {
        let [origin, x, y] = [IVec2::ZERO, IVec2::X, IVec2::Y].map(|at| self.center(self.cell_of(at)));
        DAffine2::from_cols(x - origin, y - origin, origin)
    }
}

#[cfg(test)]
mod tests;
