//! Where Rhai and Rust keep an array's items and a value's count of holders, so that machine code reaches them
//! without a call.
//!
//! Neither promises a layout. It is measured on sample values, and if one is not as expected, scripts are
//! interpreted.
#![allow(unsafe_code)]

use std::rc::Rc;

use glam::DVec2;
use rhai::{Array, Dynamic, Map};

use super::{boxed, peek};
use crate::{Kind, Node, Shared, Value};

pub(crate) const ITEM_BYTES: i64 = size_of::<Dynamic>() as i64;
pub(crate) const KEY_BYTES: i64 = size_of::<smartstring::alias::String>() as i64;
/// A `Dynamic`'s first byte tells what it holds, and this is where the number or the pointer is.
pub(crate) const PAYLOAD: i32 = 8;
/// In a [`Shared`]: the address of its `Dynamic`.
pub(crate) const TARGET: i32 = 8;

pub(crate) struct Layout {
    int: u8,
    float: u8,
    bool: u8,
    array: u8,
    map: u8,
    /// For a type that Rhai does not know: a pointer to a pointer to the value and one to its vtable.
    custom: u8,
    pub bool_payload: i32,
    /// In a `Vec`.
    pub items: i32,
    pub length: i32,
    pub vector_vtable: usize,
    pub node_vtable: usize,
    /// Without it, maps are only ever searched.
    pub small_map: Option<MapLayout>,
}

/// A B-tree whose height is 0 is one leaf, with a row of keys and a row of values.
#[derive(Clone, Copy)]
pub(crate) struct MapLayout {
    /// In the map.
    pub root: i32,
    pub height: i32,
    pub length: i32,
    /// In the leaf.
    pub keys: i32,
    pub values: i32,
}

impl MapLayout {
    /// No leaf is larger, in bytes.
    const LARGEST_LEAF: usize = 1024;

    fn probe() -> Option<Self> {
        let sample =
            |length: usize| -> Map { (0..length).map(|n| (n.to_string().into(), Dynamic::UNIT)).collect() };
        let small = sample(3);
        let (key, value) = small.first_key_value().filter(|_| size_of::<Map>() == 24)?;
        let find =
            |is_it: &dyn Fn(usize) -> bool| [0, 8, 16].into_iter().find(|&at| is_it(Self::word(&small, at)));
        let root = find(&|word| address(key).wrapping_sub(word) < Self::LARGEST_LEAF)?;
        let within = |address: usize| i32::try_from(address.checked_sub(Self::word(&small, root))?).ok();
        let layout = Self {
            root,
            height: find(&|word| word == 0)?,
            length: find(&|word| word == small.len())?,
            keys: within(address(key))?,
            values: within(address(value))?,
        };
        (1..=16).all(|length| layout.describes(&sample(length))).then_some(layout)
    }

    fn describes(self, map: &Map) -> bool {
        let at = |row: i32, place: usize, bytes: i64| {
            Self::word(map, self.root) + row as usize + place * bytes as usize
        };
        let is_one_leaf = map.iter().enumerate().all(|(place, (key, value))| {
            address(key) == at(self.keys, place, KEY_BYTES)
                && address(value) == at(self.values, place, ITEM_BYTES)
        });
        Self::word(map, self.length) == map.len() && is_one_leaf == (Self::word(map, self.height) == 0)
    }

    fn word(map: &Map, offset: i32) -> usize {
        // SAFETY: `probe` goes on only if a map is three words, which are all set in one that is not empty.
        unsafe { word(map, offset) }
    }
}

fn address<T>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

/// # Safety
/// `value` must have an initialised word at that offset.
unsafe fn word<T>(value: &T, offset: i32) -> usize {
    // SAFETY: the caller's promise.
    unsafe { std::ptr::from_ref(value).byte_offset(offset as isize).cast::<usize>().read_volatile() }
}

fn tag(value: &Dynamic) -> u8 {
    // SAFETY: a `Dynamic` is 16 bytes; `probe` gives up unless this one tells its samples apart.
    unsafe { std::ptr::from_ref(value).cast::<u8>().read_volatile() }
}

