//! Plans an export: chooses which of a project's files go into the exported game.

mod dependencies;
mod omissions;
mod patterns;
mod probe;
mod unused;

use std::cell::RefCell;
use std::sync::Arc;

use hotfoot_assets::{Files, TiledProjects, is_ignored};
use hotfoot_game::host::HostAccess;
use hotfoot_game::project::{dedup_problems, has_extension, is_test};
use hotfoot_problem::{Problem, Severity, Source};
use hotfoot_world::project_path;

use self::dependencies::DependencyScanner;
use self::omissions::OmissionCheck;
use self::probe::may_be_data;
use self::probe::{MAP_PART_EXTENSIONS, try_loading};
use self::unused::downgrade_unused;
use crate::check_project::{all_problems, checking_vm, is_editor_file};
use crate::globs::Globs;

pub(crate) use self::probe::is_loadable;
pub use self::unused::check_game;

/// What would go into an export. Any error among the problems prevents the export.
pub struct ExportPlan {
    /// Sorted.
    pub paths: Vec<String>,
    pub problems: Vec<Problem>,
}

/// A filtered view of a project's files. `exclusion_reason` says why a path is not among them.
struct FilteredFiles<F> {
    files: Arc<dyn Files>,
    exclusion_reason: F,
}

impl<F: Fn(&str) -> Option<String> + Send + Sync> Files for FilteredFiles<F> {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        match (self.exclusion_reason)(&project_path(path)?) {
            Some(why) => Err(format!("the game needs `{path}`, but {why}")),
            None => self.files.read_at_most(path, limit),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder).into_iter().filter(|path| (self.exclusion_reason)(path).is_none()).collect()
    }

    fn exists(&self, path: &str) -> bool {
        (self.exclusion_reason)(path).is_none() && self.files.exists(path)
    }
}

/// A symlink is excluded if its target is.
fn why_excluded(files: &dyn Files, path: &str, exclude: &Globs) -> Option<String> {
    let reason = |path: &str| {
        if is_ignored(path) {
            Some("hidden and temporary files are never exported")
        } else if is_test(path) {
            Some("files under tests/ are never exported")
        } else {
            exclude.matches(path).then_some("`[export] exclude` leaves it out")
        }
    };
    let of_target = |target: String| Some(format!("it is a link to `{target}`, and {}", reason(&target)?));
    reason(path).map(String::from).or_else(|| files.link_targets(path).into_iter().find_map(of_target))
}

/// Whether the file is exported just for being under assets/ or scripts/. Tiled saved its maps as `.json` before it had
/// `.tmj`.
fn is_included_by_default(files: &dyn Files, path: &str, loads: impl Fn(&str) -> bool) -> bool {
    let is_map_part = |path: &str| has_extension(path, &MAP_PART_EXTENSIONS);
    if !["assets/", "scripts/"].iter().any(|folder| path.starts_with(folder)) || is_editor_file(files, path) {
        false
    } else if is_map_part(path) {
        files.link_targets(path).iter().all(|target| is_map_part(target))
    } else {
        (is_loadable(path) || has_extension(path, &["json"])) && loads(path)
    }
}

/// Checks the project, chooses its files, and checks those again by themselves. `output` is the export's own
/// path in the project, if it lies there.
pub fn plan_export(files: Arc<dyn Files>, output: Option<&str>) -> ExportPlan {
    let vm = checking_vm(files.clone());
    let mut problems = downgrade_unused(all_problems(&vm, Vec::new(), Vec::new()), &files, &[]);
    if problems.iter().any(Problem::is_error) {
        return ExportPlan { paths: Vec::new(), problems };
    }
    let settings = vm.project().settings.clone();
    let [include, exclude] =
        [&settings.export.include, &settings.export.exclude].map(|list| Globs::new(list).0);
    let refusal = {
        let (files, exclude) = (files.clone(), exclude.clone());
        move |path: &str| why_excluded(&*files, path, &exclude)
    };
    let mut listed = files.list("");
    listed.retain(|path| Some(path.as_str()) != output);
    let mut roots: Vec<_> = listed.iter().filter(|path| refusal(path).is_none()).cloned().collect();
    problems.extend(exclude.unmatched(&listed).into_iter().chain(include.unmatched(&roots)));
    let loads = |path: &str| try_loading(&vm, path).is_ok();
    roots.retain(|path| include.matches(path) || is_included_by_default(&*files, path, loads));

    let broken = RefCell::new(Vec::new());
    let accepts = |path: &str| {
        may_be_data(&vm, path)
            || try_loading(&vm, path).map_err(|why| broken.borrow_mut().extend(why)).is_ok()
    };
    let mut search = DependencyScanner::new(
        Arc::new(FilteredFiles { files: files.clone(), exclusion_reason: refusal.clone() }),
        &accepts,
    );
    search.follow(&roots);
    search.follow_data_patterns();
    let found = search.finish();
    problems.extend(excluded_tiled_projects(&*files, &found.tiled_maps, &exclude));
    let warnings = OmissionCheck {
        files: &*files,
        found: &found,
        exclusion_reason: &refusal,
        loads: &|path| loads(path) || may_be_data(&vm, path),
    }
    .warnings(&listed);

    let chosen = found.paths.clone();
    let refusal = move |path: &str| {
        (!chosen.contains(path))
            .then(|| refusal(path).unwrap_or_else(|| "`[export] include` lacks it".to_owned()))
    };
    problems.extend(
        check_game(Arc::new(FilteredFiles { files, exclusion_reason: refusal }))
            .into_iter()
            .filter(Problem::is_error),
    );
    // A file that only a plain string or a glob includes may never be loaded, so its errors are warnings.
    let errors = found.problems.into_iter().chain(broken.take()).filter(Problem::is_error);
    problems.extend(errors.map(|problem| Problem { severity: Severity::Warning, ..problem }).chain(warnings));
    let mut paths = found.paths;
    paths.extend(found.has_thai_font.then(|| hotfoot_world::text::THAI_WORDS_FILE.to_owned()));
    ExportPlan { paths: paths.into_iter().collect(), problems: dedup_problems(problems) }
}

/// No map refers to its Tiled project file, so without that file the map would still load, but with other values.
fn excluded_tiled_projects(files: &dyn Files, maps: &[String], exclude: &Globs) -> Vec<Problem> {
    let projects = TiledProjects::find(files);
    let excluded = |map: &String| {
        let project = projects.of_map(map).into_iter().next()?;
        let why = why_excluded(files, &project, exclude)?;
        Some(Problem::error(Source::new(map, "").start(), format!("the game needs `{project}`, but {why}")))
    };
    maps.iter().filter_map(excluded).collect()
}

/// The settings file, `roots`, and their transitive dependencies. Sorted.
pub fn reachable_files(files: Arc<dyn Files>, roots: Vec<String>) -> Vec<String> {
    let mut search = DependencyScanner::new(files, &is_loadable);
    search.follow(&roots);
    search.found.paths.into_iter().collect()
}
