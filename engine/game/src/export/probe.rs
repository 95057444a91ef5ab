//! Whether a file is of a kind that a game loads. One that is not stays out of an export, whatever names it.

use hotfoot_problem::Problem;
use hotfoot_script::Vm;
use hotfoot_world::Picture;
use hotfoot_world::map::MapFile;
use hotfoot_world::text::Font;

use crate::check::load;
use crate::project::{Failure, FileKind, SOUND, ends_in, kind_by_name};
use crate::stage::OnStage;

pub(super) const MAP_PART_ENDINGS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];

/// Whether a game could load it, going by its name.
pub(super) fn is_loadable(path: &str) -> bool {
    kind_by_name(path).is_some() || ends_in(path, &["rhai", "toml"])
}

/// An error has the problems of a broken script, scene or map, and none for a file of no such kind.
pub(super) fn try_loading(vm: &Vm, path: &str) -> Result<(), Vec<Problem>> {
    let mut project = vm.project();
    let problems = |failure| if let Failure::Broken(problems) = failure { problems } else { Vec::new() };
    if let Some(kind) = FileKind::of(path) {
        return vm.run(|| load::file(&mut project, vm, path, kind)).map_err(problems);
    }
    match kind_by_name(path) {
        Some(kind) if kind == MapFile::KIND => project.asset(kind, path).map(drop).map_err(problems),
        // Decoding takes long, so the name is trusted, unless it is a link's to a file of another kind.
        Some(kind)
            if project.files.link_targets(path).iter().all(|real| kind_by_name(real) == Some(kind)) =>
        {
            Ok(())
        }
        _ => {
            let mut kinds = [MapFile::KIND, Picture::KIND, Font::KIND, SOUND].into_iter();
            kinds.any(|kind| project.asset(kind, path).is_ok()).then_some(()).ok_or_else(Vec::new)
        }
    }
}
