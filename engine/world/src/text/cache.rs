//! A two-generation LRU cache, for what is worked out from a text.

use std::mem::take;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// The overhead of an entry, which is added to the length of its key.
const ENTRY_OVERHEAD: usize = 16;

/// When `recent` is full it replaces `older`, so what is still in use stays.
pub(super) struct Cache<T> {
    recent: FxHashMap<Box<[u8]>, Rc<T>>,
    older: FxHashMap<Box<[u8]>, Rc<T>>,
    recent_size: usize,
    capacity: usize,
}

impl<T> Cache<T> {
    /// `capacity` is that of each generation, in bytes of keys.
    pub fn new(capacity: usize) -> Self {
        Self { recent: FxHashMap::default(), older: FxHashMap::default(), recent_size: 0, capacity }
    }

    pub fn get_or_insert(&mut self, key: &[u8], make: impl FnOnce() -> T) -> Rc<T> {
        if let Some(cached) = self.recent.get(key) {
            return cached.clone();
        }
        let (key, value) = self.older.remove_entry(key).unwrap_or_else(|| (key.into(), Rc::new(make())));
        if self.recent_size > self.capacity {
            self.older.clear();
            (self.recent, self.older, self.recent_size) = (take(&mut self.older), take(&mut self.recent), 0);
        }
        self.recent_size += key.len() + ENTRY_OVERHEAD;
        self.recent.insert(key, value.clone());
        value
    }
}

#[test]
fn it_stays_bounded_and_keeps_what_is_in_use() {
    let mut cache = Cache::new(10 * ENTRY_OVERHEAD);
    let first = cache.get_or_insert(b"kept", || 0);
    for number in 0..100 {
        cache.get_or_insert(&[number], || number);
        assert!(Rc::ptr_eq(&first, &cache.get_or_insert(b"kept", || 0)));
        assert!(cache.recent.len() + cache.older.len() <= 22);
    }
}
