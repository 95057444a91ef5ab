//! The bodies that continuous collision sweeps, which are too far from their stored poses for the broad phase.

use super::response::ToiBody;
use crate::collision::{CollisionFilter, CollisionGroup, GridAabb, SpatialHash};

const PATHS: CollisionGroup = CollisionGroup { layers: 1, kind: 1 };
/// Past every index.
const ABSENT: u32 = u32::MAX;

pub(super) struct SweptBody {
    pub id: u32,
    pub body: ToiBody,
    pub aabb: GridAabb,
}

/// A sparse set with a broad phase of its own. It is scratch memory, which is empty between steps.
#[derive(Default)]
pub(super) struct SweptBodies {
    all: Vec<SweptBody>,
    /// By body id.
    indices: Vec<u32>,
    paths: SpatialHash,
}

impl SweptBodies {
    #[inline]
    pub fn get(&self, id: u32) -> Option<&SweptBody> {
        self.all.get(*self.indices.get(id as usize)? as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &SweptBody> {
        self.all.iter()
    }

    /// Adds or replaces one.
    #[inline]
    pub fn insert(&mut self, swept: SweptBody) {
        self.indices.resize(self.indices.len().max(swept.id as usize + 1), ABSENT);
        let index = &mut self.indices[swept.id as usize];
        if let Some(before) = self.all.get_mut(*index as usize) {
            self.paths.relocate(swept.id, PATHS, before.aabb, swept.aabb);
            *before = swept;
        } else {
            *index = self.all.len() as u32;
            self.paths.insert(swept.id, PATHS, swept.aabb);
            self.all.push(swept);
        }
    }

    /// Visits the id of each body whose swept AABB meets the region.
    #[inline]
    pub fn query(&self, region: GridAabb, visit: impl FnMut(u32)) {
        self.paths.query_aabb(CollisionFilter { layers: PATHS.layers, kinds: PATHS.kind }, region, visit);
    }

    pub fn clear(&mut self) {
        self.all.drain(..).for_each(|swept| self.indices[swept.id as usize] = ABSENT);
        self.paths.clear();
    }
}
