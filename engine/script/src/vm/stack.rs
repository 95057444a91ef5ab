//! The slots that calls use for their arguments, locals and intermediate values.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem::MaybeUninit;

use crate::{Shared, Slot, Value, limits};

/// The most slots that one call uses. A function that would need more is interpreted.
pub(crate) const FRAME_SLOTS: usize = 1024;

/// A call's frame is its result, then its inputs, then whatever it works with. Slots from `top` on own
/// nothing, so machine code overwrites them without looking.
pub(crate) struct ValueStack {
    /// Room for the deepest calls, each with a frame and one in between that Rust uses. Pages that are
    /// never reached are never backed by memory.
    slots: Box<[MaybeUninit<Slot>]>,
    /// An address and not a count, so that a call from machine code sets it without dividing.
    top: Cell<usize>,
}

thread_local! {
    /// The slots of the last stack that was dropped. Memory that is used again has to be zeroed page by page,
    /// which takes longer than most game tests.
    static SPARE: Cell<Option<Box<[MaybeUninit<Slot>]>>> = const { Cell::new(None) };
}

impl Drop for ValueStack {
    fn drop(&mut self) {
        if self.used() == 0 && !std::thread::panicking() {
            let _ = SPARE.try_with(|spare| spare.set(Some(std::mem::take(&mut self.slots))));
        }
    }
}

impl ValueStack {
    pub fn new() -> Self {
        let fresh = || Box::new_zeroed_slice((limits::CALL_DEPTH + 2) * 2 * FRAME_SLOTS);
        let slots = SPARE.take().unwrap_or_else(fresh);
        Self { top: Cell::new(slots.as_ptr().addr()), slots }
    }

    #[inline(always)]
    fn used(&self) -> usize {
        (self.top.get() - self.slots.as_ptr().addr()) / size_of::<Slot>()
    }

    #[inline(always)]
    fn all(&self) -> &[Slot] {
        // SAFETY: zeroed bytes are a slot that holds `()`, whose tag is 0.
        unsafe { self.slots.assume_init_ref() }
    }

    #[inline(always)]
    pub fn free(&self) -> &[Slot] {
        &self.all()[self.used()..]
    }

    /// Lends `count` slots, and empties them afterwards.
    #[inline]
    pub fn with_slots<R>(&self, count: usize, work: impl FnOnce(&[Slot]) -> R) -> R {
        let slots = &self.free()[..count];
        let result = self.preserving_top(|| {
            self.top.set(slots.as_ptr_range().end.addr());
            work(slots)
        });
        slots.iter().for_each(|slot| slot.set(Value::Unit));
        result
    }

    #[inline(always)]
    pub fn preserving_top<R>(&self, work: impl FnOnce() -> R) -> R {
        let top = self.top.get();
        let result = work();
        self.top.set(top);
        result
    }

    /// The `count` slots from `frame` on, which are taken to be the last in use.
    ///
    /// # Safety
    /// They must be slots of this stack.
    #[inline(always)]
    pub unsafe fn claim(&self, frame: *const Slot, count: usize) -> &[Slot] {
        // SAFETY: the caller's promise.
        let slots = unsafe { std::slice::from_raw_parts(frame, count) };
        self.top.set(slots.as_ptr_range().end.addr());
        slots
    }

    /// Gives each local that holds an item of `whole` its own copy, as Rhai would have at once, so that
    /// `whole` can be changed without being copied itself.
    pub fn detach_views(&self, whole: &Shared) {
        for slot in self.all()[..self.used()].iter().filter(|slot| slot.kind().owns()) {
            slot.with(|value| {
                if value.shared().is_some_and(|shared| shared.is_view_into(whole)) {
                    *value = std::mem::take(value).detached();
                }
            });
        }
    }
}
