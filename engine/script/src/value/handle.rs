//! What a script holds of the host's objects.

/// A handle to one of the host's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Node {
    /// Dense, so that it can index a table.
    pub index: u32,
    pub generation: u32,
}

impl Node {
    /// As machine code holds it, with the index in the low half.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// A handle to any other object of the host, such as `input` or a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub kind: &'static HandleKind,
    pub id: u64,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct HandleKind {
    pub name: &'static str,
}
