//! Following a path to read what is at its end, without copying anything on the way.

use glam::DVec2;
use rhai::{Array, BinaryExpr, Dynamic, EvalAltResult, Expr, Map, Position};

use super::members;
use crate::error::at;
use crate::ir::{Member, Step};
use crate::value::peek;
use crate::{Result, Slot, Value, Vm};

/// What is left of a path, with the values of its indices.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(super) vm: &'a Vm,
    steps: &'a [Step],
    indices: &'a [Slot],
}

/// One step, with the value of its index.
#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Member(&'a Member),
    Index { index: &'a Slot, position: Position, bracket: Position },
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn new(vm: &'a Vm, steps: &'a [Step], indices: &'a [Slot]) -> Self {
        Self { vm, steps, indices }
    }

    #[inline]
    pub(super) fn is_over(self) -> bool {
        self.steps.is_empty()
    }

    #[inline(always)]
    pub(super) fn next(self) -> Option<(Key<'a>, Self)> {
        let (step, steps) = self.steps.split_first()?;
        Some(match *step {
            Step::Member(ref member) => (Key::Member(member), Self { steps, ..self }),
            Step::Index { position, bracket } => {
                let (index, indices) = self.indices.split_first()?;
                (Key::Index { index, position, bracket }, Self { steps, indices, ..self })
            }
        })
    }
}

impl Key<'_> {
    pub fn position(self) -> Position {
        match self {
            Self::Member(member) => member.position,
            Self::Index { position, .. } => position,
        }
    }

    /// Which item it names in an array of that length. A negative index counts from the end.
    #[inline(always)]
    pub fn in_array(self, length: usize) -> Option<usize> {
        let Self::Index { index, .. } = self else { return None };
        let index = index.as_int()?;
        usize::try_from(if index < 0 { index + length as i64 } else { index })
            .ok()
            .filter(|&index| index < length)
    }

    /// Runs `work` with it as a map's key, if it is one.
    #[inline(always)]
    pub fn in_map<R>(self, work: impl FnOnce(&rhai::ImmutableString) -> R) -> Option<R> {
        match self {
            Self::Member(member) => Some(work(&member.name)),
            Self::Index { index, .. } => match index.get() {
                Value::Text(key) => Some(work(&key)),
                _ => None,
            },
        }
    }

    #[inline(always)]
    pub fn in_vector(self, vector: &mut DVec2) -> Option<&mut f64> {
        let Self::Member(member) = self else { return None };
        Some(&mut vector[member.axis?])
    }

    /// Has Rhai do `target[index]` or `target.name`, or assign `value` to that.
    pub fn in_rhai(self, vm: &Vm, target: &mut Dynamic, value: Option<Dynamic>) -> Result<Dynamic> {
        match (self, value) {
            (Self::Member(member), value) => {
                let function = format!("{}${}", if value.is_some() { "set" } else { "get" }, member.name);
                let mut value = value;
                let mut arguments: Vec<_> = [&mut *target].into_iter().chain(&mut value).collect();
                let known = !vm.api().library_arities(&function).is_empty() || !member.getters.is_empty();
                match known.then(|| vm.call_library(&function, true, &mut arguments)) {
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
                let rhs = Expr::DynamicConstant(Box::new(index.get().into_dynamic()), position);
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

    /// The error for an integer index that is outside an array, which Rhai would copy the array to find.
    pub fn out_of_bounds(self, length: usize) -> Option<crate::Error> {
        let Self::Index { index, position, .. } = self else { return None };
        Some(EvalAltResult::ErrorArrayBounds(length, index.as_int()?, position).into())
    }
}

#[inline]
pub(crate) fn read(root: &Slot, mut walk: Walk) -> Result<Value> {
    let mut value = match root.get() {
        Value::Cell(cell) => cell.get(),
        value => value,
    };
    while !walk.is_over() {
        let next = advance(&value, &mut walk)?;
        std::mem::replace(&mut value, next).discard();
    }
    Ok(value)
}

/// Takes at least one step, and goes on for as long as it finds items of arrays and maps.
#[inline(always)]
pub(super) fn advance(value: &Value, walk: &mut Walk) -> Result<Value> {
    if let Value::Array(shared) | Value::Map(shared) = value
        && let Some(found) = shared.view(|container| descend(container, walk))
    {
        return Ok(found);
    }
    let Some((key, rest)) = walk.next() else { return Ok(value.clone()) };
    *walk = rest;
    step(walk.vm, value, key).map_err(|error| at(error, key.position()))
}

#[inline(always)]
fn descend<'d>(mut container: &'d Dynamic, walk: &mut Walk) -> Option<&'d Dynamic> {
    let mut found = None;
    while let Some((key, rest)) = walk.next() {
        let inner = match (peek::<Array>(container), peek::<Map>(container)) {
            (Some(array), _) => key.in_array(array.len()).map(|index| &array[index]),
            (_, Some(map)) => key.in_map(|key| crate::value::Key::of(key).find(map)).flatten(),
            _ => None,
        };
        let Some(inner) = inner else { break };
        (found, container, *walk) = (Some(inner), inner, rest);
    }
    found
}

/// A step to anything else than an item that is there.
#[inline]
fn step(vm: &Vm, value: &Value, key: Key) -> Result<Value> {
    match (value, key) {
        (Value::Node(_) | Value::Handle(_), Key::Member(member)) => {
            return members::find(vm, value, member)?.get(vm, value);
        }
        (&Value::Vector(mut vector), _) => {
            if let Some(&mut component) = key.in_vector(&mut vector) {
                return Ok(Value::Float(component));
            }
        }
        (Value::Map(_), _) if key.in_map(|_| ()).is_some() => return Ok(Value::Unit),
        (Value::Array(shared), _) => {
            let length = peek::<Array>(shared.get()).map_or(0, Vec::len);
            match key {
                Key::Member(member) if member.name == "len" => return Ok(Value::Int(length as i64)),
                Key::Member(member) if member.name == "is_empty" => return Ok(Value::Bool(length == 0)),
                _ => key.out_of_bounds(length).map_or(Ok(()), Err)?,
            }
        }
        (Value::Text(text), Key::Index { index, .. }) => {
            if let Some(char) = index.as_int().and_then(|index| text.chars().nth(index.try_into().ok()?)) {
                return Ok(Value::Char(char));
            }
        }
        (_, Key::Member(member)) => {
            if let Some(getter) = member.getters.iter().find(|getter| getter.parameters[0].accepts(value)) {
                return members::Found::Property(getter).get(vm, value);
            }
        }
        _ => {}
    }
    key.in_rhai(vm, &mut value.clone().into_dynamic(), None).map(Value::from)
}
