//! Following a path to change what is at its end, in place.
//!
//! No script runs while a value is being changed. A node on the way ends that: it is a handle, so what
//! holds it stays as it is, and the walk starts afresh from the node.

use glam::DVec2;
use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Map, Position};

use super::arrays::Order;
use super::members::{self, Found};
use super::operators::{apply, apply_in_rhai};
use super::read::{Key, Walk, advance, read};
use super::standard;
use crate::error::at;
use crate::ir::{BinaryOp, Callee, Member, Path};
use crate::value::size::check_length;
use crate::value::{peek, peek_mut};
use crate::{Closure, Handle, Node, Result, Slot, Value, Vm, error_with_help, limits};

#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    Assign(Option<BinaryOp>, &'a Slot),
    /// A function of Rhai's library that changes its receiver and takes no closure.
    Call(&'a Callee, &'a [Slot]),
    Rearrange(&'a Order),
}

enum Outcome<'a> {
    Done(Value),
    /// A node or handle, and what is left of the path.
    Reached(Value, Walk<'a>),
    /// The receiver answers the call itself: it is a node, a handle, or a map with such a closure.
    Declined,
}

#[inline]
pub(super) fn assign(
    vm: &Vm,
    root: &Slot,
    path: &Path,
    indices: &[Slot],
    op: Option<BinaryOp>,
    value: &Slot,
) -> Result<()> {
    let (walk, action) = (Walk::new(vm, &path.steps, indices), Action::Assign(op, value));
    let start = match &path.constant {
        None => in_slot(root, walk, action)?,
        Some((name, position)) => first_object(read(root, Walk::new(vm, &[], &[]))?, walk, action)?
            .ok_or_else(|| EvalAltResult::ErrorAssignmentToConstant(name.to_string(), *position))?,
    };
    finish(start, action).map(drop)
}

/// `None` where the call was declined.
#[inline]
pub(super) fn call(root: &Slot, walk: Walk, callee: &Callee, arguments: &[Slot]) -> Result<Option<Value>> {
    let action = Action::Call(callee, arguments);
    finish(in_slot(root, walk, action)?, action)
}

pub(super) fn rearrange(root: &Slot, walk: Walk, order: &Order) -> Result<Value> {
    let action = Action::Rearrange(order);
    Ok(finish(in_slot(root, walk, action)?, action)?.unwrap_or_default())
}

#[inline]
fn finish(mut outcome: Outcome, action: Action) -> Result<Option<Value>> {
    loop {
        outcome = match outcome {
            Outcome::Done(value) => return Ok(Some(value)),
            Outcome::Declined => return Ok(None),
            Outcome::Reached(object, walk) => match walk.next() {
                None => return Ok(None),
                Some((Key::Member(member), rest)) => in_object(&object, member, rest, action)?,
                Some((index, _)) => {
                    Outcome::Done(index.in_rhai(walk.vm, &mut object.into_dynamic(), None)?.into())
                }
            },
        };
    }
}

/// Whether the action goes on through a node or handle here, as opposed to replacing it.
#[inline]
fn goes_through(walk: Walk, action: Action) -> bool {
    !walk.is_over() || !matches!(action, Action::Assign(..))
}

/// The first node or handle on the way, found without changing anything.
fn first_object<'a>(mut value: Value, mut walk: Walk<'a>, action: Action) -> Result<Option<Outcome<'a>>> {
    loop {
        match value {
            Value::Node(_) | Value::Handle(_) if goes_through(walk, action) => {
                return Ok(Some(Outcome::Reached(value, walk)));
            }
            Value::Array(_) | Value::Map(_) if !walk.is_over() => value = advance(&value, &mut walk)?,
            _ => return Ok(None),
        }
    }
}

#[inline]
fn in_slot<'a>(slot: &Slot, walk: Walk<'a>, action: Action) -> Result<Outcome<'a>> {
    slot.with(|value| match value {
        Value::Cell(cell) => cell.with(|value| {
            let outcome = in_value(value, walk, action);
            *value = std::mem::take(value).detached();
            outcome
        }),
        value => in_value(value, walk, action),
    })
}

