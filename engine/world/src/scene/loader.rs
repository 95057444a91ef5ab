//! The scene loader and its cache: every loaded scene file, and the dependencies between them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_problem::{Place, Problem, Source};

use super::{build, document};
use crate::tree::SceneManifest;
use crate::{Blueprint, Layers, NodeType, Tree, project_path};

/// The longest chain of scenes that instance each other.
pub const MAX_SCENE_NESTING: usize = 32;

#[derive(Clone, Default)]
struct SceneFile {
    last_good: Option<Rc<Blueprint>>,
    /// Whether `last_good` is up to date with the files.
    is_up_to_date: bool,
    /// The partial blueprint, if the file had errors when it was last read.
    draft: Option<Rc<Blueprint>>,
    /// The scenes that it instanced when it was last read, whether or not they loaded.
    instances: BTreeSet<Rc<str>>,
    /// The scripts that were asked whether a key is their field or a property.
    scripts: BTreeSet<Rc<str>>,
}

/// Parses each scene once, shares it among the scenes that instance it, and caches its last good version.
#[derive(Clone, Default)]
pub struct SceneCache {
    files: BTreeMap<Rc<str>, SceneFile>,
    /// The collision layers that the up-to-date files were validated against.
    layers: Rc<Layers>,
    /// If `None`, no child or script field may shadow a property.
    shadowing: Option<ShadowingRules>,
}

#[derive(Clone, Copy)]
struct ShadowingRules {
    is_reserved: fn(NodeType, &str) -> bool,
    has_field: fn(&Source, &str) -> bool,
}

impl SceneCache {
    /// Creates a cache whose scenes let a child or a script field shadow a property that is not reserved.
    pub fn with_shadowing(
        is_reserved: fn(NodeType, &str) -> bool,
        has_field: fn(&Source, &str) -> bool,
    ) -> Self {
        Self { shadowing: Some(ShadowingRules { is_reserved, has_field }), ..Self::default() }
    }

    /// Returns the up-to-date scene, or all the problems of its files, in file order.
    ///
    /// `read` gives a file's text or a message such as "there is no file `x`", which is reported where the
    /// file was named: for `path` itself, at `named_at`. `tree` supplies the layer names.
    pub fn load(
        &mut self,
        path: &str,
        named_at: &Place,
        tree: &Tree,
        mut read: impl FnMut(&str) -> Result<Source, String>,
    ) -> Result<Rc<Blueprint>, Vec<Problem>> {
        let path = project_path(path).map_err(|why| vec![Problem::error(named_at.clone(), why)])?;
        if self.layers != *tree.layers() {
            self.layers = tree.layers().clone();
            self.files.values_mut().for_each(|file| file.is_up_to_date = false);
        }
        let mut load = SceneLoader {
            scenes: self,
            read: &mut read,
            scratch: tree.scratch(),
            problems: Vec::new(),
            open: Vec::new(),
            failed: BTreeSet::new(),
            copies: 0,
            failures: 0,
            limit_exceeded: false,
        };
        let blueprint = load.scene(&path.into(), named_at, 0).filter(|_| load.failures == 0);
        let mut problems = load.problems;
        problems.sort_by_cached_key(|problem| {
            (problem.place.source().path().to_owned(), problem.place.span().start)
        });
        blueprint.ok_or(problems)
    }

    /// The version that last loaded, even if the files have changed since. `path` is normalised.
    pub fn last_good(&self, path: &str) -> Option<&Rc<Blueprint>> {
        self.files.get(path)?.last_good.as_ref()
    }

    /// The valid part of a scene that has just failed to load, so that the files it names can still be checked.
    pub fn draft(&self, path: &str) -> Option<&Rc<Blueprint>> {
        self.files.get(path)?.draft.as_ref()
    }

    /// The path of every scene that was requested, including those that failed to load.
    pub fn paths(&self) -> impl Iterator<Item = &Rc<str>> {
        self.files.keys()
    }

    /// Marks a file dirty after it was changed, created or deleted. Returns the scenes to [`load`](Self::load) again:
    /// that one and all that instance it, or none if it was never requested as a scene.
    pub fn invalidate(&mut self, path: &str) -> Vec<Rc<str>> {
        let readers =
            self.files.iter().filter(|(scene, file)| &***scene == path || file.scripts.contains(path));
        let mut affected = Vec::from_iter(readers.map(|(scene, _)| scene.clone()));
        let mut seen = BTreeSet::from_iter(affected.clone());
        let mut next = 0;
        while let Some(changed) = affected.get(next).cloned() {
            for (path, file) in &mut self.files {
                file.is_up_to_date &= *path != changed;
                if file.instances.contains(&changed) && seen.insert(path.clone()) {
                    affected.push(path.clone());
                }
            }
            next += 1;
        }
        affected
    }
}

