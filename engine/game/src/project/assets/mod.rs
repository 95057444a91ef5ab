//! The asset cache: images, sounds, fonts, shaders, maps and data. Each is loaded on first use, and hot reloaded when it or one of its
//! source files changes. If the new version fails to load, the last good one stays.
//!
//! A new kind is one entry in `kinds.rs`. A path property names its kind with `Property::loading`, and a
//! script function calls `Project::asset`.

mod eviction;
mod kinds;
mod loaders;
mod maps;
mod text;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Bound;
use std::rc::Rc;

use hotfoot_assets::{Files, Image, Images, TiledProjects, is_tiled_project};
use hotfoot_problem::{Problem, Source};
use hotfoot_world::text::Font;
use hotfoot_world::{AssetKind, Assets, SpriteSheet, Tree};

use self::eviction::{AssetUsage, Sweeper, referenced_by_nodes};
use super::failure::LoadFailure;
use super::read_set::Paths;

pub use self::kinds::{DATA, FOLDER, SOUND, kind_by_extension, kind_to_load};

#[derive(Clone, Default)]
pub struct AssetCache {
    /// The last good version of each asset.
    pub loaded: Assets,
    /// The pixels of the images.
    pub images: Images,
    records: BTreeMap<Rc<str>, AssetRecord>,
    /// Tiled's project files, found when the first Tiled map is loaded.
    tiled_projects: Option<Rc<TiledProjects>>,
    sweeper: Sweeper,
    /// Nothing will be drawn or played, so pixels and samples are dropped as soon as they are validated.
    pub is_check_only: bool,
    /// See [`Extensions::thai_words`](crate::Extensions::thai_words).
    thai_words: Option<fn() -> Vec<u8>>,
}

/// A loaded asset's dependencies and status.
#[derive(Clone)]
struct AssetRecord {
    kind: AssetKind,
    /// Its source files, each with a content hash so that rewriting a file unchanged reloads nothing.
    reads: BTreeMap<Rc<str>, Option<u64>>,
    /// The other assets that it depends on.
    needs: Paths,
    /// For a Tiled map, the project files that it was loaded with.
    tiled_projects: Option<Vec<String>>,
    warnings: Vec<Problem>,
    /// Why the latest version fails to load.
    errors: Vec<Problem>,
    /// The memory that it takes while it is loaded.
    bytes: usize,
    usage: AssetUsage,
}

/// Gives a load function access to the project's files, and records the asset's dependencies.
pub struct AssetLoader<'a> {
    files: &'a dyn Files,
    assets: &'a mut AssetCache,
    reads: BTreeMap<Rc<str>, Option<u64>>,
    needs: Paths,
    tiled_projects: Option<Vec<String>>,
    /// Shown for as long as this version is in use.
    pub warnings: Vec<Problem>,
    /// For the renderer, under the asset's path.
    pub pixels: Option<Image>,
    /// The memory that the asset takes, apart from pixels and samples. Eviction drops such an asset entirely.
    pub bytes: usize,
}

pub fn has_extension(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|it| it.eq_ignore_ascii_case(ending)))
}

/// The bytes of a file. For a path that ends in a slash, the paths of the files directly in that folder, each with a NUL.
fn contents(files: &dyn Files, path: &str) -> Result<Vec<u8>, String> {
    let Some(folder) = path.strip_suffix('/') else { return files.read(path) };
    let inside = files.list(folder).into_iter().filter(|file| {
        file.strip_prefix(path.trim_start_matches('/')).is_some_and(|name| !name.contains('/'))
    });
    Ok(inside.flat_map(|file| file.into_bytes().into_iter().chain([0])).collect())
}

/// Whether the file, or anything in the folder, is among those that have changed.
fn is_among(changed: &BTreeSet<String>, path: &str) -> bool {
    if path == "/" {
        return !changed.is_empty();
    }
    let next = changed.range::<str, _>((Bound::Included(path), Bound::Unbounded)).next();
    next.is_some_and(|next| next == path || (path.ends_with('/') && next.starts_with(path)))
}

fn content_hash(bytes: &Result<Vec<u8>, String>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    bytes.as_ref().ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

impl AssetLoader<'_> {
    /// Reads the asset's own file, or one that it refers to.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = contents(self.files, path);
        self.reads.insert(path.into(), content_hash(&bytes));
        bytes
    }

    /// Loads another asset as a dependency, such as a map's image. Its kind must not depend on this asset's kind.
    pub fn load_dependency(&mut self, kind: AssetKind, path: &str) -> Result<&Assets, LoadFailure> {
        self.needs.insert(path.into());
        self.assets.load_once(self.files, kind, path)?;
        Ok(&self.assets.loaded)
    }
}

