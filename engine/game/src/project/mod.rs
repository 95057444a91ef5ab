//! A project's files, loaded and checked when first needed.
//!
//! Everything is built from `texts`, the accepted version of each file. A save that would break something
//! that loads is not accepted, so what is here always fits together.

mod assets;
mod edits;
pub(crate) mod facts;
mod index;
mod reads;
mod saves;
mod scripts;
pub(crate) mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::{Error, Unit, Vm};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};
use hotfoot_world::{Blueprint, Scenes, Tree, project_path};

pub(crate) use self::assets::{ends_in, kind_by_name};
use self::reads::Reads;
use crate::check;

type Paths = BTreeSet<Rc<str>>;

#[derive(Clone)]
pub(crate) struct Project {
    pub files: Arc<dyn Files>,
    /// Or why a file cannot be read.
    texts: BTreeMap<Rc<str>, Result<Source, String>>,
    /// The last that parsed.
    pub settings: Rc<Settings>,
    /// Holds the project's layers, for loading scenes.
    pub blank_tree: Tree,
    scripts: BTreeMap<Rc<str>, Rc<scripts::Script>>,
    /// The scripts whose imports are being loaded, outermost first.
    importing: Vec<Rc<str>>,
    /// The scenes that are being loaded as maps' objects, outermost first.
    pub placing: Vec<Rc<str>>,
    pub scenes: Scenes,
    /// Scenes that have not parsed since the last change, each with the files that this depends on.
    broken_scenes: BTreeMap<Rc<str>, Reads>,
    pub assets: assets::AssetFiles,
    index: Option<index::Index>,
    answers: index::Answers,
    pub attachments: check::nodes::Attachments,
    /// The scenes and scripts that scripts name. They are loaded only when the game gets there.
    pub named_by_scripts: Paths,
    /// The files that checks have asked to exist, without loading them.
    pub required: Paths,
    /// By the script, scene or settings file that was checked.
    verdicts: BTreeMap<Rc<str>, Rc<Verdict>>,
    /// Saves that were not accepted, each with why.
    refused: BTreeMap<Rc<str>, Vec<Problem>>,
    /// The problems of accepted texts that those saves would mend. They are not shown, as they would mislead.
    mended: BTreeSet<ProblemKey>,
    /// For each piece of work under way, the files that it has depended on so far.
    reading: Vec<Reads>,
    /// Set when a file is first loaded, which may bring warnings or an image.
    pub has_news: bool,
}

/// What loading and checking one file has found, in it and in what it needs.
struct Verdict {
    problems: Vec<Problem>,
    /// The files that it depends on, and the facts that its own check asked for.
    reads: Reads,
    /// It has no error, or had none until something changed that cannot be refused, such as a deletion.
    is_usable: bool,
}

/// Why a file cannot be used.
pub(crate) enum Failure {
    /// It cannot be read, or has no lines to point at, so whatever names it is blamed.
    Missing(String),
    Broken(Vec<Problem>),
}

