//! Gives the images of a draw list small, stable indices.

use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::{NodeId, Picture, Tree};

/// Numbering restarts when there are this many more paths than nodes. It bounds the memory of a game that goes through
/// many images.
const SPARE_PATHS: usize = 1024;

struct Numbered {
    path: Rc<str>,
    /// `None` if it is not loaded.
    picture: Option<Rc<Picture>>,
    /// This frame has looked it up.
    is_used: bool,
}

/// Interns image paths as indices. A per-node cache means that a path is hashed only when a node's texture has changed.
#[derive(Default)]
pub(super) struct ImageNumbers {
    /// Indexed by image index.
    images: Vec<Numbered>,
    by_path: FxHashMap<Rc<str>, u32>,
    /// The texture last seen in each node slot. Holding the `Rc` stops another path from reusing its address.
    by_node: Vec<Option<(Rc<str>, u32)>>,
}

impl ImageNumbers {
    pub fn begin_frame(&mut self, tree: &Tree) {
        if self.images.len() > tree.node_count() + SPARE_PATHS {
            *self = Self::default();
        }
        self.by_node.resize(tree.slot_count(), None);
        for image in &mut self.images {
            (image.picture, image.is_used) = (tree.assets().share(&image.path), false);
        }
    }

    #[inline]
    fn use_picture(&mut self, number: u32) -> Option<&Picture> {
        let image = &mut self.images[number as usize];
        image.is_used = true;
        image.picture.as_deref()
    }

    /// The index and image of a node's texture, if that is loaded.
    #[inline]
    pub fn look_up(&mut self, tree: &Tree, id: NodeId, path: &Rc<str>) -> Option<(u32, &Picture)> {
        let number = match &self.by_node[id.index()] {
            Some((seen, number)) if Rc::ptr_eq(seen, path) => *number,
            _ => self.remember(tree, id, path),
        };
        Some((number, self.use_picture(number)?))
    }

    #[cold]
    fn remember(&mut self, tree: &Tree, id: NodeId, path: &Rc<str>) -> u32 {
        let number = self.number(tree, path);
        self.by_node[id.index()] = Some((path.clone(), number));
        number
    }

    fn number(&mut self, tree: &Tree, path: &Rc<str>) -> u32 {
        *self.by_path.entry(path.clone()).or_insert_with(|| {
            self.images.push(Numbered {
                path: path.clone(),
                picture: tree.assets().share(path),
                is_used: false,
            });
            self.images.len() as u32 - 1
        })
    }

    /// The index and size of an image of a map or a canvas, if that is loaded.
    pub fn by_path(&mut self, tree: &Tree, path: &Rc<str>) -> Option<(u32, DVec2)> {
        let number = self.number(tree, path);
        Some((number, self.use_picture(number)?.frames.size))
    }

    pub fn paths(&self) -> impl Iterator<Item = Option<&str>> {
        self.images.iter().map(|image| image.is_used.then_some(&*image.path))
    }
}
