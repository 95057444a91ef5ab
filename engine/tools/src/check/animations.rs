//! Checks an AnimationPlayer's tracks against the nodes of its scene.

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_game::convert::to_plain;
use hotfoot_game::project::Project;
use hotfoot_game::project::reserved::is_reserved;
use hotfoot_problem::{Problem, Severity, did_you_mean};
use hotfoot_world::keyframes::{Track, find_clip};
use hotfoot_world::{Blueprint, Mistake, NodeType, Property, Value, ValueType};

use super::node_paths::may_gain_child;
use crate::infer::asset_names::library_of;

/// What a track's path leads to.
enum Target {
    Property(NodeType, &'static Property),
    /// A field, or a component of a vector or a colour.
    Typed(ValueType),
    Unknown,
}

pub(super) fn in_scene(project: &mut Project, scene: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = Vec::new();
    visit(project, &mut vec![scene], &mut BTreeSet::new(), &mut problems);
    problems
}

/// Checks the last of the nodes, and those below it. The others are its ancestors. Instances share the nodes that they
/// do not override, so `seen` saves checking those again.
fn visit(
    project: &mut Project,
    ancestry: &mut Vec<&Rc<Blueprint>>,
    seen: &mut BTreeSet<*const Blueprint>,
    problems: &mut Vec<Problem>,
) {
    let (node, above) = (ancestry[ancestry.len() - 1], &ancestry[..ancestry.len() - 1]);
    if let Some((library, table)) = library_of(project, node).zip(node.setting("animations")) {
        if let Some(first) = node.setting("animation")
            && let Some(Err(cause)) =
                first.value.as_text().filter(|it| !it.is_empty()).map(|it| find_clip(Some(&library), it))
        {
            problems.push(Problem::warning(first.value_place.clone(), cause));
        }
        let tracks = library.clips.iter().flat_map(|clip| &clip.tracks);
        let mistakes = tracks.flat_map(|track| check_track(project, above, track)).collect();
        problems.extend(match &library.file {
            Some(file) => Mistake::problems(mistakes, file, None),
            None => Mistake::problems(mistakes, table.place.source(), Some(&table.place)),
        });
    }
    for child in &node.children {
        if (!child.children.is_empty() || child.node_type == NodeType::AnimationPlayer)
            && seen.insert(Rc::as_ptr(child))
        {
            ancestry.push(child);
            visit(project, ancestry, seen, problems);
            ancestry.pop();
        }
    }
}

fn check_track(project: &mut Project, ancestry: &[&Rc<Blueprint>], track: &Track) -> Vec<Mistake> {
    let target = match target_of(project, ancestry.to_vec(), &track.path) {
        Ok(target) => target,
        Err((severity, cause)) => return vec![Mistake { severity, ..Mistake::new(&track.steps, cause) }],
    };
    let mut scratch = project.blank_tree.clone();
    let mut check = |value: &Value| match target {
        Target::Property(node_type, property) => {
            let node = scratch.add(scratch.top(), node_type)?;
            let result = property.set(&mut scratch, node, value.clone());
            scratch.remove(node);
            result.and_then(|()| {
                property.files_in(value).iter().try_for_each(|path| project.require_file(path))
            })
        }
        Target::Typed(value_type) => {
            value_type.coerce(value.clone()).map(drop).map_err(|why| format!("`{}`: {why}", track.path))
        }
        Target::Unknown => Ok(()),
    };
    let mistake = |(index, cause): (i64, String)| {
        Mistake::new(&[&track.steps[..], &[index.into(), 1.into()]].concat(), cause)
    };
    (0..)
        .zip(&track.keys)
        .filter_map(|(index, key)| Some((index, check(&key.value).err()?)))
        .map(mistake)
        .collect()
}

/// Follows a path as a script would. A missing member is only a warning, as a scene that instances this one may add it.
fn target_of(
    project: &mut Project,
    mut way: Vec<&Rc<Blueprint>>,
    path: &str,
) -> Result<Target, (Severity, String)> {
    let mut names = path.split('.');
    while let Some(name) = names.next() {
        let Some(&node) = way.last().filter(|node| node.is_complete()) else { return Ok(Target::Unknown) };
        let unit = node.script().map(|(path, _)| project.loaded_script(path).cloned());
        let fields = unit.iter().flatten().flat_map(|unit| &unit.fields);
        let (property, child) = (node.node_type.property(name), node.child(name));
        if let Some(field) = fields.clone().find(|field| field.name == name) {
            // Any other field may change its type.
            let default = field.default.get().filter(|_| field.tunable.is_some() && field.names().is_none());
            let value_type = default.and_then(to_plain).and_then(|default| ValueType::of(&default));
            return value_type.map_or(Ok(Target::Unknown), |it| part_of(Target::Typed(it), it, name, names));
        } else if name == "parent" {
            way.pop();
        } else if let Some(child) = child.filter(|_| !is_reserved(node.node_type, name)) {
            way.push(child);
        } else if let Some(property) = property {
            if property.is_read_only() || property.fixed {
                return Err((
                    Severity::Error,
                    format!("`{name}` cannot be assigned, so it cannot be animated"),
                ));
            }
            return part_of(Target::Property(node.node_type, property), property.value_type, name, names);
        } else if matches!(unit, Some(None)) || may_gain_child(project, node, name) {
            return Ok(Target::Unknown);
        } else {
            let members =
                node.children.iter().map(|child| &*child.name).chain(fields.map(|field| field.name.as_str()));
            let help =
                did_you_mean(name, members.chain(node.node_type.properties().map(|property| property.name)))
                    .unwrap_or_else(|| "a track's path starts at the AnimationPlayer's parent".to_owned());
            return Err((
                Severity::Warning,
                format!("`{}` has no property, field or child `{name}`\n{help}", node.name),
            ));
        }
    }
    Err((Severity::Error, format!("`{path}` is a node\nname what to animate, as in `{path}.position`")))
}

/// What the rest of a path leads to in the member `name`, which is `whole` and has that type.
fn part_of<'a>(
    whole: Target,
    value_type: ValueType,
    name: &str,
    rest: impl Iterator<Item = &'a str>,
) -> Result<Target, (Severity, String)> {
    let inner = if let ValueType::Optional(inner) = value_type { *inner } else { value_type };
    match (inner, &rest.collect::<Vec<_>>()[..]) {
        (_, []) => Ok(whole),
        (ValueType::Vector, ["x" | "y"]) | (ValueType::Color, ["r" | "g" | "b" | "a"]) => {
            Ok(Target::Typed(ValueType::Float))
        }
        (ValueType::Table | ValueType::TableOrPath | ValueType::Any | ValueType::Node, _) => {
            Ok(Target::Unknown)
        }
        (_, rest) => {
            Err((Severity::Error, format!("`{name}` is {inner}, which has no `{}`", rest.join("."))))
        }
    }
}
