//! Reading Tiled and LDtk files into plain maps.

mod element;
mod ldtk;
mod tiled;

use std::collections::BTreeMap;
use std::rc::Rc;

use element::{Element, Item};
use glam::{DVec2, IVec2};
use hotfoot_problem::{Problem, Source};
use hotfoot_world::map::{Cell, Cells, MapFile, Object, Span, Tile, Tiles};
use hotfoot_world::{Color, Value, project_path};

type Result<T> = std::result::Result<T, Problem>;

/// Cells along one side of a map.
const MAX_SIDE: i32 = 1 << 16;
/// Cells in one layer: a map 4,096 cells square.
const MAX_LAYER_CELLS: usize = 1 << 24;
/// Cells in all layers of a file, at four bytes each. It also bounds what compressed data may unpack to.
const MAX_CELLS: usize = 1 << 26;
/// Tiles in all tilesets of a file: the largest image, cut into tiles of 16 pixels, twice over.
const MAX_TILES: u32 = 1 << 19;
/// The side of a tile or a cell, in pixels: that of the largest image.
const MAX_TILE_SIDE: i32 = crate::MAX_IMAGE_SIDE as i32;
const MAX_LAYERS: usize = 1024;
/// Problems reported for one file. After so many, the rest have the same cause.
const MAX_PROBLEMS: usize = 50;

/// The files that a map refers to, by their paths from the project's root. An error is a whole cause.
pub trait MapFiles {
    fn text(&mut self, path: &str) -> std::result::Result<Source, String>;

    /// Loads an image, with the colour `clear` made transparent. Gives the path to draw it by, and its size.
    fn image(&mut self, path: &str, clear: Option<Color>) -> std::result::Result<(Rc<str>, DVec2), String>;
}

/// Reads a file of either editor, which it tells by its contents. There is no map if a problem is an error.
pub fn read_map(source: &Source, files: &mut dyn MapFiles) -> (Option<MapFile>, Vec<Problem>) {
    let mut reader = Reader {
        files,
        problems: Vec::new(),
        has_error: false,
        tiles: Tiles::default(),
        tile_count: 0,
        cell_count: 0,
    };
    let levels = reader.attempt(|reader| {
        let root = Element::parse(source)?;
        let is_ldtk = root.is_json() && (root.get("defs").is_some() || source.path().ends_with(".ldtk"));
        if is_ldtk { ldtk::read(reader, &root) } else { Ok(vec![tiled::read(reader, &root)?]) }
    });
    let levels = levels.filter(|_| !reader.has_error);
    (levels.map(|levels| MapFile { levels: levels.into_iter().map(Rc::new).collect() }), reader.problems)
}

/// What the readers of both editors' files share.
struct Reader<'a> {
    files: &'a mut dyn MapFiles,
    problems: Vec<Problem>,
    has_error: bool,
    tiles: Tiles,
    tile_count: u32,
    cell_count: usize,
}

impl Reader<'_> {
    fn report(&mut self, problem: Problem) {
        let is_first_error = problem.is_error() && !std::mem::replace(&mut self.has_error, true);
        if is_first_error || (self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem)) {
            self.problems.push(problem);
        }
    }

    fn warn(&mut self, at: Item, cause: impl Into<String>) {
        self.report(Problem::warning(at.place(), cause));
    }

    /// Reads one part of a file. If that fails it is reported, and the other parts can still be checked.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        read(self).map_err(|problem| self.report(problem)).ok()
    }

    fn linked_text(&mut self, link: Item) -> Result<Source> {
        self.files.text(&linked_path(link)?).map_err(|why| link.error(why))
    }

    fn linked_image(&mut self, file: &str, link: Item, clear: Option<Color>) -> Result<(Rc<str>, DVec2)> {
        self.files.image(&linked_path_from(file, link)?, clear).map_err(|why| link.error(why))
    }

    /// Checks that there is room for `count` tiles from the number `first`.
    fn claim_tiles(&mut self, at: Item, first: u32, count: u32) -> Result<()> {
        self.tile_count = self.tile_count.saturating_add(count);
        if self.tile_count.max(first.saturating_add(count)) > MAX_TILES {
            return Err(at.error(format!("the tilesets have too many tiles: the limit is {MAX_TILES}")));
        }
        Ok(())
    }

    fn add_tile(&mut self, at: Item, number: u32, tile: Tile) -> Result<()> {
        self.claim_tiles(at, number, 1)?;
        self.tiles.insert(number, tile);
        Ok(())
    }

    /// Checks that there is room for a layer or a chunk of this size, before any is made.
    fn claim_cells(&mut self, at: Item, span: Span) -> Result<()> {
        check_span(at, span)?;
        self.cell_count += span.count();
        if self.cell_count > MAX_CELLS {
            return Err(at.error(format!("the layers have too many cells: the limit is {MAX_CELLS} in all")));
        }
        Ok(())
    }
}

fn check_span(at: Item, span: Span) -> Result<()> {
    let IVec2 { x, y } = span.size();
    if x.max(y) > MAX_SIDE || span.count() > MAX_LAYER_CELLS {
        let limit = format!("{MAX_LAYER_CELLS} cells, and {MAX_SIDE} on a side");
        return Err(at.error(format!("{x} by {y} cells is too large: the limit is {limit}")));
    }
    Ok(())
}

