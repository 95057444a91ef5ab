//! Warnings for files that a game could load under `run`, but that its export omits. No file is exported on a guess,
//! since it may be private.

use std::collections::BTreeSet;

use hotfoot_assets::{Files, is_ignored};
use hotfoot_problem::{Place, Problem};
use hotfoot_world::settings::SETTINGS_FILE;

use super::dependencies::Dependencies;
use super::patterns::{file_extension, fixed_length};
use super::probe::is_loadable;

/// The most paths that one warning lists.
const MAX_PATHS_LISTED: usize = 3;

pub(super) struct OmissionCheck<'a> {
    pub files: &'a dyn Files,
    pub found: &'a Dependencies,
    /// Why a file is excluded, so that no `include` could add it.
    pub exclusion_reason: &'a dyn Fn(&str) -> Option<String>,
    pub loads: &'a dyn Fn(&str) -> bool,
}

/// The folder that contains all of a pattern's matches, with its trailing slash.
fn fixed_folder(pattern: &str) -> &str {
    let fixed = pattern.split('*').next().unwrap_or_default();
    &fixed[..fixed.rfind('/').map_or(0, |slash| slash + 1)]
}

impl OmissionCheck<'_> {
    /// `listed` is all of the project's files. Each is reported once, at the longest pattern that matches it.
    pub fn warnings(&self, listed: &[String]) -> Vec<Problem> {
        let mut patterns = self.patterns();
        patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(fixed_length(pattern)));
        // A folder listing omits hidden files, and follows only one symlink to a folder.
        let exact =
            patterns.iter().map(|(pattern, _)| pattern.clone()).filter(|path| self.files.exists(path));
        let folders: BTreeSet<_> = patterns.iter().map(|(pattern, _)| fixed_folder(pattern)).collect();
        let linked = folders
            .into_iter()
            .filter(|folder| !self.files.link_targets(folder.trim_end_matches('/')).is_empty());
        let unlisted = exact.chain(linked.flat_map(|folder| self.files.list(folder)));
        let mut missing: BTreeSet<_> = listed.iter().cloned().chain(unlisted).collect();
        missing.retain(|path| !self.found.paths.contains(path));

        let mut warnings = Vec::new();
        for (pattern, place) in patterns {
            let paths: Vec<_> = missing.extract_if(.., |path| self.may_be_needed(&pattern, path)).collect();
            warnings.extend(self.warning(paths, place).or_else(|| self.unlisted_folder(&pattern, place)));
        }
        warnings
    }

    /// The game's path patterns, plus one for the siblings of each path that may be a template, as `levels/N.toml` is.
    fn patterns(&self) -> Vec<(String, &Place)> {
        let written = self.found.computed.patterns.iter();
        let siblings = written.clone().filter_map(|(path, place)| {
            let is_template = !path.contains('*') && (self.found.replaces_text || !self.files.exists(path));
            Some((format!("{}/*.{}", path.rsplit_once('/')?.0, file_extension(path)?), place))
                .filter(|_| is_template)
        });
        written.map(|(pattern, place)| (pattern.clone(), place)).chain(siblings).collect()
    }

    /// A file that is excluded on purpose needs more evidence, so that `exclude` can silence a false positive.
    fn may_be_needed(&self, pattern: &str, path: &str) -> bool {
        let computed = &self.found.computed;
        computed.matches(pattern, path)
            && (is_loadable(path) || !pattern.ends_with('*') || path.ends_with(".json"))
            && (computed.has_all_words(path) || (self.exclusion_reason)(path).is_none())
            && (self.loads)(path)
    }

    fn warning(&self, mut paths: Vec<String>, place: &Place) -> Option<Problem> {
        paths.sort_by_cached_key(|path| !self.found.computed.has_all_words(path));
        let likeliest = paths.first()?;
        let mut named: Vec<_> = paths.iter().take(MAX_PATHS_LISTED).map(|path| format!("`{path}`")).collect();
        named.extend(
            (paths.len() > MAX_PATHS_LISTED).then(|| format!("{} more", paths.len() - MAX_PATHS_LISTED)),
        );
        let verb = if paths.len() == 1 { "is" } else { "are" };
        let cause = format!("the game may load {} by this, which {verb} not exported", named.join(" or "));
        let help = (self.exclusion_reason)(likeliest).unwrap_or_else(|| {
            let glob = likeliest.rsplit_once('/').map_or(likeliest.as_str(), |(folder, _)| folder);
            format!("if it does, add `include = [\"{glob}\"]` under [export] in {SETTINGS_FILE}; if not, `exclude`")
        });
        Some(Problem::warning(place.clone(), cause).with_help(help))
    }

    fn unlisted_folder(&self, pattern: &str, place: &Place) -> Option<Problem> {
        let folder = fixed_folder(pattern);
        let may_be_file = pattern.contains('*') && (is_loadable(pattern) || pattern.ends_with("/*"));
        let is_unlisted = may_be_file && (is_ignored(folder) || self.files.is_in_another_project(folder));
        let cause = format!("the game may load files from `{folder}` by this, which are not exported");
        let help = "the folder is hidden, temporary or another project's; move them under assets/";
        is_unlisted.then(|| Problem::warning(place.clone(), cause).with_help(help.to_owned()))
    }
}
