//! What `.name` is on a node or another of the host's objects.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use hotfoot_problem::did_you_mean;
use rhai::{EvalAltResult, Position};

use crate::api::Role;
use crate::error::{at, not_constant};
use crate::ir::Member;
use crate::{Error, Instance, Kind, Native, Node, Result, Value, Vm, error_with_help};

pub(crate) enum Found<'a> {
    Field(Rc<Instance>, usize),
    /// A `node_path` tunable.
    NodePath(Rc<Instance>, usize),
    Property(&'a Native),
    Child(Node),
}

/// A field comes first, then a reserved property, a child, and any other property.
#[inline]
pub(crate) fn find<'a>(vm: &Vm, object: &Value, member: &'a Member) -> Result<Found<'a>> {
    let &Value::Node(node) = object else {
        let getter = member.getters.iter().find(|getter| getter.parameters[0].accepts(object));
        return getter
            .map(|getter| Found::Property(getter))
            .ok_or_else(|| no_such_property(vm, object, member, None));
    };
    if let Some(instance) = vm.instance(node) {
        let unit = instance.unit();
        match member.field_in(unit) {
            Some(index) if instance.is_waiting(index) => return Err(not_initialized(vm, node, member)),
            Some(index) => return Ok(Found::Field(instance, index)),
            None if unit.has_node_paths
                && let Some(index) = unit.field(&member.name) =>
            {
                return Ok(Found::NodePath(instance, index));
            }
            None => {}
        }
    }
    let node_type = match vm.host().node_type(node) {
        Ok(node_type) => node_type,
        Err(freed) => {
            let getter = member.getters.iter().find(|getter| getter.outlives_node);
            return getter.map(|getter| Found::Property(getter)).ok_or(freed);
        }
    };
    if let Some(getter) = reserved(member, node_type) {
        return Ok(Found::Property(getter));
    }
    let getter = member.getters.iter().find(|getter| getter.is_on_node(node_type));
    vm.host()
        .child(node, &member.name)
        .map(Found::Child)
        .or(getter.map(|getter| Found::Property(getter)))
        .ok_or_else(|| no_such_member(vm, node, node_type, &member.name))
}

impl Found<'_> {
    #[inline]
    pub fn get(&self, vm: &Vm, object: &Value) -> Result<Value> {
        match self {
            Self::Field(instance, index) => Ok(instance.field(*index)),
            Self::NodePath(instance, index) => {
                let follow = |target: &Value| {
                    vm.host().follow(instance.node(), target).map_or(Value::Unit, Value::Node)
                };
                Ok(match &instance.field(*index) {
                    Value::Array(all) => Value::Array(all.iter().map(follow).collect()),
                    one => follow(one),
                })
            }
            Self::Property(getter) if vm.is_computing_constant() && object.kind() == Kind::Handle => {
                Err(not_constant(&getter.name))
            }
            Self::Property(getter) => getter.call(vm, &mut [object.clone()]),
            Self::Child(child) => Ok(Value::Node(*child)),
        }
    }
}

/// The getter of a property that nodes of that type have, and that nothing of theirs can hide.
#[inline(always)]
pub fn reserved(member: &Member, node_type: u32) -> Option<&Rc<Native>> {
    member
        .getters
        .iter()
        .find(|getter| getter.is_on_node(node_type))
        .filter(|getter| getter.is_reserved_on(node_type))
}

/// As above, for a live node. It saves a look at the node's script.
#[inline(always)]
pub(super) fn reserved_on<'a>(vm: &Vm, object: &Value, member: &'a Member) -> Option<&'a Rc<Native>> {
    match *object {
        Value::Node(node) if !member.getters.is_empty() => reserved(member, vm.host().node_type(node).ok()?),
        _ => None,
    }
}

/// The child of that name, if no property or field could come before it.
#[inline(always)]
pub(super) fn sure_child(vm: &Vm, node: Node, member: &Member) -> Option<Node> {
    (member.getters.is_empty() && vm.lacks_field(node, member))
        .then(|| vm.host().child(node, &member.name))?
}

