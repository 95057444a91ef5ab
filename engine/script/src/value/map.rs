//! Maps: a [`Shape`] and a slot for each of its keys, reference-counted and copy-on-write.

use std::cell::Cell;
use std::rc::Rc;

use super::storage::Storage;
use super::{Key, Shape, Text, Value};

#[derive(Clone)]
#[repr(transparent)]
pub struct Map(Storage<Keys, Value>);

#[derive(Clone)]
#[repr(C)]
struct Keys {
    /// The shape's id, which saves an inline cache a load.
    id: u32,
    shape: Rc<Shape>,
}

/// An inline cache: the slot that a name had in the last shape that it was found in.
#[derive(Clone)]
pub(crate) struct SlotCache(Cell<(u32, u32)>);

impl Default for SlotCache {
    fn default() -> Self {
        Self(Cell::new((u32::MAX, 0)))
    }
}

impl Map {
    /// The offsets, from the map's pointer, of its shape's id and of its first slot.
    pub const SHAPE_ID: usize = Storage::<Keys, Value>::HEAD;
    pub const SLOTS: usize = Storage::<Keys, Value>::ITEMS;

    /// `values` are in the order of the shape's slots.
    #[inline]
    pub fn with_shape(shape: Rc<Shape>, values: impl Iterator<Item = Value>) -> Self {
        let count = shape.key_count();
        let mut map = Self(Storage::with_capacity(Keys { id: shape.id(), shape }, 0, count));
        values.for_each(|value| map.push(value));
        assert_eq!(map.len(), count);
        map
    }

    /// With `()` in each slot.
    #[inline]
    pub fn of_nothing(shape: Rc<Shape>) -> Self {
        let count = shape.key_count();
        Self(Storage::of_nothing(Keys { id: shape.id(), shape }, count))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn shape_id(&self) -> u32 {
        self.0.head().id
    }

    #[inline(always)]
    pub(crate) fn holders(&self) -> usize {
        self.0.holders()
    }

    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self.0.address()
    }

    /// At least the [`Value::depth`] of its deepest value.
    #[inline(always)]
    pub(super) fn inner_depth(&self) -> &Cell<u32> {
        self.0.measure()
    }

    /// Makes it the only holder of its slots.
    #[inline(always)]
    pub fn unshare(&mut self) {
        self.0.reserve(0);
    }

    /// The values, in no particular order.
    #[inline(always)]
    pub fn slots(&self) -> &[Value] {
        self.0.items()
    }

    /// The values, to be moved about or taken out, but not replaced by arrays or maps.
    #[inline(always)]
    pub(crate) fn rearrange(&mut self) -> &mut [Value] {
        self.0.items_mut()
    }

    #[inline(always)]
    pub fn slot_of(&self, key: &Value) -> Option<usize> {
        self.0.head().shape.slot_of(key)
    }

    /// As [`Map::slot_of`], through the member's inline cache.
    #[inline(always)]
    pub fn slot_of_member(&self, member: &crate::ir::Member) -> Option<usize> {
        let (key, cache) = (&member.key, &member.slot);
        let (id, slot) = cache.0.get();
        if id == self.shape_id() {
            return Some(slot as usize);
        }
        let slot = self.slot_of(key)?;
        if self.shape_id() != Shape::TABLE {
            cache.0.set((self.shape_id(), slot as u32));
        }
        Some(slot)
    }

    #[inline(always)]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.slots().get(self.slot_of(key)?)
    }

    /// In key order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Key, &Value)> {
        let shape = &self.0.head().shape;
        shape.slots().map(|slot| (shape.key(slot), &self.slots()[slot]))
    }

    /// Lets `change` work on a value in place.
    #[inline(always)]
    pub fn update<R>(&mut self, slot: usize, change: impl FnOnce(&mut Value) -> R) -> R {
        let value = &mut self.0.items_mut()[slot];
        let result = change(value);
        let depth = value.depth();
        self.inner_depth().update(|inner| inner.max(depth));
        result
    }

    #[inline(always)]
    fn push(&mut self, value: Value) {
        let depth = value.depth();
        self.0.push(value);
        self.inner_depth().update(|inner| inner.max(depth));
    }

    /// Adds a key that it lacks, with `()`, and gives its slot. The map is a table from then on.
    #[inline]
    pub fn add_key(&mut self, key: Key) -> usize {
        self.0.extend_with(1, &Value::Unit);
        let keys = self.0.head_mut();
        keys.id = Shape::TABLE;
        Shape::edit(&mut keys.shape).push(key);
        self.len() - 1
    }

    /// As [`Map::add_key`] for a name that is written in the script, with which a record stays one.
    pub(crate) fn add_name(&mut self, name: &Text) -> usize {
        let Some(shape) = self.0.head().shape.with_name(name) else {
            return self.add_key(Key::Text(name.clone()));
        };
        let slot = shape.slot_of(&Value::Text(name.clone())).expect("it has just gained the name");
        self.push(Value::Unit);
        self.0.items_mut()[slot..].rotate_right(1);
        *self.0.head_mut() = Keys { id: shape.id(), shape };
        slot
    }

    pub fn insert(&mut self, key: Key, value: Value) {
        let slot = self.slot_of(&key.value()).unwrap_or_else(|| self.add_key(key));
        self.update(slot, |held| held.set(value));
    }

    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        let (slot, last) = (self.slot_of(key)?, self.len() - 1);
        self.0.items_mut().swap(slot, last);
        let keys = self.0.head_mut();
        keys.id = Shape::TABLE;
        Shape::edit(&mut keys.shape).swap_remove(slot);
        self.0.pop()
    }
}

impl Default for Map {
    fn default() -> Self {
        Self::with_shape(Shape::empty(), std::iter::empty())
    }
}

/// A record if every key is a string, and else a table. The last value of a key counts.
impl FromIterator<(Key, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Key, Value)>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.reverse();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, first| later.0 == first.0);
        match entries.iter().map(|(key, _)| key.as_text().cloned()).collect() {
            Some(names) => Self::with_shape(Shape::of(names), entries.into_iter().map(|(_, value)| value)),
            None => entries.into_iter().fold(Self::default(), |mut map, (key, value)| {
                map.insert(key, value);
                map
            }),
        }
    }
}
