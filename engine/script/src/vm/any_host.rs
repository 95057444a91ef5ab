//! A boxed [`Host`] that can be downcast with no virtual call, as each of the host's functions does that first.
#![allow(unsafe_code)]

use std::any::TypeId;

use crate::Host;

pub(super) struct AnyHost {
    host: Box<dyn Host>,
    /// That of what is in the box.
    type_id: TypeId,
}

impl AnyHost {
    pub fn new<H: Host>(host: H) -> Self {
        Self { host: Box::new(host), type_id: TypeId::of::<H>() }
    }

    #[inline(always)]
    pub fn get(&self) -> &dyn Host {
        &*self.host
    }

    #[inline(always)]
    pub fn downcast<H: Host>(&self) -> Option<&H> {
        // SAFETY: `new` boxed an `H`, and the box is never replaced.
        (self.type_id == TypeId::of::<H>()).then(|| unsafe { &*std::ptr::from_ref(self.get()).cast::<H>() })
    }
}
