//! The inferred type of a value: what is known of it before the game runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_script::api::Parameter;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Kind, Kinds, Native, Position, Text, Value};

use super::nodes::Nodes;

#[derive(Clone)]
pub(crate) struct Known {
    /// The value certainly has one of these kinds.
    pub kinds: Kinds,
    /// A hint that the value is meant to be a float. Only warnings may rely on it.
    pub is_floating: bool,
    /// A hint that the value is meant to be an integer. Only warnings may rely on it.
    pub is_whole: bool,
    pub detail: Detail,
    pub position: Position,
}

#[derive(Clone)]
pub(crate) enum Detail {
    None,
    Value(Value),
    /// The name of a handle's type, such as `input`.
    Handle(Text),
    Nodes(Rc<Nodes>),
    /// The entries of a map, or with empty keys the items of an array.
    Parts(Rc<[(Text, Known)]>),
    /// A map with no keys but these. An optional key's type includes `()`.
    Keys(Rc<BTreeMap<Text, Known>>),
    /// The item type of an array or a range.
    Items(Rc<Known>),
    /// A variable that starts as `()`, and is not seen to be assigned anything else.
    Unset,
    /// The task that `on` returns, which never finishes.
    Listener,
    /// A closure, by its function index in the script being checked.
    Closure(usize),
    /// The result of the integer division at that position, which dropped a fraction.
    Truncated {
        division: Position,
        quotient: Quotient,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quotient {
    /// A division of two literals.
    Literal { is_zero: bool },
    /// A ratio, as in `hp / max_hp`.
    Share,
    /// A division by a constant, which may be a ratio (`hp / 100`) or a step (`score / 100`).
    Unclear,
}

impl Known {
    pub fn anything() -> Self {
        Self::of(Kinds::ANY)
    }

    pub fn of(kinds: Kinds) -> Self {
        Self {
            kinds,
            is_floating: kinds == Kind::Float.only(),
            is_whole: kinds == Kind::Int.only(),
            detail: Detail::None,
            position: Position::NONE,
        }
    }

    /// The bottom type: that of an empty array's items, or of a `return` expression.
    pub fn never() -> Self {
        Self::of(Kinds::NONE)
    }

    pub fn or_anything(self) -> Self {
        if self.kinds == Kinds::NONE { Self::anything() } else { self }
    }

    pub fn is_nothing(&self) -> bool {
        self.kinds == Kind::Unit.only()
    }

    pub fn unless_unset(self) -> Self {
        if matches!(self.detail, Detail::Unset) { Self::anything() } else { self }
    }

    pub fn with(kind: Kind, detail: Detail) -> Self {
        Self { detail, ..Self::of(kind.only()) }
    }

    pub fn literal(value: &Value) -> Self {
        match value {
            Value::Handle(handle) => Self::with(Kind::Handle, Detail::Handle(handle.kind.name.into())),
            _ => Self::with(value.kind(), Detail::Value(value.clone())),
        }
    }

    pub fn node(nodes: impl Into<Rc<Nodes>>) -> Self {
        Self::with(Kind::Node, Detail::Nodes(nodes.into()))
    }

    pub fn returned_by(native: &Native) -> Self {
        match native.returns.single() {
            Some(Kind::Handle) => {
                Self::with(Kind::Handle, Detail::Handle(native.returns_name.as_str().into()))
            }
            _ if native.returns_name == "[node]" => Self::array_of(Self::of(Kind::Node.only())),
            _ => Self::of(native.returns),
        }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    /// The type once the value is bound to a name. A named `()` or `""` is a placeholder that code tests before use.
    pub fn named(self) -> Self {
        match &self.detail {
            _ if self.is_nothing() => Self::anything(),
            Detail::Value(Value::Text(text)) if text.is_empty() => Self::of(self.kinds),
            Detail::Truncated { quotient: Quotient::Literal { .. }, .. } => Self::of(self.kinds),
            _ => self,
        }
    }

    /// The type of a value that may turn out to be anything. Only the int and float hints remain.
    pub fn loosely(self) -> Self {
        Self { is_floating: self.is_floating, is_whole: self.is_whole, ..Self::anything() }
    }

    /// The type of a value whose contents may be mutated.
    pub fn changed(self) -> Self {
        match self.detail {
            Detail::Value(_) | Detail::Parts(_) | Detail::Keys(_) | Detail::Items(_) => Self::of(self.kinds),
            _ => self,
        }
    }

    /// The value's only kind, ignoring `()`, which code tests for before use.
    pub fn kind(&self) -> Option<Kind> {
        let mut kinds = self.kinds.iter().filter(|&kind| kind != Kind::Unit);
        kinds.next().filter(|_| kinds.next().is_none())
    }

    pub fn value(&self) -> Option<&Value> {
        if let Detail::Value(value) = &self.detail { Some(value) } else { None }
    }

    pub fn text(&self) -> Option<&Text> {
        if let Some(Value::Text(text)) = self.value() { Some(text) } else { None }
    }

    pub fn may_fit(&self, parameter: &Parameter) -> bool {
        match &self.detail {
            Detail::Value(value) => parameter.accepts(value),
            Detail::Handle(name) if parameter.kinds == Kind::Handle.only() => *name == parameter.type_name,
            Detail::Listener if parameter.kinds == Kind::Handle.only() => parameter.type_name == "task",
            _ => self.kinds.meets(parameter.kinds),
        }
    }

    /// The type's name in diagnostics.
    pub fn type_name(&self) -> &str {
        if let Detail::Handle(name) = &self.detail {
            return name;
        }
        match self.kind() {
            _ if matches!(self.detail, Detail::Listener) => "task",
            None if self.kinds == Kind::Unit.only() => "()",
            None if self.kinds == Kinds::NUMBER => "number",
            Some(Kind::Bool) => "bool",
            Some(Kind::Int) => "int",
            Some(Kind::Float) => "float",
            Some(Kind::Vector) => "vec2",
            Some(Kind::Node) => "node",
            Some(Kind::Char) => "char",
            Some(Kind::Text) => "string",
            Some(Kind::Array) => "array",
            Some(Kind::Map) => "map",
            Some(Kind::Closure) => "function",
            Some(Kind::Other) => "color",
            _ => "any",
        }
    }

    pub fn of_operator(op: BinaryOp, left: &Self, right: &Self) -> Self {
        use BinaryOp::{Add, Divide, Multiply, Power, Remainder, Subtract};
        use Kind::{Float, Int, Text, Vector};
        if op.is_comparison() {
            return Self::of(Kind::Bool.only());
        }
        if !matches!(op, Add | Subtract | Multiply | Divide | Remainder | Power) {
            return Self::anything();
        }
        let kind = match (left.kinds.single(), right.kinds.single()) {
            (Some(Int), Some(Int)) => Int,
            (Some(Int | Float), Some(Int | Float)) => Float,
            (Some(Vector), Some(Int | Float | Vector)) | (Some(Int | Float), Some(Vector)) => Vector,
            (Some(Text), Some(Text | Int | Float)) if op == Add => Text,
            _ => {
                let (is_floating, is_whole) =
                    (left.is_floating || right.is_floating, left.is_whole && right.is_whole);
                return Self { is_floating, is_whole, ..Self::anything() };
            }
        };
        Self::of(kind.only())
    }
}
