//! Tiled's worlds: files that place maps, by a list or by patterns in their names.

use glam::DVec2;
use hotfoot_world::map::Map;
use regex_lite::Regex;

use super::world_map::WorldMap;
use crate::map::element::{Element, ElementValue, MapResult};
use crate::map::links::linked_path;
use crate::map::reader::MapReader;

const MAX_MAPS: usize = 4096;

/// A map's path and position, and where the world names it.
type Entry<'a> = (String, DVec2, ElementValue<'a>);

pub(in crate::map) fn is_world(root: &Element) -> bool {
    root.is_json() && (root.kind().is_ok_and(|kind| kind == "world") || root.head.path().ends_with(".world"))
}

/// The maps in the world's folder whose names match. The two groups of the pattern give their places.
fn matching<'a>(reader: &mut MapReader, pattern: &Element<'a>) -> MapResult<Vec<Entry<'a>>> {
    let written = pattern.require("regexp")?;
    let regex = Regex::new(&written.text()?)
        .map_err(|why| written.error(format!("this pattern is not valid: {why}")))?;
    if regex.captures_len() != 3 {
        return Err(written.error("a pattern has two groups in parentheses, for x and y"));
    }
    let (scale, offset) =
        (pattern.vector(["multiplierX", "multiplierY"], 1.0)?, pattern.vector(["offsetX", "offsetY"], 0.0)?);
    let folder = &written.path()[..written.path().rfind('/').map_or(0, |slash| slash + 1)];
    let entry = |path: String| {
        let groups = regex.captures(&path[folder.len()..])?;
        let number =
            |index| f64::from(groups.get(index).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0));
        let position = DVec2::new(number(1), number(2)) * scale + offset;
        Some((path, position, written))
    };
    Ok(reader.files.folder(folder).into_iter().filter_map(entry).collect())
}

/// Reads all of a world's maps into one.
pub(in crate::map) fn read_world(reader: &mut MapReader, root: &Element) -> MapResult<Map> {
    let mut entries = Vec::new();
    for map in root.list("maps", &[])? {
        let link = map.require("fileName")?;
        entries.push((linked_path(link)?, map.vector(["x", "y"], 0.0)?, link));
    }
    for pattern in root.list("patterns", &[])? {
        entries.extend(matching(reader, &pattern)?);
    }
    if entries.len() > MAX_MAPS {
        return Err(root.head.error(format!("a world has at most {MAX_MAPS} maps")));
    }
    let mut world = WorldMap::default();
    for (path, position, link) in entries {
        let read = reader.attempt(|reader| {
            let source = reader.files.text(&path).map_err(|why| link.error(why))?;
            super::read(reader, &*Element::parse(&source)?)
        });
        // A map that fails leaves its tiles behind.
        reader.take_tiles();
        match read {
            // Past a limit of the world's, every later map would be read only to fail too.
            Some((map, tilesets)) => {
                world
                    .add(&path, position, map, &tilesets)
                    .map_err(|why| link.error(format!("`{path}`: {why}")))?;
            }
            None if reader.has_too_many_cells() => break,
            None => {}
        }
    }
    world.finish().map_err(|why| root.head.error(why))
}
