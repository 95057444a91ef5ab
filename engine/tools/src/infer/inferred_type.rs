//! The inferred type of a value: what is known of it before the game runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_script::api::Parameter;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Kind, Kinds, Native, Position, Text, Value};

use super::nodes::NodeSet;

#[derive(Clone)]
pub(crate) struct InferredType {
    /// The value certainly has one of these kinds.
    pub kinds: Kinds,
    /// A hint that the value is meant to be a float. Only warnings may rely on it.
    pub float_hint: bool,
    /// A hint that the value is meant to be an integer. Only warnings may rely on it.
    pub int_hint: bool,
    pub detail: TypeDetail,
    pub position: Position,
}

#[derive(Clone)]
pub(crate) enum TypeDetail {
    None,
    Value(Value),
    /// The name of a handle's type, such as `input`.
    Handle(Text),
    Nodes(Rc<NodeSet>),
    /// The entries of a map, or with empty keys the items of an array.
    Parts(Rc<[(Text, InferredType)]>),
    /// A map with no keys but these. An optional key's type includes `()`.
    Keys(Rc<BTreeMap<Text, InferredType>>),
    /// The results of an `if` that gives a string.
    Branches(Rc<[InferredType]>),
    /// The `uniforms` of these nodes.
    Uniforms(Rc<NodeSet>),
    /// The item type of an array or a range.
    Items(Rc<InferredType>),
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
    Ratio,
    /// A division by a constant, which may be a ratio (`hp / 100`) or a step (`score / 100`).
    Unclear,
}

impl InferredType {
    pub fn any() -> Self {
        Self::of(Kinds::ANY)
    }

    pub fn of(kinds: Kinds) -> Self {
        Self {
            kinds,
            float_hint: kinds == Kind::Float.only(),
            int_hint: kinds == Kind::Int.only(),
            detail: TypeDetail::None,
            position: Position::NONE,
        }
    }

    /// The bottom type: that of an empty array's items, or of a `return` expression.
    pub fn never() -> Self {
        Self::of(Kinds::NONE)
    }

    pub fn or_any(self) -> Self {
        if self.kinds == Kinds::NONE { Self::any() } else { self }
    }

    pub fn is_unit(&self) -> bool {
        self.kinds == Kind::Unit.only()
    }

    pub fn unless_unset(self) -> Self {
        if matches!(self.detail, TypeDetail::Unset) { Self::any() } else { self }
    }

    pub fn with(kind: Kind, detail: TypeDetail) -> Self {
        Self { detail, ..Self::of(kind.only()) }
    }

    pub fn literal(value: &Value) -> Self {
        match value {
            Value::Handle(handle) => Self::with(Kind::Handle, TypeDetail::Handle(handle.kind.name.into())),
            _ => Self::with(value.kind(), TypeDetail::Value(value.clone())),
        }
    }

    pub fn node(nodes: impl Into<Rc<NodeSet>>) -> Self {
        Self::with(Kind::Node, TypeDetail::Nodes(nodes.into()))
    }

    pub fn returned_by(native: &Native) -> Self {
        match native.returns.single() {
            Some(Kind::Handle) => {
                Self::with(Kind::Handle, TypeDetail::Handle(native.returns_name.as_str().into()))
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
            _ if self.is_unit() => Self::any(),
            TypeDetail::Value(Value::Text(text)) if text.is_empty() => Self::of(self.kinds),
            TypeDetail::Truncated { quotient: Quotient::Literal { .. }, .. } => Self::of(self.kinds),
            // A copy may be meant for another node.
            TypeDetail::Uniforms(_) => Self::of(self.kinds),
            // Code may test which one it has.
            TypeDetail::Branches(_) => Self::of(self.kinds),
            _ => self,
        }
    }

    /// The type of a value that may turn out to be anything. Only the int and float hints remain.
    pub fn hints_only(self) -> Self {
        Self { float_hint: self.float_hint, int_hint: self.int_hint, ..Self::any() }
    }

    /// As [`InferredType::hints_only`], but the result of an integer division is still known as one.
    pub fn hints_and_truncation(self) -> Self {
        let detail = self.truncating_division().map_or(TypeDetail::None, |_| self.detail.clone());
        Self { detail, ..self.hints_only() }
    }

    /// The position of the integer division that gave this value.
    pub fn truncating_division(&self) -> Option<Position> {
        if let TypeDetail::Truncated { division, .. } = self.detail { Some(division) } else { None }
    }

    /// The type of a value whose contents may be mutated.
    pub fn mutated(self) -> Self {
        match self.detail {
            TypeDetail::Value(_) | TypeDetail::Parts(_) | TypeDetail::Keys(_) | TypeDetail::Items(_) => {
                Self::of(self.kinds)
            }
            _ => self,
        }
    }

    /// The value's only kind, ignoring `()`, which code tests for before use.
    pub fn kind(&self) -> Option<Kind> {
        let mut kinds = self.kinds.iter().filter(|&kind| kind != Kind::Unit);
        kinds.next().filter(|_| kinds.next().is_none())
    }

    pub fn value(&self) -> Option<&Value> {
        if let TypeDetail::Value(value) = &self.detail { Some(value) } else { None }
    }

    pub fn text(&self) -> Option<&Text> {
        if let Some(Value::Text(text)) = self.value() { Some(text) } else { None }
    }

    /// The type of each branch of the `if` that gave the value, or else just this type.
    pub fn branches(&self) -> &[Self] {
        if let TypeDetail::Branches(all) = &self.detail { all } else { std::slice::from_ref(self) }
    }

    pub fn may_fit(&self, parameter: &Parameter) -> bool {
        match &self.detail {
            TypeDetail::Value(value) => parameter.accepts(value),
            TypeDetail::Handle(name) if parameter.kinds == Kind::Handle.only() => {
                *name == parameter.type_name
            }
            TypeDetail::Listener if parameter.kinds == Kind::Handle.only() => parameter.type_name == "task",
            _ => self.kinds.meets(parameter.kinds),
        }
    }

    /// The type's name in diagnostics.
    pub fn type_name(&self) -> &str {
        if let TypeDetail::Handle(name) = &self.detail {
            return name;
        }
        match self.kind() {
            _ if matches!(self.detail, TypeDetail::Listener) => "task",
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
            return Self::any();
        }
        let kind = match (left.kinds.single(), right.kinds.single()) {
            (Some(Int), Some(Int)) => Int,
            (Some(Int | Float), Some(Int | Float)) => Float,
            (Some(Vector), Some(Int | Float | Vector)) | (Some(Int | Float), Some(Vector)) => Vector,
            (Some(Text), Some(Text | Int | Float)) if op == Add => Text,
            _ => {
                let (is_floating, is_whole) =
                    (left.float_hint || right.float_hint, left.int_hint && right.int_hint);
                return Self { float_hint: is_floating, int_hint: is_whole, ..Self::any() };
            }
        };
        Self::of(kind.only())
    }
}
