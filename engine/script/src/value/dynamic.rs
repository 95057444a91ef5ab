//! Getting Rust values into and out of Rhai's `Dynamic`.
#![allow(unsafe_code)]

use rhai::Dynamic;

/// The `T` that `dynamic` holds. Rhai only offers a guard, which cannot be followed into nested values.
#[inline(always)]
pub(crate) fn peek<T: Clone + 'static>(dynamic: &Dynamic) -> Option<&T> {
    if dynamic.is_shared() {
        return None;
    }
    let guard = dynamic.read_lock::<T>()?;
    // SAFETY: for a value that is not one of Rhai's shared cells, the guard is a plain reference into it.
    Some(unsafe { &*std::ptr::from_ref::<T>(&guard) })
}

/// As [`peek`], to change it.
#[inline(always)]
pub(crate) fn peek_mut<T: Clone + 'static>(dynamic: &mut Dynamic) -> Option<&mut T> {
    if dynamic.is_shared() {
        return None;
    }
    let mut guard = dynamic.write_lock::<T>()?;
    // SAFETY: as in `peek`.
    Some(unsafe { &mut *std::ptr::from_mut::<T>(&mut guard) })
}

/// Never inlined, so that each type is boxed with one vtable, which machine code recognises.
#[inline(never)]
pub(crate) fn boxed<T: Clone + 'static>(value: T) -> Dynamic {
    Dynamic::from(value)
}
