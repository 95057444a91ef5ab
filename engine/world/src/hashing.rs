//! Hashing of floats by their bits, so that all game state can be `Hash`.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use glam::DVec2;

/// Like `Hash`, for floats and things made of them.
pub trait HashBits {
    fn hash_bits<H: Hasher>(&self, state: &mut H);
}

impl HashBits for f64 {
    fn hash_bits<H: Hasher>(&self, state: &mut H) {
        self.to_bits().hash(state);
    }
}

impl HashBits for DVec2 {
    fn hash_bits<H: Hasher>(&self, state: &mut H) {
        self.x.hash_bits(state);
        self.y.hash_bits(state);
    }
}

impl<T: HashBits> HashBits for Option<T> {
    fn hash_bits<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash_bits(state);
    }
}

impl<T: HashBits> HashBits for [T] {
    fn hash_bits<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|item| item.hash_bits(state));
    }
}

impl<T: HashBits + ?Sized> HashBits for Rc<T> {
    fn hash_bits<H: Hasher>(&self, state: &mut H) {
        (**self).hash_bits(state);
    }
}

/// Implements `Hash` for a struct: `impl_hash!(Ball { name, bounces; floats: position, radius })`.
/// A field that is left out does not compile, unless it is listed last, after `; cached:`.
#[macro_export]
macro_rules! impl_hash {
    ($type:ty { $($plain:ident),* ; floats: $($float:ident),* $(,)? $(; cached: $($cached:ident),*)? }) => {
        impl ::std::hash::Hash for $type {
            fn hash<H: ::std::hash::Hasher>(&self, state: &mut H) {
                use $crate::HashBits as _;
                let Self { $($plain,)* $($float,)* $($($cached: _,)*)? } = self;
                $(::std::hash::Hash::hash($plain, state);)*
                $($float.hash_bits(state);)*
            }
        }
    };
}
