//! What the compiler knows of a value.

use crate::ir::BinaryOp;
use crate::{Kind, Kinds};

/// The kinds that live in registers.
pub(super) const PLAIN: Kinds =
    Kinds::NUMBER.with(Kind::Unit).with(Kind::Bool).with(Kind::Vector).with(Kind::Node).with(Kind::Char);

/// `possible` spares tests, and `likely` chooses the cases to do in place. Neither decides whether a pointer
/// is followed: a tag always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Type {
    pub possible: Kinds,
    pub likely: Kinds,
}

impl Type {
    pub const NEVER: Self = Self::of(Kinds::NONE);
    pub const ANY: Self = Self::of(Kinds::ANY);

    pub const fn of(kinds: Kinds) -> Self {
        Self { possible: kinds, likely: kinds }
    }

    pub const fn exactly(kind: Kind) -> Self {
        Self::of(kind.only())
    }

    /// Anything, but probably one of these. `()` is what a value is until it is set, and so hints at nothing.
    pub fn probably(likely: Kinds) -> Self {
        if likely.is_within(Kind::Unit.only()) { Self::ANY } else { Self { possible: Kinds::ANY, likely } }
    }

    pub fn or(self, other: Self) -> Self {
        Self { possible: self.possible | other.possible, likely: self.likely | other.likely }
    }

    /// Its kind, if that is certain and lives in registers.
    pub fn plain(self) -> Option<Kind> {
        self.possible.single().filter(|&kind| PLAIN.contains(kind))
    }

    pub fn may_own(self) -> bool {
        self.possible.meets(Kinds::OWNING)
    }

    /// Whether nothing hints at its kind.
    pub fn is_unknown(self) -> bool {
        self.likely == Kinds::ANY
    }
}

/// The kind of `a op b`, for the cases that machine code does itself.
pub(super) fn inline_result(op: BinaryOp, a: Kind, b: Kind) -> Option<Kind> {
    use BinaryOp::*;
    use Kind::{Bool, Char, Float, Int, Node, Vector};
    match (a, op, b) {
        (Int | Float, _, Int | Float) | (Char, _, Char) if op.is_comparison() => Some(Bool),
        (
            Int,
            Add | Subtract | Multiply | Divide | Remainder | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor,
            Int,
        ) => Some(Int),
        (Int, _, Int) => None,
        (Int | Float, Add | Subtract | Multiply | Divide | Remainder | Power, Int | Float) => Some(Float),
        (Vector, Add | Subtract | Multiply | Divide, Vector) | (Vector, Multiply | Divide, Int | Float) => {
            Some(Vector)
        }
        (Int | Float, Multiply, Vector) => Some(Vector),
        (Bool, BitAnd | BitOr | BitXor, Bool) => Some(Bool),
        (Bool | Vector | Node, Equal | NotEqual, _) if a == b => Some(Bool),
        _ => None,
    }
}

/// Every kind that `a op b` can give. It is empty where that is always an error.
pub(super) fn result_kinds(op: BinaryOp, a: Kinds, b: Kinds) -> Kinds {
    use BinaryOp::*;
    use Kind::{Array, Char, Float, Int, Map, Other, Text};
    let of_pair = |a: Kind, b: Kind| match (a, op, b) {
        _ if op.is_comparison() => Kind::Bool.only(),
        (_, Range | RangeInclusive, _) => Other.only(),
        (Int, Power, Int) => Int.only(),
        (Other, Add, Other | Text | Char) | (Text, Add, Other) => Other.only().with(Text),
        (Text, Add | Subtract, _) | (_, Add, Text) | (Char, Add, Char) => Text.only(),
        (Array, Add, Array) | (Map, Add, Map) => a.only(),
        (Other, Subtract, Other)
        | (Other, Multiply | Divide, Other | Int | Float)
        | (Int | Float, Multiply, Other) => Other.only(),
        _ => inline_result(op, a, b).map_or(Kinds::NONE, Kind::only),
    };
    a.iter().flat_map(|a| b.iter().map(move |b| of_pair(a, b))).collect()
}

/// The pairs of kinds for which to do `a op b` in place, the likeliest first.
pub(super) fn inline_cases(op: BinaryOp, a: Type, b: Type) -> Vec<[Kind; 2]> {
    /// More would cost more to compile than they save.
    const MOST: usize = 3;
    let mut pairs: Vec<_> = a.likely.iter().flat_map(|x| b.likely.iter().map(move |y| [x, y])).collect();
    pairs.retain(|&[x, y]| inline_result(op, x, y).is_some());
    // Like goes with like, and a vector is scaled by a float.
    pairs.sort_by_key(|&pair| match pair {
        [Kind::Int, Kind::Int] | [Kind::Float, Kind::Float] => 0,
        [Kind::Vector, Kind::Float] => 1,
        [x, y] if x == y => 2,
        _ => 3,
    });
    pairs.truncate(MOST);
    pairs
}
