//! Checks a scene against the scripts, assets and maps that it refers to.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::Vm;
use hotfoot_world::{Blueprint, NodeType};

use super::fields::shadowed_properties;
use super::maps;
use crate::project::{LoadFailure, Project, dedup_problems};

pub(super) fn scene(project: &mut Project, vm: &Vm, blueprint: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in blueprint.referenced_files() {
        let outcome = match file.asset {
            Some(kind) => project.asset(kind, &file.path).map(drop),
            None if file.property == "script" => Ok(()),
            None => project.require_file(&file.path).map_err(LoadFailure::Missing),
        };
        problems.extend(outcome.err().into_iter().flat_map(|failure| failure.into_problems(&file.place)));
    }
    for node in blueprint.nodes().filter(|node| node.node_type == NodeType::TileMap) {
        problems.extend(maps::check(project, vm, node, blueprint));
    }
    for node in blueprint.nodes() {
        let Some((setting, style)) = node.setting("style").and_then(|it| Some((it, it.value.as_text()?)))
        else {
            continue;
        };
        let cause = project.check_style(style, &[node.node_type]).err();
        problems.extend(cause.map(|cause| Problem::error(setting.value_place.clone(), cause)));
    }
    problems.extend(blueprint.nodes().flat_map(|node| super::text::check_markup(project, node)));
    // Scripts are cached, as a thousand nodes may share one.
    let mut units = BTreeMap::new();
    for node in blueprint.nodes() {
        let Some((path, place)) = node.script() else { continue };
        match units.get(path).cloned().map_or_else(|| super::script(project, vm, path), Ok) {
            Ok(unit) => {
                units.insert(path, unit.clone());
                problems.extend(shadowed_properties(vm, &unit, node.node_type));
                for setting in node.tunables() {
                    if let Err((cause, help)) =
                        super::fields::check_tunable(project, vm, &unit, &setting.name, &setting.value)
                    {
                        let is_known = unit
                            .field(&setting.name)
                            .is_some_and(|index| unit.fields[index].tunable.is_some());
                        let place = if is_known { &setting.value_place } else { &setting.place };
                        let properties = node
                            .node_type
                            .properties()
                            .filter(|it| !is_known && !it.is_read_only())
                            .map(|it| it.name);
                        let help = help.or_else(|| hotfoot_problem::did_you_mean(&setting.name, properties));
                        problems.push(Problem::error(place.clone(), cause).with_help(help));
                    }
                }
            }
            Err(failure) => problems.extend(failure.into_problems(place)),
        }
    }
    problems.extend((project.extensions.check_scene)(project, blueprint));
    dedup_problems(problems)
}
