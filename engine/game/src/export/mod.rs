//! Which of a project's files an exported game holds.

mod named;

use std::collections::BTreeSet;
use std::sync::Arc;

use hotfoot_assets::{Files, TiledProjects, is_ignored};
use hotfoot_problem::{Problem, Severity, Source};
use hotfoot_world::project_path;
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use crate::audit::check_project;
use crate::globs::Globs;
use crate::project::{distinct, is_test};

/// What would go into an export. It cannot be made if a problem is an error.
pub struct ExportPlan {
    /// Sorted.
    pub paths: Vec<String>,
    pub problems: Vec<Problem>,
}

/// Some of a project's files. `refusal` says why a path is not among them.
struct Selection<F> {
    files: Arc<dyn Files>,
    refusal: F,
}

impl<F: Fn(&str) -> Option<&'static str> + Send + Sync> Files for Selection<F> {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        match (self.refusal)(&project_path(path)?) {
            Some(why) => Err(format!("the game needs `{path}`, but {why}")),
            None => self.files.read_at_most(path, limit),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder).into_iter().filter(|path| (self.refusal)(path).is_none()).collect()
    }

    fn exists(&self, path: &str) -> bool {
        (self.refusal)(path).is_none() && self.files.exists(path)
    }
}

fn reason_to_leave_out(path: &str, exclude: &Globs) -> Option<&'static str> {
    if is_ignored(path) {
        Some("hidden and temporary files are never exported")
    } else if is_test(path) {
        Some("files under tests/ are never exported")
    } else {
        exclude.matches(path).then_some("`[export] exclude` leaves it out")
    }
}

/// Checks the project, chooses its files, and checks those again by themselves. `output` is the export's own
/// path in the project, if it lies there.
pub fn plan_export(files: Arc<dyn Files>, output: Option<&str>) -> ExportPlan {
    let mut problems = check_project(files.clone());
    let settings = files.source(SETTINGS_FILE).ok().and_then(|source| Settings::parse(&source).0);
    let Some(settings) = settings.filter(|_| !problems.iter().any(Problem::is_error)) else {
        return ExportPlan { paths: Vec::new(), problems };
    };
    let [include, exclude] =
        [&settings.export.include, &settings.export.exclude].map(|list| Globs::new(list).0);
    let mut all = files.list("");
    all.retain(|path| Some(path.as_str()) != output);
    let is_wanted = |path: &&String| {
        let is_by_place = ["assets/", "scripts/"].iter().any(|folder| path.starts_with(folder));
        (is_by_place && named::is_loadable(path)) || include.matches(path)
    };
    let wanted: Vec<_> = all.iter().filter(is_wanted).cloned().collect();
    problems.extend(exclude.unmatched(&all));
    all.retain(|path| reason_to_leave_out(path, &exclude).is_none());
    problems.extend(include.unmatched(&all));

    let barred = exclude.clone();
    let allowed =
        Selection { files: files.clone(), refusal: move |path: &str| reason_to_leave_out(path, &barred) };
    let found = named::follow(Arc::new(allowed), wanted);
    problems.extend(barred_tiled_projects(&*files, &found.tiled_maps, &exclude));
    let chosen = found.paths.clone();
    let refusal = move |path: &str| {
        let is_chosen = chosen.contains(path);
        (!is_chosen).then(|| reason_to_leave_out(path, &exclude).unwrap_or("`[export] include` lacks it"))
    };
    problems
        .extend(check_project(Arc::new(Selection { files, refusal })).into_iter().filter(Problem::is_error));
    // What only a plain string or a glob brings in may never be loaded.
    problems
        .extend(found.problems.into_iter().map(|problem| Problem { severity: Severity::Warning, ..problem }));
    problems.extend(found.beginnings.into_iter().filter_map(|(beginning, place)| {
        let missed = left_behind(&beginning, &all, &found.paths)?;
        let folder = missed.rsplit_once('/')?.0;
        let help = format!("if it does, add `include = [\"{folder}\"]` under [export] in {SETTINGS_FILE}");
        let cause = format!("this script may compute the path `{missed}`, which is not exported");
        Some(Problem::warning(place, cause).with_help(help))
    }));
    ExportPlan { paths: found.paths.into_iter().collect(), problems: distinct(problems) }
}

/// No map names its project file, so without that it would still load, but with other values.
fn barred_tiled_projects(files: &dyn Files, maps: &[String], exclude: &Globs) -> Vec<Problem> {
    let projects = TiledProjects::find(files);
    let barred = |map: &String| {
        let project = projects.of_map(map).into_iter().next()?;
        let why = reason_to_leave_out(&project, exclude)?;
        Some(Problem::error(Source::new(map, "").start(), format!("the game needs `{project}`, but {why}")))
    };
    maps.iter().filter_map(barred).collect()
}

/// A file that the game could load by a path with that beginning, and that has not been chosen.
fn left_behind<'a>(beginning: &str, all: &'a [String], chosen: &BTreeSet<String>) -> Option<&'a String> {
    let from_there = &all[all.partition_point(|path| path.as_str() < beginning)..];
    let mut begun = from_there.iter().take_while(|path| path.starts_with(beginning));
    begun.find(|path| named::is_loadable(path) && !chosen.contains(*path))
}

/// The settings, the files that they and `roots` name, and those that these name in turn. Sorted.
pub fn files_reached(files: Arc<dyn Files>, roots: Vec<String>) -> Vec<String> {
    named::follow(files, roots).paths.into_iter().collect()
}
