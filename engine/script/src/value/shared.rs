//! Rhai copies an array or map wherever it is assigned or passed. Sharing it until one holder changes it
//! means the same and costs nothing, for scripts and for snapshots alike.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ptr::NonNull;
use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::Value;
use super::dynamic::peek;

/// A copy-on-write `Dynamic`, or a view of something inside one.
///
/// What `owner` holds changes only when no other `Shared` has it, so `target` stays valid.
#[derive(Clone)]
#[repr(C)]
pub struct Shared {
    owner: Rc<UnsafeCell<Dynamic>>,
    target: NonNull<Dynamic>,
}

impl Shared {
    pub(crate) fn new(dynamic: Dynamic) -> Self {
        let owner = Rc::new(UnsafeCell::new(dynamic));
        Self { target: NonNull::from(&*owner).cast(), owner }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &Dynamic {
        // SAFETY: `target` lies within what `owner` keeps alive and unchanged while `self` is borrowed.
        unsafe { self.target.as_ref() }
    }

    /// What `find` picks from inside, uncopied.
    #[inline(always)]
    pub(crate) fn view(&self, find: impl FnOnce(&Dynamic) -> Option<&Dynamic>) -> Option<Value> {
        let inner = find(self.get())?;
        Some(Value::classify(inner, || Self { target: inner.into(), owner: self.owner.clone() }))
    }

    #[inline(always)]
    pub fn item(&self, index: usize) -> Option<Value> {
        self.view(|array| peek::<Array>(array)?.get(index))
    }

    /// Puts an array's item, uncopied, in a slot that owns nothing.
    #[inline(always)]
    pub(crate) fn put_item(&self, index: usize, slot: &super::Slot) {
        if let Some(item) = peek::<Array>(self.get()).and_then(|array| array.get(index)) {
            // SAFETY: it has just been found inside.
            unsafe { self.put_view(item, slot) };
        }
    }

    /// Each common kind is written straight to the slot, which is quicker than choosing a value and moving it.
    ///
    /// # Safety
    /// `item` must be inside this value.
    #[inline(always)]
    pub(crate) unsafe fn put_view(&self, item: &Dynamic, slot: &super::Slot) {
        let view = || Self { target: item.into(), owner: self.owner.clone() };
        if item.is_map() {
            slot.fill(Value::Map(view()));
        } else if item.is_array() {
            slot.fill(Value::Array(view()));
        } else if let Some(text) = peek::<rhai::ImmutableString>(item) {
            slot.fill(Value::Text(text.clone()));
        } else if let Some(&int) = peek(item) {
            slot.fill(Value::Int(int));
        } else {
            slot.fill(Value::classify(item, view));
        }
    }

    #[inline]
    fn is_view(&self) -> bool {
        self.target.as_ptr() != self.owner.get()
    }

    pub(crate) fn is_view_into(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.owner, &other.owner) && self.is_view()
    }

    /// All that it keeps alive, which for a view is more than it shows.
    pub(crate) fn whole(&self) -> &Dynamic {
        // SAFETY: as in `get`.
        unsafe { &*self.owner.get() }
    }

    /// Whether both are the same copy, which then cannot differ.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.target == other.target
    }

    #[inline]
    pub(crate) fn holders(&self) -> usize {
        Rc::strong_count(&self.owner)
    }

    #[inline]
    pub(crate) fn is_unique(&self) -> bool {
        self.holders() == 1
    }

    #[inline]
    pub(crate) fn detach(&mut self) {
        if self.is_view() {
            *self = Self::new(self.get().clone());
        }
    }

    #[inline]
    pub(crate) fn make_mut(&mut self) -> &mut Dynamic {
        if !self.is_unique() || self.is_view() {
            *self = Self::new(self.get().clone());
        }
        self.get_mut().expect("it has just been made its own")
    }

    /// The value, if changing it needs no copy.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> Option<&mut Dynamic> {
        // SAFETY: nothing else has `owner`, and `self` stays borrowed for as long as the result.
        (self.is_unique() && !self.is_view()).then(|| unsafe { &mut *self.owner.get() })
    }

    pub(crate) fn into_owned(mut self) -> Dynamic {
        self.get_mut().map(Dynamic::take).unwrap_or_else(|| self.get().clone())
    }
}
