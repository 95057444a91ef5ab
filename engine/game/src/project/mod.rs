//! A project's files, loaded and checked lazily, with cached results and dependency tracking.
//!
//! Everything is built from `texts`, the accepted version of each file. A file change that would break something that
//! loads is rejected, so the accepted files are always consistent.

mod assets;
pub mod attachments;
mod data;
mod edits;
pub mod facts;
mod failure;
mod file_changes;
mod file_kind;
mod index;

mod query_cache;
mod read_set;
mod renames;
pub mod reserved;
mod scripts;
mod theme;
pub mod user_names;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::Unit;
use hotfoot_world::keyframes::AnimationLibrary;
use hotfoot_world::locale::Translations;
use hotfoot_world::map::{MapFile, Tileset};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};
use hotfoot_world::{AssetKind, Assets, Blueprint, SceneCache, Theme, Tree};

use self::attachments::Attachments;
use self::failure::{ProblemKey, key_of};
use self::query_cache::{FactIndex, QueryCache};
use self::read_set::{Paths, ReadSet};
use crate::Extensions;

pub use hotfoot_script::lexer;

pub use self::assets::{DATA, SOUND, has_extension, kind_by_extension, kind_to_load};
pub use self::data::has_data_extension;
pub use self::failure::{LoadFailure, dedup_problems};
pub use self::file_kind::{FileKind, is_test, module_file};

/// A script can try computed paths without end. Past this many, any file counts as one of them.
const MAX_FAILED_ASSETS: usize = 4096;

pub struct Script {
    /// Present if the file parses, even with errors. It runs only if the script is valid.
    pub unit: Option<Rc<Unit>>,
    pub is_valid: bool,
    /// Includes the errors of its imports.
    pub problems: Vec<Problem>,
    reads: ReadSet,
}

#[derive(Clone)]
pub struct Project {
    pub files: Arc<dyn Files>,
    pub extensions: Extensions,
    /// Images, sounds, fonts and maps that were asked for, and did not load.
    failed_assets: Paths,
    /// The accepted text of each file, or why it cannot be read.
    texts: BTreeMap<Rc<str>, Result<Source, String>>,
    /// The last settings that parsed, or a partial draft until some have.
    pub settings: Rc<Settings>,
    has_valid_settings: bool,
    /// Holds the project's layers, for loading scenes.
    pub blank_tree: Tree,
    scripts: BTreeMap<Rc<str>, Rc<Script>>,
    /// The scripts whose imports are being loaded, outermost first.
    importing: Vec<Rc<str>>,
    /// The scenes that are being loaded as map objects, outermost first.
    pub placing: Vec<Rc<str>>,
    pub scenes: SceneCache,
    /// A negative cache: the scenes that have failed to parse since the last change, with their dependencies.
    broken_scenes: BTreeMap<Rc<str>, ReadSet>,
    pub assets: assets::AssetCache,
    index: Option<FactIndex>,
    query_cache: QueryCache,
    pub attachments: Attachments,
    /// The scenes and scripts that scripts refer to. They are loaded only when the game uses them.
    pub referenced_by_scripts: Paths,
    /// The files whose existence checks have required, without loading them.
    pub required: Paths,
    /// Cached results, by the path of the script, scene or settings file that was checked.
    check_results: BTreeMap<Rc<str>, Rc<CheckResult>>,
    /// The rejected file changes, each with its errors.
    rejected: BTreeMap<Rc<str>, Vec<Problem>>,
    /// Problems in accepted texts that the rejected changes would fix. They are hidden, as they would mislead.
    fixed_by_rejected: BTreeSet<ProblemKey>,
    /// The new paths of renamed scripts, scenes, images and fonts.
    renames: BTreeMap<Rc<str>, Rc<str>>,
    /// A stack with the dependencies recorded so far by each load or check in progress.
    dependency_stack: Vec<ReadSet>,
    /// A dirty flag, set when a file is first loaded, since that may add warnings or an image.
    pub is_dirty: bool,
}

/// The result of loading and checking one file and its dependencies.
struct CheckResult {
    problems: Vec<Problem>,
    /// The files that it depends on, and the facts that its own check queried.
    reads: ReadSet,
    /// It has no error, or had none until a change that cannot be rejected, such as a deletion.
    is_usable: bool,
}

