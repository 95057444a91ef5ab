//! Following a path to change what is at its end, in place.
//!
//! No script runs while a value is being changed. A node on the way ends that: it is a handle, so what
//! holds it stays as it is, and the walk starts afresh from the node.

use std::rc::Rc;

use glam::DVec2;
use rhai::{Blob, EvalAltResult, Position};

use super::members::{self, Found};
use super::operators::apply;
use super::read::{Accessor, Walk, closure_in_map, read};
use super::standard;
use crate::error::at;
use crate::ir::{BinaryOp, Callee, Member, Path, Site};
use crate::value::size::check_items;
use crate::{Map, Result, Value, Vm, error_with_help};

enum Action<'a> {
    Assign(Option<BinaryOp>, &'a mut Value),
    /// A library function that changes its receiver and takes no closure.
    Call(&'a Callee, &'a mut [Value]),
}

enum Outcome<'a> {
    Done(Value),
    /// A node or handle, and what is left of the path.
    Reached(Value, Walk<'a>),
    /// The receiver answers the call itself: it is a node, a handle, or a map with such a closure.
    Declined,
}

#[inline]
pub(crate) fn assign(
    vm: &Vm,
    root: &mut Value,
    path: &Path,
    indices: &[Value],
    op: Option<BinaryOp>,
    value: &mut Value,
) -> Result<()> {
    let (walk, action) = (Walk::new(vm, &path.steps, indices), &mut Action::Assign(op, value));
    let start = match &path.constant {
        None => in_root(root, walk, action)?,
        Some((name, position)) => first_object(&read(root, Walk::new(vm, &[], &[]))?, walk, action)
            .ok_or_else(|| EvalAltResult::ErrorAssignmentToConstant(name.to_string(), *position))?,
    };
    finish(start, action).map(|result| _ = result.map(Value::discard))
}

/// `node.member = value`, given the node and the value.
#[inline(always)]
pub fn assign_member(vm: &Vm, member: &Member, operands: &mut [Value]) -> Result<()> {
    let setter = members::reserved_on(vm, &operands[0], member).and_then(|getter| member.setter_for(getter));
    if let Some(setter) = setter.filter(|setter| setter.accepts(operands)) {
        return setter.call(vm, operands).map(Value::discard).map_err(|error| at(error, member.position));
    }
    let (node, value) = operands.split_at_mut(1);
    in_object(&node[0], member, Walk::new(vm, &[], &[]), &mut Action::Assign(None, &mut value[0])).map(drop)
}

/// `None` where the call was declined.
#[inline]
pub(super) fn call(
    root: &mut Value,
    walk: Walk,
    callee: &Callee,
    arguments: &mut [Value],
) -> Result<Option<Value>> {
    let action = &mut Action::Call(callee, arguments);
    finish(in_root(root, walk, action)?, action)
}

#[inline]
fn finish(mut outcome: Outcome, action: &mut Action) -> Result<Option<Value>> {
    loop {
        outcome = match outcome {
            Outcome::Done(value) => return Ok(Some(value)),
            Outcome::Declined => return Ok(None),
            Outcome::Reached(object, walk) => match walk.next() {
                None => return Ok(None),
                Some((Accessor::Member(member), rest)) => in_object(&object, member, rest, action)?,
                Some((index, _)) => {
                    Outcome::Done(index.in_rhai(walk.vm, &mut object.into_dynamic()?, None)?.into())
                }
            },
        };
    }
}

/// Whether the action goes on through a node or handle here, as opposed to replacing it.
#[inline]
fn goes_through(walk: Walk, action: &Action) -> bool {
    !walk.is_over() || !matches!(action, Action::Assign(..))
}

/// The first node or handle on the way, found without changing anything.
fn first_object<'a>(value: &Value, walk: Walk<'a>, action: &Action) -> Option<Outcome<'a>> {
    if matches!(value, Value::Node(_) | Value::Handle(_)) && goes_through(walk, action) {
        return Some(Outcome::Reached(value.clone(), walk));
    }
    let (accessor, rest) = walk.next()?;
    first_object(accessor.item_of(value)?, rest, action)
}

#[inline]
fn in_root<'a>(root: &mut Value, walk: Walk<'a>, action: &mut Action) -> Result<Outcome<'a>> {
    match root {
        Value::Cell(cell) => cell.with(|value| in_value(value, walk, action)),
        value => in_value(value, walk, action),
    }
}

fn in_value<'a>(value: &mut Value, walk: Walk<'a>, action: &mut Action) -> Result<Outcome<'a>> {
    // A node that an array or map only leads to is not worth a copy of that.
    if (value.is_shared() || matches!(value, Value::Node(_) | Value::Handle(_)))
        && let Some(reached) = first_object(value, walk, action)
    {
        return Ok(reached);
    }
    let Some((accessor, rest)) = walk.next() else { return at_end(walk.vm, value, action) };
    if let Action::Assign(_, item) = action
        && item.depth() > 0
        && value.depth() > 0
    {
        **item = item.take().into_item()?;
    }
    match (&mut *value, accessor) {
        (Value::Array(array), _) => match accessor.in_array(array.len()) {
            Some(index) => return array.update(index, |item| in_value(item, rest, action)),
            None => accessor.out_of_bounds(array.len()).map_or(Ok(()), Err)?,
        },
        (Value::Map(map), _) => return in_map(map, accessor, rest, action),
        (Value::Vector(vector), Accessor::Member(member @ &Member { axis: Some(axis), .. })) => {
            return in_vector(vector, member, axis, rest, action);
        }
        (Value::Other(other), _)
            if let (Action::Assign(None, Value::Int(byte)), true) = (&*action, rest.is_over()) =>
        {
            if let Some(mut blob) = Rc::get_mut(other).and_then(|other| other.write_lock::<Blob>())
                && let Some(index) = accessor.in_array(blob.len())
            {
                blob[index] = *byte as u8;
                return Ok(Outcome::Done(Value::Unit));
            }
        }
        _ => {}
    }
    in_rhai(value, accessor, rest, action)
}