/// The state of one call of [`SceneCache::load`].
pub(super) struct SceneLoader<'a> {
    scenes: &'a mut SceneCache,
    read: &'a mut dyn FnMut(&str) -> Result<Source, String>,
    /// A temporary tree on which property values are set, to validate them.
    pub scratch: Tree,
    pub problems: Vec<Problem>,
    /// The files being built, outermost first.
    open: Vec<SceneManifest>,
    /// The files that failed, so that each is reported once, however often it is instanced.
    failed: BTreeSet<Rc<str>>,
    /// How many keys and children have been copied out of instanced scenes.
    pub copies: usize,
    /// How many times a scene with errors has been requested.
    failures: usize,
    /// Whether a limit was exceeded. No more drafts are built then, as each would exceed it again.
    pub limit_exceeded: bool,
}

impl SceneLoader<'_> {
    pub fn report(&mut self, place: &Place, cause: impl Into<String>, help: impl Into<Option<String>>) {
        self.problems.push(Problem::error(place.clone(), cause).with_help(help));
    }

    pub fn manifest(&mut self) -> &mut SceneManifest {
        self.open.last_mut().expect("nodes are built while their file is open")
    }

    pub fn is_reserved(&self, node_type: NodeType, name: &str) -> bool {
        self.scenes.shadowing.is_none_or(|hiding| (hiding.is_reserved)(node_type, name))
    }

    /// The open file is loaded again when that script changes.
    pub fn has_field(&mut self, script: &str, name: &str) -> bool {
        let (Some(hiding), Ok(script)) = (self.scenes.shadowing, project_path(script)) else { return false };
        let user = self.manifest().file.clone();
        self.scenes.files.entry(user).or_default().scripts.insert(script.as_str().into());
        (self.read)(&script).is_ok_and(|source| (hiding.has_field)(&source, name))
    }

    /// Loads a scene that the open file instances, `depth` levels below the outermost root.
    pub fn instance(&mut self, path: &Rc<str>, named_at: &Place, depth: usize) -> Option<Rc<Blueprint>> {
        let user = self.manifest().file.clone();
        self.scenes.files.entry(user).or_default().instances.insert(path.clone());
        if let Some(start) = self.open.iter().position(|open| open.file == *path) {
            let chain: Vec<&str> =
                self.open[start..].iter().map(|open| &*open.file).chain([&**path]).collect();
            self.report(named_at, format!("a scene cannot contain itself: {}", chain.join(" -> ")), None);
            return None;
        }
        let too_deep = || format!("scenes are nested too deeply: the limit is {MAX_SCENE_NESTING} files");
        if self.open.len() == MAX_SCENE_NESTING {
            self.report(named_at, too_deep(), None);
            return None;
        }
        let blueprint = self.scene(path, named_at, depth)?;
        let inner = blueprint.manifest.as_ref()?;
        if self.open.len() + inner.nesting > MAX_SCENE_NESTING {
            self.report(named_at, too_deep(), None);
            return None;
        }
        let manifest = self.manifest();
        manifest.nesting = manifest.nesting.max(inner.nesting + 1);
        if !manifest.scenes.contains(path) {
            Rc::make_mut(&mut manifest.scenes).extend(inner.scenes.iter().cloned());
            manifest.named.extend(inner.named.clone());
        }
        Some(blueprint)
    }

    /// Returns the scene, or its draft (a partial blueprint) if it has errors.
    fn scene(&mut self, path: &Rc<str>, named_at: &Place, depth: usize) -> Option<Rc<Blueprint>> {
        let file = self.scenes.files.entry(path.clone()).or_default();
        if file.is_up_to_date {
            return file.last_good.clone();
        }
        if self.failed.contains(path) {
            self.failures += 1;
            return file.draft.clone();
        }
        file.instances.clear();
        file.scripts.clear();
        file.draft = None;
        let source = (self.read)(path).map_err(|why| self.report(named_at, why, None)).ok()?;
        let before = (self.problems.len(), self.failures);
        let blueprint = self.build(path, &source, depth);
        let file = self.scenes.files.entry(path.clone()).or_default();
        if blueprint.is_some() && before == (self.problems.len(), self.failures) {
            (file.last_good, file.is_up_to_date) = (blueprint.clone(), true);
        } else {
            file.draft.clone_from(&blueprint);
            self.failed.insert(path.clone());
            self.failures += 1;
        }
        blueprint
    }

    fn build(&mut self, path: &Rc<str>, source: &Source, depth: usize) -> Option<Rc<Blueprint>> {
        let table = document::parse(source, &mut self.problems)?;
        let scenes = Rc::new(BTreeSet::from([path.clone()]));
        self.open.push(SceneManifest { file: path.clone(), scenes, named: BTreeMap::new(), nesting: 1 });
        let root = self.node(&table, build::Base::None, depth);
        let manifest = self.open.pop().map(Box::new);
        Some(Rc::new(Blueprint { manifest, ..root? }))
    }
}
