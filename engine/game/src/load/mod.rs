//! Loading a script, a scene or the settings, with all that it names, and validating it. The tools add their static
//! checks through [`Extensions`](crate::Extensions).

mod fields;
pub mod maps;
mod scene;
mod settings;

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Unit, Vm};
use hotfoot_world::settings::Settings;
use hotfoot_world::{Blueprint, project_path};

pub use self::fields::hidden_properties;
use crate::project::{Failure, FileKind, Project, distinct};

/// Loads and checks a script, a scene or the settings, unless the result is cached.
pub fn file(project: &mut Project, vm: &Vm, path: &str, kind: FileKind) -> Result<(), Failure> {
    kind.require(path).map_err(Failure::Missing)?;
    project.judge(path, |project| examine(project, vm, path, kind))
}

/// Loads and checks a scene. `path` is as the user wrote it.
pub fn scene(project: &mut Project, vm: &Vm, path: &str) -> Result<Rc<Blueprint>, Failure> {
    if !project.is_examined(path)
        && let normal = project_path(path).map_err(Failure::Missing)?
        && normal != path
    {
        return scene(project, vm, &normal);
    }
    file(project, vm, path, FileKind::Scene)?;
    project.scenes.last_good(path).cloned().ok_or(Failure::Broken(Vec::new()))
}

/// Loads and checks a script. `path` must be normalised.
pub fn script(project: &mut Project, vm: &Vm, path: &str) -> Result<Rc<Unit>, Failure> {
    file(project, vm, path, FileKind::Script)?;
    project.loaded_script(path).cloned().ok_or(Failure::Broken(Vec::new()))
}

/// Accepts the file changes in `changed` that break nothing, and returns their paths.
pub fn saves(project: &mut Project, vm: &Vm, changed: &BTreeSet<String>) -> Vec<String> {
    // A deleted file is a problem only for the files that refer to it.
    project.take_saves(changed, |project, path, kind| drop(file(project, vm, path, kind)))
}

fn examine(project: &mut Project, vm: &Vm, path: &str, kind: FileKind) -> Vec<Problem> {
    let Ok(source) = project.text(path) else { return Vec::new() };
    match kind {
        FileKind::Settings => {
            let (settings, mut problems) = Settings::draft(&source);
            problems.extend(settings.iter().flat_map(|settings| settings::settings(project, vm, settings)));
            problems
        }
        FileKind::Script => {
            let Ok(parsed) = project.parse_script(vm, path) else { return Vec::new() };
            let checked = parsed.unit.iter().flat_map(|unit| examine_script(project, vm, unit));
            parsed.problems.iter().cloned().chain(checked).collect()
        }
        FileKind::Scene => match project.parse_scene(path, &source.start()) {
            Ok(blueprint) => scene::scene(project, vm, &blueprint),
            Err(mut problems) => {
                let draft = project.scenes.draft(path).cloned();
                problems.extend(draft.iter().flat_map(|draft| scene::scene(project, vm, draft)));
                problems
            }
        },
    }
}

fn examine_script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (_, module) in &unit.imports {
        if let Err(Failure::Broken(inherited)) = file(project, vm, module.path(), FileKind::Script) {
            problems.extend(inherited.into_iter().filter(Problem::is_error));
        }
    }
    problems.extend((project.extensions.check_script)(project, vm, unit));
    distinct(problems)
}
