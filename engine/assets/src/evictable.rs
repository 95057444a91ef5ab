//! Cache eviction: asset data that can be unloaded from memory, and is loaded again lazily on its next use.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

enum EvictableState<T: ?Sized> {
    Loaded(Arc<T>),
    Evicted(Box<dyn Fn() -> Option<Arc<T>> + Send>),
}

/// Clones share one slot, so evicting frees the data however many copies of a project there are.
pub(crate) struct Evictable<T: ?Sized>(Arc<Mutex<EvictableState<T>>>);

impl<T: ?Sized> Evictable<T> {
    pub fn new(value: Arc<T>) -> Self {
        Self(Arc::new(Mutex::new(EvictableState::Loaded(value))))
    }

    fn slot(&self) -> MutexGuard<'_, EvictableState<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the data, loading it again if it was evicted. Returns `None` if that fails.
    pub fn get(&self) -> Option<Arc<T>> {
        let mut slot = self.slot();
        let value = match &*slot {
            EvictableState::Loaded(value) => return Some(value.clone()),
            EvictableState::Evicted(reload) => reload()?,
        };
        *slot = EvictableState::Loaded(value.clone());
        Some(value)
    }

    pub fn get_if_loaded(&self) -> Option<Arc<T>> {
        if let EvictableState::Loaded(value) = &*self.slot() { Some(value.clone()) } else { None }
    }

    pub fn evict(&self, reload: impl Fn() -> Option<Arc<T>> + Send + 'static) {
        *self.slot() = EvictableState::Evicted(Box::new(reload));
    }

    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Clone for Evictable<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