impl Layout {
    pub fn probe() -> Option<Self> {
        let samples = |n: i64| {
            let array = Dynamic::from_array(Array::with_capacity(n as usize));
            let small =
                [Dynamic::from_int(n), Dynamic::from_float(n as f64), Dynamic::from_bool(n == 1), array];
            let others = [
                boxed(DVec2::splat(n as f64)),
                Dynamic::UNIT,
                n.to_string().into(),
                Map::new().into(),
                'c'.into(),
            ];
            small.into_iter().chain(others).collect::<Vec<_>>()
        };
        let (first, second) = (samples(1), samples(2));
        let tags: Vec<_> = first.iter().map(tag).collect();
        let are_distinct = tags.iter().enumerate().all(|(index, tag)| !tags[..index].contains(tag));
        let is_as_expected = ITEM_BYTES == 16
            && are_distinct
            && second.iter().map(tag).eq(tags.iter().copied())
            && address(peek::<i64>(&first[0])?) == address(&first[0]) + PAYLOAD as usize
            && address(peek::<f64>(&first[1])?) == address(&first[1]) + PAYLOAD as usize;
        if !is_as_expected {
            return None;
        }

        let mut items = Array::with_capacity(7);
        items.resize(3, Dynamic::UNIT);
        let shared = Shared::new(Dynamic::from_array(items));
        let array = peek::<Array>(shared.get())?;
        // SAFETY: a `Vec` is three words and a `Shared` two. A `Dynamic` of 16 bytes that holds a box has it
        // in the aligned word that its tag is not in.
        unsafe {
            let in_vec = |wanted| [0, 8, 16].into_iter().find(|&offset| word(array, offset) == wanted);

            let is_as_expected = word(shared.get(), PAYLOAD) == address(array)
                && word(&shared, TARGET) == address(shared.get())
                && word(&first[7], PAYLOAD) == address(peek::<Map>(&first[7])?)
                && [Value::Array(Shared::new(Dynamic::UNIT)), "text".into(), Value::Cell(Rc::default())]
                    .iter()
                    .all(is_counted);
            is_as_expected.then_some(Self {
                int: tags[0],
                float: tags[1],
                bool: tags[2],
                array: tags[3],
                map: tags[7],
                custom: tags[4],
                bool_payload: (address(peek::<bool>(&first[2])?) - address(&first[2])) as i32,
                items: in_vec(array.as_ptr().addr())?,
                length: in_vec(array.len())?,
                vector_vtable: vtable(DVec2::ONE)?,
                node_vtable: vtable(Node { index: 1, generation: 1 })?,
                small_map: MapLayout::probe(),
            })
        }
    }

    /// The first byte of a `Dynamic` that holds a value of this kind.
    pub fn tag(&self, kind: Kind) -> u8 {
        match kind {
            Kind::Int => self.int,
            Kind::Float => self.float,
            Kind::Bool => self.bool,
            Kind::Array => self.array,
            Kind::Map => self.map,
            _ => self.custom,
        }
    }
}

/// Whether the payload of a value that owns memory first points at the number of its holders.
fn is_counted(value: &Value) -> bool {
    // SAFETY: that word is an `Rc`, which points at its two counts and its value, in some order.
    let count =
        || unsafe { std::ptr::with_exposed_provenance::<usize>(word(value, PAYLOAD)).read_volatile() };
    let (alone, _twins) = (count(), [value.clone(), value.clone()]);
    (alone, count()) == (1, 3)
}

fn vtable<T: Clone + 'static>(sample: T) -> Option<usize> {
    let dynamic = boxed(sample);
    // SAFETY: Rhai keeps such a value as a `Box<Box<dyn Variant>>`, which points at two words.
    let [value, vtable] =
        unsafe { std::ptr::with_exposed_provenance::<[usize; 2]>(word(&dynamic, PAYLOAD)).read_volatile() };
    (value == address(peek::<T>(&dynamic)?)).then_some(vtable)
}

#[cfg(test)]
mod tests {
    #[test]
    fn this_build_has_the_layout_that_the_compiler_needs() {
        assert!(super::Layout::probe().is_some_and(|layout| layout.small_map.is_some()));
    }
}
