//! Checks a TileMap's settings against its map file, and the map's objects against their scenes.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DAffine2;
use hotfoot_problem::{Place, Problem, Source, did_you_mean};
use hotfoot_script::{Unit, Vm};
use hotfoot_world::map::{Map, MapFile, MapLayer, TileLayer, Tileset};
use hotfoot_world::{Blueprint, MAX_SCENE_NESTING, NodeType, Solidity, SpriteSheet, TileMap};

use crate::project::facts::Fact;
use crate::project::{Project, dedup_problems};

/// Checks one TileMap's settings against the files that they refer to.
pub(super) struct MapChecker<'a> {
    pub project: &'a mut Project,
    pub vm: &'a Vm,
    node: &'a TileMap,
    /// The node's global transform, which takes a field's points to world space.
    pub transform: DAffine2,
    /// The scene file's node that the TileMap was instantiated from.
    origin: Option<&'a Blueprint>,
    pub problems: Vec<Problem>,
}

/// The map and the object scenes that a TileMap loads.
#[derive(Default)]
pub struct TileMapContents {
    pub map: Option<Rc<Map>>,
    pub objects: Vec<Rc<Blueprint>>,
}

impl MapChecker<'_> {
    /// Where a property is set. If a script set it, this is the start of the map file, with no text to quote.
    fn place(&self, name: &str) -> Place {
        let setting = self.origin.and_then(|origin| origin.setting(name));
        let nowhere = || {
            Source::new(self.node.file.as_deref().or(self.node.tileset.as_deref()).unwrap_or_default(), "")
                .start()
        };
        setting.map_or_else(nowhere, |setting| setting.value_place.clone())
    }

    /// Returns no contents if any problem is an error.
    fn run(mut self) -> (Option<TileMapContents>, Vec<Problem>) {
        let contents = self.contents().filter(|_| !self.problems.iter().any(Problem::is_error));
        (contents, dedup_problems(self.problems))
    }

    fn contents(&mut self) -> Option<TileMapContents> {
        let node = self.node;
        let scenes: BTreeMap<_, _> = node.objects.iter().map(|(_, file)| (file, self.scene(file))).collect();
        let path = match (&node.file, &node.tileset) {
            (None, None) => return Some(TileMapContents::default()),
            (None, Some(tileset)) => return self.empty_map(tileset),
            (Some(_), Some(_)) => {
                return self.refuse("tileset", "a TileMap has a `map` or a `tileset`, not both");
            }
            (Some(_), None) if node.tile_size.is_some() => {
                return self
                    .refuse("tile_size", "a `map` has its own `tile_size`: set one only with `tileset`");
            }
            (Some(_), None) if node.tile_layers() != TileMap::default().tile_layers() => {
                return self.refuse(
                    "tile_layers",
                    "a `map` has its own layers: set `tile_layers` only with `tileset`",
                );
            }
            (Some(path), None) => path,
        };
        let (map_place, level_place) = (self.place("map"), self.place("level"));
        let assets = self.project.asset(MapFile::KIND, path);
        let assets =
            assets.map_err(|failure| self.problems.extend(failure.into_problems(&map_place))).ok()?.clone();
        let file = assets.get::<MapFile>(path)?;
        let levels = || file.levels.iter();
        self.check_names(
            "collision",
            &node.collision,
            "layer or class",
            levels().flat_map(|map| map.collision_names()),
        );
        self.check_names(
            "objects",
            &node.objects,
            "class of object",
            levels().flat_map(|map| map.object_classes()),
        );
        let unusable = |why| self.problems.push(Problem::error(level_place, format!("`{path}`: {why}")));
        let map = file.level(node.level.as_deref()).map_err(unusable).ok()?;
        self.check_shapes(map);
        let level = format!("{path}:{}", map.name.as_deref().unwrap_or_default());
        let objects = map.objects.iter().filter_map(|object| {
            let (scene, unit) = scenes[node.scene_of(object)?].as_ref()?;
            let tunables = unit.as_ref().map_or_else(Vec::new, |unit| self.tunables(object, unit));
            Some(Rc::new(scene.for_object(object, &level, tunables)))
        });
        Some(TileMapContents { objects: objects.collect(), map: Some(map.clone()) })
    }

    fn refuse<T>(&mut self, property: &str, cause: impl Into<String>) -> Option<T> {
        self.problems.push(Problem::error(self.place(property), cause));
        None
    }

    fn empty_map(&mut self, path: &Rc<str>) -> Option<TileMapContents> {
        let (node, place) = (self.node, self.place("tileset"));
        let assets = self.project.asset(Tileset::KIND, path);
        let assets = assets.map_err(|failure| self.problems.extend(failure.into_problems(&place))).ok()?;
        let tileset = match (assets.get::<Tileset>(path), assets.get::<SpriteSheet>(path), node.tile_size) {
            (Some(tileset), _, size) => Ok(tileset.with_cell_size(size.unwrap_or(tileset.grid.cell_size))),
            (_, Some(image), Some(size)) => Tileset::of_image(path, image.frames.size, size),
            _ => Err("an image as a `tileset` needs a `tile_size`, such as `tile_size = [16, 16]`".into()),
        };
        let map =
            tileset.map_err(|why| self.refuse::<()>("tileset", why)).ok()?.empty_map(&node.tile_layers());
        self.check_names("collision", &node.collision, "layer or class", map.collision_names());
        Some(TileMapContents { map: Some(Rc::new(map)), objects: Vec::new() })
    }

    /// Loads a scene listed in `objects`, and its root's script.
    fn scene(&mut self, file: &Rc<str>) -> Option<(Rc<Blueprint>, Option<Rc<Unit>>)> {
        let (place, chain) = (self.place("objects"), &mut self.project.placing);
        if chain.contains(file) || chain.len() == MAX_SCENE_NESTING {
            let cause =
                format!("a scene cannot be an object of its own map: {} -> {file}", chain.join(" -> "));
            self.problems.push(Problem::error(place, cause));
            return None;
        }
        chain.push(file.clone());
        let loaded = super::scene(self.project, self.vm, file).and_then(|scene| {
            let unit =
                scene.script().map(|(path, _)| super::script(self.project, self.vm, path)).transpose()?;
            Ok((scene, unit))
        });
        self.project.placing.pop();
        loaded.map_err(|failure| self.problems.extend(failure.into_problems(&place))).ok()
    }

    /// A name that the map lacks is only a warning, as its last use may just have been erased. It is an error if it
    /// looks like a typo for a name that the table does not use.
    fn check_names<'n, T>(
        &mut self,
        property: &str,
        table: &[(Rc<str>, T)],
        what: &str,
        known: impl Iterator<Item = &'n Rc<str>>,
    ) {
        if table.is_empty() {
            return;
        }
        let known: std::collections::BTreeSet<_> = known.collect();
        let is_free = |name: &&&Rc<str>| table.iter().all(|(used, _)| used != **name);
        for (name, _) in table.iter().filter(|(name, _)| !known.contains(name)) {
            let help = did_you_mean(name, known.iter().filter(is_free));
            let report = if help.is_some() { Problem::error } else { Problem::warning };
            self.problems.push(
                report(self.place(property), format!("the map has no {what} `{name}`")).with_help(help),
            );
        }
    }

    fn check_shapes(&mut self, map: &Map) {
        for layer in &map.layers {
            for object in map.objects[layer.objects.clone()]
                .iter()
                .filter(|object| self.node.scene_of(object).is_none())
            {
                let rule = self.node.solidity(object.kind().into_iter().chain(layer.names()));
                if let Some(Err(why)) =
                    object.shape.as_ref().filter(|_| rule.is_some_and(|rule| rule != Solidity::None))
                {
                    self.problems.push(Problem::warning(
                        object.place.clone(),
                        format!("this object cannot collide: {why}"),
                    ));
                }
            }
        }
    }
}

