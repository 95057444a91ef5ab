//! Checking a whole project without running it, as `hotfoot check` does.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use crate::extensions::TOOLS;
use hotfoot_assets::Files;
use hotfoot_game::host::HostAccess;
use hotfoot_game::launch::{Launch, idle_vm};
use hotfoot_game::load;
use hotfoot_game::project::{FileKind, Project, dedup_problems, has_extension, kind_by_extension};
use hotfoot_problem::{Problem, Source};
use hotfoot_script::Vm;
use hotfoot_world::map::MapFile;
use hotfoot_world::settings::SETTINGS_FILE;

/// Every problem of every file of the game, in order of file and place.
pub fn check_project(files: Arc<dyn Files>) -> Vec<Problem> {
    all_problems(&checking_vm(files), Vec::new(), Vec::new())
}

/// A VM that holds the project and has no nodes, so that no script runs.
pub(crate) fn checking_vm(files: Arc<dyn Files>) -> Rc<Vm> {
    let vm = idle_vm(Project::new(files, TOOLS), &Launch::default(), Rc::new(|_| {}));
    vm.project().assets.is_check_only = true;
    vm.project().parse_settings();
    vm
}

/// Checks every file that has no cached result. `extra` files count as part of the game wherever they are.
/// `invalidated` files were checked before an edit, and count if something still refers to them.
pub(crate) fn all_problems(vm: &Vm, extra: Vec<String>, invalidated: Vec<String>) -> Vec<Problem> {
    let mut project = vm.project();
    let files = project.files.clone();
    let main_scene = project.settings.game.main_scene.iter().map(|scene| scene.path.clone());
    let listed = ["assets", "scripts", "tests"].into_iter().flat_map(|folder| files.list(folder));
    let listed = [SETTINGS_FILE.to_owned()].into_iter().chain(listed);
    let listed: BTreeSet<_> = listed.filter(|path| FileKind::by_location(path).is_some()).collect();
    let roots: Vec<_> = extra.into_iter().chain(listed.iter().cloned()).chain(main_scene).collect();
    let mut paths = [invalidated, roots.clone()].concat();
    let (mut problems, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(path) =
        &paths.pop().or_else(|| Some(project.referenced_by_scripts.pop_first()?.to_string()))
    {
        if FileKind::of(path).is_none() || !seen.insert(path.clone()) {
            continue;
        }
        let loaded = match project.kind_of(path) {
            Some(kind) => vm.run(|| load::file(&mut project, vm, path, kind)),
            None => project.load_toml_asset(path),
        };
        // An unreadable file that is not listed is reported where it is referenced.
        if let Err(failure) = loaded
            && listed.contains(path)
        {
            problems.extend(failure.into_problems(&Source::new(path, "").start()));
        }
    }
    project.prune_unreachable(roots);
    // A script may choose among maps or shaders by a name that it computes.
    for path in files.list("assets") {
        let kind = kind_by_extension(&path)
            .filter(|kind| [MapFile::KIND, hotfoot_world::Shader::KIND].contains(kind));
        let failure = kind
            .filter(|_| !is_editor_file(&*files, &path))
            .and_then(|kind| project.asset(kind, &path).err());
        problems.extend(
            failure.into_iter().flat_map(|failure| failure.into_problems(&Source::new(&path, "").start())),
        );
    }
    problems
        .extend(project.translations().iter().flat_map(|table| crate::check::incomplete_translations(table)));
    problems.extend(crate::check::missing_characters(&mut project, &seen));
    let mut problems = dedup_problems(problems.into_iter().chain(project.problems()));
    problems.extend(crate::check::missing_files(&mut project, &seen, &problems));
    problems
        .sort_by_cached_key(|problem| (problem.place.source().path().to_owned(), problem.place.span().start));
    problems
}

/// Whether it is a map that only its editor reads: a backup of LDtk's, or Tiled's rules for automapping.
pub(crate) fn is_editor_file(files: &dyn Files, path: &str) -> bool {
    let has_rule_tiles = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("automap-tiles.tsx");
    (has_extension(path, &["ldtk", "ldtkl"]) && path.split('/').any(|name| name == "backups"))
        || (has_extension(path, &["tmx", "tmj"]) && files.read(path).is_ok_and(has_rule_tiles))
}
