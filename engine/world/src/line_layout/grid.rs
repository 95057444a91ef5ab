//! The cached layout of a grid. Each column is as wide as its widest cell, and each row as high as its highest.

use glam::{DVec2, dvec2};

use crate::layout_rect::Bounds;

pub(crate) struct GridLayout {
    columns: usize,
    spacing: f64,
    /// Each child's desired size if it takes space, and whether it expands.
    children: Vec<(Option<DVec2>, bool)>,
    /// `None` after a change of those.
    tracks: Option<Tracks>,
}

/// Each list has an entry before each of its items, and one after the last.
struct Tracks {
    /// By child: how many cells are taken before it.
    cells: Vec<usize>,
    /// By column: where it starts, and how many columns before it expand.
    lefts: Vec<(f64, f64)>,
    tops: Vec<f64>,
}

impl GridLayout {
    pub fn new(columns: usize, spacing: f64, child_count: usize) -> Self {
        Self { columns, spacing, children: vec![(None, false); child_count], tracks: None }
    }

    pub fn set(&mut self, child: usize, size: Option<DVec2>, expands: bool) {
        if std::mem::replace(&mut self.children[child], (size, expands)) != (size, expands) {
            self.tracks = None;
        }
    }

    pub fn size_of(&self, child: usize) -> DVec2 {
        self.children[child].0.unwrap_or_default()
    }

    fn tracks(&mut self) -> &Tracks {
        self.tracks.get_or_insert_with(|| {
            let (mut widths, mut heights, mut cells) =
                (Vec::<(f64, bool)>::new(), Vec::<f64>::new(), vec![0]);
            for &(size, expands) in &self.children {
                let cell = cells[cells.len() - 1];
                cells.push(cell + usize::from(size.is_some()));
                let (Some(size), column, row) = (size, cell % self.columns, cell / self.columns) else {
                    continue;
                };
                widths.resize(widths.len().max(column + 1), (0.0, false));
                heights.resize(row + 1, 0.0);
                widths[column] = (widths[column].0.max(size.x), widths[column].1 || expands);
                heights[row] = heights[row].max(size.y);
            }
            let (mut lefts, mut tops) = (vec![(0.0, 0.0)], vec![0.0]);
            for (column, (width, expands)) in widths.into_iter().enumerate() {
                lefts.push((lefts[column].0 + width + self.spacing, lefts[column].1 + f64::from(expands)));
            }
            heights
                .into_iter()
                .enumerate()
                .for_each(|(row, height)| tops.push(tops[row] + height + self.spacing));
            Tracks { cells, lefts, tops }
        })
    }

    pub fn size(&mut self) -> DVec2 {
        let (spacing, Tracks { lefts, tops, .. }) = (self.spacing, self.tracks());
        if tops.len() == 1 {
            return DVec2::ZERO;
        }
        (dvec2(lefts[lefts.len() - 1].0, tops[tops.len() - 1]) - spacing).max(DVec2::ZERO)
    }

    /// A child's cell in a grid of that width. A hidden child has the cell of the next one.
    pub fn cell(&mut self, child: usize, width: f64) -> Bounds {
        let (columns, spacing, free) = (self.columns, self.spacing, (width - self.size().x).max(0.0));
        let Tracks { cells, lefts, tops } = self.tracks();
        let gain = free / lefts[lefts.len() - 1].1.max(1.0);
        let corner = |further: usize| {
            let (left, expanding) = lefts[(cells[child] % columns + further).min(lefts.len() - 1)];
            dvec2(left + expanding * gain, tops[(cells[child] / columns + further).min(tops.len() - 1)])
        };
        Bounds { low: corner(0), high: corner(1) - spacing }
    }
}
