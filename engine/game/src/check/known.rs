//! What is known of a value before the game runs.

use std::rc::Rc;

use hotfoot_script::api::Parameter;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Kind, Kinds, Native, Position, Text, Value};

use super::nodes::Nodes;

#[derive(Clone)]
pub(crate) struct Known {
    /// It is of one of these for certain.
    pub kinds: Kinds,
    /// Whether it is meant to be a float. Only warnings may go by this.
    pub is_floating: bool,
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
    /// An array that holds nothing but nodes.
    OfNodes,
    /// A function of the script that is being checked.
    Closure(usize),
    /// An integer from the division at that place, which dropped a fraction.
    Truncated {
        division: Position,
        is_zero: bool,
    },
}

impl Known {
    pub fn anything() -> Self {
        Self::of(Kinds::ANY)
    }

    pub fn of(kinds: Kinds) -> Self {
        Self {
            kinds,
            is_floating: kinds == Kind::Float.only(),
            detail: Detail::None,
            position: Position::NONE,
        }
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
            _ if native.returns_name == "[node]" => Self::with(Kind::Array, Detail::OfNodes),
            _ => Self::of(native.returns),
        }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    /// What holds whichever of these it is.
    pub fn one_of(all: impl IntoIterator<Item = Self>) -> Self {
        let either = |a: Self, b: Self| match (&a.detail, &b.detail) {
            (Detail::Handle(one), Detail::Handle(other)) if one == other => a,
            _ => Self { is_floating: a.is_floating && b.is_floating, ..Self::of(a.kinds | b.kinds) },
        };
        all.into_iter().reduce(either).unwrap_or_else(Self::anything)
    }

    /// What is left once it has a name. A named `()` or `""` is a blank that code tests before it uses it.
    pub fn named(self) -> Self {
        match &self.detail {
            Detail::Value(Value::Unit) => Self::anything(),
            Detail::Value(Value::Text(text)) if text.is_empty() => Self::of(self.kinds),
            Detail::Truncated { .. } => Self::of(self.kinds),
            _ => self,
        }
    }

    /// What is left if it may be something else after all.
    pub fn loosely(self) -> Self {
        Self { is_floating: self.is_floating, ..Self::anything() }
    }

    /// What is left if something inside it may be changed.
    pub fn changed(self) -> Self {
        match self.detail {
            Detail::Value(_) | Detail::Parts(_) | Detail::OfNodes => Self::of(self.kinds),
            _ => self,
        }
    }

    /// Its kind unless it is `()`, which code tests for before it goes on.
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

    /// The entries of a map or the items of an array, if it is written out.
    pub fn parts(&self) -> Option<Rc<[(Text, Known)]>> {
        let part = |key: &str, value: Value| (key.into(), Self::literal(&value).at(self.position));
        match &self.detail {
            Detail::Parts(parts) => Some(parts.clone()),
            Detail::Value(value) => match value.entries() {
                Some(entries) => Some(entries.map(|(key, value)| part(key, value)).collect()),
                None => Some(value.items()?.map(|item| part("", item)).collect()),
            },
            _ => None,
        }
    }

    /// What looping over it or indexing it gives.
    pub fn item(&self) -> Self {
        if matches!(self.detail, Detail::OfNodes) { Self::of(Kind::Node.only()) } else { Self::anything() }
    }

    pub fn may_fit(&self, parameter: &Parameter) -> bool {
        match &self.detail {
            Detail::Value(value) => parameter.accepts(value),
            Detail::Handle(name) if parameter.kinds == Kind::Handle.only() => *name == parameter.type_name,
            _ => self.kinds.meets(parameter.kinds),
        }
    }

    /// As messages name its type.
    pub fn type_name(&self) -> &str {
        if let Detail::Handle(name) = &self.detail {
            return name;
        }
        match self.kind() {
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
            _ => return Self { is_floating: left.is_floating || right.is_floating, ..Self::anything() },
        };
        Self::of(kind.only())
    }
}
