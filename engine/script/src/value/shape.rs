//! A map's keys. Records with the same names share one interned shape (a hidden class), which inline caches recognise
//! by its id. A map with computed keys has a hash table of its own.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::key_set::KeySet;
use super::{Key, Text, Value};

/// A map with more keys is a table.
const MOST_RECORD_KEYS: usize = 64;
/// Names can be computed without end, and a shape keeps alive those that it has become.
const MOST_TRANSITIONS: usize = 256;

#[derive(Default)]
pub struct Shape {
    /// Never used again. A table's is [`Shape::TABLE`].
    id: u32,
    /// In the order of the map's slots, which for a record is key order.
    keys: KeySet,
    /// A table's slots in key order, once they have been asked for.
    order: OnceCell<SmallVec<[u32; 4]>>,
    /// What a record's shape has become on gaining a name.
    transitions: RefCell<FxHashMap<Text, Rc<Shape>>>,
}

#[derive(Default)]
struct Interned {
    shapes: FxHashMap<Box<[Text]>, Weak<Shape>>,
    last_id: u32,
}

thread_local! {
    static INTERNED: RefCell<Interned> = RefCell::default();
    static EMPTY: Rc<Shape> = Shape::of(Vec::new());
}

impl Shape {
    pub const TABLE: u32 = 0;

    pub(super) fn empty() -> Rc<Self> {
        EMPTY.with(Rc::clone)
    }

    /// The shape that has these names, which are all different.
    pub fn of(mut names: Vec<Text>) -> Rc<Self> {
        names.sort_unstable();
        let with_id = |id| {
            Rc::new(Self {
                id,
                keys: names.iter().map(|name| Key::Text(Text::interned(name))).collect(),
                ..Self::default()
            })
        };
        if names.len() > MOST_RECORD_KEYS {
            return with_id(Self::TABLE);
        }
        INTERNED.with_borrow_mut(|Interned { shapes, last_id }| {
            if let Some(shape) = shapes.get(&*names).and_then(Weak::upgrade) {
                return shape;
            }
            // The highest id is what an empty inline cache holds.
            if *last_id == u32::MAX - 1 {
                return with_id(Self::TABLE);
            }
            if shapes.len() == shapes.capacity() {
                shapes.retain(|_, shape| shape.strong_count() > 0);
                shapes.reserve(shapes.len());
            }
            *last_id += 1;
            let shape = with_id(*last_id);
            shapes.insert(names.as_slice().into(), Rc::downgrade(&shape));
            shape
        })
    }

    #[inline(always)]
    pub fn id(&self) -> u32 {
        self.id
    }

    #[inline(always)]
    pub fn key_count(&self) -> usize {
        self.keys.keys().len()
    }

    #[inline(always)]
    pub fn slot_of(&self, key: &Value) -> Option<usize> {
        self.keys.slot_of(key)
    }

    #[inline(always)]
    pub(super) fn key(&self, slot: usize) -> &Key {
        &self.keys.keys()[slot]
    }

    /// The slots in key order.
    pub(super) fn slots(&self) -> impl ExactSizeIterator<Item = usize> {
        let order = (self.id == Self::TABLE).then(|| {
            self.order.get_or_init(|| {
                let mut order: SmallVec<_> = (0..self.keys.keys().len() as u32).collect();
                order.sort_unstable_by_key(|&slot| self.key(slot as usize));
                order
            })
        });
        (0..self.keys.keys().len()).map(move |rank| order.map_or(rank, |order| order[rank] as usize))
    }

    /// A record's shape with one more name. `None` for a table.
    pub(super) fn with_name(&self, name: &Text) -> Option<Rc<Self>> {
        if self.id == Self::TABLE {
            return None;
        }
        let mut transitions = self.transitions.borrow_mut();
        if transitions.len() >= MOST_TRANSITIONS {
            transitions.clear();
        }
        let names = || self.keys.keys().iter().filter_map(Key::as_text).chain([name]).cloned().collect();
        Some(transitions.entry(name.clone()).or_insert_with(|| Self::of(names())).clone())
    }

    /// The keys, to be changed. That makes it a table with one holder.
    #[inline]
    pub(super) fn edit(shape: &mut Rc<Self>) -> &mut KeySet {
        if shape.id != Self::TABLE || Rc::strong_count(shape) > 1 {
            let mut table = Rc::<Self>::default();
            if shape.key_count() > 0 {
                Rc::get_mut(&mut table).into_iter().for_each(|table| table.keys.clone_from(&shape.keys));
            }
            *shape = table;
        }
        let table = Rc::get_mut(shape).expect("tables are not interned");
        table.order.take();
        &mut table.keys
    }
}
