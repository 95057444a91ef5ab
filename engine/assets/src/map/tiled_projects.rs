//! Finding the Tiled project file that a map belongs to. Maps do not record it: Tiled uses whichever is open.

use hotfoot_world::project_path;

use super::element::Element;
use crate::{Files, decode_text};

pub fn is_tiled_project(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("tiled-project"))
}

/// All of a game's Tiled project files, sorted by path.
pub struct TiledProjects(Vec<TiledProject>);

struct TiledProject {
    path: String,
    /// The folders that it lists, as path prefixes. `None` if the file does not parse.
    folders: Option<Vec<String>>,
}

/// The path's folder with a trailing slash, or an empty string for the root.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn listed_folders(files: &dyn Files, path: &str) -> Option<Vec<String>> {
    let source = decode_text(path, &files.read(path).ok()?).ok()?;
    let listed =
        Element::parse(&source).ok()?.get("folders").map_or(Ok(Vec::new()), |list| list.items()).ok()?;
    let in_game = listed.iter().filter_map(|folder| {
        // The root is not a valid project path, so resolve a dummy file name inside the folder instead.
        let inside = project_path(&format!("{}{}/name", folder_of(path), folder.text().ok()?)).ok()?;
        Some(folder_of(&inside).to_owned())
    });
    Some(in_game.collect())
}

impl TiledProjects {
    pub fn find(files: &dyn Files) -> Self {
        let paths = files.list("").into_iter().filter(|path| is_tiled_project(path));
        Self(paths.map(|path| TiledProject { folders: listed_folders(files, &path), path }).collect())
    }

    /// Scans again after a file change. A project file that an edit has broken keeps its old folders, so its maps
    /// report the error and keep their last good version.
    pub fn rescan(&self, files: &dyn Files) -> Self {
        let mut found = Self::find(files);
        for project in found.0.iter_mut().filter(|project| project.folders.is_none()) {
            project.folders =
                self.0.iter().find(|old| old.path == project.path).and_then(|old| old.folders.clone());
        }
        found
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|project| project.path.as_str())
    }

    /// Finds the nearest project in the map's folder or above it, or else the one that lists the nearest such folder.
    /// If several tie, all are returned and the first is the one to use.
    pub fn of_map(&self, map: &str) -> Vec<String> {
        let depth = |folder: &str| map.starts_with(folder).then_some(folder.len());
        let rank = |project: &TiledProject| {
            let listed = project.folders.iter().flatten().filter_map(|folder| depth(folder)).max();
            (depth(folder_of(&project.path)), listed)
        };
        let best = self.0.iter().map(rank).max().filter(|&rank| rank != (None, None));
        self.0
            .iter()
            .filter(|project| Some(rank(project)) == best)
            .map(|project| project.path.clone())
            .collect()
    }
}

#[test]
fn a_project_above_a_map_comes_before_one_that_only_lists_it() {
    let files = crate::MemoryFiles::new([
        ("levels/a.tiled-project", "{}"),
        ("levels/b.tiled-project", r#"{"folders": ["sea"]}"#),
        ("levels/caves/c.tiled-project", "broken"),
        ("tools/all.tiled-project", r#"{"folders": ["..", "../../outside"]}"#),
        ("tools/some.tiled-project", r#"{"folders": ["../levels", "../maps/"]}"#),
    ]);
    let projects = TiledProjects::find(&files);
    for (map, expected) in [
        ("levels/x.tmx", &["levels/a", "levels/b"][..]),
        ("levels/sea/x.tmx", &["levels/b"]),
        ("levels/caves/deep/x.tmx", &["levels/caves/c"]),
        ("maps/x.tmx", &["tools/some"]),
        ("maps2/x.tmx", &["tools/all"]),
    ] {
        let expected: Vec<_> = expected.iter().map(|name| format!("{name}.tiled-project")).collect();
        assert_eq!(projects.of_map(map), expected, "{map}");
    }
    let other = crate::MemoryFiles::new([("art/pack.tiled-project", r#"{"folders": ["."]}"#)]);
    assert_eq!(TiledProjects::find(&other).of_map("maps/x.tmx"), [""; 0]);
}
