//! The loaded assets that nodes refer to, by path.

use std::any::Any;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// A type of asset, such as an image or a font. The game has one loader for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetKind(pub &'static str);

/// Loaded assets by path, each as the plain data that its loader made. The map is copy-on-write, so clones are cheap.
#[derive(Clone, Default)]
pub struct Assets(Rc<FxHashMap<Rc<str>, AssetEntry>>);

#[derive(Clone)]
struct AssetEntry {
    asset: Rc<dyn Any>,
    bytes: usize,
}

impl Assets {
    /// `None` if the file is not loaded, or is of another kind.
    #[inline]
    pub fn get<T: Any>(&self, path: &str) -> Option<&T> {
        self.0.get(path)?.asset.downcast_ref()
    }

    /// Like [`get`](Self::get), but returns a shared pointer. After a hot reload, the file gives a different one.
    pub fn get_shared<T: Any>(&self, path: &str) -> Option<Rc<T>> {
        self.0.get(path)?.asset.clone().downcast().ok()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// For one whose memory is too little to count.
    pub fn insert(&mut self, path: &str, asset: Rc<dyn Any>) {
        self.insert_sized(path, asset, 0);
    }

    /// `bytes` is roughly the memory that holding the asset takes.
    pub fn insert_sized(&mut self, path: &str, asset: Rc<dyn Any>, bytes: usize) {
        Rc::make_mut(&mut self.0).insert(path.into(), AssetEntry { asset, bytes });
    }

    /// Gives the path what it has in an earlier table.
    pub fn roll_back(&mut self, earlier: &Self, path: &str) {
        match earlier.0.get(path) {
            Some(entry) => self.insert_sized(path, entry.asset.clone(), entry.bytes),
            None => self.remove(path),
        }
    }

    pub fn bytes_of(&self, path: &str) -> usize {
        self.0.get(path).map_or(0, |entry| entry.bytes)
    }

    /// The memory of the assets that a later table has replaced or dropped.
    pub fn bytes_missing_from(&self, later: &Self) -> usize {
        if self.is_same_as(later) {
            return 0;
        }
        let is_shared =
            |path, old: &AssetEntry| later.0.get(path).is_some_and(|new| Rc::ptr_eq(&new.asset, &old.asset));
        self.0.iter().filter(|&(path, old)| !is_shared(path, old)).map(|(_, old)| old.bytes).sum()
    }

    pub fn remove(&mut self, path: &str) {
        Rc::make_mut(&mut self.0).remove(path);
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
