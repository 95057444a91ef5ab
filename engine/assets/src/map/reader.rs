//! The state of importing one map file: its problems, its tiles, and the counts that enforce size limits.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_problem::{Problem, Source};
use hotfoot_world::Color;
use hotfoot_world::map::{CellRect, MAX_LAYERS, MAX_TILES, Tile, Tiles};

use super::cells::check_span;
use super::element::{ElementValue, MapResult};
use super::links::{linked_path, linked_path_from};

/// The maximum number of cells in all layers of a file, at four bytes each. It also bounds the size of decompressed
/// data.
const MAX_CELLS: usize = 1 << 26;

/// The maximum number of problems reported for one file. Any more are likely to share a cause with these.
const MAX_PROBLEMS: usize = 50;

/// The files that a map refers to, by their paths from the project's root. Each error is a complete message.
pub trait MapFiles {
    fn text(&mut self, path: &str) -> std::result::Result<Source, String>;

    /// The paths of the files directly in a folder, whose own path is empty or ends in a slash.
    fn folder(&mut self, path: &str) -> Vec<String>;

    /// [`TiledProjects::of_map`](crate::TiledProjects::of_map).
    fn tiled_projects(&mut self, map: &str) -> Vec<String>;

    /// Loads an image, with the colour key `clear` made transparent. Returns the path to draw it by, and its size.
    fn image(&mut self, path: &str, clear: Option<Color>) -> std::result::Result<(Rc<str>, DVec2), String>;
}

/// The state that the Tiled and LDtk importers share.
pub(super) struct MapReader<'a> {
    pub files: &'a mut dyn MapFiles,
    pub problems: Vec<Problem>,
    pub has_error: bool,
    pub tiles: Tiles,
    tile_count: u32,
    cell_count: usize,
}

impl<'a> MapReader<'a> {
    pub fn new(files: &'a mut dyn MapFiles) -> Self {
        Self {
            files,
            problems: Vec::new(),
            has_error: false,
            tiles: Tiles::default(),
            tile_count: 0,
            cell_count: 0,
        }
    }

    pub fn report(&mut self, problem: Problem) {
        let is_first_error = problem.is_error() && !std::mem::replace(&mut self.has_error, true);
        if is_first_error || (self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem)) {
            self.problems.push(problem);
        }
    }

    pub fn warn(&mut self, at: ElementValue, cause: impl Into<String>) {
        self.report(Problem::warning(at.place(), cause));
    }

    /// Reads one part of a file. An error is reported instead of returned, so the other parts can still be checked.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> MapResult<T>) -> Option<T> {
        read(self).map_err(|problem| self.report(problem)).ok()
    }

    pub fn linked_text(&mut self, link: ElementValue) -> MapResult<Source> {
        self.files.text(&linked_path(link)?).map_err(|why| link.error(why))
    }

    pub fn linked_image(
        &mut self,
        file: &str,
        link: ElementValue,
        clear: Option<Color>,
    ) -> MapResult<(Rc<str>, DVec2)> {
        self.files.image(&linked_path_from(file, link)?, clear).map_err(|why| link.error(why))
    }

    /// Counts `count` tiles, numbered from `first`, against the limit.
    pub fn reserve_tiles(&mut self, at: ElementValue, first: u32, count: u32) -> MapResult<()> {
        self.tile_count = self.tile_count.saturating_add(count);
        if self.tile_count.max(first.saturating_add(count)) > MAX_TILES {
            return Err(at.error(format!("the tilesets have too many tiles: the limit is {MAX_TILES}")));
        }
        Ok(())
    }

    /// Takes the tiles that have been read, which then no longer count against the limit.
    pub fn take_tiles(&mut self) -> Tiles {
        self.tile_count = 0;
        std::mem::take(&mut self.tiles)
    }

    pub fn add_tile(&mut self, at: ElementValue, number: u32, tile: Tile) -> MapResult<()> {
        self.reserve_tiles(at, number, 1)?;
        self.tiles.insert(number, tile);
        Ok(())
    }

    pub fn has_too_many_cells(&self) -> bool {
        self.cell_count > MAX_CELLS
    }

    /// Counts a layer or a chunk against the cell limit, before its memory is allocated.
    pub fn reserve_cells(&mut self, at: ElementValue, span: CellRect) -> MapResult<()> {
        check_span(at, span)?;
        self.cell_count += span.count();
        if self.has_too_many_cells() {
            return Err(at.error(format!("the layers have too many cells: the limit is {MAX_CELLS} in all")));
        }
        Ok(())
    }
}

pub(super) fn check_layer_count(at: ElementValue, count: usize) -> MapResult<()> {
    if count > MAX_LAYERS { Err(at.error(format!("a map has at most {MAX_LAYERS} layers"))) } else { Ok(()) }
}