/// Writes the member's value over a `()`.
#[inline(always)]
pub fn get(vm: &Vm, object: &Value, member: &Member, result: &mut Value) -> Result<()> {
    if let Some(getter) = reserved_on(vm, object, member) {
        return (getter.body)(vm, &mut *ManuallyDrop::new([object.clone()]), result);
    }
    match *object {
        Value::Node(node) if let Some(child) = sure_child(vm, node, member) => {
            result.fill(Value::Node(child));
            Ok(())
        }
        _ => get_slowly(vm, object, member, result),
    }
}

#[inline(never)]
fn get_slowly(vm: &Vm, object: &Value, member: &Member, result: &mut Value) -> Result<()> {
    find(vm, object, member)?.get(vm, object).map(|value| result.set(value))
}

pub(super) fn set(vm: &Vm, setter: &Native, object: &Value, value: Value) -> Result<()> {
    if vm.is_computing_constant() {
        return Err(not_constant(&setter.name));
    }
    let wanted = &setter.parameters[1];
    if !wanted.accepts(&value) {
        return Err(format!(
            "`{}` has the type {}, not {}",
            setter.name,
            wanted.type_name,
            vm.type_name(&value)
        )
        .into());
    }
    setter.call(vm, &mut [object.clone(), value]).map(Value::discard)
}

#[cold]
pub(crate) fn not_initialized(vm: &Vm, node: Node, member: &Member) -> Error {
    let cause = format!("`{}` of {} has no value yet", member.name, vm.host().node_name(node));
    let help = "a node's initializers run from the top down just before its `ready`, after those of its children \
        and earlier siblings: declare it higher up, or use it later, as with `this.after(0, …)`";
    error_with_help(cause, help.to_owned())
}

#[cold]
fn no_such_member(vm: &Vm, node: Node, node_type: u32, name: &str) -> Error {
    let instance = vm.instance(node);
    let unit = instance.as_ref().map(|instance| instance.unit());
    let is_property = |native: &&Rc<Native>| native.role == Role::Getter && native.is_on_node(node_type);
    let properties = vm.api().natives().filter(is_property).map(|native| native.name.to_string());
    let fields = unit.into_iter().flat_map(|unit| &unit.fields).map(|field| field.name.to_string());
    let is_method = vm.api().named(name, Role::Function).any(|native| native.is_on_node(node_type));
    let is_function = unit.is_some_and(|unit| unit.overloads(name).next().is_some());
    let help = if is_function && node == vm.current_node() {
        Some(format!("it is a function: write `{name}()`, or `{name}` without `this.` for a callback"))
    } else if is_function || is_method {
        Some(format!("it is a function: write `{name}()`"))
    } else if vm.api().named(name, Role::Getter).any(|native| native.node_types != 0) {
        Some(format!("another `type` of node has `{name}`; a field of that name needs a `let` in the script"))
    } else {
        did_you_mean(name, fields.chain(properties).chain(vm.host().child_names(node)))
    };
    error_with_help(format!("{} has no property, field or child `{name}`", vm.host().node_name(node)), help)
}

/// For anything but a node. With `assigned`, it was being given that value.
#[cold]
pub(super) fn no_such_property(vm: &Vm, object: &Value, member: &Member, assigned: Option<Value>) -> Error {
    let (name, type_name) = (&member.name, vm.type_name(object));
    let is_its = |native: &&Rc<Native>| {
        native.parameters.first().is_some_and(|first| !native.owner.is_empty() && first.accepts(object))
    };
    let getters = vm.api().natives().filter(|native| native.role == Role::Getter).filter(is_its);
    let own = getters
        .map(|getter| getter.name.as_str())
        .chain(["x", "y"].into_iter().filter(|_| object.kind() == Kind::Vector));
    let own: Vec<_> = own.collect();
    let text = match assigned {
        Some(value) if own.contains(&name.as_str()) => {
            format!("`{name}` has the type float, not {}", vm.type_name(&value))
        }
        _ if object.kind() == Kind::Unit => format!(
            "`()` has no `{name}`\nwhat is before the dot is nothing: a missing key, or a search that found none"
        ),
        _ if vm.api().named(name, Role::Function).any(|native| is_its(&native)) => {
            format!("{type_name} has no property `{name}`\nit is a function: write `{name}()`")
        }
        _ => format!("{type_name} has no property `{name}`\n{}", did_you_mean(name, own).unwrap_or_default()),
    };
    at(EvalAltResult::ErrorDotExpr(text.trim_end().to_owned(), Position::NONE).into(), member.position)
}
