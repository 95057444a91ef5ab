//! Loading a script, a scene or the settings, with its dependencies, and validating it. The tools add their static
//! checks through [`Extensions`](crate::Extensions).

mod fields;
mod map_objects;
pub mod maps;
mod scene;
mod settings;
mod text;

use std::collections::BTreeSet;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_script::{Unit, Vm};
use hotfoot_world::settings::Settings;
use hotfoot_world::{Blueprint, project_path};

pub use self::fields::shadowed_properties;
use crate::project::{FileKind, LoadFailure, Project, dedup_problems};

/// Loads and checks a script, a scene or the settings, unless the result is cached.
pub fn file(project: &mut Project, vm: &Vm, path: &str, kind: FileKind) -> Result<(), LoadFailure> {
    kind.require(path).map_err(LoadFailure::Missing)?;
    project.check_cached(path, |project| check_file(project, vm, path, kind))
}

/// Loads and checks a scene. `path` is as the user wrote it.
pub fn scene(project: &mut Project, vm: &Vm, path: &str) -> Result<Rc<Blueprint>, LoadFailure> {
    if !project.is_checked(path)
        && let normal = project_path(path).map_err(LoadFailure::Missing)?
        && normal != path
    {
        return scene(project, vm, &normal);
    }
    file(project, vm, path, FileKind::Scene)?;
    project.scenes.last_good(path).cloned().ok_or(LoadFailure::Broken(Vec::new()))
}

/// Loads and checks a script. `path` must be normalised.
pub fn script(project: &mut Project, vm: &Vm, path: &str) -> Result<Rc<Unit>, LoadFailure> {
    file(project, vm, path, FileKind::Script)?;
    project.loaded_script(path).cloned().ok_or(LoadFailure::Broken(Vec::new()))
}

/// Accepts the file changes in `changed` that break nothing, and returns their paths.
pub fn accept_file_changes(project: &mut Project, vm: &Vm, changed: &BTreeSet<String>) -> Vec<String> {
    // A deleted file is a problem only for the files that refer to it.
    project.apply_file_changes(changed, |project, path, kind| drop(file(project, vm, path, kind)))
}

fn check_file(project: &mut Project, vm: &Vm, path: &str, kind: FileKind) -> Vec<Problem> {
    let Ok(source) = project.text(path) else { return Vec::new() };
    match kind {
        FileKind::Settings => {
            let (settings, mut problems) = Settings::draft(&source);
            problems.extend(settings.iter().flat_map(|settings| settings::settings(project, vm, settings)));
            problems
        }
        FileKind::Script => {
            let Ok(parsed) = project.parse_script(vm, path) else { return Vec::new() };
            let checked = parsed.unit.iter().flat_map(|unit| check_script(project, vm, unit));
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

fn check_script(project: &mut Project, vm: &Vm, unit: &Rc<Unit>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (_, module) in &unit.imports {
        if let Err(LoadFailure::Broken(inherited)) = file(project, vm, module.path(), FileKind::Script) {
            problems.extend(inherited.into_iter().filter(Problem::is_error));
        }
    }
    problems.extend((project.extensions.check_script)(project, vm, unit));
    dedup_problems(problems)
}
