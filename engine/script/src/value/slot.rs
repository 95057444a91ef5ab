#![allow(unsafe_code)]

use std::cell::Cell;

use super::{Kind, Value};

/// Where a value lives: a field, an argument or a variable. Machine code points at slots, and scripts
/// re-enter, so Rust never keeps a reference to what is inside one.
#[derive(Default)]
#[repr(transparent)]
pub struct Slot(Cell<Value>);

impl Slot {
    #[inline]
    pub fn new(value: Value) -> Self {
        Self(Cell::new(value))
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        // SAFETY: the reference ends within this expression, which cannot reach the slot again.
        unsafe { &*self.0.as_ptr() }.kind()
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        // SAFETY: as in `kind`; cloning a value only copies bits and counts references.
        unsafe { &*self.0.as_ptr() }.copy()
    }

    #[inline(always)]
    pub fn as_int(&self) -> Option<i64> {
        // SAFETY: as in `kind`.
        if let Value::Int(int) = *unsafe { &*self.0.as_ptr() } { Some(int) } else { None }
    }

    #[inline(always)]
    pub fn take(&self) -> Value {
        // SAFETY: the value moves out, and the slot's tag then says `()`, which has no payload. Writing only
        // the tag spares a copy. No reference into the slot outlives a call of its methods.
        unsafe {
            let value = self.0.as_ptr().read();
            self.0.as_ptr().cast::<u64>().write(Kind::Unit as u64);
            value
        }
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        self.0.replace(value).discard();
    }

    /// Sets a slot that is known to own nothing. If it does, that leaks.
    #[inline(always)]
    pub(crate) fn fill(&self, value: Value) {
        std::mem::forget(self.0.replace(value));
    }

    /// # Safety
    /// The slot must not change while the reference is in use.
    #[inline(always)]
    pub(crate) unsafe fn peek(&self) -> &Value {
        // SAFETY: the caller's promise.
        unsafe { &*self.0.as_ptr() }
    }

    /// # Safety
    /// Nothing else may look at the slot while the reference is in use.
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "a slot is a cell")]
    pub(crate) unsafe fn peek_mut(&self) -> &mut Value {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.0.as_ptr() }
    }

    /// Runs `work` on the value, during which the slot holds `()`.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut Value) -> R) -> R {
        let mut value = self.take();
        let result = work(&mut value);
        self.fill(value);
        result
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}