fn in_value<'a>(value: &mut Value, walk: Walk<'a>, action: Action) -> Result<Outcome<'a>> {
    let vm = walk.vm;
    match (&mut *value, action) {
        (_, Action::Assign(None, new)) if walk.is_over() => {
            std::mem::replace(value, new.take()).discard();
            return Ok(Outcome::Done(Value::Unit));
        }
        (Value::Node(_) | Value::Handle(_), _) if goes_through(walk, action) => {
            return Ok(Outcome::Reached(value.copy(), walk));
        }
        (Value::Vector(vector), _) => {
            if let Some(outcome) = in_vector(vector, walk, action) {
                return outcome;
            }
        }
        (Value::Array(shared) | Value::Map(shared), _) if !shared.is_unique() => {
            // Neither is worth a copy of the whole: a node that it only leads to, or a local that holds one item.
            let shared = shared.clone();
            if let Some(reached) = first_object(value.clone(), walk, action)? {
                return Ok(reached);
            }
            vm.stack.detach_views(&shared);
        }
        _ => {}
    }
    match action {
        Action::Assign(Some(op), operand) if walk.is_over() => {
            apply(vm, op, value, operand.take()).map(|()| Outcome::Done(Value::Unit))
        }
        _ => value.change(|dynamic| in_dynamic(dynamic, walk, action)),
    }
}

fn in_vector<'a>(vector: &mut DVec2, walk: Walk<'a>, action: Action) -> Option<Result<Outcome<'a>>> {
    let (key @ Key::Member(member), rest) = walk.next()? else { return None };
    let whole = Value::Vector(*vector);
    let component = key.in_vector(vector)?;
    let mut value = Value::Float(*component);
    Some(in_value(&mut value, rest, action).and_then(|outcome| {
        *component = value
            .as_number()
            .ok_or_else(|| members::no_such_property(walk.vm, &whole, member, Some(value)))?;
        Ok(outcome)
    }))
}

fn in_dynamic<'a>(dynamic: &mut Dynamic, walk: Walk<'a>, action: Action) -> Result<Outcome<'a>> {
    if dynamic.is_variant() && goes_through(walk, action) {
        if let Some(outcome) = peek_mut(dynamic).and_then(|vector| in_vector(vector, walk, action)) {
            return outcome;
        }
        let node = peek::<Node>(dynamic).copied().map(Value::Node);
        if let Some(object) = node.or_else(|| peek::<Handle>(dynamic).copied().map(Value::Handle)) {
            return Ok(Outcome::Reached(object, walk));
        }
    }
    let Some((key, rest)) = walk.next() else { return at_item(walk.vm, dynamic, action) };
    if let Some(array) = peek_mut::<Array>(dynamic) {
        match key.in_array(array.len()) {
            Some(index) => return in_dynamic(&mut array[index], rest, action),
            None => key.out_of_bounds(array.len()).map_or(Ok(()), Err)?,
        }
    } else if let Some(outcome) =
        peek_mut::<Map>(dynamic).and_then(|map| key.in_map(|key| in_map(map, key, rest, action)))
    {
        return outcome;
    }

    // A character of a string, a bit of an integer, a colour's component, or a mistake: Rhai knows.
    let is_replaced = rest.is_over() && matches!(action, Action::Assign(None, _));
    let mut inner = if is_replaced { Dynamic::UNIT } else { key.in_rhai(walk.vm, dynamic, None)? };
    let outcome = in_dynamic(&mut inner, rest, action)?;
    match key.in_rhai(walk.vm, dynamic, Some(inner)) {
        Err(error) if !goes_through(rest, action) => Err(error),
        _ => Ok(outcome),
    }
}

fn in_map<'a>(map: &mut Map, key: &ImmutableString, rest: Walk<'a>, action: Action) -> Result<Outcome<'a>> {
    if let Some(item) = map.get_mut(crate::value::Key::of(key)) {
        return in_dynamic(item, rest, action);
    }
    if goes_through(rest, action) {
        return in_dynamic(&mut Dynamic::default(), rest, action);
    }
    check_length(map.len() + 1, limits::ITEMS, "items")?;
    in_dynamic(map.entry(key.as_str().into()).or_default(), rest, action)
}

