//! Typing rules for the members, functions and hooks of the engine and of Rhai's library.

use std::rc::Rc;

use hotfoot_script::api::Role;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Api, Hook, Kind, Native};

use super::inferred_type::{InferredType, TypeDetail};
use super::nodes::NodeSet;

impl InferredType {
    /// The type of the hook's parameter.
    pub fn hook_parameter(hook: Hook) -> Self {
        match hook {
            Hook::Draw => Self::with(Kind::Handle, TypeDetail::Handle("canvas".into())),
            Hook::Update => Self::of(Kind::Float.only()),
            _ => Self::any(),
        }
    }

    /// What a `node_path` tunable with this default reads as.
    pub fn as_followed_paths(&self) -> Self {
        let node = Self::of(Kind::Node.only().with(Kind::Unit));
        if self.kind() == Some(Kind::Array) { Self::array_of(node) } else { node }
    }

    /// The nodes that the value may be, if it is a node.
    pub fn nodes(&self) -> Option<Rc<NodeSet>> {
        match &self.detail {
            TypeDetail::Nodes(nodes) => Some(nodes.clone()),
            _ => (self.kind() == Some(Kind::Node)).then(|| Rc::new(NodeSet::any())),
        }
    }

    /// Whether the function or property is a member of this type.
    pub fn has_member(&self, native: &Native) -> bool {
        let is_on_type = match &self.detail {
            TypeDetail::Nodes(nodes) => native.node_types == 0 || nodes.may_have(native),
            _ => true,
        };
        is_on_type && native.parameters.first().is_some_and(|first| self.may_fit(first))
    }

    /// The type of `.name`, if the engine or the library defines that property for this type.
    pub fn property(&self, api: &Api, name: &str) -> Option<Self> {
        match (self.kind(), name) {
            (Some(Kind::Vector), "x" | "y") => Some(Self::of(Kind::Float.only())),
            (Some(Kind::Array | Kind::Text), "len") => Some(Self::of(Kind::Int.only())),
            _ => {
                let getters = api.named(name, Role::Getter).filter(|getter| self.has_member(getter));
                getters.map(|getter| Self::returned_by(getter)).reduce(Self::or)
            }
        }
    }

    /// The optimistic [`InferredType::of_operator`]: arithmetic on a vector gives a vector, whatever the other operand.
    pub fn likely_of_operator(op: BinaryOp, left: &Self, right: &Self) -> Self {
        let has_vector = [left, right].iter().any(|operand| operand.kind() == Some(Kind::Vector));
        if has_vector && !op.is_comparison() {
            Self::of(Kind::Vector.only())
        } else {
            Self::of_operator(op, left, right)
        }
    }

    /// A call's return type. `natives` are the engine's overloads that fit the arguments. A receiver counts as the
    /// first argument.
    pub fn of_call(name: &str, natives: &[&Rc<Native>], arguments: &[Self]) -> Self {
        let returned = Self::union_of(natives.iter().map(|native| Self::returned_by(native)));
        let gives_int = natives.iter().any(|native| native.returns == Kind::Int.only());
        match arguments.first().and_then(|first| first.picked_by(name)) {
            Some(picked) => picked,
            None if name == "len" => Self::of(Kind::Int.only()),
            None if name == "on" && !natives.is_empty() => Self::with(Kind::Handle, TypeDetail::Listener),
            // An integer overload returns an integer for integer arguments.
            None if gives_int && arguments.iter().all(|it| it.int_hint) => {
                let details = arguments.iter().map(|it| it.detail.clone());
                let mut quotients = details.filter(|it| matches!(it, TypeDetail::Truncated { .. }));
                let detail = quotients.next().filter(|_| matches!(name, "clamp" | "min" | "max"));
                Self { int_hint: true, detail: detail.unwrap_or(TypeDetail::None), ..returned }
            }
            None => returned,
        }
    }
}
