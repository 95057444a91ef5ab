#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::mem::{ManuallyDrop, MaybeUninit};

use super::{Kind, Value};

/// Where a value lives: a field, an argument or a variable. Machine code points at slots, and scripts
/// re-enter, so no reference to what is inside one outlives a call of a safe method.
#[derive(Default)]
#[repr(transparent)]
pub struct Slot(UnsafeCell<Value>);

/// A value is moved in and out a word at a time. Left to itself the compiler loads two words at once, and
/// such a load stalls for a long while after the single stores that have just made the value.
type Word = MaybeUninit<u64>;

impl Slot {
    #[inline]
    pub fn new(value: Value) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// A bitwise copy, which must not be dropped while the slot still holds the value.
    #[inline(always)]
    fn bits(&self) -> ManuallyDrop<Value> {
        let first = self.0.get().cast::<Word>();
        // SAFETY: a value is three words, and these are those of a valid one.
        unsafe {
            std::mem::transmute([
                first.read_volatile(),
                first.add(1).read_volatile(),
                first.add(2).read_volatile(),
            ])
        }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        // SAFETY: the reference ends within this expression, which cannot reach the slot again.
        unsafe { self.peek() }.kind()
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        let bits = self.bits();
        if bits.kind().owns() { Value::clone(&bits) } else { ManuallyDrop::into_inner(bits) }
    }

    #[inline(always)]
    pub(crate) fn as_int(&self) -> Option<i64> {
        // SAFETY: as in `kind`.
        if let Value::Int(int) = *unsafe { self.peek() } { Some(int) } else { None }
    }

    #[inline(always)]
    pub(crate) fn as_bool(&self) -> Option<bool> {
        // SAFETY: as in `kind`.
        if let Value::Bool(bool) = *unsafe { self.peek() } { Some(bool) } else { None }
    }

    #[inline(always)]
    pub fn take(&self) -> Value {
        let bits = self.bits();
        // SAFETY: the value has moved out, and the slot's tag now says `()`, which has no payload.
        unsafe { self.0.get().cast::<u64>().write(Kind::Unit as u64) };
        ManuallyDrop::into_inner(bits)
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        let old = self.kind().owns().then(|| self.take());
        self.fill(value);
        if let Some(old) = old {
            drop(old);
        }
    }

    /// Sets a slot that is known to own nothing. If it does, that leaks.
    #[inline(always)]
    pub(crate) fn fill(&self, value: Value) {
        // SAFETY: a value is three words, and nothing refers to the one that these replace.
        unsafe {
            let ([tag, low, high], first) =
                (std::mem::transmute::<Value, [Word; 3]>(value), self.0.get().cast::<Word>());
            first.write_volatile(tag);
            first.add(1).write_volatile(low);
            first.add(2).write_volatile(high);
        }
    }

    /// # Safety
    /// The slot must not change while the reference is in use.
    #[inline(always)]
    pub(crate) unsafe fn peek(&self) -> &Value {
        // SAFETY: the caller's promise.
        unsafe { &*self.0.get() }
    }

    /// # Safety
    /// Nothing else may look at the slot while the reference is in use.
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "a slot is a cell")]
    pub(crate) unsafe fn peek_mut(&self) -> &mut Value {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.0.get() }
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