fn at_item<'a>(vm: &Vm, item: &mut Dynamic, action: Action) -> Result<Outcome<'a>> {
    let value = match action {
        Action::Call(callee, _) if callee.is_method && closure_in_map(item, &callee.name).is_some() => {
            return Ok(Outcome::Declined);
        }
        Action::Call(callee, arguments) => {
            return standard::change(vm, callee, item, arguments).map(Outcome::Done);
        }
        Action::Rearrange(order) => return Ok(Outcome::Done(order.apply(item))),
        Action::Assign(None, value) => value.take(),
        Action::Assign(Some(op), operand) if item.is_array() || item.is_map() => {
            return apply_in_rhai(vm, op, item, operand.take().into_item()?)
                .map(|()| Outcome::Done(Value::Unit));
        }
        Action::Assign(Some(op), operand) => {
            // A string is taken out, so that it has one holder and grows in place.
            let mut value = if item.is_string() {
                item.take().into()
            } else {
                Value::classify(item, || crate::Shared::new(item.clone()))
            };
            let applied = apply(vm, op, &mut value, operand.take());
            return store(item, value).and(applied).map(|()| Outcome::Done(Value::Unit));
        }
    };
    store(item, value).map(|()| Outcome::Done(Value::Unit))
}

#[inline]
fn store(item: &mut Dynamic, value: Value) -> Result<()> {
    match value {
        Value::Vector(new)
            if item.is_variant()
                && let Some(old) = peek_mut::<DVec2>(item) =>
        {
            *old = new
        }
        value => *item = value.into_item()?,
    }
    Ok(())
}

pub(super) fn closure_in_map<'d>(
    map: &'d Dynamic,
    key: &ImmutableString,
) -> Option<&'d std::rc::Rc<Closure>> {
    peek(crate::value::Key::of(key).find(peek(map)?)?)
}

fn in_object<'a>(object: &Value, member: &Member, rest: Walk<'a>, action: Action) -> Result<Outcome<'a>> {
    let (vm, here) = (rest.vm, |error| at(error, member.position));
    let replaces = !goes_through(rest, action);
    match members::find(vm, object, member).map_err(here)? {
        Found::Field(instance, index) => {
            let (slot, held) = (&instance.fields[index], instance.fields[index].kind());
            if let (Action::Assign(None, value), true) = (action, replaces) {
                slot.set(instance.fit(vm, index, held, value.take())?);
                return Ok(Outcome::Done(Value::Unit));
            }
            let before = (!held.owns()).then(|| slot.get());
            let outcome = in_slot(slot, rest, action);
            if slot.kind() != held {
                // A tunable that an operator or `take` has made into something else gets its type back.
                let restored = || {
                    before
                        .or_else(|| instance.unit().fields[index].default.get().cloned())
                        .unwrap_or_default()
                };
                slot.set(instance.fit(vm, index, held, slot.take()).inspect_err(|_| slot.set(restored()))?);
            }
            outcome
        }
        found @ Found::Property(getter) => {
            let setter = members::setter(member, getter);
            let read_only = || here(format!("`{}` is read-only", member.name).into());
            let mut value = match action {
                Action::Assign(..) if replaces && setter.is_none() => return Err(read_only()),
                Action::Assign(None, _) if replaces => Value::Unit,
                _ => found.get(vm, object).map_err(here)?,
            };
            let outcome = in_value(&mut value, rest, action)?;
            if let (Some(as_assigned), Value::Vector(changed)) = (&getter.as_assigned, &mut value)
                && let Some((Key::Member(&Member { axis: Some(axis), .. }), _)) = rest.next()
                && let Value::Vector(assigned) = Found::Property(as_assigned).get(vm, object)?
            {
                changed[1 - axis] = assigned[1 - axis];
            }
            match (&outcome, setter, action) {
                (Outcome::Done(_), Some(setter), _) => {
                    members::set(vm, setter, object, value).map_err(here)?
                }
                (Outcome::Done(_), None, Action::Assign(..)) => return Err(read_only()),
                _ => {}
            }
            Ok(outcome)
        }
        Found::Child(_) if replaces => {
            let cause = format!("`{}` is a child, so it cannot be assigned to", member.name);
            Err(here(error_with_help(cause, "`free()` removes a node, and `add` makes one".to_owned())))
        }
        Found::Child(child) => Ok(Outcome::Reached(Value::Node(child), rest)),
    }
}

/// Puts back a receiver that a call has changed on a copy.
pub(super) fn write_back(
    vm: &Vm,
    root: &Slot,
    path: &Path,
    indices: &[Slot],
    callee: &Callee,
    changed: &Slot,
) -> Result<()> {
    assign(vm, root, path, indices, None, changed).map_err(|error| match *error {
        EvalAltResult::ErrorAssignmentToConstant(..) => {
            EvalAltResult::ErrorNonPureMethodCallOnConstant(callee.name.to_string(), Position::NONE).into()
        }
        _ => error,
    })
}
