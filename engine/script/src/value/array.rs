//! Arrays: reference-counted and copy-on-write, which gives Rhai's value semantics and cheap snapshots.

use std::cell::Cell;
use std::ops::{Deref, Range};

use super::Value;
use super::storage::Storage;

#[derive(Clone)]
#[repr(transparent)]
pub struct Array(Storage<(), Value>);

impl Array {
    /// The offset of the first item from the array's pointer.
    pub const ITEMS: usize = Storage::<(), Value>::ITEMS;

    #[inline]
    pub fn with_capacity(items: usize) -> Self {
        Self(Storage::with_capacity((), 0, items))
    }

    /// That many `()`.
    #[inline]
    pub fn of_nothing(length: usize) -> Self {
        Self(Storage::of_nothing((), length))
    }

    #[inline(always)]
    pub(crate) fn holders(&self) -> usize {
        self.0.holders()
    }

    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self.0.address()
    }

    /// At least the [`Value::depth`] of its deepest item.
    #[inline(always)]
    pub(super) fn inner_depth(&self) -> &Cell<u32> {
        self.0.measure()
    }

    #[inline(always)]
    fn holds_depth(&self, depth: u32) {
        self.inner_depth().update(|inner| inner.max(depth));
    }

    /// Makes it the only holder of its items, with room for that many more.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        let depth = item.depth();
        self.0.push(item);
        self.holds_depth(depth);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        self.0.pop()
    }

    #[inline]
    pub fn shift(&mut self) -> Option<Value> {
        self.0.shift()
    }

    /// Lets `change` work on an item in place.
    #[inline(always)]
    pub fn update<R>(&mut self, index: usize, change: impl FnOnce(&mut Value) -> R) -> R {
        let item = &mut self.0.items_mut()[index];
        let result = change(item);
        let depth = item.depth();
        self.holds_depth(depth);
        result
    }

    /// The items, to be moved about or taken out, but not replaced.
    #[inline(always)]
    pub(crate) fn rearrange(&mut self) -> &mut [Value] {
        self.0.items_mut()
    }

    pub fn extend_with(&mut self, count: usize, item: &Value) {
        if count > 0 {
            self.0.extend_with(count, item);
            self.holds_depth(item.depth());
        }
    }

    pub fn append(&mut self, more: &Self) {
        self.0.extend_from_slice(more);
        self.holds_depth(more.inner_depth().get());
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self(Storage::with_capacity((), self.inner_depth().get(), range.len()));
        part.0.extend_from_slice(&self[range]);
        part
    }

    pub fn insert(&mut self, index: usize, item: Value) {
        self.push(item);
        self.rearrange()[index..].rotate_right(1);
    }

    /// Moves whichever side of the item is shorter.
    pub fn remove(&mut self, index: usize) -> Option<Value> {
        if index < self.len() / 2 {
            self.rearrange()[..=index].rotate_right(1);
            return self.shift();
        }
        self.rearrange().get_mut(index..).filter(|rest| !rest.is_empty())?.rotate_left(1);
        self.pop()
    }

    pub fn truncate(&mut self, length: usize) {
        if self.holders() > 1 && length < self.len() {
            *self = self.part(0..length);
        }
        while self.len() > length {
            self.pop().into_iter().for_each(Value::discard);
        }
    }

    /// Replaces a stretch, which must lie inside it.
    pub fn splice(&mut self, range: Range<usize>, items: &Self) {
        if range.start == 0 && items.is_empty() {
            return range.for_each(|_| _ = self.shift());
        }
        if !range.is_empty() {
            self.rearrange()[range.start..].rotate_left(range.len());
            self.truncate(self.len() - range.len());
        }
        if !items.is_empty() {
            self.append(items);
            self.rearrange()[range.start..].rotate_right(items.len());
        }
    }
}

impl Default for Array {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Deref for Array {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        self.0.items()
    }
}

impl FromIterator<Value> for Array {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let items = items.into_iter();
        let mut array = Self::with_capacity(items.size_hint().0);
        items.for_each(|item| array.push(item));
        array
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn it_changes_as_a_vec_does_and_its_clones_stay_as_they_were() {
        let texts = |array: &Array| -> Vec<String> {
            array
                .iter()
                .map(|item| if let Value::Text(text) = item { text.to_string() } else { unreachable!() })
                .collect()
        };
        let (mut random, mut array, mut model) = (Pcg32::new(1, 1), Array::default(), Vec::new());
        for step in 0..4000 {
            let mut below = |limit: usize| random.next_u32() as usize % limit;
            let (clone, name) = ((below(4) == 0).then(|| (array.clone(), model.clone())), step.to_string());
            let (item, at) = (Value::from(name.as_str()), below(model.len() + 1));
            let end = (at + below(3)).min(model.len());
            match below(8) {
                0 => assert_eq!(array.pop().is_some(), model.pop().is_some()),
                1 => assert_eq!(array.shift().is_some(), model.drain(..model.len().min(1)).count() == 1),
                2 => assert_eq!(
                    array.remove(at).is_some(),
                    (at < model.len()).then(|| model.remove(at)).is_some()
                ),
                3 => {
                    array.splice(at..end, &[item].into_iter().collect());
                    model.splice(at..end, [name]);
                }
                4 | 5 => {
                    array.insert(at, item);
                    model.insert(at, name);
                }
                _ => {
                    array.push(item);
                    model.push(name);
                }
            }
            assert_eq!(texts(&array), model);
            assert!(clone.is_none_or(|(clone, before)| texts(&clone) == before));
        }
    }
}
