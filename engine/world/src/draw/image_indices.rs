//! Gives the images of a draw list small, stable indices.

use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::{NodeId, SpriteSheet, Tree};

/// Numbering restarts when there are this many more paths than nodes. It bounds the memory of a game that goes through
/// many images.
const SPARE_PATHS: usize = 1024;

struct IndexedImage {
    path: Rc<str>,
    /// `None` if it is not loaded.
    picture: Option<Rc<SpriteSheet>>,
    /// This frame has looked it up.
    is_used: bool,
}

/// Interns image paths as indices. A per-node cache means that a path is hashed only when a node's texture has changed.
#[derive(Default)]
pub(super) struct ImageIndices {
    /// Indexed by image index.
    images: Vec<IndexedImage>,
    by_path: FxHashMap<Rc<str>, u32>,
    /// The texture last seen in each node slot. Holding the `Rc` stops another path from reusing its address.
    by_node: Vec<Option<(Rc<str>, u32)>>,
}

impl ImageIndices {
    pub fn begin_frame(&mut self, tree: &Tree) {
        if self.images.len() > tree.node_count() + SPARE_PATHS {
            *self = Self::default();
        }
        for image in &mut self.images {
            (image.picture, image.is_used) = (tree.assets().get_shared(&image.path), false);
        }
    }

    #[inline]
    fn use_picture(&mut self, number: u32) -> Option<&SpriteSheet> {
        let image = &mut self.images[number as usize];
        image.is_used = true;
        image.picture.as_deref()
    }

    /// The index and image of a node's texture, if that is loaded.
    #[inline]
    pub fn look_up(&mut self, tree: &Tree, id: NodeId, path: &Rc<str>) -> Option<(u32, &SpriteSheet)> {
        let number = match self.by_node.get(id.index()) {
            Some(Some((seen, number))) if Rc::ptr_eq(seen, path) => *number,
            _ => self.cache_for_node(tree, id, path),
        };
        Some((number, self.use_picture(number)?))
    }

    #[cold]
    fn cache_for_node(&mut self, tree: &Tree, id: NodeId, path: &Rc<str>) -> u32 {
        let number = self.intern(tree, path);
        self.by_node.resize(self.by_node.len().max(id.index() + 1), None);
        self.by_node[id.index()] = Some((path.clone(), number));
        number
    }

    fn intern(&mut self, tree: &Tree, path: &Rc<str>) -> u32 {
        *self.by_path.entry(path.clone()).or_insert_with(|| {
            self.images.push(IndexedImage {
                path: path.clone(),
                picture: tree.assets().get_shared(path),
                is_used: false,
            });
            self.images.len() as u32 - 1
        })
    }

    /// The index and size of an image of a map or a canvas, if that is loaded.
    pub fn by_path(&mut self, tree: &Tree, path: &Rc<str>) -> Option<(u32, DVec2)> {
        let number = self.intern(tree, path);
        Some((number, self.use_picture(number)?.frames.size))
    }

    pub fn paths(&self) -> impl Iterator<Item = Option<&str>> {
        self.images.iter().map(|image| image.is_used.then_some(&*image.path))
    }
}
