//! Following a path to read what is at its end, without copying anything on the way.

use std::rc::Rc;

use rhai::{BinaryExpr, Blob, Dynamic, EvalAltResult, Expr, Position};

use super::members;
use crate::error::at;
use crate::ir::{Callee, Member, Step};
use crate::value::index_within;
use crate::{Closure, Error, Key, Map, Result, Value, Vm, error_with_help};

/// What is left of a path, with the values of its indices.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(super) vm: &'a Vm,
    steps: &'a [Step],
    indices: &'a [Value],
}

/// One step, with the value of its index.
#[derive(Clone, Copy)]
pub(crate) enum Accessor<'a> {
    Member(&'a Member),
    Index { index: &'a Value, position: Position, bracket: Position },
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn new(vm: &'a Vm, steps: &'a [Step], indices: &'a [Value]) -> Self {
        Self { vm, steps, indices }
    }

    #[inline]
    pub fn is_over(self) -> bool {
        self.steps.is_empty()
    }

    #[inline(always)]
    pub fn next(self) -> Option<(Accessor<'a>, Self)> {
        let (step, steps) = self.steps.split_first()?;
        Some(match *step {
            Step::Member(ref member) => (Accessor::Member(member), Self { steps, ..self }),
            Step::Index { position, bracket } => {
                let (index, indices) = self.indices.split_first()?;
                (Accessor::Index { index, position, bracket }, Self { steps, indices, ..self })
            }
        })
    }
}

impl<'a> Accessor<'a> {
    pub fn position(self) -> Position {
        match self {
            Self::Member(member) => member.position,
            Self::Index { position, .. } => position,
        }
    }

    #[inline(always)]
    pub fn in_array(self, length: usize) -> Option<usize> {
        let Self::Index { index: &Value::Int(index), .. } = self else { return None };
        index_within(length, index)
    }

    #[inline(always)]
    pub fn in_map(self, map: &Map) -> Option<usize> {
        match self {
            Self::Member(member) => map.slot_of_member(member),
            Self::Index { index, .. } => map.slot_of(index),
        }
    }

    /// The item of an array or map that it names, if that is there.
    #[inline(always)]
    pub fn item_of(self, container: &Value) -> Option<&Value> {
        match container {
            Value::Array(array) => array.get(self.in_array(array.len())?),
            Value::Map(map) => map.slots().get(self.in_map(map)?),
            _ => None,
        }
    }

    /// What the accessors lead to, if it is there and nothing on the way is shared. No array or map may be put there.
    #[inline(always)]
    pub fn follow_unshared(
        accessors: impl Iterator<Item = Self>,
        mut value: &mut Value,
    ) -> Option<&mut Value> {
        for accessor in accessors {
            value = match (value.is_shared(), value) {
                (false, Value::Array(array)) => {
                    accessor.in_array(array.len()).map(|index| &mut array.rearrange()[index])?
                }
                (false, Value::Map(map)) => accessor.in_map(map).map(|slot| &mut map.rearrange()[slot])?,
                _ => return None,
            };
        }
        Some(value)
    }

    pub fn key(self, vm: &Vm) -> Result<Key> {
        match self {
            Self::Member(member) => Ok(Key::Text(member.name.clone())),
            Self::Index { index, position, .. } => as_key(vm, index).map_err(|error| at(error, position)),
        }
    }

    /// Has Rhai do `target[index]` or `target.name`, or assign `value` to that.
    pub fn in_rhai(self, vm: &Vm, target: &mut Dynamic, value: Option<Dynamic>) -> Result<Dynamic> {
        match (self, value) {
            (Self::Member(member), mut value) => {
                let function = format!("{}${}", if value.is_some() { "set" } else { "get" }, member.name);
                let mut arguments: Vec<_> = [&mut *target].into_iter().chain(&mut value).collect();
                let known = !vm.api().library_arities(&function).is_empty() || !member.getters.is_empty();
                match known.then(|| vm.call_library(&function, &mut arguments)) {
                    Some(Ok(result)) => Ok(result),
                    _ => Err(members::no_such_property(
                        vm,
                        &target.clone().into(),
                        member,
                        value.map(Value::from),
                    )),
                }
            }
            (Self::Index { index, position, bracket }, value) => {
                let rhs = Expr::DynamicConstant(Box::new(index.clone().into_dynamic()?), position);
                let sides = BinaryExpr { lhs: Expr::ThisPtr(Position::NONE), rhs };
                let mut expr = Expr::Index(Box::new(sides), rhai::ASTFlags::BREAK, bracket);
                if let Some(value) = value {
                    let sides =
                        BinaryExpr { lhs: expr, rhs: Expr::DynamicConstant(Box::new(value), Position::NONE) };
                    let assignment = Box::new((rhai::OpAssignment::new_assignment(Position::NONE), sides));
                    expr = Expr::Stmt(Box::new(rhai::Stmt::Assignment(assignment).into()));
                }
                vm.evaluate(target, &expr)
            }
        }
    }

    /// The error for an integer index that is outside an array, which Rhai would need a copy of the array to find.
    pub fn out_of_bounds(self, length: usize) -> Option<Error> {
        let Self::Index { index: &Value::Int(index), position, .. } = self else { return None };
        Some(EvalAltResult::ErrorArrayBounds(length, index, position).into())
    }
}

pub(super) fn as_key(vm: &Vm, value: &Value) -> Result<Key> {
    Key::of(value).ok_or_else(|| {
        let found = if matches!(value, Value::Vector(_)) { vm.debug(value) } else { vm.type_name(value) };
        let help = matches!(value, Value::Float(_)).then(|| "`to_int(x)` makes an integer of it".to_owned());
        error_with_help(format!("a map's key is a string, an int or a vec2, not {found}"), help)
    })
}

#[inline]
pub(crate) fn read(root: &Value, mut walk: Walk) -> Result<Value> {
    let (mut value, mut held) = (root, None);
    if let Value::Cell(cell) = root {
        value = held.insert(cell.get());
    }
    while let Some((accessor, rest)) = walk.next() {
        walk = rest;
        value = match accessor.item_of(value) {
            Some(item) => item,
            None if rest.is_over() => return step(walk.vm, value, accessor),
            None => {
                let next = step(walk.vm, value, accessor)?;
                held.insert(next)
            }
        };
    }
    Ok(value.clone())
}

/// A step to anything but an item that is there.
#[inline]
pub(crate) fn step(vm: &Vm, value: &Value, accessor: Accessor) -> Result<Value> {
    let result = match (value, accessor) {
        (Value::Node(_) | Value::Handle(_), Accessor::Member(member)) => {
            Value::written_by(|result| members::get(vm, value, member, result))
        }
        (Value::Vector(vector), Accessor::Member(&Member { axis: Some(axis), .. })) => {
            Ok(Value::Float(vector[axis]))
        }
        _ => rare_step(vm, value, accessor),
    };
    result.map_err(|error| at(error, accessor.position()))
}

fn rare_step(vm: &Vm, value: &Value, accessor: Accessor) -> Result<Value> {
    let found = match (value, accessor) {
        (Value::Map(_), Accessor::Member(_)) => Some(Value::Unit),
        (Value::Map(_), _) => accessor.key(vm).map(|_| Some(Value::Unit))?,
        (Value::Array(array), Accessor::Index { .. }) => {
            accessor.out_of_bounds(array.len()).map_or(Ok(None), Err)?
        }
        (Value::Text(text), Accessor::Index { index: &Value::Int(index), .. }) => {
            text.char_at(index).map(Value::Char)
        }
        (Value::Other(_), Accessor::Index { .. }) => value
            .as_opaque::<Blob>()
            .and_then(|blob| Some(Value::Int(blob[accessor.in_array(blob.len())?].into()))),
        (_, Accessor::Member(member)) => match (member.name.as_str(), length(value)) {
            ("len", Some(length)) => Some(Value::Int(length as i64)),
            ("is_empty", Some(length)) => Some(Value::Bool(length == 0)),
            _ => member
                .getters
                .iter()
                .find(|getter| getter.parameters[0].accepts(value))
                .map_or(Ok(None), |getter| members::Found::Property(getter).get(vm, value).map(Some))?,
        },
        _ => None,
    };
    found.map_or_else(|| accessor.in_rhai(vm, &mut value.clone().into_dynamic()?, None).map(Value::from), Ok)
}

#[inline]
pub(super) fn closure_in_map<'a>(map: &'a Value, callee: &Callee) -> Option<&'a Rc<Closure>> {
    let Value::Map(map) = map else { return None };
    if let Value::Closure(closure) = map.get(&callee.key)? { Some(closure) } else { None }
}

#[inline]
pub(super) fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Array(array) => Some(array.len()),
        Value::Map(map) => Some(map.len()),
        Value::Text(text) => Some(text.char_count()),
        _ => value.as_opaque::<Blob>().map(|blob| blob.len()),
    }
}
