//! Tilemap import: reading Tiled and LDtk files into plain maps.

mod cells;
mod element;
mod ldtk;
mod links;
mod reader;
mod sheet;
mod tiled;
mod tiled_projects;
mod values;

use std::rc::Rc;

use element::Element;
use hotfoot_problem::{Problem, Source};
use hotfoot_world::map::{MapFile, Tileset};
pub use reader::MapFiles;
use reader::MapReader;
pub use tiled_projects::{TiledProjects, is_tiled_project};

/// Reads a Tiled or LDtk file, detecting the format from its contents. Returns no map if any problem is an error.
pub fn read_map(source: &Source, files: &mut dyn MapFiles) -> (Option<MapFile>, Vec<Problem>) {
    let mut reader = MapReader::new(files);
    let levels = reader.attempt(|reader| {
        let root = Element::parse(source)?;
        let is_ldtk = root.is_json() && (root.get("defs").is_some() || source.path().ends_with(".ldtk"));
        if is_ldtk {
            ldtk::read(reader, &root)
        } else if tiled::is_world(&root) {
            Ok(vec![tiled::read_world(reader, &root)?])
        } else {
            Ok(vec![tiled::read(reader, &root)?.0])
        }
    });
    let levels = levels.filter(|_| !reader.has_error);
    (levels.map(|levels| MapFile { levels: levels.into_iter().map(Rc::new).collect() }), reader.problems)
}

/// Reads a tileset file of Tiled's. Returns no tileset if any problem is an error.
pub fn read_tileset(source: &Source, files: &mut dyn MapFiles) -> (Option<Tileset>, Vec<Problem>) {
    let mut reader = MapReader::new(files);
    let tileset = reader.attempt(|reader| tiled::read_tileset(reader, &*Element::parse(source)?));
    (tileset.filter(|_| !reader.has_error), reader.problems)
}
