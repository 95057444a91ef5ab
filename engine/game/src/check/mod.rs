//! What can be found wrong without playing. Loading, reloading and `hotfoot check` all use these.

use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Unit, Vm};
use hotfoot_world::settings::SETTINGS_FILE;
use hotfoot_world::{Blueprint, NodeType};

use crate::convert::tunable_value;
use crate::project::{FileKind, Project, distinct};
use crate::stage::OnStage;

/// Every problem of every file of the game, in order of file and place.
pub fn check_project(files: Arc<dyn Files>) -> Vec<Problem> {
    let vm = crate::game::idle_vm(Project::new(files.clone()), &crate::Launch::default(), Rc::new(|_| {}));
    let mut project = vm.project();
    project.parse_settings();
    let main_scene = project.settings.game.main_scene.iter().map(|scene| scene.path.clone());
    let listed = ["assets", "scripts", "tests"].into_iter().flat_map(|folder| files.list(folder));
    let paths: Vec<_> = [SETTINGS_FILE.to_owned()]
        .into_iter()
        .chain(listed)
        .filter(|path| FileKind::by_place(path).is_some())
        .chain(main_scene)
        .collect();
    let mut problems = Vec::new();
    for (path, kind) in paths.iter().filter_map(|path| Some((path, FileKind::of(path)?))) {
        let is_named = FileKind::by_place(path).is_none();
        if let Err(failure) = vm.run(|| project.verify(&vm, path, kind))
            && !is_named
        {
            problems.extend(failure.into_problems(&Source::new(path, "").start()));
        }
    }
    let mut problems = distinct(problems.into_iter().chain(project.problems()));
    problems
        .sort_by_cached_key(|problem| (problem.place.source().path().to_owned(), problem.place.span().start));
    problems
}

pub(crate) fn settings(project: &mut Project, vm: &Vm) -> Vec<Problem> {
    let (settings, mut problems) = (project.settings.clone(), Vec::new());
    if let Some(scene) = &settings.game.main_scene {
        problems
            .extend(project.text(&scene.path).err().map(|cause| Problem::error(scene.place.clone(), cause)));
    }
    for autoload in &settings.autoloads {
        let (path, place) = (&autoload.file.path, &autoload.file.place);
        if vm.api().globals().iter().any(|global| global.name == autoload.name) {
            problems.push(Problem::error(
                place.clone(),
                format!("`{}` is the name of one of the engine's globals", autoload.name),
            ));
        }
        let loaded = match FileKind::of(path) {
            Some(FileKind::Script) => {
                project.script(vm, path).map(|unit| hidden_properties(vm, &unit, NodeType::Node))
            }
            _ => project.scene(vm, path).map(|_| Vec::new()),
        };
        problems.extend(loaded.unwrap_or_else(|failure| failure.into_problems(place)));
    }
    problems
}

pub(crate) fn script(_project: &mut Project, _vm: &Vm, _unit: &Rc<Unit>) -> Vec<Problem> {
    Vec::new()
}

pub(crate) fn scene(project: &mut Project, vm: &Vm, blueprint: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in blueprint.named_files() {
        if let Some(Err(failure)) = file.asset.map(|kind| project.asset(kind, &file.path)) {
            problems.extend(failure.into_problems(&file.place));
        }
    }
    for node in blueprint.nodes() {
        let Some((path, place)) = node.script() else { continue };
        match project.script(vm, path) {
            Ok(unit) => {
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

/// Mistakes in bodies and shapes that have come to light, each placed at the nearest scene node or script.
pub(crate) fn physics_faults(vm: &Vm) -> Vec<Problem> {
    let state = &mut *vm.state_mut();
    let (faults, tree) = (state.physics.take_faults(&state.tree), &state.tree);
    let place = |id| {
        let script = || vm.instance(crate::stage::node_of(id)).map(|instance| instance.unit().source.start());
        tree.blueprint(id).map(|blueprint| blueprint.place.clone()).or_else(script)
    };
    let problem = |fault: hotfoot_world::Fault| {
        let report = if fault.is_warning { Problem::warning } else { Problem::error };
        Some(report(tree.ancestry(fault.node).find_map(place)?, fault.message))
    };
    faults.into_iter().filter_map(problem).collect()
}
