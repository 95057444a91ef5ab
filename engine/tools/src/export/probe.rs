//! Detects whether a file is of a type that a game can load. Any other stays out of an export, whatever refers to it.

use hotfoot_game::host::HostAccess;
use hotfoot_game::load;
use hotfoot_game::project::has_data_extension;
use hotfoot_game::project::{FileKind, LoadFailure, SOUND, has_extension, kind_by_extension};
use hotfoot_problem::Problem;
use hotfoot_script::Vm;
use hotfoot_world::SpriteSheet;
use hotfoot_world::map::{MapFile, Tileset};
use hotfoot_world::text::Font;

pub(super) const MAP_PART_EXTENSIONS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];

/// Whether a game could load the file, judging by its name.
pub(crate) fn is_loadable(path: &str) -> bool {
    kind_by_extension(path).is_some() || has_extension(path, &["rhai", "toml"])
}

/// The error holds the problems of a broken script, scene or map, and is empty for a file of no loadable type.
pub(super) fn try_loading(vm: &Vm, path: &str) -> Result<(), Vec<Problem>> {
    let mut project = vm.project();
    let problems = |failure| if let LoadFailure::Broken(problems) = failure { problems } else { Vec::new() };
    if let Some(kind) = project.kind_of(path) {
        return vm.run(|| load::file(&mut project, vm, path, kind)).map_err(problems);
    } else if FileKind::of(path).is_some() {
        return project.load_toml_asset(path).map_err(problems);
    }
    match kind_by_extension(path) {
        Some(kind) if kind == MapFile::KIND => project.asset(kind, path).map(drop).map_err(problems),
        // TypeScript has the same extension.
        Some(kind) if kind == Tileset::KIND => project.asset(kind, path).map(drop).map_err(|_| Vec::new()),
        // Decoding is slow, so the extension is trusted, unless the path is a symlink to a file of another type.
        Some(kind)
            if project.files.link_targets(path).iter().all(|real| kind_by_extension(real) == Some(kind)) =>
        {
            Ok(())
        }
        _ => {
            let mut kinds = [MapFile::KIND, SpriteSheet::KIND, Font::KIND, SOUND].into_iter();
            kinds.any(|kind| project.asset(kind, path).is_ok()).then_some(()).ok_or_else(Vec::new)
        }
    }
}

/// Whether `data` may be given the file by a path that the game computes, or keeps in a string.
pub(super) fn may_be_data(vm: &Vm, path: &str) -> bool {
    let mut project = vm.project();
    has_data_extension(path)
        && project.files.link_targets(path).iter().all(|real| has_data_extension(real))
        && project.computes_data_paths()
}
