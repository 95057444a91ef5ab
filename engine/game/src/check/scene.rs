//! What a scene needs of the files that it names.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Unit, Vm};
use hotfoot_world::{Blueprint, NodeType};

use super::{shapes, sprites};
use crate::convert::tunable_value;
use crate::project::{Failure, Project, distinct};

pub(crate) fn scene(project: &mut Project, vm: &Vm, blueprint: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = shapes::in_scene(project, blueprint);
    for file in blueprint.named_files() {
        let outcome = match file.asset {
            Some(kind) => project.asset(kind, &file.path).map(drop),
            None if file.property == "script" => Ok(()),
            None => project.require_file(&file.path).map_err(Failure::Missing),
        };
        problems.extend(outcome.err().into_iter().flat_map(|failure| failure.into_problems(&file.place)));
    }
    for node in blueprint.nodes().filter(|node| node.node_type == NodeType::TileMap) {
        problems.extend(crate::maps::check(project, vm, node));
    }
    // A thousand nodes may share a script.
    let mut units = BTreeMap::new();
    for node in blueprint.nodes() {
        problems.extend(sprites::misfits(project, node));
        let Some((path, place)) = node.script() else { continue };
        match units.get(path).cloned().map_or_else(|| project.script(vm, path), Ok) {
            Ok(unit) => {
                units.insert(path, unit.clone());
                problems.extend(hidden_properties(vm, &unit, node.node_type));
                for setting in node.tunables() {
                    if let Err((cause, help)) = tunable_value(vm, &unit, &setting.name, &setting.value) {
                        let is_known = unit
                            .field(&setting.name)
                            .is_some_and(|index| unit.fields[index].tunable.is_some());
                        let place = if is_known { &setting.value_place } else { &setting.place };
                        let properties =
                            node.node_type.properties().map(|property| property.name).filter(|_| !is_known);
                        let help = help.or_else(|| hotfoot_problem::did_you_mean(&setting.name, properties));
                        problems.push(Problem::error(place.clone(), cause).with_help(help));
                    }
                }
            }
            Err(failure) => problems.extend(failure.into_problems(place)),
        }
    }
    distinct(problems)
}

/// The script's fields that have the name of a property of that type of node.
pub(crate) fn hidden_properties(vm: &Vm, unit: &Unit, node_type: NodeType) -> Vec<Problem> {
    let is_property = |name| {
        vm.api()
            .named(name, hotfoot_script::api::Role::Getter)
            .any(|getter| getter.is_on_node(node_type as u32))
    };
    let problem = |field: &hotfoot_script::unit::Field| {
        Problem::error(
            unit.place(field.position),
            format!("the field `{}` hides a property of {node_type}", field.name),
        )
        .with_help(format!("give it another name, or drop it and use the node's own `this.{}`", field.name))
    };
    unit.fields.iter().filter(|field| is_property(&field.name)).map(problem).collect()
}