impl Failure {
    pub fn into_problems(self, named_at: &Place) -> Vec<Problem> {
        match self {
            Self::Missing(cause) => vec![Problem::error(named_at.clone(), cause)],
            Self::Broken(problems) => problems,
        }
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Missing(cause)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Missing(cause) => cause.into(),
            Failure::Broken(problems) => match problems.into_iter().find(Problem::is_error) {
                Some(problem) => hotfoot_script::error_from_problem(problem),
                None => "a file does not load".into(),
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Settings,
    Script,
    Scene,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1 {
            _ if path == SETTINGS_FILE => Some(Self::Settings),
            "rhai" => Some(Self::Script),
            "toml" => Some(Self::Scene),
            _ => None,
        }
    }

    /// Why the file is not of this kind, if it is not.
    pub fn require(self, path: &str) -> Result<(), String> {
        match self {
            _ if Self::of(path) == Some(self) => Ok(()),
            Self::Script => Err(format!("`{path}` is not a script, whose name ends in .rhai")),
            _ => Err(format!("`{path}` is not a scene, whose name ends in .toml")),
        }
    }

    /// The kind of a file that is part of the game even if nothing names it yet.
    pub fn by_place(path: &str) -> Option<Self> {
        Self::of(path).filter(|&kind| match path.split_once('/') {
            None => kind == Self::Settings,
            Some((folder, _)) => {
                folder == "assets" || (kind == Self::Script && matches!(folder, "scripts" | "tests"))
            }
        })
    }
}

impl Project {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            texts: BTreeMap::new(),
            settings: Rc::default(),
            blank_tree: Tree::new(),
            scripts: BTreeMap::new(),
            importing: Vec::new(),
            placing: Vec::new(),
            scenes: Scenes::default(),
            broken_scenes: BTreeMap::new(),
            assets: assets::AssetFiles::default(),
            index: None,
            answers: index::Answers::default(),
            attachments: check::nodes::Attachments::default(),
            named_by_scripts: Paths::new(),
            required: Paths::new(),
            verdicts: BTreeMap::new(),
            refused: BTreeMap::new(),
            mended: BTreeSet::new(),
            reading: Vec::new(),
            has_news: false,
        }
    }

    /// The accepted text of a file. Whatever is being worked out now depends on it.
    pub fn text(&mut self, path: &str) -> Result<Source, String> {
        self.depend_on([&path.into()]);
        self.texts.entry(path.into()).or_insert_with(|| self.files.source(path)).clone()
    }

    fn depend_on<'a>(&mut self, paths: impl IntoIterator<Item = &'a Rc<str>>) {
        if let Some(reads) = self.reading.last_mut() {
            paths.into_iter().for_each(|path| reads.add(path));
        }
    }

    fn depend_on_all<'a>(&mut self, sets: impl IntoIterator<Item = &'a Rc<Paths>>) {
        if let Some(reads) = self.reading.last_mut() {
            sets.into_iter().for_each(|files| reads.add_files(files));
        }
    }

    /// What `work` gives, and the files that this depends on.
    fn tracking<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> (R, Reads) {
        self.reading.push(Reads::default());
        let result = work(self);
        (result, self.reading.pop().unwrap_or_default())
    }

    /// Loads and checks a script, a scene or the settings, unless that is done.
    pub fn verify(&mut self, vm: &Vm, path: &str, kind: FileKind) -> Result<(), Failure> {
        kind.require(path).map_err(Failure::Missing)?;
        let verdict = match self.verdicts.get(path) {
            Some(verdict) => verdict.clone(),
            None => {
                self.text(path).map_err(Failure::Missing)?;
                let (problems, reads) = self.tracking(|this| this.examine(vm, path, kind));
                let verdict =
                    Rc::new(Verdict { is_usable: !problems.iter().any(Problem::is_error), problems, reads });
                self.verdicts.insert(path.into(), verdict.clone());
                self.has_news = true;
                verdict
            }
        };
        self.depend_on_all(verdict.reads.file_sets());
        if verdict.is_usable { Ok(()) } else { Err(Failure::Broken(verdict.problems.clone())) }
    }

    fn examine(&mut self, vm: &Vm, path: &str, kind: FileKind) -> Vec<Problem> {
        let Ok(source) = self.text(path) else { return Vec::new() };
        match kind {
            FileKind::Settings => {
                let (settings, mut problems) = Settings::parse(&source);
                if settings.is_some() {
                    problems.extend(check::settings(self, vm));
                }
                problems
            }
            FileKind::Script => {
                let Ok(script) = self.parse_script(vm, path) else { return Vec::new() };
                let mut problems = script.problems.clone();
                problems.extend(script.unit.iter().flat_map(|unit| check::script(self, vm, unit)));
                problems
            }
            FileKind::Scene => match self.parse_scene(path, &source.start()) {
                Ok(blueprint) => check::scene(self, vm, &blueprint),
                Err(problems) => problems,
            },
        }
    }

    /// A scene as it is written, whatever is wrong with the scripts and images that it names.
    fn parse_scene(&mut self, path: &str, named_at: &Place) -> Result<Rc<Blueprint>, Vec<Problem>> {
        let (mut scenes, tree) = (std::mem::take(&mut self.scenes), self.blank_tree.clone());
        let loaded = scenes.load(path, named_at, &tree, |path| self.text(path));
        self.scenes = scenes;
        self.depend_on_all(loaded.iter().filter_map(|blueprint| blueprint.scene_files()));
        loaded
    }

    /// The same without its problems, so that a broken scene is not parsed again for each script that asks.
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

    /// Takes up the accepted text of the settings, if it parses. Scripts and scenes are read in their light.
    pub fn parse_settings(&mut self) {
        let parsed = self.text(SETTINGS_FILE).ok().and_then(|source| Settings::parse(&source).0);
        if let Some(settings) =
            parsed.filter(|settings| self.blank_tree.set_layer_names(&settings.physics.layers).is_ok())
        {
            self.settings = Rc::new(settings);
        }
    }

    /// `path` is as a user wrote it.
    pub fn scene(&mut self, vm: &Vm, path: &str) -> Result<Rc<Blueprint>, Failure> {
        if !self.verdicts.contains_key(path)
            && let normal = project_path(path).map_err(Failure::Missing)?
            && normal != path
        {
            return self.scene(vm, &normal);
        }
        self.verify(vm, path, FileKind::Scene)?;
        self.scenes.last_good(path).cloned().ok_or(Failure::Broken(Vec::new()))
    }

    /// `path` is normalised.
    pub fn script(&mut self, vm: &Vm, path: &str) -> Result<Rc<Unit>, Failure> {
        self.verify(vm, path, FileKind::Script)?;
        self.loaded_script(path).cloned().ok_or(Failure::Broken(Vec::new()))
    }

    /// Everything that is wrong with the files as they are saved, each problem once.
    pub fn problems(&self) -> Vec<Problem> {
        // What was found in a file's accepted text would point at lines that the user no longer has.
        let is_current = |problem: &&Problem| !self.refused.contains_key(problem.place.source().path());
        let standing =
            self.standing().filter(is_current).filter(|problem| !self.mended.contains(&key_of(problem)));
        distinct(self.refused.values().flatten().chain(standing).chain(self.assets.problems()).cloned())
    }

    /// What is wrong with the accepted texts.
    fn standing(&self) -> impl Iterator<Item = &Problem> {
        self.verdicts.values().flat_map(|verdict| &verdict.problems)
    }
}

/// A problem's file, place and cause.
type ProblemKey = (String, usize, String);

fn key_of(problem: &Problem) -> ProblemKey {
    (problem.place.source().path().to_owned(), problem.place.span().start, problem.cause.clone())
}

/// The problems in order, less those with the place and cause of an earlier one.
pub(crate) fn distinct(problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    problems.into_iter().filter(|problem| seen.insert(key_of(problem))).collect()
}
