use std::ops::{BitAnd, BitOr};

/// A [`Value`](super::Value)'s tag, in the order of its variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    Unit,
    Bool,
    Int,
    Float,
    Vector,
    Node,
    Char,
    Handle,
    Text,
    Array,
    Map,
    Other,
    Closure,
    Cell,
}

impl Kind {
    /// Kinds from this one on own memory.
    pub const FIRST_OWNING: Self = Self::Text;

    const ALL: [Self; 14] = {
        use Kind::*;
        [Unit, Bool, Int, Float, Vector, Node, Char, Handle, Text, Array, Map, Other, Closure, Cell]
    };

    #[inline(always)]
    pub fn owns(self) -> bool {
        self as u8 >= Self::FIRST_OWNING as u8
    }

    pub fn has_length(self) -> bool {
        matches!(self, Self::Text | Self::Array | Self::Map)
    }

    pub const fn only(self) -> Kinds {
        Kinds(1 << self as u8)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u16);

impl Kinds {
    pub const fn is_only(self, kind: Kind) -> bool {
        self.0 == kind.only().0
    }

    pub const NONE: Self = Self(0);
    /// Everything that a script can see.
    pub const ANY: Self = Self((1 << Kind::Cell as u8) - 1);
    pub const NUMBER: Self = Kind::Int.only().with(Kind::Float);
    pub const OWNING: Self = Self(u16::MAX << Kind::FIRST_OWNING as u8);

    pub const fn with(self, kind: Kind) -> Self {
        Self(self.0 | kind.only().0)
    }

    #[inline(always)]
    pub fn add(&mut self, kind: Kind) {
        *self = self.with(kind);
    }

    #[inline]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }

    pub fn single(self) -> Option<Kind> {
        self.0.is_power_of_two().then(|| Kind::ALL[self.0.trailing_zeros() as usize])
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Kinds> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kinds>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
