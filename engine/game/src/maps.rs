//! Giving each TileMap its map, and making nodes of the map's objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use hotfoot_problem::{Place, Problem, Source, did_you_mean};
use hotfoot_script::{Error, Result, Unit, Vm, error_from_problem, error_with_help};
use hotfoot_world::map::{Field, Map, MapFile, Object};
use hotfoot_world::{
    Blueprint, MAX_SCENE_NESTING, NodeId, NodeType, Property, SceneEvent, Solidity, TileMap, Value as Plain,
    place_objects, release_objects,
};

use crate::convert::tunable_value;
use crate::nodes;
use crate::project::{Project, distinct};
use crate::stage::OnStage;

/// A TileMap's settings being compared with the files that they name.
struct Survey<'a> {
    project: &'a mut Project,
    vm: &'a Vm,
    node: &'a TileMap,
    /// The node's, which takes a field's points to the world.
    transform: DAffine2,
    /// The scene's node that it was made from.
    origin: Option<&'a Blueprint>,
    problems: Vec<Problem>,
}

/// What a TileMap should have.
#[derive(Default)]
struct Contents {
    map: Option<Rc<Map>>,
    objects: Vec<Rc<Blueprint>>,
}

impl Survey<'_> {
    /// Where a property is set. If a script did that, it is the start of a map file with no text.
    fn place(&self, name: &str) -> Place {
        let setting =
            self.origin.and_then(|origin| origin.properties().find(|(property, _)| property.name == name));
        let nowhere = || Source::new(self.node.file.as_deref().unwrap_or_default(), "").start();
        setting.map_or_else(nowhere, |(_, setting)| setting.value_place.clone())
    }

    /// There are no contents if a problem is an error.
    fn run(mut self) -> (Option<Contents>, Vec<Problem>) {
        let contents = self.contents().filter(|_| !self.problems.iter().any(Problem::is_error));
        (contents, distinct(self.problems))
    }

    fn contents(&mut self) -> Option<Contents> {
        let node = self.node;
        let scenes: BTreeMap<_, _> = node.objects.iter().map(|(_, file)| (file, self.scene(file))).collect();
        let Some(path) = &node.file else { return Some(Contents::default()) };
        let (map_place, level_place) = (self.place("map"), self.place("level"));
        let assets = self.project.asset(MapFile::KIND, path);
        let assets =
            assets.map_err(|failure| self.problems.extend(failure.into_problems(&map_place))).ok()?.clone();
        let file = assets.get::<MapFile>(path)?;
        let unusable = |why| self.problems.push(Problem::error(level_place, format!("`{path}`: {why}")));
        let map = file.level(node.level.as_deref()).map_err(unusable).ok()?;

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
        self.check_shapes(map);
        let level = format!("{path}:{}", map.name.as_deref().unwrap_or_default());
        let objects = map.objects.iter().filter_map(|object| {
            let (scene, unit) = scenes[node.scene_of(object)?].as_ref()?;
            let tunables = unit.as_ref().map_or_else(Vec::new, |unit| self.tunables(object, unit));
            Some(Rc::new(scene.for_object(object, &level, tunables)))
        });
        Some(Contents { objects: objects.collect(), map: Some(map.clone()) })
    }

    /// A scene of `objects`, with its root's script.
    fn scene(&mut self, file: &Rc<str>) -> Option<(Rc<Blueprint>, Option<Rc<Unit>>)> {
        let (place, chain) = (self.place("objects"), &mut self.project.placing);
        if chain.contains(file) || chain.len() == MAX_SCENE_NESTING {
            let cause =
                format!("a scene cannot be an object of its own map: {} -> {file}", chain.join(" -> "));
            self.problems.push(Problem::error(place, cause));
            return None;
        }
        chain.push(file.clone());
        let loaded = self.project.scene(self.vm, file).and_then(|scene| {
            let unit = scene.script().map(|(path, _)| self.project.script(self.vm, path)).transpose()?;
            Ok((scene, unit))
        });
        self.project.placing.pop();
        loaded.map_err(|failure| self.problems.extend(failure.into_problems(&place))).ok()
    }

    /// A name that the map lacks is only a warning, as its last use may just have been erased. But one that is
    /// nearly a name which nothing uses is a slip.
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

    /// The object's fields that the script has tunables for, and its size and points if those fit.
    fn tunables(&mut self, object: &Object, unit: &Unit) -> Vec<Field> {
        let names =
            || unit.fields.iter().filter(|field| field.tunable.is_some()).map(|field| field.name.as_str());
        let has_field = |name: &str| object.fields.iter().any(|field| *field.name == *name);
        let mut tunables = Vec::new();
        for field in object.fields.iter().filter(|field| field.value != Plain::Nothing) {
            let field = Field { value: in_world(&field.value, &self.transform), ..field.clone() };
            let Err((cause, help)) = tunable_value(self.vm, unit, &field.name, &field.value) else {
                tunables.push(field);
                continue;
            };
            if names().any(|name| *name == *field.name) {
                self.problems.push(Problem::error(field.place, cause).with_help(help));
            } else if unit.field(&field.name).is_some()
                || did_you_mean(&field.name, names().filter(|name| !has_field(name))).is_some()
            {
                let cause = format!("`{}` sets nothing: it is no tunable of {}", field.name, unit.path());
                self.problems.push(Problem::warning(field.place, cause).with_help(help));
            }
        }
        let size = (object.size != DVec2::ZERO).then(|| ("size", object.size.into()));
        let points = Plain::list(object.points.iter().map(|&point| self.transform.transform_point2(point)));
        for (name, value) in size.into_iter().chain((!object.points.is_empty()).then_some(("points", points)))
        {
            if names().any(|known| known == name)
                && !has_field(name)
                && tunable_value(self.vm, unit, name, &value).is_ok()
            {
                tunables.push(Field { name: name.into(), value, place: object.place.clone() });
            }
        }
        tunables
    }
}

