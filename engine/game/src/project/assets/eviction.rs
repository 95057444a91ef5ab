//! Asset eviction: unloads unused assets by mark and sweep, least recently used (LRU) first.
//!
//! An image's size and a sound's length stay in memory, so eviction never affects the simulation. Pixels and samples
//! are reloaded when they are next drawn or played. The simulation reads the whole of a font or a map, so those stay
//! loaded for as long as the history includes a tick that used them.

use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::{Files, Image, Sound};
use hotfoot_world::{NodeId, NodeType, SpriteSheet, Tree};
use rustc_hash::FxHashSet;

use super::{AssetCache, AssetRecord, SOUND, maps};
use crate::project::read_set::Paths;
use crate::project::{LoadFailure, Project};
use crate::state::GameState;

/// The memory budget for unused assets, so that what is spawned now and then stays loaded.
const IDLE_BYTES: usize = 64 << 20;
/// The budget for assets unused for [`STALE_SECONDS`]. A game whose assets all fit in it never sweeps.
const STALE_BYTES: usize = 4 << 20;
const STALE_SECONDS: u64 = 60;
/// A sweep walks the tree, so it runs only this often, at a scene change, and after loading [`SWEEP_BYTES`].
const SWEEP_SECONDS: u64 = 5;
const SWEEP_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub(super) struct AssetUsage {
    /// The tick of the sweep that first found the asset unused. It is set for every evicted asset.
    pub idle_since: Option<u64>,
    /// The asset was evicted during this scene. If it has been reloaded, evicting it again soon would thrash.
    was_evicted: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sweeper {
    /// The latest tick that the game has reached. It does not go back during a rewind.
    clock: u64,
    swept_at: u64,
    scene: Option<NodeId>,
    pub loaded_bytes: usize,
}

/// The assets that live nodes' properties refer to.
pub(super) fn referenced_by_nodes(tree: &Tree) -> Paths {
    let naming = |node_type: &NodeType| node_type.properties().filter(|it| it.asset.is_some()).collect();
    let properties: Vec<Vec<_>> = NodeType::ALL.iter().map(naming).collect();
    let mut paths = FxHashSet::default();
    for id in tree.walk(tree.top()) {
        paths.extend(tree.text_images(id));
        for property in &properties[tree.node_type(id) as usize] {
            match property.get(tree, id) {
                hotfoot_world::Value::Text(path) => _ = paths.insert(path),
                other => paths.extend(property.files_in(&other)),
            }
        }
    }
    paths.into_iter().collect()
}

impl Project {
    /// Call it between ticks. `history_start` is the earliest tick that may run again.
    pub fn evict_unused(&mut self, state: &mut GameState, history_start: Option<u64>) {
        let scene = state.scene.as_ref().map(|scene| scene.node);
        let now = SweepContext {
            tick: state.time.tick,
            tick_rate: self.settings.game.tick_rate.into(),
            scene,
            history_start,
        };
        let in_use = || {
            let mut paths = referenced_by_nodes(&state.tree);
            paths.extend(state.canvases.values().flat_map(|canvas| canvas.files()).cloned());
            paths.extend(state.audio.voices.iter().map(|voice| voice.file.clone()));
            paths.extend(state.local.window.cursor.shape.image().cloned());
            let game = &self.settings.game;
            paths.extend(
                game.icon
                    .iter()
                    .chain(&game.theme)
                    .chain(&game.translations)
                    .map(|file| file.path.as_str().into()),
            );
            paths
        };
        if self.assets.sweep(&self.files, now, in_use) {
            self.is_dirty = true;
            state.tree.set_assets(&self.assets.loaded);
        }
    }
}

struct SweepContext {
    tick: u64,
    tick_rate: u64,
    /// The root of the current scene.
    scene: Option<NodeId>,
    history_start: Option<u64>,
}

impl AssetCache {
    /// The memory that loaded assets take, roughly.
    pub fn bytes(&self) -> usize {
        self.records.keys().map(|path| self.bytes_of(path)).sum()
    }

    pub(super) fn bytes_of(&self, path: &str) -> usize {
        let samples = self.loaded.get::<Sound>(path).map_or(0, Sound::bytes);
        self.images.bytes_of(path) + samples + self.loaded.bytes_of(path)
    }

    /// Sweeps if one is due, and returns whether anything was evicted. `in_use` lists the files that the state uses.
    fn sweep(&mut self, files: &Arc<dyn Files>, now: SweepContext, in_use: impl FnOnce() -> Paths) -> bool {
        let sweeper = &mut self.sweeper;
        sweeper.clock = sweeper.clock.max(now.tick);
        let is_new_scene = sweeper.scene != now.scene;
        let is_recent =
            (sweeper.swept_at..sweeper.swept_at + SWEEP_SECONDS * now.tick_rate).contains(&now.tick);
        if is_recent && !is_new_scene && sweeper.loaded_bytes < SWEEP_BYTES {
            return false;
        }
        (sweeper.swept_at, sweeper.scene, sweeper.loaded_bytes) = (now.tick, now.scene, 0);
        let clock = sweeper.clock;
        let loaded: Paths = self.records.keys().filter(|path| self.bytes_of(path) > 0).cloned().collect();
        let mut used = if self.bytes() > STALE_BYTES { in_use() } else { loaded.clone() };
        let needed: Vec<_> = used.iter().filter_map(|path| self.records.get(path)).collect();
        used.extend(needed.into_iter().flat_map(|record| record.needs.iter().cloned()));

        let mut idle = Vec::new();
        for (path, record) in &mut self.records {
            let usage = &mut record.usage;
            usage.was_evicted &= !is_new_scene;
            // The last good version of a broken file could not be loaded again.
            if loaded.contains(path) && (used.contains(path) || !record.errors.is_empty()) {
                usage.idle_since = None;
            } else if loaded.contains(path) {
                idle.push((*usage.idle_since.get_or_insert(clock), path.clone()));
            }
        }
        idle.retain(|(since, path)| {
            let is_computed_with = self.loaded.bytes_of(path) > 0;
            !is_computed_with || now.history_start.is_none_or(|start| *since < start)
        });
        idle.sort();
        let (mut idle_bytes, mut has_evicted) =
            (idle.iter().map(|(_, path)| self.bytes_of(path)).sum(), false);
        for (since, path) in idle {
            let allowance = match clock - since >= STALE_SECONDS * now.tick_rate {
                true => STALE_BYTES,
                false if self.records[&path].usage.was_evicted => usize::MAX,
                false => IDLE_BYTES,
            };
            if allowance < idle_bytes {
                idle_bytes -= self.bytes_of(&path);
                self.evict(files, &path);
                has_evicted = true;
            }
        }
        has_evicted
    }

    fn evict(&mut self, files: &Arc<dyn Files>, path: &Rc<str>) {
        let Some(record) = self.records.get_mut(path) else { return };
        record.usage.was_evicted = true;
        let (files, file, kind) = (files.clone(), path.to_string(), record.kind);
        match kind {
            SpriteSheet::KIND => {
                self.images.evict(path, move || Image::decode(&files.read(&file).ok()?).ok())
            }
            maps::KEYED_IMAGE => self.images.evict(path, move || {
                let (file, clear) = maps::split_key(&file).ok()?;
                Some(maps::apply_color_key(&Image::decode(&files.read(file).ok()?).ok()?, clear))
            }),
            SOUND if let Some(sound) = self.loaded.get::<Sound>(path) => {
                sound.evict(move || files.read(&file).ok())
            }
            _ => self.loaded.remove(path),
        }
    }

    /// Permanently frees the pixels or samples of an asset's current version. Copies of the project in the history
    /// share them, but never draw or play them.
    pub(super) fn discard_media(&mut self, path: &str) {
        self.images.evict(path, || None);
        self.loaded.get::<Sound>(path).iter().for_each(|sound| sound.evict(|| None));
    }

    /// Marks an idle asset as used, and reloads it if it was removed.
    #[cold]
    pub(super) fn mark_used(&mut self, files: &dyn Files, path: &str) -> Result<(), LoadFailure> {
        let AssetRecord { kind, bytes, usage: AssetUsage { was_evicted, .. }, .. } = self.records[path];
        if !self.loaded.contains(path) {
            self.load(files, kind, path)?;
        } else if self.bytes_of(path) == 0 {
            self.sweeper.loaded_bytes += bytes;
        }
        self.records
            .get_mut(path)
            .into_iter()
            .for_each(|record| record.usage = AssetUsage { idle_since: None, was_evicted });
        Ok(())
    }
}
