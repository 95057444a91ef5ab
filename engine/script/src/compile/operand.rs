//! Where a value is.

use cranelift_codegen::ir;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};

use super::types::Type;
use crate::{Kind, Slot, Value};

pub(super) type Register = ir::Value;

pub(super) const SLOT_BYTES: i32 = size_of::<Slot>() as i32;
/// Where a slot's payload starts, after its tag. For a kind that owns memory, it first points at its count.
pub(super) const PAYLOAD: i32 = 8;

#[derive(Clone, Copy)]
pub(super) enum Plain {
    Unit,
    Bool(Register),
    Int(Register),
    Float(Register),
    Vector(Register, Register),
    Node(Register),
    Char(Register),
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub base: Register,
    pub offset: i32,
}

#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Plain(Plain),
    /// In a slot of the frame, and to be emptied or moved out by whatever uses it.
    Owned {
        slot: usize,
        ty: Type,
    },
    /// In a local or a field. `sample` is what that holds now, as a hint.
    Borrowed {
        address: Address,
        ty: Type,
        sample: Option<&'a Slot>,
    },
    Constant(&'a Value),
}

impl Plain {
    pub fn kind(self) -> Kind {
        match self {
            Self::Unit => Kind::Unit,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Float(_) => Kind::Float,
            Self::Vector(..) => Kind::Vector,
            Self::Node(_) => Kind::Node,
            Self::Char(_) => Kind::Char,
        }
    }

    pub fn registers(self) -> impl Iterator<Item = Register> {
        let pair = match self {
            Self::Unit => [None, None],
            Self::Bool(only) | Self::Int(only) | Self::Float(only) | Self::Node(only) | Self::Char(only) => {
                [Some(only), None]
            }
            Self::Vector(x, y) => [Some(x), Some(y)],
        };
        pair.into_iter().flatten()
    }

    /// A value of that kind, from its registers by their place and type.
    pub fn build(kind: Kind, mut register: impl FnMut(usize, ir::Type) -> Register) -> Self {
        match kind {
            Kind::Bool => Self::Bool(register(0, I8)),
            Kind::Int => Self::Int(register(0, I64)),
            Kind::Float => Self::Float(register(0, F64)),
            Kind::Vector => Self::Vector(register(0, F64), register(1, F64)),
            Kind::Node => Self::Node(register(0, I64)),
            Kind::Char => Self::Char(register(0, I32)),
            _ => Self::Unit,
        }
    }
}

impl Operand<'_> {
    pub const UNIT: Self = Self::Plain(Plain::Unit);

    pub fn ty(self) -> Type {
        match self {
            Self::Plain(plain) => Type::exactly(plain.kind()),
            Self::Owned { ty, .. } | Self::Borrowed { ty, .. } => ty,
            Self::Constant(value) => Type::exactly(value.kind()),
        }
    }

    /// Its registers, where it has been narrowed to a kind that has them.
    pub fn plain(self) -> Plain {
        if let Self::Plain(plain) = self { plain } else { Plain::Unit }
    }

    /// A value that it has had.
    pub fn sample(self) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Borrowed { sample, .. } => sample.map(Slot::get),
            _ => None,
        }
    }
}