fn check_layer_count(at: Item, count: usize) -> Result<()> {
    if count > MAX_LAYERS { Err(at.error(format!("a map has at most {MAX_LAYERS} layers"))) } else { Ok(()) }
}

/// The cells from the origin, as many across and down as those keys say.
fn span_of(element: &Element, [across, down]: [&'static str; 2]) -> Result<Span> {
    let high = IVec2::new(element.need(across)?.whole(0, i32::MAX)?, element.need(down)?.whole(0, i32::MAX)?);
    let span = Span { low: IVec2::ZERO, high };
    check_span(element.need(across)?, span).map(|()| span)
}

fn check_cell_count(at: Item, count: usize, span: Span) -> Result<()> {
    let (IVec2 { x, y }, wanted) = (span.size(), span.count());
    let found = if count > wanted { "more than that".to_owned() } else { count.to_string() };
    if count == wanted {
        Ok(())
    } else {
        Err(at.error(format!("{x} by {y} cells need {wanted} tiles, but the data has {found}")))
    }
}

/// Puts a block's cells, which are row by row, in their layer.
fn fill(cells: &mut Cells, span: Span, data: &[Cell]) {
    for (y, row) in (span.low.y..).zip(data.chunks(span.size().x.max(1) as usize)) {
        cells.set_run(IVec2::new(span.low.x, y), row);
    }
}

/// The numbers in these cells, each once and in order.
fn numbers_in<'a>(cells: impl Iterator<Item = &'a Cell>, tiles: &Tiles) -> Vec<u32> {
    let mut is_used = vec![false; tiles.end() as usize];
    cells.for_each(|cell| is_used.get_mut(cell.number() as usize).into_iter().for_each(|used| *used = true));
    (1..tiles.end()).filter(|&number| is_used[number as usize]).collect()
}

/// Editors write a path from the folder of the file that it is in.
fn linked_path(link: Item) -> Result<String> {
    linked_path_from(link.path(), link)
}

/// But in a level's own file, LDtk still writes them from the project's.
fn linked_path_from(file: &str, link: Item) -> Result<String> {
    let written = link.text()?;
    let folder = file.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let path = if is_absolute { written.into_owned() } else { format!("{folder}/{written}") };
    project_path(&path).map_err(|why| link.error(why))
}

/// `#rrggbb` or `#aarrggbb`, with or without its mark.
fn colour(item: Item) -> Result<Color> {
    let text = item.text()?;
    let digits = text.trim_start_matches('#');
    let (alpha, rest) = digits.split_at_checked(if digits.len() == 8 { 2 } else { 0 }).unwrap_or_default();
    format!("#{rest}{alpha}").parse().map_err(|_| item.expected("a colour, such as #ff8000"))
}

/// Points written as `0,16 16,0`.
fn point_pairs(text: &str) -> Option<Vec<DVec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    text.split_whitespace().map(point).collect()
}

/// The tiles of an image, row by row.
struct Sheet {
    path: Rc<str>,
    tile_size: DVec2,
    margin: f64,
    spacing: f64,
}

impl Sheet {
    /// How many fit across and down an image of that size.
    fn fitting(&self, size: DVec2) -> glam::UVec2 {
        ((size - self.margin + self.spacing) / (self.tile_size + self.spacing)).as_uvec2()
    }

    fn tile(&self, index: u32, columns: u32) -> Tile {
        let cell = glam::UVec2::new(index % columns, index / columns).as_dvec2();
        let position = self.margin + cell * (self.tile_size + self.spacing);
        image_tile(self.path.clone(), position, self.tile_size)
    }
}

fn image_tile(path: Rc<str>, position: DVec2, size: DVec2) -> Tile {
    let region = hotfoot_world::Rectangle { position, size };
    Tile::new(hotfoot_world::map::Art::Image { path, region }, size)
}

/// A length in pixels that may be left out, as a margin is.
fn gap(element: &Element, key: &'static str) -> Result<f64> {
    element.get(key).map_or(Ok(0), |item| item.whole(0, MAX_TILE_SIDE)).map(f64::from)
}

fn tile_side(element: &Element, key: &'static str) -> Result<f64> {
    element.need(key)?.whole(1, MAX_TILE_SIDE).map(f64::from)
}

/// The only key of a table that stands for a reference to an object, until every object has been read.
const LINK: &str = "";

fn link_to(id: &str) -> Value {
    Value::Table([(LINK.into(), id.into())].into())
}

/// Makes each reference to an object that object's centre. One that leads out of the level becomes nothing.
fn link_objects(objects: &mut [Object]) {
    let centres: BTreeMap<_, _> = objects.iter().map(|object| (object.id.clone(), object.centre)).collect();
    for field in objects.iter_mut().flat_map(|object| &mut object.fields) {
        field.value = linked(&field.value, &centres);
    }
}

fn linked(value: &Value, centres: &BTreeMap<Rc<str>, DVec2>) -> Value {
    match value {
        Value::Table(entries) => match &entries[..] {
            [(key, Value::Text(id))] if **key == *LINK => centres.get(id).copied().into(),
            _ => value.clone(),
        },
        Value::List(items) => {
            Value::list(items.iter().map(|item| linked(item, centres)).filter(|item| *item != Value::Nothing))
        }
        _ => value.clone(),
    }
}
