//! "File not found" messages, with "did you mean" suggestions.

use hotfoot_problem::nearest;

use super::Files;

/// Explains why `path` was not found. `names_in` lists a folder's direct children, given its `prefix`.
pub(super) fn explain(files: &dyn Files, path: &str, names_in: impl Fn(&str) -> Vec<String>) -> String {
    match correct_spelling(path, names_in).or_else(|| find_elsewhere(files, path)) {
        Some(right) if right == path => format!("`{path}` is a link to a file that does not exist"),
        Some(right) if differ_in_case_only(path, &right) => wrong_case(path, &right),
        Some(right) => format!("there is no file `{path}`; did you mean `{right}`?"),
        None => format!("there is no file `{path}`"),
    }
}

/// Lists a folder's direct children, given its `prefix`. Use it only where `files` is cheap to list.
pub(super) fn names_in(files: &dyn Files, prefix: &str) -> Vec<String> {
    let name = |path: &String| path[prefix.len()..].split('/').next().map(String::from);
    files.list(prefix).iter().filter_map(name).collect()
}

pub(super) fn differ_in_case_only(a: &str, b: &str) -> bool {
    a != b && a.to_lowercase() == b.to_lowercase()
}

pub(super) fn wrong_case(path: &str, right: &str) -> String {
    format!("`{path}` has the wrong letter case, which matters on some systems; did you mean `{right}`?")
}

/// Corrects the path one component at a time, taking the most similar existing name for each.
fn correct_spelling(path: &str, names_in: impl Fn(&str) -> Vec<String>) -> Option<String> {
    let mut corrected = String::new();
    for part in path.split('/') {
        if !corrected.is_empty() {
            corrected.push('/');
        }
        let names = names_in(&corrected);
        let same_stem = || names.iter().find(|name| stem(name) == stem(part));
        let exact = names.iter().find(|name| *name == part);
        // A shared extension alone would make any two short names look alike.
        let similar =
            || nearest(part, names.iter().filter(|name| nearest(stem(part), [stem(name)]).is_some()));
        corrected += exact.or_else(same_stem).or_else(similar)?;
    }
    Some(corrected)
}

fn find_elsewhere(files: &dyn Files, path: &str) -> Option<String> {
    let ending = format!("/{}", path.rsplit('/').next()?);
    ["assets", "scripts"].iter().flat_map(|folder| files.list(folder)).find(|found| found.ends_with(&ending))
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