impl Project {
    pub fn new(files: Arc<dyn Files>, extensions: Extensions) -> Self {
        Self {
            files,
            extensions,
            failed_assets: Paths::new(),
            texts: BTreeMap::new(),
            settings: Rc::default(),
            has_valid_settings: false,
            blank_tree: Tree::new(),
            scripts: BTreeMap::new(),
            importing: Vec::new(),
            placing: Vec::new(),
            scenes: SceneCache::with_shadowing(reserved::is_reserved, reserved::has_field),
            broken_scenes: BTreeMap::new(),
            assets: assets::AssetCache::new(extensions.thai_words),
            index: None,
            query_cache: QueryCache::default(),
            attachments: Attachments::default(),
            referenced_by_scripts: Paths::new(),
            required: Paths::new(),
            check_results: BTreeMap::new(),
            rejected: BTreeMap::new(),
            fixed_by_rejected: BTreeSet::new(),
            renames: BTreeMap::new(),
            dependency_stack: Vec::new(),
            is_dirty: false,
        }
    }

    /// The accepted text of a file. The running load or check records a dependency on it.
    pub fn text(&mut self, path: &str) -> Result<Source, String> {
        self.depend_on([&path.into()]);
        self.texts.entry(path.into()).or_insert_with(|| self.files.source(path)).clone()
    }

