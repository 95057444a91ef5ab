//! The operators.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Plus,
    Not,
}

impl UnaryOp {
    pub(crate) const ALL: [(Self, &str); 3] = [(Self::Negate, "-"), (Self::Plus, "+"), (Self::Not, "!")];

    pub fn symbol(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Range,
    RangeInclusive,
}

impl BinaryOp {
    pub(crate) const ALL: [(Self, &str); 19] = [
        (Self::Add, "+"),
        (Self::Subtract, "-"),
        (Self::Multiply, "*"),
        (Self::Divide, "/"),
        (Self::Remainder, "%"),
        (Self::Power, "**"),
        (Self::ShiftLeft, "<<"),
        (Self::ShiftRight, ">>"),
        (Self::BitAnd, "&"),
        (Self::BitOr, "|"),
        (Self::BitXor, "^"),
        (Self::Equal, "=="),
        (Self::NotEqual, "!="),
        (Self::Less, "<"),
        (Self::LessOrEqual, "<="),
        (Self::Greater, ">"),
        (Self::GreaterOrEqual, ">="),
        (Self::Range, ".."),
        (Self::RangeInclusive, "..="),
    ];

    pub fn symbol(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// `<`, `<=`, `>` or `>=`.
    pub fn is_ordering(self) -> bool {
        (Self::Less as u8..=Self::GreaterOrEqual as u8).contains(&(self as u8))
    }

    pub fn is_comparison(self) -> bool {
        (Self::Equal as u8..=Self::GreaterOrEqual as u8).contains(&(self as u8))
    }
}
