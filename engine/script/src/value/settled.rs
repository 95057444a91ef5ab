//! Values that a unit computes once.
#![allow(unsafe_code)]

use std::cell::OnceCell;

use crate::{Slot, Value};

/// A constant's value, or a field's default.
#[derive(Default)]
pub struct Settled(OnceCell<Slot>);

impl Settled {
    #[inline]
    pub fn get(&self) -> Option<&Value> {
        // SAFETY: the slot changes only in `empty`, once nothing can reach its unit.
        self.0.get().map(|slot| unsafe { slot.peek() })
    }

    pub(crate) fn set(&self, value: Value) {
        let _ = self.0.set(Slot::new(value.detached()));
    }

    /// Only once nothing can reach its unit.
    pub(crate) fn empty(&self) {
        self.0.get().inspect(|slot| slot.set(Value::Unit));
    }
}
