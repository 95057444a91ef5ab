//! Checks the files and names in `project.toml`.

use hotfoot_problem::Problem;
use hotfoot_script::Vm;
use hotfoot_world::locale::Translations;
use hotfoot_world::settings::Settings;
use hotfoot_world::{NodeType, SpriteSheet, Theme};

use super::fields::shadowed_properties;
use crate::project::{FileKind, Project};

pub(super) fn settings(project: &mut Project, vm: &Vm, settings: &Settings) -> Vec<Problem> {
    let mut problems = Vec::new();
    if let Some(scene) = &settings.game.main_scene {
        problems
            .extend(project.text(&scene.path).err().map(|cause| Problem::error(scene.place.clone(), cause)));
    }
    let game = &settings.game;
    for (file, kind) in [
        (&game.icon, SpriteSheet::KIND),
        (&game.theme, Theme::KIND),
        (&game.translations, Translations::KIND),
    ] {
        let Some(file) = file else { continue };
        let failure = project.asset(kind, &file.path).err();
        problems.extend(failure.into_iter().flat_map(|failure| failure.into_problems(&file.place)));
    }
    problems.extend((project.extensions.check_settings)(settings));
    for autoload in &settings.autoloads {
        let (path, place) = (&autoload.file.path, &autoload.file.place);
        // `locale` came after games could have an autoload of that name, so theirs wins.
        if autoload.name != "locale" && vm.api().globals().iter().any(|global| global.name == autoload.name) {
            problems.push(Problem::error(
                place.clone(),
                format!("`{}` is the name of one of the engine's globals", autoload.name),
            ));
        }
        if !vm.api().is_name(&autoload.name) {
            let cause =
                format!("`{}` is one of Rhai's own words, so scripts could not name it", autoload.name);
            let help = "give the autoload another name, such as `Game`".to_owned();
            problems.push(Problem::error(place.clone(), cause).with_help(help));
        }
        let loaded = match FileKind::of(path) {
            Some(FileKind::Script) => {
                super::script(project, vm, path).map(|unit| shadowed_properties(vm, &unit, NodeType::Node))
            }
            _ => super::scene(project, vm, path).map(|_| Vec::new()),
        };
        problems.extend(loaded.unwrap_or_else(|failure| failure.into_problems(place)));
    }
    problems
}