impl AssetCache {
    pub(super) fn new(thai_words: Option<fn() -> Vec<u8>>) -> Self {
        Self { thai_words, ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        self.records.len()
    }

    pub(super) fn load_once(
        &mut self,
        files: &dyn Files,
        kind: AssetKind,
        path: &str,
    ) -> Result<(), LoadFailure> {
        match self.records.get(path) {
            Some(record) if record.kind == kind && record.usage.idle_since.is_none() => Ok(()),
            Some(record) if record.kind == kind => self.mark_used(files, path),
            Some(record) => {
                Err(format!("`{path}` is no {}: it is the game's {}", kind.0, record.kind.0).into())
            }
            None => self.load(files, kind, path),
        }
    }

    fn load(&mut self, files: &dyn Files, kind: AssetKind, path: &str) -> Result<(), LoadFailure> {
        let load = kinds::loader_of(kind).ok_or_else(|| format!("no {} can be loaded", kind.0))?;
        let (reads, needs, tiled_projects, warnings) = Default::default();
        let mut loader = AssetLoader {
            files,
            assets: self,
            reads,
            needs,
            tiled_projects,
            warnings,
            pixels: None,
            bytes: 0,
        };
        let asset = load(&mut loader, path)?;
        let AssetLoader { reads, needs, tiled_projects, warnings, pixels, bytes, .. } = loader;
        self.discard_media(path);
        self.loaded.insert_sized(path, asset, bytes);
        if let Some(image) = pixels {
            self.images.insert(path, image);
        }
        if self.is_check_only {
            self.discard_media(path);
        }
        let (bytes, errors, usage) = (self.bytes_of(path), Vec::new(), AssetUsage::default());
        self.sweeper.loaded_bytes += bytes;
        self.records.insert(
            path.into(),
            AssetRecord { kind, reads, needs, tiled_projects, warnings, errors, bytes, usage },
        );
        Ok(())
    }

    /// The source files of all assets.
    pub fn paths(&self) -> impl Iterator<Item = &Rc<str>> {
        self.records.values().flat_map(|record| record.reads.keys())
    }

    /// The loaded maps that are in Tiled's formats.
    pub fn tiled_maps(&self) -> impl Iterator<Item = &Rc<str>> {
        self.records.iter().filter(|(_, record)| record.tiled_projects.is_some()).map(|(path, _)| path)
    }

    /// The paths of Tiled's project files, both cached and current, if any map has needed them.
    pub(super) fn tiled_project_paths(&self, files: &dyn Files) -> Vec<String> {
        let Some(known) = &self.tiled_projects else { return Vec::new() };
        known.paths().chain(TiledProjects::find(files).paths()).map(String::from).collect()
    }

    fn refresh_tiled_projects(&mut self, files: &dyn Files, changed: &BTreeSet<String>) {
        if changed.iter().any(|path| is_tiled_project(path)) {
            self.tiled_projects = self.tiled_projects.as_ref().map(|known| Rc::new(known.rescan(files)));
        }
    }

    /// The Tiled project files that have started or stopped applying to a map since it was loaded.
    fn changed_tiled_projects(&self, map: &str) -> Vec<String> {
        let Some((old, all)) = self.records[map].tiled_projects.as_ref().zip(self.tiled_projects.as_ref())
        else {
            return Vec::new();
        };
        let new = all.of_map(map);
        old.iter().chain(&new).filter(|path| !(old.contains(path) && new.contains(path))).cloned().collect()
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.records
            .values()
            .flat_map(|record| if record.errors.is_empty() { &record.warnings } else { &record.errors })
    }

    /// The loaded images and fonts whose files are gone, each with the one changed file that has the same contents.
    pub(super) fn renamed(&self, files: &dyn Files, changed: &BTreeSet<String>) -> Vec<(Rc<str>, Rc<str>)> {
        let (present, gone): (Vec<_>, Vec<_>) =
            changed.iter().map(String::as_str).partition(|path| files.exists(path));
        let hashes = LazyCell::new(|| {
            let assets = present.iter().filter(|path| kind_by_extension(path).is_some());
            assets.map(|&path| (path, content_hash(&files.read(path)))).collect::<Vec<_>>()
        });
        let rename = |old: &str| {
            let record = self.records.get(old).filter(|it| {
                [SpriteSheet::KIND, Font::KIND, hotfoot_world::Shader::KIND].contains(&it.kind)
            })?;
            let hash = record.reads.get(old)?;
            let mut copies = hashes.iter().filter(|(_, other)| other == hash);
            let (new, _) = copies.next().filter(|_| copies.next().is_none())?;
            Some((old.into(), (*new).into()))
        };
        gone.into_iter().filter_map(rename).collect()
    }

    /// Reloads the assets whose files have changed. Returns the accepted files and the replaced assets.
    pub(super) fn reload_changed(
        &mut self,
        files: &dyn Files,
        changed: &BTreeSet<String>,
    ) -> (Vec<String>, Paths) {
        self.refresh_tiled_projects(files, changed);
        let mut order: Vec<_> = self.records.keys().cloned().collect();
        order.sort_by_key(|path| !self.records[path].needs.is_empty());
        let (mut taken, mut replaced) = (BTreeSet::new(), Paths::new());
        for path in order {
            let record = &self.records[&path];
            // The fix for an error may be in a file that the last good version never read.
            let is_suspect = |file: &str| is_among(changed, file) || !record.errors.is_empty();
            let edited: Vec<_> = (record.reads.iter())
                .filter(|&(file, known)| is_suspect(file) && content_hash(&contents(files, file)) != *known)
                .map(|(file, _)| file.to_string())
                .chain(self.changed_tiled_projects(&path))
                .collect();
            let mut errors = Vec::new();
            if !edited.is_empty() || !record.needs.is_disjoint(&replaced) {
                match self.load(files, record.kind, &path) {
                    Ok(()) => {
                        taken.extend(edited);
                        replaced.insert(path.clone());
                    }
                    Err(failure) => errors = failure.into_problems(&Source::new(&path, "").start()),
                }
            }
            self.records.entry(path).and_modify(|record| record.errors = errors);
        }
        (taken.into_iter().collect(), replaced)
    }

    /// Drops the assets built from these files, keeping no last good version. Returns their paths.
    pub(super) fn invalidate(&mut self, files: &dyn Files, changed: &BTreeSet<String>) -> Paths {
        self.refresh_tiled_projects(files, changed);
        let moved: Paths =
            self.tiled_maps().filter(|map| !self.changed_tiled_projects(map).is_empty()).cloned().collect();
        let is_changed = |path: &Rc<str>, record: &mut AssetRecord| {
            moved.contains(path) || record.reads.keys().any(|file| is_among(changed, file))
        };
        let mut gone: Paths = self.records.extract_if(.., is_changed).map(|(path, _)| path).collect();
        let needing = self.records.extract_if(.., |_, record| !record.needs.is_disjoint(&gone));
        let needing: Vec<_> = needing.map(|(path, _)| path).collect();
        gone.extend(needing);
        for path in &gone {
            self.loaded.remove(path);
            self.images.remove(path);
        }
        gone
    }

    pub(super) fn has_errors(&self, path: &str) -> bool {
        self.records.get(path).is_some_and(|record| !record.errors.is_empty())
    }

    /// Rolls an asset back to its version in `before`, as the new one breaks what uses it. Returns the new one's files.
    pub(super) fn roll_back(&mut self, before: &Self, path: &Rc<str>, errors: Vec<Problem>) -> Paths {
        self.loaded.roll_back(&before.loaded, path);
        let record =
            self.records.insert(path.clone(), AssetRecord { errors, ..before.records[path].clone() });
        record.into_iter().flat_map(|record| record.reads.into_keys()).collect()
    }

    /// Drops the assets whose files are missing and that no node uses, as after a rename. Reloads those that were
    /// evicted while their nodes were stashed or not yet spawned.
    pub(super) fn sync_with_tree(&mut self, files: &dyn Files, tree: &Tree) {
        let is_gone = |(path, record): &(&Rc<str>, &AssetRecord)| {
            !record.errors.is_empty() && contents(files, path).is_err()
        };
        let mut gone: Paths = self.records.iter().filter(is_gone).map(|(path, _)| path.clone()).collect();
        let unloaded: Paths =
            self.records.keys().filter(|path| !self.loaded.contains(path)).cloned().collect();
        if gone.is_empty() && unloaded.is_empty() {
            return;
        }
        let named = referenced_by_nodes(tree);
        // If the file has broken since, the errors are already in its record.
        unloaded.intersection(&named).for_each(|path| drop(self.mark_used(files, path)));
        gone.retain(|path| !named.contains(path));
        let staying = self.records.iter().filter(|(path, _)| !gone.contains(*path));
        let needed: Paths = staying.flat_map(|(_, record)| record.needs.iter().cloned()).collect();
        for path in gone.difference(&needed) {
            self.records.remove(path);
            self.images.evict(path, || None);
            self.loaded.remove(path);
            self.images.remove(path);
        }
    }
}
