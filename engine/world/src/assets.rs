//! What nodes know of the files that they name.

use std::any::Any;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// A kind of file that the game loads for whatever names it. The game has one loader for each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetKind(pub &'static str);

/// Loaded files by path, each as the plain data that its kind's loader made. Clones are cheap.
#[derive(Clone, Default)]
pub struct Assets(Rc<FxHashMap<Rc<str>, Rc<dyn Any>>>);

impl Assets {
    /// `None` if the file is not loaded, or is of another kind.
    #[inline]
    pub fn get<T: Any>(&self, path: &str) -> Option<&T> {
        self.0.get(path)?.downcast_ref()
    }

    /// Like [`get`](Self::get), to keep. A file that has been saved since gives another pointer.
    pub fn share<T: Any>(&self, path: &str) -> Option<Rc<T>> {
        self.0.get(path)?.clone().downcast().ok()
    }

    pub fn insert(&mut self, path: &str, asset: Rc<dyn Any>) {
        Rc::make_mut(&mut self.0).insert(path.into(), asset);
    }

    pub fn remove(&mut self, path: &str) {
        Rc::make_mut(&mut self.0).remove(path);
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