fn in_world(value: &Plain, transform: &DAffine2) -> Plain {
    match value {
        Plain::Vector(point) => transform.transform_point2(*point).into(),
        Plain::List(items) => Plain::list(items.iter().map(|item| in_world(item, transform))),
        other => other.clone(),
    }
}

/// What is wrong with a TileMap of a scene.
pub(crate) fn check(project: &mut Project, vm: &Vm, blueprint: &Blueprint) -> Vec<Problem> {
    let mut tree = project.blank_tree.clone();
    let Ok(id) = tree.add(tree.top(), NodeType::TileMap) else { return Vec::new() };
    // The scene would not have loaded with a value that is refused.
    blueprint
        .properties()
        .for_each(|(property, setting)| drop(property.initialize(&mut tree, id, setting.value.clone())));
    let (node, transform) = (tree.get(id), tree.global_transform(id));
    Survey { project, vm, node, transform, origin: Some(blueprint), problems: Vec::new() }.run().1
}

fn survey(vm: &Vm, id: NodeId, origin: Option<&Blueprint>) -> std::result::Result<Contents, Vec<Problem>> {
    let (node, transform) = {
        let tree = &vm.state().tree;
        (tree.get::<TileMap>(id).clone(), tree.global_transform(id))
    };
    let (contents, problems) =
        Survey { project: &mut vm.project(), vm, node: &node, transform, origin, problems: Vec::new() }.run();
    contents.ok_or(problems)
}

/// `field` reads a script's field, as for a scene's reload.
fn install(
    vm: &Vm,
    id: NodeId,
    Contents { map, objects }: Contents,
    field: impl FnMut(NodeId, &str) -> Option<Plain>,
) -> Vec<SceneEvent> {
    let tree = &mut vm.state_mut().tree;
    tree.set_assets(&vm.project().assets.loaded);
    if tree.get::<TileMap>(id).map().map(Rc::as_ptr) != map.as_ref().map(Rc::as_ptr) {
        tree.change::<TileMap>(id).load(map);
    }
    place_objects(tree, id, objects, field)
}

/// Brings a live TileMap up to its saved files. If they do not fit it, it stays as it is.
pub(crate) fn follow(
    vm: &Vm,
    id: NodeId,
    field: impl FnMut(NodeId, &str) -> Option<Plain>,
) -> Vec<SceneEvent> {
    let origin = vm.state().tree.blueprint(id).cloned();
    match survey(vm, id, origin.as_deref()) {
        Ok(contents) => install(vm, id, contents, field),
        Err(problems) => problems.into_iter().filter(Problem::is_error).map(SceneEvent::Refused).collect(),
    }
}

/// What has no place in a file is the fault of the running script.
fn first_error(problems: Vec<Problem>) -> Error {
    match problems.into_iter().find(Problem::is_error) {
        Some(problem) if problem.place.source().text().is_empty() => {
            error_with_help(problem.cause, problem.help)
        }
        Some(problem) => error_from_problem(problem),
        None => "the map does not load".into(),
    }
}

/// Gives the new objects, which have their scripts but are not ready.
fn populate(vm: &Vm, id: NodeId, contents: Contents) -> Result<Vec<NodeId>> {
    let mut roots = Vec::new();
    for event in install(vm, id, contents, |_, _| None) {
        match event {
            SceneEvent::Added(spawned) => {
                roots.push(spawned[0].0);
                nodes::attach_all(vm, &spawned)?;
            }
            SceneEvent::Refused(problem) => return Err(error_from_problem(problem)),
            _ => {}
        }
    }
    Ok(roots)
}

/// Gives a new TileMap its map and objects.
pub(crate) fn start(vm: &Vm, id: NodeId) -> Result<()> {
    populate(vm, id, survey(vm, id, None).map_err(first_error)?).map(drop)
}

/// Runs `assign`, which sets that property. If the node is a TileMap that now has another map or other objects,
/// the old objects are freed and the new ones made ready. On an error nothing has changed.
pub(crate) fn around_assignment(
    vm: &Vm,
    id: NodeId,
    property: &Property,
    assign: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let matters = |_: &&TileMap| matches!(property.name, "map" | "level" | "objects" | "collision");
    let Some(old) = vm.state().tree.data::<TileMap>(id).filter(matters).cloned() else { return assign() };
    assign()?;
    let is_the_same = {
        let mut state = vm.state_mut();
        let assets = state.tree.assets().clone();
        let node = state.tree.get_mut::<TileMap>(id);
        let file = node.file.as_ref().and_then(|path| assets.get::<MapFile>(path));
        // The last file's level must not stand in the way of the next file.
        if node.file != old.file && file.is_some_and(|file| file.level(node.level.as_deref()).is_err()) {
            node.level = None;
        }
        (&node.file, &node.level, &node.objects) == (&old.file, &old.level, &old.objects)
    };
    let contents = survey(vm, id, None).map_err(|problems| {
        *vm.state_mut().tree.change::<TileMap>(id) = old;
        first_error(problems)
    })?;
    if is_the_same {
        return Ok(());
    }
    let gone = release_objects(&mut vm.state_mut().tree, id);
    vm.state_mut().doomed.extend(gone);
    nodes::ready_roots(vm, &populate(vm, id, contents)?)
}
