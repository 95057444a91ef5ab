//! Flow-insensitive inference of a field's or variable's type, from its initial value and every write to it.

use std::rc::Rc;

use hotfoot_game::project::facts::Fact;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Kind, Kinds, Text};

use super::inferred_type::{InferredType, TypeDetail};
use super::resolver::NameResolver;

/// How many steps of a path are followed into a map or an array.
const MAX_WRITE_DEPTH: usize = 8;

#[derive(Clone)]
pub(crate) struct Write {
    /// The path from the variable to what is written: keys, and `None` for an index.
    pub path: Vec<Option<Text>>,
    pub effect: Effect,
}

#[derive(Clone)]
pub(crate) enum Effect {
    Assign(InferredType),
    /// A compound assignment such as `+=`.
    Combine(BinaryOp, InferredType),
    /// Items are removed or reordered.
    Rearrange,
    /// Anything inside it may change.
    Unknown,
}

impl Write {
    pub fn assign(value: InferredType) -> Self {
        Self { path: Vec::new(), effect: Effect::Assign(value) }
    }

    /// The write done by a method that mutates the value at `path`.
    pub fn by_method(
        mut path: Vec<Option<Text>>,
        method: &str,
        last_argument: Option<&InferredType>,
    ) -> Self {
        let effect = match (method, last_argument) {
            ("push" | "insert" | "pad", Some(item)) => {
                path.push(None);
                Effect::Assign(item.clone())
            }
            ("for_each", _) => {
                path.push(None);
                Effect::Unknown
            }
            ("take" | "call", _) => Effect::Assign(InferredType::any()),
            ("pop" | "shift" | "remove" | "clear" | "retain" | "drain" | "truncate" | "chop", _)
            | ("sort" | "sort_by" | "reverse" | "dedup", _) => Effect::Rearrange,
            _ => Effect::Unknown,
        };
        Self { path, effect }
    }

    fn value(&self) -> Option<&InferredType> {
        match &self.effect {
            Effect::Assign(value) | Effect::Combine(_, value) if self.path.is_empty() => Some(value),
            _ => None,
        }
    }
}

impl InferredType {
    /// The type of a variable that starts with this type and gets these writes.
    pub fn after_writes(self, writes: &[Write]) -> Self {
        // Assignments to the whole variable come first, since the other writes may go into any of those values.
        let (whole, inside): (Vec<_>, Vec<_>) = writes
            .iter()
            .partition(|write| write.path.is_empty() && matches!(write.effect, Effect::Assign(_)));
        let is_blank = self.is_unit() && whole.iter().all(|write| write.value().is_some_and(Self::is_unit));
        let start = if is_blank { Self { detail: TypeDetail::Unset, ..Self::any() } } else { self };
        let all = whole.into_iter().chain(inside).filter(|_| !is_blank);
        all.fold(start, |inferred, write| inferred.written(&write.path, &write.effect)).named()
    }

    /// The type of a field after these writes. A float field stays a float, and an integer field is assumed to stay an
    /// integer unless it is seen to get a fraction.
    pub fn field_after_writes(self, writes: &[Write]) -> Self {
        let mut values = writes.iter().filter_map(Write::value);
        let is_whole =
            self.int_hint && values.all(|value| !value.float_hint && value.kinds.contains(Kind::Int));
        let (is_floating, inferred) = (self.float_hint, self.after_writes(writes));
        let is_float = is_floating && inferred.kinds.is_within(Kinds::NUMBER);
        let kinds = if is_float { Kind::Float.only() } else { inferred.kinds };
        Self {
            kinds,
            float_hint: is_floating || inferred.float_hint,
            int_hint: is_whole || inferred.int_hint,
            ..inferred
        }
    }

    fn written(self, path: &[Option<Text>], effect: &Effect) -> Self {
        let inferred = self.widened();
        let Some((step, rest)) = path.split_first() else {
            return match effect {
                Effect::Assign(value) => inferred.or(value.clone()),
                Effect::Combine(op, value) if inferred.kinds.meets(Kinds::NUMBER) => {
                    let result = Self::of_operator(*op, &inferred, value);
                    Self { float_hint: inferred.float_hint || result.float_hint, ..inferred.or(result) }
                }
                Effect::Rearrange => inferred,
                Effect::Combine(..) | Effect::Unknown => inferred.mutated(),
            };
        };
        let detail = match (inferred.detail.clone(), step) {
            _ if path.len() > MAX_WRITE_DEPTH => return inferred.mutated(),
            (TypeDetail::Keys(mut keys), Some(key)) => {
                let entry = Rc::make_mut(&mut keys).entry(key.clone()).or_insert_with(Self::any);
                *entry = entry.clone().written(rest, effect);
                TypeDetail::Keys(keys)
            }
            (TypeDetail::Items(item), None) => {
                TypeDetail::Items(Rc::new(Rc::unwrap_or_clone(item).written(rest, effect)))
            }
            _ => return inferred.mutated(),
        };
        Self { detail, ..inferred }
    }
}

impl NameResolver<'_> {
    /// What code outside a script's own functions may write to its field.
    pub fn write_from_outside(&mut self, field: &str, modules: &[&str]) -> Option<Write> {
        let by_module = self.files(Fact::Key, field).iter().any(|file| modules.contains(&&**file));
        let is_written =
            by_module || self.has_fact(Fact::Assigned, field) || self.has_fact(Fact::Quoted, field);
        let is_floating = is_written && self.has_fact(Fact::FloatAssigned, field);
        is_written.then(|| Write::assign(InferredType { float_hint: is_floating, ..InferredType::any() }))
    }

    /// The type of a field of that name, on a node whose script is unknown.
    pub fn any_field(&mut self, name: &str) -> InferredType {
        let whole = self.files(Fact::IntField, name);
        let is_whole = !whole.is_empty()
            && whole.len() == self.files(Fact::Field, name).len()
            && !self.has_fact(Fact::FloatAssigned, name);
        InferredType { int_hint: is_whole, ..InferredType::any() }
    }
}
