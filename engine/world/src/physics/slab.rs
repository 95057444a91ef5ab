//! A slab: an array with a free list, whose items have stable indices.

use std::ops::{Index, IndexMut};

/// A free slot holds the default value.
#[derive(Clone, Default)]
pub(super) struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Slab<T> {
    pub fn insert(&mut self, item: T) -> u32 {
        let Some(index) = self.free.pop() else {
            self.items.push(item);
            return self.items.len() as u32 - 1;
        };
        self[index] = item;
        index
    }

    /// Makes room for that many more items in one allocation.
    pub fn reserve(&mut self, count: usize) {
        self.items.reserve(count.saturating_sub(self.free.len()));
    }

    pub fn remove(&mut self, index: u32) -> T {
        self.free.push(index);
        std::mem::take(&mut self[index])
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize)
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.items.get_mut(index as usize)
    }

    /// Free slots are included.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter()
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}