    /// Records that the running load or check depends on these files.
    pub fn depend_on<'a>(&mut self, paths: impl IntoIterator<Item = &'a Rc<str>>) {
        if let Some(reads) = self.dependency_stack.last_mut() {
            paths.into_iter().for_each(|path| reads.add(path));
        }
    }

    fn depend_on_all<'a>(&mut self, sets: impl IntoIterator<Item = &'a Rc<Paths>>) {
        if let Some(reads) = self.dependency_stack.last_mut() {
            sets.into_iter().for_each(|files| reads.add_files(files));
        }
    }

    /// Runs `work`, and returns its result with the dependencies that it recorded.
    fn tracking<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> (R, ReadSet) {
        self.dependency_stack.push(ReadSet::default());
        let result = work(self);
        (result, self.dependency_stack.pop().unwrap_or_default())
    }

    pub fn is_checked(&self, path: &str) -> bool {
        self.check_results.contains_key(path)
    }

    /// Whether the file can be used. `examine` finds its problems, unless the result is cached.
    pub fn check_cached(
        &mut self,
        path: &str,
        examine: impl FnOnce(&mut Self) -> Vec<Problem>,
    ) -> Result<(), LoadFailure> {
        let result = match self.check_results.get(path) {
            Some(result) => result.clone(),
            None => {
                self.text(path).map_err(LoadFailure::Missing)?;
                let (problems, reads) = self.tracking(examine);
                let result = Rc::new(CheckResult {
                    is_usable: !problems.iter().any(Problem::is_error),
                    problems,
                    reads,
                });
                self.check_results.insert(path.into(), result.clone());
                self.is_dirty = true;
                result
            }
        };
        self.depend_on_all(result.reads.file_sets());
        if result.is_usable { Ok(()) } else { Err(LoadFailure::Broken(result.problems.clone())) }
    }

    /// Parses a scene without checking the scripts and images that it refers to.
    pub fn parse_scene(&mut self, path: &str, named_at: &Place) -> Result<Rc<Blueprint>, Vec<Problem>> {
        let (mut scenes, tree) = (std::mem::take(&mut self.scenes), self.blank_tree.clone());
        let loaded = scenes.load(path, named_at, &tree, |path| self.text(path));
        self.scenes = scenes;
        self.depend_on_all(loaded.iter().filter_map(|blueprint| blueprint.scene_files()));
        loaded
    }

    /// Parses a scene and discards its problems. Failure is cached, so a broken scene is not reparsed for each script.
    pub fn scene_if_it_parses(&mut self, path: &str) -> Option<Rc<Blueprint>> {
        if let Some(reads) = self.broken_scenes.get(path).cloned() {
            self.depend_on_all(reads.file_sets());
            return None;
        }
        let parse = |this: &mut Self| this.parse_scene(path, &Source::new(path, "").start()).ok();
        let parsed = parse(self);
        if parsed.is_none() {
            let (_, reads) = self.tracking(parse);
            self.broken_scenes.insert(path.into(), reads);
        }
        parsed
    }

    /// Applies the accepted text of the settings, if it parses. Loading scripts and scenes depends on them.
    pub fn parse_settings(&mut self) {
        let (draft, problems) =
            self.text(SETTINGS_FILE).map(|source| Settings::draft(&source)).unwrap_or_default();
        let is_whole = draft.is_some() && !problems.iter().any(Problem::is_error);
        // Prefer a partial draft to the defaults, with which every action and layer in use would be another error.
        let parsed = draft.filter(|_| is_whole || !self.has_valid_settings);
        self.has_valid_settings |= is_whole;
        if let Some(settings) =
            parsed.filter(|settings| self.blank_tree.set_layer_names(&settings.physics.layers).is_ok())
        {
            self.settings = Rc::new(settings);
        }
    }

    /// The settings' accepted text, which is empty if they cannot be read.
    pub fn settings_source(&mut self) -> Source {
        self.text(SETTINGS_FILE).unwrap_or_else(|_| Source::new(SETTINGS_FILE, ""))
    }

    /// The first line of the settings that gives `key` a value or opens a table of that name, or else their start.
    pub fn place_of_setting(&mut self, key: &str) -> Place {
        let source = self.settings_source();
        let mut start = 0;
        for line in source.text().split_inclusive('\n') {
            let name =
                line.split(['=', ']']).next().unwrap_or_default().trim_matches(|c| " \t[\"'".contains(c));
            if name.strip_prefix("input.").unwrap_or(name) == key {
                let start = start + line.find(name).unwrap_or_default();
                return source.place(start..start + name.len());
            }
            start += line.len();
        }
        source.start()
    }

    /// Loads the asset if needed, and returns the table that holds it. `path` is normalised.
    pub fn asset(&mut self, kind: AssetKind, path: &str) -> Result<&Assets, LoadFailure> {
        let is_checked_against = [
            MapFile::KIND,
            Tileset::KIND,
            AnimationLibrary::KIND,
            Theme::KIND,
            Translations::KIND,
            DATA,
            assets::FOLDER,
        ];
        if is_checked_against.contains(&kind) {
            // Its contents can invalidate the scene or the script that uses it.
            self.depend_on([&path.into()]);
        }
        let known = self.assets.count();
        let result = self.assets.load_once(&*self.files, kind_to_load(kind, path), path);
        self.is_dirty |= self.assets.count() != known;
        if result.is_err() && self.failed_assets.len() < MAX_FAILED_ASSETS {
            self.failed_assets.insert(path.into());
        }
        result.map(|()| &self.assets.loaded)
    }

    /// The last good version of the file that the settings name. Its errors are reported with the settings.
    pub fn translations(&mut self) -> Option<Rc<Translations>> {
        let path = self.settings.game.translations.as_ref()?.path.clone();
        self.asset(Translations::KIND, &path).ok()?.get_shared(&path)
    }

    /// Whether the game may have asked for this file in vain, so that a change to it may fix an error.
    pub fn has_failed_to_load(&self, path: &str) -> bool {
        self.failed_assets.len() == MAX_FAILED_ASSETS
            || self.failed_assets.contains(path)
            || self.texts.get(path).is_some_and(Result::is_err)
    }

    /// Gives the tree the current assets.
    pub fn sync_assets(&mut self, tree: &mut Tree) {
        self.assets.sync_with_tree(&*self.files, tree);
        tree.set_assets(&self.assets.loaded);
    }

    /// All the problems of the files as they are on disk, without duplicates.
    pub fn problems(&self) -> Vec<Problem> {
        // Problems in a rejected file's accepted text would point at lines that the user no longer has.
        let is_current = |problem: &&Problem| !self.rejected.contains_key(problem.place.source().path());
        let standing = self
            .accepted_problems()
            .filter(is_current)
            .filter(|problem| !self.fixed_by_rejected.contains(&key_of(problem)));
        dedup_problems(
            self.rejected.values().flatten().chain(standing).chain(self.assets.problems()).cloned(),
        )
    }

    /// The problems of the accepted texts.
    fn accepted_problems(&self) -> impl Iterator<Item = &Problem> {
        self.check_results.values().flat_map(|result| &result.problems)
    }
}
