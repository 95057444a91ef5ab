//! Node handles, as generational indices.

use std::fmt;
use std::num::NonZeroU64;

/// A handle to a node, as a generational index: it never refers to another node that later reuses the slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct NodeId(NonZeroU64);

impl NodeId {
    /// The low bit of the generation, which fills the upper half and starts at 1.
    const GENERATION: NonZeroU64 = NonZeroU64::new(1 << 32).unwrap();

    pub(crate) fn first_in_slot(index: usize) -> Self {
        Self(Self::GENERATION | index as u64)
    }

    pub(crate) fn next_in_slot(self) -> Self {
        self.0.checked_add(Self::GENERATION.get()).map_or(Self::first_in_slot(self.index()), Self)
    }

    /// Dense, for side tables: always below [`Tree::slot_count`](crate::Tree::slot_count).
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as u32 as usize
    }

    /// Never 0. The low 32 bits are the index.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// `None` for 0.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}v{}", self.index(), self.0.get() >> 32)
    }
}
