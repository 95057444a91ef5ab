//! Cache eviction: asset data that can be unloaded from memory, and is loaded again lazily on its next use.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

enum Slot<T: ?Sized> {
    Loaded(Arc<T>),
    Evicted(Box<dyn Fn() -> Option<Arc<T>> + Send>),
}

/// Clones share one slot, so evicting frees the data however many copies of a project there are.
pub(crate) struct Evictable<T: ?Sized>(Arc<Mutex<Slot<T>>>);

impl<T: ?Sized> Evictable<T> {
    pub fn new(value: Arc<T>) -> Self {
        Self(Arc::new(Mutex::new(Slot::Loaded(value))))
    }

    fn slot(&self) -> MutexGuard<'_, Slot<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the data, loading it again if it was evicted. Returns `None` if that fails.
    pub fn get(&self) -> Option<Arc<T>> {
        let mut slot = self.slot();
        let value = match &*slot {
            Slot::Loaded(value) => return Some(value.clone()),
            Slot::Evicted(reload) => reload()?,
        };
        *slot = Slot::Loaded(value.clone());
        Some(value)
    }

    pub fn if_loaded(&self) -> Option<Arc<T>> {
        if let Slot::Loaded(value) = &*self.slot() { Some(value.clone()) } else { None }
    }

    pub fn evict(&self, reload: impl Fn() -> Option<Arc<T>> + Send + 'static) {
        *self.slot() = Slot::Evicted(Box::new(reload));
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Clone for Evictable<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
