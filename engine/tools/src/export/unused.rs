//! Downgrades errors in unused files to warnings, since a file that the game never refers to cannot affect a player.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_game::project::FileKind;
use hotfoot_problem::{Place, Problem, Severity};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use super::dependencies::{Dependencies, DependencyScanner};
use super::probe::is_loadable;
use crate::check_project::{check_project, is_editor_file};

/// What `hotfoot check` reports: every problem, with errors only for the files that the game or its tests refer to.
pub fn check_game(files: Arc<dyn Files>) -> Vec<Problem> {
    let mut tests = files.list("tests");
    tests.retain(|path| FileKind::by_location(path).is_some());
    downgrade_unused(check_project(files.clone()), &files, &tests)
}

/// Turns the errors of unused files into warnings. `roots` count as used.
pub(super) fn downgrade_unused(
    problems: Vec<Problem>,
    files: &Arc<dyn Files>,
    roots: &[String],
) -> Vec<Problem> {
    let has_settings =
        || files.source(SETTINGS_FILE).is_ok_and(|source| Settings::parse(&source).0.is_some());
    let file_of = |problem: &Problem| problem.place.source().path().to_owned();
    if !problems.iter().any(Problem::is_error) || !has_settings() {
        return problems;
    }
    let (used, by_pattern) = used_files(files, roots);
    // A broken file's dependencies, such as a map's tileset, are known only from their errors.
    let paths: BTreeSet<_> = used.problems.iter().map(file_of).chain(used.paths).collect();
    let downgrade = |problem: Problem| {
        let file = file_of(&problem);
        let (severity, reason) = match by_pattern.get(&file) {
            _ if !problem.is_error() => return problem,
            Some((pattern, place)) => {
                (Severity::Error, format!("the game may load `{file}` by the pattern `{pattern}` at {place}"))
            }
            None if paths.contains(&file) => return problem,
            None => (Severity::Warning, "the game does not use this file".to_owned()),
        };
        Problem { severity, cause: format!("{} ({reason})", problem.cause), ..problem }
    };
    problems.into_iter().map(downgrade).collect()
}

/// The files that the game uses, including those whose paths it could compute. The map has those that only a pattern
/// leads to, each with the pattern and its place.
fn used_files(files: &Arc<dyn Files>, roots: &[String]) -> (Dependencies, BTreeMap<String, (String, Place)>) {
    let mut search = DependencyScanner::new(files.clone(), &|_| true);
    search.follow(roots);
    let mut others = [files.list("assets"), files.list("scripts")].concat();
    others.retain(|path| {
        is_loadable(path) && !search.found.paths.contains(path) && !is_editor_file(&**files, path)
    });
    let mut by_pattern = BTreeMap::new();
    while let Some((pattern, place)) = search.found.computed.best_match(&others) {
        let matches = |path: &mut String| search.found.computed.matches(&pattern, path);
        let (matched, before) =
            (others.extract_if(.., matches).collect::<Vec<_>>(), search.found.paths.clone());
        search.follow(&matched);
        let added = search.found.paths.difference(&before);
        by_pattern.extend(added.map(|path| (path.clone(), (pattern.clone(), place.clone()))));
    }
    (search.finish(), by_pattern)
}
