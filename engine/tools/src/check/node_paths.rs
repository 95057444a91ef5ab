//! Checks that a scene's `node_path` tunables, and properties that are node paths, lead to nodes.

use std::rc::Rc;

use hotfoot_game::convert::to_plain;
use hotfoot_game::project::Project;
use hotfoot_game::project::facts::{Fact, root_name};
use hotfoot_problem::{Problem, did_you_mean};
use hotfoot_script::unit::Referent;
use hotfoot_world::{Blueprint, NodeType, StringKind, Value};

/// These are warnings, as such a tunable may be meant to read as `()`.
pub(super) fn in_scene(project: &mut Project, scene: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = Vec::new();
    visit(project, &mut vec![scene], &mut problems);
    problems
}

/// Checks the last of the nodes, and those below it. The others are its ancestors.
fn visit(project: &mut Project, ancestry: &mut Vec<&Rc<Blueprint>>, problems: &mut Vec<Problem>) {
    let node = ancestry[ancestry.len() - 1];
    let unit = node.script().and_then(|(path, _)| project.loaded_script(path)).cloned();
    let properties =
        node.properties().filter(|(property, _)| property.string_kind() == Some(StringKind::NodePath));
    let mut all: Vec<_> =
        properties.map(|(property, setting)| (property.name, Some(setting), setting.value.clone())).collect();
    for field in
        unit.iter().flat_map(|unit| &unit.fields).filter(|field| field.names() == Some(Referent::Node))
    {
        let setting = node.tunables().find(|setting| *setting.name == *field.name);
        let value = setting
            .map(|setting| setting.value.clone())
            .or_else(|| to_plain(field.default.get()?))
            .unwrap_or_default();
        all.push((field.name.as_str(), setting, value));
    }
    for (key, setting, value) in all {
        for path in value.items().iter().chain([&value]).filter_map(Value::as_text) {
            if let Some((parent, name)) = first_missing(project, ancestry.clone(), path) {
                let place = setting.map_or(&node.place, |setting| &setting.value_place);
                let cause = format!("`{key}` leads to no node, as `{}` has no child `{name}`", parent.name);
                let help = did_you_mean(name, parent.children.iter().map(|child| &*child.name))
                    .unwrap_or_else(|| format!("`{path}` starts at `{}`; `\"\"` means no node", node.name));
                problems.push(Problem::warning(place.clone(), cause).with_help(help));
            }
        }
    }
    for child in node.children.iter().filter(|child| {
        !child.children.is_empty()
            || child.script().is_some()
            || matches!(child.node_type, NodeType::Viewport | NodeType::Joint)
    }) {
        ancestry.push(child);
        visit(project, ancestry, problems);
        ancestry.pop();
    }
}

/// The node at which the path goes wrong, and the child that it lacks. A path that leaves the scene cannot be checked.
fn first_missing<'a, 'p>(
    project: &mut Project,
    mut way: Vec<&'a Rc<Blueprint>>,
    path: &'p str,
) -> Option<(&'a Rc<Blueprint>, &'p str)> {
    for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
        let node = *way.last()?;
        match node.child(name) {
            _ if name == ".." => drop(way.pop()),
            Some(child) => way.push(child),
            None => return (!may_gain_child(project, node, name)).then_some((node, name)),
        }
    }
    None
}

/// Whether the node may have a child of that name in the game, although it has none in its scene.
pub(super) fn may_gain_child(project: &mut Project, node: &Blueprint, name: &str) -> bool {
    node.node_type == NodeType::TileMap
        || !project.files_where(Fact::NodeName, name).is_empty()
        || !project.files_where(Fact::Root, &root_name(name)).is_empty()
        || !node.is_complete()
}
