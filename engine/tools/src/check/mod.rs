//! Static analysis: type checks and lints for scripts, scenes and settings. Loading, hot reload and `hotfoot check` all
//! use it.
//!
//! An error rejects a file change or stops a launch, so no check reports one where the game could be valid.

mod actions;
mod animations;
mod arguments;
mod asset_names;
mod callers;
mod calls;
mod characters;
mod data;
mod file_paths;
mod flow;
mod initializers;
mod keys;
mod lost_writes;
mod members;
mod modules;
mod mutability;
mod node_paths;
mod operations;
mod other_scripts;
mod overrides;
mod pass;
mod pitfalls;
mod properties;
mod script;
mod shaders;
mod shapes;
mod signals;
mod sprites;
mod translations;
mod typos;
mod usage_hints;
mod uses;

use std::rc::Rc;

use hotfoot_game::project::Project;
use hotfoot_problem::Problem;
use hotfoot_world::Blueprint;
use hotfoot_world::settings::Settings;

pub(crate) use self::characters::missing_characters;
pub(crate) use self::file_paths::missing_files;
pub(crate) use self::script::script;
pub(crate) use self::translations::{incomplete_translations, plural_key};
use crate::globs::Globs;

pub(crate) fn scene(project: &mut Project, scene: &Rc<Blueprint>) -> Vec<Problem> {
    let mut problems = shapes::in_scene(project, scene);
    problems.extend(node_paths::in_scene(project, scene));
    problems.extend(translations::in_scene(project, scene));
    problems.extend(animations::in_scene(project, scene));
    problems.extend(shaders::in_scene(project, scene, None));
    problems.extend(scene.nodes().flat_map(|node| sprites::check_sprite(project, node)));
    problems.extend(scene.nodes().flat_map(|node| actions::in_node(&project.settings.actions, node)));
    problems
}

pub(crate) fn settings(settings: &Settings) -> Vec<Problem> {
    [&settings.export.include, &settings.export.exclude]
        .into_iter()
        .flat_map(|list| Globs::new(list).1)
        .collect()
}

#[cfg(test)]
mod tests;