#[inline]
fn at_end<'a>(vm: &Vm, value: &mut Value, action: &mut Action) -> Result<Outcome<'a>> {
    match action {
        Action::Assign(None, new) => value.set(new.take()),
        Action::Assign(Some(op), operand) => apply(vm, *op, value, operand.take())?,
        Action::Call(callee, _) if callee.is_method && closure_in_map(value, callee).is_some() => {
            return Ok(Outcome::Declined);
        }
        Action::Call(callee, arguments) => {
            return standard::call(vm, callee, value, arguments).map(Outcome::Done);
        }
    }
    Ok(Outcome::Done(Value::Unit))
}

#[inline]
fn in_map<'a>(map: &mut Map, accessor: Accessor, rest: Walk<'a>, action: &mut Action) -> Result<Outcome<'a>> {
    let slot = match accessor.in_map(map) {
        Some(slot) => slot,
        None => {
            let key = accessor.key(rest.vm)?;
            if goes_through(rest, action) {
                return in_value(&mut Value::Unit, rest, action);
            }
            check_items(map.len() + 1)?;
            match accessor {
                Accessor::Member(member) => map.add_name(&member.name),
                Accessor::Index { .. } => map.add_key(key),
            }
        }
    };
    map.update(slot, |item| in_value(item, rest, action))
}

fn in_vector<'a>(
    vector: &mut DVec2,
    member: &Member,
    axis: usize,
    rest: Walk<'a>,
    action: &mut Action,
) -> Result<Outcome<'a>> {
    let mut component = Value::Float(vector[axis]);
    let outcome = in_value(&mut component, rest, action)?;
    vector[axis] = component.as_number().ok_or_else(|| {
        members::no_such_property(rest.vm, &Value::Vector(*vector), member, Some(component))
    })?;
    Ok(outcome)
}

/// A character of a string, a bit of an integer, a colour's component, or a mistake: Rhai knows.
#[inline(never)]
fn in_rhai<'a>(
    value: &mut Value,
    accessor: Accessor,
    rest: Walk<'a>,
    action: &mut Action,
) -> Result<Outcome<'a>> {
    value.change_in_rhai(|whole| {
        let is_replaced = rest.is_over() && matches!(action, Action::Assign(None, _));
        let mut part = if is_replaced { Value::Unit } else { accessor.in_rhai(rest.vm, whole, None)?.into() };
        let outcome = in_value(&mut part, rest, action)?;
        match accessor.in_rhai(rest.vm, whole, Some(part.into_dynamic()?)) {
            Err(error) if !goes_through(rest, action) => Err(error),
            _ => Ok(outcome),
        }
    })
}

fn in_object<'a>(
    object: &Value,
    member: &Member,
    rest: Walk<'a>,
    action: &mut Action,
) -> Result<Outcome<'a>> {
    let (vm, here) = (rest.vm, |error| at(error, member.position));
    let replaces = !goes_through(rest, action);
    match members::find(vm, object, member).map_err(here)? {
        Found::Field(instance, index) => {
            let (slot, held) = (&instance.fields[index], instance.fields[index].kind());
            if let (Action::Assign(None, value), true) = (&mut *action, replaces) {
                slot.set(instance.fit(vm, index, held, value.take())?);
                return Ok(Outcome::Done(Value::Unit));
            }
            let before = (!held.owns()).then(|| slot.get());
            let outcome = slot.with(|value| in_value(value, rest, action));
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
        ref found @ Found::NodePath(ref instance, index) => {
            let mut value = found.get(vm, object)?;
            let outcome = in_value(&mut value, rest, action)?;
            if let Outcome::Done(_) = outcome {
                instance.set_field(index, vm.fit_field(instance.unit(), index, value).map_err(here)?);
            }
            Ok(outcome)
        }
        found @ Found::Property(getter) => {
            let setter = member.setter_for(getter);
            let read_only = || here(format!("`{}` is read-only", member.name).into());
            let mut value = match action {
                Action::Assign(..) if replaces && setter.is_none() => return Err(read_only()),
                Action::Assign(None, _) if replaces => Value::Unit,
                _ => found.get(vm, object).map_err(here)?,
            };
            let outcome = in_value(&mut value, rest, action)?;
            if let (Some(as_assigned), Value::Vector(changed)) = (&getter.as_assigned, &mut value)
                && let Some((Accessor::Member(&Member { axis: Some(axis), .. }), _)) = rest.next()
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
    root: &mut Value,
    path: &Path,
    indices: &[Value],
    callee: &Callee,
    changed: &mut Value,
) -> Result<()> {
    assign(vm, root, path, indices, None, changed).map_err(|error| match *error {
        EvalAltResult::ErrorAssignmentToConstant(..) => {
            EvalAltResult::ErrorNonPureMethodCallOnConstant(callee.name.to_string(), Position::NONE).into()
        }
        _ => error,
    })
}

/// Does a read, and leaves `()` in place of an item that owns memory, if only unshared arrays and maps lead to it.
pub fn take(vm: &Vm, site: &Site, root: &mut Value, indices: &[Value]) -> Result<Value> {
    let start = Walk::new(vm, site.op.path().map_or(&[], |path| &path.steps), indices);
    let accessors =
        std::iter::successors(start.next(), |(_, rest)| rest.next()).map(|(accessor, _)| accessor);
    match Accessor::follow_unshared(accessors, root).filter(|item| item.kind().owns()) {
        Some(item) => Ok(item.take()),
        None => read(root, start),
    }
}
