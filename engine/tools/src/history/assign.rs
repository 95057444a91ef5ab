//! Setting a node's property or field from outside its scripts, as the inspector does.

use hotfoot_game::convert::{field_value, live_field, node_of, to_plain, to_script, tunable_value};
use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::{maps, nodes};
use hotfoot_game::unknown::unknown_member;
use hotfoot_script::{Vm, error_with_help};
use hotfoot_world::{NodeId, Property, Value as Plain};

use crate::history::edit::LiveEdit;
use crate::history::keyframes::ReplayContext;
use crate::inspect::UNIFORM_PREFIX;

fn has_field(vm: &Vm, id: NodeId, name: &str) -> bool {
    vm.instance(node_of(id)).is_some_and(|instance| instance.unit().field(name).is_some())
}

fn assign(vm: &Vm, id: NodeId, name: &str, value: &Plain) -> hotfoot_script::Result<()> {
    let node_type = vm.state().tree.node_type(id);
    if let Some((uniform, property)) = name.strip_prefix(UNIFORM_PREFIX).zip(node_type.property("uniforms")) {
        let table = property.get(&vm.state().tree, id).with_entry(uniform, value.clone());
        return nodes::set_property(vm, id, property, &to_script(&table)?, Property::set);
    }
    if let Some(property) = node_type.property(name).filter(|_| !has_field(vm, id, name)) {
        let assign = || nodes::set_property(vm, id, property, &to_script(value)?, Property::set);
        return maps::around_assignment(vm, id, property, assign);
    }
    let instance = vm.instance(node_of(id));
    let Some((instance, index)) = instance.as_ref().and_then(|it| Some((it, it.unit().field(name)?))) else {
        return Err(unknown_member(node_type, instance.as_ref().map(|it| &**it.unit()), name));
    };
    let (unit, held) = (instance.unit(), instance.field(index));
    let value = if unit.fields[index].tunable.is_some() {
        tunable_value(vm, unit, name, value).map_err(|(cause, help)| error_with_help(cause, help))?
    } else {
        // A field keeps its current type, since that is what its script expects.
        let value_type = to_plain(&held).and_then(|held| hotfoot_world::ValueType::of(&held));
        let value = match value_type.filter(|_| !matches!(value, Plain::List(_)) || held.items().is_none()) {
            Some(it) => it.coerce(value.clone()).map_err(|why| format!("cannot set `{name}`: {why}"))?,
            None => value.clone(),
        };
        field_value(vm, unit, name, to_script(&value)?).ok_or("the field has gone")??
    };
    vm.tune(instance, index, value)
}

pub(crate) fn try_assign(vm: &Vm, id: NodeId, name: &str, value: &Plain) -> Result<(), String> {
    exclusively(vm, || assign(vm, id, name, value)).map_err(|error| {
        let problem = report(vm, &error);
        problem.help.map_or(problem.cause.clone(), |help| format!("{}; {help}", problem.cause))
    })
}

/// Reapplies a live edit, and returns whether its node exists. A value that the node rejects is skipped.
pub(crate) fn reapply_edit(vm: &Vm, edit: &LiveEdit, context: &mut ReplayContext) -> bool {
    let Some(id) = edit.target.find(&vm.state().tree) else { return false };
    let _ = try_assign(vm, id, &edit.name, &edit.value);
    context.edits_seen = context.edits_seen.max(edit.number);
    context.pending_edits.retain(|&number| number != edit.number);
    true
}

pub(crate) fn live_value(vm: &Vm, edit: &LiveEdit) -> Option<Plain> {
    value_of(vm, edit.target.find(&vm.state().tree)?, &edit.name)
}

/// Reads a property or a field of a node. `None` if it no longer exists.
pub(crate) fn value_of(vm: &Vm, id: NodeId, name: &str) -> Option<Plain> {
    let tree = &vm.state().tree;
    if let Some(uniform) = name.strip_prefix(UNIFORM_PREFIX).filter(|_| tree.alive(id)) {
        return tree.uniforms(id).into_iter().find(|(name, _)| **name == *uniform).map(|(_, value)| value);
    }
    let property =
        tree.alive(id).then(|| tree.node_type(id).property(name))?.filter(|_| !has_field(vm, id, name));
    property.map(|property| property.get(tree, id)).or_else(|| live_field(vm, id, name))
}