/// The layer that looks like walls, if no tile in the map has its own collision shape.
fn unused_walls(map: &Map) -> Option<&Rc<str>> {
    let is_walls = |layer: &MapLayer, tiles: &TileLayer| {
        let name = layer.name.to_lowercase();
        (map.grows || !tiles.used.is_empty())
            && (tiles.is_int_grid || ["wall", "solid", "colli"].iter().any(|it| name.contains(it)))
    };
    let (_, layer, _) = map.tile_layers().rev().find(|(_, layer, tiles)| is_walls(layer, tiles))?;
    map.tiles.iter().all(|tile| tile.shapes.is_empty()).then_some(&layer.name)
}

/// Warns of a map with no `collision` setting, if the scene has bodies that would pass through it.
fn missing_collision(contents: &TileMapContents, node: &Blueprint, scene: &Rc<Blueprint>) -> Option<Problem> {
    let layer = unused_walls(contents.map.as_ref()?)?;
    let moves =
        |node: &Rc<Blueprint>| matches!(node.node_type, NodeType::CharacterMover | NodeType::DynamicBody);
    [scene].into_iter().chain(&contents.objects).flat_map(Blueprint::nodes).any(moves).then(|| {
        let cause = format!("nothing in this map collides, so bodies pass through its layer `{layer}`");
        let help = format!("add `collision = {{ {layer:?} = \"solid\" }}`, or `\"none\"` if that is meant");
        Problem::warning(node.place.clone(), cause).with_help(help)
    })
}

/// Checks a TileMap node of a scene file.
pub(super) fn check(
    project: &mut Project,
    vm: &Vm,
    blueprint: &Blueprint,
    scene: &Rc<Blueprint>,
) -> Vec<Problem> {
    let mut tree = project.blank_tree.clone();
    let Ok(id) = tree.add(tree.top(), NodeType::TileMap) else { return Vec::new() };
    // Errors are ignored, since a scene with an invalid value would not have loaded.
    blueprint
        .properties()
        .for_each(|(property, setting)| drop(property.initialize(&mut tree, id, setting.value.clone())));
    let (node, transform) = (tree.get(id), tree.global_transform(id));
    let (contents, mut problems) =
        MapChecker { project, vm, node, transform, origin: Some(blueprint), problems: Vec::new() }.run();
    let is_unset =
        blueprint.is_complete() && blueprint.properties().all(|(property, _)| property.name != "collision");
    let missing =
        contents.filter(|_| is_unset).and_then(|contents| missing_collision(&contents, blueprint, scene));
    // A script may set `collision` at run time.
    problems.extend(missing.filter(|_| project.files_where(Fact::Key, "collision").is_empty()));
    problems
}

/// Loads the contents of a TileMap with that global transform. `origin` is the scene file's node that it was
/// instantiated from.
pub fn contents(
    project: &mut Project,
    vm: &Vm,
    node: &TileMap,
    transform: DAffine2,
    origin: Option<&Blueprint>,
) -> std::result::Result<TileMapContents, Vec<Problem>> {
    let (contents, problems) =
        MapChecker { project, vm, node, transform, origin, problems: Vec::new() }.run();
    contents.ok_or(problems)
}
